use footfall_editor::*;
use footfall_level::{Level, Shape};

use crate::support::*;

#[test]
fn one_drag_makes_a_box_and_the_preview_is_the_result() {
    let mut desk = Desk::empty();
    desk.tool(Tool::Box).pull([2.1, 0.0, 1.9], [6.1, 0.0, 5.1]);
    let preview = desk.level().clone();
    let labels: Vec<String> = desk.editor.overlay().labels.into_iter().map(|label| label.text).collect();
    assert_eq!(labels, ["4 m", "3 m", "2 m high"]);
    desk.send(Command::PointerUp(desk.pointer([6.1, 0.0, 5.1])));
    assert_eq!(*desk.level(), preview);
    assert_eq!((desk.last().at, desk.last().size), ([4.0, 0.0, 3.5], [4.0, 2.0, 3.0]));
    desk.act(Action::Undo);
    assert_eq!(*desk.level(), Level::default());
}

#[test]
fn escape_drops_the_drag_of_every_tool() {
    for action in actions() {
        let Action::Tool(tool) = action.id else { continue };
        let mut desk = Desk::with_boxes(&[([5.0, 0.0, 5.0], [8.0, 3.0, 0.5])]);
        let before = desk.level().clone();
        desk.tool(tool).pull([3.0, 2.0, 5.25], [8.0, 0.0, 9.0]);
        let changes = !matches!(tool, Tool::Hand | Tool::Ruler | Tool::Figure | Tool::Outline);
        assert_eq!(*desk.level() != before, changes, "{tool:?}");
        desk.held = SHIFT;
        desk.key("Escape", "Escape");
        desk.send(Command::PointerUp(desk.pointer([8.0, 0.0, 9.0])));
        assert_eq!(*desk.level(), before, "{tool:?}");
        assert!(desk.editor.panel().disabled.contains(&Action::Undo));
    }
}

#[test]
fn boxes_stand_on_tops_and_out_of_walls() {
    let mut desk = Desk::with_boxes(&[([5.0, 0.0, 5.0], [8.0, 3.0, 4.0])]);
    desk.tool(Tool::Box).drag([2.0, 3.0, 4.0], [3.0, 3.0, 5.0]);
    assert_eq!((desk.last().at, desk.last().size), ([2.5, 3.0, 4.5], [1.0; 3]));
    desk.drag([4.0, 1.0, 7.0], [7.0, 2.0, 7.0]);
    assert_eq!((desk.last().at, desk.last().size), ([5.5, 1.0, 7.5], [3.0, 1.0, 1.0]));
}

#[test]
fn rooms_that_touch_share_a_wall() {
    let mut desk = Desk::empty();
    desk.room([0.0, 0.0], [6.0, 6.0]);
    assert_eq!((desk.level().blocks.len(), desk.level().start.unwrap().at), (5, [3.0, 0.0, 3.0]));
    // From the wall's side, then from its top, then a little short of it.
    desk.drag([6.125, 1.0, 1.0], [12.0, 0.0, 9.0]);
    desk.drag([12.0, 3.0, 2.0], [17.0, 0.0, 6.0]);
    desk.drag([0.0, 0.0, 12.0], [5.6, 0.0, 6.4]);
    desk.assert_nothing_overlaps();
    for wall in [
        [6.0, 1.0, 3.0],
        [6.0, 1.0, 8.0],
        [6.0, 1.0, 11.0],
        [12.0, 1.0, 4.0],
        [17.0, 1.0, 4.0],
        [3.0, 1.0, 6.01],
    ] {
        assert_eq!(desk.solids_at(wall), 1, "{wall:?}");
    }
    assert_eq!(desk.solids_at([14.0, -0.1, 4.0]), 1);
}

#[test]
fn a_storey_stands_on_the_walls_below() {
    let mut desk = Desk::empty();
    desk.room([0.0, 0.0], [6.0, 6.0]);
    desk.room([6.0, 0.0], [12.0, 6.0]);
    desk.drag([0.0, 3.0, 0.0], [12.0, 3.0, 6.0]);
    desk.assert_nothing_overlaps();
    assert_eq!(desk.level().blocks.len(), 5 + 4 + 6);
    assert_eq!(
        [[3.0, 2.9, 3.0], [9.0, 2.9, 3.0], [12.0, 5.0, 3.0], [6.0, 4.0, 3.0]].map(|at| desk.solids_at(at)),
        [1, 1, 1, 0]
    );
    // Under the slice, the ground floor is drawn on again.
    desk.send(Command::Slice { height: Some(2.0) });
    desk.tool(Tool::Box).drag([2.0, 0.0, 2.0], [3.0, 0.0, 3.0]);
    assert_eq!(desk.last().at, [2.5, 0.0, 2.5]);
}

#[test]
fn a_room_on_a_floor_adds_only_walls() {
    let mut desk = Desk::empty();
    desk.tool(Tool::Floor).drag([0.0, 0.0, 0.0], [20.0, 0.0, 14.0]);
    desk.room([2.0, 2.0], [8.0, 8.0]);
    assert_eq!(desk.level().blocks.len(), 5);
    desk.assert_nothing_overlaps();
}

#[test]
fn walls_run_straight_or_at_an_angle_and_cylinders_are_round() {
    let mut desk = Desk::empty();
    desk.tool(Tool::Wall).drag([1.0, 0.0, 1.0], [9.0, 0.0, 1.5]);
    assert_eq!((desk.last().at, desk.last().size), ([5.0, 0.0, 1.0], [8.25, 3.0, 0.25]));
    desk.drag([2.0, 0.0, 5.0], [6.0, 0.0, 9.0]);
    assert_eq!((desk.last().at, desk.last().yaw), ([4.0, 0.0, 7.0], 45.0));
    desk.tool(Tool::Cylinder).drag([12.0, 0.0, 5.0], [14.0, 0.0, 6.0]);
    assert_eq!((desk.last().shape, desk.last().size), (Shape::Cylinder, [2.0, 3.0, 2.0]));
}

