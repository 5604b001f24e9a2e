//! The boundary to the page and its workers. It only translates.
//!
//! One module serves all three callers: the page holds a `Studio`, each worker a `Simulator`, and the npm
//! package calls `run`.

mod chunk;
mod judging;
mod observer;
mod simulator;
#[cfg(target_arch = "wasm32")]
mod studio;
mod walkable;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type {
  ActionInfo, Comparison, Facts, Finding, Listing, PlayHud, Problem, Reply, Settings, Setup, Summary,
} from "./outputs.js";
import type { CrowdReport, HeatKey, ListedPlayer } from "./outputs.js";"#;

#[wasm_bindgen(start)]
fn start() {
    footfall_boundary::report_panics();
}
