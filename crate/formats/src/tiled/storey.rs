//! One storey of a level, or a side level's plane, sampled into tiles.

use footfall_level::{Block, Level, Point, Problem, View};
use footfall_world::{Surface, World};
use glam::{DVec2, DVec3, Vec3};

use crate::flat::Budget;

/// Moves samples off the very faces of walls, which lie on round numbers.
const NUDGE: DVec2 = DVec2::new(0.0013, 0.0017);

/// Whether it is written as an object, and not as tiles.
pub(super) fn is_object(block: &Block) -> bool {
    !block.cut
        && (block.door.is_some() || block.breakable.is_some() || (block.volume.is_some() && !block.deadly))
}

/// In the order of the tileset.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tile {
    Floor,
    Solid,
    SeeThrough,
    SightOnly,
    Deadly,
}

pub(super) struct Storey {
    pub is_side: bool,
    /// Metres: the height of the floor, and the side of a tile.
    pub height: f64,
    pub tile: f64,
    /// Metres above and below its floor that belong to it: up to a player's head.
    reach: f64,
    /// The first tile's column and row, counted from the level's origin.
    pub origin: DVec2,
    pub width: usize,
    pub tiles: Vec<Option<Tile>>,
}

impl Storey {
    /// By default it is the start's storey, in tiles of 1 m if the blocks lie on such a grid and else of 0.5 m.
    pub fn new(level: &Level, height: Option<f64>, tile: Option<f64>) -> Result<Self, Problem> {
        if tile.is_some_and(|tile| !(0.05..=100.0).contains(&tile)) {
            return Err(Problem::new("tile", "must be from 0.05 to 100 metres"));
        }
        if height.is_some_and(|height| !height.is_finite()) {
            return Err(Problem::new("storey", "the number is not finite"));
        }
        let blocks = level.blocks.iter().filter(|block| !is_object(block)).cloned().collect();
        let world = World::bake(&Level { blocks, meshes: level.meshes.clone(), ..level.without_lists() })?;
        world.require_floor()?;
        let start = level.start.and_then(|start| world.snap(world.geometry.from_level(start.at)).ok());
        let ground = start.map_or_else(
            || world.places[world.places.largest_floor().first().copied().unwrap_or_default()].at,
            |cell| world.grid.middle(cell),
        );
        let mut storey = Self {
            is_side: level.player.view == View::Side,
            height: height.unwrap_or(world.geometry.to_level(ground)[1]),
            tile: 1.0,
            reach: 0.9 * level.player.height,
            origin: DVec2::ZERO,
            width: 0,
            tiles: Vec::new(),
        };
        let is_whole = |corner: DVec3| {
            let point = storey.place(corner.to_array());
            point.abs_diff_eq(point.round(), 1e-3)
        };
        let mut corners = world.geometry.triangles.iter().flat_map(|triangle| triangle.corners);
        let is_on_grid = corners.all(|corner| is_whole(world.geometry.to_level(corner).into()));
        storey.tile = tile.unwrap_or(if is_on_grid { 1.0 } else { 0.5 });

        let [a, b] =
            [world.geometry.bounds.min, world.geometry.bounds.max].map(|at| storey.place(at.to_array()));
        storey.origin = (a.min(b) + 1e-6).floor();
        let size = (a.max(b) - storey.origin - 1e-6).ceil().max(DVec2::ONE);
        storey.width = size.x as usize;
        // Each kind of tile has a layer.
        let count = Budget::for_tiles().charge(size.x as u64, 4 * size.y as u64).map_err(|_| {
            Problem::new("tile", format!("{} by {} tiles is too many; choose larger ones", size.x, size.y))
        })? / 4;
        storey.sample(&world, count);
        if storey.tiles.iter().all(|tile| *tile != Some(Tile::Floor)) && !storey.is_side {
            return Err(Problem::new(
                "storey",
                format!("there is no floor near a height of {} m", storey.height),
            ));
        }
        Ok(storey)
    }

    /// In tiles from the map's corner.
    pub fn place(&self, [x, y, z]: Point) -> DVec2 {
        DVec2::new(x, if self.is_side { -y } else { z }) / self.tile - self.origin
    }

