//! The layered walk grid: where a player's middle can be, and which cells join.

mod trace;
mod track;

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};

use crate::PlaceId;
pub(crate) use track::Tracks;

/// Columns along a side of a chunk, the unit of storing and baking.
pub(crate) const SIDE: i32 = 32;
pub(crate) const COLUMNS: usize = (SIDE * SIDE) as usize;
/// In [`Cell::next`]: no way on.
pub(crate) const BLOCKED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Direction {
    #[default]
    PlusX,
    MinusX,
    PlusZ,
    MinusZ,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::PlusX, Self::MinusX, Self::PlusZ, Self::MinusZ];

    #[inline]
    pub fn offset(self) -> IVec2 {
        [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y][self as usize]
    }
}

/// One floor of one column: its slab's number, then its row and column within the slab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId(pub(crate) u32);

impl CellId {
    #[inline]
    fn slab(self) -> usize {
        self.0 as usize / COLUMNS
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize % COLUMNS
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cell {
    pub y: f32,
    /// For each [`Direction`], the layer that a step leads to in the next column.
    pub next: [u8; 4],
    /// Its place's number within the chunk.
    pub place: u32,
}

impl Cell {
    pub const NO_PLACE: u32 = u32::MAX;
    pub const EMPTY: Self = Self { y: f32::INFINITY, next: [BLOCKED; 4], place: Self::NO_PLACE };

    pub fn is_floor(&self) -> bool {
        self.y.is_finite()
    }
}

/// The n-th lowest floor of each column of a chunk.
pub(crate) type Layer = [Cell; COLUMNS];

/// A cell within a chunk: its layer times [`COLUMNS`], plus its column's index.
pub(crate) type LocalCell = u32;

#[inline]
pub(crate) fn local_column(index: usize) -> IVec2 {
    IVec2::new(index as i32 % SIDE, (index % COLUMNS) as i32 / SIDE)
}

#[inline]
pub(crate) fn column_index(column: IVec2) -> usize {
    ((column.y & (SIDE - 1)) * SIDE + (column.x & (SIDE - 1))) as usize
}

/// A one-way fall from a ledge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Drop {
    pub from: LocalCell,
    /// Columns from the ledge to the landing.
    pub offset: IVec2,
    pub layer: u8,
}

/// A baked chunk. It does not know where it lies, so chunks that are alike share one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Chunk {
    pub layers: Vec<Arc<Layer>>,
    /// For each layer.
    pub tracks: Vec<Arc<Tracks>>,
    /// In the order of their ledges.
    pub drops: Vec<Drop>,
    /// Each place's middle, and how many cells it has.
    pub places: Vec<(LocalCell, u32)>,
    /// The steps that lead out of a place.
    pub exits: Vec<(LocalCell, Direction)>,
}

/// A chunk where it lies.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Site {
    /// In chunks from the origin.
    pub at: IVec2,
    /// A hash of the triangles that it was baked from.
    pub source: u128,
    pub chunk: Arc<Chunk>,
    pub first_slab: u32,
    pub first_place: u32,
}

impl Site {
    pub fn cell(&self, local: LocalCell) -> CellId {
        CellId(self.first_slab * COLUMNS as u32 + local)
    }

    pub fn places(&self) -> Range<u32> {
        self.first_place..self.first_place + self.chunk.places.len() as u32
    }
}

/// One layer of one site, with what a step needs close at hand.
#[derive(Clone, Debug, PartialEq)]
struct Slab {
    cells: Arc<Layer>,
    tracks: Arc<Tracks>,
    corner: IVec2,
    first_place: u32,
    first_slab: u32,
    /// For each [`Direction`], the first slab of the site that lies that way.
    beside: [u32; 4],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Metres: the side of a cell.
    cell: f32,
    /// By row, then column. Empty space has none.
    sites: Vec<Site>,
    slabs: Vec<Slab>,
}

impl Grid {
    /// From chunks in the order of rows, then columns.
    #[inline(never)]
    pub(crate) fn new(cell: f32, chunks: Vec<(IVec2, u128, Arc<Chunk>)>) -> Self {
        let mut grid = Self { cell, sites: Vec::with_capacity(chunks.len()), slabs: Vec::new() };
        let (mut first_slab, mut first_place) = (0, 0);
        for (at, source, chunk) in chunks {
            let (layers, places) = (chunk.layers.len() as u32, chunk.places.len() as u32);
            grid.sites.push(Site { at, source, chunk, first_slab, first_place });
            (first_slab, first_place) = (first_slab + layers, first_place + places);
        }
        let mut slabs = Vec::with_capacity(first_slab as usize);
        for site in &grid.sites {
            let beside =
                Direction::ALL.map(|way| grid.site(site.at + way.offset()).map_or(0, |next| next.first_slab));
            let Site { first_place, first_slab, .. } = *site;
            slabs.extend(site.chunk.layers.iter().zip(&site.chunk.tracks).map(|(cells, tracks)| Slab {
                tracks: tracks.clone(),
                cells: cells.clone(),
                corner: site.at * SIDE,
                first_place,
                first_slab,
                beside,
            }));
        }
        grid.slabs = slabs;
        grid
    }

