//! The flags of every command that takes a LEVEL.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use footfall_formats::import::{Meaning, role_named};
use footfall_formats::read_legend;
use footfall_level::{Choices, LayerRole, MapView, Problem, UpAxis};

use crate::files;

#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Importing")]
pub struct ImportFlags {
    /// How a tile map or a text grid is seen [default: top, unless the map says otherwise]
    #[arg(long, ignore_case = true, value_parser = either(["top", "side"], [MapView::Top, MapView::Side]))]
    view: Option<MapView>,
    /// Metres to a tile, or to a unit of the file [default: 1, or 1/32 for a Quake map]
    #[arg(long, value_name = "METRES", value_parser = scale, allow_hyphen_values = true)]
    scale: Option<f64>,
    /// The axis that points up in a model [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true, value_parser = either(["y", "z"], [UpAxis::Y, UpAxis::Z]))]
    up: Option<UpAxis>,
    /// Which level of an LDtk project or a zip, by name or by number from 1
    #[arg(long = "level", value_name = "NAME")]
    which_level: Option<String>,
    /// What a layer is: solid, see_through, sight_only, door, deadly, breakable, water, ladder, zone, floor or left_out
    #[arg(long = "layer", value_name = "NAME=ROLE", value_parser = layer)]
    layers: Vec<(String, LayerRole)>,
    /// What objects of a class are: an entity type, start, left_out, or in a tile map a role
    #[arg(long = "type", value_name = "CLASS=TYPE", value_parser = class)]
    types: Vec<(String, String)>,
    /// What a symbol of a text grid is: a layer's role, an entity type or start. Or a legend file
    #[arg(long, value_name = "SYMBOL=MEANING", allow_hyphen_values = true)]
    legend: Vec<String>,
    #[command(flatten)]
    pub tuning: crate::companions::Tuning,
}

impl ImportFlags {
    /// The flags, over choices that were made `before`.
    pub fn choices(&self, before: &Choices) -> Result<Choices, Problem> {
        let mut choices = Choices {
            scale: self.scale.or(before.scale),
            up: self.up.or(before.up),
            view: self.view.or(before.view),
            level: self.which_level.clone().or(before.level.clone()),
            ..before.clone()
        };
        choices.layers.extend(self.layers.iter().cloned());
        choices.types.extend(self.types.iter().cloned());
        // Files first, so that a symbol given by itself overrules them.
        let (files, entries): (Vec<_>, Vec<_>) =
            self.legend.iter().partition(|entry| Path::new(entry).is_file() || !entry.contains('='));
        for path in files.into_iter().map(Path::new) {
            choices.legend.extend(read_legend(&files::read(path)?).map_err(files::within(path))?);
        }
        for entry in entries {
            let (symbol, meaning) =
                pair(entry, Meaning::named).map_err(|cause| Problem::new("--legend", cause))?;
            choices.legend.insert(symbol, meaning.name().to_owned());
        }
        Ok(choices)
    }
}

fn either<T: Copy + Send + Sync + 'static>(
    names: [&'static str; 2],
    values: [T; 2],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).map(move |name| values[usize::from(name.eq_ignore_ascii_case(names[1]))])
}

/// A number, or a fraction such as `1/32`.
fn scale(text: &str) -> Result<f64, String> {
    let number = |text: &str| text.trim().replace(',', ".").parse::<f64>().ok();
    let (over, under) = text.split_once('/').unwrap_or((text, "1"));
    let scale = number(over).zip(number(under)).map(|(over, under)| over / under);
    scale
        .filter(|scale| scale.is_finite() && *scale > 0.0)
        .ok_or_else(|| "a scale is a number above 0, as in 2, 0.01 or 1/32".to_owned())
}

fn pair<T>(text: &str, value: fn(&str) -> Result<T, String>) -> Result<(String, T), String> {
    let (name, rest) = text.rsplit_once('=').ok_or("it needs a name, then =, then what that is")?;
    Ok((name.to_owned(), value(rest)?))
}

fn layer(text: &str) -> Result<(String, LayerRole), String> {
    pair(text, role_named)
}

fn class(text: &str) -> Result<(String, String), String> {
    pair(text, Meaning::named).map(|(name, class)| (name, class.name().to_owned()))
}
