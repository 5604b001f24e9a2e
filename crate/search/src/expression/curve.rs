//! One curve: a search's moves unrolled to single updates, with each change marked.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{CurveCost, CurveOptions, Expression, MoodMove, MoodStart, Temper};
use crate::{Outcome, Plan, SearchMethod, Verdict};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ResponseCurve {
    /// The affect that prevails at the start.
    pub from: String,
    pub goal: String,
    pub found: bool,
    pub verdict: Verdict,
    /// Single updates until the goal first prevails; null without a curve.
    pub steps: Option<u64>,
    pub seconds: Option<f64>,
    /// The seconds of a quicker way, which is only looked for when this curve is slow.
    pub best_seconds: Option<f64>,
    /// The search for the quickest way ran out of budget, so there may be a quicker one.
    pub may_be_quicker: bool,
    /// No way that is known is quick enough.
    pub sluggish: bool,
    /// The one that found it, which is another if the chosen one found nothing.
    pub cost: CurveCost,
    /// What to do, in order.
    pub moves: Vec<HeldMove>,
    pub marks: Vec<CurveMark>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct HeldMove {
    pub action: String,
    pub modifier: String,
    pub updates: u64,
}

impl HeldMove {
    pub fn name(&self) -> String {
        format!("{}, {}", self.action, self.modifier)
    }
}

/// Something that a player would notice, after `step` updates.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "change", rename_all = "snake_case")]
pub enum CurveMark {
    Move { step: u64, action: String, modifier: String },
    Affect { step: u64, affect: String },
}

impl ResponseCurve {
    /// Searches for a way from a start to the affect numbered `goal`.
    pub fn find(temper: &Temper, start: &MoodStart, goal: usize, options: &CurveOptions) -> Self {
        let search =
            |search, cost| Self::search(temper, start, goal, &CurveOptions { search, cost, ..*options });
        let first = search(options.search, options.cost);
        // The paper's costs favour slow moves, and its steps can pass over the goal. Neither is a fault of the rules.
        let second = match options.cost {
            CurveCost::Time if first.verdict == Verdict::NoneFound => search(options.search, CurveCost::Goal),
            CurveCost::Time if options.search == SearchMethod::Astar => return first,
            _ if first.found && !first.sluggish => return first,
            _ => search(SearchMethod::Astar, CurveCost::Time),
        };
        let may_be_quicker = [&first, &second]
            .iter()
            .any(|own| own.cost == CurveCost::Time && own.verdict == Verdict::NoneFound);
        let curve = match (first.found, second.found) {
            (true, true) if second.steps < first.steps => {
                Self { best_seconds: second.seconds, sluggish: second.sluggish, ..first }
            }
            (true, _) => first,
            (false, false) if second.cost != CurveCost::Time => first,
            (false, _) => second,
        };
        Self { may_be_quicker: may_be_quicker && curve.found, ..curve }
    }

    fn search(temper: &Temper, start: &MoodStart, goal: usize, options: &CurveOptions) -> Self {
        let plan = Plan { method: options.search, seed: options.seed, budget: options.budget };
        let outcome =
            plan.solve(&Expression::new(temper, &start.mood, goal, options.cost, options.multiplier), 0);
        let name = |affect: usize| temper.rules.affects[affect].name.clone();
        let mut curve = Self {
            from: name(start.mood.prevailing),
            goal: name(goal),
            found: false,
            verdict: outcome.verdict(),
            steps: None,
            seconds: None,
            sluggish: false,
            best_seconds: None,
            may_be_quicker: false,
            cost: options.cost,
            moves: Vec::new(),
            marks: Vec::new(),
        };
        if let Outcome::Solved(solution) = outcome {
            let updates =
                solution.actions.iter().flat_map(|&made| (0..options.multiplier).map(move |_| made));
            let steps = curve.unroll(temper, start, goal, updates);
            let seconds = steps as f64 / options.rate;
            (curve.found, curve.steps, curve.seconds) = (true, Some(steps), Some(seconds));
            curve.sluggish = seconds > options.sluggish;
        }
        curve
    }

    /// Plays updates until the goal prevails, and says how many that took.
    fn unroll(
        &mut self,
        temper: &Temper,
        start: &MoodStart,
        goal: usize,
        updates: impl Iterator<Item = MoodMove>,
    ) -> u64 {
        let (rules, mut mood) = (&temper.rules, start.mood.clone());
        let (mut step, mut in_hand) = (0, None);
        for made in updates {
            if in_hand.replace(made) != Some(made) {
                let (action, modifier) = (&rules.actions[made.action], &rules.modifiers[made.modifier]);
                self.marks.push(CurveMark::Move { step, action: action.clone(), modifier: modifier.clone() });
                self.moves.push(HeldMove { action: action.clone(), modifier: modifier.clone(), updates: 0 });
            }
            let before = mood.prevailing;
            temper.update(&mut mood, made);
            step += 1;
            self.moves.last_mut().into_iter().for_each(|held| held.updates += 1);
            if mood.prevailing != before {
                self.marks
                    .push(CurveMark::Affect { step, affect: rules.affects[mood.prevailing].name.clone() });
            }
            if mood.prevailing == goal {
                break;
            }
        }
        step
    }

    /// Each affect that comes to prevail, with the step at which it does.
    pub(super) fn changes(&self) -> impl Iterator<Item = (u64, &str)> {
        self.marks.iter().filter_map(|mark| match mark {
            CurveMark::Affect { step, affect } => Some((*step, affect.as_str())),
            CurveMark::Move { .. } => None,
        })
    }

    /// Each move with the step at which it begins.
    pub(super) fn timed_moves(&self) -> impl Iterator<Item = (u64, &HeldMove)> {
        self.moves.iter().scan(0, |step, held| Some((std::mem::replace(step, *step + held.updates), held)))
    }

    /// The response time, or why there is none.
    pub fn response(&self) -> String {
        match (self.seconds, self.verdict) {
            (Some(seconds), _) => {
                let best = self.best_seconds.map(|best| format!(" ({best:.2} at best)")).unwrap_or_default();
                let bound = if self.may_be_quicker { " or less" } else { "" };
                format!("{seconds:.2} s{bound}{best}{}", if self.sluggish { ", sluggish" } else { "" })
            }
            (None, Verdict::NoneExists) => "unreachable".to_owned(),
            (None, _) => "not found".to_owned(),
        }
    }
}
