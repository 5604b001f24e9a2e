//! Each property's words and control.

use footfall_level::title;

use super::{Choice, Control, Property, Section};
use crate::Editor;

/// A property, its section, its label and its tooltip.
pub(super) type Row = (Property, Section, &'static str, &'static str);

#[rustfmt::skip]
pub(super) const ROWS: [Row; 24] = [
    (Property::Name, Section::Name, "Name", "Shown in the list and in results"),
    (Property::Text, Section::Name, "Text", "What the note says"),
    (Property::Type, Section::Entity, "Type", "Decides which players are drawn to it"),
    (Property::AlsoTypes, Section::Entity, "Also", "Further types, whose pull adds up"),
    (Property::AlwaysKnown, Section::Entity, "Always known", "On the player's compass from the start"),
    (Property::VisitRadius, Section::Entity, "Visit radius", "A player who comes this near has visited it"),
    (Property::Salience, Section::Entity, "Salience", "How strongly it draws the eye: 1 is ordinary, a lit tower is more"),
    (Property::X, Section::Position, "X", "The centre of the base"),
    (Property::Y, Section::Position, "Y", "The height of the base"),
    (Property::Z, Section::Position, "Z", "The centre of the base"),
    (Property::Yaw, Section::Position, "Turn", "0 faces +z and 90 faces +x"),
    (Property::Width, Section::Size, "Width", "Along its own x"),
    (Property::Height, Section::Size, "Height", "Upward from the base"),
    (Property::Depth, Section::Size, "Depth", "Along its own z, the way that ramps and stairs rise"),
    (Property::Shape, Section::Shape, "Shape", "What fills its box"),
    (Property::Steps, Section::Shape, "Steps", "How many steps; 0 makes each about 0.2 m high"),
    (Property::Open, Section::Shape, "Open beneath", "Only the treads, with room under them"),
    (Property::Cut, Section::Shape, "Cut", "A hole in the blocks that were made before it"),
    (Property::BlocksWalk, Section::Shape, "Stops walking", "Off for foliage"),
    (Property::BlocksSight, Section::Shape, "Stops sight", "Off for glass, fences and invisible walls"),
    (Property::Color, Section::Shape, "Colour", "Players do not notice it"),
    (Property::Opacity, Section::Shape, "Opacity", "How strongly the sketch shows"),
    (Property::Locked, Section::Editing, "Lock editing", "It cannot be picked in the view or changed"),
    (Property::Hidden, Section::Editing, "Hidden", "Hidden while editing; players still meet it"),
];

impl Editor {
    pub(super) fn control(&self, property: Property) -> Control {
        use Property::*;
        let choice = |name: &str| Choice { value: name.to_owned(), label: title(name) };
        let types = || self.level().type_names().map(choice).collect();
        match property {
            Name => Control::Text,
            Text => Control::Paragraph,
            X | Y | Z | Width | Height | Depth => Control::Number { unit: "m", step: self.grid },
            Yaw => Control::Number { unit: "°", step: 15.0 },
            Steps => Control::Number { unit: "", step: 1.0 },
            VisitRadius => Control::Slider { unit: "m", step: 0.25, min: 0.25, max: 10.0 },
            Salience => Control::Slider { unit: "", step: 0.1, min: 0.0, max: 10.0 },
            Opacity => Control::Slider { unit: "", step: 0.05, min: 0.0, max: 1.0 },
            Shape => Control::OneOf { choices: super::keys::SHAPES.map(|(name, _)| choice(name)).into() },
            Type => Control::OneOf { choices: types() },
            AlsoTypes => Control::AnyOf { choices: types() },
            Color => Control::Color,
            _ => Control::Flag,
        }
    }
}
