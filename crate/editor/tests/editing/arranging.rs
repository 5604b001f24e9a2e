use footfall_editor::*;
use footfall_level::{Door, Entity, Level, Mesh, Shape};

use crate::support::*;

const UNIT: [f64; 3] = [2.0; 3];

fn crates() -> Desk {
    Desk::with_boxes(&[
        ([3.0, 0.0, 3.0], UNIT),
        ([9.0, 0.0, 3.0], UNIT),
        ([15.3, 0.0, 3.0], UNIT),
        ([10.0, -0.5, 7.0], [20.0, 0.5, 14.0]),
    ])
}

fn selected(desk: &Desk) -> String {
    let id = |thing: &Thing| if let Thing::Block(id) = thing { id.clone() } else { format!("{thing:?}") };
    desk.editor.selection().map(id).collect::<Vec<_>>().join(" ")
}

#[test]
fn clicks_shift_and_the_marquee_select_and_groups_go_together() {
    let mut desk = crates();
    desk.click([3.0, 2.0, 3.0]);
    desk.held = SHIFT;
    desk.click([15.0, 2.0, 3.0]);
    assert_eq!(selected(&desk), "b1 b3");
    desk.held = Modifiers::default();
    desk.drag([13.5, 0.0, 6.5], [-1.0, 3.0, 0.0]);
    assert_eq!(selected(&desk), "b1 b2");
    desk.act(Action::Group);
    desk.act(Action::Cancel);
    desk.click([9.0, 2.0, 3.0]);
    assert_eq!(selected(&desk), "b1 b2");
    desk.send(Command::DoubleClick(desk.pointer([9.0, 2.0, 3.0])));
    assert_eq!(selected(&desk), "b2");
    desk.act(Action::SelectAll);
    desk.act(Action::Group);
    desk.act(Action::Ungroup);
    assert_eq!(
        desk.level().blocks.iter().map(|block| block.group.is_empty()).collect::<Vec<_>>(),
        [false, false, true, true]
    );
}

#[test]
fn locked_and_hidden_things_are_not_picked_or_changed() {
    let mut desk = crates();
    desk.select(&["b1"]);
    desk.act(Action::Lock);
    desk.select(&["b2"]);
    desk.act(Action::Hide);
    desk.click([3.0, 2.0, 3.0]);
    assert_eq!(selected(&desk), "");
    desk.click([9.0, 1.0, 4.0]);
    assert_eq!(selected(&desk), "b4");
    desk.select(&["b1"]);
    desk.act(Action::Delete);
    desk.act(Action::UnlockAll);
    desk.act(Action::ShowAll);
    assert_eq!(desk.level(), crates().level());
}

#[test]
fn a_drag_moves_by_the_grid_or_up_to_a_neighbour() {
    let mut desk = crates();
    desk.drag([9.0, 2.0, 3.0], [10.1, 2.0, 7.1]);
    assert_eq!(desk.level().blocks[1].at, [10.0, 0.0, 7.0]);
    desk.drag([10.0, 2.0, 7.0], [13.35, 2.0, 3.0]);
    assert_eq!(desk.level().blocks[1].at, [13.3, 0.0, 3.0]);
    for action in [Action::NudgeLeft, Action::NudgeAway, Action::Raise] {
        desk.act(action);
    }
    assert_eq!(desk.level().blocks[1].at, [12.8, 0.5, 2.5]);
}

#[test]
fn handles_resize_lift_and_turn_and_a_face_can_be_pulled() {
    let mut desk = crates();
    let shape = |desk: &Desk| (desk.level().blocks[1].at, desk.level().blocks[1].size);
    desk.select(&["b2"]);
    desk.drag_handle(HandleKind::Side, [10.0, 0.0, 3.0], [12.0, 0.0, 3.0]);
    desk.drag_handle(HandleKind::Corner, [8.0, 0.0, 4.0], [7.0, 0.0, 6.0]);
    assert_eq!(shape(&desk), ([9.5, 0.0, 4.0], [5.0, 2.0, 4.0]));
    desk.tool(Tool::Push).drag([9.0, 2.0, 4.0], [9.0, 3.0, 4.0]);
    desk.drag([9.0, 1.0, 6.0], [9.0, 1.0, 5.0]);
    assert_eq!(shape(&desk), ([9.5, 0.0, 3.5], [5.0, 3.0, 3.0]));
    desk.tool(Tool::Select).drag_handle(HandleKind::Lift, [9.5, 5.0, 3.5], [9.5, 6.0, 3.5]);
    desk.drag_handle(HandleKind::Turn, [9.5, 1.0, 6.5], [12.5, 1.0, 3.5]);
    assert_eq!((shape(&desk).0, desk.level().blocks[1].yaw), ([9.5, 1.0, 3.5], 90.0));
}

