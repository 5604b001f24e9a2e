//! The boundary to the page and its workers. It only translates.
//!
//! One module serves all three callers: the page holds a `Studio`, each worker a `Simulator`, and the npm
//! package calls `run`.

mod boundary;
mod chunk;
mod simulator;
#[cfg(target_arch = "wasm32")]
mod studio;
mod walkable;
