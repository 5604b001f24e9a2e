//! Fits recorded walks to a level: onto its floors, and to its entities.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use footfall_level::{Entity, FINAL_GOAL, Level, MANDATORY_GOAL, Point, Problem, Sort, to_millimetres};
use footfall_sim::{Outcome, TICKS_PER_SECOND, Touch};
use footfall_world::solid::Bounds;
use footfall_world::{Body, Geometry, Rays, Surface};
use glam::{DVec3, Vec3, Vec3Swizzles};

use super::{PersonVisit, PersonWalk};

/// Metres by which a walk may pass the level's edge without remark.
const LEEWAY: DVec3 = DVec3::new(1.0, 5.0, 1.0);
/// Metres. Engines often log a body's middle or its eyes, which are about this far above the floor.
const HOVERING: std::ops::Range<f64> = 0.05..2.2;
/// Positions of a walk that are measured against the floor.
const PROBES: usize = 25;
/// Ticks for which the entities nearby are looked up once.
const STRETCH: usize = 32;

struct Ground<'a> {
    level: &'a Level,
    geometry: Geometry,
    rays: Rays,
    body: Body,
}

/// Gives valid walks their heights, visits and endings where the record has none, and says what is amiss.
pub fn settle(walks: &mut [PersonWalk], level: &Level) -> Result<Vec<Problem>, Problem> {
    let geometry = Geometry::new(level)?;
    let ground =
        Ground { level, rays: Rays::new(&geometry.triangles), geometry, body: Body::new(&level.player) };
    let touch = |entity| Touch::new(entity, &ground.geometry, &ground.rays, &ground.body);
    let touches: Vec<Touch> = level.entities.iter().map(touch).collect();
    let mut by_name: BTreeMap<String, Vec<&Entity>> = BTreeMap::new();
    for entity in &level.entities {
        [&entity.id, &entity.name]
            .into_iter()
            .for_each(|name| by_name.entry(letters(name)).or_default().push(entity));
    }

    let (mut lowered, mut unknown) = (Vec::new(), BTreeSet::new());
    for walk in walks.iter_mut() {
        if walk.lacks_height {
            ground.lay_on_floors(walk);
        } else {
            lowered.extend(ground.lower(walk));
        }
        let passed = ground.visits(walk, &touches);
        let is_exit = |visit: &PersonVisit| {
            level.entities.iter().any(|entity| entity.id == visit.entity && entity.is(FINAL_GOAL))
        };
        let mut visits = walk.visits.take().unwrap_or_else(|| passed.clone());
        for visit in &mut visits {
            let here = walk.position_at(visit.seconds);
            let away = |entity: &Entity| (entity.id != visit.entity, here.distance(entity.at.into()));
            let named = by_name.get(&letters(&visit.entity)).into_iter().flatten();
            match named.min_by(|a, b| away(a).partial_cmp(&away(b)).unwrap_or(std::cmp::Ordering::Equal)) {
                Some(entity) => visit.entity.clone_from(&entity.id),
                None => drop(unknown.insert(visit.entity.clone())),
            }
        }
        walk.outcome =
            walk.outcome.or(visits.iter().chain(&passed).any(is_exit).then_some(Outcome::Finished));
        walk.visits = Some(visits);
    }

    let lowered = lowered.first().map(|metres| {
        format!("{} hovered about {metres:.1} m above the floor, and now stand on it", count(lowered.len()))
    });
    let unknown = unknown.first().map(|name| {
        let name: String = name.chars().take(60).collect();
        format!("the level lacks {} of the things that were visited, such as \"{name}\"", unknown.len())
    });
    let remarks = [outside(walks, ground.geometry.bounds), lowered, unknown];
    Ok(remarks.into_iter().flatten().map(|cause| Problem::new("", cause)).collect())
}

fn count(walks: usize) -> String {
    if walks == 1 { "the positions of 1 walk".to_owned() } else { format!("the positions of {walks} walks") }
}

/// A name as it is compared. Logs drop its commas and quotes.
fn letters(name: &str) -> String {
    let letters: String =
        name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    if letters.is_empty() { name.to_owned() } else { letters }
}

fn outside(walks: &[PersonWalk], level: Bounds) -> Option<String> {
    let around = |walk: &PersonWalk| Bounds::around(walk.positions.iter().map(|&at| at.into()));
    let strays =
        |own: &Bounds| own.min.cmplt(level.min - LEEWAY).any() || own.max.cmpgt(level.max + LEEWAY).any();
    let straying: Vec<Bounds> = walks.iter().map(around).filter(strays).collect();
    let span = |Bounds { min, max }: Bounds| {
        let [x, y, z] =
            [0, 1, 2].map(|axis| format!("{} to {}", min[axis].round() + 0.0, max[axis].round() + 0.0));
        format!("x {x}, y {y}, z {z}")
    };
    let all = straying.iter().copied().reduce(Bounds::union)?;
    let own = if level.is_empty() { "is empty".to_owned() } else { format!("spans {}", span(level)) };
    Some(format!(
        "{} lie outside the level: they span {}, and the level {own}. Check that this is their level, in metres, with y up",
        count(straying.len()),
        span(all)
    ))
}

