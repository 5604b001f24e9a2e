//! A link as text: `#KIND=`, then in letters and digits its format, its length, its bytes and a checksum.
//!
//! Chat programs, Markdown and mail leave letters and digits alone, wherever they stand. Every format has this
//! envelope, so that a newer link can be told from a damaged one.

use footfall_level::Problem;
use xxhash_rust::xxh3::xxh3_64;

/// The format number that this version writes, and the newest that it reads.
const FORMAT: u128 = 1;
/// Characters in a Discord message.
pub const MESSAGE: usize = 2_000;
/// Characters in the longest fragment that is made or read.
pub const LONGEST: usize = 60_000;

const ALPHABET: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const MOST_DIGITS: usize = LONGEST - "#level=".len();
const LENGTH_DIGITS: usize = 3;
const HEAD_DIGITS: usize = 1 + LENGTH_DIGITS;
/// Bytes that are written as one number.
const GROUP: usize = 14;
const CHECKSUM_BYTES: usize = 8;

/// The word that a fragment begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Level,
    View,
    Play,
    Walk,
}

impl Kind {
    const ALL: [Self; 4] = [Self::Level, Self::View, Self::Play, Self::Walk];

    fn word(self) -> &'static str {
        ["level", "view", "play", "walk"][self as usize]
    }
}

/// A link that is whole, and not yet unpacked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Envelope {
    pub kind: Kind,
    pub(crate) bytes: Vec<u8>,
}

/// The fewest digits that hold this many bytes.
fn digits_for(bytes: usize) -> usize {
    let in_group = |bytes: usize| (1_u128 << (8 * bytes)).ilog(62) as usize + usize::from(bytes > 0);
    bytes / GROUP * in_group(GROUP) + in_group(bytes % GROUP)
}

fn write(number: u128, digits: usize, out: &mut Vec<u8>) {
    out.extend((0..digits).rev().map(|place| ALPHABET[(number / 62_u128.pow(place as u32) % 62) as usize]));
}

fn read(digits: &[u8]) -> u128 {
    let value = |digit| ALPHABET.iter().position(|own| own == digit).unwrap_or_default() as u128;
    digits.iter().fold(0, |number, digit| number * 62 + value(digit))
}

fn checksum(kind: Kind, digits: &[u8]) -> Vec<u8> {
    let mut sum = Vec::new();
    write(xxh3_64(&[kind.word().as_bytes(), digits].concat()).into(), digits_for(CHECKSUM_BYTES), &mut sum);
    sum
}

impl Envelope {
    /// `base` with this as its fragment, unless that is too long.
    pub(crate) fn url(&self, base: &str) -> Option<String> {
        let mut digits = Vec::new();
        write(FORMAT, 1, &mut digits);
        write(self.bytes.len() as u128, LENGTH_DIGITS, &mut digits);
        for group in self.bytes.chunks(GROUP) {
            let number = group.iter().fold(0, |number, &byte| number << 8 | u128::from(byte));
            write(number, digits_for(group.len()), &mut digits);
        }
        digits.extend(checksum(self.kind, &digits));
        let text = String::from_utf8_lossy(&digits);
        (digits.len() <= MOST_DIGITS).then(|| format!("{base}#{}={text}", self.kind.word()))
    }

    /// Reads what follows `KIND=`.
    fn read(kind: Kind, text: &[u8]) -> Result<Self, Problem> {
        let refuse = |cause: &str| Err(Problem::new("", cause));
        let altered = "the link is damaged: some of its characters were changed or lost. Ask for it again";
        let mut letters = text.iter().zip(1..).filter(|(letter, _)| !is_filler(letter));
        let mut end = 0;
        let mut take = |count: usize| -> Vec<u8> {
            let run = letters.by_ref().take(count).take_while(|(letter, _)| letter.is_ascii_alphanumeric());
            run.inspect(|&(_, after)| end = after).map(|(&letter, _)| letter).collect()
        };
        let mut digits = take(HEAD_DIGITS);
        if digits.len() < HEAD_DIGITS {
            return refuse("the link is cut short: only its beginning is here. Copy all of it");
        }
        let length = read(&digits[1..]) as usize;
        let sum_at = HEAD_DIGITS + digits_for(length);
        let whole = sum_at + digits_for(CHECKSUM_BYTES);
        if whole > MOST_DIGITS {
            return refuse(altered);
        }
        digits.extend(take(whole - HEAD_DIGITS));
        if digits.len() < whole {
            return refuse(&format!(
                "the link is cut short or damaged: it breaks off after {} of its {whole} characters. Copy all of it",
                digits.len()
            ));
        }
        if digits[sum_at..] != checksum(kind, &digits[..sum_at])
            || text.get(end).is_some_and(u8::is_ascii_alphanumeric)
        {
            return refuse(altered);
        }
        if read(&digits[..1]) != FORMAT {
            return refuse("the link is from a newer version of Footfall. Update Footfall to open it");
        }
        let mut bytes = Vec::new();
        for group in digits[HEAD_DIGITS..sum_at].chunks(digits_for(GROUP)) {
            bytes.extend(&read(group).to_be_bytes()[16 - GROUP.min(length - bytes.len())..]);
        }
        Ok(Self { kind, bytes })
    }
}

