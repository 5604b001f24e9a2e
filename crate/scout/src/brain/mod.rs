//! The scout: a brain that goes to what it notices, acts on it by a knowledge table, and otherwise explores.
//!
//! It has the same senses and legs as any player. Of costs it knows only how long the last frame took.

mod choosing;
mod errand;
mod ground;
mod notebook;
mod step;

use std::collections::{BTreeSet, VecDeque};

use footfall_level::{Level, ScoutAction};
use footfall_sim::{Brain, Faculties, Mark, Persona, Rng, TICKS_PER_SECOND};
use glam::Vec3;

pub(crate) use self::errand::Errand;
use self::ground::{Ground, Search};
use self::notebook::{Lore, Notebook};
use self::step::{Progress, Step, Until};
use crate::DROP_FRAMES;

/// A frame that takes this many times as long as the last is news.
const JOLT: f64 = 1.2;
/// Jobs that may end at once within a tick.
const MOST_JOBS: u32 = 64;

#[derive(Clone, Copy, Debug)]
enum Purpose {
    Errand(Errand),
    Entity(usize),
    FromAfar,
    Explore(Until),
}

struct Job {
    purpose: Purpose,
    steps: VecDeque<Step>,
    /// Spent on the first step.
    ticks: u32,
}

impl Job {
    /// What is touched only in mid-air, or on a teleporter, is used there and then.
    fn snatch(&mut self, own: &mut Faculties<'_>) {
        let Some(&Step::Go(trip)) = self.steps.front() else { return };
        let Until::Touches(entity) = trip.until else { return };
        let deed = self.steps.iter().position(|&step| step == Step::Interact(entity));
        if let Some(deed) = deed.filter(|_| own.interact(entity)) {
            self.steps.drain(..=deed);
            self.ticks = 0;
        }
    }
}

pub(crate) struct Scout {
    is_thorough: bool,
    /// It stops when its errands are done.
    pub is_brief: bool,
    fights_back: bool,
    /// Ticks that are sure to hold a drop's frames.
    dwell: u32,
    notebook: Notebook,
    ground: Ground,
    pub errands: VecDeque<Errand>,
    /// The keys to fetch when there is no way to an errand.
    pub openers: VecDeque<Errand>,
    /// The known drops whose places it has come to.
    pub reached: BTreeSet<usize>,
    job: Option<Job>,
    has_news: bool,
    felt: Option<f64>,
    hold: u32,
    next_unshelving: u32,
    /// The searches that found nothing, and what was known then.
    exhausted: (Vec<Search>, (u32, usize)),
    /// How many jobs it has ended.
    pub jobs: u32,
    is_ending: bool,
    /// It would be put back at the start.
    pub wants_restart: bool,
}

impl Scout {
    pub fn new(level: &Level, is_thorough: bool) -> Self {
        let lore = level.entities.iter().map(|entity| Lore {
            habit: level.habit(&entity.kind),
            is_foe: entity.fighter.is_some() || entity.spawns.is_some(),
            is_moving: entity.fighter.is_some() || entity.patrol.is_some(),
            is_exit: entity.is(footfall_level::FINAL_GOAL),
        });
        let (enemy, seconds) = (level.habit("enemy"), f64::from(DROP_FRAMES + 1) * level.budget() / 1000.0);
        Self {
            is_thorough,
            is_brief: false,
            fights_back: !is_thorough && !enemy.ignore && enemy.action == ScoutAction::Shoot,
            dwell: (seconds * f64::from(TICKS_PER_SECOND)).ceil() as u32 + 1,
            notebook: Notebook::new(lore.collect(), is_thorough, level.player.sight as f32),
            ground: Ground::default(),
            errands: VecDeque::new(),
            openers: VecDeque::new(),
            reached: BTreeSet::new(),
            job: None,
            has_news: false,
            felt: None,
            hold: 0,
            next_unshelving: 0,
            exhausted: (Vec::new(), (0, 0)),
            jobs: 0,
            is_ending: false,
            wants_restart: false,
        }
    }

    /// The senses have come upon an entity.
    pub fn notice(&mut self, entity: usize, at: Vec3) {
        self.has_news |= self.notebook.notice(entity, at);
    }

    pub fn noticed(&self) -> usize {
        self.notebook.notes.len()
    }

    /// How many places it has been all over.
    pub fn swept(&self) -> u32 {
        self.ground.swept
    }

    pub fn is_on_errands(&self) -> bool {
        !self.errands.is_empty() || matches!(self.job, Some(Job { purpose: Purpose::Errand(_), .. }))
    }

    /// Takes the last frame's time, if that was over the budget. A tester then stands still, to see whether it lasts.
    pub fn feel(&mut self, slow_ms: Option<f64>) {
        if self.is_thorough && !self.is_on_errands() && slow_ms > self.felt.map(|before| before * JOLT) {
            self.hold = self.dwell;
        }
        self.felt = slow_ms;
    }

