//! Reading and writing each kind of thing's own keys.

use footfall_level::{Block, Entity, Mesh, Note, Problem, Shape, Sketch};

use super::{Property, Value};
use crate::frame::Frame;

pub(super) const SHAPES: [(&str, Shape); 5] = [
    ("box", Shape::Box),
    ("ramp", Shape::Ramp),
    ("stairs", Shape::Stairs),
    ("cylinder", Shape::Cylinder),
    ("prism", Shape::Prism),
];

pub(super) trait Keyed {
    /// `None` if it has no such property.
    fn get(&self, property: Property) -> Option<Value>;
    fn set(&mut self, property: Property, value: &Value) -> Result<(), Problem>;
}

/// A key's type, as a [`Value`].
pub(crate) trait Stored: Sized {
    fn show(&self) -> Value;
    fn read(value: &Value) -> Result<Self, Problem>;
}

/// Implements [`Keyed`] from pairs of a property and its key. `special` names a type's own two functions.
macro_rules! keyed {
    ($item:ty { $($property:ident: $key:ident),* } $(special $get:ident $set:ident)?) => {
        impl Keyed for $item {
            fn get(&self, property: Property) -> Option<Value> {
                match property {
                    $(Property::$property => Some(self.$key.show()),)*
                    _ => None$(.or($get(self, property)))?,
                }
            }

            fn set(&mut self, property: Property, value: &Value) -> Result<(), Problem> {
                match property {
                    $(Property::$property => self.$key = Stored::read(value)?,)*
                    _ => { $($set(self, property, value)?;)? }
                }
                Ok(())
            }
        }
    };
}

keyed!(Block {
    Name: name, Cut: cut, BlocksWalk: blocks_walk, BlocksSight: blocks_sight, Color: color, Locked: locked, Hidden: hidden
} special get_shape set_shape);
keyed!(Mesh {
    Name: name,
    BlocksWalk: blocks_walk,
    BlocksSight: blocks_sight,
    Color: color,
    Locked: locked,
    Hidden: hidden
});
keyed!(Entity {
    Name: name,
    Type: kind,
    AlsoTypes: also,
    AlwaysKnown: always_known,
    VisitRadius: visit_radius,
    Salience: salience,
    Locked: locked,
    Hidden: hidden
});
keyed!(Note { Text: text });
keyed!(Sketch { Opacity: opacity, Locked: locked, Hidden: hidden });

fn get_shape(block: &Block, property: Property) -> Option<Value> {
    let is_stairs = block.shape == Shape::Stairs;
    match property {
        Property::Shape => SHAPES
            .iter()
            .find(|(_, shape)| *shape == block.shape)
            .map(|(name, _)| Value::Text((*name).to_owned())),
        Property::Steps if is_stairs => Some(Value::Number(block.step_count().into())),
        Property::Open if is_stairs => Some(Value::Flag(block.open)),
        _ => None,
    }
}

fn set_shape(block: &mut Block, property: Property, value: &Value) -> Result<(), Problem> {
    match property {
        Property::Steps if value.number()? < 0.0 => return Err(needs("0 or more")),
        Property::Steps => block.steps = Some(value.number()?.round() as u32).filter(|&steps| steps > 0),
        Property::Open => block.open = Stored::read(value)?,
        _ => {
            let name = String::read(value)?;
            let &(_, shape) = SHAPES.iter().find(|(own, _)| *own == name).ok_or_else(|| needs("a shape"))?;
            if shape != block.shape {
                let frame = Frame::of_block(block);
                let (x, z) = (frame.size.x / 2.0, frame.size.z / 2.0);
                block.outline =
                    if shape == Shape::Prism { vec![[-x, -z], [x, -z], [x, z], [-x, z]] } else { Vec::new() };
                (block.shape, block.at, block.size) = (shape, frame.at.into(), frame.size.into());
            }
        }
    }
    Ok(())
}

pub(crate) fn needs(what: &str) -> Problem {
    Problem::new("", format!("must be {what}"))
}

impl Value {
    pub(crate) fn number(&self) -> Result<f64, Problem> {
        Some(f64::read(self)?).filter(|number| number.is_finite()).ok_or_else(|| needs("a finite number"))
    }
}

macro_rules! stored {
    ($($own:ty: $variant:ident $what:literal),*) => {$(
        impl Stored for $own {
            fn show(&self) -> Value {
                Value::$variant(self.to_owned())
            }

            fn read(value: &Value) -> Result<Self, Problem> {
                if let Value::$variant(inner) = value { Ok(inner.to_owned()) } else { Err(needs($what)) }
            }
        }
    )*};
}
stored!(bool: Flag "on or off", f64: Number "a number", String: Text "text", Vec<String>: List "a list");

/// A colour or a key, which is empty text where there is none.
impl Stored for Option<String> {
    fn show(&self) -> Value {
        Value::Text(self.clone().unwrap_or_default())
    }

    fn read(value: &Value) -> Result<Self, Problem> {
        Ok(Some(String::read(value)?).filter(|text| !text.is_empty()))
    }
}
