//! A guard or a camera, and when it sees a player's centre.

use footfall_level::{Entity, Patrol, Player, Vision};
use footfall_world::solid::Bounds;
use glam::{DVec2, DVec3, Vec3Swizzles};

use super::motion::{Glide, Interval, Round, Stretch};
use super::screens::{Screens, Sightline};

/// Metres by which a cone is grown, so that rounding never decides whether a solution holds.
const MARGIN: f64 = 0.02;
/// For the same reason, a line is hidden only if these lines beside it are too.
const BESIDE: [DVec3; 4] = [
    DVec3::ZERO,
    DVec3::new(0.0096, 0.004, 0.0028),
    DVec3::new(-0.0072, 0.004, 0.0069),
    DVec3::new(-0.0024, -0.004, -0.0097),
];
/// Metres from a cone within which a player in the open is at risk.
const RISKY: f64 = 3.0;

pub(super) struct Watcher {
    pub name: String,
    pub round: Round,
    /// Around every centre that it could see.
    pub reach: Bounds,
    range: f64,
    /// The cosine and sine of half of the cone.
    half: DVec2,
    /// Metres above its foot from which it looks: the player's own eye and centre. Either is enough to see.
    eyes: [f64; 2],
}

impl Watcher {
    /// `None` for an entity that sees nothing.
    pub fn new(entity: &Entity, player: &Player, origin: DVec3) -> Option<Self> {
        let vision = entity.vision.or(entity.fighter.map(|fighter| fighter.usual_vision()));
        let Vision { angle, range } = vision.filter(|cone| cone.angle > 0.0 && cone.range > 0.0)?;
        let patrol = entity.patrol.as_ref().filter(|patrol| !patrol.points.is_empty());
        let points = patrol.map_or(std::slice::from_ref(&entity.at), |patrol| &patrol.points);
        let Bounds { min, max } = Bounds::around(points.iter().map(|&point| DVec3::from(point) - origin));
        let (sin, cos) = libm::sincos(angle.min(360.0).to_radians() / 2.0);
        let eyes = [player.eye.min(player.height), player.height / 2.0];
        let around = range + MARGIN;
        Some(Self {
            name: if entity.name.is_empty() { &entity.id } else { &entity.name }.clone(),
            round: match patrol {
                Some(patrol) if min != max => round(patrol, entity.facing().into(), origin),
                _ => Round::still(min, entity.facing().into()),
            },
            reach: Bounds { min: min - around, max: max + around + DVec3::Y * player.height },
            range,
            half: DVec2::new(cos, sin),
            eyes,
        })
    }

    /// A camera that hangs from a ceiling must not look from the floor above.
    pub fn duck(&mut self, screens: &Screens) {
        if self.round.is_still() {
            self.round.any([0.0, 0.0], |post| {
                let foot = post.glide.origin - DVec3::Y * MARGIN;
                self.eyes = self.eyes.map(|eye| screens.headroom(foot, eye + 3.0 * MARGIN) - 3.0 * MARGIN);
                true
            });
        }
    }

    /// Calls `visit`, until it gives true, with intervals that cover every moment at which `centre` is seen.
    #[inline]
    pub fn any_sighting(
        &self,
        screens: &Screens,
        (centre, opened): (Glide, u32),
        during: Interval,
        visit: &mut impl FnMut(Interval) -> bool,
    ) -> bool {
        self.round.any(during, |stretch| {
            let mut hint = None;
            self.in_cone(stretch, centre).into_iter().flatten().any(|inside| {
                self.eyes.into_iter().flat_map(|eye| BESIDE.map(|beside| (eye, beside))).any(
                    |(eye, beside)| {
                        let eye = stretch.glide.shifted(DVec3::Y * eye + beside);
                        let line = Sightline { eye, target: centre.shifted(beside), opened };
                        screens.any_clear(line, inside, &mut hint, &mut *visit)
                    },
                )
            })
        })
    }

    /// Metres that a point is above or below the watcher, which reaches from its foot to its eyes.
    fn height_gap(&self, lowest: f64, highest: f64) -> f64 {
        (lowest - self.eyes[0].max(self.eyes[1])).max(-highest).max(0.0)
    }

    /// When `centre` is within the range and the angle. A cone of over 180° can be entered twice.
    #[inline]
    fn in_cone(&self, Stretch { during, glide, facing }: Stretch, centre: Glide) -> [Option<Interval>; 2] {
        let offset = centre.relative_to(glide);
        let [first, last] = during.map(|seconds| offset.at(seconds));
        let gap = self.height_gap(first.y.min(last.y), first.y.max(last.y));
        let reach_squared = (self.range + MARGIN) * (self.range + MARGIN) - gap * gap;

        let (from, rate) = (first.xz(), offset.velocity.xz());
        let pace = rate.length_squared().max(1e-18);
        let closest = -from.dot(rate) / pace;
        let room = reach_squared - (from + rate * closest).length_squared();
        if room < 0.0 {
            return [None; 2];
        }
        let (middle, half) = (during[0] + closest, (room / pace).sqrt());
        let near = [during[0].max(middle - half), during[1].min(middle + half)];

        let behind = |way: DVec2, during| offset.behind(DVec3::new(way.x, 0.0, way.y), MARGIN, during);
        let [left, right] = [1.0, -1.0].map(|side| facing.perp() * self.half.x * side - facing * self.half.y);
        if self.half.x < 0.0 {
            return [behind(left, near), behind(right, near)];
        }
        [[left, right, -facing].into_iter().try_fold(near, |during, way| behind(way, during)), None]
    }

    /// 1 at the cone's edge, falling to 0 at [`RISKY`] metres from it. 0 behind cover.
    pub fn threat(&self, screens: &Screens, (centre, opened): (DVec3, u32), seconds: f64) -> f64 {
        let mut threat = 0.0;
        self.round.any([seconds; 2], |Stretch { glide, facing, .. }| {
            let offset = centre - glide.at(seconds);
            let flat = DVec2::new(offset.xz().dot(facing), offset.xz().perp_dot(facing).abs());
            let to_cone = if self.half.perp_dot(flat) <= 0.0 {
                (flat.length() - self.range).max(0.0)
            } else {
                flat.distance(self.half * flat.dot(self.half).clamp(0.0, self.range))
            };
            let closeness = 1.0 - DVec2::new(to_cone, self.height_gap(offset.y, offset.y)).length() / RISKY;
            let is_exposed = |eye: f64| {
                let line =
                    Sightline { eye: glide.shifted(DVec3::Y * eye), target: Glide::still(centre), opened };
                screens.hider(line, seconds).is_none()
            };
            if closeness > 0.0 && self.eyes.into_iter().any(is_exposed) {
                threat = closeness;
            }
            true
        });
        threat
    }
}

/// The motion of [`Patrol::pose`], as stretches.
fn round(patrol: &Patrol, resting: DVec2, origin: DVec3) -> Round {
    let legs = || patrol.legs().map(|(from, to)| [from, to].map(|point| DVec3::from(point) - origin));
    let heading = |[from, to]: [DVec3; 2]| (to - from).xz().try_normalize();
    let mut facing = legs().filter_map(heading).last().unwrap_or(resting);
    Round::new(legs().flat_map(|[from, to]| {
        facing = heading([from, to]).unwrap_or(facing);
        [(from.distance(to) / patrol.speed, [from, to], facing), (patrol.wait, [to, to], facing)]
    }))
}