#[test]
fn stairs_and_ramps_rise_along_the_drag_to_the_ledge() {
    let ledge = [([10.0, 0.0, 4.0], [4.0, 1.75, 4.0]), ([10.0, -1.0, 7.0], [20.0, 1.0, 14.0])];
    let (foot, top) = ([10.0, 0.0, 10.0], [10.0, 1.75, 4.5]);
    for (from, to) in [(foot, top), (foot, [10.0, 1.0, 6.0]), (foot, [10.0, 0.0, 6.4]), (top, foot)] {
        let mut desk = Desk::with_boxes(&ledge);
        desk.tool(Tool::Stairs).drag(from, to);
        assert_eq!(
            (desk.last().at, desk.last().size, desk.last().yaw),
            ([10.0, 0.0, 8.0], [1.5, 1.75, 4.0], 180.0)
        );
    }
    let mut desk = Desk::empty();
    desk.tool(Tool::Ramp).drag([1.0, 0.0, 1.0], [6.0, 0.0, 3.0]);
    assert_eq!((desk.last().shape, desk.last().size, desk.last().yaw), (Shape::Ramp, [2.0, 2.0, 5.0], 90.0));
}

#[test]
fn an_outline_is_extruded_and_may_not_cross_itself() {
    let mut desk = Desk::empty();
    desk.tool(Tool::Outline);
    for [x, z] in [[0.0, 0.0], [6.0, 0.0], [6.0, 3.0], [3.0, 3.0], [3.0, 6.0], [9.0, 1.0]] {
        desk.click([x, 0.0, z]);
    }
    assert!(desk.refused(Command::Action { action: Action::Finish }).cause.contains("crosses"));
    desk.key("Backspace", "Backspace");
    desk.click([0.0, 0.0, 6.0]);
    desk.click([0.0; 3]);
    assert_eq!(
        [[5.0, 1.0, 1.0], [1.0, 1.0, 5.0], [5.0, 1.0, 5.0]].map(|at| desk.solids_at(at) > 0),
        [true, true, false]
    );
    assert!(!desk.editor.panel().pending);
}

#[test]
fn openings_go_through_their_wall_or_floor_and_nothing_else() {
    let mut desk = Desk::with_boxes(&[
        ([10.0, -0.5, 7.0], [20.0, 0.5, 14.0]),
        ([10.0, 0.0, 5.0], [16.0, 3.0, 0.25]),
        ([10.0, 0.0, 4.75], [16.0, 3.0, 0.25]),
        ([10.0, 0.0, 3.0], [16.0, 3.0, 0.25]),
    ]);
    desk.tool(Tool::Door).click([5.0, 1.5, 5.125]);
    desk.tool(Tool::Window).click([9.0, 1.5, 5.125]);
    desk.tool(Tool::Opening).drag([12.0, 2.5, 5.125], [15.0, -1.0, 5.125]);
    desk.drag([4.0, 0.0, 9.0], [6.0, 0.0, 11.0]);
    for x in [5.0, 9.0, 13.0] {
        let column =
            [[x, 1.5, 5.0], [x, 1.5, 4.7], [x, 1.5, 3.0], [x, -0.01, 5.0], [x, 2.9, 5.0], [x, 0.3, 5.0]];
        assert_eq!(column.map(|at| desk.solids_at(at)), [0, 0, 1, 1, 1, usize::from(x == 9.0)]);
    }
    assert_eq!(desk.solids_at([5.0, -0.4, 10.0]), 0);
    desk.tool(Tool::Door).refused(Command::PointerDown(Desk::empty().pointer([12.0, 0.0, 11.0])));
}

#[test]
fn the_first_level_is_built_by_pointer_alone() {
    let desk = first_level();
    let stairs = desk.last();
    assert_eq!((stairs.shape, stairs.at, stairs.size), (Shape::Stairs, [11.0, 0.0, 3.5], [1.5, 1.5, 3.0]));
    assert_eq!([[6.0, 1.0, 6.0], [14.0, 1.0, 7.0]].map(|at| desk.solids_at(at)), [0, 0]);
    assert_eq!(
        desk.level().entities.iter().map(|entity| entity.at).collect::<Vec<_>>(),
        [[12.0, 1.5, 1.0], [18.0, 0.0, 3.0]]
    );
    desk.assert_nothing_overlaps();
}

#[test]
fn stairs_climb_a_wall_only_to_a_floor_and_a_door_opens_at_their_top() {
    let mut desk = Desk::empty();
    desk.room([0.0, 0.0], [8.0, 6.0]);
    desk.tool(Tool::Stairs).drag([4.0, 0.0, 10.0], [4.0, 1.0, 6.125]);
    assert_eq!(desk.last().size[1], 2.25);
    desk.act(Action::Undo);
    desk.tool(Tool::Room).drag([0.0, 3.0, 0.0], [8.0, 3.0, 6.0]);
    desk.tool(Tool::Stairs).drag([4.0, 0.0, 10.0], [4.0, 1.0, 6.125]);
    assert_eq!(desk.last().size, [1.5, 3.0, 3.875]);
    desk.tool(Tool::Door).click([4.0, 4.5, 6.125]);
    assert_eq!([2.9, 3.1, 5.1].map(|y| desk.solids_at([4.0, y, 6.0])), [1, 0, 0]);
}
