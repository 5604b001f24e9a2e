//! Attrition, against a brute force that plays whole rounds as the paper words them.

use std::collections::BTreeSet;

use footfall_search::attrition::{
    Assessment, BattleDifficulty, BattleReport, BattleSides, Combatant, usual_budget,
};
use footfall_search::{Plan, Random, SearchMethod, Verdict};
use rand::RngExt;

fn sides(party: &str, enemies: &str) -> BattleSides {
    let side = |text: &str| text.split(',').map(|fighter| fighter.parse().unwrap()).collect();
    BattleSides { party: side(party), enemies: side(enemies) }
}

fn assess(sides: &BattleSides, method: SearchMethod, paths: u32) -> BattleReport {
    Assessment::new(sides.clone(), Plan { method, seed: 1, budget: usual_budget(SearchMethod::Astar) }, paths)
        .unwrap()
        .finish()
}

/// The health that the defenders can be left with, when each living attacker picks one who lives.
fn volleys(attackers: &[Combatant], own: &[u32], defenders: &[u32]) -> BTreeSet<Vec<u32>> {
    let mut ends = BTreeSet::from([defenders.to_vec()]);
    for (attacker, _) in attackers.iter().zip(own).filter(|(_, health)| **health > 0) {
        let targets = || (0..defenders.len()).filter(|&target| defenders[target] > 0);
        let hit = |end: &Vec<u32>, target: usize| {
            let mut end = end.clone();
            end[target] = end[target].saturating_sub(attacker.attack as u32);
            end
        };
        ends = ends.iter().flat_map(|end| targets().map(move |target| hit(end, target))).collect();
    }
    ends
}

fn brute_force(sides: &BattleSides) -> Option<u32> {
    let health = |side: &[Combatant]| side.iter().map(|fighter| fighter.health as u32).collect::<Vec<_>>();
    let is_dead = |side: &[u32]| side.iter().all(|&health| health == 0);
    let mut frontier = vec![(health(&sides.party), health(&sides.enemies))];
    let mut seen = BTreeSet::new();
    for round in 1.. {
        let mut next = Vec::new();
        for (party, enemies) in &frontier {
            for enemies in volleys(&sides.party, party, enemies) {
                if is_dead(&enemies) {
                    return Some(round);
                }
                let ends =
                    volleys(&sides.enemies, &enemies, party).into_iter().filter(|party| !is_dead(party));
                next.extend(
                    ends.map(|party| (party, enemies.clone())).filter(|state| seen.insert(state.clone())),
                );
            }
        }
        if next.is_empty() {
            break;
        }
        frontier = next;
    }
    None
}

/// Plays the reported line by the rules.
fn assert_line_wins(report: &BattleReport) {
    let both = [&report.sides.party, &report.sides.enemies];
    let mut health = both.map(|side| side.iter().map(|fighter| fighter.health).collect::<Vec<_>>());
    for round in &report.line {
        for (side, targets) in [&round.party_targets, &round.enemy_targets].into_iter().enumerate() {
            let before = health[1 - side].clone();
            for (fighter, target) in targets.iter().enumerate() {
                let attack = if health[side][fighter] > 0.0 { both[side][fighter].attack } else { 0.0 };
                match target.map(usize::from) {
                    Some(target) => {
                        assert!(attack > 0.0 && before[target] > 0.0);
                        health[1 - side][target] = (health[1 - side][target] - attack).max(0.0);
                    }
                    None => assert!(attack == 0.0 || health[1].iter().all(|&left| left == 0.0)),
                }
            }
        }
        assert_eq!([&round.party, &round.enemies], health.each_ref());
    }
    assert!(health[1].iter().all(|&left| left == 0.0) && health[0].iter().any(|&left| left > 0.0));
}

#[test]
fn the_papers_fight_is_won_in_three_rounds_by_every_search() {
    for method in SearchMethod::ALL {
        let report = assess(&sides("30:10,25:8", "25:5,20:5"), method, 40);
        assert_eq!((report.found, report.best_rounds, report.is_fewest), (40, Some(3), true), "{method}");
        assert_eq!(report.line.len(), 3, "{method}");
        assert_line_wins(&report);
    }
}

#[test]
fn small_random_fights_agree_with_brute_force() {
    let (mut random, mut won) = (Random::new(7, 7), 0);
    for case in 0..120 {
        let [party, enemies] = [(); 2].map(|()| {
            let count = random.random_range(1..4u32);
            let mut fighter =
                |_| format!("{}:{}", random.random_range(1..22u32), random.random_range(0..9u32));
            (0..count).map(&mut fighter).collect::<Vec<_>>().join(",")
        });
        let sides = sides(&party, &enemies);
        let (report, expected) = (assess(&sides, SearchMethod::ALL[case % 3], 2), brute_force(&sides));
        assert_eq!(report.best_rounds, expected, "{party} against {enemies}");
        assert_eq!(report.found, if expected.is_some() { 2 } else { 0 }, "{party} against {enemies}");
        match expected {
            Some(_) => assert_line_wins(&report),
            None => assert_eq!(report.verdict, Verdict::NoneExists),
        }
        won += u32::from(expected.is_some());
    }
    assert!((30..100).contains(&won), "{won} could be won");
}

#[test]
fn edge_cases_follow_from_arithmetic() {
    for (party, enemies, rounds) in [
        ("10:5", "0:5", Some(0)),
        ("0:5", "0:5", None),
        ("0:50,10:5", "10:1", Some(2)),
        ("10:0", "10:0", None),
        ("10:5", "10:10", None),
        ("1:0.1", "0.3:0.4", Some(3)),
        ("1000000:1", "1000000:2", None),
    ] {
        assert_eq!(
            assess(&sides(party, enemies), SearchMethod::Astar, 1).best_rounds,
            rounds,
            "{party}, {enemies}"
        );
    }
}

#[test]
fn the_spread_tells_too_easy_from_too_hard() {
    let difficulty = |enemies| assess(&sides("30:10,25:8", enemies), SearchMethod::Astar, 1).difficulty;
    assert_eq!(difficulty("10:2,10:2"), BattleDifficulty::TooEasy);
    assert_eq!(difficulty("30:8,24:8"), BattleDifficulty::Fair);
    assert_eq!(difficulty("200:20"), BattleDifficulty::Impossible);
    // Only if every blow goes to the one who cannot fight.
    let lucky = assess(&sides("1:10,100:0", "10:1,10:1,10:1,10:1,10:1"), SearchMethod::Astar, 1);
    assert_eq!((lucky.best_rounds, lucky.difficulty), (Some(5), BattleDifficulty::TooHard));
}

#[test]
fn a_spent_budget_proves_nothing() {
    let plan = Plan::astar(3);
    let report = Assessment::new(sides("1:10,100:0", "20:1,20:1,20:1,20:1,20:1"), plan, 1).unwrap().finish();
    assert_eq!((report.found, report.verdict), (0, Verdict::NoneFound));
}
