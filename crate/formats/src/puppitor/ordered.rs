//! JSON whose objects keep their order, so that a file is written again as it was read.

use std::collections::BTreeSet;
use std::fmt;

use footfall_level::{Problem, explain_json};
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::ser::PrettyFormatter;

use crate::text::quoted;

pub(super) type Members = Vec<(String, Json)>;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Json {
    Object(Members),
    List(Vec<Json>),
    Plain(Value),
}

impl Json {
    /// Comments and trailing commas are allowed, since people write these by hand.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        super::check_size(text.len())?;
        let mut text = text.trim_matches(['\u{feff}', '\u{1a}']).replace("\r\n", "\n").replace('\r', "\n");
        // What cannot be stripped is left for the JSON reader, which names the line.
        json_strip_comments::strip(&mut text).ok();
        if text.trim().is_empty() {
            return Err(Problem::new("", "the file is empty"));
        }
        serde_json::from_str(&text).map_err(|error| explain_json("", &error))
    }

    /// Indented as Puppitor's own files are.
    pub fn to_text(&self) -> String {
        let (mut text, formatter) = (Vec::new(), PrettyFormatter::with_indent(b"    "));
        self.serialize(&mut serde_json::Serializer::with_formatter(&mut text, formatter)).ok();
        String::from_utf8_lossy(&text).into_owned() + "\n"
    }

    /// None, unless it is an object.
    pub fn members(&self) -> &[(String, Json)] {
        if let Self::Object(members) = self { members } else { &[] }
    }

    pub fn get(&self, key: &str) -> Option<&Json> {
        self.members().iter().find(|(own, _)| own == key).map(|(_, member)| member)
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Plain(value) = self { value.as_str() } else { None }
    }

    /// Also one that is in quotes.
    pub fn as_number(&self) -> Option<f64> {
        let Self::Plain(value) = self else { return None };
        value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).filter(|number| number.is_finite())
    }

    /// Makes it an object first. A list of names becomes one in which each has the weight 1.
    pub fn members_mut(&mut self) -> &mut Members {
        match self {
            Self::Object(members) => members,
            _ => {
                *self = Self::Object(self.names().map(|name| (name.to_owned(), 1.0.into())).collect());
                self.members_mut()
            }
        }
    }

    /// The texts of a list, or the one text that it is.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let items = if let Self::List(items) = self { items } else { std::slice::from_ref(self) };
        items.iter().filter_map(Self::as_text)
    }

    /// A member, which is added at the end if it is missing.
    pub fn entry(&mut self, key: &str) -> &mut Json {
        let members = self.members_mut();
        let at = members.iter().position(|(own, _)| own == key).unwrap_or_else(|| {
            members.push((key.to_owned(), Self::Object(Vec::new())));
            members.len() - 1
        });
        &mut members[at].1
    }
}

impl From<f64> for Json {
    fn from(number: f64) -> Self {
        Self::Plain(number.into())
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Object(members) => out.collect_map(members.iter().map(|(key, member)| (key, member))),
            Self::List(items) => items.serialize(out),
            Self::Plain(value) => value.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(InOrder)
    }
}

struct InOrder;

macro_rules! as_plain {
    ($($visit:ident: $type:ty),+) => {$(
        fn $visit<E>(self, value: $type) -> Result<Json, E> {
            Ok(Json::Plain(value.into()))
        }
    )+};
}

impl<'de> Visitor<'de> for InOrder {
    type Value = Json;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("JSON")
    }

    as_plain!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Plain(Value::Null))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Json::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let (mut members, mut keys) = (Members::new(), BTreeSet::new());
        while let Some(key) = entries.next_key::<String>()? {
            if !keys.insert(key.clone()) {
                return Err(de::Error::custom(format!("the key {} is repeated", quoted(&key))));
            }
            members.push((key, entries.next_value()?));
        }
        Ok(Json::Object(members))
    }
}