#[test]
fn exact_numbers_are_taken_and_bad_ones_refused() {
    let mut desk = crates();
    desk.select(&["b1"]);
    for (property, number) in
        [(Property::X, 1.234), (Property::Yaw, 30.0), (Property::Width, 0.07), (Property::Height, 9.0)]
    {
        desk.set(property, Value::Number(number));
    }
    desk.set(Property::Shape, Value::Text("stairs".into()));
    desk.set(Property::Color, Value::Text("#aa5500".into()));
    let block = &desk.level().blocks[0];
    assert_eq!(
        (block.at, block.size, block.yaw, block.shape),
        ([1.234, 0.0, 3.0], [0.07, 9.0, 2.0], 30.0, Shape::Stairs)
    );
    for (property, value, place) in [
        (Property::Depth, Value::Number(-1.0), "Depth"),
        (Property::Width, Value::Number(5e3), "Width"),
        (Property::X, Value::Number(f64::NAN), "X"),
        (Property::Color, Value::Text("red".into()), "Colour"),
    ] {
        assert_eq!(desk.refused(Command::Set { property, value, sliding: false }).place, place);
    }
    desk.select(&["b1", "b2"]);
    let fields = desk.editor.panel().inspector.unwrap().fields;
    assert_eq!(fields.iter().find(|field| field.property == Property::Color).unwrap().value, None);
}

#[test]
fn a_door_moves_turns_thickens_copies_and_dies_with_its_wall() {
    let mut desk = Desk::with_boxes(&[([5.0, 0.0, 5.0], [8.0, 3.0, 0.5])]);
    desk.tool(Tool::Door).click([3.0, 1.5, 5.25]);
    desk.tool(Tool::Select).act(Action::Cancel);
    desk.drag([3.0, 1.5, 5.25], [4.0, 1.5, 5.25]);
    assert_eq!(desk.last().at, [4.0, 0.0, 5.0]);
    desk.select(&["b1"]);
    desk.set(Property::Depth, Value::Number(2.0));
    assert_eq!(
        [[4.0, 1.0, 4.01], [4.0, 1.0, 5.99], [6.0, 1.0, 5.99]].map(|at| desk.solids_at(at)),
        [0, 0, 1]
    );
    desk.act(Action::MirrorAcross);
    assert_eq!(desk.last().at, [6.0, 0.0, 5.0]);
    desk.act(Action::TurnLeft);
    assert_eq!(desk.last().at, [5.0, 0.0, 4.0]);
    desk.act(Action::Duplicate);
    assert_eq!([[7.0, 1.0, 4.0], [7.0, 1.0, 6.0]].map(|at| desk.solids_at(at)), [0, 1]);
    desk.act(Action::Delete);
    assert_eq!(desk.level().blocks.len(), 2);
}

#[test]
fn rooms_keep_four_walls_when_they_part_and_share_again_when_they_meet() {
    for (room, away, back) in
        [(9.0, Action::NudgeRight, Action::NudgeLeft), (3.0, Action::NudgeLeft, Action::NudgeRight)]
    {
        let mut desk = Desk::empty();
        desk.room([0.0, 0.0], [6.0, 6.0]);
        desk.room([6.0, 0.0], [12.0, 6.0]);
        desk.tool(Tool::Door).click([6.125, 1.5, 2.0]);
        desk.tool(Tool::Select).click([room, 0.0, 1.0]);
        desk.act(away);
        let moved = if room > 6.0 { 6.5 } else { 5.5 };
        for at in [[6.0, 1.0, 4.0], [moved, 1.0, 4.0], [6.0, 1.0, 0.0], [moved, 1.0, 6.0]] {
            assert_eq!(desk.solids_at(at), 1, "{at:?} in {}", desk.level().to_text());
        }
        desk.act(back);
        desk.assert_nothing_overlaps();
        assert_eq!(
            [[6.0, 1.0, 4.0], [6.0, 1.0, 0.0], [6.0, 1.0, 2.0]].map(|at| desk.solids_at(at)),
            [1, 1, 0]
        );
        assert_eq!(desk.level().blocks.len(), 10, "{}", desk.level().to_text());
        desk.act(Action::Delete);
        assert_eq!([[6.0, 1.0, 4.0], [room, -0.1, 3.0]].map(|at| desk.solids_at(at)), [1, 0]);
    }
}