    /// Metres: the side of a cell.
    #[inline]
    pub fn cell_size(&self) -> f32 {
        self.cell
    }

    pub(crate) fn sites(&self) -> &[Site] {
        &self.sites
    }

    pub(crate) fn site(&self, at: IVec2) -> Option<&Site> {
        self.sites
            .binary_search_by_key(&(at.y, at.x), |site| (site.at.y, site.at.x))
            .ok()
            .map(|index| &self.sites[index])
    }

    /// The sites that reach into a square of `reach` metres around a point.
    pub(crate) fn sites_around(&self, middle: Vec3, reach: f32) -> impl Iterator<Item = &Site> {
        let [low, high] =
            [-reach, reach].map(|reach| self.column_at(middle + reach).div_euclid(IVec2::splat(SIDE)));
        let rows = self.sites.first().map_or(0, |site| site.at.y).max(low.y)
            ..=self.sites.last().map_or(0, |site| site.at.y).min(high.y);
        rows.flat_map(move |row| {
            let before = |x: i32| self.sites.partition_point(|site| (site.at.y, site.at.x) < (row, x));
            &self.sites[before(low.x)..before(high.x + 1)]
        })
    }

    #[inline]
    fn get(&self, cell: CellId) -> &Cell {
        &self.slabs[cell.slab()].cells[cell.index()]
    }

    /// The cell that one step leads to.
    #[inline]
    pub fn step(&self, from: CellId, way: Direction) -> Option<CellId> {
        let slab = &self.slabs[from.slab()];
        let track = slab.tracks.cells[from.index()];
        let layer = if track.ways() >> way as i32 & 1 == 1 {
            from.slab() as u32 - slab.first_slab
        } else {
            let next = track.is_irregular().then(|| slab.cells[from.index()].next[way as usize]);
            next.filter(|&layer| layer != BLOCKED)?.into()
        };
        let column = local_column(from.index()) + way.offset();
        let leaves_chunk = (column.x | column.y) & SIDE != 0;
        let first_slab = if leaves_chunk { slab.beside[way as usize] } else { slab.first_slab };
        Some(CellId((first_slab + layer) * COLUMNS as u32 + column_index(column) as u32))
    }

    /// The cells that a player can fall to from a ledge.
    pub fn landings(&self, from: CellId) -> impl Iterator<Item = CellId> {
        let site = self.site(self.slabs[from.slab()].corner / SIDE);
        site.into_iter().flat_map(move |site| {
            let drops = &site.chunk.drops;
            let first = drops.partition_point(|drop| site.cell(drop.from) < from);
            drops[first..]
                .iter()
                .take_while(move |drop| site.cell(drop.from) == from)
                .filter_map(|drop| self.landing(site, drop))
        })
    }

    pub(crate) fn landing(&self, site: &Site, drop: &Drop) -> Option<CellId> {
        self.floors(self.column(site.cell(drop.from)) + drop.offset).nth(drop.layer.into())
    }

    /// A column's cells, lowest first.
    pub fn floors(&self, column: IVec2) -> impl Iterator<Item = CellId> {
        let index = column_index(column);
        self.site(column.div_euclid(IVec2::splat(SIDE))).into_iter().flat_map(move |site| {
            let floors = site.chunk.layers.iter().take_while(move |cells| cells[index].is_floor());
            floors.enumerate().map(move |(layer, _)| site.cell((layer * COLUMNS + index) as u32))
        })
    }

    pub fn cells(&self) -> impl Iterator<Item = CellId> {
        (0..(self.slabs.len() * COLUMNS) as u32).map(CellId).filter(|&cell| self.get(cell).is_floor())
    }

    /// The cells from which some step is missing.
    pub(crate) fn rims(&self) -> impl Iterator<Item = CellId> {
        self.slabs.iter().zip(0..).flat_map(|(slab, number)| {
            let rims = slab
                .cells
                .iter()
                .zip(0..)
                .filter(|(cell, _)| cell.is_floor() && cell.next.contains(&BLOCKED));
            rims.map(move |(_, index): (_, u32)| CellId(number * COLUMNS as u32 + index))
        })
    }

    #[inline]
    pub fn place(&self, cell: CellId) -> PlaceId {
        let slab = &self.slabs[cell.slab()];
        let track = slab.tracks.cells[cell.index()];
        PlaceId(
            slab.first_place
                + if track.is_irregular() { slab.cells[cell.index()].place } else { track.place() },
        )
    }

    /// Its x and z, counted in cells from the origin.
    #[inline]
    pub fn column(&self, cell: CellId) -> IVec2 {
        self.slabs[cell.slab()].corner + local_column(cell.index())
    }

    pub fn column_at(&self, point: Vec3) -> IVec2 {
        (Vec2::new(point.x, point.z) / self.cell).floor().as_ivec2()
    }

    #[inline]
    pub fn height(&self, cell: CellId) -> f32 {
        self.slabs[cell.slab()].tracks.height(cell.index()).unwrap_or_else(|| self.get(cell).y)
    }

    /// The middle of a cell, on its floor.
    #[inline]
    pub fn middle(&self, cell: CellId) -> Vec3 {
        let at = (self.column(cell).as_vec2() + 0.5) * self.cell;
        Vec3::new(at.x, self.height(cell), at.y)
    }
}
