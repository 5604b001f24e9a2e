//! Users' text in SVG and HTML.

use std::fmt::{self, Write};

/// Stays text, between tags or in a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            // XML has no place for these, even as references.
            '\u{fffe}' | '\u{ffff}' => Ok(()),
            _ if letter.is_control() => out.write_char(' '),
            _ => out.write_char(letter),
        })
    }
}

/// As `writeln!` to a `String`, which cannot fail.
#[macro_export]
macro_rules! put {
    ($out:expr, $($arguments:tt)*) => {{
        std::fmt::Write::write_fmt(&mut *$out, format_args!($($arguments)*)).ok();
        $out.push('\n');
    }};
}
pub use put;
