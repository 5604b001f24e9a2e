//! The small things that a scout's jobs are made of.

use footfall_level::ScoutAction;
use footfall_sim::{Deed, DeedKind, Destination, Faculties, Familiarity, Mark, Spot, Trigger};
use footfall_world::{CellId, PlaceId};
use glam::Vec3;

use super::ground::is_passed;
use super::notebook::Notebook;

/// Ticks that it walks on a guess before it gives a trip up.
const PATIENCE: u32 = 100;
/// Ticks that it follows something that moves. After that it waits for it to come round.
const CHASE: u32 = 150;
/// Ticks without getting anywhere, as when waiting for a patrol or a lift, after which a trip fails.
const LONGEST_STAND: u32 = 1_500;
const LONGEST_TRIP: u32 = 20_000;
const REPLAN_EVERY: u32 = 5;
/// Ticks that it keeps shooting, and that it waits for the frames to recover.
const LONGEST_FIGHT: u32 = 600;
const LONGEST_SETTLING: u32 = 40;
/// Shots at something harmless that may miss.
const MOST_SHOTS: u32 = 8;

/// What ends a trip before it arrives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Until {
    Arrives,
    Knows(PlaceId, Familiarity),
    Passes(PlaceId, Spot),
    /// A milestone is within so many metres, or what lies beyond it is nearer than it is.
    Nears {
        milestone: Vec3,
        metres: f32,
        beyond: Vec3,
    },
    Sees(usize, f32),
    CanHit(usize, f32),
    Touches(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Trip {
    to: Destination,
    pub until: Until,
    /// Ticks that it may still spend without knowing a way.
    pub patience: u32,
    stood: u32,
    /// Where its last route ended, if that was somewhere else.
    ended_at: Option<CellId>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    Go(Trip),
    Face(Vec3),
    FaceEntity(usize),
    Hold(u32),
    Interact(usize),
    Shoot {
        entity: usize,
        shots: u32,
        deeds: usize,
    },
    /// Waits for the frames to recover. It holds the slowest so far.
    Settle(f64),
    /// Means to end the game when it is at the exit.
    Leave(usize),
    /// Does all that an action takes, if the entity is in sight.
    Try(usize, ScoutAction),
    /// The scout has come to the place of a known drop.
    Report(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    /// It has used this tick, and needs more.
    Busy,
    /// It is over, and has not used this tick.
    Done,
    Failed,
}

impl Trip {
    pub fn to_cell(cell: CellId, until: Until) -> Self {
        Self { to: Destination::Cell(cell), until, patience: PATIENCE, stood: 0, ended_at: None }
    }

    pub fn to_entity(entity: usize, until: Until) -> Self {
        Self { to: Destination::Entity(entity), until, patience: PATIENCE, stood: 0, ended_at: None }
    }

    fn is_over(&self, own: &Faculties<'_>) -> bool {
        let feet = own.navigator.feet();
        let sees = |entity, metres| own.glimpse(entity).is_some_and(|foot| foot.distance(feet) <= metres);
        match self.until {
            Until::Arrives => false,
            Until::Knows(place, wanted) => own.navigator.familiarity(place) >= wanted,
            Until::Passes(_, spot) => is_passed(spot, feet),
            Until::Nears { milestone, metres, beyond } => {
                milestone.distance(feet) <= metres || beyond.distance(feet) <= milestone.distance(feet)
            }
            Until::Sees(entity, metres) => sees(entity, metres),
            Until::CanHit(entity, metres) => sees(entity, metres) && own.can_hit(Mark::Entity(entity)),
            Until::Touches(entity) => own.is_at(entity),
        }
    }

    fn go(&mut self, own: &mut Faculties<'_>, notebook: &mut Notebook, ticks: u32) -> Progress {
        let quarry = if let Destination::Entity(entity) = self.to { Some(entity) } else { None };
        if self.is_over(own) || quarry.is_some_and(|entity| own.is_destroyed(entity)) {
            return Progress::Done;
        }
        let quarry = quarry.filter(|&entity| notebook.lore[entity].is_moving);
        let last_seen = quarry.and_then(|entity| {
            if let Some(foot) = own.glimpse(entity) {
                notebook.notice(entity, foot);
            }
            own.navigator.cell_near(notebook.notes.get(&entity)?.at)
        });
        let navigator = &mut own.navigator;
        let destination = last_seen.map_or(self.to, Destination::Cell);
        let is_there = navigator.has_arrived() && navigator.is_at(destination);
        if is_there && ticks > 0 && quarry.is_none() {
            return Progress::Done;
        }
        let is_lost = navigator.has_arrived() && !is_there;
        // The way to an entity in mid-air is a jump past it, which planning again would only repeat.
        let is_short = is_lost && ticks > 0 && !navigator.is_guessing() && quarry.is_none();
        if is_short && self.ended_at.replace(navigator.cell()) == Some(navigator.cell()) {
            return if matches!(self.to, Destination::Entity(_)) { Progress::Done } else { Progress::Failed };
        }
        let is_outdated = navigator.should_replan() || (quarry.is_some() && ticks < CHASE);
        let needs_route = ticks == 0 || is_lost || (is_outdated && ticks.is_multiple_of(REPLAN_EVERY));
        if needs_route && !navigator.plan(destination, None::<std::iter::Empty<_>>) {
            return Progress::Failed;
        }
        if (navigator.is_guessing() && self.patience == 0)
            || self.stood > LONGEST_STAND
            || ticks > LONGEST_TRIP
        {
            return Progress::Failed;
        }
        self.patience -= u32::from(navigator.is_guessing());
        let before = navigator.feet();
        navigator.walk(own.tick);
        self.stood += u32::from(navigator.feet() == before);
        Progress::Busy
    }
}

impl Step {
    pub fn shoot(entity: usize) -> Self {
        Self::Shoot { entity, shots: 0, deeds: 0 }
    }

    /// `ticks` have gone on it so far. `felt` is the last frame's time, if that was over the budget.
    pub fn take(
        &mut self,
        own: &mut Faculties<'_>,
        notebook: &mut Notebook,
        ticks: u32,
        felt: Option<f64>,
    ) -> Progress {
        let busy_if = |is_busy: bool| if is_busy { Progress::Busy } else { Progress::Done };
        match self {
            Self::Go(trip) => trip.go(own, notebook, ticks),
            Self::Face(point) => busy_if(turns(own, *point, ticks)),
            Self::FaceEntity(entity) => {
                let foot = own.glimpse(*entity).or(notebook.notes.get(entity).map(|note| note.at));
                busy_if(foot.is_some_and(|foot| turns(own, foot, ticks)))
            }
            Self::Hold(length) => busy_if(ticks < *length),
            Self::Interact(_) | Self::Leave(_) if ticks > 0 => Progress::Done,
            Self::Interact(entity) if own.interact(*entity) => Progress::Busy,
            Self::Interact(_) => Progress::Failed,
            Self::Leave(entity) => {
                own.memory.set_target(Some(*entity));
                Progress::Busy
            }
            Self::Shoot { entity, shots, deeds } => {
                if ticks == 0 {
                    *deeds = own.log().deeds.len();
                }
                let is_foe = notebook.lore[*entity].is_foe;
                let is_hit = |deed: &Deed| deed.kind == DeedKind::Hit && deed.entity == Some(*entity as u32);
                if own.is_destroyed(*entity) || (!is_foe && own.log().deeds[*deeds..].iter().any(is_hit)) {
                    return Progress::Done;
                }
                // One hit is a try, and a second would draw its cost out.
                if !is_foe && own.has_shots_flying() {
                    return Progress::Busy;
                }
                if ticks > LONGEST_FIGHT || (!is_foe && *shots == MOST_SHOTS) {
                    return Progress::Failed;
                }
                let trigger = own.shoot(Mark::Entity(*entity));
                *shots += u32::from(trigger == Trigger::Fired);
                if trigger.is_engaged() || own.has_shots_flying() { Progress::Busy } else { Progress::Failed }
            }
            Self::Settle(most) => {
                // The action's cost is felt a tick late, and is over when the frame gets quicker.
                let is_over = felt.is_none_or(|ms| ms < *most - 1.0);
                *most = most.max(felt.unwrap_or(0.0));
                busy_if(ticks < 2 || (!is_over && ticks < LONGEST_SETTLING))
            }
            Self::Try(..) | Self::Report(_) => Progress::Done,
        }
    }
}

/// Turns to a point, and says whether that took this tick.
fn turns(own: &mut Faculties<'_>, point: Vec3, ticks: u32) -> bool {
    let before = own.navigator.facing();
    own.face(point);
    ticks < 10 && before.dot(own.navigator.facing()) < 0.99
}