    pub fn holds(&self, at: Point) -> bool {
        self.is_side || (at[1] - self.height).abs() <= self.reach
    }

    fn sample(&mut self, world: &World, count: usize) {
        let (width, player) = (self.width, &world.player);
        let head = self.height + self.reach;
        let middle = |index: usize| {
            let at = (self.origin + DVec2::new((index % width) as f64, (index / width) as f64) + 0.5)
                * self.tile
                + NUDGE;
            world.geometry.from_level(if self.is_side { [at.x, -at.y, 0.0] } else { [at.x, head, at.y] })
        };
        let floor = world.geometry.from_level([0.0, self.height, 0.0]).y;
        let is_inside = |at: Vec3, surface| world.rays.is_inside(at, &world.geometry.triangles, surface);
        let mut grounds = vec![None; count];
        let mut tiles = Vec::with_capacity(count);
        for (index, ground) in grounds.iter_mut().enumerate() {
            let (top, bottom) = (middle(index), middle(index).with_y(floor - self.reach as f32));
            let below = world.rays.first_hit(top, bottom, Surface::STOPS_WALK.with(Surface::DEADLY, true));
            let below = below.filter(|_| !self.is_side);
            let is_deadly =
                below.is_some_and(|(_, hit)| world.geometry.triangles[hit].surface.has(Surface::DEADLY));
            tiles.push(match (is_inside(top, Surface::STOPS_WALK), is_inside(top, Surface::STOPS_SIGHT)) {
                _ if is_inside(top, Surface::DEADLY) => Some(Tile::Deadly),
                (true, hides) => Some(if hides { Tile::Solid } else { Tile::SeeThrough }),
                _ if is_deadly => Some(Tile::Deadly),
                (false, hides) => {
                    *ground = below.map(|(share, _)| top.lerp(bottom, share).y);
                    if hides { Some(Tile::SightOnly) } else { below.map(|_| Tile::Floor) }
                }
            });
        }

        let step = player.step as f32;
        let neighbours = |index: usize| {
            let sides = [(index % width + 1 < width).then_some(index + 1), Some(index + width)];
            let before = [(!index.is_multiple_of(width)).then(|| index - 1), index.checked_sub(width)];
            sides.into_iter().chain(before).flatten().filter(move |&next| next < count)
        };
        // Raised ground is floor if a slope leads up to it. Otherwise it is a crate or a low wall.
        let mut raised: Vec<bool> =
            grounds.iter().map(|ground| ground.is_some_and(|y| y > floor + step)).collect();
        let mut edge: Vec<usize> =
            (0..count).filter(|&index| grounds[index].is_some() && !raised[index]).collect();
        while let Some(index) = edge.pop() {
            let climb = step.max(0.9 * self.tile as f32);
            for next in neighbours(index) {
                if raised[next]
                    && grounds[next].zip(grounds[index]).is_some_and(|(to, from)| to - from <= climb)
                {
                    raised[next] = false;
                    edge.push(next);
                }
            }
        }
        (0..count).filter(|&index| raised[index]).for_each(|index| tiles[index] = Some(Tile::SeeThrough));

        // A wall thinner than a tile takes the tile that it stands in.
        for (index, next) in (0..count).flat_map(|index| neighbours(index).map(move |next| (index, next))) {
            let is_open = |index: usize| matches!(tiles[index], None | Some(Tile::Floor | Tile::SightOnly));
            if next < index || !is_open(index) || !is_open(next) {
                continue;
            }
            let knee =
                grounds[index].into_iter().chain(grounds[next]).reduce(f32::max).map(|y| y + step + 0.05);
            let [from, to] = [index, next].map(middle).map(|at| at.with_y(knee.unwrap_or(at.y)));
            if let Some((share, _)) = world.rays.first_hit(from, to, Surface::STOPS_WALK) {
                let hides = !world.rays.is_clear(middle(index), middle(next), Surface::STOPS_SIGHT);
                tiles[if share < 0.49 { index } else { next }] =
                    Some(if hides { Tile::Solid } else { Tile::SeeThrough });
            }
        }
        self.tiles = tiles;
    }
}
