//! What a grid's symbols mean: by a known legend, by a legend file, or by a guess.

use std::collections::BTreeMap;

use footfall_level::{FINAL_GOAL, LayerRole, MapView, Player, Problem, View};
use serde::Deserialize;

use crate::flat::Cell;
use crate::import::{Class, Meaning, guess_class, guess_role};
use crate::{json, text};

type Symbols<'a> = BTreeMap<&'a str, Vec<Cell>>;
/// Symbols, and the name of what they mean.
type Entries = &'static [(&'static str, &'static str)];

pub(super) struct Known {
    pub format: &'static str,
    pub view: MapView,
    /// How that game's players see and move.
    pub player: fn(&mut Player),
    /// The symbols of doors that need a key.
    pub locked: &'static str,
    /// A grid has this legend if it has all of these, and none that the legend lacks.
    telling: &'static str,
    entries: Entries,
}

#[rustfmt::skip]
const KNOWN: [Known; 5] = [
    Known {
        format: "MiniDungeons map", view: MapView::Top, telling: "#EX", locked: "",
        player: |player| player.view = View::TopDown,
        entries: &[("#", "solid"), (".", "floor"), ("E", "start"), ("X", "exit"), ("m", "enemy"),
            ("r", "collectible"), ("p", "self_preservation")],
    },
    Known {
        format: "VGLC Doom map", view: MapView::Top, telling: "X.-", locked: "L",
        player: |_| {},
        entries: &[("X", "solid"), (".,:", "floor"), ("-", "left_out"), ("+L", "door"), ("<", "start"), (">", "exit"),
            ("E", "enemy"), ("WA", "collectible"), ("H", "self_preservation"), ("B", "environment_hazard"),
            ("K", "mandatory_goal"), ("Tt", "poi")],
    },
    Known {
        format: "VGLC Super Mario map", view: MapView::Side, telling: "X-", locked: "",
        player: |player| (player.height, player.eye) = (0.9, 0.8),
        entries: &[("XS?Q<>[]Bb", "solid"), ("-", "floor"), ("E", "enemy"), ("o", "collectible")],
    },
    Known {
        format: "maze-search grid", view: MapView::Top, telling: "35", locked: "",
        player: |player| (player.view, player.has_map) = (View::TopDown, true),
        entries: &[("3", "solid"), ("06", "floor"), ("5", "start"), ("2", "exit")],
    },
    Known {
        format: "Flower Hunter map", view: MapView::Top, telling: "x._", locked: "",
        player: |player| (player.view, player.sight, player.see_over_walls) = (View::TopDown, 15.0, true),
        entries: &[("x", "solid"), (".", "floor"), ("_", "left_out"), ("p", "start"), ("0", "exit"),
            ("m", "collectible"), ("r", "self_preservation"), ("f", "enemy")],
    },
];

/// What symbols often stand for. Those of a start or an exit count only where there are few.
#[rustfmt::skip]
const USUAL: Entries = &[
    ("#█▓■|", "solid"), (".·, ", "floor"), ("D+/", "door"), ("~≈", "see_through"), ("^", "environment_hazard"),
    ("EMZ", "enemy"), ("$*COI", "collectible"), ("K", "mandatory_goal"), ("H!", "self_preservation"), ("N", "npc"),
];
const STARTS: &str = "@SP<A";
const EXITS: &str = ">GXFEB";
/// Open ground, by how surely.
const FLOORS: [&str; 7] = [".", "·", "-1", "0", "_", "-", " "];

/// In the symbol's own letter case, or else in the other.
fn look_up(entries: Entries, symbol: &str) -> Option<Meaning> {
    let find =
        |symbol: &str| entries.iter().find(|(all, _)| symbol.chars().count() == 1 && all.contains(symbol));
    let found =
        find(symbol).or_else(|| find(&symbol.to_uppercase())).or_else(|| find(&symbol.to_lowercase()));
    Meaning::named(found?.1).ok()
}

pub(super) fn known(symbols: &Symbols) -> Option<&'static Known> {
    let has = |letter: &str| symbols.keys().any(|symbol| symbol.eq_ignore_ascii_case(letter));
    KNOWN.iter().find(|known| {
        let is_listed = |symbol: &&str| *symbol == " " || look_up(known.entries, symbol).is_some();
        known.telling.split_inclusive(|_| true).all(has) && symbols.keys().all(is_listed)
    })
}

