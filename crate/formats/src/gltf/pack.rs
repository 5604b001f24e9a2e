//! Triangles and colours into a GLB's meshes, materials, accessors and buffer.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use serde_json::{Value, json};

use super::container;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
/// The bytes of a position and a normal.
const VERTEX: usize = 24;

/// Lists are kept as text, which takes a fraction of the memory of a tree of values.
#[derive(Default)]
pub(super) struct Pack {
    nodes: Vec<String>,
    meshes: Vec<String>,
    accessors: Vec<String>,
    colors: Vec<[u8; 4]>,
    vertices: Vec<u8>,
    indices: Vec<u8>,
}

fn push(list: &mut Vec<String>, item: &Value) -> usize {
    list.push(item.to_string());
    list.len() - 1
}

impl Pack {
    /// Returns its number.
    pub fn node(&mut self, node: &Value) -> usize {
        push(&mut self.nodes, node)
    }

    /// Returns its number. It is shaded flat, and must have a triangle.
    pub fn mesh(&mut self, name: &str, color: [u8; 4], triangles: impl Iterator<Item = [DVec3; 3]>) -> usize {
        let (first_vertex, first_index) = (self.vertices.len(), self.indices.len());
        let (mut min, mut max) = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        let mut numbers = BTreeMap::new();
        for corners @ [a, b, c] in triangles {
            let normal = (b - a).cross(c - a).normalize_or(DVec3::Y);
            let normal = ((normal * 1e5).round().normalize() + 0.0).as_vec3();
            for corner in corners {
                // A turn leaves noise in the last digits.
                let position = ((corner * 1e9).round() / 1e9 + 0.0).as_vec3();
                let bits = [position, normal].map(|vector| vector.to_array().map(f32::to_bits));
                let next = numbers.len() as u32;
                let number = *numbers.entry(bits).or_insert(next);
                if number == next {
                    self.vertices.extend(bits.as_flattened().iter().flat_map(|word| word.to_le_bytes()));
                    (min, max) = (min.min(position), max.max(position));
                }
                self.indices.extend(number.to_le_bytes());
            }
        }

        let vectors = |offset: usize| json!({ "bufferView": 0, "byteOffset": offset, "componentType": FLOAT, "type": "VEC3", "count": numbers.len() });
        let mut positions = vectors(first_vertex);
        positions["min"] = json!(min.as_dvec3().to_array());
        positions["max"] = json!(max.as_dvec3().to_array());
        let count = (self.indices.len() - first_index) / 4;
        let indices = json!({ "bufferView": 1, "byteOffset": first_index, "componentType": UNSIGNED_INT, "type": "SCALAR", "count": count });
        let [positions, normals, indices] = [positions, vectors(first_vertex + VERTEX / 2), indices]
            .map(|accessor| push(&mut self.accessors, &accessor));
        let material = self.colors.iter().position(|&known| known == color).unwrap_or_else(|| {
            self.colors.push(color);
            self.colors.len() - 1
        });
        let attributes = json!({ "POSITION": positions, "NORMAL": normals });
        let primitive = json!({ "attributes": attributes, "indices": indices, "material": material });
        push(&mut self.meshes, &json!({ "name": name, "primitives": [primitive] }))
    }

    /// The GLB file, whose scene is the node `root`.
    pub fn finish(mut self, name: &str, root: usize) -> Vec<u8> {
        let (vertices, indices) = (self.vertices.len(), self.indices.len());
        let (mut views, mut buffers) = (Vec::new(), Vec::new());
        if vertices > 0 {
            push(
                &mut views,
                &json!({ "buffer": 0, "byteLength": vertices, "byteStride": VERTEX, "target": ARRAY_BUFFER }),
            );
            push(
                &mut views,
                &json!({ "buffer": 0, "byteOffset": vertices, "byteLength": indices, "target": ELEMENT_ARRAY_BUFFER }),
            );
            push(&mut buffers, &json!({ "byteLength": vertices + indices }));
        }
        let lists = [
            ("scenes", vec![json!({ "name": name, "nodes": [root] }).to_string()]),
            ("nodes", self.nodes),
            ("meshes", self.meshes),
            ("materials", self.colors.into_iter().map(|color| material(color).to_string()).collect()),
            ("accessors", self.accessors),
            ("bufferViews", views),
            ("buffers", buffers),
        ];
        let mut json = r#"{"asset":{"version":"2.0","generator":"Footfall"},"scene":0"#.to_owned();
        // glTF allows no empty list.
        for (key, items) in lists.into_iter().filter(|(_, items)| !items.is_empty()) {
            json += &format!(",\"{key}\":[{}]", items.join(","));
        }
        self.vertices.append(&mut self.indices);
        container::wrap(&(json + "}"), &self.vertices)
    }
}

fn material([red, green, blue, alpha]: [u8; 4]) -> Value {
    let share = |channel: u8| f64::from(channel) / 255.0;
    let linear = |channel: u8| match share(channel) {
        dark @ ..=0.04045 => dark / 12.92,
        light => libm::pow((light + 0.055) / 1.055, 2.4).min(1.0),
    };
    json!({
        "name": format!("{red:02x}{green:02x}{blue:02x}{}", if alpha == u8::MAX { "" } else { " clear" }),
        "alphaMode": if alpha == u8::MAX { "OPAQUE" } else { "BLEND" },
        "pbrMetallicRoughness": {
            "baseColorFactor": [linear(red), linear(green), linear(blue), share(alpha)],
            "metallicFactor": 0,
        },
    })
}