#[test]
fn a_room_resizes_with_walls_of_the_same_thickness_and_duplicates_next_door() {
    let mut desk = Desk::empty();
    desk.room([0.0, 0.0], [4.0, 6.0]);
    desk.tool(Tool::Select).drag_handle(HandleKind::Side, [4.0, 0.0, 3.0], [6.0, 0.0, 3.0]);
    let mut drawn = Desk::empty();
    drawn.room([0.0, 0.0], [6.0, 6.0]);
    assert_eq!(desk.level().blocks, drawn.level().blocks);
    desk.act(Action::Duplicate);
    desk.act(Action::Repeat);
    desk.assert_nothing_overlaps();
    assert_eq!([6.0, 12.0, 18.0].map(|x| desk.solids_at([x, 1.0, 3.0])), [1; 3]);
}

#[test]
fn repeating_follows_the_last_step_and_stops_at_the_limit() {
    let mut desk = crates();
    desk.select(&["b1"]);
    desk.act(Action::Duplicate);
    desk.act(Action::Raise);
    desk.act(Action::Repeat);
    assert_eq!(desk.last().at, [7.0, 1.0, 3.0]);
    desk.send(Command::Repeat { count: 3, by: [0.0, 0.0, 3.0] });
    assert_eq!((desk.level().blocks.len(), desk.last().at), (9, [7.0, 1.0, 12.0]));
    assert!(desk.refused(Command::Repeat { count: u32::MAX, by: [1.0; 3] }).cause.contains("limit"));
}

#[test]
fn pasting_into_another_tab_carries_types_and_references() {
    let mut level = crates().level().clone();
    level.types.entry("lore".into()).or_default();
    level.entities.push(Entity::new("key", "lore", [1.0, 0.0, 9.0]));
    level.blocks[0].door = Some(Door { key: Some("key".into()) });
    level.meshes.push(Mesh::new(
        "Bank".into(),
        vec![0.0, 0.0, 0.0, 0.0, 1.0, 4.0, 6.0, 0.0, 1.0],
        vec![0, 1, 2],
    ));
    let (mut desk, mut other) = (Desk::new(level), Desk::new(Level::default()));
    desk.act(Action::SelectAll);
    let Some(Request::Copy { text }) = desk.act(Action::Cut).request else { panic!("nothing was copied") };
    assert!(desk.level().blocks.is_empty());
    other.send(Command::Paste { text: text.clone() });
    other.send(Command::Paste { text });
    let pasted = other.level();
    assert_eq!((pasted.blocks.len(), pasted.meshes.len(), pasted.has_type("lore")), (8, 2, true));
    assert_eq!(pasted.blocks[4].door.as_ref().unwrap().key.as_ref(), Some(&pasted.entities[1].id));
    assert!(other.refused(Command::Paste { text: "hello".into() }).place.starts_with("clipboard"));
}

#[test]
fn an_edit_past_the_limit_of_triangles_is_refused() {
    let mut desk = crates();
    desk.select(&["b1"]);
    desk.set(Property::Shape, Value::Text("stairs".into()));
    desk.set(Property::Steps, Value::Number(10_000.0));
    assert!(desk.refused(Command::Repeat { count: 1_000, by: [0.0, 0.0, 1.0] }).cause.contains("triangles"));
    desk.act(Action::Duplicate);
    assert_eq!(desk.editor.solid(&desk.last().id).unwrap().1.pieces.len(), 10_000);
}
