//! An exported map as TMX, which holds what its JSON does.

use serde_json::Value;

pub(super) fn from_json(map: &Value) -> String {
    let tilesets = items(&map["tilesets"]).map(|tileset| {
        let tiles: String = items(&tileset["tiles"]).map(tile).collect();
        element("tileset", tileset, "firstgid name tilewidth tileheight tilecount columns", &tiles)
    });
    let inside: String =
        [properties(map)].into_iter().chain(tilesets).chain(items(&map["layers"]).map(layer)).collect();
    let keys = "version orientation renderorder width height tilewidth tileheight nextlayerid nextobjectid";
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{}", element("map", map, keys, &inside))
}

fn tile(tile: &Value) -> String {
    let png = tile["image"].as_str().and_then(|url| url.split_once(',')).map_or("", |(_, png)| png);
    let (width, height) = (&tile["imagewidth"], &tile["imageheight"]);
    let data = format!("<data encoding=\"base64\">{png}</data>");
    let image = format!("<image format=\"png\" width=\"{width}\" height=\"{height}\">{data}</image>\n");
    element("tile", tile, "id", &image)
}

fn layer(layer: &Value) -> String {
    let Some((tiles, width)) = layer["data"].as_array().zip(layer["width"].as_u64()) else {
        let object = |object: &Value| {
            let shape = if object["point"] == true { "<point/>\n" } else { "" };
            element("object", object, "id name type x y width height", &(properties(object) + shape))
        };
        return element(
            "objectgroup",
            layer,
            "id name",
            &items(&layer["objects"]).map(object).collect::<String>(),
        );
    };
    let row = |row: &[Value]| row.iter().map(Value::to_string).collect::<Vec<_>>().join(",");
    let rows: Vec<String> = tiles.chunks(width as usize).map(row).collect();
    element(
        "layer",
        layer,
        "id name width height",
        &format!("<data encoding=\"csv\">\n{}\n</data>\n", rows.join(",\n")),
    )
}

fn properties(owner: &Value) -> String {
    let all: String =
        items(&owner["properties"]).map(|own| element("property", own, "name type value", "")).collect();
    if all.is_empty() { all } else { element("properties", owner, "", &all) }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// An element with some of an object's `keys` as its attributes.
fn element(tag: &str, object: &Value, keys: &str, inside: &str) -> String {
    let attribute = |key: &str| {
        let text = object[key].as_str().map_or_else(|| object[key].to_string(), str::to_owned);
        let text = text
            .replace(|letter: char| letter.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&letter), " ");
        format!(" {key}=\"{}\"", text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;"))
    };
    let attributes: String = keys.split_whitespace().map(attribute).collect();
    if inside.is_empty() {
        format!("<{tag}{attributes}/>\n")
    } else {
        format!("<{tag}{attributes}>\n{inside}</{tag}>\n")
    }
}
