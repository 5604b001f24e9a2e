//! Profiles: JSON objects, one after another, each with a range for every motive.

use footfall_level::{DEFAULT_PROFILE, Level, Motive, Problem, Profile, Range};
use serde::{Deserialize, Serialize};

use crate::text::quoted;

/// PathOS's number for each motive, in the order of [`Motive::ALL`].
const MOTIVE_IDS: [u32; 7] = [0, 10, 15, 20, 25, 30, 35];
/// Thousands of profiles.
const MOST_BYTES: usize = 2_000_000;

#[derive(Serialize, Deserialize)]
#[serde(
    rename_all = "camelCase",
    expecting = "a profile, with \"name\", \"heuristicRanges\" and \"expRange\""
)]
struct Stored {
    #[serde(alias = "Name")]
    name: String,
    #[serde(alias = "HeuristicRanges", alias = "heuristicranges")]
    heuristic_ranges: Vec<MotiveRange>,
    #[serde(alias = "ExpRange", alias = "exprange")]
    exp_range: Span,
}

#[derive(Serialize, Deserialize)]
struct MotiveRange {
    #[serde(alias = "Heuristic")]
    heuristic: serde_json::Number,
    #[serde(alias = "Range")]
    range: Span,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Span {
    #[serde(alias = "Min")]
    min: f64,
    #[serde(alias = "Max")]
    max: f64,
}

impl Span {
    fn range(self, of: &str) -> Result<Range, String> {
        let Self { min, max } = self;
        // Unity keeps 32 bits, and writes 0.1 as 0.10000000149011612.
        let range = [min, max].map(|end| (end * 1e7).round() / 1e7);
        let is_valid = 0.0 <= range[0] && range[0] <= range[1] && range[1] <= 1.0;
        is_valid
            .then_some(range)
            .ok_or_else(|| format!("{of} must be a range within 0 to 1, not {min} to {max}"))
    }
}

impl Stored {
    fn profile(&self) -> Result<Profile, String> {
        let mut ranges = [[0.0, 1.0]; 8];
        for MotiveRange { heuristic, range } in &self.heuristic_ranges {
            let place = MOTIVE_IDS.iter().position(|&id| heuristic.as_f64() == Some(id.into()));
            let place = place
                .ok_or_else(|| format!("no motive has the number {heuristic}; they are {MOTIVE_IDS:?}"))?;
            ranges[place] = range.range(Motive::ALL[place].name())?;
        }
        ranges[7] = self.exp_range.range("experience")?;
        Ok(Profile::from_ranges(ranges))
    }
}

pub(crate) fn is_one(start: &str) -> bool {
    start.to_ascii_lowercase().contains("\"heuristicranges\"") && !start.contains("\"footfall\"")
}

/// Also reads them as a JSON array.
pub(crate) fn read(text: &str) -> Result<Vec<(String, Profile)>, Problem> {
    if text.len() > MOST_BYTES {
        return Err(Problem::new("", "the file is larger than the limit of 2 MB for profiles"));
    }
    let is_between = |letter: char| letter.is_whitespace() || "[],\u{feff}\u{1a}".contains(letter);
    let (mut rest, mut profiles) = (text.trim_start_matches(is_between), Vec::new());
    while !rest.is_empty() {
        let line = || text[..text.len() - rest.len()].matches('\n').count() + 1;
        let mut objects = serde_json::Deserializer::from_str(rest).into_iter::<Stored>();
        let Some(stored) = objects.next() else { break };
        let stored = stored.map_err(|error| {
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Problem::on_line(line() + error.line().saturating_sub(1), cause.replace("f64", "a number"))
        })?;
        let name = stored.name.trim();
        let named = |cause| Problem::on_line(line(), format!("in the profile {}, {cause}", quoted(name)));
        let profile = stored.profile().map_err(named)?;
        profiles.push((if name.is_empty() { "unnamed" } else { name }.to_owned(), profile));
        rest = rest[objects.byte_offset()..].trim_start_matches(is_between);
    }
    Ok(profiles)
}

/// Gives the level these profiles, and says what changed. One of the same name is replaced.
pub(crate) fn apply(profiles: &[(String, Profile)], level: &mut Level) -> Vec<String> {
    let spelling = |name: &str| name.to_lowercase().replace([' ', '-'], "_");
    let known: Vec<(String, String)> =
        level.profile_names().into_iter().map(|name| (spelling(name), name.to_owned())).collect();
    let (mut added, mut changed) = (Vec::new(), Vec::new());
    for (typed, profile) in profiles {
        let wanted = spelling(typed);
        let mut name = known.iter().find(|(own, _)| *own == wanted).map_or(typed, |(_, name)| name).clone();
        while level.mixes.contains_key(&name) || (name == DEFAULT_PROFILE && level.profile(&name).is_none()) {
            name.push_str(" profile");
        }
        match level.profile(&name) {
            Some(own) if own == *profile => continue,
            Some(_) => changed.push(name.clone()),
            None => added.push(name.clone()),
        }
        level.profiles.insert(name, profile.clone());
    }
    let lists = [("new profiles", added), ("changed profiles", changed)];
    lists
        .iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(title, names)| format!("{title}: {}", names.join(", ")))
        .collect()
}

/// Every single profile that the level knows, one a line. PathOS has no mixes and no trees.
pub(crate) fn write(level: &Level) -> String {
    let span = |[min, max]: Range| Span { min, max };
    let line = |name: &str| {
        let profile = level.profile(name).filter(|profile| profile.tree_name().is_none())?;
        let ranges = MOTIVE_IDS.into_iter().zip(profile.motives());
        let heuristic_ranges =
            ranges.map(|(id, range)| MotiveRange { heuristic: id.into(), range: span(range) }).collect();
        let stored = Stored { name: name.to_owned(), heuristic_ranges, exp_range: span(profile.experience) };
        Some(serde_json::to_string(&stored).ok()? + "\n")
    };
    level.profile_names().into_iter().filter_map(line).collect()
}
