//! The parts of a glTF's JSON that bear on a level. Nothing here is trusted: every number is checked where it is used.

use std::collections::BTreeMap;

use footfall_level::{Problem, limits};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::text::quoted;

/// Each takes far more memory than its text. A level at the limit of blocks needs about half of these.
const MOST_OBJECTS: usize = 1_000_000;
const MOST_VALUES: usize = 6_000_000;
const MOST_NODES: usize = 200_000;
/// Extensions that a file may require are either read, or change only how it looks.
const READ: [&str; 5] = [
    "KHR_draco_mesh_compression",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "EXT_meshopt_compression",
    "EXT_mesh_gpu_instancing",
];
const COSMETIC: [&str; 9] =
    ["material", "texture", "light", "audio", "animation", "visibility", "xmp", "physics", "single_root"];

/// Defines objects whose keys may all be missing.
macro_rules! objects {
    ($($name:ident { $($(#[$note:meta])* $key:ident: $type:ty,)+ })+) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "an object")]
        pub(super) struct $name { $($(#[$note])* pub $key: $type,)+ }
    )+};
}

objects! {
    Document {
        asset: Asset,
        extensions_required: Vec<String>,
        scene: usize,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        materials: Vec<Material>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        skins: Vec<Skin>,
        images: Vec<IgnoredAny>,
        animations: Vec<IgnoredAny>,
    }
    Asset { version: String, }
    Scene { name: String, nodes: Vec<usize>, }
    Node {
        name: String,
        children: Vec<usize>,
        mesh: Option<usize>,
        camera: Option<usize>,
        matrix: Option<Box<[f64; 16]>>,
        translation: [f64; 3],
        rotation: Option<[f64; 4]>,
        scale: Option<[f64; 3]>,
        extensions: NodeExtensions,
        extras: Value,
    }
    NodeExtensions {
        #[serde(rename = "EXT_mesh_gpu_instancing")]
        instancing: Option<Instancing>,
        #[serde(rename = "KHR_lights_punctual")]
        light: Option<IgnoredAny>,
    }
    Instancing { attributes: BTreeMap<String, usize>, }
    Skin { joints: Vec<usize>, }
    Mesh { name: String, primitives: Vec<Primitive>, }
    Primitive {
        attributes: Attributes,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        extensions: PrimitiveExtensions,
    }
    Attributes {
        #[serde(rename = "POSITION")]
        position: Option<usize>,
    }
    PrimitiveExtensions {
        #[serde(rename = "KHR_draco_mesh_compression")]
        draco: Option<Draco>,
    }
    Draco { buffer_view: usize, attributes: Attributes, }
    Material { alpha_mode: String, pbr_metallic_roughness: Surface, }
    Surface { base_color_factor: Option<[f64; 4]>, base_color_texture: Option<IgnoredAny>, }
    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        #[serde(rename = "type")]
        shape: String,
        sparse: Option<Sparse>,
    }
    Sparse { count: usize, indices: SparsePart, values: SparsePart, }
    SparsePart { buffer_view: usize, byte_offset: usize, component_type: u32, }
    View {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        extensions: ViewExtensions,
    }
    ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
        meshopt: Option<Compressed>,
    }
    Compressed {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        count: usize,
        mode: Mode,
        filter: Filter,
    }
    Buffer { uri: Option<String>, }
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Mode {
    #[default]
    Attributes,
    Triangles,
    Indices,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub(super) enum Filter {
    #[default]
    None,
    Exponential,
    Quaternion,
    #[serde(other)]
    Other,
}

impl Document {
    pub fn parse(json: &str) -> Result<Self, Problem> {
        let count = |marks: &[u8]| json.bytes().filter(|byte| marks.contains(byte)).count();
        for (things, marks, most) in [("objects", &b"{"[..], MOST_OBJECTS), ("values", b"[,", MOST_VALUES)] {
            if count(marks) > most {
                return Err(Problem::new("", limits::too_many(&format!("{things} in the JSON"), most)));
            }
        }
        let read = serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json));
        let document: Self = read
            .map_err(|error| footfall_level::explain_json(&error.path().to_string(), error.inner()))
            .map_err(|problem| if json.contains("\"technique") { too_old() } else { problem })?;
        if document.nodes.len() > MOST_NODES {
            return Err(Problem::new("nodes", limits::too_many("nodes", MOST_NODES)));
        }
        if document.asset.version.starts_with(['0', '1']) {
            return Err(too_old());
        }
        let is_known =
            |name: &&String| READ.contains(&name.as_str()) || COSMETIC.iter().any(|word| name.contains(word));
        match document.extensions_required.iter().find(|name| !is_known(name)) {
            Some(name) => Err(Problem::new(
                "extensionsRequired",
                format!(
                    "Footfall does not read the extension {}; export the file again without it",
                    quoted(name)
                ),
            )),
            None => Ok(document),
        }
    }
}

fn too_old() -> Problem {
    Problem::new("asset.version", "this is glTF 1, and Footfall reads glTF 2; export the file again")
}

/// The item that a number in the file refers to.
pub(super) fn item<'a, T>(list: &'a [T], name: &str, index: usize) -> Result<&'a T, Problem> {
    let missing = || {
        Problem::new(format!("{name}[{index}]"), format!("it is used, but the list has only {}", list.len()))
    };
    list.get(index).ok_or_else(missing)
}
