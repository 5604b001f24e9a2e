//! Moving AI `.map` grids: a tile is 1 m, columns run along +x and rows along +z, and the floor is at y = 0.

use footfall_level::{LayerRole, Level, MapView, Player, Problem, limits};
use glam::DVec2;

use crate::flat::{Budget, Cell, Flat, Lattice, Rect};
use crate::import::{Import, Input, Meaning};
use crate::text::{self, quoted};

/// A header line's key, in lower case, and its value.
fn header(line: &str) -> (String, &str) {
    let (key, value) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (key.trim_end_matches(':').to_lowercase(), value.trim())
}

pub(crate) fn is_one(input: &Input) -> bool {
    let is_header =
        |line: &str| line.len() < 80 && ["type", "height", "width", "map"].contains(&header(line).0.as_str());
    text::lines(input.text()).take(8).filter(|(_, line)| is_header(line)).count() >= 2
}

pub(crate) fn read(input: &Input, import: &mut Import) -> Result<Level, Problem> {
    let mut flat = Flat::new(import, 1.0, MapView::Top);
    if flat.view == MapView::Top {
        flat.level.player = Player::default();
    }
    let Tiles { size, walls, water } = tiles(input.text(), flat.scale)?;
    flat.cover(Rect { min: DVec2::ZERO, size })?;
    // Water cannot be entered from land, and hides nothing.
    for (name, cells, guess) in [("wall", walls, LayerRole::Solid), ("water", water, LayerRole::SeeThrough)] {
        if !cells.is_empty() {
            let role = flat.import.layer(name, cells.len(), guess);
            flat.tiles(name, Meaning::Tile(role), Lattice::PLAIN, &cells)?;
        }
    }
    flat.finish()
}

struct Tiles {
    size: DVec2,
    walls: Vec<Cell>,
    water: Vec<Cell>,
}

fn tiles(text: &str, scale: f64) -> Result<Tiles, Problem> {
    let mut lines = text::lines(text);
    let (mut width, mut height) = (None, None);
    let mut last_line = loop {
        let (number, line) = lines
            .next()
            .ok_or_else(|| Problem::new("", "the header does not end with a line that says \"map\""))?;
        let (key, value) = header(line);
        let side = || match value.parse::<u64>() {
            Ok(side @ 1..) if side as f64 * scale <= limits::SIDE => Ok(Some(side as usize)),
            Ok(side @ 1..) => Err(Problem::on_line(
                number,
                format!("a {key} of {side} tiles is past the limit of 2 km (2000 m) a side"),
            )),
            _ => Err(Problem::on_line(
                number,
                format!("the {key} must be a whole number above 0, not {}", quoted(value)),
            )),
        };
        match key.as_str() {
            "width" => width = side()?,
            "height" => height = side()?,
            "map" => break number,
            _ => {}
        }
    };
    let missing = |key: &str| Problem::on_line(last_line, format!("the header gives no {key}"));
    let (width, height) = (width.ok_or_else(|| missing("width"))?, height.ok_or_else(|| missing("height"))?);

    Budget::for_tiles().charge(width as u64, height as u64)?;
    let (mut walls, mut water, mut rows) = (Vec::new(), Vec::new(), 0);
    for (number, row) in lines {
        last_line = number;
        if rows == height {
            return Err(Problem::on_line(
                number,
                format!("there are more rows than the header's height of {height}"),
            ));
        }
        if row.chars().count() != width {
            return Err(Problem::on_line(
                number,
                format!("the row has {} tiles, but the header's width is {width}", row.chars().count()),
            ));
        }
        for (column, letter) in (1..).zip(row.chars()) {
            let cell = [column - 1, rows as i32];
            match letter.to_ascii_uppercase() {
                '.' | 'G' | 'S' => {}
                '@' | 'O' | 'T' => walls.push(cell),
                'W' => water.push(cell),
                _ => {
                    return Err(Problem::new(
                        format!("line {number}, column {column}"),
                        format!("{letter:?} is not a tile; the tiles are . G S @ O T and W"),
                    ));
                }
            }
        }
        rows += 1;
    }
    if rows < height {
        return Err(Problem::on_line(
            last_line,
            format!("the map ends after {rows} rows, but the header's height is {height}"),
        ));
    }
    Ok(Tiles { size: DVec2::new(width as f64, height as f64), walls, water })
}
