//! The entities that the scout has seen or heard, and what it still means to do with them.

use std::collections::BTreeMap;

use footfall_level::{Habit, ScoutAction};
use footfall_sim::{Destination, Faculties, Mark};
use footfall_world::CellId;
use glam::Vec3;

/// Times that an entity is taken up again after the scout failed with it.
const MOST_RETRIES: u32 = 3;
/// Entities out of reach that are looked for on each tick.
const WATCHED: usize = 6;

/// What the scout can tell of an entity once it has noticed it. Its cost is no part of that.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lore {
    pub habit: Habit,
    pub is_foe: bool,
    pub is_moving: bool,
    pub is_exit: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Note {
    /// Where it was last seen or heard.
    pub at: Vec3,
    /// The next comes last.
    pub actions: Vec<ScoutAction>,
    /// No way to it is known.
    pub is_shelved: bool,
    retries: u32,
    /// For one that is shelved: the nearest cells that it showed from, and could be hit from, with their distances.
    vantages: [Option<(f32, CellId)>; 2],
    has_tried_afar: [bool; 2],
}

pub(super) struct Notebook {
    pub lore: Vec<Lore>,
    pub notes: BTreeMap<usize, Note>,
    is_thorough: bool,
    /// Metres that count as 1 in a score.
    sight: f32,
    last_watched: usize,
}

impl Notebook {
    pub fn new(lore: Vec<Lore>, is_thorough: bool, sight: f32) -> Self {
        Self { lore, notes: BTreeMap::new(), is_thorough, sight, last_watched: 0 }
    }

    /// Says whether it is news that the scout will act on.
    pub fn notice(&mut self, entity: usize, at: Vec3) -> bool {
        if let Some(note) = self.notes.get_mut(&entity) {
            note.at = at;
            return false;
        }
        let Lore { habit, is_foe, .. } = self.lore[entity];
        // What destroys an entity comes last.
        let actions = match (self.is_thorough, is_foe) {
            (true, true) => vec![ScoutAction::Shoot, ScoutAction::Interact, ScoutAction::Wait],
            (true, false) => vec![ScoutAction::Interact, ScoutAction::Shoot, ScoutAction::Wait],
            (false, _) => Vec::from_iter((!habit.ignore).then_some(habit.action)),
        };
        !self.notes.entry(entity).or_insert(Note { at, actions, ..Note::default() }).actions.is_empty()
    }

    /// The entity with the most desire less its normalised distance, and what to do with it. A player leaves the exit
    /// until nothing else is in sight and no goal is left.
    pub fn best(&self, feet: Vec3, goals_left: usize) -> Option<(usize, ScoutAction)> {
        let is_last = |entity: usize| !self.is_thorough && self.lore[entity].is_exit;
        let open = self
            .notes
            .iter()
            .filter(|&(&entity, note)| !(note.is_shelved || (is_last(entity) && goals_left > 0)));
        let scored = open.filter_map(|(&entity, note)| {
            let score =
                self.lore[entity].habit.desire as f32 - (note.at.distance(feet) / self.sight).min(1.0);
            // Past the range of sight, the nearer still comes first.
            Some(((!is_last(entity), score, -note.at.distance(feet)), entity, *note.actions.last()?))
        });
        scored
            .reduce(|best, next| if next.0 > best.0 { next } else { best })
            .map(|(_, entity, action)| (entity, action))
    }

    fn shelved(&self) -> impl Iterator<Item = usize> {
        self.notes.iter().filter(|(_, note)| note.is_shelved).map(|(&entity, _)| entity)
    }

    /// Takes up again the entities that a way is now known to.
    pub fn unshelve(&mut self, own: &mut Faculties<'_>) {
        if self.shelved().next().is_none() {
            return;
        }
        let reachable = own.navigator.known_reach();
        for (&entity, note) in
            self.notes.iter_mut().filter(|(_, note)| note.is_shelved && note.retries < MOST_RETRIES)
        {
            let seen_over = self.lore[entity].is_moving.then(|| own.navigator.cell_near(note.at)).flatten();
            if own
                .navigator
                .is_within(seen_over.map_or(Destination::Entity(entity), Destination::Cell), &reachable)
            {
                (note.is_shelved, note.retries) = (false, note.retries + 1);
            }
        }
    }

    /// Notes where a few of the shelved entities can best be seen and shot from.
    pub fn watch(&mut self, own: &Faculties<'_>) {
        let later = self.notes.range_mut(self.last_watched..).filter(|(_, note)| note.is_shelved);
        let mut next = 0;
        for (count, (&entity, note)) in later.take(WATCHED).enumerate() {
            if let Some(foot) = own.glimpse(entity) {
                let metres = foot.distance(own.navigator.feet());
                note.at = foot;
                for (vantage, serves) in
                    note.vantages.iter_mut().zip([true, own.can_hit(Mark::Entity(entity))])
                {
                    if serves && vantage.is_none_or(|(best, _)| metres < best) {
                        *vantage = Some((metres, own.navigator.cell()));
                    }
                }
            }
            next = if count + 1 == WATCHED { entity + 1 } else { 0 };
        }
        self.last_watched = next;
    }

    /// Something that can be done from afar to an entity out of reach, and the cell to do it from.
    pub fn next_from_afar(&mut self, own: &mut Faculties<'_>) -> Option<(usize, ScoutAction, CellId)> {
        self.shelved().next()?;
        let reachable = own.navigator.known_reach();
        self.notes.iter_mut().filter(|(_, note)| note.is_shelved).find_map(|(&entity, note)| {
            [ScoutAction::Wait, ScoutAction::Shoot].into_iter().enumerate().find_map(|(index, action)| {
                let (_, cell) = note.vantages[index]
                    .filter(|&(_, cell)| own.navigator.is_within(Destination::Cell(cell), &reachable))?;
                let is_due = note.actions.contains(&action)
                    && !std::mem::replace(&mut note.has_tried_afar[index], true);
                is_due.then_some((entity, action, cell))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_takes_the_best_of_desire_less_normalised_distance() {
        let lore = |desire, ignore| Lore {
            habit: Habit { action: ScoutAction::Wait, ignore, desire },
            is_foe: false,
            is_moving: false,
            is_exit: false,
        };
        let mut notebook =
            Notebook::new(vec![lore(0.3, false), lore(0.6, false), lore(1.0, true)], false, 50.0);
        for (entity, x) in [(0, 0.0), (1, 20.0), (2, 5.0)] {
            notebook.notice(entity, Vec3::X * x);
        }
        // From x, they score 0.3 − x / 50 and 0.6 − (20 − x) / 50, which are equal at 2.5.
        let chosen = [2.4, 2.6].map(|x| notebook.best(Vec3::X * x, 0).map(|(entity, _)| entity));
        assert_eq!(chosen, [Some(0), Some(1)]);
    }
}