    /// A known drop has shown itself, so there is no need to go on to it.
    pub fn tick_off(&mut self, drop: usize) {
        self.errands.retain(|errand| errand.drop != Some(drop));
        self.job.take_if(|job| matches!(job.purpose, Purpose::Errand(errand) if errand.drop == Some(drop)));
    }

    /// It has been put back at the start. With `is_fresh` it goes over all the floor again.
    pub fn begin_again(&mut self, is_fresh: bool) {
        if let Some(job) = self.job.take() {
            self.close(job.purpose, false);
        }
        if is_fresh {
            self.ground = Ground::default();
        }
        (self.wants_restart, self.is_ending, self.next_unshelving) = (false, false, 0);
        self.exhausted.0.clear();
    }

    fn close(&mut self, purpose: Purpose, is_done: bool) {
        self.jobs += 1;
        match purpose {
            Purpose::Explore(until) => self.ground.close(until, is_done),
            Purpose::Entity(entity) => {
                let note = self.notebook.notes.entry(entity).or_default();
                note.is_shelved = !is_done;
                if is_done {
                    note.actions.pop();
                    self.ground.objects.push(note.at);
                } else if !note.actions.is_empty() {
                    // What cannot be done must not stand in the way of the rest.
                    note.actions.rotate_right(1);
                }
            }
            Purpose::Errand(errand)
                if !is_done && errand.drop.is_some_and(|drop| !self.reached.contains(&drop)) =>
            {
                if let Some(opener) = self.openers.pop_front() {
                    self.errands.push_front(errand);
                    self.errands.push_front(opener);
                } else if !errand.has_restarted {
                    self.errands.push_front(Errand { has_restarted: true, ..errand });
                    self.wants_restart = true;
                }
            }
            Purpose::Errand(_) | Purpose::FromAfar => {}
        }
    }

    /// Works on a job. Gives it back if that took the tick.
    fn work(&mut self, own: &mut Faculties<'_>, mut job: Job) -> Option<Job> {
        while let Some(step) = job.steps.front_mut() {
            match step.take(own, &mut self.notebook, job.ticks, self.felt) {
                Progress::Busy => return Some(Job { ticks: job.ticks + 1, ..job }),
                Progress::Failed => break,
                Progress::Done => job.ticks = 0,
            }
            match job.steps.pop_front() {
                Some(Step::Report(drop)) => self.reached.extend([drop]),
                Some(Step::Try(entity, action)) => {
                    let Some(foot) = own.glimpse(entity) else { continue };
                    self.notebook.notice(entity, foot);
                    // An enemy that is a key is visited by destroying it.
                    let is_key = matches!(job.purpose, Purpose::Errand(Errand { drop: None, .. }));
                    let action =
                        if is_key && self.notebook.lore[entity].is_foe { ScoutAction::Shoot } else { action };
                    job.steps.extend(self.steps(own, entity, action, true));
                }
                _ => {}
            }
        }
        self.close(job.purpose, job.steps.is_empty());
        None
    }
}

impl Brain for Scout {
    fn reset(&mut self, _: Persona, _: &mut Rng) {}

    fn act(&mut self, own: &mut Faculties<'_>) -> bool {
        for item in own.memory.items() {
            self.has_news |= self.notebook.notice(item.impression.entity, item.impression.at);
        }
        self.ground.tread(&own.navigator);
        self.notebook.watch(own);
        if own.navigator.is_dropping() {
            self.job.iter_mut().for_each(|job| job.snatch(own));
            own.navigator.walk(own.tick);
            return true;
        }
        if self.hold > 0 {
            self.hold -= 1;
            return true;
        }
        let attacker = own.foes().find(|foe| self.fights_back && foe.is_alert);
        if attacker.is_some_and(|foe| own.shoot(Mark::Foe(foe.id)).is_engaged()) {
            return true;
        }
        // News breaks off a walk, but not what the scout has begun to do.
        self.job.take_if(|job| {
            let is_walking =
                matches!(job.steps.front(), Some(Step::Go(trip)) if trip.until != Until::Arrives);
            self.has_news && is_walking && matches!(job.purpose, Purpose::Explore(_) | Purpose::Entity(_))
        });
        for _ in 0..MOST_JOBS {
            let begin =
                |(purpose, steps): (Purpose, Vec<Step>)| Job { purpose, steps: steps.into(), ticks: 0 };
            let Some(job) = self.job.take().or_else(|| self.choose(own).map(begin)) else {
                // The last action's frames are still to be counted.
                self.hold = self.dwell;
                return !std::mem::replace(&mut self.is_ending, true);
            };
            self.is_ending = false;
            self.job = self.work(own, job);
            if self.job.is_some() || self.wants_restart {
                break;
            }
        }
        true
    }
}
