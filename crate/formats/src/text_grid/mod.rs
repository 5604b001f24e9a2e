//! Maps typed as text: a character for each tile, or cells parted by commas, semicolons, tabs or spaces.

mod legend;
mod rows;

use std::collections::BTreeMap;

use footfall_level::{Entity, LayerRole, Level, MapView, Problem, title};
use glam::DVec2;

pub use legend::read_legend;

use crate::flat::{Budget, Cell, Flat, Lattice, Links};
use crate::import::{Import, Input, Meaning};
use rows::Rows;

/// More symbols than this make it some other kind of text.
const MOST_SYMBOLS: usize = 64;

pub(crate) fn is_one(input: &Input) -> bool {
    let start = input.text().trim_start();
    let is_markup =
        start.starts_with('<') && start.get(1..4).is_some_and(|tag| tag.contains(char::is_lowercase));
    let is_json = start.starts_with('{') || (input.is_json() && start.contains("\":"));
    !is_markup && !is_json && Rows::new(input.text()).look_like_a_grid()
}

pub(crate) fn read(input: &Input, import: &mut Import) -> Result<Level, Problem> {
    let mut flat = Flat::new(import, 1.0, MapView::Top);
    let rows = Rows::new(input.text());
    let (width, height) = rows.size();
    flat.check_extent(DVec2::new(width as f64, height as f64))?;
    Budget::for_tiles().charge(width as u64, height as u64)?;

    let mut symbols: BTreeMap<&str, Vec<Cell>> = BTreeMap::new();
    for (y, (line, row)) in rows.iter().enumerate() {
        for (x, symbol) in row.chain(std::iter::repeat(" ")).take(width).enumerate() {
            if !rows::is_symbol(symbol) {
                let cause =
                    format!("{} is not one character or a tile's number", crate::text::quoted(symbol));
                return Err(Problem::new(format!("line {line}, cell {}", x + 1), cause));
            }
            symbols.entry(symbol).or_default().push([x as i32, y as i32]);
        }
        if symbols.len() > 4 * MOST_SYMBOLS {
            return Err(Problem::on_line(
                line,
                footfall_level::limits::too_many("symbols", 4 * MOST_SYMBOLS),
            ));
        }
    }
    let known = legend::known(&symbols);
    if let Some(known) = known {
        flat.import.rename_format(known.format);
        if known.view == MapView::Side {
            flat.import.suggest_side();
        }
        if known.view == flat.view {
            (known.player)(&mut flat.level.player);
        }
    }
    let guesses = legend::guess(&symbols, known, [width as i32 - 1, height as i32 - 1]);
    let mut order: Vec<_> = symbols.iter().zip(guesses).collect();
    order.sort_by_key(|((_, cells), _)| std::cmp::Reverse(cells.len()));

    // Symbols of one role are merged together, into fewer blocks.
    let mut roles: BTreeMap<LayerRole, Vec<Cell>> = BTreeMap::new();
    for ((symbol, cells), guess) in order {
        match flat.import.symbol(symbol, cells.len(), guess) {
            door @ Meaning::Tile(LayerRole::Door) if known.is_some_and(|known| known.locked == *symbol) => {
                let links = Links { is_locked: true, ..Links::default() };
                flat.linked(links, |flat| flat.tiles("locked door", door, Lattice::PLAIN, cells))?;
            }
            Meaning::Tile(role) => roles.entry(role).or_default().extend(cells),
            thing => flat.tiles("", thing, Lattice::PLAIN, cells)?,
        }
    }
    for (role, cells) in roles {
        let name = if role == LayerRole::Solid { "wall" } else { role.name() };
        flat.tiles(name, Meaning::Tile(role), Lattice::PLAIN, &cells)?;
    }
    name_by_type(&mut flat.level.entities);
    flat.finish()
}

/// `Enemy`, then `Enemy 2`, as the editor names them. A symbol makes no name.
fn name_by_type(entities: &mut [Entity]) {
    let mut counts: BTreeMap<String, u32> = BTreeMap::new();
    for entity in entities {
        let label = title(&entity.kind);
        let count = counts.entry(label.clone()).or_default();
        *count += 1;
        entity.name = if *count == 1 { label } else { format!("{label} {count}") };
    }
}
