//! Drops, and other ways with no way back, after which the level cannot be finished.

use std::collections::{BTreeMap, BTreeSet};

use footfall_level::{Gather, Sort};
use footfall_world::{Means, PlaceId, Way, World};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::evidence::Cases;
use super::subject::Purpose;
use super::words::{estimate, list, metres};
use super::{Evidence, Finding, FindingKind, Severity, Site};
use crate::stats::Share;

/// Square metres. A smaller trap is marked in its middle, and a larger one where players fall in.
const PIT: f32 = 150.0;
/// Each mandatory goal that a drop can leave behind costs a search of the whole level.
const MOST_GOALS: usize = 64;
/// States that the search for an order of the goals tries before it gives the level the benefit of the doubt.
const MOST_STATES: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trap {
    pub finding: Finding,
    /// Every floor that a player caught in it can get to, the one that it lands on first.
    pub floors: Vec<usize>,
    places: Vec<u32>,
    /// It holds whoever falls in, and not only those who have left a goal behind.
    pub is_pit: bool,
}

impl Trap {
    /// One that claims no floors, and catches those who are stuck in some places.
    pub fn holding(finding: Finding, places: Vec<PlaceId>) -> Self {
        Self {
            finding,
            floors: Vec::new(),
            places: places.iter().map(|place| place.0).collect(),
            is_pit: false,
        }
    }
}

/// A way with no way back, in words.
pub struct OneWay {
    /// Where it begins and ends.
    pub ends: [Vec3; 2],
    pub noun: &'static str,
    /// As in `Players who take this 2 m drop`.
    pub who: String,
}

pub fn one_way(world: &World, from: PlaceId, way: Way<'_>) -> OneWay {
    let cells = way.via().unwrap_or([from, way.to()].map(|place| world.places[place].cell));
    let ends = cells.map(|cell| world.grid.middle(cell));
    let noun = match way {
        Way::Link(link) if link.is_drop => "drop",
        // The only walk with no way back is onto a teleporter.
        Way::Link(_) => "teleporter",
        Way::Crossing(_, crossing) => match crossing.means {
            Means::Teleport(_) => "teleporter",
            Means::Dive => "drop",
            means => means.name(),
        },
    };
    let depth = if noun == "drop" { metres(ends[0].y - ends[1].y) + " " } else { String::new() };
    OneWay { ends, noun, who: format!("Players who take this {depth}{noun}") }
}

/// Something that a player must be able to get to.
struct Need {
    /// The mandatory goal. Otherwise it is the exit or, without one, the largest floor.
    goal: Option<usize>,
    /// For each floor, whether it can be got to from there.
    leads: Vec<bool>,
}

pub fn find(site: &Site<'_>, start: PlaceId) -> Vec<Trap> {
    let floors = &site.floors;
    if floors.all[site.home].below.is_empty() {
        return Vec::new();
    }
    let having = |purpose| {
        (0..site.subjects.len())
            .filter(move |&at| site.subjects[at].purpose == purpose && site.subjects[at].reachable)
    };
    let is_reached = |floor: &usize| site.scene.is_reachable(floors.all[*floor].places[0]);
    let reached: Vec<usize> = (0..floors.all.len()).filter(is_reached).collect();
    let exits: Vec<usize> = having(Purpose::Exit).flat_map(|exit| site.stands[exit].clone()).collect();
    let largest = reached.iter().copied().max_by(|&a, &b| floors.all[a].area.total_cmp(&floors.all[b].area));
    let way_on = floors.leading_to(if exits.is_empty() { largest.as_slice() } else { &exits });
    let goals = having(Purpose::Mandatory)
        .map(|goal| Need { goal: Some(goal), leads: floors.leading_to(&site.stands[goal]) });
    let at_risk = goals
        .filter(|need| reached.iter().any(|&floor| way_on[floor] && !need.leads[floor]))
        .take(MOST_GOALS);
    let needs: Vec<Need> = at_risk.collect();

    let (mut traps, mut owners) = (Vec::new(), vec![None; floors.all.len()]);
    let exit = Need { goal: None, leads: way_on };
    for need in [&exit].into_iter().chain(&needs) {
        for (landing, edge) in fatal_drops(site, start, need) {
            claim(
                site,
                &mut traps,
                &mut owners,
                landing,
                describe(site, need, !exits.is_empty(), landing, edge),
            );
        }
    }
    if !exits.is_empty() {
        blame_impossible(site, &exit, &having(Purpose::Mandatory).collect::<Vec<_>>(), &mut traps);
    }
    traps
}

