//! One storey as a Tiled map: a layer for each kind of tile, and the start, entities, doors and regions as objects.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use footfall_level::{Entity, Level, Problem, Volume, to_millimetres};
use footfall_world::solid::uncut;
use glam::DVec2;
use serde_json::{Value, json};

use super::storey::{Storey, Tile, is_object};
use super::{ORIGIN, SCALE, VIEW, tmx};
use crate::{ExportOptions, Exported};

const PIXELS: usize = 32;
/// The importer knows each layer by its name.
const KINDS: [(Tile, &str, [u8; 3]); 5] = [
    (Tile::Floor, "floor", [226, 226, 222]),
    (Tile::Solid, "walls", [70, 76, 92]),
    (Tile::SeeThrough, "see_through", [140, 196, 232]),
    (Tile::SightOnly, "sight_only", [120, 184, 112]),
    (Tile::Deadly, "deadly", [214, 72, 56]),
];

pub(crate) fn write_json(level: &Level, options: &ExportOptions) -> Result<Exported, Problem> {
    write(level, options, |map| format!("{map}\n"))
}

pub(crate) fn write_tmx(level: &Level, options: &ExportOptions) -> Result<Exported, Problem> {
    write(level, options, tmx::from_json)
}

fn write(level: &Level, options: &ExportOptions, as_text: fn(&Value) -> String) -> Result<Exported, Problem> {
    let storey = Storey::new(level, options.storey, options.tile)?;
    let (width, height) = (storey.width, storey.tiles.len() / storey.width);
    let mut layers = Vec::new();
    for (gid, (kind, name, _)) in
        (1..).zip(KINDS).filter(|(_, (kind, ..))| storey.tiles.contains(&Some(*kind)))
    {
        let data: Vec<u8> =
            storey.tiles.iter().map(|&tile| if tile == Some(kind) { gid } else { 0 }).collect();
        layers
            .push(json!({"type": "tilelayer", "name": name, "width": width, "height": height, "data": data}));
    }
    let objects = objects(level, &storey);
    let next_object = objects.len() + 1;
    layers.push(json!({"type": "objectgroup", "name": "things", "draworder": "topdown", "objects": objects}));
    for (id, layer) in (1..).zip(&mut layers) {
        for (key, value) in [
            ("id", json!(id)),
            ("x", json!(0)),
            ("y", json!(0)),
            ("opacity", json!(1)),
            ("visible", json!(true)),
        ] {
            layer[key] = value;
        }
    }
    let number = |name: &str, value: f64| json!({"name": name, "type": "float", "value": value + 0.0});
    let map = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": width, "height": height, "tilewidth": PIXELS, "tileheight": PIXELS,
        "nextlayerid": layers.len() + 1, "nextobjectid": next_object,
        "properties": [
            number(SCALE, storey.tile), number(ORIGIN[0], storey.origin.x), number(ORIGIN[1], storey.origin.y),
            {"name": VIEW, "type": "string", "value": if storey.is_side { "side" } else { "top" }},
        ],
        "tilesets": [{
            "firstgid": 1, "name": "Footfall", "tilewidth": PIXELS, "tileheight": PIXELS, "margin": 0, "spacing": 0,
            "tilecount": KINDS.len(), "columns": 0, "tiles": (0..KINDS.len()).map(swatch).collect::<Value>(),
        }],
        "layers": layers,
    });
    let elsewhere = level.entities.iter().filter(|entity| !storey.holds(entity.at)).count();
    Ok(Exported::whole(as_text(&map))
        .without(elsewhere > 0, format!("entities on other storeys ({elsewhere})"))
        .without(
            level.blocks.iter().any(|block| block.moves.is_some()) || level.entities.iter().any(has_rules),
            "the motion of blocks, and what entities do: patrols, teleporters, fighting and the like",
        )
        .without(
            level.start.is_some_and(|start| !storey.holds(start.at)),
            "the start, which is on another storey",
        ))
}

fn has_rules(entity: &Entity) -> bool {
    entity.has_combat() || entity.patrol.is_some() || entity.teleport.is_some() || !entity.requires.is_empty()
}

fn objects(level: &Level, storey: &Storey) -> Vec<Value> {
    let mut objects = Vec::new();
    let mut add = |name: &str, class: &str, named: &[(&str, &str)], [a, b]: [DVec2; 2]| {
        let pixels = |tiles: DVec2| (tiles * PIXELS as f64).to_array().map(to_millimetres);
        let ([x, y], [width, height]) = (pixels(a.min(b)), pixels((a - b).abs()));
        let properties = named.iter().filter(|(_, value)| !value.is_empty());
        let properties: Vec<Value> =
            properties.map(|(name, value)| json!({"name": name, "type": "string", "value": value})).collect();
        objects.push(json!({
            "id": objects.len() + 1, "name": name, "type": class, "x": x, "y": y, "width": width, "height": height,
            "point": a == b, "rotation": 0, "visible": true, "properties": properties,
        }));
    };
    for start in level.start.iter().filter(|start| storey.holds(start.at)) {
        add("Start", "start", &[], [storey.place(start.at); 2]);
    }
    for entity in level.entities.iter().filter(|entity| storey.holds(entity.at)) {
        let ([x, y, z], [width, height, depth]) =
            (entity.at, if entity.size == [1.0; 3] { [0.0; 3] } else { entity.size });
        let corners = [[x - width / 2.0, y, z - depth / 2.0], [x + width / 2.0, y + height, z + depth / 2.0]];
        add(&entity.name, &entity.kind, &[("id", &entity.id)], corners.map(|corner| storey.place(corner)));
    }
    for block in level.blocks.iter().filter(|block| is_object(block) && storey.holds(block.at)) {
        let bounds = uncut(block).bounds();
        let class = match block.volume {
            Some(Volume::Water) => "swimming",
            Some(Volume::Ladder) => "ladder",
            Some(Volume::Zone) => "zone",
            None if block.door.is_some() => "door",
            None => "breakable",
        };
        let key = block.door.as_ref().and_then(|door| door.key.as_deref()).unwrap_or_default();
        add(
            &block.name,
            class,
            &[("id", &block.id), ("key", key)],
            [bounds.min, bounds.max].map(|corner| storey.place(corner.to_array())),
        );
    }
    objects
}

/// A tile of plain colour. Tiled reads a picture inside the file only for a single tile, and not for a sheet.
fn swatch(id: usize) -> Value {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, PIXELS as u32, PIXELS as u32);
    encoder.set_color(png::ColorType::Rgb);
    let pixels = KINDS[id].2.repeat(PIXELS * PIXELS);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.expect("the picture has its declared size, and memory takes any write");
    let image = format!("data:image/png;base64,{}", STANDARD.encode(file));
    json!({"id": id, "image": image, "imagewidth": PIXELS, "imageheight": PIXELS})
}
