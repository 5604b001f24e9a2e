//! A plan of each storey, as SVG. +x is to the right and +z is down; a side level is drawn from the side.

mod backdrop;
mod blocks;
mod key;
mod layers;
mod marks;
mod meshes;
mod rules;
pub(crate) mod sheet;

use footfall_analysis::crowd::Storeys;
use footfall_level::{Level, Problem};
use footfall_sim::Scene;
use footfall_world::solid::{Solid, solids};

pub use self::backdrop::Backdrop;
use self::layers::Fabric;
use self::sheet::{Band, Sheet};
use crate::Exported;
use crate::markup::{Escaped, put};
use crate::results::Showing;

/// Pixels.
const WIDTH: f64 = 1000.0;
const MARGIN: f64 = 32.0;
const HEADING: f64 = 34.0;
const SCALE_BAR: f64 = 44.0;
const TALLEST: f64 = 880.0;
const INK: &str = "#232836";
const QUIET: &str = "#5a6272";

/// A part of the picture, drawn from its own top left corner.
struct Panel {
    content: String,
    height: f64,
}

pub struct Plan<'a> {
    showing: Showing<'a>,
    solids: Vec<Solid>,
    storeys: Storeys,
}

impl<'a> Plan<'a> {
    pub fn new(showing: Showing<'a>) -> Result<Self, Problem> {
        Ok(Self { showing, solids: solids(&showing.level.blocks)?, storeys: sheet::storeys(showing.scene) })
    }

    /// One picture: the title, every storey and the key.
    pub fn to_svg(&self) -> String {
        let Showing { level, caption, .. } = self.showing;
        let name = if level.name.is_empty() { "Plan" } else { &level.name };
        let mut title =
            Panel { content: String::new(), height: if caption.is_empty() { 34.0 } else { 54.0 } };
        let out = &mut title.content;
        put!(out, r#"<text y="20" font-size="22" font-weight="600">{}</text>"#, Escaped(name));
        put!(out, r#"<text y="42" font-size="13" fill="{QUIET}">{}</text>"#, Escaped(caption));
        let panels = [title]
            .into_iter()
            .chain(self.bands().map(|band| self.storey(band)))
            .chain([key::panel(&self.showing)]);
        picture(name, MARGIN, panels)
    }

    /// A picture for each storey and one for the key, so that a page can break between them.
    pub(crate) fn to_figures(&self) -> Vec<String> {
        let storeys =
            self.bands().map(|band| picture(&format!("Plan. {}", band.title()), 1.0, [self.storey(band)]));
        storeys.chain([picture("Key to the plan", 1.0, [key::panel(&self.showing)])]).collect()
    }

    fn bands(&self) -> impl Iterator<Item = Band<'_>> {
        (0..self.storeys.0.len()).map(|storey| Band { storeys: &self.storeys, storey })
    }

    fn fabric(&self, sheet: &Sheet) -> Fabric {
        let mut fabric = Fabric::default();
        blocks::gather(sheet, self.showing.level, &self.solids, &mut fabric);
        self.showing.level.meshes.iter().for_each(|mesh| meshes::gather(sheet, mesh, &mut fabric));
        fabric
    }

    fn storey(&self, band: Band<'_>) -> Panel {
        let sheet = Sheet::new(self.showing.scene, band, [WIDTH, TALLEST]);
        let [width, height] = sheet.size.ceil().to_array();
        let heading = if self.storeys.0.len() > 1 { HEADING } else { 4.0 };
        let mut panel = Panel { content: String::new(), height: heading + height + SCALE_BAR };
        let out = &mut panel.content;
        if self.storeys.0.len() > 1 {
            put!(out, r#"<text y="22" font-size="15" font-weight="600">{}</text>"#, band.title());
        }

        let fabric = self.fabric(&sheet);
        // An inner picture clips whatever strays off the level.
        put!(
            out,
            r#"<svg x="{}" y="{heading}" width="{width}" height="{height}">"#,
            ((WIDTH - width) / 2.0).floor()
        );
        fabric.draw_floors(out);
        self.showing.heat.iter().for_each(|heat| layers::heat(&sheet, heat, out));
        fabric.draw_walls(out);
        layers::paths(&sheet, &self.showing, out);
        rules::draw(&sheet, self.showing.level, out);
        marks::draw(&sheet, &self.showing, &fabric.rooms, out);
        put!(out, "</svg>");
        key::scale_bar(&sheet, [(WIDTH - width).max(0.0) / 2.0, heading + height + 10.0], out);
        panel
    }
}

/// Panels one below another.
fn picture(title: &str, margin: f64, panels: impl IntoIterator<Item = Panel>) -> String {
    let (mut body, mut top) = (String::new(), margin);
    for Panel { content, height } in panels {
        put!(&mut body, "<g transform=\"translate({margin} {top})\">\n{content}</g>");
        top += height;
    }
    let (width, height, title) = (WIDTH + 2.0 * margin, top + margin, Escaped(title));
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, 'Segoe UI', Roboto, 'Liberation Sans', Arial, sans-serif" fill="{INK}" stroke-linejoin="round" stroke-linecap="round">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#fff"/>
{body}</svg>
"##
    )
}

/// The plan of a level that nobody has walked.
pub(crate) fn write(level: &Level) -> Result<Exported, Problem> {
    let mut level = level.clone();
    let scene = Scene::stage(&mut level, &mut Vec::new())?;
    Ok(Exported::whole(Plan::new(Showing::bare(&level, &scene))?.to_svg()))
}
