//! What the scout does next: an errand, an entity, or more of the floor.

use footfall_level::ScoutAction;
use footfall_sim::{Faculties, Familiarity};

use super::ground::Search;
use super::notebook::Lore;
use super::step::{Step, Trip, Until};
use super::{Purpose, Scout};

/// Metres.
pub(super) const SHOOTS_WITHIN: f32 = 8.0;
const STUDIES_WITHIN: f32 = 3.5;
/// Ticks that a player spends at what it waits at, and on what it uses.
const WAIT: u32 = 20;
const USE: u32 = 3;
/// Ticks between looks for a way to what was out of reach.
const UNSHELVE_EVERY: u32 = 50;

impl Scout {
    /// The steps of one action. A tester goes closer than a player, and lets each cost pass before the next.
    pub(super) fn steps(
        &self,
        own: &Faculties<'_>,
        entity: usize,
        action: ScoutAction,
        is_errand: bool,
    ) -> Vec<Step> {
        let Lore { is_moving, is_exit, .. } = self.notebook.lore[entity];
        let is_careful = self.is_thorough && !is_errand;
        let go = |until| Step::Go(Trip::to_entity(entity, until));
        let face = Step::FaceEntity(entity);
        let mut steps = match action {
            ScoutAction::Wait if self.is_thorough => {
                vec![go(Until::Sees(entity, STUDIES_WITHIN)), face, Step::Hold(self.dwell)]
            }
            ScoutAction::Wait => vec![go(Until::Touches(entity)), face, Step::Hold(WAIT.max(self.dwell))],
            ScoutAction::Shoot => {
                let metres = if is_careful || is_moving { STUDIES_WITHIN } else { SHOOTS_WITHIN };
                vec![go(Until::CanHit(entity, metres)), Step::shoot(entity)]
            }
            ScoutAction::Interact if is_moving => {
                vec![go(Until::Touches(entity)), Step::Interact(entity), face]
            }
            ScoutAction::Interact => {
                vec![go(Until::Touches(entity)), face, Step::Interact(entity), Step::Hold(USE)]
            }
        };
        if is_careful && action != ScoutAction::Wait {
            steps.push(Step::Settle(0.0));
        }
        if is_exit && !is_errand && (action == ScoutAction::Interact || !self.is_thorough) {
            steps.extend([
                Step::Hold(self.dwell),
                Step::Leave(entity),
                go(Until::Touches(entity)),
                Step::Hold(1),
            ]);
        }
        // However small its radius, a cost for being near is met at the entity's foot.
        let goes_right_up = if is_errand {
            action == ScoutAction::Wait
        } else {
            is_careful && action == ScoutAction::Interact
        };
        let foot = own.navigator.nearest_cell(entity).filter(|_| goes_right_up && !is_moving);
        steps.extend(
            foot.into_iter().flat_map(|cell| [Step::Go(Trip::to_cell(cell, Until::Arrives)), Step::Hold(1)]),
        );
        steps
    }

    pub(super) fn choose(&mut self, own: &mut Faculties<'_>) -> Option<(Purpose, Vec<Step>)> {
        let opener = self.errands.front().filter(|next| next.appears).and_then(|_| self.openers.pop_front());
        if let Some(errand) = opener.or_else(|| self.errands.pop_front()) {
            let steps = errand.steps(
                &mut own.navigator,
                self.dwell,
                errand.drop.is_some() && !self.openers.is_empty(),
            );
            // Where the floor is gone, so is the drop.
            return Some((
                Purpose::Errand(errand),
                steps.unwrap_or_else(|| Vec::from_iter(errand.drop.map(Step::Report))),
            ));
        }
        if self.is_brief {
            return None;
        }
        self.has_news = false;
        let has_unshelved = own.tick >= self.next_unshelving;
        if let Some(job) = self.choose_entity(own, has_unshelved) {
            return Some(job);
        }
        let known = (own.navigator.map_size(), own.navigator.key_count());
        if known.1 != self.exhausted.1.1 {
            self.ground.reopen();
        }
        if std::mem::replace(&mut self.exhausted.1, known) != known {
            self.exhausted.0.clear();
        }
        let searches = [
            (Search::Know(Familiarity::Seen), true),
            (Search::Know(Familiarity::Explored), !self.is_thorough),
            (Search::Sweep, self.is_thorough || own.memory.has_exit),
        ];
        for (search, _) in searches.into_iter().filter(|&(_, is_wanted)| is_wanted) {
            if self.exhausted.0.contains(&search) {
                continue;
            }
            if let Some(step @ Step::Go(trip)) = self.ground.choose(own, search) {
                return Some((Purpose::Explore(trip.until), vec![step]));
            }
            self.exhausted.0.push(search);
            if let Some(job) = self.choose_entity(own, true) {
                return Some(job);
            }
        }
        let (entity, action, cell) = self.notebook.next_from_afar(own)?;
        let deed = if action == ScoutAction::Shoot { Step::shoot(entity) } else { Step::FaceEntity(entity) };
        let steps = vec![
            Step::Go(Trip::to_cell(cell, Until::Arrives)),
            deed,
            Step::Hold(self.dwell),
            Step::Settle(0.0),
        ];
        Some((Purpose::FromAfar, steps))
    }

    fn choose_entity(&mut self, own: &mut Faculties<'_>, unshelves: bool) -> Option<(Purpose, Vec<Step>)> {
        if unshelves {
            self.notebook.unshelve(own);
            self.next_unshelving = own.tick + UNSHELVE_EVERY;
        }
        let (entity, action) = self.notebook.best(own.navigator.feet(), own.memory.mandatory_left)?;
        Some((Purpose::Entity(entity), self.steps(own, entity, action, false)))
    }
}
