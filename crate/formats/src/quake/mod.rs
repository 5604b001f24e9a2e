//! Quake's `.map`, as TrenchBroom writes it.

mod brush;
mod kinds;
mod map;
mod markup;
mod parse;
mod read;
mod settle;
mod solids;
mod space;
mod tokens;
mod wiring;
mod write;
mod write_brush;

pub(crate) use parse::is_one;
pub(crate) use read::read;
pub(crate) use write::write;
