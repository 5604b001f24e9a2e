//! Any JSON value. Each part is predicted from what stood at the same place in earlier members of a list.

use std::collections::BTreeMap;

use footfall_level::Gather;
use serde_json::{Map, Number, Value};

use super::words::WORDS;
use super::{Coded, Model, Refused, Topic, hash, require};

const DEEPEST: u32 = 32;
/// What a number is written with, besides digits.
const SIGNS: [u8; 4] = *b".-e+";

/// Packs `given`, or unpacks a value if it is null.
pub(crate) fn tree(model: &mut Model, given: &Value) -> Coded<Value> {
    let mut tree = Tree {
        model,
        words: Vec::new(),
        numbered: BTreeMap::new(),
        last_at: BTreeMap::new(),
        last_text: String::new(),
        last_number: 0,
    };
    WORDS.split(' ').for_each(|word| tree.learn(word));
    tree.value(Place { path: 0, key: 0, depth: 0 }, 0, given)
}

/// Where a value stands, with all members of a list alike.
#[derive(Clone, Copy)]
struct Place {
    path: u32,
    /// Only the end of the path, which `blocks[].at` and `entities[].at` share.
    key: u32,
    depth: u32,
}

struct Tree<'a> {
    model: &'a mut Model,
    words: Vec<String>,
    numbered: BTreeMap<String, u32>,
    /// The last text or number at each path.
    last_at: BTreeMap<u32, String>,
    last_text: String,
    /// As a hash.
    last_number: u32,
}

fn hash_of(text: &[u8]) -> u32 {
    hash(text.iter().map(|&byte| byte.into()))
}

/// `wall-9` gives `wall-10`, and `wall` gives `wall-2`.
fn successor(text: &str) -> String {
    let stem = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    match text[stem.len()..].parse::<u32>() {
        Ok(number) => format!("{stem}{}", u64::from(number) + 1),
        Err(_) => format!("{text}-2"),
    }
}

/// What `earlier` has next, if it begins as `so_far` does.
fn continuation(earlier: &str, so_far: &[u8]) -> u32 {
    earlier
        .as_bytes()
        .strip_prefix(so_far)
        .map_or(0, |rest| rest.first().map_or(1, |&next| u32::from(next) + 2))
}

