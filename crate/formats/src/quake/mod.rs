//! Quake's `.map`, as TrenchBroom writes it.

mod markup;
mod space;
mod write;
mod write_brush;

pub(crate) use write::write;
