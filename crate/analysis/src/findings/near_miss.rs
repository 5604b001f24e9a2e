//! A step, gap or slope just beyond the player, where it cuts off something that matters.

use footfall_level::{Sort, to_millimetres};
use footfall_world::{CellId, Direction, PlaceId, Unlocked, World};
use glam::Vec3;

use super::probe::{Obstacle, Probe, bearing, sure_width};
use super::subject::{Purpose, Subject};
use super::traps::Trap;
use super::words::{list, metres, square_metres};
use super::{Finding, FindingKind, Severity, Site};

/// Square metres. A smaller floor that holds nothing is scenery, such as a crate or a table.
const LEAST_AREA: f32 = 12.0;
/// Metres. So is one that is narrower on average, such as the top of a wall.
const LEAST_WIDTH: f32 = 1.6;
/// The probe's steps for the whole level, and for one floor.
const EFFORT: usize = 1_500_000;
const FLOOR_EFFORT: usize = 300_000;
/// Degrees to each side of straight out that a probe leaves a floor's edge at.
const FAN: [f32; 5] = [0.0, -22.5, 22.5, -45.0, 45.0];

/// What is lost for want of a way to or from a floor.
enum Stake<'a> {
    Entities(Vec<&'a Subject>),
    WayOut(&'a Trap),
    Floor,
}

pub(super) fn find(site: &Site<'_>, traps: &[Trap]) -> Vec<Finding> {
    let (mut findings, mut effort) = (Vec::new(), EFFORT);
    for (floor, stake) in stakes(site, traps) {
        let granted = effort.min(FLOOR_EFFORT);
        let mut probe = Probe::new(site.scene.world(), granted);
        let nearest = nearest_miss(site, &mut probe, floor, &stake);
        findings.extend(nearest.map(|obstacle| describe(site, floor, &stake, obstacle)));
        effort -= granted - probe.effort;
    }
    findings
}

/// The floors worth a look, the most important first.
fn stakes<'a>(site: &Site<'a>, traps: &'a [Trap]) -> Vec<(usize, Stake<'a>)> {
    let floors = &site.floors.all;
    let mut held: Vec<Vec<&Subject>> = vec![Vec::new(); floors.len()];
    for (subject, stands) in site.subjects.iter().zip(&site.stands) {
        // Of the floors that it can be visited from, the largest is the one that it is on.
        let own = stands.iter().max_by(|&&a, &&b| floors[a].area.total_cmp(&floors[b].area));
        if let Some(&floor) = own.filter(|_| !subject.reachable && subject.purpose <= Purpose::Sight) {
            held[floor].push(subject);
        }
    }
    let mut stakes = Vec::new();
    for (floor, mut subjects) in held.into_iter().enumerate() {
        subjects.order_by_key(|subject| subject.purpose);
        if !subjects.is_empty() {
            stakes.push((floor, Stake::Entities(subjects)));
        } else if floors[floor].area >= LEAST_AREA && !site.scene.is_reachable(floors[floor].places[0]) {
            stakes.push((floor, Stake::Floor));
        }
    }
    // What only a lock keeps players from is no near miss.
    if let Some(start) = site.scene.start_place().filter(|_| site.scene.rules().has_keys()) {
        let unlocked = site.scene.world().reachable_from(start, &Unlocked);
        stakes.retain(|(floor, _)| !unlocked[floors[*floor].places[0].index()]);
    }
    stakes.extend(traps.iter().map(|trap| (trap.floors[0], Stake::WayOut(trap))));
    stakes.order_by_key(|(_, stake)| match stake {
        Stake::Entities(subjects) => subjects[0].purpose,
        Stake::WayOut(_) => Purpose::Exit,
        Stake::Floor => Purpose::Markup,
    });
    stakes
}

fn nearest_miss(site: &Site<'_>, probe: &mut Probe<'_>, floor: usize, stake: &Stake<'_>) -> Option<Obstacle> {
    let (world, own) = (site.scene.world(), &site.floors.all[floor]);
    if probe.effort == 0 {
        return None;
    }
    let edge: Vec<_> = own.places.iter().flat_map(|&place| edge_of(world, place)).collect();
    let is_bare = matches!(stake, Stake::Floor);
    if is_bare && 2.0 * own.area < LEAST_WIDTH * edge.len() as f32 * world.body.cell {
        return None;
    }
    let verdict = |place: PlaceId| match (site.floors.of(place), stake) {
        (found, _) if found == floor => Some(false),
        (found, Stake::WayOut(trap)) if trap.floors.contains(&found) => None,
        _ => site.scene.is_reachable(place).then_some(true),
    };
    let mut found: Vec<Obstacle> = Vec::new();
    // Straight out all round first, in case the effort runs out.
    for turn in &FAN[..if world.body.planar { 1 } else { FAN.len() }] {
        for &(from, degrees) in &edge {
            let Some(mut footings) = probe.feel(from, bearing(degrees + turn), verdict) else { continue };
            if !matches!(stake, Stake::WayOut(_)) {
                footings.reverse();
            }
            // With nothing behind it, a low wall is a fence.
            let is_fence = |found: &Obstacle| is_bare && found.kind == FindingKind::HighStep && !found.climbs;
            found.extend(probe.judge(&footings).filter(|obstacle| !is_fence(obstacle)));
        }
    }
    // A slanting line makes a gap look wider than it is.
    let first = *found.iter().min_by(|a, b| a.excess().total_cmp(&b.excess()))?;
    let same = found.iter().filter(|other| other.kind == first.kind && other.at.distance(first.at) < 1.0);
    let narrowest =
        same.min_by(|a, b| a.size.total_cmp(&b.size)).filter(|_| first.kind == FindingKind::NarrowGap);
    Some(narrowest.copied().unwrap_or(first))
}