impl Tree<'_> {
    /// `index` is the value's place in its list.
    fn value(&mut self, place: Place, index: u32, given: &Value) -> Coded<Value> {
        require(place.depth < DEEPEST)?;
        let kind = match given {
            Value::Number(_) => 0,
            Value::String(_) => 1,
            Value::Array(_) => 2,
            Value::Object(_) => 3,
            Value::Bool(truth) => 4 + u32::from(*truth),
            Value::Null => 6,
        };
        Ok(match self.model.bits(Topic::Shape, &[place.path, place.key, 0], 3, kind)? {
            0 => {
                // Most lists of numbers are points, or runs of points.
                let [path, key] = [place.path, place.key].map(|part| hash([part, index % 3]));
                Value::Number(self.number(Place { path, key, ..place }, given)?)
            }
            1 => Value::String(self.text(place, given.as_str().unwrap_or_default())?),
            2 => Value::Array(self.list(place, given.as_array().map_or(&[], Vec::as_slice))?),
            3 => Value::Object(self.object(place, given)?),
            kind @ (4 | 5) => Value::Bool(kind == 5),
            _ => Value::Null,
        })
    }

    fn list(&mut self, place: Place, given: &[Value]) -> Coded<Vec<Value>> {
        let length = self.model.whole(Topic::Shape, &[place.path, place.key, 0], given.len() as u32)?;
        let inner = Place { path: hash([place.path]), key: hash([place.key]), depth: place.depth + 1 };
        (0..length)
            .map(|index| self.value(inner, index, given.get(index as usize).unwrap_or_default()))
            .collect()
    }

    fn object(&mut self, place: Place, given: &Value) -> Coded<Map<String, Value>> {
        let sorted: BTreeMap<_, _> = given.as_object().into_iter().flatten().gather();
        let mut members = sorted.into_iter();
        let (mut object, mut key) = (Map::new(), 0);
        loop {
            let member = members.next();
            let contexts = [hash([place.path, key]), key];
            if !self.model.bit(Topic::Word, &contexts, 0, member.is_some())? {
                return Ok(object);
            }
            let name = self.word(contexts, "", member.map_or("", |(name, _)| name))?;
            key = hash_of(name.as_bytes());
            let inner = Place { path: hash([place.path, key]), key, depth: place.depth + 1 };
            object.insert(name, self.value(inner, 0, member.map(|(_, value)| value).unwrap_or_default())?);
        }
    }

    fn text(&mut self, place: Place, given: &str) -> Coded<String> {
        let last = self.last_at.remove(&place.path).unwrap_or_default();
        let contexts = [place.path, hash([place.path, hash_of(last.as_bytes())])];
        let next = successor(&last);
        let text = if self.model.bit(Topic::Repeat, &contexts, 0, given == last)? {
            last
        } else if self.model.bit(Topic::Repeat, &contexts, 1, given == next)? {
            next
        } else {
            self.word(contexts, &last, given)?
        };
        self.model.spend(text.len())?;
        self.last_text.clone_from(&text);
        self.last_at.insert(place.path, text.clone());
        Ok(text)
    }

    /// Text by its number if it has come before, and otherwise letter by letter. It may begin as `like` does.
    fn word(&mut self, [first, second]: [u32; 2], like: &str, given: &str) -> Coded<String> {
        let (contexts, number) = ([first, second, 0], self.numbered.get(given).copied());
        if self.model.bit(Topic::Word, &contexts, 1, number.is_some())? {
            let number = self.model.whole(Topic::Word, &contexts, number.unwrap_or_default())?;
            let word = self.words.get(number as usize).ok_or(Refused)?;
            self.model.spend(word.len())?;
            return Ok(word.clone());
        }
        let mut letters = Vec::new();
        loop {
            let (at, next) = (letters.len(), given.as_bytes().get(letters.len()));
            let tail = |length: usize| hash_of(&letters[at.saturating_sub(length)..]);
            // A name is often its id with other capitals and spaces.
            let beside = self.last_text.as_bytes().get(at).map_or(0, |&letter| letter.into());
            let since_dash = letters.iter().rev().take(16).take_while(|&&letter| letter != b'-').count();
            let contexts = [
                0,
                hash([first, since_dash as u32]),
                tail(1),
                tail(2),
                tail(4),
                continuation(like, &letters),
                hash([first, beside]),
            ];
            if !self.model.bit(Topic::Letter, &contexts, 0, next.is_some())? {
                break;
            }
            letters.push(
                self.model.bits(Topic::Letter, &contexts, 8, next.map_or(0, |&next| next.into()))? as u8
            );
        }
        let word = String::from_utf8(letters).map_err(|_| Refused)?;
        self.learn(&word);
        Ok(word)
    }

    fn learn(&mut self, word: &str) {
        self.numbered.insert(word.to_owned(), self.words.len() as u32);
        self.words.push(word.to_owned());
    }

    /// As its decimal digits, which are few in a level drawn on a grid.
    fn number(&mut self, place: Place, given: &Value) -> Coded<Number> {
        let given = given.as_number().map(Number::to_string).unwrap_or_default();
        let last = self.last_at.remove(&place.path).unwrap_or_default();
        let after_last = hash([place.path, self.last_number]);
        let contexts = [place.path, hash([place.path, hash_of(last.as_bytes())]), after_last];
        let text = if self.model.bit(Topic::Repeat, &contexts, 2, given == last)? {
            last
        } else {
            self.digits(place, &last, given.as_bytes())?
        };
        let number = text.parse().map_err(|_| Refused)?;
        self.last_number = hash_of(text.as_bytes());
        self.last_at.insert(place.path, text);
        Ok(number)
    }

    fn digits(&mut self, place: Place, last: &str, given: &[u8]) -> Coded<String> {
        /// More than any 64-bit number has.
        const MOST_DIGITS: usize = 32;
        let mut text = String::new();
        loop {
            require(text.len() < MOST_DIGITS)?;
            let so_far = hash_of(text.as_bytes());
            // Halves and quarters come after any whole part.
            let part = text.find('.').map_or(text.len() as u32, |point| hash_of(&text.as_bytes()[point..]));
            let contexts = [
                so_far,
                hash([place.path, so_far]),
                hash([place.key, so_far]),
                hash([place.path, self.last_number, so_far]),
                part,
                hash([place.path, part]),
                hash([place.path, continuation(last, text.as_bytes())]),
            ];
            let next = given.get(text.len()).copied();
            if !text.is_empty() && !self.model.bit(Topic::Digit, &contexts, 0, next.is_some())? {
                return Ok(text);
            }
            let sign = SIGNS.iter().position(|&sign| Some(sign) == next);
            text.push(if self.model.bit(Topic::Digit, &contexts, 1, sign.is_some())? {
                SIGNS[self.model.bits(Topic::Digit, &contexts, 2, sign.unwrap_or_default() as u32)? as usize]
                    .into()
            } else {
                let digit =
                    self.model.bits(Topic::Digit, &contexts, 4, (next.unwrap_or(b'0') - b'0').into())?;
                char::from_digit(digit, 10).ok_or(Refused)?
            });
        }
    }
}
