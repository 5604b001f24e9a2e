//! Findings that the level shows by itself, with no player.

use footfall_analysis::findings::{FindingKind as Kind, Severity, merge_floods};
use footfall_level::{Block, Level, Point, Shape, Start};

use crate::support::{check, drawn, level, slab, twins, walks};

fn worst(level: &Level) -> Option<(Kind, Severity)> {
    check(level, 0).first().map(|finding| (finding.kind, finding.severity))
}

#[test]
fn only_what_is_needed_is_an_error_when_out_of_reach() {
    let key = twins(Kind::Unreachable, 0, &drawn(&["S.X#K"]), &drawn(&["S.X.K"]));
    assert_eq!((key.severity, key.entity.as_deref(), key.at), (Severity::Error, Some("K"), [9.0, 0.0, 1.0]));
    assert_eq!(worst(&drawn(&["S..#X"])), Some((Kind::Unreachable, Severity::Error)));
    assert_eq!(worst(&drawn(&["S.X#c"])), Some((Kind::Unreachable, Severity::Warning)));

    let mut spare_exit = drawn(&["S.X#c"]);
    spare_exit.entities[1].kind = "final_goal".to_owned();
    assert_eq!(worst(&spare_exit), Some((Kind::Unreachable, Severity::Warning)));
    let mut jumper = drawn(&["S..#X"]);
    jumper.player.jump_height = 2.9;
    assert_eq!(worst(&jumper), Some((Kind::Unreachable, Severity::Error)), "the wall is 3 m high");
    jumper.player.jump_height = 3.1;
    assert!(check(&jumper, 0).iter().all(|finding| finding.kind != Kind::Unreachable));
}

#[test]
fn a_level_needs_an_exit() {
    assert_eq!(twins(Kind::NoExit, 0, &drawn(&["S..c"]), &drawn(&["S..X"])).severity, Severity::Error);
}

#[test]
fn a_start_may_kill_or_fall() {
    let from = |at| Level { start: Some(Start { at, yaw: 0.0 }), ..drawn(&["S..X"]) };
    let safe = from([1.0, 0.75, 1.0]);
    assert_eq!(twins(Kind::DeadlyStart, 20, &from([-9.0, 0.0, 1.0]), &safe).severity, Severity::Error);
    assert_eq!(check(&from([-9.0, 0.0, 1.0]), 200).len(), 1, "all else follows from it");
    assert!(twins(Kind::FallingStart, 0, &from([1.0, 5.0, 1.0]), &safe).message.contains("5 m above"));
}

/// An upper floor to x = 10, and one 1.5 m lower beyond it.
fn terrace(entities: &[(&str, Point)], has_ramp: bool) -> Level {
    let mut blocks =
        vec![slab([0.0, 10.0], [-2.0, 0.0], [0.0, 12.0]), slab([10.0, 18.0], [-2.0, -1.5], [0.0, 12.0])];
    blocks.extend(has_ramp.then(|| Block {
        shape: Shape::Ramp,
        yaw: -90.0,
        ..Block::new([12.0, -1.5, 6.0], [2.0, 1.5, 4.0])
    }));
    level(blocks, entities)
}

#[test]
fn a_pit_that_can_be_avoided_is_a_warning_with_its_victims() {
    let things = [("final_goal", [2.0, 0.0, 11.0]), ("collectible", [14.0, -1.5, 2.0])];
    let (pit, mended) = (terrace(&things, false), terrace(&things, true));
    let unwalked = twins(Kind::Trap, 0, &pit, &mended);
    assert!(unwalked.severity == Severity::Warning && unwalked.at[0] > 10.0 && unwalked.at[1] == -1.5);

    let trap = twins(Kind::Trap, 60, &pit, &mended);
    let (_, walks) = walks(&pit, 60, 1);
    let fallen = walks.iter().filter(|walk| walk.positions.last().unwrap()[1] == -1500).count();
    assert_eq!(trap.share.unwrap().count as usize, fallen);
    let player = trap.player.unwrap();
    let [x, y, _] = walks[player.agent as usize].positions[(player.seconds * 10.0).round() as usize];
    assert!((9_500..11_500).contains(&x) && y > -1500, "it is at the ledge");
}

