use std::sync::Arc;

use footfall_editor::{Command, Editor, Tool};
use footfall_level::{Level, RunOptions, parse};
use footfall_sim::{Batch, Outcome, Runner, Scene};

use crate::support::{Desk, first_level};

const STARTERS: [&str; 3] = [
    include_str!("../../../../levels/empty.footfall.json"),
    include_str!("../../../../levels/house.footfall.json"),
    include_str!("../../../../levels/arena.footfall.json"),
];

#[test]
fn opening_and_saving_a_starter_level_changes_no_line() {
    for text in STARTERS {
        let editor = Editor::new(parse(text).unwrap().level, 1).unwrap();
        assert_eq!(editor.level().to_text(), text);
    }
}

/// 95 of 100 players finish, nobody is stuck, and somebody visits each entity.
fn assert_sound(level: &Level) {
    let batch = Batch::new(level, &level.settings(&RunOptions::default()).unwrap()).unwrap();
    let mut runner = Runner::new(Arc::new(Scene::new(level).unwrap()));
    let (mut finished, mut visited) = (0, vec![false; level.entities.len()]);
    for agent in 0..100 {
        let walk = runner.walk(&batch, agent);
        assert_ne!(walk.outcome, Outcome::Stuck, "player {agent}");
        finished += u32::from(walk.outcome == Outcome::Finished);
        walk.visited.iter().for_each(|visit| visited[visit.entity as usize] = true);
    }
    assert!(finished >= 95, "{finished} finished, having visited {visited:?}");
    assert!(!visited.contains(&false), "{visited:?}");
}

#[test]
fn players_finish_the_starter_levels() {
    STARTERS.iter().for_each(|text| assert_sound(&parse(text).unwrap().level));
}

#[test]
fn players_finish_the_level_built_by_pointer() {
    assert_sound(first_level().level());
}

#[test]
fn players_climb_to_an_upper_storey_and_visit_a_brushed_block() {
    let mut desk = Desk::empty();
    desk.tool(Tool::Floor).drag([-2.0, 0.0, -2.0], [16.0, 0.0, 14.0]);
    desk.room([0.0, 0.0], [8.0, 5.0]);
    desk.drag([0.0, 3.0, 0.0], [8.0, 3.0, 5.0]);
    desk.tool(Tool::Stairs).drag([4.0, 0.0, 10.0], [4.0, 1.0, 5.125]);
    desk.tool(Tool::Door).click([4.0, 4.5, 5.125]);
    desk.tool(Tool::Entity).click([3.0, 3.0, 1.0]);
    desk.tool(Tool::Box).drag([11.0, 0.0, 8.0], [14.0, 0.0, 11.0]);
    desk.send(Command::Tag { name: "mandatory_goal".into(), also: false });
    desk.tool(Tool::Start).click([9.0, 0.0, 12.0]);
    assert_eq!(desk.level().entities[0].at, [3.0, 3.0, 1.0]);
    assert_sound(desk.level());
}
