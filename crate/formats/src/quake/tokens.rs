//! A map's text as words, each with its line.

use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    /// A bracket, a number or a name.
    Word(&'a str),
    Quoted(&'a str),
    End,
}

#[derive(Clone, Copy)]
struct Place<'a> {
    line: usize,
    rest: &'a str,
}

pub(super) struct Tokens<'a> {
    lines: Box<dyn Iterator<Item = (usize, &'a str)> + 'a>,
    /// Where the next token begins.
    place: Place<'a>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { lines: Box::new(text::lines(text)), place: Place { line: 1, rest: "" } };
        tokens.advance(0);
        tokens
    }

    /// That of the next token.
    pub fn line(&self) -> usize {
        self.place.line
    }

    pub fn peek(&self) -> Token<'a> {
        self.scan().0
    }

    pub fn take(&mut self) -> Token<'a> {
        let (token, length) = self.scan();
        self.advance(length);
        token
    }

    /// Takes the next token if it is this word.
    pub fn skip(&mut self, word: &str) -> bool {
        let is_next = self.peek() == Token::Word(word);
        if is_next {
            self.take();
        }
        is_next
    }

    /// A texture's name may hold any bracket, as `{fence` does.
    pub fn texture(&mut self) -> &'a str {
        let rest = self.place.rest;
        let (name, length) = match self.scan() {
            (Token::Quoted(name), length) => (name, length),
            _ => rest
                .split_whitespace()
                .next()
                .filter(|&name| !matches!(name, "(" | "}"))
                .map_or(("", 0), |name| (name, name.len())),
        };
        self.advance(length);
        name
    }

    fn scan(&self) -> (Token<'a>, usize) {
        let rest = self.place.rest;
        if let Some(inside) = rest.strip_prefix('"') {
            // A backslash before the line's last quote ends a Windows path, and escapes nothing.
            let closes = |&at: &usize| !inside[..at].ends_with('\\') || at + 1 == inside.len();
            let end = inside.match_indices('"').map(|(at, _)| at).find(closes).unwrap_or(inside.len());
            return (Token::Quoted(&inside[..end]), rest.len().min(end + 2));
        }
        let end = rest.find(|letter: char| letter.is_whitespace() || "(){}[]\"".contains(letter));
        match end.unwrap_or(rest.len()).max(1) {
            _ if rest.is_empty() => (Token::End, 0),
            length => (Token::Word(&rest[..length]), length),
        }
    }

    fn advance(&mut self, bytes: usize) {
        self.place.rest = self.place.rest[bytes..].trim_start();
        while self.place.rest.is_empty()
            || self.place.rest.starts_with("//")
            || self.place.rest.starts_with(';')
        {
            self.place.rest = "";
            let Some((line, rest)) = self.lines.next() else { return };
            self.place = Place { line, rest };
        }
    }
}
