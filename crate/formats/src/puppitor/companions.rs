//! The files that go with a rule file: an affect vector to start from, and a key map.

use footfall_level::{MoodRules, Problem};
use serde::Serialize;

use super::ordered::Json;
use super::rules::{ACTIONS, MODIFIERS, is_affect, no_affect, number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Rules,
    Start,
    Keys,
}

impl Kind {
    /// `None` for JSON of any other kind.
    pub fn of(text: &str) -> Result<Option<Self>, Problem> {
        Ok(Self::of_json(&Json::parse(text)?))
    }

    fn of_json(file: &Json) -> Option<Self> {
        let members = || file.members().iter().map(|(_, member)| member);
        if file.get("footfall").is_some_and(|format| format.as_number().is_some()) {
            None
        } else if members().any(is_affect) {
            Some(Self::Rules)
        } else if [ACTIONS, MODIFIERS].iter().any(|key| matches!(file.get(key), Some(Json::Object(_)))) {
            Some(Self::Keys)
        } else {
            members().any(|member| member.as_number().is_some()).then_some(Self::Start)
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Rules => "a Puppitor rule file",
            Self::Start => "an affect vector",
            Self::Keys => "a key map",
        }
    }

    pub(super) fn require(self, file: &Json) -> Result<(), Problem> {
        let looks = match self {
            Self::Rules => r#"{"joy": {"actions": {…}, "modifiers": {…}, "equilibrium_point": 0.5}}"#,
            Self::Start => r#"{"joy": 0.8, "anger": 0.3}"#,
            Self::Keys => r#"{"actions": {"open_flow": ["n"]}}"#,
        };
        let cause = match Self::of_json(file) {
            Some(kind) if kind == self => return Ok(()),
            Some(kind) => format!("this is {}, not {}", kind.name(), self.name()),
            None => format!("this is not {}", self.name()),
        };
        Err(Problem::new("", format!("{cause}, which looks like {looks}")))
    }
}

/// A value for each affect. One that the file leaves out is at its equilibrium.
pub fn read_start(text: &str, rules: &MoodRules, warnings: &mut Vec<Problem>) -> Result<Vec<f64>, Problem> {
    let file = Json::parse(text)?;
    Kind::Start.require(&file)?;
    let names = || rules.affects.iter().map(|affect| &affect.name);
    if let Some((name, _)) = file.members().iter().find(|(name, _)| names().all(|own| own != name)) {
        return Err(Problem::new(name, no_affect(name, names())));
    }
    let values = rules.affects.iter().map(|affect| match file.get(&affect.name) {
        Some(value) => number(&affect.name, value, 0.0..=1.0),
        None => {
            warnings.push(Problem::new(&affect.name, "this is missing, so it starts at its equilibrium"));
            Ok(affect.equilibrium)
        }
    });
    values.collect()
}

/// For the actions and then the modifiers: each name with its first key, in lower case. `pygame.K_n` is `n`.
pub fn read_keys(text: &str) -> Result<[Vec<(String, String)>; 2], Problem> {
    let file = Json::parse(text)?;
    Kind::Keys.require(&file)?;
    Ok([ACTIONS, MODIFIERS].map(|part| {
        let bound = |(name, keys): &(String, Json)| {
            let key = keys.names().next()?;
            Some((name.clone(), key.rsplit_once("K_").map_or(key, |(_, key)| key).to_lowercase()))
        };
        file.get(part).iter().flat_map(|table| table.members()).filter_map(bound).collect()
    }))
}
