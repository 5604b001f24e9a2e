//! Changing a rule file. Its order, and whatever else it holds, stay as they are.

use footfall_level::{MoodRules, Problem};
use schemars::JsonSchema;
use serde::Deserialize;

use super::ordered::Json;
use super::rules::{ACTIONS, ADJACENT, EQUILIBRIUM, MODIFIERS, USUAL_EQUILIBRIUM, interpret, is_affect};
use crate::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MoodPart {
    Affect,
    Action,
    Modifier,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum MoodEdit {
    /// An affect's number for an action or a modifier, or its weight for an adjacent affect.
    Set {
        affect: String,
        part: MoodPart,
        name: String,
        value: f64,
    },
    Equilibrium {
        affect: String,
        value: f64,
    },
    Add {
        part: MoodPart,
        name: String,
    },
    Rename {
        part: MoodPart,
        name: String,
        to: String,
    },
    Remove {
        part: MoodPart,
        name: String,
    },
}

impl MoodPart {
    /// The key of its table in each affect.
    fn key(self) -> &'static str {
        match self {
            Self::Affect => ADJACENT,
            Self::Action => ACTIONS,
            Self::Modifier => MODIFIERS,
        }
    }

    fn names(self, rules: &MoodRules) -> Vec<&String> {
        match self {
            Self::Affect => rules.affects.iter().map(|affect| &affect.name).collect(),
            Self::Action => rules.actions.iter().collect(),
            Self::Modifier => rules.modifiers.iter().collect(),
        }
    }

    /// The number that changes nothing.
    fn idle(self) -> Json {
        if self == Self::Modifier { 1.0 } else { 0.0 }.into()
    }
}

/// The file's text after a change. A change that would leave it unreadable is refused.
pub fn edit(text: &str, change: &MoodEdit) -> Result<String, Problem> {
    let mut file = Json::parse(text)?;
    let rules = interpret(&file)?.rules;
    let require = |part: MoodPart, name: &String| {
        let missing = || Problem::new("", format!("the rules have no {}", quoted(name)));
        part.names(&rules).contains(&name).then_some(()).ok_or_else(missing)
    };
    match change {
        MoodEdit::Set { affect, part, name, value } => {
            require(MoodPart::Affect, affect).and(require(*part, name))?;
            let table = file.entry(affect).entry(part.key());
            if *part != MoodPart::Affect {
                *table.entry(name) = (*value).into();
            } else if *value == 0.0 {
                replace(table, name, None);
            } else {
                // Puppitor draws whole numbers.
                let is_whole = value.fract() == 0.0;
                *table.entry(name) =
                    if is_whole { Json::Plain((*value as i64).into()) } else { (*value).into() };
            }
        }
        MoodEdit::Equilibrium { affect, value } => {
            require(MoodPart::Affect, affect)?;
            *file.entry(affect).entry(EQUILIBRIUM) = (*value).into();
        }
        MoodEdit::Add { part, name } => {
            let name = fresh(&file, &rules, *part, name)?;
            add(&mut file, &rules, *part, name);
        }
        MoodEdit::Rename { part, name, to } => {
            require(*part, name)?;
            if name != to.trim() {
                let to = fresh(&file, &rules, *part, to)?;
                replace_everywhere(&mut file, &rules, *part, name, Some(to));
            }
        }
        MoodEdit::Remove { part, name } => {
            require(*part, name)?;
            if part.names(&rules).len() == 1 {
                return Err(Problem::new(name, "the last one cannot be removed"));
            }
            replace_everywhere(&mut file, &rules, *part, name, None);
        }
    }
    let text = file.to_text();
    super::check_size(text.len()).and(interpret(&file)).map(|_| text)
}

/// A typed name, if it is not empty and not taken.
fn fresh<'a>(file: &Json, rules: &MoodRules, part: MoodPart, typed: &'a str) -> Result<&'a str, Problem> {
    let name = typed.trim();
    if name.is_empty() {
        return Err(Problem::new("", "it needs a name"));
    }
    let is_taken = part.names(rules).iter().any(|own| *own == name);
    if is_taken || (part == MoodPart::Affect && file.get(name).is_some()) {
        return Err(Problem::new("", format!("the name {} is taken", quoted(name))));
    }
    Ok(name)
}

fn affects(file: &mut Json) -> impl Iterator<Item = &mut Json> {
    file.members_mut().iter_mut().map(|(_, entry)| entry).filter(|entry| is_affect(entry))
}

/// Writes out what an affect leaves unsaid, since Puppitor needs every name in every table.
fn complete(entry: &mut Json, rules: &MoodRules, part: MoodPart) {
    let table = entry.entry(part.key());
    for name in part.names(rules) {
        if table.get(name).is_none() {
            *table.entry(name) = part.idle();
        }
    }
}

fn add(file: &mut Json, rules: &MoodRules, part: MoodPart, name: &str) {
    if part == MoodPart::Affect {
        let entry = file.entry(name);
        complete(entry, rules, MoodPart::Action);
        complete(entry, rules, MoodPart::Modifier);
        entry.entry(ADJACENT);
        *entry.entry(EQUILIBRIUM) = USUAL_EQUILIBRIUM.into();
        return;
    }
    for entry in affects(file) {
        complete(entry, rules, part);
        *entry.entry(part.key()).entry(name) = part.idle();
    }
}

fn replace_everywhere(file: &mut Json, rules: &MoodRules, part: MoodPart, name: &str, to: Option<&str>) {
    for entry in affects(file) {
        if part != MoodPart::Affect {
            complete(entry, rules, part);
        }
        if entry.get(part.key()).is_some() {
            replace(entry.entry(part.key()), name, to);
        }
    }
    if part == MoodPart::Affect {
        replace(file, name, to);
    }
}

/// Renames a member where it stands, or without `to` removes it.
fn replace(table: &mut Json, name: &str, to: Option<&str>) {
    let members = table.members_mut();
    members.retain(|(own, _)| own != to.unwrap_or(name));
    if let Some(((own, _), to)) = members.iter_mut().find(|(own, _)| own == name).zip(to) {
        to.clone_into(own);
    }
}
