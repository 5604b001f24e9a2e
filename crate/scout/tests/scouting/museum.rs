//! The paper's experiment.

use footfall_level::Level;
use footfall_scout::{DropStatus, FrameDrop, ScoutEnding, ScoutMode};

use crate::support::{culprits, retest, send, site_of};

fn museum() -> Level {
    footfall_level::parse(include_str!("../../../../levels/museum.footfall.json")).unwrap().level
}

fn last_found(drops: &[FrameDrop]) -> f64 {
    drops.iter().map(|drop| drop.found_seconds).fold(0.0, f64::max)
}

#[test]
fn a_test_finds_all_twenty_and_a_retest_meets_them_in_a_third_of_the_time() {
    let site = site_of(museum());
    let mut costly: Vec<&str> =
        site.level.entities.iter().filter(|own| own.cost.is_some()).map(|own| &*own.id).collect();
    costly.sort_unstable();
    assert_eq!(costly.len(), 20);
    for seed in 1..=20 {
        let first = send(&site, ScoutMode::Test, seed);
        assert_eq!(culprits(&first.findings.drops), costly, "seed {seed}");
        assert_eq!(first.memory.milestones.len(), 22, "the start and 21 doorways");
        assert_eq!(first.memory.in_order().next().unwrap().entity.as_deref(), Some("steam"), "the worst");
        let again = retest(&site, &first.memory, true).findings;
        assert_eq!(culprits(&again.drops), costly, "seed {seed}");
        assert!(again.drops.iter().all(|drop| drop.status == DropStatus::StillThere));
        let times = [&first.findings, &again].map(|findings| last_found(&findings.drops));
        assert!(times[1] < times[0] / 3.0, "seed {seed}: {times:?}");
    }
}

#[test]
fn a_player_finds_those_on_the_main_way_and_shoots_no_statue() {
    let site = site_of(museum());
    for seed in 1..=20 {
        let findings = send(&site, ScoutMode::Play, seed).findings;
        let mut found = culprits(&findings.drops);
        found.retain(|id| !["dust", "damp"].contains(id));
        assert_eq!(
            (found, findings.ending),
            (vec!["smoke", "sparks", "steam"], ScoutEnding::Finished),
            "seed {seed}"
        );
    }
}

#[test]
fn without_costs_there_are_no_drops() {
    let mut level = museum();
    level.entities.iter_mut().for_each(|entity| entity.cost = None);
    let site = site_of(level);
    assert!((1..=20).all(|seed| send(&site, ScoutMode::Test, seed).findings.drops.is_empty()));
}
