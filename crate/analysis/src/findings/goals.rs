//! The start, the exit, and what cannot be reached.

use footfall_level::{FINAL_GOAL, Level, Sort, View};
use footfall_sim::Scene;

use super::subject::Purpose;
use super::words::metres;
use super::{Finding, FindingKind, Severity, Site, Witness, locks};

/// Metres. Engines start their player a little above the floor.
const HARMLESS_FALL: f64 = 2.0;
const BOLDER_MOVES: &str =
    " Players try no tight jumps or deep drops; the platformer solver tries every move.";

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

pub fn unreachable(site: &Site<'_>) -> Vec<Finding> {
    let has_way_out = site.has_way_out();
    let mut lost: Vec<_> = site.subjects.iter().enumerate().collect();
    lost.retain(|(_, subject)| !subject.reachable && subject.purpose != Purpose::Markup);
    lost.order_by_key(|(_, subject)| subject.purpose);
    let findings = lost.into_iter().map(|(entity, subject)| {
        let severity = match subject.purpose {
            _ if subject.is_needed(has_way_out) => Severity::Error,
            Purpose::Sight | Purpose::Danger => Severity::Note,
            _ => Severity::Warning,
        };
        let label = &subject.label;
        let (cause, advice) = if let Some(locked) = locks::cause(site, entity) {
            locked
        } else if site.stands[entity].is_empty() {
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
        let is_side = site.scene.world().player.view == View::Side;
        let cost = match severity {
            Severity::Error if is_side => ", so no simulated player can finish",
            Severity::Error => ", so the level cannot be finished",
            _ => "",
        };
        let caveat = if is_side { BOLDER_MOVES } else { "" };
        let message = format!("{cause}{cost}.{caveat}");
        subject.finding(
            FindingKind::Unreachable,
            severity,
            [&format!("{label} cannot be reached"), &message, advice],
        )
    });
    findings.collect()
}