/// The floors that a player can fall to with `need` unmet and never meet it, largest first, each with its
/// shallowest drop.
fn fatal_drops(site: &Site<'_>, start: PlaceId, need: &Need) -> Vec<(usize, OneWay)> {
    let (world, floors) = (site.scene.world(), &site.floors);
    let mut is_done = vec![false; world.places.len()];
    // Whoever has to pass the goal on the way has met it.
    need.goal
        .into_iter()
        .flat_map(|goal| site.scene.approaches(goal))
        .for_each(|place| is_done[place.index()] = true);
    let (mut drops, mut open) = (BTreeMap::<usize, OneWay>::new(), vec![start]);
    while let Some(place) = open.pop() {
        if std::mem::replace(&mut is_done[place.index()], true) {
            continue;
        }
        for way in floors.ways(site.scene, place) {
            let floor = floors.of(way.to());
            if need.leads[floor] {
                open.push(way.to());
            } else if need.leads[floors.of(place)] {
                let (edge, depth) =
                    (one_way(world, place, way), |own: &OneWay| own.ends[0].y - own.ends[1].y);
                if drops.get(&floor).is_none_or(|known| depth(&edge) < depth(known)) {
                    drops.insert(floor, edge);
                }
            }
        }
    }
    let mut drops = Vec::from_iter(drops);
    drops.order_by(|a, b| floors.all[b.0].area.total_cmp(&floors.all[a.0].area));
    drops
}

fn describe(site: &Site<'_>, need: &Need, has_exit: bool, landing: usize, way: OneWay) -> Trap {
    let (world, floor) = (site.scene.world(), &site.floors.all[landing]);
    let goal = need.goal.map(|goal| &site.subjects[goal]);
    let OneWay { ends: [_, bottom], noun, who: fall } = way;
    let (title, message) = match goal {
        Some(goal) => (
            format!("A {noun} leaves {} behind", goal.label),
            format!("{fall} before visiting {} cannot go back for it, and cannot finish.", goal.label),
        ),
        None => {
            let back = if noun == "drop" { "climb out" } else { "come back" };
            let lost = if has_exit { "reach the exit" } else { "return to the rest of the level" };
            ("A trap with no way back".to_owned(), format!("{fall} cannot {back} or {lost}."))
        }
    };
    let advice = match goal {
        _ if noun != "drop" => "Add a way back, or a way on from there.",
        Some(_) => "Add stairs or a ramp back up, or put the goal on the way to the drop.",
        None => "Add stairs or a ramp out of it, or fence it off.",
    };
    let is_small = goal.is_none() && floor.area <= PIT;
    let at = if is_small {
        middle(&floor.places.iter().map(|&place| world.places[place].at).collect::<Vec<_>>())
    } else {
        bottom
    };
    let finding = Finding {
        entity: goal.map(|goal| goal.id.clone()),
        radius: if is_small { f64::from(floor.area.sqrt() * 0.6).max(1.0) } else { 2.0 },
        ..Finding::new(
            FindingKind::Trap,
            Severity::Warning,
            world.geometry.to_level(at),
            [&title, &message, advice],
        )
    };
    Trap { finding, floors: Vec::new(), places: Vec::new(), is_pit: goal.is_none() }
}

/// The one of some points, of which there is at least one, that lies nearest to their mean.
pub fn middle(points: &[Vec3]) -> Vec3 {
    let mean =
        (points.iter().map(|point| point.as_dvec3()).sum::<glam::DVec3>() / points.len() as f64).as_vec3();
    points
        .iter()
        .copied()
        .min_by(|a, b| a.distance_squared(mean).total_cmp(&b.distance_squared(mean)))
        .unwrap_or(mean)
}

