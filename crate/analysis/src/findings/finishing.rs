//! A level that can be finished, and mostly is not.

use footfall_sim::Outcome;

use super::subject::{Purpose, Subject};
use super::words::{estimate, percent};
use super::{Evidence, Finding, FindingKind, Severity};
use crate::stats::Share;

/// Few finish when the whole interval lies below this.
const FEW: f64 = 0.5;

pub fn few_finish(subjects: &[Subject], evidence: &Evidence) -> Option<Finding> {
    let count = |outcome: Outcome| evidence.endings[outcome as usize].count;
    let finished =
        Some(Share::new(count(Outcome::Finished), evidence.agents())).filter(|share| share.high < FEW)?;
    let endings = [
        (
            Outcome::TimedOut,
            "run out of time",
            "Shorten the way, mark it with a landmark, or give players more time.",
        ),
        (Outcome::GaveUp, "give up", "Bring the goals into view from the floor that players explore."),
        (Outcome::Stuck, "get stuck", "Give the traps a way out."),
        (Outcome::Died, "die", "Weaken the enemies and hazards, or add cover, healing and ammunition."),
    ];
    let (outcome, fate, advice) = endings.into_iter().max_by_key(|(outcome, ..)| count(*outcome))?;

    let missed = |purpose| {
        let goals = subjects.iter().zip(&evidence.entities).filter(move |(goal, _)| goal.purpose == purpose);
        goals.map(|(goal, misses)| (goal, misses.unseen.count + misses.passed_by.count))
    };
    // A mandatory goal is to blame if it stops most of those who fail.
    let hardest = missed(Purpose::Mandatory).max_by_key(|&(_, missed)| missed);
    let hardest = hardest.filter(|&(_, missed)| 2 * missed > finished.of - finished.count);
    let (goal, _) = hardest.or(missed(Purpose::Exit).min_by_key(|&(_, missed)| missed))?;

    let of_all = |count: u32| percent(Share::new(count, finished.of).value());
    let blame = hardest.map(|(goal, missed)| format!(", and {} never get to {}", of_all(missed), goal.label));
    let message = format!(
        "The level is finished by {} of players: {} {fate}{}.",
        estimate(finished),
        of_all(count(outcome)),
        blame.unwrap_or_default()
    );
    let finding =
        goal.finding(FindingKind::FewFinish, Severity::Warning, ["Few players finish", &message, advice]);
    Some(Finding { share: Some(finished), player: evidence.endings[outcome as usize].witness(), ..finding })
}
