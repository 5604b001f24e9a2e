//! Keys, requirements and orders of play.

use footfall_analysis::findings::{FindingKind as Kind, Severity};
use footfall_level::{Block, Door, Entity, Level, Teleport};

use crate::support::{check, drawn, level, slab, twins};

/// A drawing whose `=` are doors, locked by these entities in turn.
fn locked(rows: &[&str], keys: &[&str]) -> Level {
    let mut level = drawn(rows);
    for (door, key) in level.blocks.iter_mut().filter(|block| !block.blocks_sight).zip(keys) {
        (door.door, door.blocks_sight) = (Some(Door { key: Some((*key).to_owned()) }), true);
    }
    level
}

fn kinds(level: &Level) -> Vec<(Kind, Severity)> {
    check(level, 0).iter().map(|finding| (finding.kind, finding.severity)).collect()
}

#[test]
fn a_key_behind_its_own_door_comes_first_and_explains_the_exit() {
    let faulty = locked(&["S..=.a.X"], &["a"]);
    let finding = twins(Kind::KeyBehindDoor, 0, &faulty, &locked(&["Sa.=...X"], &["a"]));
    assert_eq!((finding.severity, finding.entity.as_deref()), (Severity::Error, Some("a")));
    let findings = check(&faulty, 20);
    assert_eq!(findings[0], finding);
    assert_eq!(
        findings[1].message,
        "The way to “X” is locked without “a”, which nobody can fetch first, so the level cannot be finished."
    );
    let aside = kinds(&locked(&["X.S.=.a"], &["a"]));
    assert_eq!(aside, [(Kind::KeyBehindDoor, Severity::Warning), (Kind::Unreachable, Severity::Warning)]);
    assert_eq!(kinds(&locked(&["Sa.=...X"], &["a"])), []);
}

#[test]
fn a_circle_may_run_through_doors_and_requirements() {
    let doors = twins(
        Kind::RequirementCircle,
        0,
        &locked(&["a=S=bX"], &["b", "a"]),
        &locked(&["a=Sb=X"], &["b", "a"]),
    );
    assert_eq!(
        doors.message,
        "“a” is locked away without “b”; “b” is locked away without “a”. So none can come first, and the level cannot be finished."
    );
    let requiring = |pairs: &[(usize, &str)]| {
        let mut level = drawn(&["S.a.b.c.X"]);
        pairs.iter().for_each(|&(entity, id)| level.entities[entity].requires.push(id.to_owned()));
        level
    };
    let chain = [(3, "a"), (0, "b"), (1, "c"), (2, "a")];
    assert_eq!(
        twins(Kind::RequirementCircle, 0, &requiring(&chain), &requiring(&chain[..3])).severity,
        Severity::Error
    );
    let count =
        |level: &Level| kinds(level).iter().filter(|(kind, _)| *kind == Kind::RequirementCircle).count();
    assert_eq!([count(&requiring(&chain)), count(&requiring(&[(0, "a"), (1, "b")]))], [1, 2]);
    assert!(kinds(&requiring(&chain[1..])).iter().all(|(_, severity)| *severity == Severity::Warning));
}

/// A terrace from x = 0 to 10, and 1.5 m below it a yard whose exit is behind a door.
fn terrace(key: [f64; 3]) -> Level {
    let door = Block {
        door: Some(Door { key: Some("none1".to_owned()) }),
        ..slab([16.0, 16.2], [-1.5, 2.0], [0.0, 12.0])
    };
    let floors = [slab([0.0, 10.0], [-2.0, 0.0], [0.0, 12.0]), slab([10.0, 20.0], [-2.0, -1.5], [0.0, 12.0])];
    level([&floors[..], &[door]].concat(), &[("final_goal", [18.0, -1.5, 6.0]), ("none", key)])
}

#[test]
fn a_drop_taken_before_a_key_is_a_wrong_order_and_its_victims_are_stuck() {
    let finding = twins(Kind::WrongOrder, 100, &terrace([1.0, 0.0, 11.0]), &terrace([12.0, -1.5, 11.0]));
    assert_eq!((finding.severity, &*finding.title), (Severity::Warning, "A drop leaves “none1” behind"));
    assert!(finding.share.is_some_and(|share| share.count > 10) && finding.player.is_some(), "{finding:#?}");
    assert!((finding.at[0] - 10.0).abs() < 1.0);
}

#[test]
fn a_teleporter_may_leave_a_key_behind_or_lead_to_a_trap() {
    let with_pad = |rows: &[&str], to: f64| {
        let mut level = locked(rows, &["a"]);
        let teleport = Some(Teleport { to: [to, 0.0, 1.0], yaw: None });
        level.entities.push(Entity { teleport, ..Entity::new("pad", "none", [9.0, 0.0, 1.0]) });
        level
    };
    let finding =
        twins(Kind::WrongOrder, 0, &with_pad(&["a.S..#..=X"], 13.0), &with_pad(&["S.a..#..=X"], 13.0));
    assert_eq!(finding.title, "A teleporter leaves “a” behind");
    let trap = twins(Kind::Trap, 0, &with_pad(&["X.S..#.."], 13.0), &with_pad(&["X.S..#.."], 3.0));
    assert_eq!(trap.message, "Players who take this teleporter cannot come back or reach the exit.");
}

#[test]
fn a_key_that_cannot_be_brought_back_opens_nothing() {
    let mut level = terrace([12.0, -1.5, 6.0]);
    (level.blocks[2].at, level.entities[0].at) = ([4.0, 0.0, 6.0], [1.0, 0.0, 6.0]);
    level.start.as_mut().unwrap().at = [7.0, 0.0, 6.0];
    let worst = &check(&level, 0)[0];
    assert_eq!((worst.kind, worst.severity), (Kind::Unreachable, Severity::Error));
    assert!(worst.message.contains("no way leads to it from where that key lies"), "{}", worst.message);
}
