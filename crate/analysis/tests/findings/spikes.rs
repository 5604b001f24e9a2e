//! Spikes in difficulty, in a corridor with three fires that cannot be passed by.

use footfall_analysis::findings::FindingKind;
use footfall_level::{Harm, Level};

use crate::support::{check, level, slab, twins};

/// Walking through each fire takes about this much health.
fn corridor(losses: [f64; 3]) -> Level {
    let things = [20.0, 50.0, 80.0].map(|x| ("none", [x, 0.0, 2.0]));
    let mut level = level(vec![slab([0.0, 100.0], [-0.5, 0.0], [1.0, 3.0])], &things);
    for (fire, loss) in level.entities.iter_mut().zip(losses) {
        fire.hurts = Some(Harm { damage: loss, radius: 1.75 });
    }
    level.entities.push(footfall_level::Entity::new("exit", "final_goal", [98.0, 0.0, 2.0]));
    level
}

#[test]
fn a_sudden_rise_is_a_spike_and_a_steady_one_is_not() {
    let spike =
        twins(FindingKind::DifficultySpike, 40, &corridor([5.0, 60.0, 5.0]), &corridor([15.0, 28.0, 45.0]));
    assert_eq!(spike.entity.as_deref(), Some("none1"));
    assert!((spike.at[0] - 50.0).abs() < 1.0 && spike.share.unwrap().value() > 0.9, "{spike:?}");
    assert!(spike.player.is_some());
}

#[test]
fn deaths_are_blamed_when_few_finish() {
    let findings = check(&corridor([5.0, 500.0, 5.0]), 40);
    let message = |kind| &findings.iter().find(|finding| finding.kind == kind).unwrap().message;
    assert!(message(FindingKind::FewFinish).contains("100% die"), "{findings:#?}");
    assert!(message(FindingKind::DifficultySpike).contains("100% of them die"));
}
