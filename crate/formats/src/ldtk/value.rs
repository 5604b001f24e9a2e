//! The value of an entity's field: text, or references to entities and cells.

use std::fmt;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::json::Scalar;

/// Of a longer list, the rest is skipped.
const MOST_PARTS: usize = 1_000;

#[derive(Default)]
pub(super) struct FieldValue {
    /// Empty for a list or an object.
    pub text: String,
    pub parts: Vec<Part>,
}

/// An entity or a cell.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Part {
    pub entity_iid: Scalar,
    pub cx: Scalar,
    pub cy: Scalar,
}

impl<'de> Deserialize<'de> for FieldValue {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Any;
        macro_rules! as_text {
            ($($visit:ident: $type:ty),+) => {$(
                fn $visit<E>(self, value: $type) -> Result<FieldValue, E> {
                    Ok(FieldValue { text: value.to_string(), parts: Vec::new() })
                }
            )+};
        }
        impl<'de> Visitor<'de> for Any {
            type Value = FieldValue;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("a value")
            }

            as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

            fn visit_unit<E>(self) -> Result<FieldValue, E> {
                Ok(FieldValue::default())
            }

            fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<FieldValue, A::Error> {
                let mut all = FieldValue::default();
                while all.parts.len() < MOST_PARTS {
                    let Some(item) = items.next_element::<FieldValue>()? else { return Ok(all) };
                    all.parts.extend(item.parts);
                }
                IgnoredAny.visit_seq(items).map(|_| all)
            }

            fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<FieldValue, A::Error> {
                let part = Part::deserialize(MapAccessDeserializer::new(entries))?;
                Ok(FieldValue { text: String::new(), parts: vec![part] })
            }
        }
        input.deserialize_any(Any)
    }
}
