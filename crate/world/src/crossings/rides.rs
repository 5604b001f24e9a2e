//! Riding moving blocks: waiting for one, boarding, changing to another, and getting off.

use std::collections::{BTreeSet, VecDeque};

use footfall_level::{Gather, Sort};
use glam::Vec3;

use super::deck::{CORE, Deck};
use super::finder::Finder;
use super::{Course, Means, Timetable};
use crate::{CellId, World};

const MOST_STOPS: usize = 16;
/// Places beside one block that are tried as stops, the nearest first.
const MOST_TRIED: usize = 128;
/// Blocks that one ride may take in.
const MOST_DECKS: usize = 8;
/// The moments of a round at which a change between two blocks is looked for, and the nearest that are tried.
const MOMENTS: u32 = 240;
const MOMENTS_TRIED: usize = 4;
/// Rounds of a ride in which one is looked for that other blocks leave free.
const MOST_DEPARTURES: f64 = 24.0;

/// Where a player can get on or off a block.
struct Stop {
    /// How far out the block is then, from 0 to 1.
    share: f32,
    /// Each with the spot of the deck that it ends or begins at.
    on: Option<(Course, Vec3)>,
    off: Option<(Course, Vec3)>,
}

/// A player who has just set foot on a block.
struct Rider {
    deck: usize,
    spot: Vec3,
    /// Seconds into the run, for the first ride of the timetable.
    since: f64,
    course: Course,
    /// Seconds after which all the blocks so far are back where they were.
    period: f64,
}

pub(super) fn find(finder: &mut Finder<'_>) {
    let world = finder.world;
    let decks: Vec<Option<Deck<'_>>> =
        world.geometry.fixtures.movers.iter().map(|mover| Deck::new(world, mover)).collect();
    let stops: Vec<_> =
        decks.iter().map(|deck| deck.map_or(Vec::new(), |deck| stops(finder, deck))).collect();
    for (first, deck) in decks.iter().enumerate().filter_map(|(index, deck)| Some((index, (*deck)?))) {
        for (cell, stop) in &stops[first] {
            let Some((on, spot)) = &stop.on else { continue };
            let near = finder.around(world.grid.place(*cell), 2);
            // Between its ends a block passes twice in a round, and each pass leads on to other stops soonest.
            let out = f64::from(stop.share) * deck.period() / 2.0;
            let passes =
                [out, deck.period() - out].into_iter().take(if stop.share % 1.0 == 0.0 { 1 } else { 2 });
            let boarding =
                |since| Rider { deck: first, spot: *spot, since, course: on.clone(), period: deck.period() };
            let mut rides: Vec<_> =
                passes.flat_map(|since| rides(world, &decks, &stops, boarding(since))).collect();
            rides.retain(|(to, ..)| near.binary_search(&world.grid.place(*to)).is_err());
            rides.order_by(|a, b| a.1.seconds().total_cmp(&b.1.seconds()));
            for (to, course, timetable) in rides {
                finder.add(Means::Ride(first), [*cell, to], course, Some(timetable));
            }
        }
    }
}

