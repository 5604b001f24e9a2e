//! A Tiled map, as its JSON has it. TMX is read into the same shape.

use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, SeqAccess, Visitor};

use crate::json::{List, Scalar};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub orientation: String,
    pub width: u32,
    pub height: u32,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub infinite: bool,
    pub properties: Properties,
    pub tilesets: List<Tileset, 10_000>,
    pub layers: List<Layer, 10_000>,
}

/// A layer of tiles or of objects, an image, or a group of layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub parallaxx: Option<f64>,
    pub properties: Properties,
    pub encoding: String,
    pub compression: String,
    pub width: u32,
    pub height: u32,
    pub data: Option<Data>,
    pub chunks: List<Chunk>,
    pub objects: List<Object>,
    pub layers: List<Layer, 10_000>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub(super) enum Data {
    Numbers(Vec<u32>),
    /// CSV or base64.
    Text(String),
}

impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a list of tiles, or base64 text")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Data, A::Error> {
                List::<u32, 16_000_000>::from_items(items).map(|list| Data::Numbers(list.0))
            }
        }
        input.deserialize_any(Either)
    }
}

/// Whatever is absent comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// What Tiled 1.9 wrote for `type`.
    pub class: Option<String>,
    pub x: f64,
    pub y: f64,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub rotation: Option<f64>,
    pub gid: Option<u32>,
    pub template: Option<String>,
    pub ellipse: bool,
    pub polygon: List<Corner, 10_000>,
    pub polyline: List<Corner, 10_000>,
    pub text: Option<Text>,
    pub properties: Properties,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Corner {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Text {
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub objectalignment: String,
    pub tiles: List<Tile>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub image: String,
    pub properties: Properties,
    /// Its collision shapes.
    pub objectgroup: Option<serde::de::IgnoredAny>,
}

#[derive(Clone, Default, Deserialize)]
pub(super) struct Properties(pub List<Property, 1_000>);

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    pub value: Scalar,
}

impl Properties {
    /// The value of the first of `names` that it has, in any letter case.
    pub fn get(&self, names: &[&str]) -> Option<String> {
        let is_named = |own: &&Property| names.iter().any(|name| own.name.eq_ignore_ascii_case(name));
        self.0.iter().find(is_named).map(|own| own.value.0.clone())
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(&[name])?.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn is_set(&self, names: &[&str]) -> bool {
        self.get(names).is_some_and(|value| !["", "0", "false"].contains(&value.to_lowercase().as_str()))
    }

    /// Whether it is marked in one of the ways that games mark what stops a player.
    pub fn collides(&self) -> bool {
        self.is_set(&[
            "collides",
            "collide",
            "collision",
            "collidable",
            "solid",
            "blocked",
            "wall",
            "ge_collide",
        ]) || self.get(&["bodyType"]).is_some_and(|body| body == "static")
    }
}
