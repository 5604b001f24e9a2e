//! Traces as CSV: a row for each player and tick.

mod columns;
mod read;

use std::io::Write;

use footfall_analysis::People;
use footfall_sim::{Outcome, TICKS_PER_SECOND, Walk, from_thousandths};

pub(crate) use self::columns::{axes, scale_of, table};
pub(crate) use self::read::{begin_at_zero, read};
use crate::table::write::{Number, Text};

pub const HEADER: &str = "agent,time,x,y,z,yaw\n";

/// On a level with combat, each row also says how the player stands.
pub fn header(has_combat: bool) -> &'static str {
    if has_combat { "agent,time,x,y,z,yaw,health,ammo,in_combat\n" } else { HEADER }
}

/// Appends one player's rows, under the [`header`] of its level.
pub fn write_rows(walk: &Walk, out: &mut Vec<u8>) {
    write_rows_under(walk.fight.has_combat, walk, out);
}

/// The same under either header.
pub fn write_rows_under(has_combat: bool, walk: &Walk, out: &mut Vec<u8>) {
    for (((tick, position), yaw), moment) in
        (0..).zip(&walk.positions).zip(&walk.yaws).zip(walk.fight.moments())
    {
        let [x, y, z] = position.map(|millimetres| f64::from(millimetres) / 1000.0);
        let time = f64::from(tick) / f64::from(TICKS_PER_SECOND);
        // Writing to memory cannot fail.
        write!(out, "{},{time},{x},{y},{z},{}", walk.agent, yaw.round() as u32 % 360).ok();
        if has_combat {
            write!(
                out,
                ",{},{},{}",
                from_thousandths(moment.health),
                moment.ammo,
                u8::from(moment.in_combat)
            )
            .ok();
        }
        out.push(b'\n');
    }
}

/// The recorded walks that are shown, as a whole file, at their own times.
pub fn write_people(people: &People, mut out: impl Write) -> std::io::Result<()> {
    writeln!(out, "agent,time,x,y,z,outcome")?;
    for walk in people.shown() {
        let (name, outcome) = (Text(&walk.name), walk.outcome.map_or("", Outcome::name));
        for (seconds, position) in walk.seconds.iter().zip(&walk.positions) {
            let [x, y, z] = position.map(|metres| Number(Some(metres)));
            writeln!(out, "{name},{seconds},{x},{y},{z},{outcome}")?;
        }
    }
    Ok(())
}
