//! People's walks.

use footfall_level::{Level, RunOptions};
use footfall_link::{MESSAGE, SentWalk, find_one, fingerprint};
use footfall_sim::{Encounter, Outcome, Walk};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::support::{BASE, open, starter};

/// At up to 3.5 m/s, with a new heading about every second.
fn wander(ticks: u32) -> Walk {
    let mut rng = Pcg32::seed_from_u64(4);
    let (mut at, mut by) = ([-20_040, 3_000, 555], [0; 3]);
    let step = |_| {
        if rng.random_range(0..10) == 0 {
            by = [rng.random_range(-250..250), 0, rng.random_range(-250..250)];
        }
        at = [0, 1, 2].map(|axis| at[axis] + by[axis]);
        at
    };
    let visited = vec![Encounter { entity: 2, tick: 15 }, Encounter { entity: 0, tick: ticks }];
    Walk {
        outcome: Outcome::Finished,
        positions: (0..=ticks).map(step).collect(),
        visited,
        ..Walk::default()
    }
}

#[test]
fn a_walk_comes_back_within_five_centimetres_and_fits_a_message() {
    let level = starter("house");
    for (ticks, longest) in [(0, 300), (601, 600), (3_000, MESSAGE), (7_000, MESSAGE)] {
        let walk = wander(ticks);
        let link = SentWalk::link(&level, &walk, " Ada\n\tLovelace ", BASE).unwrap();
        assert!(link.length <= longest, "{ticks} ticks take {}", link.length);
        let sent = find_one(link.url.as_bytes()).unwrap().open_walk().unwrap();
        assert_eq!(
            (&*sent.walker, &*sent.title, sent.outcome),
            ("Ada Lovelace", &*level.name, Outcome::Finished)
        );
        assert_eq!(sent.level, fingerprint(&level));
        assert_eq!(sent.visits, [(1.5, 2), (walk.seconds(), 0)]);
        assert_eq!((sent.points[0].0, sent.points.last().unwrap().0), (0.0, walk.seconds()));
        for (seconds, point) in sent.points {
            let truth = walk.positions[(seconds * 10.0).round() as usize];
            assert!((0..3).all(|axis| (point[axis] * 1000.0 - f64::from(truth[axis])).abs() <= 50.001));
        }
        assert!(open(link.url).unwrap_err().cause.contains("a person's walk, not a level"));
    }
}

#[test]
fn only_what_a_walker_meets_makes_another_version() {
    let level = starter("house");
    let changed = |change: fn(&mut Level)| {
        let mut other = level.clone();
        change(&mut other);
        fingerprint(&other) != fingerprint(&level)
    };
    assert!(changed(|level| level.blocks[4].at[0] += 0.25));
    assert!(changed(|level| level.entities.swap(0, 1)));
    assert!(changed(|level| level.player.speed = 5.0));
    assert!(!changed(|level| level.name = "Renamed".to_owned()));
    assert!(!changed(|level| level.blocks[0].id.clear()));
    assert!(!changed(|level| level.rosters = serde_json::from_str(r#"{"class": [{}]}"#).unwrap()));
    assert!(!changed(|level| level.blocks[4].at[1] = -0.0));
    assert!(!changed(|level| level.run = RunOptions { agents: Some(5), ..RunOptions::default() }));
}

/// Made by format 1, and never made again: every later version must open it.
#[test]
fn a_walk_of_format_1_opens() {
    let sent = find_one(include_bytes!("../fixtures/walk-1.txt")).unwrap().open_walk().unwrap();
    assert_eq!((&*sent.walker, &*sent.title, sent.outcome), ("Ada", "Yard", Outcome::Finished));
    assert_eq!(
        sent.level,
        fingerprint(&crate::support::level(include_str!("../fixtures/level-1.footfall.json")))
    );
    assert_eq!((sent.points.len(), sent.points.last()), (32, Some(&(6.1, [7.8, 0.0, 7.7]))));
}
