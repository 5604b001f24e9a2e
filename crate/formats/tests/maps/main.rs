//! Tile maps and text grids, and what every import shares.

mod bundles;
mod exporting;
mod grids;
mod ldtk;
mod rules;
mod support;
#[path = "../tables/support.rs"]
#[expect(dead_code, reason = "what retypes a table is not used here")]
mod texts;
mod tiled;
mod updating;