/// Gives a trap the floors from `landing` down. Ledges that lead into a known trap are part of that one.
fn claim(site: &Site<'_>, traps: &mut Vec<Trap>, owners: &mut [Option<usize>], landing: usize, trap: Trap) {
    let (fresh, mut owner) = (traps.len(), None);
    let (mut claimed, mut open) = (Vec::new(), vec![landing]);
    while let Some(floor) = open.pop() {
        if let Some(known) = owners[floor] {
            owner = owner.or((known != fresh && traps[known].is_pit == trap.is_pit).then_some(known));
        } else {
            owners[floor] = Some(fresh);
            claimed.push(floor);
            open.extend(&site.floors.all[floor].below);
        }
    }
    traps.extend((owner.is_none() && !claimed.is_empty()).then_some(trap));
    let owner = owner.unwrap_or(fresh);
    for floor in claimed {
        owners[floor] = Some(owner);
        traps[owner].floors.push(floor);
        traps[owner].places.extend(site.floors.all[floor].places.iter().map(|place| place.0));
    }
}

/// If the goals can be reached one by one but not all in one walk, turns the trap that is to blame into an error.
fn blame_impossible(site: &Site<'_>, exit: &Need, goals: &[usize], traps: &mut [Trap]) {
    let mut goals = goals.to_vec();
    goals.retain(|&goal| !site.stands[goal].contains(&site.home));
    if has_order(site, exit, &goals) {
        return;
    }
    let is_cornered = |goal: &usize| site.stands[*goal].iter().all(|&floor| !exit.leads[floor]);
    let cornered = goals.iter().copied().find(is_cornered);
    let holds = |trap: &Trap, goal: usize| site.stands[goal].iter().any(|floor| trap.floors.contains(floor));
    let culprit = traps.iter().position(|trap| cornered.map_or(!trap.is_pit, |goal| holds(trap, goal)));
    let Some(Trap { finding, .. }) = traps.get_mut(culprit.unwrap_or(0)) else { return };
    let cause = match cornered.map(|goal| &site.subjects[goal]) {
        Some(goal) => {
            (finding.entity, finding.title) =
                (Some(goal.id.clone()), format!("{} lies in a trap", goal.label));
            format!("Players must visit {}, and no way leads from there to the exit", goal.label)
        }
        None => {
            finding.title = "No walk passes every goal".to_owned();
            let names: Vec<&str> = goals.iter().map(|&goal| &*site.subjects[goal].label).collect();
            format!("Players must visit {}, and in any order a drop cuts one of them off", list(&names))
        }
    };
    (finding.message, finding.severity) =
        (format!("{cause}, so the level cannot be finished."), Severity::Error);
}

/// Whether some walk from the start visits all of `goals` and can then leave.
fn has_order(site: &Site<'_>, exit: &Need, goals: &[usize]) -> bool {
    // Goals on the same floors are met together.
    let stops = Vec::from_iter(goals.iter().map(|&goal| &site.stands[goal]).gather::<BTreeSet<_>>());
    let leads: Vec<Vec<bool>> = stops.iter().map(|stop| site.floors.leading_to(stop)).collect();
    let (mut tried, mut open) = (BTreeSet::new(), vec![(site.home, Vec::from_iter(0..stops.len()))]);
    while let Some((floor, mut left)) = open.pop() {
        left.retain(|&stop| !stops[stop].contains(&floor));
        if !exit.leads[floor] || left.iter().any(|&stop| !leads[stop][floor]) {
            continue;
        }
        if left.is_empty() || tried.len() >= MOST_STATES {
            return true;
        }
        if tried.insert((floor, left.clone())) {
            open.extend(site.floors.all[floor].below.iter().map(|&next| (next, left.clone())));
        }
    }
    false
}

/// The traps' findings with the players that each caught, the greediest first.
pub fn with_victims(traps: &[Trap], evidence: &Evidence) -> Vec<Finding> {
    let finding = |trap: &Trap| {
        let mut caught = Cases::default();
        trap.places
            .iter()
            .filter_map(|place| evidence.stuck.get(place))
            .for_each(|cases| caught.merge(cases));
        let share = (caught.count > 0).then(|| Share::new(caught.count, evidence.agents()));
        let toll = share.map(|share| format!(" It catches {} of players.", estimate(share)));
        let message = trap.finding.message.clone() + &toll.unwrap_or_default();
        Finding { message, share, player: caught.witness(), ..trap.finding.clone() }
    };
    let mut findings: Vec<Finding> = traps.iter().map(finding).collect();
    findings.order_by_key(|finding| std::cmp::Reverse(finding.share.map(|share| share.count)));
    findings
}
