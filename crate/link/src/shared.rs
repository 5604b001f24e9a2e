//! A link to a level.

use footfall_analysis::{HeatTile, Summary};
use footfall_level::limits::grouped;
use footfall_level::{Level, Loaded, Problem};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::packing::{Model, tree};
use crate::results::Stored;
use crate::{CoarseHeat, Envelope, Kind, LONGEST, MESSAGE, Results, View};

/// How many sizes of heatmap are tried, to make a link fit a message.
const HEAT_TRIES: usize = 4;
/// Characters. A link longer than this fits no message, however coarse its heatmap.
const HOPELESS: usize = 2 * MESSAGE;
/// Bytes of level file. Packing a longer one would pass its limit of work, so it is not begun.
const LONGEST_TEXT: usize = 4_000_000;

/// How a link opens.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    #[default]
    Edit,
    View,
    Play,
}

/// What goes into a link.
#[derive(Clone, Copy)]
pub struct Share<'a> {
    pub level: &'a Level,
    pub purpose: Purpose,
    /// Of a whole run of this level.
    pub results: Option<(&'a Summary, &'a [HeatTile])>,
    pub view: &'a View,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[schemars(rename = "MadeLink")]
pub struct Link {
    pub url: String,
    /// In characters.
    pub length: usize,
    /// What was left out.
    pub warnings: Vec<Problem>,
}

/// What came out of a link.
#[derive(Clone, Debug, PartialEq)]
pub struct Opened {
    /// Its own run settings are those of the results.
    pub level: Level,
    pub warnings: Vec<Problem>,
    pub purpose: Purpose,
    pub results: Option<Results>,
    pub view: View,
}

impl Share<'_> {
    /// `base` is the page's address, or empty for only the fragment. The one refusal is of a level too big.
    pub fn link(self, base: &str) -> Result<Link, Problem> {
        let mut warnings = Vec::new();
        let url = self.url(base).or_else(|| {
            self.level.sketch.as_ref()?;
            warnings.push(Problem::new("", "the traced picture is too big for a link, and is left out"));
            Share { level: &Level { sketch: None, ..self.level.clone() }, ..self }.url(base)
        });
        let url = url.ok_or_else(|| {
            let most = grouped(LONGEST as u64);
            Problem::new(
                "",
                format!("the level is too big for a link of {most} characters; send its file instead"),
            )
        })?;
        Ok(Link { length: url.chars().count(), url, warnings })
    }

    fn url(self, base: &str) -> Option<String> {
        // An import's fingerprints do not compress, and are of no use without its file.
        let bare = self.level.source.as_ref().map(|_| Level { source: None, ..self.level.clone() });
        let text =
            Some(bare.as_ref().unwrap_or(self.level).to_text()).filter(|text| text.len() <= LONGEST_TEXT)?;
        let mut contents = json!({ "level": serde_json::from_str::<Value>(&text).ok()? });
        if *self.view != View::default() {
            contents["view"] = json!(self.view);
        }
        let kind = match self.purpose {
            Purpose::Edit => Kind::Level,
            Purpose::View => Kind::View,
            Purpose::Play => Kind::Play,
        };
        let pack = |contents: &Value, heat: Option<&CoarseHeat>| {
            let bytes = Model::pack(|model| {
                tree(model, contents)?;
                heat.map_or(Ok(()), |heat| heat.code(model).map(drop))
            });
            Envelope { kind, bytes: bytes.ok()? }.url(base)
        };
        let Some((summary, tiles)) = self.results else { return pack(&contents, None) };

        contents["results"] = json!(Stored::new(summary));
        let mut urls = CoarseHeat::versions(tiles).take(HEAT_TRIES).map(|heat| pack(&contents, Some(&heat)));
        let finest = urls.next()??;
        if finest.len() <= MESSAGE || finest.len() > HOPELESS {
            return Some(finest);
        }
        Some(urls.flatten().find(|url| url.len() <= MESSAGE).unwrap_or(finest))
    }
}

/// For a link whose checksum holds, but which no Footfall made.
pub(crate) fn senseless<E>(_: E) -> Problem {
    Problem::new("", "the link is damaged: what it holds makes no sense, or is past the limits")
}

impl Envelope {
    pub fn open(&self) -> Result<Opened, Problem> {
        #[derive(Deserialize)]
        struct Contents {
            level: Value,
            results: Option<Stored>,
            #[serde(default)]
            view: View,
        }
        let purpose = match self.kind {
            Kind::Level => Purpose::Edit,
            Kind::View => Purpose::View,
            Kind::Play => Purpose::Play,
            Kind::Walk => {
                let cause = "this link holds a person's walk, not a level. Paste it into the page, with its level open";
                return Err(Problem::new("", cause));
            }
        };
        let mut model = Model::unpacking(&self.bytes);
        let contents = tree(&mut model, &Value::Null).map_err(senseless)?;
        let Contents { level, results, view } =
            serde_json::from_str(&contents.to_string()).map_err(senseless)?;
        let Loaded { mut level, warnings } = footfall_level::parse(&level.to_string())?;
        let results = results.map(|stored| {
            let heat = CoarseHeat::default().code(&mut model).map_err(senseless)?;
            Ok::<_, Problem>(Results { summary: stored.apply(&mut level)?, heat })
        });
        let results = results.transpose()?;
        Ok(Opened { level, warnings, purpose, results, view })
    }
}
