//! Before and after: real change is found, and noise is not.

use footfall_analysis::compare::{Comparison, Difference, Matching, Pairs};
use footfall_level::{Level, RunOptions};
use footfall_sim::{Facts, Walk};

use crate::support::{drawn, walks};

fn pair(facts: [&Facts; 2], before: &[Walk], after: &[Walk]) -> (Comparison, Pairs) {
    let (matching, mut pairs) = (Matching::new(facts), Pairs::default());
    before.iter().zip(after).for_each(|(before, after)| pairs.add(&matching, [before, after]));
    let settings = Level::default().settings(&RunOptions::default()).unwrap();
    (Comparison::new(facts, [&settings; 2], &pairs), pairs)
}

fn compare(before: &Level, after: &Level) -> (Comparison, Pairs) {
    let (before, after) = (walks(before, 200, 1), walks(after, 200, 1));
    pair([before.0.facts(), after.0.facts()], &before.1, &after.1)
}

fn figure<'a>(comparison: &'a Comparison, label: &str) -> &'a Difference {
    comparison.differences.iter().find(|difference| difference.label == label).unwrap()
}

fn ring(top: &str) -> Level {
    let mut level = drawn(&[top, ".#.###.", "..a#.b.", ".###.#.", "d.....X"]);
    level.run.time = Some(20.0);
    level
}

#[test]
fn a_level_compared_with_itself_on_other_seeds_seldom_reports_a_change() {
    const TRIALS: usize = 100;
    for agents in [12, 40] {
        let run = |seed| walks(&ring("S.....c"), TRIALS as u32 * agents, seed);
        let ((scene, first), (_, second)) = (run(1), run(2));
        let trials = first.chunks(agents as usize).zip(second.chunks(agents as usize));
        let alarms =
            trials.filter(|(before, after)| pair([scene.facts(); 2], before, after).0.changed).count();
        assert!(alarms <= TRIALS / 20, "{alarms} false alarms with {agents} players");
    }
}

#[test]
fn the_same_players_on_the_same_level_differ_in_nothing() {
    let (comparison, _) = compare(&ring("S.....c"), &ring("S.....c"));
    assert!(
        !comparison.changed && comparison.differences.iter().all(|figure| figure.difference == Some(0.0))
    );
}

#[test]
fn a_wall_across_one_way_is_a_real_change() {
    let (comparison, pairs) = compare(&ring("S.....c"), &ring("S..#..c"));
    let seen = figure(&comparison, "c: visited");
    let [low, high] = seen.interval.unwrap();
    assert!(comparison.changed && seen.changed && low < seen.difference.unwrap() && high < 0.0, "{seen:?}");
    assert!(!figure(&comparison, "Died").changed);
    let tiles = pairs.changed_tiles();
    assert!(
        tiles.iter().any(|tile| (6..8).contains(&tile.x) && tile.z < 2 && tile.change < 0.0),
        "under the wall"
    );
    assert!(tiles.iter().any(|tile| tile.z >= 8 && tile.change > 0.0), "along the other way");
}

#[test]
fn entities_are_matched_by_id_whatever_their_order() {
    let mut after = ring("S.....e");
    after.entities.reverse();
    let (comparison, _) = compare(&ring("S.....c"), &after);
    assert_eq!([&*comparison.removed[0].id, &*comparison.added[0].id], ["c", "e"]);
    let exit = figure(&comparison, "X: visited");
    assert_eq!(
        (exit.before, exit.after),
        (figure(&comparison, "Finished").before, figure(&comparison, "Finished").after)
    );
}

#[test]
fn pairs_merge_to_the_sums_of_the_whole() {
    let ((scene, first), (_, second)) = (walks(&ring("S.....c"), 30, 1), walks(&ring("S.....c"), 30, 2));
    let sums = |from: usize, to: usize| pair([scene.facts(); 2], &first[from..to], &second[from..to]).1;
    let mut merged = sums(11, 30);
    merged.merge(&sums(0, 11));
    assert_eq!(merged, sums(0, 30));
}
