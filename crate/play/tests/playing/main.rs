//! One test program, since each one more would have to be linked.

mod body;
mod clutter;
mod rules;
mod side;
mod walks;

use footfall_level::{Level, Point, parse};
use footfall_play::{Play, PlayInput, PlayState};
use serde_json::{Value, json};

const FRAME: f64 = 1.0 / 60.0;

fn slab(at: Point, size: Point) -> Value {
    json!({"at": at, "size": size})
}

fn with(mut value: Value, more: Value) -> Value {
    value.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    value
}

/// A 40 m floor and `blocks`, with a start at z = -3 that faces +z.
fn level(blocks: &[Value], more: Value) -> Level {
    let blocks = [&[slab([0.0, -1.0, 0.0], [40.0, 1.0, 40.0])], blocks].concat();
    let base = json!({"footfall": 1, "blocks": blocks, "start": {"at": [0, 0, -3]}});
    parse(&with(base, more).to_string()).unwrap().level
}

fn forward() -> PlayInput {
    PlayInput { forward: 1.0, ..PlayInput::default() }
}

fn hold(play: &mut Play, input: PlayInput, seconds: f64) -> PlayState {
    (0..(seconds / FRAME).round() as u32).map(|_| play.advance(input, FRAME)).last().unwrap()
}

fn walk_ahead(level: &Level, seconds: f64) -> PlayState {
    hold(&mut Play::new(level).unwrap(), forward(), seconds)
}
