//! What a mission brings back.

use std::collections::BTreeSet;
use std::ops::Range;

use footfall_level::{Point, Prices};
use footfall_sim::{TICK, TICKS_PER_SECOND};
use glam::DVec3;
use schemars::JsonSchema;
use serde::Serialize;

use crate::drop::{Landmark, title};
use crate::meter::Found;
use crate::retest::Known;
use crate::{DropAction, DropStatus, FrameDrop, Mission, ScoutMemory, ScoutMode, Site, rounded};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ScoutEnding {
    /// A tester had nothing left to try.
    Done,
    /// A player reached the exit.
    Finished,
    /// A player had nowhere left to go.
    GaveUp,
    TimedOut,
    Died,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ScoutFindings {
    pub name: String,
    pub mode: ScoutMode,
    pub seed: u64,
    pub budget_ms: f64,
    pub prices: Prices,
    pub ending: ScoutEnding,
    pub simulated_seconds: f64,
    /// For a retest: when it had dealt with the last known drop.
    pub route_seconds: Option<f64>,
    /// How it went, in a sentence or two.
    pub story: String,
    /// Those that it met, worst first.
    pub drops: Vec<FrameDrop>,
    /// For a retest: the known drops that it did not meet, as they last were.
    pub fixed: Vec<FrameDrop>,
    pub not_reached: Vec<FrameDrop>,
}

pub struct Debrief {
    pub findings: ScoutFindings,
    pub memory: ScoutMemory,
    /// The scout's feet on each tick.
    pub track: Vec<Point>,
    /// In the order of the drops.
    found: Vec<Found>,
    /// Metres in a tick that nobody can walk or fall.
    leap: f64,
}

fn seconds(ticks: u32) -> f64 {
    f64::from(ticks) / f64::from(TICKS_PER_SECOND)
}

impl Debrief {
    /// The scout's view at a drop, as a PNG file.
    pub fn picture(&self, site: &Site, drop: usize) -> Option<Vec<u8>> {
        let Found { sample, cause, .. } = self.found.get(drop)?;
        Some(site.estimator.picture(site.scene.world(), sample.stance, &sample.moment, *cause))
    }

    /// Part of the track, broken where the scout was teleported or began again.
    pub(crate) fn stretches(&self, ticks: Range<usize>) -> impl Iterator<Item = &[Point]> {
        let part = self.track.get(ticks.start..ticks.end.min(self.track.len())).unwrap_or_default();
        part.chunk_by(|&a, &b| DVec3::from(a).distance(b.into()) < self.leap)
    }
}

impl Mission {
    /// Simulates all that is left.
    pub fn complete(mut self, site: &Site) -> Debrief {
        while self.advance(site, u32::MAX) {}
        self.finish(site)
    }

    pub fn finish(mut self, site: &Site) -> Debrief {
        let Site { level, scene, estimator } = site;
        self.chart(site);
        self.meter.recover();
        let mut found = std::mem::take(&mut self.meter.found);
        found.sort_by(|a, b| b.sample.ms.total_cmp(&a.sample.ms));
        let drops: Vec<FrameDrop> = found.iter().map(|own| self.describe(site, own)).collect();
        let unmet =
            self.known.iter().enumerate().filter(|(_, known)| !found.iter().any(|own| known.is(own, site)));
        let unmet = unmet.map(|(index, known)| FrameDrop {
            status: self.status(site, index, known),
            ..known.drop.clone()
        });
        let (fixed, not_reached): (Vec<_>, Vec<_>) = unmet.partition(|drop| drop.status == DropStatus::Fixed);

        let mut explored = std::mem::take(&mut self.explored);
        let story = self.story(site, &explored);
        for place in self.earlier.iter().flat_map(|memory| memory.floor_in(scene.world())) {
            explored[place.index()] = true;
        }
        let open = drops.iter().chain(&not_reached).cloned().collect();
        let findings = ScoutFindings {
            name: level.name.clone(),
            mode: self.orders.mode,
            seed: self.orders.seed,
            budget_ms: level.budget(),
            prices: estimator.prices,
            ending: self.ending.unwrap_or(ScoutEnding::TimedOut),
            simulated_seconds: seconds(self.track.len().saturating_sub(1) as u32),
            route_seconds: self.route_ticks.map(seconds),
            story,
            drops,
            fixed,
            not_reached,
        };
        let memory = ScoutMemory::new(site, open, self.openers(site), &explored);
        Debrief {
            findings,
            memory,
            track: self.track,
            found,
            leap: 3.0 + 2.0 * level.player.speed * f64::from(TICK),
        }
    }

    fn describe(&self, site: &Site, found: &Found) -> FrameDrop {
        let (entities, sample) = (&site.level.entities, &found.sample);
        let charge = found.cause.and_then(|entity| site.estimator.cost_of(entity));
        let (entity, action) = (
            found.cause.map(|own| &entities[own]),
            charge.map_or(DropAction::Look, |own| own.cost.when.into()),
        );
        let others = sample.charges.iter().filter(|own| Some(own.entity) != found.cause);
        let is_known = self.known.iter().any(|known| known.is(found, site));
        FrameDrop {
            at: site.scene.world().geometry.to_level(sample.stance.feet).map(rounded),
            yaw: rounded(sample.stance.yaw.into()),
            // Up, so that it is never written as within the budget.
            ms: (sample.ms * 100.0 - 1e-6).ceil() / 100.0,
            action,
            entity: entity.map(|own| own.id.clone()),
            culprit: entity.map(Landmark::of),
            title: title(action, entity),
            with: others.map(|own| entities[own.entity].id.clone()).collect(),
            triangles: sample.load.triangles,
            objects: sample.load.objects,
            found_seconds: seconds(found.tick),
            seconds: seconds(sample.tick),
            status: if is_known { DropStatus::StillThere } else { DropStatus::New },
        }
    }

    /// For a known drop that was not met. A cost that is still in the level is fixed only if it was tried.
    fn status(&self, site: &Site, index: usize, known: &Known) -> DropStatus {
        let charge = known.entity.and_then(|entity| site.estimator.cost_of(entity));
        let has_been_everywhere = self.ending == Some(ScoutEnding::Done) && !self.orders.known_only;
        let is_fixed = match charge.filter(|own| DropAction::from(own.cost.when) == known.drop.action) {
            Some(charge) => self.meter.met.contains(&charge.entity),
            None => self.scout.reached.contains(&index) || has_been_everywhere,
        };
        if is_fixed { DropStatus::Fixed } else { DropStatus::NotReached }
    }

    /// The visited entities that doors and other entities wait for, after those that were known before.
    fn openers(&self, site: &Site) -> Vec<Landmark> {
        let level = &site.level;
        let keys = level.blocks.iter().filter_map(|block| block.door.as_ref()?.key.as_ref());
        let needed: BTreeSet<&String> =
            keys.chain(level.entities.iter().flat_map(|own| &own.requires)).collect();
        let earlier = self.earlier.as_ref().map_or(&[][..], |memory| &memory.openers);
        let earlier = earlier.iter().filter_map(|own| own.find(level, earlier));
        let mut listed = BTreeSet::new();
        let all = earlier.chain(self.visited.iter().copied()).filter(|&entity| listed.insert(entity));
        all.map(|entity| &level.entities[entity])
            .filter(|own| needed.contains(&own.id))
            .map(Landmark::of)
            .collect()
    }

    fn story(&self, site: &Site, explored: &[bool]) -> String {
        let places = &site.scene.world().places;
        let reachable = || places.ids().filter(|&place| site.scene.is_reachable(place));
        let area = |place| f64::from(places[place].area);
        let share = reachable().filter(|place| explored[place.index()]).map(area).sum::<f64>()
            / reachable().map(area).sum::<f64>().max(1e-9);
        let ending = match self.ending {
            Some(ScoutEnding::Done) => "was done",
            Some(ScoutEnding::Finished) => "reached the exit",
            Some(ScoutEnding::GaveUp) => "had nowhere left to go",
            Some(ScoutEnding::Died) => "died",
            Some(ScoutEnding::TimedOut) | None => "ran out of time",
        };
        let route = self.route_ticks.map(|ticks| format!("The known drops took {:.0} s. ", seconds(ticks)));
        format!(
            "{}The scout {ending} after {:.0} s, with {:.0}% of the floor explored and {} of {} entities noticed.",
            route.unwrap_or_default(),
            seconds(self.track.len().saturating_sub(1) as u32),
            100.0 * share + 0.0,
            self.scout.noticed(),
            site.level.entities.len()
        )
    }
}
