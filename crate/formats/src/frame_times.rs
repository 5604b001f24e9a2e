//! Frame times recorded in a game, as CSV: a place, a direction and milliseconds in each row.

use footfall_level::{Point, Problem, limits};

use crate::table::{Row, Table};
use crate::text::{self, quoted};
use crate::traces::{axes, scale_of};

const MOST_FRAMES: usize = 1_000_000;
const YAW: [&str; 9] =
    ["yaw", "direction", "heading", "facing", "angle", "dir", "yawdeg", "rotationy", "roty"];
const MILLISECONDS: [&str; 9] =
    ["ms", "framems", "frametime", "frametimems", "milliseconds", "millis", "deltams", "dt", "timems"];
const RATE: [&str; 3] = ["fps", "framerate", "framespersecond"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameTime {
    pub at: Point,
    /// Degrees.
    pub yaw: f64,
    pub ms: f64,
}

pub fn read(bytes: &[u8]) -> Result<Vec<FrameTime>, Problem> {
    let text = text::decode(bytes);
    let unknown = || Problem::new("", "frame times need a header such as x,y,z,yaw,ms");
    let table = Table::find(&text, |row| axes(row).is_some()).ok_or_else(unknown)?;
    let header = &table.header;
    let lacks =
        |what: &str| Problem::on_line(header.line, format!("no column gives {what}, as in x,y,z,yaw,ms"));
    let [x, y, z] = axes(header).ok_or_else(unknown)?;
    // A flat game calls the ground's axes x and y.
    let place = if z.is_none() { [x, None, y] } else { [x, y, z] };
    let place =
        place.map(|column| column.map(|column| (column, scale_of(&table.unit(column)).unwrap_or(1.0))));
    let yaw = header.column(&YAW).ok_or_else(|| lacks("the direction"))?;
    let degrees = if table.unit(yaw).starts_with("rad") { 1.0_f64.to_degrees() } else { 1.0 };
    let time = header.column(&MILLISECONDS);
    let speed = time.or(header.column(&RATE)).ok_or_else(|| lacks("the frame's time"))?;
    let unit = if matches!(&*table.unit(speed), "s" | "sec" | "seconds") { 1000.0 } else { 1.0 };

    let frame = |row: &Row| {
        let mut at = [0.0; 3];
        for (metres, (column, scale)) in at.iter_mut().zip(place).filter_map(|(own, axis)| Some((own, axis?)))
        {
            *metres = table.number_within(row, column, [-1e9, 1e9])? * scale;
        }
        let given = table.number(row, speed)?;
        let ms = if time.is_some() { given * unit } else { 1000.0 / given };
        if !(0.0..=1e6).contains(&ms) {
            let cause = format!("{} is no time that a frame can take", quoted(row.cell(speed)));
            return Err(row.problem(speed, header.cell(speed), cause));
        }
        Ok(FrameTime { at, yaw: table.number_within(row, yaw, [-1e9, 1e9])? * degrees, ms })
    };
    let mut frames = Vec::new();
    for row in table.records() {
        let row = row?;
        if frames.len() == MOST_FRAMES {
            return Err(Problem::on_line(row.line, limits::too_many("frames", MOST_FRAMES)));
        }
        frames.push(frame(&row)?);
    }
    if frames.is_empty() {
        return Err(Problem::on_line(header.line, "there are no frames below this header"));
    }
    Ok(frames)
}
