//! glTF 2.0 and its binary form, GLB.

mod container;
mod markup;
mod pack;
mod write;

pub(crate) use write::write;
