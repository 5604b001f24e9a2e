//! A storey's plan in layers, for a page that draws its own things between them.

use footfall_level::Point;

use super::sheet::{Sheet, tenths};
use super::{Plan, TALLEST, WIDTH, marks};

pub struct Backdrop<'a> {
    sheet: Sheet<'a>,
    /// SVG, for under what the page draws.
    pub floors: String,
    /// SVG, for over it: walls, entities and names.
    pub walls: String,
}

impl Plan<'_> {
    /// One for each storey, lowest first.
    pub fn backdrops(&self) -> Vec<Backdrop<'_>> {
        let backdrop = |band| {
            let sheet = Sheet::new(self.showing.scene, band, [WIDTH, TALLEST]);
            let (fabric, mut floors, mut walls) = (self.fabric(&sheet), String::new(), String::new());
            fabric.draw_floors(&mut floors);
            fabric.draw_walls(&mut walls);
            marks::draw(&sheet, &self.showing, &fabric.rooms, &mut walls);
            Backdrop { sheet, floors, walls }
        };
        self.bands().map(backdrop).collect()
    }
}

impl Backdrop<'_> {
    pub fn title(&self) -> String {
        self.sheet.band.title()
    }

    /// Pixels.
    pub fn size(&self) -> [f64; 2] {
        self.sheet.size.ceil().into()
    }

    pub fn pixels_per_metre(&self) -> f64 {
        self.sheet.pixels_per_metre
    }

    /// Whether a point is on this storey.
    pub fn holds(&self, point: Point) -> bool {
        self.sheet.band.holds(point[1])
    }

    /// The pixel of a point.
    pub fn at(&self, point: Point) -> [f64; 2] {
        tenths(self.sheet.at(point.into()))
    }
}
