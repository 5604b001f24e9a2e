//! Each filter is written out again here as a plain test on a whole walk.

use std::collections::{BTreeMap, BTreeSet};

use footfall_analysis::crowd::{Budget, Crowd, HeatKind, Query};
use footfall_level::Motive;
use footfall_sim::{Encounter, Outcome, Walk};

use crate::support::{AGENTS, FEW, Study, query};

const WHOLE: [u32; 2] = [0, u32::MAX];

/// A filter, the players that it should admit, and the ticks that should count.
type Case = (&'static str, fn(&Walk) -> bool, [u32; 2]);

const CASES: [Case; 6] = [
    ("{}", |_| true, WHOLE),
    (r#"{"profiles": ["explorer", "novice"]}"#, |walk| walk.persona.segment < 2, WHOLE),
    (r#"{"outcomes": ["finished"]}"#, |walk| walk.outcome == Outcome::Finished, WHOLE),
    (
        r#"{"motives": {"curiosity": [0.5, 1]}, "experience": [0, 0.6]}"#,
        |walk| walk.persona.motive(Motive::Curiosity) >= 0.5 && walk.persona.experience <= 0.6,
        WHOLE,
    ),
    (r#"{"time": [3, 36.5]}"#, |walk| walk.ticks() >= 30, [30, 365]),
    (
        r#"{"time": [28, 36], "outcomes": ["finished"]}"#,
        |walk| walk.ticks() >= 280 && walk.outcome == Outcome::Finished,
        [280, 360],
    ),
];

/// Every case, asked of a crowd that has records of only some of its players.
fn each_case(rest: &str, mut check: impl FnMut(&mut Study, &Crowd, &[&Walk], [u32; 2])) {
    let mut study = Study::house();
    let walks = study.walks();
    let mut crowd = study.crowd(Query::default(), FEW);
    for (filter, admits, ticks) in CASES {
        let admitted: Vec<&Walk> = walks.iter().filter(|walk| admits(walk)).collect();
        let is_telling = admitted.len() < walks.len() || ticks != WHOLE || filter == "{}";
        assert!(is_telling && admitted.last().is_some_and(|walk| walk.agent >= FEW.players), "{filter}");
        crowd.ask(query(&format!(r#"{{"filter": {filter}{rest}}}"#)));
        study.catch_up(&mut crowd);
        println!("{filter}: {} players", admitted.len());
        check(&mut study, &crowd, &admitted, ticks);
    }
}

fn count<T>(items: &[T], holds: impl Fn(&T) -> bool) -> u32 {
    items.iter().filter(|item| holds(item)).count() as u32
}

#[test]
fn the_table_and_the_plots_match() {
    each_case("", |study, crowd, walks, [first, last]| {
        let report = study.report(crowd);
        assert_eq!(
            (report.summary.agents, report.players, report.uncounted),
            (walks.len() as u32, AGENTS, 0)
        );
        let tick_of = |list: &[Encounter], entity: usize| {
            list.iter().find(|met| met.entity as usize == entity && met.tick <= last).map(|met| met.tick)
        };
        for (at, entity) in report.summary.entities.iter().enumerate() {
            let sights: Vec<u32> = walks
                .iter()
                .filter_map(|walk| tick_of(&walk.seen, at))
                .filter(|&tick| tick >= first)
                .collect();
            let mean = f64::from(sights.iter().sum::<u32>()) / 10.0 / sights.len() as f64;
            assert_eq!(entity.seen as usize, sights.len());
            assert_eq!(entity.mean_sight_seconds, (!sights.is_empty()).then_some(mean));
            assert_eq!(entity.visited, count(walks, |walk| tick_of(&walk.visited, at) >= Some(first)));
        }

        let finishers = walks.iter().filter(|walk| walk.outcome == Outcome::Finished && walk.ticks() <= last);
        let mut finishes: Vec<u32> = finishers.map(|walk| walk.ticks()).collect();
        finishes.sort_unstable();
        assert_eq!(report.summary.outcomes.finished as usize, finishes.len());
        let times = report.finish_times.unwrap();
        assert_eq!(times.percentiles[1], f64::from(finishes[(finishes.len() - 1) / 2]) / 10.0);
        for (bar, &players) in (0..).zip(&times.bars) {
            assert_eq!(players, count(&finishes, |tick| tick / 10 / times.bar_seconds == bar));
        }

        let goals = |walk: &Walk| count(&[0, 1], |&goal| tick_of(&walk.visited, goal).is_some());
        let expected = [
            walks.len() as u32,
            count(walks, |walk| goals(walk) >= 1),
            count(walks, |walk| goals(walk) == 2),
            count(walks, |walk| goals(walk) == 2 && tick_of(&walk.seen, 4).is_some()),
            finishes.len() as u32,
        ];
        assert_eq!(report.funnel.iter().map(|stage| stage.players).collect::<Vec<_>>(), expected);

        let recorded = walks.iter().filter(|walk| walk.agent < FEW.players);
        assert!(
            crowd
                .list()
                .map(|row| (row.agent, row.seconds))
                .eq(recorded.map(|walk| (walk.agent, walk.seconds())))
        );
    });
}

/// By x, z and metre of height.
type Counts = BTreeMap<[i32; 3], i64>;

fn tile_of([x, y, z]: [i32; 3], side: i32) -> [i32; 3] {
    [x.div_euclid(side), z.div_euclid(side), (y + 375).div_euclid(1000)]
}

/// `unit` turns values back into counts.
fn shown(crowd: &Crowd, storey: Option<usize>, unit: f64) -> Counts {
    let tiles = crowd.heat(storey).tiles.into_iter();
    let metre = |y: f32| tile_of([0, (y * 1000.0).round() as i32, 0], 1)[2];
    tiles.map(|tile| ([tile.x, tile.z, metre(tile.y)], (tile.value * unit).round() as i64)).collect()
}

#[test]
fn walked_heat_matches_at_any_tile_size() {
    for (kind, side) in [("time", 500), ("time", 2000), ("passed", 500), ("passed", 4000), ("ended", 1000)] {
        let rest = format!(r#", "heat": "{kind}", "tile": {}"#, f64::from(side) / 1000.0);
        each_case(&rest, |_, crowd, walks, [first, last]| {
            let mut expected = Counts::new();
            for walk in walks {
                let within = &walk.positions[first as usize..=last.min(walk.ticks()) as usize];
                let tiles = within.iter().map(|&at| tile_of(at, side));
                let counted: Vec<_> = match crowd.query().heat {
                    HeatKind::Time => tiles.skip(1).collect(),
                    HeatKind::Passed => tiles.collect::<BTreeSet<_>>().into_iter().collect(),
                    _ => tiles.rev().take(usize::from(walk.ticks() <= last)).collect(),
                };
                counted.into_iter().for_each(|tile| *expected.entry(tile).or_default() += 1);
            }
            let players = walks.len() as f64;
            let unit = BTreeMap::from([("time", 10.0 * players), ("passed", players), ("ended", 1.0)])[kind];
            assert_eq!(shown(crowd, None, unit), expected, "{kind} at {side} mm");
        });
    }
}

#[test]
fn floor_seen_matches_the_mental_maps() {
    each_case(r#", "heat": "seen""#, |study, crowd, walks, [first, last]| {
        let mut players_by_place = vec![0; study.runner.scene().world().places.len()];
        for walk in walks {
            let mut seen_by = |tick: u32| -> BTreeSet<u32> {
                study.runner.walk(&study.batch.until(tick), walk.agent);
                let places = |(word, bits): (u32, u64)| {
                    (0..64).filter(move |bit| bits >> bit & 1 == 1).map(move |bit| 64 * word + bit)
                };
                study.runner.floor_seen().into_iter().flat_map(places).collect()
            };
            let before = if first > 0 { seen_by(first - 1) } else { BTreeSet::new() };
            seen_by(last.min(walk.ticks()))
                .difference(&before)
                .for_each(|&place| players_by_place[place as usize] += 1);
        }
        let (world, shown) = (study.runner.scene().world(), shown(crowd, None, walks.len() as f64));
        let mut places_by_tile: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for cell in
            world.grid.cells().filter(|&cell| study.runner.scene().is_reachable(world.grid.place(cell)))
        {
            let at = world
                .geometry
                .to_level(world.grid.middle(cell))
                .map(|metres| (metres * 1000.0).round() as i32);
            places_by_tile.entry(tile_of(at, 500)).or_default().insert(world.grid.place(cell).index());
        }
        let whole = places_by_tile.iter().filter(|(_, places)| places.len() == 1);
        assert!(whole.clone().count() > 2_000 && !shown.is_empty());
        for (tile, places) in whole {
            assert_eq!(
                shown.get(tile).copied().unwrap_or(0),
                players_by_place[*places.first().unwrap()],
                "{tile:?}"
            );
        }
    });
}

#[test]
fn storeys_are_found_and_share_out_the_heat() {
    let crowd = Study::house().crowd(Query::default(), Budget::default());
    let storeys: Vec<_> =
        crowd.layout().storeys.0.iter().map(|storey| (storey.floor, storey.slice)).collect();
    assert_eq!(storeys, [(0.0, 2.0), (3.0, 5.0)]);
    let [mut lower, mut upper, all] = [Some(0), Some(1), None].map(|storey| shown(&crowd, storey, 600.0));
    assert!(lower.keys().all(|tile| tile[2] < 3) && upper.keys().all(|tile| tile[2] >= 2));
    assert!(upper.len() > 50 && lower.len() + upper.len() == all.len());
    lower.append(&mut upper);
    assert_eq!(lower, all);
}
