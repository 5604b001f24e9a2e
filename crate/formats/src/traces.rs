//! Traces as CSV: a row for each player and tick.

use std::io::Write;

use footfall_sim::{TICKS_PER_SECOND, Walk};

pub const HEADER: &str = "agent,time,x,y,z,yaw\n";

/// Appends one player's rows.
pub fn write_rows(walk: &Walk, out: &mut Vec<u8>) {
    for ((tick, position), yaw) in (0..).zip(&walk.positions).zip(&walk.yaws) {
        let [x, y, z] = position.map(|millimetres| f64::from(millimetres) / 1000.0);
        let time = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        // Writing to memory cannot fail.
        writeln!(out, "{},{time},{x},{y},{z},{}", walk.agent, yaw.round() as u32 % 360).ok();
    }
}
