//! Damage and deaths under a filter.

use crate::support::{AGENTS, FEW, Study, query};

fn outpost(seconds: f64) -> Study {
    let mut level =
        footfall_level::parse(include_str!("../../../../levels/outpost.footfall.json")).unwrap().level;
    (level.run.agents, level.run.time) = (Some(AGENTS), Some(seconds));
    Study::new(level)
}

#[test]
fn a_range_of_time_gives_the_fights_of_a_shorter_run_and_its_heat_adds_up() {
    let (mut long, mut short) = (outpost(60.0), outpost(30.0));
    let cut = long.crowd(query(r#"{"heat": "damage", "tile": 2, "filter": {"time": [0, 30]}}"#), FEW);
    let whole = short.crowd(query(r#"{"heat": "deaths"}"#), FEW);
    let summary = short.report(&whole).summary;
    assert_eq!(long.report(&cut).summary.combat, summary.combat);

    let [damage, deaths] =
        [cut, whole].map(|crowd| crowd.heat(None).tiles.iter().map(|tile| tile.value).sum::<f64>());
    assert!(damage > 5.0 && (damage - summary.combat.unwrap().mean_damage).abs() < 1e-6);
    assert_eq!(deaths, f64::from(summary.outcomes.died));
}
