//! Tiled maps, as TMX and as JSON.

mod data;
mod library;
mod model;
mod objects;
mod storey;
mod tiles;
mod tmx;
mod write;
mod xml;

use footfall_level::{LayerRole, Level, MapView, Problem};
use glam::DVec2;

pub(crate) use write::{write_json, write_tmx};

use crate::flat::{Budget, Flat, Rect};
use crate::import::{Import, Input, guess_role, suggests_side};
use crate::json;
use crate::text::quoted;
use library::Library;
use model::{Layer, Map};

/// Properties of a map that Footfall writes, so that it comes back where it was.
const SCALE: &str = "metres_per_tile";
const ORIGIN: [&str; 2] = ["origin_column", "origin_row"];
const VIEW: &str = "view";

pub(crate) fn is_one(input: &Input) -> bool {
    let text = input.text().trim_start();
    let has = |word: &str| text.contains(word);
    if text.starts_with('<') {
        has("<map") && has("tilewidth")
    } else {
        text.starts_with('{') && has("\"tilewidth\"") && has("\"layers\"")
    }
}

/// A layer that is not a group, with what its groups give it.
struct Leaf<'m> {
    layer: &'m Layer,
    /// Tiles.
    offset: DVec2,
    /// What its name, its class or else its groups' names suggest.
    role: Option<LayerRole>,
    /// It scrolls at its own pace, so it is scenery.
    is_distant: bool,
}

/// What the layers are read with.
struct Builder<'m, 'i, 'a> {
    flat: Flat<'i, 'a>,
    map: &'m Map,
    library: &'m Library,
    /// Pixels to a tile.
    tile: DVec2,
    budget: Budget,
}

pub(crate) fn read(input: &Input, import: &mut Import) -> Result<Level, Problem> {
    let text = input.text();
    let map: Map = if input.is_json() { json::parse(text)? } else { xml::parse(text, "map", xml::map)? };
    let tile = DVec2::new(map.tilewidth, map.tileheight);
    if tile.min_element() < 1.0 {
        return Err(Problem::new("", "the map's tilewidth and tileheight must be 1 or more"));
    }
    let is_side = map.properties.get(&[VIEW]).is_some_and(|view| view.eq_ignore_ascii_case("side"));
    let scale = map.properties.number(SCALE).filter(|scale| (0.01..=100.0).contains(scale)).unwrap_or(1.0);
    let mut flat = Flat::new(import, scale, if is_side { MapView::Side } else { MapView::Top });
    let origin = DVec2::from(ORIGIN.map(|name| map.properties.number(name).unwrap_or(0.0)));
    if !map.infinite {
        flat.cover(Rect { min: origin, size: DVec2::new(map.width.into(), map.height.into()) })?;
    }
    if ["staggered", "hexagonal"].contains(&map.orientation.as_str()) {
        let cause = format!("its {} tiles are read as squares in straight rows", map.orientation);
        flat.import.warn(Problem::new("", cause));
    }

    let mut leaves = Vec::new();
    let top = Leaf { layer: &Layer::default(), offset: origin, role: None, is_distant: false };
    flatten(&map.layers, &top, tile, &mut leaves);
    let layers: Vec<&Layer> = leaves.iter().map(|leaf| leaf.layer).collect();
    let library = Library::load(&map.tilesets, &layers, flat.import)?;
    if leaves.iter().any(|leaf| leaf.is_distant || suggests_side(&leaf.layer.name)) {
        flat.import.suggest_side();
    }
    flat.import.leave_out("image layers", layers.iter().filter(|layer| layer.kind == "imagelayer").count());

    let mut builder = Builder { flat, map: &map, library: &library, tile, budget: Budget::for_tiles() };
    builder.tile_layers(&leaves)?;
    for leaf in &leaves {
        for object in leaf.layer.objects.iter() {
            let added = builder.object(leaf, object);
            added.map_err(|problem| leaf.locate(problem.within(&format!("object {}", object.id))))?;
        }
    }
    builder.flat.finish()
}

fn flatten<'m>(layers: &'m [Layer], group: &Leaf, tile: DVec2, leaves: &mut Vec<Leaf<'m>>) {
    for layer in layers {
        let marked = layer.properties.collides().then_some(LayerRole::Solid);
        let leaf = Leaf {
            layer,
            offset: group.offset + DVec2::new(layer.offsetx, layer.offsety) / tile,
            role: marked.or(guess_role(&layer.class)).or(guess_role(&layer.name)).or(group.role),
            is_distant: group.is_distant || layer.parallaxx.is_some_and(|pace| pace != 1.0),
        };
        if layer.kind == "group" {
            flatten(&layer.layers, &leaf, tile, leaves);
        } else {
            leaves.push(leaf);
        }
    }
}

impl Leaf<'_> {
    fn locate(&self, problem: Problem) -> Problem {
        problem.within(&format!("layer {}", quoted(&self.layer.name)))
    }

    /// From the side, the ground is what players stand on.
    fn role_from(&self, view: MapView) -> Option<LayerRole> {
        match self.role {
            _ if self.is_distant => Some(LayerRole::LeftOut),
            Some(LayerRole::Floor) if view == MapView::Side => Some(LayerRole::Solid),
            role => role,
        }
    }
}
