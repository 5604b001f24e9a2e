//! An estimate of what a frame costs, from what is really in view.

mod figure;
pub mod fit;
pub mod heat;
mod in_view;
mod occlusion;
mod picture;
mod polygon;
mod scenery;

use std::collections::BTreeSet;

use footfall_level::{Cost, CostTrigger, Level, Prices, Problem};
use footfall_world::{NoFloor, World};
use glam::{Vec3, Vec3Swizzles};

use self::figure::Figure;
use self::in_view::{Look, Wedge};
pub use self::scenery::Scenery;

/// Metres within which a cost without a `radius` is near.
const USUAL_RADIUS: f64 = 3.0;
/// Metres within which a door counts as open to someone who only stands there.
const OPEN_WITHIN: f32 = 2.0;
/// Directions that are tried for the worst.
const DIRECTIONS: u32 = 32;

/// Where a player stands and looks, in the world's coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stance {
    pub feet: Vec3,
    /// Degrees.
    pub yaw: f32,
}

/// What may differ from one frame to the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// The blocks that are out of the way, in order.
    pub open: Vec<u32>,
    /// Each entity's foot, while it is there.
    pub entities: Vec<Option<Vec3>>,
}

/// What has to be drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Load {
    pub triangles: u32,
    /// Blocks, meshes and entities.
    pub objects: u32,
}

impl Load {
    pub fn ms(self, prices: &Prices) -> f64 {
        prices.base_ms
            + prices.thousand_triangles_ms * f64::from(self.triangles) / 1000.0
            + prices.object_ms * f64::from(self.objects)
    }
}

/// An entity's cost, while it applies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charge {
    pub entity: usize,
    pub cost: Cost,
}

pub fn total_ms(charges: &[Charge]) -> f64 {
    charges.iter().map(|charge| charge.cost.ms).sum()
}

pub struct Estimator {
    pub scenery: Scenery,
    pub prices: Prices,
    figures: Vec<Figure>,
    costs: Vec<Charge>,
    /// Each door's block, with the corners of its box.
    doors: Vec<(u32, Vec3, Vec3)>,
    /// Degrees across.
    fov: f32,
    range: f32,
}

impl Estimator {
    /// `world` must have been baked from `level`.
    pub fn new(level: &Level, world: &World) -> Result<Self, Problem> {
        let scenery = Scenery::new(level, world.geometry.origin)?;
        let costs = level.entities.iter().enumerate();
        let doors =
            (0..).zip(&level.blocks).filter(|(_, block)| block.door.is_some()).map(|(index, block)| {
                let bounds = footfall_world::solid::uncut(block).bounds();
                let [min, max] =
                    [bounds.min, bounds.max].map(|corner| world.geometry.from_level(corner.into()));
                (index, min, max)
            });
        Ok(Self {
            figures: level.entities.iter().map(|entity| Figure::new(entity, world, &scenery)).collect(),
            scenery,
            prices: level.scout.prices,
            costs: costs.filter_map(|(entity, own)| Some(Charge { entity, cost: own.cost? })).collect(),
            doors: doors.collect(),
            fov: if level.player.view.sees_all_round() { 360.0 } else { level.player.fov as f32 },
            range: level.player.sight as f32,
        })
    }

    /// The level as it is built, with every entity there, and the doors open that are near `feet`.
    pub fn at_rest(&self, feet: Vec3) -> Moment {
        let near =
            self.doors.iter().filter(|&&(_, min, max)| feet.clamp(min, max).distance(feet) <= OPEN_WITHIN);
        Moment {
            open: near.map(|&(block, ..)| block).collect(),
            entities: self.figures.iter().map(|figure| Some(figure.foot)).collect(),
        }
    }

    /// No view holds more.
    pub fn whole_load(&self) -> Load {
        let objects = self.scenery.colors.len() + self.figures.len();
        Load { triangles: self.scenery.triangles.len() as u32, objects: objects as u32 }
    }

    pub fn cost_of(&self, entity: usize) -> Option<Charge> {
        self.costs.iter().find(|charge| charge.entity == entity).copied()
    }

