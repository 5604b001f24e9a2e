//! A map's entities and the planes of their brushes. The Standard and Valve 220 formats differ only after a face's
//! texture, where nothing matters here.

use footfall_level::{Problem, limits};
use glam::DVec3;

use super::tokens::{Token, Tokens};
use crate::import::{Import, Input};
use crate::text::quoted;

/// Lights and other things that are left out count too.
const MOST_ENTITIES: usize = 100_000;
const MOST_KEYS: usize = 1_000_000;
/// Building a brush takes time that grows with the square of its faces.
pub(super) const MOST_FACES: usize = 1_024;

pub(super) struct MapEntity<'a> {
    pub line: usize,
    /// In lower case.
    pub class: String,
    keys: Vec<(&'a str, &'a str)>,
    pub brushes: Vec<MapBrush<'a>>,
}

pub(super) struct MapBrush<'a> {
    pub line: usize,
    /// That of the first face which is drawn. It tells what the whole brush is.
    pub texture: &'a str,
    /// Three points of each face, clockwise seen from outside.
    pub planes: Vec<[DVec3; 3]>,
}

impl<'a> MapEntity<'a> {
    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.keys.iter().rev().find(|(own, _)| own.trim().eq_ignore_ascii_case(key)).map(|(_, value)| *value)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        number(self.text(key)?.trim())
    }

    pub fn vector(&self, key: &str) -> Option<DVec3> {
        let mut numbers = self.text(key)?.split_whitespace().map(number);
        Some(DVec3::new(numbers.next()??, numbers.next()??, numbers.next()??))
    }

    pub fn has_flag(&self, flag: u32) -> bool {
        self.number("spawnflags").unwrap_or(0.0) as u32 & flag != 0
    }
}

/// Some editors write the decimal comma of their machine's language.
fn number(word: &str) -> Option<f64> {
    let number = word.parse().or_else(|_| word.replace(',', ".").replace('−', "-").parse::<f64>());
    number.ok().filter(|number| number.is_finite())
}

/// JSON begins alike, but has a colon after its first key.
pub(crate) fn is_one(input: &Input) -> bool {
    let mut tokens = Tokens::new(input.text());
    tokens.skip("{")
        && match (tokens.take(), tokens.take()) {
            (Token::Quoted(_), Token::Quoted(_)) | (Token::Word("{"), Token::Word("(")) => true,
            _ => input.has_extension("map") && !input.text().contains("\":"),
        }
}

pub(super) fn entities<'a>(text: &'a str, import: &mut Import) -> Result<Vec<MapEntity<'a>>, Problem> {
    let mut parser = Parser { tokens: Tokens::new(text), import, entities: Vec::new(), keys: 0, faces: 0 };
    loop {
        let line = parser.tokens.line();
        match parser.tokens.take() {
            Token::End => return Ok(parser.entities),
            Token::Word("{") => parser.entity(line)?,
            Token::Word(word) | Token::Quoted(word) => {
                return Err(Problem::on_line(
                    line,
                    format!("an entity must begin with {{, not {}", quoted(word)),
                ));
            }
        }
    }
}

struct Parser<'a, 'import, 'files> {
    tokens: Tokens<'a>,
    import: &'import mut Import<'files>,
    entities: Vec<MapEntity<'a>>,
    keys: usize,
    faces: usize,
}

impl<'a> Parser<'a, '_, '_> {
    fn entity(&mut self, line: usize) -> Result<(), Problem> {
        let blank = |line| MapEntity { line, class: String::new(), keys: Vec::new(), brushes: Vec::new() };
        let mut entity = blank(line);
        loop {
            let line = self.tokens.line();
            if self.tokens.peek() == Token::Word("(") {
                entity.brushes.extend(self.brush(line)?);
                continue;
            }
            match self.tokens.take() {
                Token::Word("}") => return self.finish(entity),
                Token::Word("{") if matches!(self.tokens.peek(), Token::Quoted(_)) => {
                    self.import.warn(Problem::on_line(line, "a } is missing before this entity"));
                    self.finish(std::mem::replace(&mut entity, blank(line)))?;
                }
                Token::Word("{") => entity.brushes.extend(self.brush(line)?),
                Token::Quoted(key) => match self.tokens.peek() {
                    Token::Quoted(value) if self.tokens.line() == line => {
                        self.tokens.take();
                        self.keys += 1;
                        at_most(line, "keys", self.keys, MOST_KEYS)?;
                        entity.keys.push((key, value));
                    }
                    _ => self
                        .import
                        .warn(Problem::on_line(line, format!("the key {} has no value", quoted(key)))),
                },
                Token::Word(word) => {
                    self.import.warn(Problem::on_line(
                        line,
                        format!("{} is not understood and is left out", quoted(word)),
                    ));
                }
                Token::End => {
                    let cause = format!(
                        "the file ends inside the entity that begins on line {}; it may be cut short",
                        entity.line
                    );
                    return Err(Problem::on_line(line, cause));
                }
            }
        }
    }