/// Everywhere that a rider can get off, from its own block or one that it changes to.
fn rides(
    world: &World,
    decks: &[Option<Deck<'_>>],
    stops: &[Vec<(CellId, Stop)>],
    rider: Rider,
) -> Vec<(CellId, Course, Timetable)> {
    let (first, first_deck) = (rider.since - f64::from(rider.course.seconds()), rider.deck);
    let (mut boarded, mut open, mut found) =
        (std::iter::once(rider.deck).gather::<BTreeSet<_>>(), VecDeque::from([rider]), Vec::new());
    while let Some(rider) = open.pop_front() {
        let Some(deck) = decks[rider.deck] else { continue };
        for (cell, stop) in &stops[rider.deck] {
            let Some((off, spot)) = &stop.off else { continue };
            let leaves =
                deck.next_pass(stop.share, rider.since + deck.seconds_across(world, [rider.spot, *spot]));
            let carried = deck.carry(world, [rider.spot, *spot], [rider.since, leaves]);
            let Some(course) = carried.map(|carried| rider.course.clone().join(&carried).join(off)) else {
                continue;
            };
            let timetable =
                unharmed(world, &course, Timetable { first, period: rider.period }, [first_deck, rider.deck]);
            found.extend(timetable.map(|timetable| (*cell, course, timetable)));
        }
        let (swept, reach) = (&deck.mover.swept, Vec3::new(leap(world), world.deepest_fall(), leap(world)));
        for (next, _) in world.geometry.fixtures.movers.within(swept.min - reach, swept.max + reach) {
            let is_new = boarded.len() < MOST_DECKS && !boarded.contains(&next);
            if let Some(changed) =
                decks[next].filter(|_| is_new).and_then(|to| change(world, &rider, [deck, to], next))
            {
                boarded.insert(next);
                open.push_back(changed);
            }
        }
    }
    found
}

/// Those of a ride's departures on which no other block runs the rider down. `own` are its first and last.
fn unharmed(world: &World, course: &Course, usual: Timetable, own: [usize; 2]) -> Option<Timetable> {
    let (min, max) = course.bounds();
    let near =
        world.geometry.fixtures.movers.within(min - CORE, max + Vec3::new(CORE, world.body.height, CORE));
    let others: Vec<_> = near.filter(|(index, _)| !own.contains(index)).map(|(_, mover)| mover).collect();
    let Some(period) = others
        .iter()
        .try_fold(usual.period, |period, other| super::common_period(period, other.motion.period))
    else {
        // Blocks that never fall into step have no timetable, so the ride must keep out of their way altogether.
        let is_hit = |leg: &[Vec3]| {
            others
                .iter()
                .any(|other| other.swept.meets(&crate::bake::Sweep::of(&world.body, leg[0], leg[1]), CORE))
        };
        return (!course.corners().windows(2).any(is_hit)).then_some(usual);
    };
    let departures = (0..(period / usual.period).round().min(MOST_DEPARTURES) as u32)
        .map(|count| usual.first + f64::from(count) * usual.period);
    let mut clear =
        departures.filter(|&first| others.iter().all(|other| other.misses(&world.body, course, first, CORE)));
    clear.next().map(|first| Timetable { first, period })
}

/// The rider once it has changed to the block with the number `next`, when the two come nearest.
fn change(world: &World, rider: &Rider, [from, to]: [Deck<'_>; 2], next: usize) -> Option<Rider> {
    let period = super::common_period(rider.period, to.period())?;
    let spots = |seconds: f64| {
        let (own, other) = (from.mover.offset(seconds), to.mover.offset(seconds));
        let off = from.edge_toward(world, to.hub + other - own);
        let on = to.edge_toward(world, off + own - other);
        (off, on, (off + own).distance(on + other))
    };
    let moments = (0..MOMENTS).map(|moment| period * f64::from(moment) / f64::from(MOMENTS));
    let mut meetings: Vec<_> = moments.map(|seconds| (seconds, spots(seconds))).collect();
    meetings.order_by(|a, b| a.1.2.total_cmp(&b.1.2));
    meetings.into_iter().take(MOMENTS_TRIED).find_map(|(seconds, (off, on, _))| {
        let ready = rider.since + from.seconds_across(world, [rider.spot, off]);
        let leaves = ready + (seconds - ready).rem_euclid(period);
        let start = off + from.mover.offset(leaves);
        // The other block moves on during the leap, so the aim is corrected until it settles.
        let aim = |leap: &Course| on + to.mover.offset(leaves + f64::from(leap.seconds()));
        let leap = (0..3).try_fold(Course::new(start), |leap, _| world.transfer(start, aim(&leap)))?;
        let carried = from.carry(world, [rider.spot, off], [rider.since, leaves])?;
        (leap.end().distance(aim(&leap)) <= world.body.radius).then(|| Rider {
            deck: next,
            spot: on,
            since: leaves + f64::from(leap.seconds()),
            course: rider.course.clone().join(&carried).join(&leap),
            period,
        })
    })
}

/// Metres, on the level, within which a player may get from a cell to a block.
fn leap(world: &World) -> f32 {
    world.jump_range(-world.deepest_fall()) + 2.0 * world.body.radius + 3.0 * world.body.cell
}

fn stops(finder: &Finder<'_>, deck: Deck<'_>) -> Vec<(CellId, Stop)> {
    let (world, swept, travel) = (finder.world, &deck.mover.swept, deck.travel());
    let heights = swept.min.y - world.deepest_fall()..=swept.max.y + world.deepest_fall();
    let nearest = |cell: CellId| {
        let (at, hub) = (world.grid.middle(cell), deck.hub);
        let level = if travel.y == 0.0 { 0.0 } else { (at.y - hub.y) / travel.y };
        let shares = [0.0, 1.0, level, (at - hub).dot(travel) / travel.length_squared()];
        let meeting = |share: f32| {
            let edge = deck.edge_toward(world, at - travel * share);
            // A difference in height is worse than a gap, and a block lingers at its ends.
            let miss = ((edge + travel * share - at) * Vec3::new(1.0, 2.0, 1.0)).length();
            (miss + if share % 1.0 == 0.0 { 0.0 } else { 0.1 }, cell, share, edge)
        };
        shares.map(|share| meeting(share.clamp(0.0, 1.0)))
    };
    let places = finder.places_near(swept.min, swept.max, leap(world) + world.body.tile());
    let mut meetings: Vec<_> = places
        .filter(|&place| heights.contains(&world.places[place].at.y))
        .filter_map(|place| {
            let cells =
                finder.rims[place.index()].iter().map(|rim| rim.cell).chain([world.places[place].cell]);
            cells.flat_map(nearest).min_by(|a, b| a.0.total_cmp(&b.0))
        })
        .collect();
    meetings.order_by(|a, b| a.0.total_cmp(&b.0));
    let stop = |(_, cell, share, edge): (f32, CellId, f32, Vec3)| {
        let (at, shift) = (world.grid.middle(cell), travel * share);
        // Beside a wall, a body has room only some way in from the edge.
        let spots = [edge, edge.move_towards(deck.hub, world.body.radius + 0.02)];
        let on = spots.into_iter().find_map(|spot| Some((world.transfer(at, spot + shift)?, spot)));
        let off = spots.into_iter().find_map(|spot| Some((world.transfer(spot + shift, at)?, spot)));
        (on.is_some() || off.is_some()).then_some((cell, Stop { share, on, off }))
    };
    finder.thinned(meetings.into_iter().take(MOST_TRIED).filter_map(stop), MOST_STOPS)
}