impl Ground<'_> {
    /// The height of the first floor at most `rise` above a point, or below it.
    fn floor(&self, at: Point, rise: f64) -> Option<f64> {
        let bounds = self.geometry.bounds;
        let top = (at[1] + rise).min(bounds.max.y + 1.0);
        let [from, to] = [top, bounds.min.y - 1.0].map(|y| self.geometry.from_level([at[0], y, at[2]]));
        let mut first = f32::INFINITY;
        (from.y > to.y).then_some(())?;
        self.rays.each_hit::<()>(from, to, Surface::STOPS_WALK, |triangle, share| {
            if self.geometry.triangles[triangle].area_vector().y > 0.0 {
                first = first.min(share);
            }
            ControlFlow::Continue(())
        });
        first.is_finite().then(|| to_millimetres(self.geometry.to_level(from.lerp(to, first))[1]))
    }

    /// Follows the floor from the start's height, up stairs but not onto walls.
    fn lay_on_floors(&self, walk: &mut PersonWalk) {
        let mut last =
            DVec3::from(walk.positions[0]).with_y(self.level.start.map_or(0.0, |start| start.at[1]));
        for at in &mut walk.positions {
            let rise = (self.level.player.step + last.xz().distance([at[0], at[2]].into()))
                .min(self.level.player.height);
            at[1] = self.floor([at[0], last.y, at[2]], rise).unwrap_or(last.y);
            last = DVec3::from(*at);
        }
        walk.lacks_height = false;
    }

    /// Brings a walk that hovers down to the floor, and says by how much.
    fn lower(&self, walk: &mut PersonWalk) -> Option<f64> {
        let probes = walk.positions.iter().step_by(walk.positions.len().div_ceil(PROBES));
        let mut gaps: Vec<f64> =
            probes.filter_map(|&at| Some(at[1] - self.floor(at, self.level.player.step)?)).collect();
        gaps.order_by(f64::total_cmp);
        // A low gap and not the middle one, since some of a walk may be spent jumping.
        let gap = gaps.get(gaps.len() / 8).copied().filter(|gap| HOVERING.contains(gap))?;
        walk.positions.iter_mut().for_each(|at| at[1] = to_millimetres(at[1] - gap));
        Some(gap)
    }

    /// By the rule for simulated players: the exit stays shut until every mandatory goal has been visited.
    fn visits(&self, walk: &PersonWalk, touches: &[Touch]) -> Vec<PersonVisit> {
        let entities = &self.level.entities;
        let is_mandatory = |entity: &Entity| entity.is(MANDATORY_GOAL) && !entity.is(FINAL_GOAL);
        let mut mandatory_left = entities.iter().filter(|entity| is_mandatory(entity)).count();
        let (mut visits, mut is_visited) = (Vec::new(), vec![false; entities.len()]);
        let ticks: Vec<(DVec3, u32)> = walk.at_ticks().zip(0..).collect();
        for stretch in ticks.chunks(STRETCH) {
            let Bounds { min, max } = Bounds::around(stretch.iter().map(|(at, _)| *at));
            let is_near = |&index: &usize| {
                let (entity, at) = (&entities[index], DVec3::from(entities[index].at));
                let reach =
                    entity.visit_radius + entity.size[0].max(entity.size[2]) + self.level.player.radius + 1.0;
                at.clamp(min, max).xz().distance(at.xz()) <= reach
            };
            let near: Vec<usize> = (0..entities.len()).filter(is_near).collect();
            for (&(at, tick), &index) in
                stretch.iter().flat_map(|moment| near.iter().map(move |index| (moment, index)))
            {
                let (entity, feet): (_, Vec3) = (&entities[index], self.geometry.from_level(at.into()));
                let is_shut = entity.is(FINAL_GOAL) && mandatory_left > 0;
                if !is_visited[index]
                    && !is_shut
                    && touches[index].is_visited_from(&self.rays, &self.body, feet)
                {
                    is_visited[index] = true;
                    mandatory_left -= usize::from(is_mandatory(entity));
                    let seconds = f64::from(tick) / f64::from(TICKS_PER_SECOND);
                    visits.push(PersonVisit { entity: entity.id.clone(), seconds });
                }
            }
        }
        visits
    }
}
