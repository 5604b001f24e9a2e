//! What tile maps and text grids share: tiles, shapes and things, built into a level seen from the top or the side.
//!
//! Positions are in tiles, with y running down the rows.

mod links;
mod mask;
mod shape;
mod start;

use footfall_level::{Block, Entity, LayerRole, Level, MapView, Note, Player, Point, Problem, View, limits};
use glam::DVec2;

pub(crate) use links::{KEY_FIELDS, LOCKED_FIELD, Links, TARGET_FIELDS};
pub(crate) use mask::{Budget, Cell};
pub(crate) use shape::{Outline, Rect};

use crate::import::{Class, Import, Meaning, block_as};
use mask::Mask;

/// Metres, at any scale.
const WALL_HEIGHT: f64 = 3.0;
const FLOOR_THICKNESS: f64 = 0.5;
const DEADLY_HEIGHT: f64 = 0.1;
const WATER_DEPTH: f64 = 1.2;
const SIDE_DEPTH: f64 = 2.0;
/// Square metres. Up to this, players remember a map finely enough for corridors of one tile.
const FINE_MAP_AREA: f64 = 40_000.0;
/// Tiles. A thing no larger than this is a plain marker.
const MARKER_SIDE: f64 = 1.5;

/// Where a layer's cell (0, 0) lies, and how large its cells are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub origin: DVec2,
    pub cell: f64,
}

impl Lattice {
    pub const PLAIN: Self = Self { origin: DVec2::ZERO, cell: 1.0 };

    pub fn rect(self, [x, y]: Cell, [width, height]: Cell) -> Rect {
        let pair = |x: i32, y: i32| DVec2::new(x.into(), y.into()) * self.cell;
        Rect { min: self.origin + pair(x, y), size: pair(width, height) }
    }
}

pub(crate) struct Flat<'i, 'a> {
    pub import: &'i mut Import<'a>,
    pub view: MapView,
    pub level: Level,
    /// Metres to a tile.
    pub scale: f64,
    /// The map's whole extent, which is floor unless `painted` is.
    areas: Vec<Rect>,
    /// The tiles that have floor under them.
    painted: Vec<(Lattice, Vec<Cell>)>,
    has_floor_tiles: bool,
    /// Where nobody can stand.
    blocked: Vec<Rect>,
    scanned: Budget,
    linked: Vec<links::Linked>,
}

impl<'i, 'a> Flat<'i, 'a> {
    pub fn new(import: &'i mut Import<'a>, usual_scale: f64, usual_view: MapView) -> Self {
        let (scale, view) = (import.units(usual_scale, None), import.view(usual_view));
        let usual = Player { map_tile: if scale < 2.0 { 1.0 } else { 2.0 }, ..Player::default() };
        let player = match view {
            MapView::Top => usual,
            MapView::Side => {
                let jump_height = (4.25 * scale).min(limits::SIDE);
                Player { view: View::Side, jump_height, drop: 50.0, ..usual }
            }
        };
        Self {
            import,
            view,
            level: Level { player, ..Level::default() },
            scale,
            areas: Vec::new(),
            painted: Vec::new(),
            has_floor_tiles: false,
            blocked: Vec::new(),
            scanned: Budget::for_scanning(),
            linked: Vec::new(),
        }
    }

    /// Refuses a map past the limit, before its tiles are read.
    pub fn check_extent(&self, tiles: DVec2) -> Result<(), Problem> {
        if (tiles * self.scale).cmple(DVec2::splat(limits::SIDE)).all() {
            return Ok(());
        }
        let cause = format!("{} by {} tiles is past the limit of 2 km (2000 m) a side", tiles.x, tiles.y);
        Err(Problem::new("", cause))
    }

    /// Adds to the map's extent.
    pub fn cover(&mut self, area: Rect) -> Result<(), Problem> {
        self.check_extent(area.size)?;
        self.areas.extend(Some(area).filter(|area| area.size.min_element() > 0.0));
        Ok(())
    }

    /// Adds tiles as few blocks, or as a thing on each.
    pub fn tiles(
        &mut self,
        name: &str,
        meaning: Meaning,
        on: Lattice,
        cells: &[Cell],
    ) -> Result<(), Problem> {
        match meaning {
            Meaning::Tile(LayerRole::LeftOut) | Meaning::Thing(Class::LeftOut) => return Ok(()),
            Meaning::Tile(LayerRole::Floor) => self.has_floor_tiles |= !cells.is_empty(),
            Meaning::Tile(role) => {
                for rect in self.rectangles(on, cells)? {
                    let block = Block { id: rect.id(name), name: name.to_owned(), ..self.block(rect, role) };
                    self.add(block, role, rect)?;
                }
            }
            Meaning::Thing(class) => {
                for &cell in cells {
                    let rect = on.rect(cell, [1, 1]);
                    let kind = if name.chars().count() > 2 { name } else { class.name() };
                    self.thing(class, &format!("{kind} {} {}", rect.min.x, rect.min.y), "", rect)?;
                }
            }
        }
        match self.painted.iter_mut().find(|(lattice, _)| *lattice == on) {
            Some((_, all)) => all.extend(cells),
            None => self.painted.push((on, cells.to_vec())),
        }
        Ok(())
    }

