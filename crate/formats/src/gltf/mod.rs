//! glTF 2.0 and its binary form, GLB.

mod accessor;
mod blocks;
mod buffers;
mod container;
mod document;
mod markup;
mod meshopt;
mod pack;
mod primitive;
mod read;
mod scene;
mod shapes;
mod write;

pub(crate) use read::{is_one, read};
pub(crate) use write::write;
