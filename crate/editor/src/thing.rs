//! What can be selected.

use footfall_level::{Block, Entity, Host, Mesh, Note, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// One part of a level, by its id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub enum Thing {
    Block(String),
    Mesh(String),
    Entity(String),
    Note(String),
    Start,
    Sketch,
}

impl Thing {
    pub(crate) fn as_host(&self) -> Option<Host> {
        match self {
            Self::Block(id) => Some(Host::Block(id.clone())),
            Self::Mesh(id) => Some(Host::Mesh(id.clone())),
            _ => None,
        }
    }
}

impl From<&Host> for Thing {
    fn from(host: &Host) -> Self {
        match host {
            Host::Block(id) => Self::Block(id.clone()),
            Host::Mesh(id) => Self::Mesh(id.clone()),
        }
    }
}

/// A member of one of the level's lists.
pub(crate) trait Listed: Clone + PartialEq {
    /// Such as `block`.
    const NOUN: &str;
    fn id(&self) -> &str;
    fn id_mut(&mut self) -> &mut String;
    fn thing(&self) -> Thing;
    fn check(&self) -> Result<(), Problem>;
}

macro_rules! listed {
    ($($item:ident $noun:literal),*) => {$(
        impl Listed for $item {
            const NOUN: &str = $noun;

            fn id(&self) -> &str {
                &self.id
            }

            fn id_mut(&mut self) -> &mut String {
                &mut self.id
            }

            fn thing(&self) -> Thing {
                Thing::$item(self.id.clone())
            }

            fn check(&self) -> Result<(), Problem> {
                self.validate()
            }
        }
    )*};
}
listed!(Block "block", Mesh "mesh", Entity "entity", Note "note");

/// The keys that only the editor reads.
#[derive(Clone, Copy, Default)]
pub(crate) struct Aids<'a> {
    pub group: &'a str,
    pub locked: bool,
    pub hidden: bool,
}

impl<'a> Aids<'a> {
    pub fn outer_group(self) -> &'a str {
        self.group.split('/').next().unwrap_or_default()
    }

    pub fn is_free(self) -> bool {
        !self.locked && !self.hidden
    }
}
