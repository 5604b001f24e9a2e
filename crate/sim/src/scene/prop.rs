//! An entity in the baked world: where it can be seen, and from where it can be visited.

use std::collections::BTreeMap;

use footfall_level::{Entity, FINAL_GOAL, Level, MANDATORY_GOAL, Motive, Motives};
use footfall_world::{Body, CellId, Geometry, PlaceId, Rays, Surface, Unlocked, World};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::Feat;
use crate::MODEL;

/// Metres between a point that stands for an entity and the surface beside it.
const SKIN: f32 = 0.03;
/// The most columns along a side that are tried for a spot to visit from.
const MOST_COLUMNS: i32 = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Optional,
    Mandatory,
    Final,
}

#[derive(Clone, Debug)]
pub(crate) struct Prop {
    pub centre: Vec3,
    half: Vec3,
    pub role: Role,
    pub weights: Motives,
    pub always_known: bool,
    /// How many times further than an ordinary 1 m item's its appeal carries.
    pub prominence: f32,
    /// Metres within which it is large enough to notice.
    pub noticed_within: f32,
    /// It is seen when any of these is.
    pub sight_points: Vec<Vec3>,
    touch: Touch,
    /// For each place that it can be visited from, the nearest such cell; in the order of the places.
    pub approaches: Vec<(PlaceId, CellId)>,
    /// The nearest of those that can be reached.
    pub anchor: Option<CellId>,
    /// Where no floor is near enough, what is left to do at each approach.
    pub(super) feats: Vec<(CellId, Feat)>,
}

impl Prop {
    #[inline(never)]
    pub(super) fn new(entity: &Entity, level: &Level, world: &World, reachable: &[bool]) -> Self {
        let touch = Touch::new(entity, &world.geometry, &world.rays, &world.body);
        let Touch { centre, half, .. } = touch;
        let apparent_size = 2.0 * half.max_element() * entity.salience as f32;
        let large_enough = apparent_size / 2.0 / libm::tanf(MODEL.smallest_seen.to_radians() / 2.0);
        let sight = world.player.sight as f32;
        let sides = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

        let sight_points = if world.rays.is_inside(centre, &world.geometry.triangles, Surface::STOPS_SIGHT) {
            // A block is its body, so it is the block's outside that shows.
            let rings = [-0.5, 0.9].into_iter().flat_map(|rise| sides.map(|side| side + Vec3::Y * rise));
            rings.chain([Vec3::Y]).map(|way| centre + way * (half + SKIN)).collect()
        } else {
            points_inside(&world.rays, centre, half, [Vec3::Y].into_iter().chain(sides), Surface::STOPS_SIGHT)
        };
        let mut prop = Self {
            centre,
            half,
            role: role(entity),
            weights: entity
                .kinds()
                .map(|kind| level.weights(kind))
                .fold([0.0; 7], |sum, weights| std::array::from_fn(|motive| sum[motive] + weights[motive])),
            always_known: entity.always_known,
            prominence: (2.0 * half.max_element()).max(1.0) * entity.salience as f32,
            noticed_within: if world.player.view.sees_all_round() { sight } else { large_enough.min(sight) },
            sight_points,
            touch,
            approaches: Vec::new(),
            anchor: None,
            feats: Vec::new(),
        };
        prop.find_approaches(world, reachable);
        prop
    }

    pub fn touch(&self) -> &Touch {
        &self.touch
    }

    pub fn foot(&self) -> Vec3 {
        self.centre - Vec3::Y * self.half.y
    }

    /// Cautious players keep away from it.
    pub fn is_hazard(&self) -> bool {
        self.weights[Motive::Caution as usize] < 0.0
    }

    /// Metres from its middle to its furthest side.
    pub fn half_width(&self) -> f32 {
        footfall_world::larger(self.half.x, self.half.z)
    }

    /// Metres from its middle, on the level, beyond which it cannot be visited.
    pub fn reach(&self, world: &World) -> f32 {
        self.touch.reach(&world.body)
    }

    /// Metres squared from a point to the nearest part of its box.
    #[inline]
    pub fn distance_squared(&self, from: Vec3) -> f32 {
        ((from - self.centre).abs() - self.half).max(Vec3::ZERO).length_squared()
    }

    /// Whether some part of it is not hidden. `suspect` keeps the triangle that last hid it, which saves time.
    pub fn shows(
        &self,
        world: &World,
        feet: Vec3,
        suspect: &mut Option<usize>,
        is_open: impl Fn(usize) -> bool,
    ) -> bool {
        let eye = world.eye(feet);
        self.sight_points.iter().any(|&point| world.shows_again(suspect, feet.y, [eye, point], &is_open))
    }

