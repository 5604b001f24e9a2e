//! What a player is up to, in plain words.

use footfall_level::Motive;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::decision::{Side, Source};
use super::{TERMS, doors, name_of};
use crate::brain::{Glance, Stray, Target, Weighing};
use crate::scene::Role;
use crate::{Outcome, Runner};

/// A target, and how things stood when it was chosen. Later thoughts mostly just keep to it.
pub(super) struct Intent {
    pub target: Target,
    pub since: u32,
    source: Source,
    side: Side,
    reason: &'static str,
}

impl Intent {
    /// For a player whose latest thought chose its target.
    pub fn of(runner: &Runner) -> Option<Self> {
        let (target, weighing) = (runner.brain.target()?, runner.brain.weighing());
        let (since, drawn) = (weighing.tick?, weighing.draw.drawn?);
        Some(Self {
            target,
            since,
            source: Source::of(weighing, drawn),
            side: Side::of(runner, since, weighing.list[drawn].way),
            reason: reason(weighing, drawn),
        })
    }
}

/// Names the term in which the drawn candidate is furthest above the mean of them all.
fn reason(weighing: &Weighing, drawn: usize) -> &'static str {
    if weighing.list.len() == 1 {
        return "It's the only way that I can think of.";
    }
    let own = weighing.list[drawn].terms.values();
    let lead = |term: usize| weighing.list.iter().map(|other| own[term] - other.terms.values()[term]).sum();
    let leads = (0..TERMS.len()).map(|term| (term, lead(term))).filter(|&(_, lead): &(_, f32)| lead > 1e-3);
    leads
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .map_or("It's as good as any other way.", |(term, _)| TERMS[term].reason)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Thought {
    /// What it is doing.
    pub headline: String,
    /// Why. It may be empty.
    pub detail: String,
}

impl Thought {
    pub(super) fn of(runner: &Runner, intent: Option<&Intent>, ending: Option<Outcome>) -> Self {
        let following = runner.follower.thought(|entity| name_of(runner.scene(), entity));
        if let Some(thought) = doors::thought(runner, ending).or(following.filter(|_| ending.is_none())) {
            return thought;
        }
        let (headline, detail) = match (ending, runner.brain.glance(), intent) {
            (Some(Outcome::Finished), ..) => ("I made it!", "I've reached the exit."),
            (Some(Outcome::TimedOut), ..) => ("My time is up.", "I was still playing."),
            (Some(Outcome::GaveUp), ..) => ("I give up.", "Nothing appeals, and nothing is left to explore."),
            (Some(Outcome::Died), ..) if !runner.fight.is_alive() => return Self::killed(runner),
            (Some(Outcome::Died), ..) => ("I died.", "There was no safe floor under me."),
            (Some(Outcome::Stuck), ..) => ("I'm stuck.", "I can't go back, and no way leads on."),
            (_, Some(Glance::Around(_)), _) => ("Let me look around.", ""),
            (_, Some(Glance::FullCircle), _) => ("Have I missed anything?", "One last look before I leave."),
            (.., Some(Intent { target: Target::Entity(entity), .. })) => return Self::after(runner, *entity),
            (.., Some(Intent { target: Target::Stray(Stray::Foe(_), _), reason, .. })) => {
                ("I'm fighting an enemy from a nest.", *reason)
            }
            (.., Some(Intent { target: Target::Stray(..), .. })) => ("I'll pick up those gems.", ""),
            (.., Some(intent)) => return Self::exploring(runner, intent),
            _ => ("What next?", ""),
        };
        Self { headline: headline.to_owned(), detail: detail.to_owned() }
    }

    fn killed(runner: &Runner) -> Self {
        let blame = |entity: u32| {
            let (name, nature) =
                (name_of(runner.scene(), entity as usize), runner.scene().arena.nature(entity as usize));
            let by_brood = nature.spawns.is_some() && nature.fighter.is_none();
            format!("I was killed by {}{name}.", if by_brood { "an enemy from " } else { "" })
        };
        Self {
            headline: "I died.".to_owned(),
            detail: runner.fight.log().killer().map(blame).unwrap_or_default(),
        }
    }

    fn exploring(runner: &Runner, intent: &Intent) -> Self {
        let headline = match intent.source {
            Source::Remembered => "I'll try a way that I passed earlier.".to_owned(),
            Source::Edge => "I'll go where I haven't been yet.".to_owned(),
            _ => format!("Let's see what's {}.", intent.side.in_words()),
        };
        Self { headline, detail: doors::search(runner).unwrap_or_else(|| intent.reason.to_owned()) }
    }

    fn after(runner: &Runner, entity: usize) -> Self {
        let prop = &runner.scene().props[entity];
        let pull =
            |motive: &Motive| runner.walk.persona.motive(*motive) * prop.weights[*motive as usize] as f32;
        let strongest = Motive::ALL.into_iter().max_by(|a, b| pull(a).total_cmp(&pull(b)));
        let (nature, name) = (runner.scene().arena.nature(entity), name_of(runner.scene(), entity));
        let gift = nature.gives.unwrap_or_default();
        let why = match (prop.role, strongest) {
            (Role::Final, _) => "It's the way out.",
            (Role::Mandatory, _) => "I can't finish without it.",
            _ if nature.is_foe() && runner.fight.is_in_combat() => "I can take it on.",
            _ if gift.health > 0.0 && gift.ammo == 0 => "I need to heal.",
            _ if gift.ammo > 0 => "I could use the ammunition.",
            _ if nature.chest.is_some() => "I have the gems for it.",
            (_, Some(Motive::Curiosity)) => "It makes me curious.",
            (_, Some(Motive::Achievement)) => "I like to win things.",
            (_, Some(Motive::Completion)) => "I don't want to miss anything.",
            (_, Some(Motive::Aggression)) => "I'm looking for a fight.",
            (_, Some(Motive::Adrenaline)) => "It looks thrilling.",
            (_, Some(Motive::Caution)) => "It will keep me safe.",
            (_, Some(Motive::Efficiency) | None) => "It gets me further.",
        };
        let how = match runner.mind.memory.get(entity) {
            _ if runner.route.is_guess() => " I don't know the way yet.",
            Some(item) if item.misplaced.is_some() => " I remember roughly where it is.",
            _ => "",
        };
        Self {
            headline: format!(
                "I'm {} {name}.",
                if runner.brain.is_shooting() { "fighting" } else { "going to" }
            ),
            detail: [why, how].concat(),
        }
    }
}
