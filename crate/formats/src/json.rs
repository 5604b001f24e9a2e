//! Other programs' JSON, with errors that name the line and lists that cannot grow without end.

use std::fmt;
use std::marker::PhantomData;

use footfall_level::{Problem, limits};
use serde::de::{
    self, Deserialize, DeserializeOwned, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor,
};

/// An object takes far more memory than its text, so they are counted first.
const MOST_OBJECTS: usize = 1_000_000;

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    if text.bytes().filter(|&byte| byte == b'{').count() > MOST_OBJECTS {
        return Err(Problem::new("", limits::too_many("JSON objects", MOST_OBJECTS)));
    }
    serde_json::from_str(text).map_err(|error| {
        let plain = [
            ("`", "\""),
            ("invalid type: ", "found "),
            ("invalid value: ", "found "),
            ("f64", "a number"),
            ("u32", "a whole number of 0 or more"),
            ("i64", "a whole number"),
        ];
        let message =
            plain.iter().fold(error.to_string(), |message, (jargon, plain)| message.replace(jargon, plain));
        let cause = match message.rsplit_once(" at line ") {
            _ if error.is_eof() => "the file ends too early",
            Some((cause, _)) => cause,
            None => &message,
        };
        let place = format!("line {}, column {}", error.line(), error.column());
        Problem::new(if error.line() == 0 { "" } else { &place }, cause.chars().take(200).collect::<String>())
    })
}

/// A list of at most `MOST`, which is empty where the file has `null`.
#[derive(Clone, Debug)]
pub(crate) struct List<T, const MOST: usize = 100_000>(pub Vec<T>);

impl<T, const MOST: usize> Default for List<T, MOST> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T, const MOST: usize> std::ops::Deref for List<T, MOST> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T, const MOST: usize> List<T, MOST> {
    pub fn from_items<'de, A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error>
    where
        T: Deserialize<'de>,
    {
        let mut list = Vec::new();
        while let Some(item) = items.next_element()? {
            if list.len() == MOST {
                return Err(de::Error::custom(limits::too_many("items in one list", MOST)));
            }
            list.push(item);
        }
        Ok(Self(list))
    }
}

impl<'de, T: Deserialize<'de>, const MOST: usize> Deserialize<'de> for List<T, MOST> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Items<T, const MOST: usize>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>, const MOST: usize> Visitor<'de> for Items<T, MOST> {
            type Value = List<T, MOST>;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a list")
            }

            fn visit_unit<E>(self) -> Result<Self::Value, E> {
                Ok(List::default())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
                List::from_items(items)
            }
        }
        input.deserialize_any(Items(PhantomData))
    }
}

/// Any value as text. A list or an object is skipped, and is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scalar(pub String);

impl<'de> Deserialize<'de> for Scalar {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Any;
        macro_rules! as_text {
            ($($visit:ident: $type:ty),+) => {$(
                fn $visit<E>(self, value: $type) -> Result<String, E> {
                    Ok(value.to_string())
                }
            )+};
        }
        impl<'de> Visitor<'de> for Any {
            type Value = String;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a value")
            }

            as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

            fn visit_unit<E>(self) -> Result<String, E> {
                Ok(String::new())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<String, A::Error> {
                IgnoredAny.visit_seq(items).map(|_| String::new())
            }

            fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<String, A::Error> {
                IgnoredAny.visit_map(entries).map(|_| String::new())
            }
        }
        input.deserialize_any(Any).map(Self)
    }
}
