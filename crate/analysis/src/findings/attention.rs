//! Things that players miss.

use footfall_level::Sort;

use super::evidence::Misses;
use super::subject::{Purpose, Subject};
use super::words::estimate;
use super::{Evidence, Finding, FindingKind, Severity};
use crate::stats::Share;

/// A thing is rarely seen when the whole interval of those who see it lies below this: for a goal, and for
/// anything else, which may be meant as a secret.
const RARELY_SEEN: [f64; 2] = [0.5, 1.0 / 3.0];
/// The same for those who visit it, of those who saw it.
const RARELY_VISITED: [f64; 2] = [0.4, 0.2];

/// The most important first, and of those the most missed.
pub fn find(subjects: &[Subject], evidence: &Evidence) -> Vec<Finding> {
    let finding = |(subject, misses): (&Subject, &Misses)| {
        let seen = Share::new(evidence.agents() - misses.unseen.count, evidence.agents());
        let visited = Share::new(seen.count - misses.passed_by.count, seen.count);
        let finding =
            rarely_seen(subject, misses, seen).or_else(|| rarely_visited(subject, misses, visited))?;
        Some((subject.purpose, finding.share.map_or(0.0, Share::value), finding))
    };
    let matters = |subject: &Subject| subject.reachable && subject.purpose != Purpose::Markup;
    let mut found: Vec<_> = subjects
        .iter()
        .zip(&evidence.entities)
        .filter(|(subject, _)| matters(subject))
        .filter_map(finding)
        .collect();
    found.order_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    found.into_iter().map(|(.., finding)| finding).collect()
}

fn limit([for_goals, for_others]: [f64; 2], subject: &Subject) -> f64 {
    if subject.purpose <= Purpose::OptionalGoal { for_goals } else { for_others }
}

/// A warning down to the purpose `least`, and otherwise a note.
fn severity(subject: &Subject, least: Purpose) -> Severity {
    if subject.purpose <= least { Severity::Warning } else { Severity::Note }
}

fn rarely_seen(subject: &Subject, misses: &Misses, seen: Share) -> Option<Finding> {
    (seen.high < limit(RARELY_SEEN, subject)).then(|| {
        let label = &subject.label;
        let message = format!("{label} is seen by {} of players.", estimate(seen));
        let advice = "Open a line of sight from the main way, or lead players to it with a landmark.";
        let words = [&format!("{label} is rarely seen"), &message, advice];
        let finding =
            subject.finding(FindingKind::RarelySeen, severity(subject, Purpose::OptionalGoal), words);
        Finding { share: Some(seen), player: misses.unseen.witness(), ..finding }
    })
}

fn rarely_visited(subject: &Subject, misses: &Misses, visited: Share) -> Option<Finding> {
    // An exit is passed by while a goal is missing, and a danger on purpose.
    let should_draw = !matches!(subject.purpose, Purpose::Exit | Purpose::Danger);
    (should_draw && visited.high < limit(RARELY_VISITED, subject)).then(|| {
        let label = &subject.label;
        let message = format!("{label} is visited by {} of the players who see it.", estimate(visited));
        let advice = "Make the way to it shorter or easier to see, or show it before the exit.";
        let words = [&format!("{label} is seen but rarely visited"), &message, advice];
        let finding =
            subject.finding(FindingKind::RarelyVisited, severity(subject, Purpose::Mandatory), words);
        Finding { share: Some(visited), player: misses.passed_by.witness(), ..finding }
    })
}
