//! Writing CSV.

use std::fmt;

/// A user's text as one cell, which a spreadsheet shows as it is and never runs as a formula.
pub struct Text<'a>(pub &'a str);

pub(super) fn looks_like_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let guard = if looks_like_formula(self.0) { "'" } else { "" };
        if self.0.contains([',', ';', '\t', '"', '\n', '\r']) {
            write!(out, "\"{guard}{}\"", self.0.replace('"', "\"\""))
        } else {
            write!(out, "{guard}{}", self.0)
        }
    }
}

/// A number to three decimal places at most, or an empty cell.
pub struct Number(pub Option<f64>);

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.map_or(Ok(()), |number| write!(out, "{}", footfall_level::to_millimetres(number)))
    }
}