/// Undoes percent-encoding, and keeps only ASCII. That also reads UTF-16, and drops the invisible characters
/// with which some programs break long words.
fn plain(mut text: &[u8]) -> Vec<u8> {
    let is_kept = |letter: &u8| letter.is_ascii_graphic() || letter.is_ascii_whitespace();
    let mut letters = Vec::new();
    while let [letter, rest @ ..] = text {
        text = rest;
        letters.extend(Some(letter).filter(|letter| is_kept(letter)));
        // From the end, so that what was encoded twice is undone too.
        while let [.., b'%', high, low] = letters[..]
            && let (Some(high), Some(low)) = (char::from(high).to_digit(16), char::from(low).to_digit(16))
        {
            letters.truncate(letters.len() - 3);
            letters.extend(Some((high * 16 + low) as u8).filter(is_kept));
        }
    }
    letters
}

/// Mail wraps long lines, quotes them with ">", and may end each with "=".
fn is_filler(letter: &u8) -> bool {
    letter.is_ascii_whitespace() || b">=".contains(letter)
}

/// What follows `word=` at the start of some text.
fn after_word<'a>(text: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let next = |text: &'a [u8], wanted| {
        text[text.iter().position(|letter| !is_filler(letter))?..].strip_prefix(&[wanted])
    };
    word.bytes().try_fold(text, next)?.trim_ascii_start().strip_prefix(b"=")
}

/// Each link in some text, in order: whole URLs or only their fragments, among any other words.
pub fn find(text: &[u8]) -> impl Iterator<Item = Result<Envelope, Problem>> + use<> {
    let text = plain(text);
    // A fragment alone needs no "#".
    let first = text.iter().position(|&letter| letter == b'#' || letter.is_ascii_alphanumeric());
    (0..text.len()).filter_map(move |at| {
        let follows_hash = at > 0 && text[at - 1] == b'#';
        if !follows_hash && Some(at) != first {
            return None;
        }
        Kind::ALL
            .into_iter()
            .find_map(|kind| Some(Envelope::read(kind, after_word(&text[at..], kind.word())?)))
    })
}

/// The first link in some text.
pub fn find_one(text: &[u8]) -> Result<Envelope, Problem> {
    find(text).next().unwrap_or_else(|| Err(not_a_link()))
}

pub(crate) fn not_a_link() -> Problem {
    Problem::new("", "this is not a Footfall link, or it is cut short or damaged: it has no \"#level=\" part")
}

/// Whether a file was saved to hold links. Any other may mention one, in a comment or a note.
pub fn is_link_file(bytes: &[u8]) -> bool {
    /// Bytes that hold the start of a link behind any address, also in UTF-16.
    const OPENING: usize = 4_096;
    let opening = plain(&bytes[..bytes.len().min(OPENING)]);
    let first_word = opening.trim_ascii_start().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    !first_word.starts_with(b"{") && find(first_word).next().is_some()
}

/// The address of a page as it begins a link: without any fragment.
pub fn check_base(base: &str) -> Result<String, Problem> {
    let base = base.trim().split('#').next().unwrap_or_default();
    let is_address = base.split_once("://").is_some_and(|(scheme, rest)| {
        ["https", "http", "file"].contains(&&*scheme.to_ascii_lowercase()) && !rest.is_empty()
    });
    if !is_address || base.contains(char::is_control) {
        return Err(Problem::new("", "the address must begin with https:// and lead to a Footfall page"));
    }
    // These would end the link in a message, or in an embedding page's HTML.
    let escaped = |letter: char| {
        if " \"'<>()".contains(letter) { format!("%{:02X}", letter as u8) } else { letter.into() }
    };
    Ok(base.chars().map(escaped).collect())
}

/// The checksum stops these in the wild, so they are given one that holds.
#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use serde_json::{Value, json};

    use super::*;
    use crate::packing::{Model, tree};

    #[test]
    fn any_bytes_under_a_good_checksum_are_refused_or_open_as_something_valid() {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(6);
        let links =
            [include_str!("../tests/fixtures/level-1.txt"), include_str!("../tests/fixtures/walk-1.txt")];
        for round in 0..300 {
            let mut link = find_one(links[round % 2].as_bytes()).unwrap();
            let at = rng.random_range(0..link.bytes.len());
            match round % 3 {
                0 => link.bytes.truncate(at),
                1 => link.bytes[at] = rng.random(),
                _ => link.bytes[at..].fill([0, 255][round / 6 % 2]),
            }
            assert_eq!(find_one(link.url("").unwrap().as_bytes()).as_ref(), Ok(&link));
            if let Ok(opened) = link.open() {
                opened.level.validate().unwrap();
            }
            if let Ok(walk) = link.open_walk() {
                assert!(walk.points.is_sorted_by_key(|(seconds, _)| *seconds));
            }
        }
    }

    /// Unpacking runs the same code, and so stops at the same place.
    #[test]
    fn no_link_holds_more_than_the_limit_of_work() {
        let packs = |value: Value| Model::pack(|model| tree(model, &value).map(drop)).is_ok();
        let word = "a".repeat(10_000);
        assert!(packs(json!(vec![&word; 300])));
        assert!(!packs(json!(vec![&word; 500])));
        assert!(!packs(json!(vec![(); 1_400_000])));
        assert!(!packs((0..40).fold(json!(0), |inner, _| json!([inner]))));
    }

    #[test]
    fn a_newer_format_is_told_from_damage() {
        let digits = b"2000";
        let text = [b"#level=", &digits[..], &checksum(Kind::Level, digits)].concat();
        assert!(find_one(&text).unwrap_err().cause.contains("newer version of Footfall"));
    }
}
