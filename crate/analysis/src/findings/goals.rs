//! The start, the exit, and what cannot be reached.

use footfall_level::{FINAL_GOAL, Level};
use footfall_sim::Scene;

use super::subject::Purpose;
use super::words::metres;
use super::{Finding, FindingKind, Severity, Site, Witness};

/// Metres. Engines start their player a little above the floor.
const HARMLESS_FALL: f64 = 2.0;

pub fn start(level: &Level, scene: &Scene) -> Option<Finding> {
    let given = level.start?.at;
    let player = Some(Witness { agent: 0, seconds: 0.0 });
    if scene.start_place().is_none() {
        let words = [
            "Every player dies at the start",
            "The start is over nothing, or over something deadly, so every player dies at once.",
            "Move the start onto a safe floor.",
        ];
        return Some(Finding {
            player,
            ..Finding::new(FindingKind::DeadlyStart, Severity::Error, given, words)
        });
    }
    let fall = given[1] - scene.facts().start[1];
    (fall > level.player.drop.max(HARMLESS_FALL)).then(|| {
        let message =
            format!("The start is {} above the floor, so players begin with a fall.", metres(fall as f32));
        let words = ["The start is in the air", &message, "Lower it, or put a floor under it."];
        Finding::new(FindingKind::FallingStart, Severity::Note, given, words)
    })
}

pub fn no_exit(level: &Level, scene: &Scene) -> Option<Finding> {
    let words = [
        "There is no exit",
        "The level has no final goal, so nobody can finish it.",
        "Place a final goal where the level should end.",
    ];
    let has_exit = level.entities.iter().any(|entity| entity.is(FINAL_GOAL));
    (!has_exit).then(|| Finding::new(FindingKind::NoExit, Severity::Error, scene.facts().start, words))
}

/// A way that people may have and simulated players lack. While there is one, no walk proves a level impossible.
pub fn doubt(level: &Level) -> Option<&'static str> {
    if level.player.jump_height > 0.0 {
        Some(" Simulated players do not jump, so a person may still manage it.")
    } else if level.blocks.iter().any(|block| block.moves.is_some()) {
        Some(" Moving blocks are not simulated, so a person may still manage it.")
    } else {
        None
    }
}

pub fn unreachable(site: &Site<'_>) -> Vec<Finding> {
    let has_way_out =
        site.subjects.iter().any(|subject| subject.purpose == Purpose::Exit && subject.reachable);
    let mut lost: Vec<_> = site.subjects.iter().zip(&site.stands).collect();
    lost.retain(|(subject, _)| !subject.reachable && subject.purpose != Purpose::Markup);
    lost.sort_by_key(|(subject, _)| subject.purpose);
    let findings = lost.into_iter().map(|(subject, stands)| {
        let is_needed =
            subject.purpose == Purpose::Mandatory || (subject.purpose == Purpose::Exit && !has_way_out);
        let doubt = doubt(site.level).filter(|_| is_needed);
        let severity = match subject.purpose {
            _ if is_needed && doubt.is_none() => Severity::Error,
            Purpose::Sight | Purpose::Danger => Severity::Note,
            _ => Severity::Warning,
        };
        let label = &subject.label;
        let (cause, advice) = if stands.is_empty() {
            (
                format!("{label} is not near any floor that a player can stand on"),
                "Move it onto a floor, clear of the walls.",
            )
        } else {
            (
                format!("No walk leads from the start to {label}"),
                "Add a doorway, stairs or a ramp, or move it.",
            )
        };
        let cost = if severity == Severity::Error { ", so the level cannot be finished" } else { "" };
        let message = format!("{cause}{cost}.{}", doubt.unwrap_or_default());
        subject.finding(
            FindingKind::Unreachable,
            severity,
            [&format!("{label} cannot be reached"), &message, advice],
        )
    });
    findings.collect()
}
