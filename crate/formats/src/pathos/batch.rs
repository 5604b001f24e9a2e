//! A batch: a row for each player, with its experience and its seven motives.

use footfall_level::{Motive, Motives, Problem, limits};
use serde::Serialize;

use crate::table::{Row, Table};
use crate::text;

/// For a motive that the file has no column for.
const MIDDLING: f64 = 0.5;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BatchPlayer {
    /// Empty unless the file has a column of names.
    pub name: String,
    /// In the order of [`Motive::ALL`], each from 0 to 1.
    pub motives: Motives,
    /// From 0 to 1.
    pub experience: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BatchFile {
    /// At least one.
    pub players: Vec<BatchPlayer>,
    pub warnings: Vec<Problem>,
}

pub(crate) fn table(text: &str) -> Option<Table<'_>> {
    Table::find(text, |row| Motive::ALL.iter().any(|motive| row.column(&[motive.name()]).is_some()))
}

/// Errors and warnings name the line, but not the file.
pub fn read(bytes: &[u8]) -> Result<BatchFile, Problem> {
    crate::check_size(bytes.len() as u64)?;
    let text = text::decode(bytes);
    let no_header = || {
        let names = Motive::ALL.map(Motive::name).join(", ");
        Problem::new(
            "",
            format!("this is not a table of players: no row names the columns experience, {names}"),
        )
    };
    from_table(&table(&text).ok_or_else(no_header)?)
}

pub(crate) fn from_table(table: &Table) -> Result<BatchFile, Problem> {
    let header = &table.header;
    let name = header.column(&["name", "player", "agent", "persona", "profile"]);
    let experience = header.column(&["experience", "exp", "experiencescale", "skill"]);
    let motives = Motive::ALL.map(|motive| header.column(&[motive.name()]));
    let value = |row: &Row, column: Option<usize>| {
        column.map_or(Ok(MIDDLING), |column| table.number_within(row, column, [0.0, 1.0]))
    };

    let mut players = Vec::new();
    for row in table.records() {
        let row = row?;
        if players.len() == limits::AGENTS as usize {
            return Err(Problem::on_line(row.line, limits::too_many("players", players.len())));
        }
        let name = name.map_or("", |column| row.text(column)).to_owned();
        let mut player = BatchPlayer { name, motives: [0.0; 7], experience: value(&row, experience)? };
        for (motive, column) in player.motives.iter_mut().zip(motives) {
            *motive = value(&row, column)?;
        }
        players.push(player);
    }
    if players.is_empty() {
        return Err(Problem::on_line(header.line, "there are no players below this header"));
    }

    let columns = Motive::ALL.map(Motive::name).into_iter().zip(motives).chain([("experience", experience)]);
    let missing: Vec<&str> = columns.filter(|(_, column)| column.is_none()).map(|(name, _)| name).collect();
    let warning = (!missing.is_empty()).then(|| {
        Problem::on_line(
            header.line,
            format!("no column for {}, so everyone gets {MIDDLING}", missing.join(", ")),
        )
    });
    Ok(BatchFile { players, warnings: warning.into_iter().collect() })
}
