//! What a layer, a class or a symbol can become.

use footfall_level::{BUILT_IN_TYPES, Block, Door, LayerRole, Mesh, Volume, nearest};

use crate::text::quoted;

/// What the objects of one class become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Start,
    /// Entities of a built-in type.
    Type(&'static str),
    LeftOut,
}

impl Class {
    fn all() -> impl Iterator<Item = Self> + Clone {
        BUILT_IN_TYPES.iter().map(|(name, _)| Self::Type(name)).chain([Self::Start, Self::LeftOut])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Type(name) => name,
            Self::LeftOut => "left_out",
        }
    }

    pub fn named(name: &str) -> Result<Self, String> {
        pick("type", name, Self::all(), Self::name)
    }

    /// As [`Self::named`], without the cost of a hint.
    pub(crate) fn spelt(name: &str) -> Option<Self> {
        find(name, Self::all(), Self::name)
    }
}

/// What a symbol of a text grid stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Tile(LayerRole),
    /// It stands on floor.
    Thing(Class),
}

impl Meaning {
    pub fn name(self) -> &'static str {
        match self {
            Self::Tile(role) => role.name(),
            Self::Thing(class) => class.name(),
        }
    }

    pub fn named(name: &str) -> Result<Self, String> {
        let all = LayerRole::ALL.into_iter().map(Self::Tile).chain(Class::all().map(Self::Thing));
        pick("role or type", name, all, Self::name)
    }
}

pub fn role_named(name: &str) -> Result<LayerRole, String> {
    pick("role", name, LayerRole::ALL.into_iter(), LayerRole::name)
}

fn find<T: Copy>(typed: &str, mut all: impl Iterator<Item = T>, name: fn(T) -> &'static str) -> Option<T> {
    let spelt = typed.trim().to_lowercase().replace([' ', '-'], "_");
    let wanted = match spelt.as_str() {
        "wall" => "solid",
        "exit" => "final_goal",
        other => other,
    };
    all.find(|&item| name(item) == wanted)
}

/// As [`role_named`], without the cost of a hint.
pub(super) fn role_spelt(name: &str) -> Option<LayerRole> {
    find(name, LayerRole::ALL.into_iter(), LayerRole::name)
}

fn pick<T: Copy>(
    noun: &str,
    typed: &str,
    all: impl Iterator<Item = T> + Clone,
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    find(typed, all.clone(), name).ok_or_else(|| {
        let hint = nearest(typed, all.map(name)).unwrap_or_default();
        format!("there is no {noun} {}; did you mean \"{hint}\"?", quoted(typed))
    })
}

/// The block as its role makes it, unless it is left out.
pub fn block_as(role: LayerRole, mut block: Block) -> Option<Block> {
    match role {
        LayerRole::Solid | LayerRole::Floor => {}
        LayerRole::SeeThrough => block.blocks_sight = false,
        LayerRole::SightOnly => block.blocks_walk = false,
        LayerRole::Door => block.door = Some(block.door.unwrap_or(Door { key: None })),
        LayerRole::Deadly => block.deadly = true,
        LayerRole::Breakable => block.breakable = Some(block.breakable.unwrap_or_default()),
        LayerRole::Water => block.volume = Some(Volume::Water),
        LayerRole::Ladder => block.volume = Some(Volume::Ladder),
        LayerRole::Zone => block.volume = Some(Volume::Zone),
        LayerRole::LeftOut => return None,
    }
    Some(block)
}

/// The same for a mesh. As a door or a breakable it only stops sight, as a region nothing, and it cannot be deadly.
pub fn mesh_as(role: LayerRole, mut mesh: Mesh) -> Option<Mesh> {
    match role {
        LayerRole::Solid | LayerRole::Floor | LayerRole::Deadly => {}
        LayerRole::SeeThrough => mesh.blocks_sight = false,
        LayerRole::SightOnly | LayerRole::Door | LayerRole::Breakable => mesh.blocks_walk = false,
        LayerRole::Water | LayerRole::Ladder | LayerRole::Zone => {
            (mesh.blocks_walk, mesh.blocks_sight) = (false, false)
        }
        LayerRole::LeftOut => return None,
    }
    Some(mesh)
}
