//! One test program, since each one more would have to be linked.

#[path = "../support/mod.rs"]
mod support;

mod arranging;
mod baking;
mod camera;
mod contents;
mod drawing;
mod input;
mod lesson_claims;
mod lessons;
mod markup;
mod playing;
mod replacing;
mod rules;
mod sessions;
mod side;
mod trees;