    fn look<'a>(&'a self, world: &World, feet: Vec3, wedges: &'a [Wedge], moment: &'a Moment) -> Look<'a> {
        Look { scenery: &self.scenery, eye: world.eye(feet), range: self.range, wedges, open: &moment.open }
    }

    fn wedges(&self, yaw: f32) -> Vec<Wedge> {
        let (left, right) = (yaw - self.fov / 2.0, yaw + self.fov / 2.0);
        if self.fov < 180.0 {
            vec![Wedge::new(left, right)]
        } else {
            vec![Wedge::new(left, yaw), Wedge::new(yaw, right)]
        }
    }

    /// The numbers, in [`Scenery::triangles`], of those in view.
    pub fn triangles_in_view(&self, world: &World, stance: Stance, moment: &Moment) -> Vec<usize> {
        let mut found = Vec::new();
        self.look(world, stance.feet, &self.wedges(stance.yaw), moment)
            .each_triangle(|own, _| found.push(own));
        found
    }

    pub fn load(&self, world: &World, stance: Stance, moment: &Moment) -> Load {
        let triangles = self.triangles_in_view(world, stance, moment);
        let parts: BTreeSet<u32> = triangles.iter().map(|&triangle| self.scenery.parts[triangle]).collect();
        let wedges = self.wedges(stance.yaw);
        let look = self.look(world, stance.feet, &wedges, moment);
        let entities = (0..self.figures.len()).filter(|&entity| self.showing(&look, entity, moment) != 0);
        Load { triangles: triangles.len() as u32, objects: (parts.len() + entities.count()) as u32 }
    }

    /// The wedges that an entity shows in, as bits.
    fn showing(&self, look: &Look, entity: usize, moment: &Moment) -> u32 {
        moment.entities[entity].map_or(0, |foot| self.figures[entity].showing(look, foot))
    }

    /// The costs that apply for being near or in view.
    pub fn charges(&self, world: &World, stance: Stance, moment: &Moment) -> Vec<Charge> {
        let wedges = self.wedges(stance.yaw);
        let look = self.look(world, stance.feet, &wedges, moment);
        let applies = |&Charge { entity, cost }: &Charge| match cost.when {
            CostTrigger::Near => moment.entities[entity].is_some_and(|foot| {
                f64::from(distance(world, stance.feet, foot)) <= cost.radius.unwrap_or(USUAL_RADIUS)
            }),
            CostTrigger::Visible => self.showing(&look, entity, moment) != 0,
            CostTrigger::Interact | CostTrigger::Shoot => false,
        };
        self.costs.iter().copied().filter(applies).collect()
    }

    /// The dearest of 32 ways to face.
    pub fn worst_yaw(&self, world: &World, feet: Vec3, moment: &Moment) -> f32 {
        let step = 360.0 / DIRECTIONS as f32;
        let wedges: Vec<_> =
            (0..DIRECTIONS).map(|n| Wedge::new(n as f32 * step, (n + 1) as f32 * step)).collect();
        let across = ((self.fov / step).round() as u32).clamp(1, DIRECTIONS);
        let mut sums = [0.0; DIRECTIONS as usize];
        // The view numbered n takes in `across` wedges from the n-th on.
        let mut charge = |wedges: u32, ms: f64| {
            let mut views = (0..across).fold(0, |views, turn| views | wedges.rotate_right(turn));
            while views != 0 {
                sums[views.trailing_zeros() as usize] += ms;
                views &= views - 1;
            }
        };
        let look = self.look(world, feet, &wedges, moment);
        let mut parts = vec![0; self.scenery.colors.len()];
        look.each_triangle(|triangle, wedges| {
            parts[self.scenery.parts[triangle] as usize] |= wedges;
            charge(wedges, self.prices.thousand_triangles_ms / 1000.0);
        });
        let entities: Vec<u32> =
            (0..self.figures.len()).map(|entity| self.showing(&look, entity, moment)).collect();
        for &wedges in parts.iter().chain(&entities).filter(|&&wedges| wedges != 0) {
            charge(wedges, self.prices.object_ms);
        }
        for own in self.costs.iter().filter(|own| own.cost.when == CostTrigger::Visible) {
            charge(entities[own.entity], own.cost.ms);
        }
        let worst = (0..sums.len()).max_by(|&a, &b| sums[a].total_cmp(&sums[b])).unwrap_or(0);
        (worst as f32 + across as f32 / 2.0) * step % 360.0
    }
}

/// Where a player stands who is put down at a point.
pub(crate) fn stand(world: &World, point: Vec3) -> Result<Vec3, NoFloor> {
    let cell = world.snap(point)?;
    let middle = world.grid.middle(cell);
    Ok(if world.grid.column(cell) == world.grid.column_at(point) { point.with_y(middle.y) } else { middle })
}

/// Metres from a player's feet to an entity's foot. Height is left out where the foot is level with the body.
pub(crate) fn distance(world: &World, feet: Vec3, foot: Vec3) -> f32 {
    let offset = foot - feet;
    if (0.0..=world.body.height).contains(&offset.y) { offset.xz().length() } else { offset.length() }
}