    /// Whether moving blocks hide all of it at this moment.
    #[inline]
    pub fn is_eclipsed(&self, world: &World, eye: Vec3, seconds: f64) -> bool {
        self.sight_points.iter().all(|&point| world.is_eclipsed(eye, point, seconds))
    }

    pub fn is_visited_from(&self, world: &World, feet: Vec3, is_open: impl Fn(usize) -> bool) -> bool {
        self.touch.is_visited_past(&world.geometry, &world.rays, &world.body, feet, is_open)
    }

    /// Whether anyone who stands in a cell visits it. The blockers there must be open, and no others need be.
    pub fn is_approached_from(&self, world: &World, cell: CellId) -> bool {
        let is_open = |blocker| world.blockers_at(world.grid.place(cell)).contains(&blocker);
        self.is_visited_from(world, world.grid.middle(cell), is_open)
    }

    /// Moves its anchor to a place that can be reached, if it has none there.
    pub(super) fn settle_anchor(&mut self, world: &World, reachable: &[bool]) {
        let away = |cell: &CellId| world.grid.middle(*cell).distance_squared(self.foot());
        let in_reach =
            self.approaches.iter().filter(|(place, _)| reachable[place.index()]).map(|&(_, cell)| cell);
        let kept = self.anchor.filter(|&cell| reachable[world.grid.place(cell).index()]);
        self.anchor = kept.or_else(|| in_reach.min_by(|a, b| away(a).total_cmp(&away(b))));
    }

    /// The cell of `place` to visit it from.
    #[inline]
    pub fn approach_in(&self, place: PlaceId) -> Option<CellId> {
        self.approaches
            .binary_search_by_key(&place, |&(place, _)| place)
            .ok()
            .map(|index| self.approaches[index].1)
    }

    /// Whether it can be visited from any of the marked places.
    pub fn is_within(&self, places: &[bool]) -> bool {
        self.approaches.iter().any(|(place, _)| places[place.index()])
    }

    fn find_approaches(&mut self, world: &World, reachable: &[bool]) {
        let grid = &world.grid;
        let (middle, reach) =
            (grid.column_at(self.centre), (self.reach(world) / grid.cell_size()).ceil() as i32);
        // A large entity is searched coarsely, but always finely along the four lines from its middle.
        let stride = 1 + 2 * reach / MOST_COLUMNS;
        let coarse = || (-reach / stride..=reach / stride).map(|count| count * stride);
        let square = coarse().flat_map(|z| coarse().map(move |x| IVec2::new(x, z)));
        let cross = (-reach..=reach)
            .filter(|_| stride > 1)
            .flat_map(|along| [IVec2::new(along, 0), IVec2::new(0, along)]);

        let cells = || square.clone().chain(cross.clone()).flat_map(|offset| grid.floors(middle + offset));
        // Nobody stays on a teleporter, so it serves only where nothing else does.
        let can_stand = |cell: &CellId| world.sends(grid.place(*cell), &Unlocked).is_none();
        let serves = |cell: CellId| self.is_approached_from(world, cell);
        let mut approaches = self.nearest_by_place(world, cells().filter(can_stand), serves);
        if approaches.is_empty() && !world.places.gates.is_empty() {
            approaches = self.nearest_by_place(world, cells(), serves);
        }
        self.approaches = approaches;

        let has_feats =
            world.jump_reach() > 0.0 || !world.is_plain() || !world.geometry.fixtures.waters.is_empty();
        if has_feats && !self.is_within(reachable) {
            let spots = self.nearest_by_place(world, cells().filter(can_stand), |cell| {
                self.reach_feat(world, cell).is_some()
            });
            let feats = spots.iter().filter_map(|&(_, cell)| Some((cell, self.reach_feat(world, cell)?)));
            self.add_feats(world, feats.collect());
            if !self.is_within(reachable) {
                self.add_feats(world, self.crossing_feats(world));
            }
        }
        self.settle_anchor(world, reachable);
    }

    /// For each place, the nearest of its `cells` that `serves`; in the order of the places.
    #[inline(never)]
    fn nearest_by_place(
        &self,
        world: &World,
        cells: impl Iterator<Item = CellId>,
        serves: impl Fn(CellId) -> bool,
    ) -> Vec<(PlaceId, CellId)> {
        let (grid, mut nearest) = (&world.grid, BTreeMap::<PlaceId, (f32, CellId)>::new());
        for cell in cells {
            let distance = grid.middle(cell).distance_squared(self.foot());
            if nearest.get(&grid.place(cell)).is_none_or(|&(best, _)| distance < best) && serves(cell) {
                nearest.insert(grid.place(cell), (distance, cell));
            }
        }
        nearest.into_iter().map(|(place, (_, cell))| (place, cell)).collect()
    }
}

