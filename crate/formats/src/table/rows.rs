//! From text to rows of cells.

use std::borrow::Cow;

use footfall_level::{Problem, limits};

use super::key;
use crate::text::is_padding;

/// Cells of one row. A file of bare separators would otherwise take many times its size.
const WIDEST: usize = 10_000;

/// A row that is not blank. Its cells are trimmed, and empty ones at its end are left out.
#[derive(Clone, Debug)]
pub(crate) struct Row<'a> {
    /// Where it begins, from 1.
    pub line: usize,
    pub cells: Vec<Cow<'a, str>>,
}

impl Row<'_> {
    /// Empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    /// A user's text, without the apostrophe that kept a spreadsheet from running it.
    pub fn text(&self, column: usize) -> &str {
        let cell = self.cell(column);
        cell.strip_prefix('\'').filter(|rest| super::write::looks_like_formula(rest)).unwrap_or(cell)
    }

    /// In a header: the column with the first of `keys` that any has.
    pub fn column(&self, keys: &[&str]) -> Option<usize> {
        let own: Vec<String> = self.cells.iter().map(|cell| key(cell)).collect();
        keys.iter().find_map(|wanted| own.iter().position(|own| own == wanted))
    }

    pub fn problem(&self, column: usize, name: &str, cause: impl Into<String>) -> Problem {
        let name: String = name.chars().take(40).collect();
        let name = if name.is_empty() { name } else { format!(" ({name})") };
        Problem::new(format!("line {}, column {}{name}", self.line, column + 1), cause)
    }
}

#[derive(Clone)]
pub(super) struct Rows<'a> {
    rest: &'a str,
    line: usize,
    pub separator: u8,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, separator: u8) -> Self {
        Self { rest: text, line: 1, separator }
    }

    /// Takes the text up to the next separator or line end.
    fn bare(&mut self) -> &'a str {
        let end = self.rest.bytes().position(|byte| byte == self.separator || byte == b'\n' || byte == b'\r');
        let (cell, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        cell
    }

    fn cell(&mut self) -> Result<Cow<'a, str>, Problem> {
        self.rest = self.rest.trim_start_matches([' ', '\u{feff}']);
        let Some(inside) = self.rest.strip_prefix('"') else {
            return Ok(Cow::Borrowed(self.bare().trim_matches(is_padding)));
        };
        let mut end = 0;
        loop {
            let never_closed = || Problem::on_line(self.line, "a quote opens here and is never closed");
            end += inside[end..].find('"').ok_or_else(never_closed)?;
            if !inside[end + 1..].starts_with('"') {
                break;
            }
            end += 2;
        }
        let quoted = &inside[..end];
        self.line += quoted.matches(['\n', '\r']).count() - quoted.matches("\r\n").count();
        self.rest = &inside[end + 1..];
        let cell = quoted.replace("\"\"", "\"") + self.bare();
        Ok(Cow::Owned(cell.trim_matches(is_padding).to_owned()))
    }

    fn row(&mut self) -> Result<Row<'a>, Problem> {
        let mut row = Row { line: self.line, cells: Vec::new() };
        let mut column = 0;
        loop {
            let cell = self.cell()?;
            if !cell.is_empty() {
                if column >= WIDEST {
                    return Err(Problem::on_line(row.line, limits::too_many("columns", WIDEST)));
                }
                row.cells.resize(column, Cow::Borrowed(""));
                row.cells.push(cell);
            }
            column += 1;
            match self.rest.strip_prefix(char::from(self.separator)) {
                Some(rest) => self.rest = rest,
                None => break,
            }
        }
        let line_end = if self.rest.starts_with("\r\n") { 2 } else { self.rest.len().min(1) };
        self.rest = &self.rest[line_end..];
        self.line += 1;
        Ok(row)
    }
}

impl<'a> Iterator for Rows<'a> {
    type Item = Result<Row<'a>, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            match self.row() {
                // A table copied from a chat keeps its code fence.
                Ok(row) if row.cells.is_empty() || row.cell(0).starts_with("```") => {}
                Ok(row) => return Some(Ok(row)),
                Err(problem) => {
                    self.rest = "";
                    return Some(Err(problem));
                }
            }
        }
        None
    }
}
