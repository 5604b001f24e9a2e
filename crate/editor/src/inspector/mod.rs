//! The selection's fields, as rows that a shell can draw without knowing what they mean.

mod describe;
mod keys;

use footfall_level::Problem;
use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::document::Selection;
use crate::frame::{Frame, tidy, turned};
use crate::items::Items;
use crate::room::is_in_room_group;
use crate::rules::rule_of;
use crate::transform::Motion;
use crate::{Editor, RuleCard, Thing};
use keys::Keyed;
pub(crate) use keys::{Stored, needs};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Property {
    Name,
    Text,
    X,
    Y,
    Z,
    Width,
    Height,
    Depth,
    Yaw,
    Shape,
    Steps,
    Open,
    Cut,
    BlocksWalk,
    BlocksSight,
    Color,
    Opacity,
    Type,
    AlsoTypes,
    AlwaysKnown,
    VisitRadius,
    Salience,
    Locked,
    Hidden,
    Key,
    MovesX,
    MovesY,
    MovesZ,
    Period,
    Toughness,
    Requires,
    Destination,
    ArrivalX,
    ArrivalY,
    ArrivalZ,
    Turns,
    ArrivalYaw,
    Route,
    PatrolSpeed,
    PatrolWait,
    VisionAngle,
    VisionRange,
    Facing,
    FighterKind,
    FighterHealth,
    FighterDamage,
    FighterSpeed,
    FighterGems,
    NestKind,
    NestEvery,
    NestMost,
    NestHealth,
    HarmDamage,
    HarmRadius,
    GiftHealth,
    GiftAmmo,
    GiftGems,
    Price,
    Power,
    Sound,
    CostMs,
    CostWhen,
    CostRadius,
    CostSeconds,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Value {
    Flag(bool),
    Number(f64),
    Text(String),
    List(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Inspector {
    /// Such as `Wall` or `5 things`.
    pub title: String,
    pub fields: Vec<Field>,
    pub rules: Vec<RuleCard>,
    /// The field that clicks in the view are for.
    pub picking: Option<Property>,
}

/// Send its property back in [`Command::Set`](crate::Command::Set), with a value of the control's kind.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Field {
    pub property: Property,
    pub section: Section,
    pub label: &'static str,
    pub tooltip: &'static str,
    pub control: Control,
    /// `null` where the selected things differ.
    pub value: Option<Value>,
    /// False for locked things.
    pub enabled: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Name,
    Position,
    Size,
    Shape,
    Entity,
    Rules,
    Editing,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Control {
    Number {
        unit: &'static str,
        step: f64,
    },
    /// A number with a usual range. One outside it may still be typed.
    Slider {
        unit: &'static str,
        step: f64,
        min: f64,
        max: f64,
    },
    Flag,
    Text,
    /// Text of several lines.
    Paragraph,
    /// Text: `#rrggbb`, or empty for the usual colour.
    Color,
    /// Text.
    OneOf {
        choices: Vec<Choice>,
    },
    /// A list.
    AnyOf {
        choices: Vec<Choice>,
    },
    /// Text: an entity's id, or empty for none. This and the next three take [`Command::Pick`](crate::Command::Pick).
    Entity {
        choices: Vec<Choice>,
    },
    /// A list of entities' ids.
    Entities {
        choices: Vec<Choice>,
    },
    /// Text: the id of the entity to go to.
    Place {
        choices: Vec<Choice>,
    },
    /// The number of its points, which cannot be set.
    Route,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Choice {
    pub value: String,
    pub label: String,
}

impl Editor {
    pub(crate) fn inspector(&self) -> Option<Inspector> {
        let frame = self.document.frame_of_all(&self.selection)?;
        let is_free = self.selection.iter().any(|thing| !self.document.aids(thing).locked);
        let brushed: Vec<&dyn Keyed> =
            self.document.brushed_onto(&self.selection).map(|entity| entity as _).collect();
        let own: Vec<&dyn Keyed> = self.selection.iter().filter_map(|thing| self.keyed(thing)).collect();
        let field = |&(property, section, label, tooltip): &describe::Row| {
            let keyed = own.iter().chain(brushed.iter().filter(|_| section == Section::Entity));
            let mut values = self
                .placement(frame, property)
                .into_iter()
                .chain(keyed.filter_map(|item| item.get(property)));
            let first = values.next()?;
            let value = values.all(|other| other == first).then_some(first);
            let enabled = is_free || section == Section::Editing;
            Some(Field { property, section, label, tooltip, control: self.control(property), value, enabled })
        };
        let title = match self.selection.first().filter(|_| self.selection.len() == 1) {
            Some(only) => self.kind_label(only),
            None if self.is_one_room() => "Room".to_owned(),
            None => format!("{} things", self.selection.len()),
        };
        let fields = describe::ROWS.iter().filter_map(field).collect();
        Some(Inspector { title, fields, rules: self.rule_cards(frame.at, is_free), picking: self.picking() })
    }

    fn is_one_room(&self) -> bool {
        let first = self.selection.first().and_then(|thing| self.document.as_block(thing));
        first.filter(|first| is_in_room_group(first)).is_some_and(|first| {
            self.selection.iter().all(|thing| self.document.aids(thing).group == first.group)
        })
    }

    fn keyed(&self, thing: &Thing) -> Option<&dyn Keyed> {
        match thing {
            Thing::Block(id) => self.document.block(id).map(|block| block as _),
            Thing::Mesh(id) => self.document.mesh(id).map(|mesh| mesh as _),
            Thing::Entity(id) => self.document.entity(id).map(|entity| entity as _),
            Thing::Note(id) => self.document.note(id).map(|note| note as _),
            Thing::Sketch => self.level().sketch.as_ref().map(|sketch| sketch as _),
            Thing::Start => None,
        }
    }

    /// A number of the selection's place or size, if it has that one.
    fn placement(&self, frame: Frame, property: Property) -> Option<Value> {
        let only = self.selection.first().filter(|_| self.selection.len() == 1);
        let is_sized = !matches!(only, Some(Thing::Start | Thing::Note(_)));
        let number = match property {
            Property::X => frame.at.x,
            Property::Y => frame.at.y,
            Property::Z => frame.at.z,
            Property::Width if is_sized => frame.size.x,
            Property::Height if is_sized && only != Some(&Thing::Sketch) => frame.size.y,
            Property::Depth if is_sized => frame.size.z,
            Property::Yaw if !matches!(only, Some(Thing::Entity(_) | Thing::Note(_))) => frame.yaw,
            _ => return None,
        };
        Some(Value::Number(tidy(number)))
    }

    pub(crate) fn set(&mut self, property: Property, value: &Value, sliding: bool) -> Result<(), Problem> {
        self.abort();
        let row = describe::ROWS.iter().find(|row| row.0 == property).map(|row| (row.1, row.2));
        let (section, label) =
            row.unwrap_or((Section::Rules, rule_of(property).map_or("", |(_, label)| label)));
        let done = match section {
            Section::Rules => self.set_rule_key(property, value),
            Section::Position | Section::Size => self.set_placement(property, value, sliding),
            _ => self.set_key(property, section, value),
        };
        if !sliding {
            self.commit();
        }
        done.map_err(|problem| Problem::new(label, problem.cause))
    }

    fn set_key(&mut self, property: Property, section: Section, value: &Value) -> Result<(), Problem> {
        let things: Selection =
            if section == Section::Editing { self.selection.clone() } else { self.unlocked() };
        let mut items = match section {
            Section::Entity => Items { entities: self.entities_of(&things), ..Items::default() },
            _ => self.document.items(&things),
        };
        let keyed = (items.blocks.iter_mut().map(|block| block as &mut dyn Keyed))
            .chain(items.meshes.iter_mut().map(|mesh| mesh as _))
            .chain(items.entities.iter_mut().map(|entity| entity as _))
            .chain(items.notes.iter_mut().map(|note| note as _))
            .chain(items.sketch.iter_mut().map(|sketch| sketch as _));
        for item in keyed.filter(|item| item.get(property).is_some()) {
            item.set(property, value)?;
        }
        self.document.extend(self.document.putting(items))
    }

    fn set_placement(&mut self, property: Property, value: &Value, sliding: bool) -> Result<(), Problem> {
        let number = value.number()?;
        let moves = matches!(property, Property::X | Property::Y | Property::Z | Property::Yaw);
        let grab = if moves { self.carry() } else { self.grab(&self.unlocked()) };
        let Some(grab) = grab else { return Ok(()) };
        let shown = self.document.frame_of_all(&self.selection).unwrap_or(grab.frame);
        let Some(Value::Number(old)) = self.placement(shown, property) else { return Ok(()) };
        let (items, by) = (grab.items.clone(), number - old);
        let changed = match property {
            Property::X => items.moved(Motion::shift(DVec3::X * by)),
            Property::Y => items.moved(Motion::shift(DVec3::Y * by)),
            Property::Z => items.moved(Motion::shift(DVec3::Z * by)),
            Property::Yaw => items.moved(Motion::turn(grab.frame.at, by)),
            _ if number <= 0.0 => return Err(Problem::new("", format!("must be above 0, not {number}"))),
            Property::Height => items.resized(grab.frame, &[DVec3::Y], by),
            _ => {
                let side =
                    turned(if property == Property::Width { DVec3::X } else { DVec3::Z }, grab.frame.yaw);
                // A single thing keeps its position; several keep their near side, and so stay on the grid.
                let sides = if self.selection.len() == 1 { &[side, -side][..] } else { &[side] };
                items.resized(grab.frame, sides, by)
            }
        };
        self.document.extend(self.placing(&grab, changed))?;
        if sliding { Ok(()) } else { self.put_down(&grab) }
    }
}
