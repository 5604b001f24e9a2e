//! Going back to a known drop.

use footfall_level::ScoutAction;
use footfall_sim::{Destination, Navigator};
use glam::Vec3;

use super::choosing::SHOOTS_WITHIN;
use super::step::{Step, Trip, Until};
use crate::DropAction;

/// Metres from a milestone at which the scout turns to the drop.
const MILESTONE_WITHIN: f32 = 6.0;

/// What a scout remembers of a drop, or of a key, in the world's coordinates.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Errand {
    /// Its place among the known drops. A key has none.
    pub drop: Option<usize>,
    /// It rings until the scout comes, and is heard through walls from anywhere.
    pub milestone: Option<Vec3>,
    pub spot: Vec3,
    /// A point that the scout faced.
    pub facing: Vec3,
    pub entity: Option<usize>,
    pub action: DropAction,
    /// Its entity was not there until the keys had been visited.
    pub appears: bool,
    /// The scout has gone back to the start for it once.
    pub has_restarted: bool,
}

impl Errand {
    /// None if there is no floor there any more. With `is_hasty`, it fails at once where no way is known.
    pub(super) fn steps(
        &self,
        navigator: &mut Navigator<'_>,
        dwell: u32,
        is_hasty: bool,
    ) -> Option<Vec<Step>> {
        let action = match self.action {
            DropAction::Shoot => ScoutAction::Shoot,
            DropAction::Interact => ScoutAction::Interact,
            DropAction::Look | DropAction::Near | DropAction::Visible => ScoutAction::Wait,
        };
        let is_deed = action != ScoutAction::Wait;
        let until = self
            .entity
            .filter(|_| is_deed)
            .map_or(Until::Arrives, |entity| Until::Sees(entity, SHOOTS_WITHIN));
        let mut trip = Trip::to_cell(navigator.cell_near(self.spot)?, until);
        trip.patience *= u32::from(!is_hasty);

        let reachable = navigator.known_reach();
        let to_milestone = self.milestone.and_then(|milestone| {
            let cell = navigator
                .cell_near(milestone)
                .filter(|&cell| navigator.is_within(Destination::Cell(cell), &reachable))?;
            Some(Trip::to_cell(cell, Until::Nears { milestone, metres: MILESTONE_WITHIN, beyond: self.spot }))
        });
        let mut steps: Vec<Step> = to_milestone.into_iter().chain([trip]).map(Step::Go).collect();
        if !is_deed || self.entity.is_none() {
            steps.extend([Step::Face(self.facing), Step::Hold(dwell)]);
        }
        steps.extend(self.drop.map(Step::Report));
        steps.extend(self.entity.map(|entity| Step::Try(entity, action)));
        Some(steps)
    }
}
