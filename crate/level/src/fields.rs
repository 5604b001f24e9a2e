//! Readers for fields that need more than serde's defaults: plain messages, limits, forgiving spellings.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, IntoDeserializer, SeqAccess, Visitor};

use crate::{Point, limits};

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(crate) fn yes() -> bool {
    true
}

pub(crate) fn is_yes(value: &bool) -> bool {
    *value
}

pub(crate) fn one() -> f64 {
    1.0
}

pub(crate) fn is_one(value: &f64) -> bool {
    *value == 1.0
}

/// A name as Footfall spells it: `Final Goal` and `final-goal` become `final_goal`.
pub(crate) fn canonical(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '-'], "_")
}

/// One of an enum's names, in any letter case.
pub(crate) fn keyword<'de, D: Deserializer<'de>, T: Deserialize<'de>>(input: D) -> Result<T, D::Error> {
    T::deserialize(canonical(&String::deserialize(input)?).into_deserializer())
}

pub(crate) fn optional_keyword<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    let name = Option::<String>::deserialize(input)?;
    name.map(|name| T::deserialize(canonical(&name).into_deserializer())).transpose()
}

/// A whole number, also when written as `12.0`.
pub(crate) fn whole<'de, D: Deserializer<'de>, T: TryFrom<u64>>(input: D) -> Result<Option<T>, D::Error> {
    let Some(number) = Option::<f64>::deserialize(input)? else { return Ok(None) };
    if number < 0.0 || number.fract() != 0.0 {
        return Err(de::Error::custom(format!("{number} is not a whole number of 0 or more")));
    }
    T::try_from(number as u64).map(Some).map_err(|_| de::Error::custom(format!("{number:e} is too large")))
}

/// Exactly three numbers.
pub(crate) fn point<'de, D: Deserializer<'de>>(input: D) -> Result<Point, D::Error> {
    struct Three;
    impl<'de> Visitor<'de> for Three {
        type Value = Point;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("three numbers, as in [2, 0, 5]")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Point, A::Error> {
            let wrong = |count: &str| {
                de::Error::custom(format!("needs three numbers, as in [2, 0, 5], but has {count}"))
            };
            let mut point = [0.0; 3];
            for (count, value) in point.iter_mut().enumerate() {
                *value = items.next_element()?.ok_or_else(|| wrong(&count.to_string()))?;
            }
            match items.next_element::<IgnoredAny>()? {
                Some(_) => Err(wrong("more")),
                None => Ok(point),
            }
        }
    }
    input.deserialize_seq(Three)
}

/// A list that is refused as soon as it grows past `limit`.
pub(crate) fn capped<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    input: D,
    things: &'static str,
    limit: usize,
) -> Result<Vec<T>, D::Error> {
    struct Capped<T>(&'static str, usize, PhantomData<T>);
    impl<'de, T: Deserialize<'de>> Visitor<'de> for Capped<T> {
        type Value = Vec<T>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(out, "a list of {}", self.0)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Vec<T>, A::Error> {
            let mut list = Vec::new();
            while let Some(item) = items.next_element()? {
                if list.len() == self.1 {
                    return Err(de::Error::custom(limits::too_many(self.0, self.1)));
                }
                list.push(item);
            }
            Ok(list)
        }
    }
    input.deserialize_seq(Capped(things, limit, PhantomData))
}

/// Defines a reader for `#[serde(deserialize_with)]` that calls [`capped`].
macro_rules! capped_list {
    ($name:ident, $item:ty, $things:literal, $limit:expr) => {
        fn $name<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Vec<$item>, D::Error> {
            crate::fields::capped(input, $things, $limit)
        }
    };
}
pub(crate) use capped_list;

/// A whole number that is always there.
pub(crate) fn count<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    Ok(whole(input)?.unwrap_or(0))
}