    /// Adds an entity or the start, which stands in `rect`.
    pub fn thing(&mut self, class: Class, id: &str, name: &str, rect: Rect) -> Result<(), Problem> {
        let mut entity =
            Entity { name: name.to_owned(), ..Entity::new(self.import.id(id), "", self.foot(rect)) };
        if rect.size.max_element() > MARKER_SIDE {
            let (DVec2 { x, y }, metre) = (rect.size.max(DVec2::splat(0.25)), 1.0 / self.scale);
            entity.size = if self.view == MapView::Top { [x, metre, y] } else { [x, y, metre] };
        }
        let yaw = if self.view == MapView::Side { 90.0 } else { 0.0 };
        self.import.place(&mut self.level, class, entity, yaw)
    }

    pub fn note(&mut self, text: &str, rect: Rect) {
        self.level.notes.push(Note { id: String::new(), at: self.foot(rect), text: text.to_owned() });
    }

    /// The middle of the ground that a rectangle stands on.
    pub fn foot(&self, rect: Rect) -> Point {
        let middle = rect.min + rect.size / 2.0;
        match self.view {
            MapView::Top => [middle.x, 0.0, middle.y],
            MapView::Side => [middle.x, 0.0 - rect.max().y, 0.0],
        }
    }

    fn rectangles(&mut self, on: Lattice, cells: &[Cell]) -> Result<Vec<Rect>, Problem> {
        let rectangles = Mask::new(cells, &mut self.scanned)?.rectangles().take(limits::BLOCKS + 1);
        Ok(rectangles.map(|(corner, size)| on.rect(corner, size)).collect())
    }

    fn block(&self, rect: Rect, role: LayerRole) -> Block {
        let ([x, y, z], size) = (self.foot(rect), rect.size);
        let (base, height) = match role {
            LayerRole::Floor => (-FLOOR_THICKNESS, FLOOR_THICKNESS),
            LayerRole::Deadly => (0.0, DEADLY_HEIGHT),
            LayerRole::Water => (0.0, WATER_DEPTH),
            _ => (0.0, WALL_HEIGHT),
        };
        match self.view {
            MapView::Top => Block::new([x, base / self.scale, z], [size.x, height / self.scale, size.y]),
            // Thinner than it is wide, so that its rungs face the camera.
            MapView::Side if role == LayerRole::Ladder => {
                Block::new([x, y, z], [size.x, size.y, 0.8 * size.x])
            }
            MapView::Side => Block::new([x, y, z], [size.x, size.y, SIDE_DEPTH / self.scale]),
        }
    }

    fn add(&mut self, block: Block, role: LayerRole, around: Rect) -> Result<(), Problem> {
        if self.level.blocks.len() == limits::BLOCKS {
            return Err(Problem::new("", limits::too_many("blocks", limits::BLOCKS)));
        }
        self.level.blocks.extend(block_as(role, block));
        self.note_blocked(role, around);
        Ok(())
    }

    fn note_blocked(&mut self, role: LayerRole, around: Rect) {
        if matches!(role, LayerRole::Solid | LayerRole::SeeThrough | LayerRole::Deadly) {
            self.blocked.push(around);
        }
    }

    /// The painted tiles, or the whole map if there are none or something stands off them.
    fn floors(&mut self) -> Result<Vec<Rect>, Problem> {
        let mut floors = Vec::new();
        if self.has_floor_tiles || self.areas.is_empty() {
            for (lattice, cells) in std::mem::take(&mut self.painted) {
                floors.extend(self.rectangles(lattice, &cells)?);
                if floors.len() > limits::BLOCKS {
                    return Err(Problem::new("", limits::too_many("blocks", limits::BLOCKS)));
                }
            }
        }
        let starts = self.level.start.iter().map(|start| start.at);
        let mut feet = starts.chain(self.level.entities.iter().map(|entity| entity.at));
        let holds_all = feet.all(|[x, _, z]| floors.iter().any(|floor| floor.holds(DVec2::new(x, z))));
        Ok(if self.areas.is_empty() || (holds_all && self.has_floor_tiles) {
            floors
        } else {
            self.areas.clone()
        })
    }

    /// Lays the floor, and finds a start if the map has none.
    pub fn finish(mut self) -> Result<Level, Problem> {
        self.join_links();
        let floors = if self.view == MapView::Top { self.floors()? } else { Vec::new() };
        let all = floors.iter().chain(&self.blocked).copied().reduce(Rect::union);
        let all = all.ok_or_else(|| Problem::new("", "no tile is floor or solid, so nothing is walkable"))?;
        self.check_extent(all.size)?;
        if (all.size * self.scale).element_product() > FINE_MAP_AREA {
            self.level.player.map_tile = Player::default().map_tile;
        }
        let slab = |&rect: &Rect| Block {
            id: if floors.len() == 1 { "floor".to_owned() } else { rect.id("floor") },
            name: "Floor".to_owned(),
            ..self.block(rect, LayerRole::Floor)
        };
        let slabs: Vec<Block> = floors.iter().map(slab).collect();
        self.level.blocks.splice(0..0, slabs);
        if self.level.start.is_none() {
            self.choose_start(all, &floors)?;
        }
        Ok(self.level)
    }
}