#[test]
fn a_drop_on_the_way_to_the_exit_is_no_trap() {
    assert_eq!(worst(&terrace(&[("final_goal", [16.0, -1.5, 2.0])], false)), None);
}

#[test]
fn a_goal_in_a_pit_makes_the_level_impossible() {
    let things = [("final_goal", [2.0, 0.0, 11.0]), ("mandatory_goal", [14.0, -1.5, 2.0])];
    let trap = twins(Kind::Trap, 0, &terrace(&things, false), &terrace(&things, true));
    assert_eq!((trap.severity, trap.entity.as_deref()), (Severity::Error, Some("mandatory_goal1")));
}

#[test]
fn a_drop_may_leave_a_goal_behind_unless_the_goal_is_on_the_way() {
    let aside = terrace(&[("final_goal", [16.0, -1.5, 2.0]), ("mandatory_goal", [2.0, 0.0, 11.0])], false);
    let mut on_the_way = aside.clone();
    on_the_way.blocks.push(slab([4.0, 8.0], [0.0, 3.0], [1.5, 12.0]));
    on_the_way.entities[1].at = [6.0, 0.0, 0.75];
    let trap = twins(Kind::Trap, 0, &aside, &on_the_way);
    assert_eq!((trap.severity, trap.entity.as_deref()), (Severity::Warning, Some("mandatory_goal1")));
}

#[test]
fn goals_on_two_one_way_branches_cannot_both_be_met() {
    let fork = |second: Point| {
        let blocks = vec![
            slab([0.0, 6.0], [-4.0, 0.0], [0.0, 12.0]),
            slab([6.0, 12.0], [-4.0, -1.5], [0.0, 4.0]),
            slab([6.0, 12.0], [-4.0, -1.5], [8.0, 12.0]),
            slab([12.0, 18.0], [-4.0, -3.0], [0.0, 12.0]),
        ];
        level(
            blocks,
            &[
                ("final_goal", [16.0, -3.0, 6.0]),
                ("mandatory_goal", [9.0, -1.5, 2.0]),
                ("mandatory_goal", second),
            ],
        )
    };
    assert_eq!(worst(&fork([9.0, -1.5, 10.0])), Some((Kind::Trap, Severity::Error)));
    assert_eq!(worst(&fork([16.0, -3.0, 2.0])), Some((Kind::Trap, Severity::Warning)));
}

#[test]
fn a_flood_of_one_kind_is_merged_and_keeps_its_members() {
    let findings = check(&drawn(&["S.X#abcde#K"]), 0);
    let merged = merge_floods(&findings);
    let titles: Vec<&str> = merged.iter().map(|finding| &*finding.title).collect();
    assert_eq!(titles, ["“K” cannot be reached", "5 things cannot be reached"]);
    assert_eq!(merged[1].members, findings[1..]);
}

#[test]
fn the_starter_levels_have_no_errors() {
    let mut checked = 0;
    let levels = concat!(env!("CARGO_MANIFEST_DIR"), "/../../levels");
    for file in
        ["", "/lessons"].iter().flat_map(|folder| std::fs::read_dir(format!("{levels}{folder}")).unwrap())
    {
        let path = file.unwrap().path();
        if path.is_file() && !path.ends_with("blank.footfall.json") {
            let level = footfall_level::parse(&std::fs::read_to_string(&path).unwrap()).unwrap().level;
            assert!(worst(&level).is_none_or(|(_, severity)| severity != Severity::Error), "{path:?}");
            checked += 1;
        }
    }
    assert!(checked >= 9);
}
