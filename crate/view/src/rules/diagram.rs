//! The designer's diagram of a level's rules: doors, routes, travel, the reach of hazards, and links between things.

use std::collections::{BTreeMap, BTreeSet};

use footfall_editor::ICON_CLEARANCE;
use footfall_level::{Block, Entity, Gather, Level};
use footfall_world::solid::uncut;
use glam::DVec3;

use super::KeyColors;
use crate::edges::edges;
use crate::{Color, Overlay};

const ROUTE: Color = [206, 58, 50, 220];
const TRAVEL: Color = [58, 112, 200, 220];
const REQUIREMENT: Color = [96, 110, 140, 220];
const TELEPORT: Color = [150, 76, 220, 220];
const HARM: Color = [226, 116, 20, 220];
/// How opaque a line is through what hides it.
const THROUGH: u8 = 60;
/// Metres above the floor, which clears the noses of stairs.
const LIFT: DVec3 = DVec3::new(0.0, 0.12, 0.0);
/// Metres.
const DASH: f64 = 0.3;
const MOST_DASHES: u32 = 60;
/// More lines than this could not be read, and would slow every edit.
const MOST_LINES: usize = 30_000;

/// What shows where it is in sight, and what shows through walls.
pub(super) fn layers(level: &Level) -> [Overlay; 2] {
    let mut diagram = Diagram::default();
    let (keys, mut linked) = (KeyColors::new(level), BTreeSet::new());
    let shown = || level.entities.iter().filter(|entity| !entity.hidden);
    let by_id: BTreeMap<&str, &Entity> = shown().map(|entity| (entity.id.as_str(), entity)).gather();
    for block in level.blocks.iter().filter(|block| !block.cut && !block.hidden) {
        diagram.travel(block);
        if block.door.is_some() {
            diagram.door(block, keys.of_block(block));
        }
        let key = block.door.as_ref().and_then(|door| by_id.get(door.key.as_deref()?));
        // An imported door is many blocks side by side, and one line does for them.
        if let Some((key, color)) = key.zip(keys.of_door(block))
            && linked.insert((&key.id, block.at.map(|metres| (metres / 3.0).round() as i64)))
        {
            diagram.link(icon(key), DVec3::from(block.at) + DVec3::Y * block.size[1], color);
        }
    }
    for entity in shown() {
        diagram.route(entity);
        for needed in entity.requires.iter().filter_map(|id| by_id.get(id.as_str())) {
            diagram.link(icon(needed), icon(entity), REQUIREMENT);
        }
        if let Some(teleport) = &entity.teleport {
            diagram.link(icon(entity), DVec3::from(teleport.to) + LIFT, TELEPORT);
            diagram.pad(teleport.to.into(), DVec3::ZERO, 0.5, TELEPORT);
        }
        if let Some(harm) = entity.hurts {
            let core = (DVec3::from(entity.size) / 2.0 - 0.5).max(DVec3::ZERO);
            diagram.pad(entity.at.into(), core, harm.radius, HARM);
        }
    }
    [diagram.seen, diagram.through]
}

fn icon(entity: &Entity) -> DVec3 {
    DVec3::from(entity.at) + DVec3::Y * (entity.size[1] + ICON_CLEARANCE)
}

#[derive(Default)]
struct Diagram {
    seen: Overlay,
    through: Overlay,
}

impl Diagram {
    fn line(&mut self, from: DVec3, to: DVec3, color @ [red, green, blue, _]: Color) {
        if self.seen.lines.len() < MOST_LINES {
            self.seen.cased_line(from, to, color, 1.75);
            self.through.line(from, to, [red, green, blue, THROUGH], 1.25);
        }
    }

    /// Along a curve of about `length` metres, given by the share of the way.
    fn dashes(&mut self, length: f64, color: Color, curve: impl Fn(f64) -> DVec3) {
        let count = ((length / DASH / 2.0) as u32).clamp(1, MOST_DASHES);
        let at = |dash: u32, part: f64| curve((f64::from(dash) + part) / (f64::from(count) - 0.4));
        (0..count).for_each(|dash| self.line(at(dash, 0.0), at(dash, 0.6), color));
    }

    fn arrowhead(&mut self, tip: DVec3, way: DVec3, color: Color) {
        let Some(way) = way.try_normalize() else { return };
        // Slanted, so that it shows both from above and from the side.
        let side = way.cross(DVec3::new(0.0, 1.0, 0.6)).normalize_or(DVec3::X);
        [side, -side].into_iter().for_each(|side| self.line(tip, tip - way * 0.36 + side * 0.2, color));
    }

    /// A dashed arch, with an arrow at its middle.
    fn link(&mut self, from: DVec3, to: DVec3, color: Color) {
        let length = from.distance(to);
        let rise = DVec3::Y * (length * 0.14).clamp(0.3, 3.0);
        let arch = |share: f64| from.lerp(to, share) + rise * 4.0 * share * (1.0 - share);
        self.dashes(length, color, arch);
        self.arrowhead(arch(0.5), to - from, color);
    }

    /// A flat, tinted box with rounded corners. `core` is its half size without them.
    fn pad(&mut self, centre: DVec3, core: DVec3, radius: f64, color @ [red, green, blue, _]: Color) {
        let corner = |step: u32| {
            let (sin, cos) = libm::sincos((f64::from(step) * 15.0 + 7.5).to_radians());
            let way = DVec3::new(sin, 0.0, cos);
            centre + LIFT / 2.0 + core.with_y(0.0) * way.signum() + way * radius
        };
        for step in 0..24 {
            self.seen.line(corner(step), corner(step + 1), color, 1.25);
            self.seen.triangle([centre + LIFT / 2.0, corner(step), corner(step + 1)], [red, green, blue, 50]);
        }
    }

    fn route(&mut self, entity: &Entity) {
        let Some(patrol) = entity.patrol.as_ref().filter(|patrol| patrol.points.len() > 1) else { return };
        let points = || patrol.points.iter().map(|&point| DVec3::from(point) + LIFT);
        for (from, to) in points().zip(points().cycle().skip(1)).take(MOST_LINES / 10) {
            self.line(from, to, ROUTE);
            self.pad(from - LIFT, DVec3::ZERO, 0.16, ROUTE);
            if from.distance(to) > 1.5 {
                self.arrowhead(from.lerp(to, 0.4), to - from, ROUTE);
            }
        }
    }

    /// Its top, through the lintel that hides it from above.
    fn door(&mut self, block: &Block, [red, green, blue, _]: Color) {
        if self.through.lines.len() >= MOST_LINES {
            return;
        }
        let top = block.at[1] + block.size[1] - 0.01;
        edges(&uncut(block), |[from, to]| {
            if from.y.min(to.y) > top {
                self.through.line(from, to, [red, green, blue, 210], 2.0);
            }
        });
    }

    /// The block's outline at the far end of its way, and an arrow to there and back.
    fn travel(&mut self, block: &Block) {
        let Some(by) = block.moves.map(|motion| DVec3::from(motion.by)) else { return };
        if self.seen.lines.len() >= MOST_LINES {
            return;
        }
        let [red, green, blue, _] = TRAVEL;
        edges(&uncut(block), |[from, to]| self.seen.line(from + by, to + by, [red, green, blue, 140], 1.0));
        let top = DVec3::from(block.at) + DVec3::Y * block.size[1] + LIFT / 4.0;
        self.dashes(by.length(), TRAVEL, |share| top + by * share);
        self.arrowhead(top + by, by, TRAVEL);
        self.arrowhead(top, -by, TRAVEL);
    }
}
