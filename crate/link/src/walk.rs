//! A link to a person's walk. It names its level, and does not hold it.

use footfall_level::{Level, Point, Problem, Sort};
use footfall_sim::{Outcome, TICKS_PER_SECOND, Walk};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::Xxh3;

use crate::packing::{Coded, Model, Topic, hash, require, tree};
use crate::shared::senseless;
use crate::{Envelope, Kind, Link, MESSAGE};

/// Millimetres to which positions are rounded.
const STEP_MM: i32 = 100;
/// Ticks between the positions that are kept. A long walk takes a longer stride, to fit a message.
const STRIDES: [u32; 3] = [2, 5, 10];
/// Over five hours, at the longest stride.
const MOST_POINTS: u32 = 20_000;
const LONGEST_NAME: usize = 40;
/// Keys of the level, and of its things, that make no difference to a person who walks it.
const INCIDENTAL: [&str; 19] = [
    "$schema", "name", "run", "profiles", "trees", "mixes", "rosters", "types", "notes", "sketch", "lesson",
    "source", "id", "color", "group", "locked", "hidden", "moods", "scout",
];

/// A walk as it arrives.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct SentWalk {
    /// The person's name, which may be empty.
    pub walker: String,
    /// The name of the level that was walked.
    pub title: String,
    /// That level's [`fingerprint`].
    pub level: String,
    pub outcome: Outcome,
    /// Seconds, and where the feet were then, from the start to the end.
    pub points: Vec<(f64, Point)>,
    /// Seconds, and the entity's place in that level's list.
    pub visits: Vec<(f64, u32)>,
}

/// Its keys are part of the format.
#[derive(Serialize, Deserialize)]
struct Head {
    walker: String,
    title: String,
    level: String,
    outcome: Outcome,
    ticks: u32,
    stride: u32,
    /// Entities and ticks.
    visited: Vec<[u32; 2]>,
}

impl Head {
    /// The tick of each position that is kept.
    fn kept(&self) -> Coded<impl Iterator<Item = u32>> {
        require(self.stride > 0 && self.ticks / self.stride < MOST_POINTS)?;
        Ok((0..self.ticks.div_ceil(self.stride)).map(|point| point * self.stride).chain([self.ticks]))
    }
}

/// Tells one version of a level from another. Names, colours, notes and run settings do not count.
pub fn fingerprint(level: &Level) -> String {
    fn digest(value: &Value, hash: &mut Xxh3) {
        match value {
            Value::Object(members) => {
                let mut members: Vec<_> =
                    members.iter().filter(|(key, _)| !INCIDENTAL.contains(&key.as_str())).collect();
                members.order_by_key(|&(key, _)| key);
                for (key, member) in members {
                    hash.update(key.as_bytes());
                    digest(member, hash);
                }
            }
            Value::Array(members) => members.iter().for_each(|member| digest(member, hash)),
            // Adding zero makes −0 and 0 one number, as they are in the level file.
            Value::Number(number) => hash.update(&(number.as_f64().unwrap_or_default() + 0.0).to_le_bytes()),
            other => hash.update(other.to_string().as_bytes()),
        }
        hash.update(b",");
    }
    let mut hash = Xxh3::new();
    digest(&json!(level), &mut hash);
    format!("{:08x}", hash.digest() as u32)
}

/// On one line, and short.
fn tidy(name: &str) -> String {
    let words: Vec<_> = name.split(|letter: char| letter.is_whitespace() || letter.is_control()).collect();
    let line = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.chars().take(LONGEST_NAME).collect()
}

/// Packs positions, or unpacks them if they are blank. A walker mostly keeps its speed and its heading.
fn code_positions(model: &mut Model, given: impl Iterator<Item = [i32; 3]>) -> Coded<Vec<[i32; 3]>> {
    let mut positions: Vec<[i32; 3]> = Vec::new();
    // For each axis: the last move, and how that differed from the one before.
    let (mut moves, mut turns) = ([0_i32; 3], [0_u32; 3]);
    for position in given {
        let mut coded = positions.last().copied().unwrap_or_default();
        for axis in 0..3 {
            let upright = u32::from(axis == 1);
            let contexts = [
                hash([upright, turns[axis]]),
                hash([upright, moves[axis] as u32, turns[axis]]),
                hash([axis as u32, turns[0], turns[2]]),
            ];
            let moved =
                model.near(Topic::Step, &contexts, moves[axis], position[axis].wrapping_sub(coded[axis]))?;
            coded[axis] = coded[axis].wrapping_add(moved);
            if !positions.is_empty() {
                (turns[axis], moves[axis]) = (moved.wrapping_sub(moves[axis]) as u32, moved);
            }
        }
        require(coded.iter().all(|steps| steps.checked_mul(STEP_MM).is_some()))?;
        positions.push(coded);
    }
    Ok(positions)
}

impl SentWalk {
    /// The link that sends a walk through `level` back to its designer.
    pub fn link(level: &Level, walk: &Walk, walker: &str, base: &str) -> Result<Link, Problem> {
        let version = fingerprint(level);
        let mut url = None;
        for stride in STRIDES {
            let head = Head {
                walker: tidy(walker),
                title: level.name.clone(),
                level: version.clone(),
                outcome: walk.outcome,
                ticks: walk.ticks(),
                stride,
                visited: walk.visited.iter().map(|visit| [visit.entity, visit.tick]).collect(),
            };
            let rounded = |tick: u32| {
                let position = walk.positions.get(tick as usize).copied().unwrap_or_default();
                position.map(|millimetres| millimetres.saturating_add(STEP_MM / 2).div_euclid(STEP_MM))
            };
            let bytes = Model::pack(|model| {
                tree(model, &json!(head))?;
                code_positions(model, head.kept()?.map(rounded)).map(drop)
            });
            url = bytes.ok().and_then(|bytes| Envelope { kind: Kind::Walk, bytes }.url(base));
            if url.as_ref().is_some_and(|url| url.len() <= MESSAGE) {
                break;
            }
        }
        let url = url.ok_or_else(|| Problem::new("", "the walk is too long for a link"))?;
        Ok(Link { length: url.chars().count(), url, warnings: Vec::new() })
    }
}

impl Envelope {
    pub fn open_walk(&self) -> Result<SentWalk, Problem> {
        if self.kind != Kind::Walk {
            return Err(Problem::new("", "this link holds a level, not a person's walk"));
        }
        let mut model = Model::unpacking(&self.bytes);
        let head = tree(&mut model, &Value::Null).map_err(senseless)?;
        let head: Head = serde_json::from_str(&head.to_string()).map_err(senseless)?;
        let ticks: Vec<u32> = head.kept().map_err(senseless)?.collect();
        let positions = code_positions(&mut model, ticks.iter().map(|_| [0; 3])).map_err(senseless)?;
        let seconds = |tick: u32| f64::from(tick) / f64::from(TICKS_PER_SECOND);
        let metres = |position: [i32; 3]| position.map(|steps| f64::from(steps * STEP_MM) / 1000.0);
        Ok(SentWalk {
            walker: tidy(&head.walker),
            title: head.title,
            level: head.level,
            outcome: head.outcome,
            points: ticks.into_iter().map(seconds).zip(positions.into_iter().map(metres)).collect(),
            visits: head.visited.iter().map(|&[entity, tick]| (seconds(tick), entity)).collect(),
        })
    }
}
