//! Patrol routes, and the links between things.

use std::collections::BTreeMap;

use footfall_level::{Level, Point};
use glam::DVec3;

use super::sheet::Sheet;
use crate::markup::put;

/// A kind of line: its name in the key, its colour, and each line's two ends.
pub(super) type Lines = (&'static str, &'static str, Vec<[Point; 2]>);

/// The kinds that the level has.
pub(super) fn lines(level: &Level) -> impl Iterator<Item = Lines> {
    let feet: BTreeMap<&str, Point> = level.entities.iter().map(|own| (own.id.as_str(), own.at)).collect();
    let (mut routes, mut keys, mut needs, mut jumps, mut travels) = (vec![], vec![], vec![], vec![], vec![]);
    for block in &level.blocks {
        keys.extend(block.door.as_ref().and_then(|door| Some([*feet.get(door.key.as_deref()?)?, block.at])));
        travels
            .extend(block.moves.map(|own| [block.at, (DVec3::from(block.at) + DVec3::from(own.by)).into()]));
    }
    for entity in &level.entities {
        let points = || entity.patrol.iter().flat_map(|patrol| &patrol.points).copied();
        routes.extend(points().zip(points().cycle().skip(1)).map(<[Point; 2]>::from));
        needs.extend(entity.requires.iter().filter_map(|id| Some([*feet.get(id.as_str())?, entity.at])));
        jumps.extend(entity.teleport.map(|teleport| [entity.at, teleport.to]));
    }
    let kinds = [
        ("Patrol", "#ce3a32", routes),
        ("Key to door", "#b98a00", keys),
        ("Appears after", "#606e8c", needs),
        ("Teleport", "#964cdc", jumps),
        ("Moves", "#3a70c8", travels),
    ];
    kinds.into_iter().filter(|(.., lines)| !lines.is_empty())
}

/// A line shows on the storey of each of its ends.
pub(super) fn draw(sheet: &Sheet, level: &Level, out: &mut String) {
    for (_, color, lines) in lines(level) {
        let mut data = String::new();
        for ends in lines.into_iter().filter(|ends| ends.iter().any(|end| sheet.band.holds(end[1]))) {
            sheet.line(ends.map(DVec3::from), &mut data);
        }
        if !data.is_empty() {
            put!(
                out,
                r#"<path class="rule" fill="none" stroke="{color}" stroke-dasharray="5 4" d="{data}"/>"#
            );
        }
    }
}
