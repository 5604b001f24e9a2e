//! Response curves, against arithmetic and a replay of single updates.

use footfall_level::{Affect, MoodRules};
use footfall_search::expression::{
    CurveAtlas, CurveCost, CurveMark, CurveOptions, Mood, MoodMove, MoodStart, ResponseCurve, Temper,
};
use footfall_search::{Random, SearchMethod, Verdict};
use rand::RngExt;

/// For each affect, its numbers for `resting` and the other actions. Each rests at 0.5.
fn temper(numbers: &[&[f64]]) -> Temper {
    let affect = |(index, actions): (usize, &&[f64])| Affect {
        name: format!("a{index}"),
        actions: actions.to_vec(),
        modifiers: vec![1.0],
        adjacent: vec![0.0; numbers.len()],
        equilibrium: 0.5,
    };
    let others = (1..numbers[0].len()).map(|action| format!("move{action}"));
    let actions = ["resting".to_owned()].into_iter().chain(others).collect();
    let affects = numbers.iter().enumerate().map(affect).collect();
    Temper::new(MoodRules { affects, actions, modifiers: vec!["neutral".to_owned()] }, "").unwrap()
}

fn curve(temper: &Temper, start: &[f64], goal: usize, cost: CurveCost) -> ResponseCurve {
    let start = MoodStart::new(temper, Mood::new(start.to_vec()));
    ResponseCurve::find(temper, &start, goal, &CurveOptions { cost, budget: 5000, ..CurveOptions::default() })
}

const FIRST: MoodMove = MoodMove { action: 1, modifier: 0 };

#[test]
fn a_curve_counts_single_updates_and_a_tie_is_not_enough() {
    let found = curve(&temper(&[&[0.0, 0.0], &[0.0, 0.001]]), &[0.6, 0.4], 1, CurveCost::Goal);
    assert_eq!((found.steps, found.cost), (Some(201), CurveCost::Goal));
    let (action, modifier) = ("move1".to_owned(), "neutral".to_owned());
    let marks = [
        CurveMark::Move { step: 0, action, modifier },
        CurveMark::Affect { step: 201, affect: "a1".to_owned() },
    ];
    assert_eq!(found.marks, marks);
}

#[test]
fn each_cost_chooses_its_own_move() {
    // The first lowers the leader alone, the second shifts both alike, and the third is fastest.
    let temper = temper(&[&[0.0, -0.001, -0.001, 0.0], &[0.0, 0.0, 0.001, 0.004]]);
    let action = |cost| curve(&temper, &[0.55, 0.5], 1, cost).moves[0].action.clone();
    assert_eq!(
        [CurveCost::Goal, CurveCost::Difference, CurveCost::Time].map(action),
        ["move1", "move2", "move3"]
    );
}

#[test]
fn an_affect_that_only_prevails_in_passing_is_still_found() {
    let found =
        curve(&temper(&[&[0.0, -0.01], &[0.0, 0.0], &[0.0, 0.01]]), &[0.6, 0.5, 0.1], 1, CurveCost::Goal);
    assert_eq!((found.steps, found.cost), (Some(11), CurveCost::Time));
}

#[test]
fn a_slow_curve_is_sluggish_only_if_no_way_is_quick() {
    let slow = |fast: f64| {
        curve(&temper(&[&[0.0, -0.0001, 0.0], &[0.0, 0.0, fast]]), &[0.6, 0.5], 1, CurveCost::Goal)
    };
    let [spared, flagged] = [0.01, 0.0002].map(slow);
    assert!(spared.seconds > Some(5.0) && !spared.sluggish && flagged.sluggish);
    assert_eq!([spared.best_seconds, flagged.best_seconds], [Some(11.0 / 60.0), Some(501.0 / 60.0)]);
}

#[test]
fn an_affect_that_cannot_overtake_is_unreachable() {
    let never_rises = temper(&[&[0.001, 0.001], &[0.0, -0.001]]);
    let always_behind = temper(&[&[0.0, 0.002], &[0.0, 0.001]]);
    for temper in [never_rises, always_behind] {
        let none = curve(&temper, &[0.6, 0.4], 1, CurveCost::Goal);
        assert_eq!((none.found, none.verdict, none.steps), (false, Verdict::NoneExists, None));
    }
}

#[test]
fn a_tie_is_drawn_by_the_weights_of_the_neighbours() {
    let mut temper = temper(&[&[0.0, -0.5], &[0.0, 0.0], &[0.0, 0.0], &[0.0, 0.0]]);
    temper.rules.affects[0].adjacent = vec![0.0, 75.0, 25.0, 0.0];
    let mut drawn = [0; 4];
    for level in (0..2000).map(|step| 0.5 + f64::from(step) / 1e4) {
        drawn[temper.hold(&Mood::new(vec![0.9, level, level, level]), FIRST, 1).prevailing] += 1;
    }
    assert!(drawn[0] + drawn[3] == 0 && (1420..1580).contains(&drawn[1]), "{drawn:?}");
}

#[test]
fn every_curve_of_random_rules_replays_to_its_goal() {
    let (mut random, mut found) = (Random::new(3, 3), 0);
    for case in 0..18 {
        let rows: Vec<Vec<f64>> = (0..4)
            .map(|_| (0..4).map(|_| f64::from(random.random_range(-9..10)) / 4000.0).collect())
            .collect();
        let temper = temper(&rows.iter().map(Vec::as_slice).collect::<Vec<_>>());
        let cost = [CurveCost::Goal, CurveCost::Difference, CurveCost::Time][case / 3 % 3];
        let options = CurveOptions {
            search: SearchMethod::ALL[case % 3],
            cost,
            budget: 1000,
            ..CurveOptions::default()
        };
        let atlas = CurveAtlas::new(&temper, MoodStart::each(&temper), options).unwrap();
        for index in 0..atlas.size() {
            let (curve, mut mood) = (atlas.find(&temper, index), atlas.starts[index / 4].mood.clone());
            let mut shown = vec![mood.prevailing];
            for held in &curve.moves {
                let action = temper.rules.actions.iter().position(|name| *name == held.action).unwrap();
                for _ in 0..held.updates {
                    temper.update(&mut mood, MoodMove { action, modifier: 0 });
                    shown.push(mood.prevailing);
                }
            }
            assert_eq!(
                shown.iter().position(|&affect| affect == index % 4).map(|step| step as u64),
                curve.steps
            );
            let changes = shown.windows(2).filter(|pair| pair[0] != pair[1]).count();
            assert_eq!(curve.marks.len(), changes + curve.moves.len());
            found += u32::from(curve.steps > Some(0));
        }
    }
    assert!(found > 150, "{found} curves");
}