/// The rule for visiting an entity. It needs no walk grid, so a person who plays the level shares it.
#[derive(Clone, Debug)]
pub struct Touch {
    centre: Vec3,
    half: Vec3,
    /// It is visited only along a clear line to one of these. Empty where a block is its body.
    touch_points: Vec<Vec3>,
    visit_radius: f32,
}

impl Touch {
    pub fn new(entity: &Entity, geometry: &Geometry, rays: &Rays, body: &Body) -> Self {
        let half = Vec3::from(entity.size.map(|side| side as f32 / 2.0));
        let mut centre = geometry.from_level(entity.at) + Vec3::Y * half.y;
        if body.planar {
            centre.z = body.cell / 2.0;
        }
        let touch_points = if rays.is_inside(centre, &geometry.triangles, Surface::STOPS_WALK) {
            Vec::new()
        } else {
            points_inside(rays, centre, half, [Vec3::Y], Surface::STOPS_WALK)
        };
        let visit_radius = (entity.visit_radius as f32).max(body.radius + body.cell);
        Self { centre, half, touch_points, visit_radius }
    }

    /// The same for the entity once it has moved.
    pub(crate) fn moved(&self, by: Vec3) -> Self {
        let touch_points = self.touch_points.iter().map(|&point| point + by).collect();
        Self { centre: self.centre + by, touch_points, ..*self }
    }

    /// A quick test that any visit passes.
    pub(crate) fn is_near(&self, moved_by: Vec3, body: &Body, feet: Vec3) -> bool {
        (self.centre + moved_by).xz().distance(feet.xz()) <= self.reach(body)
    }

    fn reach(&self, body: &Body) -> f32 {
        self.half.xz().length() + self.visit_radius.max(touching(body))
    }

    /// With every door open.
    pub fn is_visited_from(&self, rays: &Rays, body: &Body, feet: Vec3) -> bool {
        self.is_visited_by(body, feet, |hand, point| rays.is_clear(hand, point, Surface::STOPS_WALK))
    }

    /// For a player who has opened some blockers, and reaches through no other.
    pub fn is_visited_past(
        &self,
        geometry: &Geometry,
        rays: &Rays,
        body: &Body,
        feet: Vec3,
        is_open: impl Fn(usize) -> bool,
    ) -> bool {
        self.is_visited_by(body, feet, |hand, point| {
            rays.is_clear_past(geometry, [hand, point], Surface::SOLID, &is_open)
        })
    }

    fn is_visited_by(&self, body: &Body, feet: Vec3, is_clear: impl Fn(Vec3, Vec3) -> bool) -> bool {
        let offset = (feet + Vec3::Y * (body.height / 2.0) - self.centre).abs();
        let gap = (offset.y - self.half.y - body.height / 2.0).max(0.0);
        // Measured from its middle, or for a large one from half a metre inside its side.
        let across = (offset.xz() - (self.half.xz() - 0.5).max(Vec2::ZERO)).max(Vec2::ZERO);
        let is_near = across.length_squared() + gap * gap <= self.visit_radius * self.visit_radius;
        let hand = feet + Vec3::Y * (0.8 * body.height);
        let reaches = |point: Vec3| is_clear(hand, point);
        if !self.touch_points.is_empty() {
            return is_near && self.touch_points.iter().any(|&point| reaches(point));
        }
        let touches = (offset.xz() - self.half.xz()).max(Vec2::ZERO).extend(gap).length() <= touching(body);
        (is_near || touches)
            && reaches(hand.clamp(self.centre - self.half - SKIN, self.centre + self.half + SKIN))
    }
}

fn role(entity: &Entity) -> Role {
    if entity.is(FINAL_GOAL) {
        Role::Final
    } else if entity.is(MANDATORY_GOAL) {
        Role::Mandatory
    } else {
        Role::Optional
    }
}

/// Metres from a solid at which the nearest cell may be.
fn touching(body: &Body) -> f32 {
    body.radius + 1.5 * body.cell
}

/// Its middle and a point toward each of `ways`. Each stops short of any wall, so that no part shows through one.
fn points_inside(
    rays: &Rays,
    centre: Vec3,
    half: Vec3,
    ways: impl IntoIterator<Item = Vec3>,
    stops: Surface,
) -> Vec<Vec3> {
    let toward = |way: Vec3| {
        let end = centre + way * half;
        let free = rays.first_hit(centre, end, stops).map_or(1.0, |(share, _)| share);
        centre.lerp(end, free * 0.9)
    };
    [centre].into_iter().chain(ways.into_iter().map(toward)).collect()
}
