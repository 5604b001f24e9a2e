//! Numbers as people and spreadsheets write them: `1234.5`, `1,234.5`, `1.234,5`, `1 234,5`, `−2`, `50%`.

use super::{Row, narrow};
use crate::text::quoted;

/// Characters. Nothing longer is taken for a number.
const LONGEST: usize = 64;

/// Which marks a file is known to put before decimals. That settles whether `1,234` is near one or a thousand.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    point: bool,
    comma: bool,
}

impl Marks {
    pub fn learn<'a>(separator: u8, rows: impl Iterator<Item = Row<'a>>) -> Self {
        let mut marks = Self::default();
        for cell in rows.flat_map(|row| row.cells) {
            if cell.len() <= LONGEST && cell.chars().all(|c| c.is_ascii_digit() || "-+., \u{a0}".contains(c))
            {
                match certain_decimal_mark(&cell) {
                    Some('.') => marks.point = true,
                    Some(_) => marks.comma = true,
                    None => {}
                }
            }
        }
        // Semicolons hint at decimal commas, so with nothing else to go by, either mark is a decimal one.
        if separator == b';' && !marks.point && !marks.comma {
            Self { point: true, comma: true }
        } else {
            marks
        }
    }

    pub fn read(self, cell: &str) -> Result<f64, String> {
        if cell.is_empty() {
            return Err("a number is missing".to_owned());
        }
        let points_may_group = self.comma && !self.point;
        let plain = if points_may_group { None } else { cell.parse().ok() };
        let number = match plain {
            Some(number) => Some(number),
            None if cell.len() <= LONGEST => self.read_dressed(cell)?,
            None => None,
        };
        match number {
            Some(number) if number.is_finite() => Ok(number + 0.0),
            Some(_) => Err(format!("{} is not a finite number", quoted(cell))),
            None => Err(format!("{} is not a number", quoted(cell))),
        }
    }

    fn read_dressed(self, cell: &str) -> Result<Option<f64>, String> {
        let tidy = |letter| if matches!(letter, '−' | '–') { '-' } else { narrow(letter) };
        let text: String = cell.chars().map(tidy).collect();
        let bracketed = text.strip_prefix('(').and_then(|inside| inside.strip_suffix(')'));
        let (text, sign) =
            bracketed.or(text.strip_suffix('-')).map_or((&*text, 1.0), |inside| (inside, -1.0));
        let (text, parts) = text.strip_suffix('%').map_or((text, 1.0), |percent| (percent.trim_end(), 100.0));

        let decimal = match certain_decimal_mark(text) {
            Some(mark) => mark,
            None if text.matches(',').count() > 1 => '.',
            None if text.matches('.').count() > 1 => ',',
            None if text.contains(',') && self.comma => ',',
            None if text.contains(',') && !self.point => {
                let (small, large) = (text.replace(',', "."), text.replace(',', ""));
                return Err(format!("{} could be {small} or {large}; write one of those", quoted(cell)));
            }
            None if self.comma && !self.point => ',',
            None => '.',
        };
        let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
        let groups: Vec<&str> = whole.split(|c: char| c.is_whitespace() || ".,'’".contains(c)).collect();
        if groups[1..].iter().any(|group| group.len() != 3) {
            return Ok(None);
        }
        let mark = if fraction.is_empty() { "" } else { "." };
        Ok(format!("{}{mark}{fraction}", groups.concat())
            .parse()
            .ok()
            .map(|number: f64| sign * number / parts))
    }
}

/// The last mark of a number, unless it could just as well part thousands.
fn certain_decimal_mark(number: &str) -> Option<char> {
    let at = number.rfind(['.', ','])?;
    let (whole, mark, fraction) = (&number[..at], char::from(number.as_bytes()[at]), &number[at + 1..]);
    let whole = whole.trim_start_matches(['-', '+']);
    let may_group = fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    (!whole.contains(mark) && !fraction.is_empty() && !may_group).then_some(mark)
}
