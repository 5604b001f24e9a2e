//! The importers, exporters and lab tools, as a module of their own that the page's first load leaves out. It only translates.

mod attrition;
mod calibrating;
mod dungeon;
mod exporting;
mod jump;
mod moods;
mod opening;
mod results;
mod scouting;
mod stealth;
mod study;
mod tables;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type { Problem } from "./outputs.js";"#;

#[wasm_bindgen(start)]
fn start() {
    footfall_boundary::report_panics();
}
