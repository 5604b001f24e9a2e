//! Keys and requirements that keep a level from being finished, always or in some order of play.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use footfall_sim::{Hindrance, Misstep};

use super::subject::Purpose;
use super::traps::{Trap, one_way};
use super::words::list;
use super::{Finding, FindingKind, Severity, Site};

/// Steps of a circle that a message tells.
const MOST_TOLD: usize = 6;

/// Why the rules keep players from an entity that a way leads to, and what to try.
pub fn cause(site: &Site<'_>, entity: usize) -> Option<(String, &'static str)> {
    let Hindrance { requires, keys, .. } = site.hindrances.get(entity).filter(|own| own.has_way)?;
    let label = &site.subjects[entity].label;
    Some(if !requires.is_empty() {
        let cause =
            format!("{label} appears only after {}, which nobody can visit first", labels(site, requires));
        (cause, "Bring what it requires within reach, or require less.")
    } else if !keys.is_empty() {
        let cause = format!(
            "The way to {label} is locked without {}, which nobody can fetch first",
            labels(site, keys)
        );
        (cause, "Bring the key within reach, or add another way.")
    } else {
        let cause = format!("{label} needs a key, and no way leads to it from where that key lies");
        (cause, "Add a way back from the key.")
    })
}

/// Entities that wait for one another, each circle once.
pub fn circles(site: &Site<'_>) -> Vec<Finding> {
    let has_way_out = site.has_way_out();
    let is_lost = |&entity: &usize| !site.subjects[entity].reachable;
    let needed =
        (0..site.hindrances.len()).filter(is_lost).filter(|&at| site.subjects[at].is_needed(has_way_out));
    let fatal = waited_for(site, needed.collect());
    let (mut findings, mut told) = (Vec::new(), BTreeSet::new());
    for first in (0..site.hindrances.len()).filter(is_lost).filter(|&key| site.scene.rules().is_key(key)) {
        if told.contains(&first) {
            continue;
        }
        let before = waited_for(site, vec![first]);
        let Some(&last) = before.get(&first) else { continue };
        let mut circle: Vec<usize> =
            std::iter::successors(Some(last), |&own| (own != first).then(|| before[&own])).collect();
        circle.reverse();
        told.extend(circle.iter().copied());
        let is_fatal =
            circle.iter().any(|own| fatal.contains_key(own) || site.subjects[*own].is_needed(has_way_out));
        findings.push(describe_circle(site, &circle, is_fatal));
    }
    findings
}

/// All that some entities wait for, however indirectly, each with the one that waits for it by the shortest chain.
fn waited_for(site: &Site<'_>, entities: Vec<usize>) -> BTreeMap<usize, usize> {
    let (mut found, mut open) = (BTreeMap::new(), VecDeque::from(entities));
    while let Some(entity) = open.pop_front() {
        let Hindrance { requires, keys, .. } = &site.hindrances[entity];
        for &other in requires.iter().chain(keys) {
            found.entry(other).or_insert_with(|| {
                open.push_back(other);
                entity
            });
        }
    }
    found
}

/// Each of `circle` waits for the next, and the last for the first.
fn describe_circle(site: &Site<'_>, circle: &[usize], is_fatal: bool) -> Finding {
    let subject = &site.subjects[circle[0]];
    let (label, severity) = (&subject.label, if is_fatal { Severity::Error } else { Severity::Warning });
    let cost = if is_fatal { ", and the level cannot be finished" } else { "" };
    let opens_door =
        |key: usize| site.scene.world().geometry.fixtures.blockers.iter().any(|own| own.key == Some(key));
    if let [key] = *circle
        && site.hindrances[key].keys.contains(&key)
        && opens_door(key)
    {
        let words = [
            &format!("{label} is behind its own door"),
            &format!("The key {label} lies behind the door that it opens, so nobody can fetch it{cost}."),
            "Move the key to the near side of the door, or add another way to it.",
        ];
        return subject.finding(FindingKind::KeyBehindDoor, severity, words);
    }
    let step = |(&own, &next): (&usize, &usize)| {
        let waits = if site.hindrances[own].requires.contains(&next) {
            "appears only after"
        } else {
            "is locked away without"
        };
        format!("{} {waits} {}", site.subjects[own].label, site.subjects[next].label)
    };
    let steps: Vec<String> =
        circle.iter().zip(circle.iter().cycle().skip(1)).take(MOST_TOLD).map(step).collect();
    let more = if circle.len() > MOST_TOLD {
        format!(", and so on round {} of them", circle.len())
    } else {
        String::new()
    };
    let words = [
        "Requirements go round in a circle",
        &format!("{}{more}. So none can come first{cost}.", steps.join("; ")),
        "Take one of these requirements away, or move a key.",
    ];
    subject.finding(FindingKind::RequirementCircle, severity, words)
}

/// The ways that leave a key behind for good.
pub fn missteps(site: &Site<'_>) -> Vec<Trap> {
    let world = site.scene.world();
    let trap = |Misstep { key, from, way, lost }: Misstep<'_>| {
        let (subject, taken) = (&site.subjects[key], one_way(world, from, way));
        let words = [
            &format!("A {} leaves {} behind", taken.noun, subject.label),
            &format!(
                "{} before visiting {} cannot go back for it, and cannot finish without it.",
                taken.who, subject.label
            ),
            "Add a way back, or put the key where everyone has to pass it first.",
        ];
        let finding = subject.finding(FindingKind::WrongOrder, Severity::Warning, words);
        let at = world.geometry.to_level(taken.ends[0]).map(footfall_level::to_millimetres);
        Trap::holding(Finding { at, radius: 2.0, ..finding }, lost)
    };
    site.scene.missteps().into_iter().map(trap).collect()
}

/// For a level whose goals can be reached one by one.
pub fn no_order(site: &Site<'_>) -> Option<Finding> {
    let is_needed = |subject: &&super::Subject| subject.purpose <= Purpose::Exit && subject.reachable;
    let exit = site.subjects.iter().filter(is_needed).max_by_key(|subject| subject.purpose)?;
    let words = [
        "No order of play finishes the level",
        "Each goal can be reached, but in every order a way with no way back leaves a goal or a key behind, so the level cannot be finished.",
        "Add a way back from a drop or a teleporter, or move a key.",
    ];
    (!site.scene.has_order()).then(|| exit.finding(FindingKind::WrongOrder, Severity::Error, words))
}

fn labels(site: &Site<'_>, entities: &[usize]) -> String {
    list(&entities.iter().map(|&entity| &*site.subjects[entity].label).collect::<Vec<_>>())
}
