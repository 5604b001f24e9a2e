//! What a rule file means.

use std::ops::RangeInclusive;

use footfall_level::{Affect, MoodRules, Problem, between, limits, nearest};
use schemars::JsonSchema;
use serde::Serialize;

use super::Kind;
use super::ordered::Json;
use crate::text::quoted;

pub(super) const ACTIONS: &str = "actions";
pub(super) const MODIFIERS: &str = "modifiers";
pub(super) const ADJACENT: &str = "adjacent_affects";
pub(super) const EQUILIBRIUM: &str = "equilibrium_point";
pub(super) const USUAL_EQUILIBRIUM: f64 = 0.5;
/// Stands in where a file names no modifier.
const ONLY_MODIFIER: &str = "neutral";
const LARGEST: f64 = 1e6;
const MOST_WARNINGS: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct RuleFile {
    pub rules: MoodRules,
    pub warnings: Vec<Problem>,
}

pub fn read(text: &str) -> Result<RuleFile, Problem> {
    interpret(&Json::parse(text)?)
}

/// Anything else at the top of the file, such as a note, is kept and has no meaning.
pub(super) fn is_affect(member: &Json) -> bool {
    [ACTIONS, MODIFIERS, ADJACENT, EQUILIBRIUM].iter().any(|key| member.get(key).is_some())
}

pub(super) fn interpret(file: &Json) -> Result<RuleFile, Problem> {
    Kind::Rules.require(file)?;
    let (entries, others): (Vec<_>, Vec<_>) = file.members().iter().partition(|(_, entry)| is_affect(entry));
    let ignored = |name: &str| Problem::new(name, "this is not an affect, so it is ignored");
    let mut reader = Reader { warnings: others.iter().map(|(name, _)| ignored(name)).collect() };

    let names = distinct("affects", entries.iter().map(|(name, _)| name))?;
    let [actions, modifiers] = [ACTIONS, MODIFIERS].map(|key| {
        let tables = entries.iter().filter_map(|(_, entry)| entry.get(key));
        distinct(key, tables.flat_map(Json::members).map(|(name, _)| name))
    });
    let mut rules = MoodRules { affects: Vec::new(), actions: actions?, modifiers: modifiers? };
    for (name, entry) in entries {
        rules.affects.push(reader.affect(name, entry, &rules, &names)?);
    }
    if rules.actions.is_empty() {
        let cause = "needs at least one action, as in {\"resting\": 0.001}";
        return Err(Problem::new(format!("{}.{ACTIONS}", names[0]), cause));
    }
    if rules.modifiers.is_empty() {
        rules.modifiers.push(ONLY_MODIFIER.to_owned());
        rules.affects.iter_mut().for_each(|affect| affect.modifiers.push(1.0));
    }
    let mut warnings = reader.warnings;
    if warnings.len() > MOST_WARNINGS {
        let more = warnings.drain(MOST_WARNINGS..).len();
        warnings.push(Problem::new("", format!("and {more} more like these")));
    }
    Ok(RuleFile { rules, warnings })
}

/// In the order in which they first come.
fn distinct<'a>(things: &str, names: impl Iterator<Item = &'a String>) -> Result<Vec<String>, Problem> {
    let mut found = Vec::new();
    for name in names {
        if !found.contains(name) {
            found.push(name.clone());
        }
        if found.len() > limits::MOOD_NAMES {
            return Err(Problem::new("", limits::too_many(things, limits::MOOD_NAMES)));
        }
    }
    Ok(found)
}

pub(super) fn number(place: &str, value: &Json, range: RangeInclusive<f64>) -> Result<f64, Problem> {
    let number = value.as_number().ok_or_else(|| Problem::new(place, "must be a finite number"))?;
    between(place, number, range).map(|()| number)
}

pub(super) fn no_affect<'a>(typed: &str, known: impl Iterator<Item = &'a String>) -> String {
    let hint =
        nearest(typed, known.map(String::as_str)).map(|name| format!("; did you mean {}?", quoted(name)));
    format!("the rules have no affect {}{}", quoted(typed), hint.unwrap_or_default())
}

struct Reader {
    warnings: Vec<Problem>,
}

impl Reader {
    fn affect(
        &mut self,
        name: &str,
        entry: &Json,
        rules: &MoodRules,
        all: &[String],
    ) -> Result<Affect, Problem> {
        let place = |key: &str| format!("{name}.{key}");
        let (equilibrium, adjacent) = (entry.get(EQUILIBRIUM), entry.get(ADJACENT));
        Ok(Affect {
            name: name.to_owned(),
            actions: self.table(&place(ACTIONS), entry.get(ACTIONS), &rules.actions, 0.0)?,
            modifiers: self.table(&place(MODIFIERS), entry.get(MODIFIERS), &rules.modifiers, 1.0)?,
            adjacent: self.adjacent(&place(ADJACENT), adjacent, all)?,
            equilibrium: self.value(place(EQUILIBRIUM), equilibrium, 0.0..=1.0, USUAL_EQUILIBRIUM)?,
        })
    }

    fn value(
        &mut self,
        place: String,
        value: Option<&Json>,
        range: RangeInclusive<f64>,
        usual: f64,
    ) -> Result<f64, Problem> {
        if let Some(value) = value {
            return number(&place, value, range);
        }
        self.warnings.push(Problem::new(place, format!("this is missing, so it counts as {usual}")));
        Ok(usual)
    }

    fn table(
        &mut self,
        place: &str,
        table: Option<&Json>,
        names: &[String],
        usual: f64,
    ) -> Result<Vec<f64>, Problem> {
        if !matches!(table, None | Some(Json::Object(_))) {
            return Err(Problem::new(place, "must be an object with a number for each name"));
        }
        let value = |name: &String| {
            self.value(
                format!("{place}.{name}"),
                table.and_then(|table| table.get(name)),
                -LARGEST..=LARGEST,
                usual,
            )
        };
        names.iter().map(value).collect()
    }

    /// A list of names gives each the same weight.
    fn adjacent(&mut self, place: &str, table: Option<&Json>, all: &[String]) -> Result<Vec<f64>, Problem> {
        let mut weights = vec![0.0; all.len()];
        for (name, weight) in table.cloned().iter_mut().flat_map(|table| table.members_mut().iter()) {
            let place = format!("{place}.{name}");
            let weight = number(&place, weight, 0.0..=LARGEST)?;
            match all.iter().position(|own| own == name) {
                Some(other) => weights[other] = weight,
                None => self.warnings.push(Problem::new(place, no_affect(name, all.iter()))),
            }
        }
        Ok(weights)
    }
}
