//! The top of a moving block, and getting on and off it.

use footfall_level::Sort;
use glam::{DVec3, Vec3};

use super::Course;
use super::finder::TOES;
use crate::{Mover, World};

/// Metres a second, and seconds. Nobody rides a block that is faster, or turns more often.
const FASTEST: f64 = 30.0;
const SHORTEST_PERIOD: f64 = 0.5;
/// Metres inside its edge at which a player steps on.
const INSET: f32 = 0.02;
/// Metres about a rider's middle that nothing may pass through. The rest of it may be brushed.
pub(super) const CORE: f32 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Deck<'a> {
    pub mover: &'a Mover,
    /// Where a rider stands, while the block is where it starts.
    pub hub: Vec3,
}

impl<'a> Deck<'a> {
    /// Nothing if the block kills, is too quick, or has nowhere to stand.
    pub fn new(world: &World, mover: &'a Mover) -> Option<Self> {
        let (hull, motion) = (&mover.hull, mover.motion);
        let is_calm = motion.period >= SHORTEST_PERIOD
            && 2.0 * DVec3::from(motion.by).length() / motion.period <= FASTEST;
        if mover.is_deadly || !is_calm || (world.body.planar && motion.by[2] != 0.0) {
            return None;
        }
        let spots = [(0.5, 0.5), (0.25, 0.5), (0.75, 0.5), (0.5, 0.25), (0.5, 0.75)].map(|(x, z)| {
            let spot = hull.min + (hull.max - hull.min) * Vec3::new(x, 0.0, z);
            if world.body.planar { spot.with_z(world.body.cell / 2.0) } else { spot }
        });
        let mut hubs = spots.into_iter().filter_map(|spot| Some(spot.with_y(hull.top_at(spot)?)));
        let has_room =
            |hub: &Vec3| !hull.meets(&crate::bake::Sweep::of(&world.body, *hub, *hub), world.body.radius);
        hubs.find(has_room).map(|hub| Self { mover, hub })
    }

    pub fn period(self) -> f64 {
        self.mover.motion.period
    }

    pub fn travel(self) -> Vec3 {
        DVec3::from(self.mover.motion.by).as_vec3()
    }

    /// The spot of it that a rider can walk to nearest to a point, both while the block is where it starts.
    pub fn edge_toward(self, world: &World, point: Vec3) -> Vec3 {
        let hull = &self.mover.hull;
        let inset = ((hull.max - hull.min) / 2.0).min(Vec3::splat(INSET));
        let footing = |spot: Vec3| {
            hull.top_at(spot)
                .filter(|top| (top - self.hub.y).abs() <= world.body.step)
                .map(|top| spot.with_y(top))
        };
        let mut off = point.max(hull.min + inset).min(hull.max - inset);
        footing(off).unwrap_or_else(|| {
            let mut on = self.hub;
            for _ in 0..8 {
                match footing((on + off) / 2.0) {
                    Some(spot) => on = spot,
                    None => off = (on + off) / 2.0,
                }
            }
            on
        })
    }

    /// The first moment from `earliest` on at which it is `share` of the way out.
    pub fn next_pass(self, share: f32, earliest: f64) -> f64 {
        let (period, out) = (self.period(), f64::from(share) * self.period() / 2.0);
        earliest + (out - earliest).rem_euclid(period).min((-out - earliest).rem_euclid(period))
    }

    /// Seconds that it takes to walk from one spot of it to another, by way of the hub.
    pub fn seconds_across(self, world: &World, [on, off]: [Vec3; 2]) -> f64 {
        f64::from(on.distance(self.hub) + self.hub.distance(off)) / world.player.speed
    }

    /// A rider's course from one spot of it at one moment to another at a later one. Nothing if it meets anything.
    pub fn carry(self, world: &World, [on, off]: [Vec3; 2], [boards, leaves]: [f64; 2]) -> Option<Course> {
        let walk = |spot: Vec3| f64::from(spot.distance(self.hub)) / world.player.speed;
        let (settles, stirs) = (boards + walk(on), leaves - walk(off));
        let at = |seconds: f64| {
            let walked = |spot: Vec3, left: f64| {
                self.hub.move_towards(spot, (left.max(0.0) * world.player.speed) as f32)
            };
            let spot =
                if seconds < settles { walked(on, settles - seconds) } else { walked(off, seconds - stirs) };
            spot + self.mover.offset(seconds)
        };
        let half = self.period() / 2.0;
        let turns = ((boards / half).floor() as i64 + 1..)
            .map(|turn| turn as f64 * half)
            .take_while(|&turn| turn < leaves);
        let mut moments: Vec<f64> = turns.chain([boards, settles, stirs.max(settles), leaves]).collect();
        moments.order_by(f64::total_cmp);
        let leg = |course: Course, ends: &[f64]| course.then(at(ends[1]), (ends[1] - ends[0]) as f32);
        let course = moments.windows(2).fold(Course::new(at(boards)), leg);
        // At its edge a body may brush the wall that the block slides along, so only its middle is tested there.
        let standing: Vec<Vec3> = moments
            .iter()
            .filter(|&&own| (settles..=stirs.max(settles)).contains(&own))
            .map(|&own| at(own))
            .collect();
        let is_open = |lift: f32| {
            let is_clear = |leg: &[Vec3]| {
                let stops = crate::Surface::STOPS_WALK.with(crate::Surface::DEADLY, true);
                world.rays.is_clear(leg[0] + Vec3::Y * lift, leg[1] + Vec3::Y * lift, stops)
            };
            course.corners().windows(2).all(is_clear)
        };
        let is_open = is_open(world.knee()) && is_open(world.body.height - TOES);
        let is_walled =
            |spot: Vec3| self.mover.hull.meets(&crate::bake::Sweep::of(&world.body, spot, self.hub), CORE);
        (is_open && !is_walled(on) && !is_walled(off) && world.fits(&standing, world.knee()))
            .then_some(course)
    }
}

impl World {
    /// From one spot to another, either of which may be on a block that is only there at that moment: by a stride,
    /// a drop or a jump.
    pub(super) fn transfer(&self, from: Vec3, to: Vec3) -> Option<Course> {
        let (body, speed, rise) = (&self.body, self.player.speed as f32, to.y - from.y);
        let (way, apart) = (to - from).with_y(0.0).normalize_and_length();
        let fits = |corners: &[Vec3], sole: f32| self.fits(corners, sole);
        // Metres that are crossed with no fixed floor underfoot. A body bridges most of its own width.
        let paces = (apart / 0.05).ceil().min(64.0);
        let is_hole = |pace: &u32| {
            let spot = from + way * (apart * *pace as f32 / paces);
            [from.y, to.y].into_iter().all(|y| self.footing(spot.with_y(y)).is_err())
        };
        let bridges = || {
            apart <= 3.0
                && (0..paces as u32).filter(is_hole).count() as f32 * apart / paces.max(1.0)
                    <= 2.0 * body.radius
        };
        let (level, over) = (from.with_y(from.y.max(to.y)), to.with_y(from.y.max(to.y)));
        if rise.abs() <= body.step + crate::body::TOLERANCE && bridges() && fits(&[level, over], self.knee())
        {
            return Some(Course::new(from).then(to, apart / speed));
        }
        let drops = (-self.deepest_fall()..0.0).contains(&rise) && bridges();
        if drops && fits(&[from, over], self.knee()) && fits(&[over, to], TOES) {
            return Some(Course::new(from).go(over, speed).fall(to.y, self.player.gravity as f32));
        }
        self.jump(from, to, fits)
    }
}