/// A meaning for each symbol, in their order. `last` is the grid's last cell.
pub(super) fn guess(symbols: &Symbols, known: Option<&Known>, last: Cell) -> Vec<Meaning> {
    let [solid, floor, void] = [LayerRole::Solid, LayerRole::Floor, LayerRole::LeftOut].map(Meaning::Tile);
    if let Some(known) = known {
        return symbols.keys().map(|symbol| look_up(known.entries, symbol).unwrap_or(void)).collect();
    }
    let total: usize = symbols.values().map(Vec::len).sum();
    let on_edge = |cells: &[Cell]| {
        cells.iter().filter(|&&[x, y]| x == 0 || y == 0 || x == last[0] || y == last[1]).count()
    };
    // In a drawing of lines, a dash is a wall.
    let is_drawn = symbols.contains_key("|");
    let open = FLOORS
        .into_iter()
        .find(|symbol| symbols.contains_key(symbol) && !(is_drawn && "-_".contains(symbol)));
    let open = open.or_else(|| {
        symbols.iter().max_by_key(|(_, cells)| cells.len() - on_edge(cells)).map(|(symbol, _)| *symbol)
    });
    let others = || symbols.iter().filter(|(symbol, _)| Some(**symbol) != open && **symbol != " ");
    let has_wall = others().any(|(symbol, _)| look_up(USUAL, symbol) == Some(solid));
    let wall = others().max_by_key(|(_, cells)| (on_edge(cells), cells.len()));
    let wall = wall.filter(|(_, cells)| !has_wall && cells.len() > 2).map(|(symbol, _)| *symbol);
    let rare = |letters: &str, taken: Option<&str>| {
        letters.split_inclusive(|_| true).find_map(|letter| {
            let is_it = |symbol: &str| symbol.eq_ignore_ascii_case(letter) && Some(symbol) != taken;
            others().find(|(symbol, cells)| is_it(symbol) && cells.len() == 1).map(|(symbol, _)| *symbol)
        })
    };
    let start = rare(STARTS, None);
    let exit = rare(EXITS, start);
    let meaning = |(&symbol, cells): (&&str, &Vec<Cell>)| match Some(symbol) {
        own if own == open => floor,
        own if own == wall => solid,
        own if own == start => Meaning::Thing(Class::Start),
        own if own == exit => Meaning::Thing(Class::Type(FINAL_GOAL)),
        Some(" ") if on_edge(cells) > 0 => void,
        Some("-" | "_" | "+") if is_drawn => solid,
        _ => look_up(USUAL, symbol).unwrap_or(match cells.len() {
            count if count > 200 || (count > 3 && 20 * count > total) => solid,
            _ => Meaning::Thing(Class::Type("poi")),
        }),
    };
    symbols.iter().map(meaning).collect()
}

/// Reads a legend file: `{"#": "solid"}`, or the Video Game Level Corpus's `{"tiles": {"X": ["solid", "ground"]}}`.
pub fn read_legend(bytes: &[u8]) -> Result<BTreeMap<String, String>, Problem> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a legend gives each symbol a word or a list of words")]
    enum Tags {
        One(String),
        Many(Vec<String>),
    }
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "this is not a legend, as in {\"#\": \"solid\", \"m\": \"enemy\"}")]
    enum File {
        Nested {
            #[serde(alias = "legend")]
            tiles: BTreeMap<String, Tags>,
        },
        Plain(BTreeMap<String, Tags>),
    }
    const LARGEST: usize = 100_000;
    if bytes.len() > LARGEST {
        return Err(Problem::new("", "a legend is at most 100 kB"));
    }
    let (File::Nested { tiles } | File::Plain(tiles)) = json::parse(&text::decode(bytes))?;
    if tiles.is_empty()
        || tiles.keys().any(|symbol| symbol.chars().count() > 1 && symbol.parse::<i32>().is_err())
    {
        return Err(Problem::new("", "a legend's keys are single symbols, as in {\"#\": \"solid\"}"));
    }
    let entry = |(symbol, tags)| {
        let meaning = match tags {
            Tags::One(tag) => from_tags(&[tag]),
            Tags::Many(tags) => from_tags(&tags),
        };
        (symbol, meaning.name().to_owned())
    };
    Ok(tiles.into_iter().map(entry).collect())
}

fn from_tags(tags: &[String]) -> Meaning {
    let is_outside =
        |tag: &String| ["out of bounds", "outside", "void"].contains(&tag.to_lowercase().as_str());
    let tags = || tags.iter();
    let role = || tags().filter_map(|tag| guess_role(tag)).find(|role| *role != LayerRole::LeftOut);
    (tags().any(is_outside).then_some(Meaning::Tile(LayerRole::LeftOut)))
        .or_else(|| tags().find_map(|tag| Meaning::named(tag).ok()))
        .or_else(|| tags().find_map(|tag| guess_class(tag)).map(Meaning::Thing))
        .unwrap_or_else(|| Meaning::Tile(role().unwrap_or(LayerRole::Floor)))
}