    fn finish(&mut self, mut entity: MapEntity<'a>) -> Result<(), Problem> {
        at_most(entity.line, "entities", self.entities.len() + 1, MOST_ENTITIES)?;
        entity.class = entity.text("classname").unwrap_or("no classname").trim().to_lowercase();
        self.entities.push(entity);
        Ok(())
    }

    /// `None` for one that cannot be read, which is passed over.
    fn brush(&mut self, line: usize) -> Result<Option<MapBrush<'a>>, Problem> {
        if matches!(self.tokens.peek(), Token::Word(word) if word.to_lowercase().starts_with("patchdef")) {
            self.import.leave_out("curved patches", 1);
            while !self.tokens.skip("}") && self.tokens.take() != Token::End {}
            self.tokens.skip("}");
            return Ok(None);
        }
        let mut brush = MapBrush { line, texture: "", planes: Vec::new() };
        let mut fault = None;
        // Where a brush's } is missing, the next { ends it.
        while !self.tokens.skip("}") && !matches!(self.tokens.peek(), Token::End | Token::Word("{")) {
            let line = self.tokens.line();
            match self.face(line) {
                Ok((plane, texture)) => {
                    self.faces += 1;
                    at_most(line, "faces", self.faces, limits::TRIANGLES / 2)?;
                    brush.planes.push(plane);
                    if brush.texture.is_empty() || super::kinds::is_skip(brush.texture) {
                        brush.texture = texture;
                    }
                }
                Err(cause) => {
                    fault.get_or_insert(Problem::on_line(line, cause));
                    while self.tokens.line() == line
                        && !matches!(self.tokens.peek(), Token::End | Token::Word("}"))
                    {
                        self.tokens.take();
                    }
                }
            }
        }
        let Some(Problem { place, cause }) = fault else { return Ok(Some(brush)) };
        leave_out_brush(
            self.import,
            Problem::new(place, format!("{cause}, so the brush that begins on line {line} is left out")),
        );
        Ok(None)
    }

    fn face(&mut self, line: usize) -> Result<([DVec3; 3], &'a str), String> {
        let form = || "a face must begin with three points, each as ( x y z )".to_owned();
        let mut plane = [DVec3::ZERO; 3];
        for point in &mut plane {
            self.tokens.skip("(").then_some(()).ok_or_else(form)?;
            for axis in 0..3 {
                point[axis] = match self.tokens.peek() {
                    Token::Word(word) if !"(){}".contains(word) && self.tokens.line() == line => {
                        number(word).ok_or_else(|| format!("{} is not a finite number", quoted(word)))?
                    }
                    _ => return Err(form()),
                };
                self.tokens.take();
            }
            self.tokens.skip(")").then_some(()).ok_or_else(form)?;
        }
        let texture = self.tokens.texture();
        while !matches!(self.tokens.peek(), Token::End | Token::Word("(" | "{" | "}")) {
            self.tokens.take();
        }
        Ok((plane, texture))
    }
}

pub(super) fn leave_out_brush(import: &mut Import, why: Problem) {
    import.warn(why);
    import.leave_out("bad brushes", 1);
}

fn at_most(line: usize, things: &str, count: usize, limit: usize) -> Result<(), Problem> {
    if count > limit { Err(Problem::on_line(line, limits::too_many(things, limit))) } else { Ok(()) }
}
