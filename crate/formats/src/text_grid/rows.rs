//! A grid's text as rows of symbols.

use std::collections::BTreeMap;

use super::MOST_SYMBOLS;
use crate::text;

/// Rows and columns that tell what kind of text this is.
const SAMPLE: usize = 2_000;
/// Characters of a symbol between separators, such as a tile's number.
const LONGEST_SYMBOL: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    text: &'a str,
    separator: Option<char>,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str) -> Self {
        let parted = [',', ';', '\t', ' '].map(|separator| Self { text, separator: Some(separator) });
        parted.into_iter().find(|rows| rows.are_parted()).unwrap_or(Self { text, separator: None })
    }

    /// Each row that is not blank, with its line. An empty cell is a space.
    pub fn iter(self) -> impl Iterator<Item = (usize, impl Iterator<Item = &'a str>)> {
        // What a chat or a spreadsheet puts around the rows.
        let is_wrapping =
            |line: &str| line.starts_with("```") || (line.starts_with("sep=") && line.len() <= 5);
        text::indented_lines(self.text).filter(move |(_, line)| !is_wrapping(line)).map(
            move |(number, line)| {
                let cells = self.separator.into_iter().flat_map(move |separator| {
                    let line = if separator == ' ' { line.trim_start() } else { line };
                    let cells = line.split(separator).map(|cell| cell.trim().trim_matches('"'));
                    cells.map(|cell| if cell.is_empty() { " " } else { whole_number(cell).unwrap_or(cell) })
                });
                let letters = if self.separator.is_none() { line } else { "" };
                (number, cells.chain(letters.split_inclusive(|_| true)))
            },
        )
    }

    /// Columns and rows.
    pub fn size(self) -> (usize, usize) {
        let width = |row: &mut dyn Iterator<Item = &str>| {
            (1..).zip(row).filter(|(_, symbol)| *symbol != " ").last().map_or(0, |(column, _)| column)
        };
        self.iter().fold((0, 0), |(most, rows), (_, mut row)| (most.max(width(&mut row)), rows + 1))
    }

    /// Every row has several cells, and they are symbols but for a few slips.
    fn are_parted(self) -> bool {
        let (mut symbols, mut slips) = (0, 0);
        for (_, row) in self.iter().take(SAMPLE) {
            let cells: Vec<&str> = row.take(SAMPLE).collect();
            if cells.len() < 2 || (self.separator == Some(' ') && cells.contains(&" ")) {
                return false;
            }
            symbols += cells.iter().filter(|cell| is_symbol(cell) && **cell != " ").count();
            slips += cells.iter().filter(|cell| !is_symbol(cell)).count();
        }
        4 * slips < symbols
    }

    /// A grid is mostly two or three symbols, and prose and tables are not.
    pub fn look_like_a_grid(self) -> bool {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let mut widths = Vec::new();
        for (_, row) in self.iter().take(SAMPLE) {
            widths.push(row.take(SAMPLE).map(|symbol| *counts.entry(symbol).or_default() += 1).count());
            if counts.len() > MOST_SYMBOLS {
                return false;
            }
        }
        let is_binary = counts.keys().any(|symbol| symbol.contains(|letter: char| letter.is_control()));
        let is_even = widths.windows(2).all(|pair| pair[0] == pair[1]);
        let is_words =
            counts.keys().all(|symbol| symbol.chars().all(|own| own.is_alphabetic() || own == ' '));
        let total: usize = widths.iter().sum();
        let mut counts: Vec<usize> = counts.into_values().collect();
        counts.sort_unstable();
        let common: usize = counts.iter().rev().take(3).sum();
        !is_binary
            && widths.len() >= 2
            && total >= 6
            && 100 * common >= total * if is_even && !is_words { 60 } else { 80 }
    }
}

/// One character, or a tile's number.
pub(super) fn is_symbol(cell: &str) -> bool {
    cell.chars().nth(1).is_none() || (cell.len() <= LONGEST_SYMBOL && cell.parse::<i32>().is_ok())
}

/// `3.0` and `3,00` as `3`.
fn whole_number(cell: &str) -> Option<&str> {
    let (whole, fraction) = cell.split_once(['.', ','])?;
    (whole.parse::<i32>().is_ok() && !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0'))
        .then_some(whole)
}
