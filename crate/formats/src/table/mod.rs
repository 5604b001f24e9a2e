//! The one reader and writer of CSV, however a person or a spreadsheet saved it.

mod number;
mod rows;
pub mod write;

use footfall_level::Problem;

use crate::text::quoted;
use number::Marks;
pub(crate) use rows::Row;
use rows::Rows;

/// Rows of titles and remarks that may stand above the header.
const PREAMBLE: usize = 60;
/// Rows that are looked at to learn the decimal mark.
const SAMPLE: usize = 500;

/// Rows of cells, from the first that its reader recognised.
pub(crate) struct Table<'a> {
    pub header: Row<'a>,
    rest: Rows<'a>,
    marks: Marks,
}

impl<'a> Table<'a> {
    /// Tries each separator until a row near the top passes `is_header`, so a title cannot mislead it.
    pub fn find(text: &'a str, is_header: impl Fn(&Row) -> bool) -> Option<Self> {
        let with = |separator: u8| {
            let mut rest = Rows::new(text, separator);
            let header = rest.by_ref().take(PREAMBLE).map_while(Result::ok).find(&is_header)?;
            let marks = Marks::learn(separator, rest.clone().take(SAMPLE).map_while(Result::ok));
            Some(Self { header, rest, marks })
        };
        // A header of one cell passes with any separator, so the one that splits it most is taken.
        let tables = [b'|', b'\t', b';', b','].into_iter().filter_map(with);
        tables.max_by_key(|table| table.header.cells.len())
    }

    /// Every row below the header that is not blank.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'a>, Problem>> {
        self.rest.clone()
    }

    /// The rows that hold data: not units, totals, remarks, or the header again where files were joined.
    pub fn records(&self) -> impl Iterator<Item = Result<Row<'a>, Problem>> {
        let rows = self.rows().skip(usize::from(self.units().is_some()));
        rows.filter(|row| !row.as_ref().is_ok_and(|row| self.is_aside(row)))
            .map(|row| self.within_header(row?))
    }

    fn is_aside(&self, row: &Row) -> bool {
        let first = row.cells.iter().find(|cell| !cell.is_empty()).map_or("", |cell| cell);
        let is_total = |word: &&str| first.trim_end_matches(':').eq_ignore_ascii_case(word);
        row.cells == self.header.cells
            || (row.cells.len() == 1 && first.starts_with('#'))
            || ["total", "totals", "sum", "average", "mean"].iter().any(is_total)
    }

    fn within_header(&self, row: Row<'a>) -> Result<Row<'a>, Problem> {
        let (cells, named) = (row.cells.len(), self.header.cells.len());
        if self.rest.separator == b',' && cells > named && self.is_number(row.cell(cells - 1)) {
            let cause = format!(
                "it has {cells} cells, but the header has {named}; if numbers have decimal commas, separate \
                 the cells with semicolons"
            );
            return Err(Problem::on_line(row.line, cause));
        }
        Ok(row)
    }

    /// The row below the header, if it is nothing but units such as `m` or `(s)`.
    fn units(&self) -> Option<Row<'a>> {
        let is_unit = |cell: &str| cell.chars().count() <= 14 && !cell.contains(|c: char| c.is_ascii_digit());
        self.rows().next()?.ok().filter(|row| row.cells.iter().all(|cell| is_unit(cell)))
    }

    /// The column's unit as a [`key`], from brackets in its name or from a row of units. Empty if it has none.
    pub fn unit(&self, column: usize) -> String {
        let in_name = self.header.cell(column).split_once(['(', '[']).map(|(_, unit)| key(unit));
        let in_row = || Some(key(self.units()?.cell(column).trim_start_matches(['(', '['])));
        in_name.or_else(in_row).unwrap_or_default()
    }

    pub fn is_number(&self, cell: &str) -> bool {
        self.marks.read(cell).is_ok()
    }

    /// A finite number. `name` is what an error calls the column.
    pub fn named_number(&self, row: &Row, column: usize, name: &str) -> Result<f64, Problem> {
        self.marks.read(row.cell(column)).map_err(|cause| row.problem(column, name, cause))
    }

    pub fn number(&self, row: &Row, column: usize) -> Result<f64, Problem> {
        self.named_number(row, column, self.header.cell(column))
    }

    pub fn number_within(&self, row: &Row, column: usize, [low, high]: [f64; 2]) -> Result<f64, Problem> {
        let number = self.number(row, column)?;
        if (low..=high).contains(&number) {
            return Ok(number);
        }
        let cause = format!("must be from {low} to {high}, not {}", quoted(row.cell(column)));
        Err(row.problem(column, self.header.cell(column), cause))
    }
}

/// A name as it is compared: its letters and digits in lower case, without a unit in brackets.
pub(crate) fn key(name: &str) -> String {
    let letters = name.chars().take(80).take_while(|letter| !matches!(letter, '(' | '['));
    letters.map(narrow).filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The ASCII twin of a full-width character.
fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
        _ => letter,
    }
}
