//! Which column of a playtest's table is which.

use footfall_level::{Point, Problem};
use footfall_sim::Outcome;

use crate::table::{Row, Table, key};
use crate::text::quoted;

const WHO: [&str; 10] =
    ["agent", "player", "person", "participant", "tester", "user", "subject", "student", "walk", "name"];
/// One person may have made several walks.
const OCCASIONS: [&str; 8] = ["level", "map", "maze", "scene", "session", "run", "trial", "attempt"];
const SECONDS: [&str; 13] = [
    "time",
    "t",
    "seconds",
    "secs",
    "sec",
    "times",
    "timesec",
    "timeseconds",
    "elapsed",
    "elapsedtime",
    "elapsedseconds",
    "gametime",
    "timestamp",
];
const MILLISECONDS: [&str; 6] = ["timems", "ms", "millis", "milliseconds", "elapsedms", "timestampms"];
/// Milliseconds since 1970 are far past this, and seconds will not be for thousands of years.
const EPOCH_MILLISECONDS: f64 = 1e11;

/// Where a row's positions are.
pub(super) enum Place {
    /// The column and the metres in a unit of x, y and z. Only x is always there.
    Axes([Option<(usize, f64)>; 3]),
    /// A whole walk, as `column:row` cells of a grid.
    Path(usize),
}

pub(super) struct Columns {
    pub place: Place,
    /// With the seconds in its unit.
    pub time: Option<(usize, f64)>,
    /// Together they tell one walk from another.
    pub names: Vec<usize>,
    outcome: Option<usize>,
}

fn axis(header: &Row, axis: &str) -> Option<usize> {
    let before =
        ["", "pos", "position", "loc", "location", "player", "world"].map(|word| format!("{word}{axis}"));
    let after = ["pos", "position", "m", "coord"].map(|word| format!("{axis}{word}"));
    header.column(&before.iter().chain(&after).map(String::as_str).collect::<Vec<_>>())
}

pub(crate) fn axes(header: &Row) -> Option<[Option<usize>; 3]> {
    let [x, y, z] = ["x", "y", "z"].map(|name| axis(header, name));
    (x.is_some() && y.or(z).is_some()).then_some([x, y, z])
}

/// The table, if it holds positions in time, and is not a list of things that stand still.
pub(crate) fn table(text: &str) -> Option<Table<'_>> {
    let table = Table::find(text, |row| {
        axes(row).is_some() || (row.cells.len() > 1 && row.column(&["path"]).is_some())
    })?;
    let Columns { place, time, .. } = Columns::new(&table);
    let fits = |row: Row| match place {
        Place::Axes(_) => row.cells.len() > 1 && (time.is_some() || table.header.column(&["type"]).is_none()),
        Place::Path(column) => {
            row.cell(column).split_once(':').is_some_and(|(first, _)| table.is_number(first))
        }
    };
    let fits = table.records().next().and_then(Result::ok).is_none_or(fits);
    fits.then_some(table)
}

/// The metres or seconds in a unit.
pub(crate) fn scale_of(unit: &str) -> Option<f64> {
    match unit {
        "ms" | "milliseconds" | "mm" => Some(0.001),
        "cm" => Some(0.01),
        "ft" | "feet" => Some(0.3048),
        "min" | "minutes" => Some(60.0),
        _ => None,
    }
}

