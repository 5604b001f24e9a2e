//! Tile layers, and the guess at which of them are walls.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{LayerRole, MapView, Problem};
use glam::DVec2;

use super::data::{self, FLIPS};
use super::{Builder, Leaf};
use crate::flat::{Cell, Lattice, Rect};
use crate::import::{Meaning, guess_class, guess_object, guess_role, is_collision};

/// A map painted in one layer with no more kinds of tile than this lists each kind.
const MOST_LISTED: usize = 12;

/// A layer's cells, by the number of the tile in each.
type Painted = BTreeMap<u32, Vec<Cell>>;

/// What is known of the map as a whole.
struct Overview {
    around: Rect,
    /// A layer or a tileset marks what collides, so other walls are only art.
    is_marked: bool,
    is_single: bool,
}

impl Builder<'_, '_, '_> {
    pub(super) fn tile_layers(&mut self, leaves: &[Leaf]) -> Result<(), Problem> {
        let (mut layers, mut used) = (Vec::new(), None);
        for leaf in leaves.iter().filter(|leaf| leaf.layer.kind == "tilelayer") {
            let painted = self.decode(leaf).map_err(|problem| leaf.locate(problem))?;
            let lattice = Lattice { origin: leaf.offset, cell: 1.0 };
            let rects = painted.values().flatten().map(|&cell| lattice.rect(cell, [1, 1]));
            used = rects.chain(used).reduce(Rect::union);
            layers.extend((!painted.is_empty()).then_some((leaf, lattice, painted)));
        }
        let declared =
            Rect { min: DVec2::ZERO, size: DVec2::new(self.map.width.into(), self.map.height.into()) };
        let around = used.filter(|_| self.map.infinite).unwrap_or(declared);
        if self.map.infinite {
            self.flat.cover(around)?;
        }
        let marks = |leaf: &Leaf| is_collision(&leaf.layer.name) || leaf.layer.properties.collides();
        let is_marked = leaves.iter().any(|leaf| marks(leaf) && !leaf.layer.objects.is_empty())
            || layers
                .iter()
                .any(|(leaf, _, painted)| marks(leaf) || painted.keys().any(|&gid| self.collides(gid)));
        let overview = Overview { around, is_marked, is_single: layers.len() == 1 };
        for (index, (leaf, lattice, painted)) in layers.into_iter().enumerate() {
            let count = painted.values().map(Vec::len).sum();
            let own = if marks(leaf) { Some(Meaning::Tile(LayerRole::Solid)) } else { None };
            let guess = own.unwrap_or_else(|| self.guess(leaf, count, index == 0, &overview));
            for (name, (guess, cells)) in self.parts(leaf, painted, guess, &overview) {
                let meaning = match guess {
                    Meaning::Tile(role) => Meaning::Tile(self.flat.import.layer(&name, cells.len(), role)),
                    thing => self.flat.import.objects(&name, cells.len(), thing),
                };
                self.flat.tiles(&name, meaning, lattice, &cells).map_err(|problem| leaf.locate(problem))?;
            }
        }
        Ok(())
    }

    fn decode(&mut self, leaf: &Leaf) -> Result<Painted, Problem> {
        const MOST_KINDS: usize = 200_000;
        let layer = leaf.layer;
        let size =
            if layer.width > 0 { [layer.width, layer.height] } else { [self.map.width, self.map.height] };
        // An infinite map's empty layer has no chunks, and a size that means nothing.
        let whole = layer.data.iter().filter(|_| !self.map.infinite).map(|data| ([0, 0], size, data));
        let chunks =
            layer.chunks.iter().map(|chunk| ([chunk.x, chunk.y], [chunk.width, chunk.height], &chunk.data));
        let mut painted = Painted::new();
        for ([left, top], [width, height], data) in whole.chain(chunks) {
            self.flat.check_extent(DVec2::new(width.into(), height.into()))?;
            let tiles = data::decode(layer, data, self.budget.charge(width.into(), height.into())?)?;
            for (index, gid) in (0..).zip(tiles.iter().map(|gid| gid & !FLIPS)).filter(|(_, gid)| *gid != 0) {
                let cell =
                    [left.saturating_add_unsigned(index % width), top.saturating_add_unsigned(index / width)];
                painted.entry(gid).or_default().push(cell);
                if painted.len() > MOST_KINDS {
                    return Err(Problem::new(
                        "",
                        footfall_level::limits::too_many("kinds of tile", MOST_KINDS),
                    ));
                }
            }
        }
        Ok(painted)
    }

    fn collides(&self, gid: u32) -> bool {
        self.library
            .sets
            .tile(gid)
            .is_some_and(|tile| tile.objectgroup.is_some() || tile.properties.collides())
    }

    fn guess(&self, leaf: &Leaf, count: usize, is_lowest: bool, overview: &Overview) -> Meaning {
        let is_top = self.flat.view == MapView::Top;
        let share = count as f64 / overview.around.size.element_product();
        Meaning::Tile(match leaf.role_from(self.flat.view) {
            Some(LayerRole::LeftOut) if is_top && is_lowest && share > 0.25 && !leaf.is_distant => {
                LayerRole::Floor
            }
            Some(LayerRole::Solid) if overview.is_marked => LayerRole::LeftOut,
            Some(role) => role,
            None => match guess_class(&leaf.layer.name) {
                Some(class) => return Meaning::Thing(class),
                None if is_top && (share > 0.75 || (is_lowest && overview.is_marked)) => LayerRole::Floor,
                None if overview.is_marked || (share > 0.75 && !overview.is_single) => LayerRole::LeftOut,
                None => LayerRole::Solid,
            },
        })
    }

    /// Tiles that have a class, or that collide, are listed apart from the rest of their layer.
    fn parts(
        &self,
        leaf: &Leaf,
        painted: Painted,
        usual: Meaning,
        overview: &Overview,
    ) -> BTreeMap<String, (Meaning, Vec<Cell>)> {
        let solid = Meaning::Tile(LayerRole::Solid);
        let is_bare = overview.is_single && !overview.is_marked && usual == Meaning::Tile(LayerRole::Floor);
        let is_listed = is_bare && (2..=MOST_LISTED).contains(&painted.len());
        let walls = if is_listed { border_tiles(&painted, overview.around) } else { BTreeSet::new() };
        let mut parts = BTreeMap::new();
        for (gid, cells) in painted {
            let class = self
                .library
                .sets
                .tile(gid)
                .map(|tile| if tile.kind.is_empty() { &tile.class } else { &tile.kind });
            let plain = if self.collides(gid) || walls.contains(&gid) { solid } else { usual };
            let (label, guess) = match class.filter(|class| !class.is_empty()) {
                Some(class) => {
                    let own = guess_role(class).map(Meaning::Tile).or(guess_object(class));
                    (format!("/{class}"), own.filter(|_| !self.collides(gid)).unwrap_or(plain))
                }
                None if is_listed => (format!("/tile {gid}"), plain),
                None if plain != usual => ("/colliding".to_owned(), plain),
                None => (String::new(), usual),
            };
            let (_, all) = parts.entry(format!("{}{label}", leaf.layer.name)).or_insert((guess, Vec::new()));
            all.extend(cells);
        }
        parts
    }
}

/// The kinds of tile that ring the map, other than the commonest one inside it.
fn border_tiles(painted: &Painted, around: Rect) -> BTreeSet<u32> {
    let [first, last] = [around.min, around.max() - 1.0].map(|corner| corner.round().as_ivec2());
    let on_edge = |cells: &[Cell]| {
        cells.iter().filter(|&&[x, y]| x == first.x || y == first.y || x == last.x || y == last.y).count()
    };
    let floor = painted.iter().max_by_key(|(_, cells)| cells.len() - on_edge(cells));
    let is_ringed = floor.is_some_and(|(_, cells)| on_edge(cells) as f64 <= around.size.element_sum() / 2.0);
    let ring =
        painted.iter().filter(|(gid, cells)| on_edge(cells) > 0 && floor.map(|(own, _)| own) != Some(*gid));
    ring.map(|(gid, _)| *gid).filter(|_| is_ringed).collect()
}
