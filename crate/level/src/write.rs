//! From a [`Level`] to its file's text.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{CompactFormatter, Formatter};

use crate::Level;

/// The level's own keys and their members get a line each. Anything deeper stays on its line, but for a lesson's steps.
const LINED_DEPTH: usize = 2;

impl Level {
    /// The level file, with one block, mesh, entity or note a line, so that it merges in git.
    pub fn to_text(&self) -> String {
        text_of(self)
    }
}

pub(crate) fn text_of(value: &impl Serialize) -> String {
    let mut text = Vec::new();
    value
        .serialize(&mut serde_json::Serializer::with_formatter(&mut text, Lines::default()))
        .expect("a level's keys are text, and memory takes any write");
    text.push(b'\n');
    String::from_utf8(text).expect("JSON is UTF-8")
}

#[derive(Default)]
struct Lines {
    depth: usize,
    in_lesson: bool,
}

impl Lines {
    fn lined_depth(&self) -> usize {
        LINED_DEPTH + usize::from(self.in_lesson)
    }

    fn open<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &str) -> io::Result<()> {
        self.depth += 1;
        out.write_all(bracket.as_bytes())
    }

    fn close<W: ?Sized + Write>(&mut self, out: &mut W, bracket: &str) -> io::Result<()> {
        self.depth -= 1;
        if self.depth < self.lined_depth() {
            write!(out, "\n{}", "  ".repeat(self.depth))?;
        }
        out.write_all(bracket.as_bytes())
    }

    fn member<W: ?Sized + Write>(&self, out: &mut W, first: bool) -> io::Result<()> {
        if self.depth <= self.lined_depth() {
            write!(out, "{}\n{}", if first { "" } else { "," }, "  ".repeat(self.depth))
        } else {
            out.write_all(if first { b"" } else { b", " })
        }
    }
}

impl Formatter for Lines {
    fn write_f64<W: ?Sized + Write>(&mut self, out: &mut W, value: f64) -> io::Result<()> {
        if value.fract() == 0.0 && value.abs() < 1e15 {
            self.write_i64(out, value as i64)
        } else {
            CompactFormatter.write_f64(out, value)
        }
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if self.depth == 1 {
            self.in_lesson = text == "lesson";
        }
        out.write_all(text.as_bytes())
    }

    fn begin_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "[")
    }

    fn end_array<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "]")
    }

    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.member(out, first)
    }

    fn begin_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.open(out, "{")
    }

    fn end_object<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        self.close(out, "}")
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.member(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// When two branches each add to a list and git keeps both sides, only the comma between them is missing.
pub(crate) fn rejoin_merged_lines(text: &str) -> String {
    let is_written = |line: &str| line.starts_with("    {\"id\": ");
    let mut joined = String::with_capacity(text.len());
    let mut lines = text.split_inclusive('\n').peekable();
    while let Some(line) = lines.next() {
        let (content, ending) = line.split_at(line.trim_end().len());
        let lacks_comma =
            is_written(line) && content.ends_with('}') && lines.peek().is_some_and(|next| is_written(next));
        joined.extend([content, if lacks_comma { "," } else { "" }, ending]);
    }
    joined
}