impl Columns {
    pub fn new(table: &Table) -> Self {
        let header = &table.header;
        let with_unit = |column: usize, usual: f64| (column, scale_of(&table.unit(column)).unwrap_or(usual));
        let place = match axes(header) {
            Some(axes) => Place::Axes(axes.map(|column| Some(with_unit(column?, 1.0)))),
            None => Place::Path(header.column(&["path"]).unwrap_or(0)),
        };
        let seconds = header.column(&SECONDS).map(|column| with_unit(column, 1.0));
        let time = seconds.or(header.column(&MILLISECONDS).map(|column| (column, 0.001)));

        let named = |word: &&str| header.column(&[word, &format!("{word}id"), &format!("{word}name")]);
        // A bare id may as well number the rows.
        let repeats = |&column: &usize| {
            let ids: Vec<Row> = table.records().take(200).flatten().collect();
            ids.iter().skip(1).any(|row| row.cell(column) == ids[0].cell(column))
        };
        let who = WHO.iter().find_map(named).or(header.column(&["id"]).filter(repeats));
        let names = who.into_iter().chain(OCCASIONS.iter().filter_map(named)).collect();
        Self {
            place,
            time,
            names,
            outcome: header.column(&["outcome", "result", "finished", "completed", "endsonexit"]),
        }
    }

    /// Such as `Ann`, `agent 3` or `p01, maze 2`.
    pub fn name(&self, table: &Table, row: &Row) -> String {
        let part = |&column: &usize| match table.number(row, column) {
            Ok(number) if row.cell(column).len() < 12 => {
                format!("{} {number}", table.header.text(column).to_lowercase())
            }
            _ => row.text(column).replace(char::is_control, " "),
        };
        let parts: Vec<String> = self.names.iter().map(part).filter(|part| !part.is_empty()).collect();
        parts.join(", ")
    }

    pub fn outcome(&self, table: &Table, row: &Row) -> Option<Outcome> {
        let column = self.outcome?;
        let word =
            table.number(row, column).map_or_else(|_| key(row.cell(column)), |number| number.to_string());
        let is_yes = matches!(&*word, "1" | "true" | "yes" | "won" | "win" | "completed");
        Outcome::ALL
            .into_iter()
            .find(|outcome| key(outcome.name()) == word)
            .or(is_yes.then_some(Outcome::Finished))
    }
}

/// From a number, a clock such as `1:02.5`, or a date and time such as `2025-03-01T10:15:02.5Z`.
pub(super) fn seconds(table: &Table, row: &Row, (column, unit): (usize, f64)) -> Result<f64, Problem> {
    let cell = row.cell(column);
    if !cell.contains(':') {
        let number = table.number(row, column)?;
        return Ok(number * if number > EPOCH_MILLISECONDS { 0.001 } else { unit });
    }
    let (date, time) = cell.split_once(['T', ' ']).unwrap_or(("", cell));
    let time = time.split(['Z', '+', '-']).next().unwrap_or(time).replace(',', ".");
    let clock =
        time.split(':').try_fold(0.0, |sum, part| Some(sum * 60.0 + part.trim().parse::<f64>().ok()?));
    let days = if date.is_empty() { Some(0.0) } else { day_number(date) };
    let seconds =
        days.zip(clock).map(|(days, clock)| days * 86_400.0 + clock).filter(|seconds| seconds.is_finite());
    seconds.ok_or_else(|| {
        let cause = format!("{} is not a time such as 12.5, 1:02.5 or 2025-03-01 10:15:02", quoted(cell));
        row.problem(column, table.header.cell(column), cause)
    })
}

/// Counts the days of the calendar, with years that begin in March so that leap days come last.
fn day_number(date: &str) -> Option<f64> {
    let parts: Option<Vec<u16>> = date.split('-').map(|part| part.parse().ok()).collect();
    let [year, month, day] = <[u16; 3]>::try_from(parts?).ok()?.map(i32::from);
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    Some(f64::from(365 * year + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day))
}

/// The middles of the cells, as x and the other flat axis.
pub(super) fn cells(row: &Row, column: usize) -> impl Iterator<Item = Result<Point, Problem>> {
    row.cell(column).split_whitespace().map(move |pair| {
        let middle = |text: &str| Some(f64::from(text.parse::<i32>().ok()?) + 0.5);
        let point = pair.split_once(':').and_then(|(x, z)| Some([middle(x)?, 0.0, middle(z)?]));
        point
            .ok_or_else(|| row.problem(column, "path", format!("{} is not a cell such as 3:7", quoted(pair))))
    })
}
