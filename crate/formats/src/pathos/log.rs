//! Logs: one player's motives, positions and interactions, with the kind of each row in its first cell.

use std::io::{self, Cursor, Write};

use footfall_analysis::{MOST_SAMPLES, MOST_WALKS, PersonVisit, PersonWalk};
use footfall_level::{Level, Motive, Problem, limits, to_millimetres};
use footfall_sim::{TICKS_PER_SECOND, Walk};

use zip::write::SimpleFileOptions;

use crate::table::write::{Number, Text};
use crate::table::{Row, Table, key};
use crate::text::quoted;

/// A position's row in PathOS+: its kind, time, place, rotation and health.
const WIDEST_POSITION: usize = 9;

pub(crate) fn table(text: &str) -> Option<Table<'_>> {
    Table::find(text, |row| match &*key(row.cell(0)) {
        "header" => matches!(&*key(row.cell(1)), "sample" | "heuristics"),
        "position" | "interaction" => {
            row.cells.len() >= 5 && row.cell(1).starts_with(|c: char| c.is_ascii_digit())
        }
        _ => false,
    })
}

/// One walk, or several where logs were joined. The numbers stay as they are: no axis is mirrored.
pub(crate) fn read(
    table: &Table,
    name: &str,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<PersonWalk>, Problem> {
    let fresh = || PersonWalk { name: name.to_owned(), visits: Some(Vec::new()), ..PersonWalk::default() };
    let (mut walks, mut walk, mut is_warned) = (Vec::new(), fresh(), false);
    for (count, row) in std::iter::once(Ok(table.header.clone())).chain(table.rows()).enumerate() {
        let row = row?;
        if count > MOST_SAMPLES || walks.len() > MOST_WALKS {
            return Err(Problem::on_line(row.line, limits::too_many("rows", MOST_SAMPLES)));
        }
        let number = |column: usize, name| table.named_number(&row, column, name);
        match &*key(row.cell(0)) {
            "header" => {
                if !walk.positions.is_empty() {
                    walks.push(std::mem::replace(&mut walk, fresh()));
                }
                walk.traits = walk.traits.or(traits(table, &row));
            }
            "position" if row.cells.len() > WIDEST_POSITION => {
                let cause = "a position has too many cells; if numbers have decimal commas, separate the cells with semicolons";
                return Err(Problem::on_line(row.line, cause));
            }
            "position" => {
                let seconds = number(1, "time")?;
                if walk.seconds.last().is_some_and(|&last| seconds < last) {
                    return Err(row.problem(1, "time", "the time goes back"));
                }
                walk.seconds.push(seconds);
                walk.positions.push([number(2, "x")?, number(3, "y")?, number(4, "z")?].map(to_millimetres));
            }
            "interaction" => {
                // PathOS does not quote a name, so its commas part it into cells.
                let numbers = row.cells.iter().rev().take_while(|cell| table.is_number(cell)).count();
                let parts: Vec<&str> =
                    (2..(row.cells.len() - numbers).max(3)).map(|column| row.text(column)).collect();
                let visit = PersonVisit { entity: parts.join(", "), seconds: number(1, "time")? };
                walk.visits.get_or_insert_default().push(visit);
            }
            _ if std::mem::replace(&mut is_warned, true) => {}
            _ => warnings.push(Problem::on_line(
                row.line,
                format!("rows such as {} are left out", quoted(row.cell(0))),
            )),
        }
    }
    walks.push(walk);
    walks.retain(|walk| !walk.positions.is_empty());
    if walks.is_empty() {
        return Err(Problem::new("", "this PathOS log has no POSITION row"));
    }
    walks.iter_mut().for_each(crate::traces::begin_at_zero);
    Ok(walks)
}

/// From a header of names and values in turn, if it has all eight.
fn traits(table: &Table, row: &Row) -> Option<[f64; 8]> {
    let names = Motive::ALL.map(Motive::name).into_iter().chain(["experience"]);
    let values: Option<Vec<f64>> =
        names.map(|name| table.named_number(row, row.column(&[name])? + 1, name).ok()).collect();
    values?.try_into().ok()
}

/// The name that PathOS gives a player's log.
pub fn file_name(agent: u32) -> String {
    format!("agent-{agent}.csv")
}

/// Appends one player's log. A rotation is the x, y and z of a quaternion.
pub fn write(walk: &Walk, level: &Level, out: &mut Vec<u8>) {
    let seconds = |tick: u32| f64::from(tick) / f64::from(TICKS_PER_SECOND);
    // Writing to memory cannot fail.
    write!(
        out,
        "HEADER,SAMPLE,{TICKS_PER_SECOND}\nHEADER,HEURISTICS,EXPERIENCE,{},",
        walk.persona.experience
    )
    .ok();
    for motive in Motive::ALL {
        write!(out, "{},{},", motive.name().to_uppercase(), walk.persona.motive(motive)).ok();
    }
    out.push(b'\n');
    let mut visits = walk.visited.iter().peekable();
    for ((tick, position), yaw) in (0..).zip(&walk.positions).zip(&walk.yaws) {
        let [x, y, z] = position.map(|millimetres| f64::from(millimetres) / 1000.0);
        // The quaternion's fourth number is left out, and is positive for a yaw within half a turn.
        let turn = libm::sin(((f64::from(*yaw) + 180.0).rem_euclid(360.0) - 180.0).to_radians() / 2.0);
        writeln!(out, "POSITION,{},{x},{y},{z},0,{},0", seconds(tick), Number(Some(turn))).ok();
        while let Some(visit) = visits.next_if(|visit| visit.tick <= tick) {
            let entity = &level.entities[visit.entity as usize];
            let name = if entity.name.is_empty() { &entity.id } else { &entity.name };
            let name = name.replace(|letter: char| letter.is_control() || ",;\"".contains(letter), " ");
            let [x, y, z] = entity.at.map(|metres| Number(Some(metres)));
            writeln!(out, "INTERACTION,{},{},{x},{y},{z}", seconds(visit.tick), Text(&name)).ok();
        }
    }
}

/// Many logs as a zip.
pub struct Archive {
    zip: zip::ZipWriter<Cursor<Vec<u8>>>,
    unpacked_bytes: usize,
}

impl Default for Archive {
    fn default() -> Self {
        Self { zip: zip::ZipWriter::new(Cursor::default()), unpacked_bytes: 0 }
    }
}

impl Archive {
    pub fn add(&mut self, walk: &Walk, level: &Level) -> io::Result<()> {
        let mut log = Vec::new();
        write(walk, level, &mut log);
        self.unpacked_bytes += log.len();
        self.zip.start_file(file_name(walk.agent), SimpleFileOptions::default())?;
        self.zip.write_all(&log)
    }

    pub fn unpacked_bytes(&self) -> usize {
        self.unpacked_bytes
    }

    pub fn finish(self) -> io::Result<Vec<u8>> {
        Ok(self.zip.finish()?.into_inner())
    }
}