/// The cells of a place where the floor ends, each with the bearing that it ends toward.
fn edge_of(world: &World, place: PlaceId) -> Vec<(Vec3, f32)> {
    let (grid, tile) = (&world.grid, world.body.tile());
    let links = world.places.links(place);
    if world.places[place].area >= tile * tile && links.iter().filter(|link| link.via.is_none()).count() >= 8
    {
        return Vec::new();
    }
    let ways =
        Direction::ALL.into_iter().zip([90.0, 270.0, 0.0, 180.0]).take(if world.body.planar { 2 } else { 4 });
    let (mut cells, mut edge) = (std::collections::BTreeSet::<CellId>::new(), Vec::new());
    let mut open = vec![world.places[place].cell];
    while let Some(cell) = open.pop() {
        if grid.place(cell) == place && cells.insert(cell) {
            for (way, degrees) in ways.clone() {
                match grid.step(cell, way) {
                    Some(next) => open.push(next),
                    None => edge.push((grid.middle(cell), degrees)),
                }
            }
        }
    }
    edge
}

fn describe(site: &Site<'_>, floor: usize, stake: &Stake<'_>, obstacle: Obstacle) -> Finding {
    let world = site.scene.world();
    let Obstacle { kind, size, limit, .. } = obstacle;
    let is_tight = kind == FindingKind::NarrowGap && size >= limit;
    let by = (size - if is_tight { sure_width(world) } else { limit }).abs();
    let (measure, most, excess, sure) = (metres(size), metres(limit), metres(by), metres(sure_width(world)));
    let (title, fault, advice) = match kind {
        FindingKind::HighStep => (
            format!("A step is {excess} too high"),
            format!("This step is {measure} high, {excess} more than the {most} that players climb."),
            "Lower it, or add a step or a ramp before it.".to_owned(),
        ),
        FindingKind::NarrowGap => (
            format!("A gap is {excess} too narrow"),
            if is_tight {
                format!(
                    "This gap is {measure} wide, {excess} less than the {sure} that is sure to let players through."
                )
            } else {
                format!("This gap is {measure} wide, {excess} less than the player's {most}.")
            },
            format!("Widen it to {sure}."),
        ),
        FindingKind::FloorGap => (
            format!("A gap in the floor is {excess} too wide"),
            format!(
                "This gap in the floor is {measure} wide, {excess} more than the {most} that players step over."
            ),
            "Close it, or bridge it.".to_owned(),
        ),
        FindingKind::LowCeiling => (
            format!("A passage is {excess} too low"),
            format!("There is {measure} of headroom here, {excess} less than the player's {most}."),
            "Raise what is overhead.".to_owned(),
        ),
        _ => (
            format!("A slope is {}° too steep", by.ceil()),
            format!("This slope is {size:.1}°, and players climb {limit}° at most."),
            "Make it longer or lower.".to_owned(),
        ),
    };
    let (severity, entity, loss) = match stake {
        Stake::Entities(subjects) => {
            let names: Vec<&str> = subjects.iter().map(|subject| &*subject.label).collect();
            let severity =
                if subjects[0].purpose == Purpose::Sight { Severity::Note } else { Severity::Warning };
            (severity, Some(subjects[0].id.clone()), format!("It cuts off {}.", list(&names)))
        }
        Stake::WayOut(_) => (Severity::Warning, None, "It would be the way out of a trap.".to_owned()),
        Stake::Floor => (
            Severity::Note,
            None,
            format!("It cuts off {} of floor.", square_metres(site.floors.all[floor].area)),
        ),
    };
    let words = [&*title, &format!("{fault} {loss}"), &advice];
    let finding = Finding::new(kind, severity, world.geometry.to_level(obstacle.at), words);
    Finding { entity, by: Some(to_millimetres(by.into())), ..finding }
}
