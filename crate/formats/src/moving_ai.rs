//! Moving AI `.map` grids: a tile is 1 m, columns run along +x and rows along +z, and the floor is at y = 0.

use footfall_level::{Block, Level, Problem, Start, limits};

use crate::import::{Import, Input};
use crate::text::{self, quoted};

const WALL_HEIGHT: f64 = 3.0;
const FLOOR_THICKNESS: f64 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tile {
    Open,
    Wall,
    /// Cannot be entered from land, and hides nothing.
    Water,
}

struct Tiles {
    width: usize,
    cells: Vec<Tile>,
}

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
    let scale = import.units(1.0, None);
    let tiles = tiles(input.text())?;
    let (x, z) = tiles
        .middle_of_largest_floor()
        .ok_or_else(|| Problem::new("", "every tile is blocked, so nothing is walkable"))?;
    let start = Start { at: [x as f64 + 0.5, 0.0, z as f64 + 0.5], yaw: 0.0 };
    // Chosen here and not from the bake, where the tops of the walls may be the largest floor.
    import.warn(footfall_sim::start_notice(start.at.map(|value| value * scale)));
    Ok(Level { start: Some(start), blocks: tiles.blocks()?, ..Level::default() })
}

fn tiles(text: &str) -> Result<Tiles, Problem> {
    let mut lines = text::lines(text);
    let (mut width, mut height) = (None, None);
    let mut last_line = loop {
        let (number, line) = lines
            .next()
            .ok_or_else(|| Problem::new("", "the header does not end with a line that says \"map\""))?;
        let (key, value) = header(line);
        let side = || match value.parse::<u64>() {
            Ok(side @ 1..) if side as f64 <= limits::SIDE => Ok(Some(side as usize)),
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

    let mut cells = Vec::new();
    for (number, row) in lines {
        last_line = number;
        if cells.len() == width * height {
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
            cells.push(match letter.to_ascii_uppercase() {
                '.' | 'G' | 'S' => Tile::Open,
                '@' | 'O' | 'T' => Tile::Wall,
                'W' => Tile::Water,
                _ => {
                    return Err(Problem::new(
                        format!("line {number}, column {column}"),
                        format!("{letter:?} is not a tile; the tiles are . G S @ O T and W"),
                    ));
                }
            });
        }
    }
    if cells.len() < width * height {
        return Err(Problem::on_line(
            last_line,
            format!("the map ends after {} rows, but the header's height is {height}", cells.len() / width),
        ));
    }
    Ok(Tiles { width, cells })
}

impl Tiles {
    fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// A floor, and the blocked tiles gathered into rectangles.
    fn blocks(&self) -> Result<Vec<Block>, Problem> {
        let block = |[x, z, width, depth]: [usize; 4], y: f64, height: f64| {
            let (width, depth) = (width as f64, depth as f64);
            Block::new([x as f64 + width / 2.0, y, z as f64 + depth / 2.0], [width, height, depth])
        };
        let mut blocks = vec![block([0, 0, self.width, self.height()], -FLOOR_THICKNESS, FLOOR_THICKNESS)];
        let mut left = self.cells.clone();
        for index in 0..left.len() {
            let (tile, x, z) = (left[index], index % self.width, index / self.width);
            if tile == Tile::Open {
                continue;
            }
            if blocks.len() == limits::BLOCKS {
                return Err(Problem::new(
                    format!("row {}", z + 1),
                    limits::too_many("blocks", limits::BLOCKS),
                ));
            }
            let width = left[index..(z + 1) * self.width].iter().take_while(|&&next| next == tile).count();
            let rows = left[index..].chunks_mut(self.width).map(|row| &mut row[..width]);
            let depth = rows
                .take_while(|row| row.iter().all(|&next| next == tile))
                .map(|row| row.fill(Tile::Open))
                .count();
            blocks.push(Block {
                blocks_sight: tile == Tile::Wall,
                ..block([x, z, width, depth], 0.0, WALL_HEIGHT)
            });
        }
        Ok(blocks)
    }

    fn open_neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let x = index % self.width;
        let sides = [
            (x > 0).then(|| index - 1),
            (x + 1 < self.width).then_some(index + 1),
            index.checked_sub(self.width),
            Some(index + self.width),
        ];
        sides.into_iter().flatten().filter(|&next| self.cells.get(next) == Some(&Tile::Open))
    }

    /// The roomiest tile of the largest open region, and of those the most central.
    fn middle_of_largest_floor(&self) -> Option<(usize, usize)> {
        let mut is_new: Vec<bool> = self.cells.iter().map(|&tile| tile == Tile::Open).collect();
        let mut largest = Vec::new();
        for seed in 0..self.cells.len() {
            let mut region = Vec::from_iter(std::mem::take(&mut is_new[seed]).then_some(seed));
            let mut done = 0;
            while let Some(&index) = region.get(done) {
                done += 1;
                region.extend(self.open_neighbours(index).filter(|&next| std::mem::take(&mut is_new[next])));
            }
            if region.len() > largest.len() {
                largest = region;
            }
        }
        let position = |index: usize| (index % self.width, index / self.width);
        let sums = largest
            .iter()
            .map(|&index| position(index))
            .fold((0, 0), |(xs, zs), (x, z)| (xs + x as u64, zs + z as u64));
        let rank = |index: usize| {
            let ((x, z), count) = (position(index), largest.len() as u64);
            (
                4 - self.open_neighbours(index).count(),
                (x as u64).abs_diff(sums.0 / count).pow(2) + (z as u64).abs_diff(sums.1 / count).pow(2),
            )
        };
        largest.iter().copied().min_by_key(|&index| rank(index)).map(position)
    }
}
