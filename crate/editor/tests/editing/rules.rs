//! Rules: added, pointed out, drawn, and kept right by other edits.

use footfall_editor::*;
use footfall_level::{Block, Entity, FighterKind, Point, Volume, parse};

use crate::support::*;

/// Two rooms that share the wall at x = 8, with a closed door in it.
fn two_rooms() -> Desk {
    let mut desk = Desk::empty();
    desk.room([0.0, 0.0], [8.0, 10.0]);
    desk.room([8.0, 0.0], [18.0, 10.0]);
    desk.tool(Tool::ClosedDoor).click([8.125, 1.5, 5.0]);
    desk
}

fn door(desk: &Desk) -> &Block {
    desk.level().blocks.iter().rfind(|block| block.door.is_some()).unwrap()
}

fn last_entity(desk: &Desk) -> &Entity {
    desk.level().entities.last().unwrap()
}

fn place(desk: &mut Desk, stock: Stock, at: Point) -> String {
    desk.send(Command::ChooseStock { stock });
    desk.click(at);
    last_entity(desk).id.clone()
}

fn cards(desk: &Desk) -> Vec<RuleCard> {
    desk.editor.panel().inspector.unwrap().rules
}

/// The door is whole, and there is no wall beside its leaf.
fn assert_door_stands_in_a_doorway(desk: &Desk) {
    let [x, _, z] = door(desk).at;
    assert_eq!([0.0, 0.1].map(|aside| desk.solids_at([x + aside, 1.0, z])), [1, 0], "at {x}, {z}");
}

#[test]
fn a_door_and_its_doorway_go_everywhere_together() {
    let mut desk = two_rooms();
    assert_door_stands_in_a_doorway(&desk);
    desk.set(Property::Z, Value::Number(7.0));
    assert_door_stands_in_a_doorway(&desk);
    assert_eq!(desk.solids_at([8.1, 1.0, 5.0]), 1, "the old doorway has closed");

    desk.act(Action::SelectAll);
    desk.set(Property::X, Value::Number(12.0));
    assert_door_stands_in_a_doorway(&desk);
    desk.act(Action::Duplicate);
    assert_eq!(desk.level().blocks.iter().filter(|block| block.door.is_some()).count(), 2);
    assert_door_stands_in_a_doorway(&desk);
}

#[test]
fn a_door_fills_a_doorway_that_is_there_and_leaves_it_when_deleted() {
    let mut desk = two_rooms();
    desk.act(Action::Delete);
    let count = desk.level().blocks.len();
    assert_eq!(desk.solids_at([8.0, 1.0, 5.0]), 0);
    desk.tool(Tool::ClosedDoor).click([8.125, 1.5, 5.0]);
    assert_eq!(desk.level().blocks.len(), count + 1);
    assert_door_stands_in_a_doorway(&desk);
}

#[test]
fn a_key_is_clicked_or_made_and_is_forgotten_when_deleted() {
    let mut desk = two_rooms();
    desk.send(Command::Pick { property: Property::Key });
    desk.click([3.0, 0.0, 2.0]);
    let key = last_entity(&desk).clone();
    assert_eq!((key.at, door(&desk).door.clone().unwrap().key), ([3.0, 0.0, 2.0], Some(key.id.clone())));

    let chest = place(&mut desk, Stock::Chest, [13.0, 0.0, 4.0]);
    desk.send(Command::Rule { rule: Rule::Requires, on: true });
    desk.click([12.0, 0.0, 1.0]);
    assert_eq!(desk.editor.panel().inspector.unwrap().picking, Some(Property::Requires), "a miss goes on");
    desk.click([3.0, 0.5, 2.0]);
    assert_eq!((&last_entity(&desk).id, &last_entity(&desk).requires), (&chest, &vec![key.id.clone()]));

    desk.send(Command::Select { things: vec![Thing::Entity(key.id)], toggle: false });
    desk.act(Action::Delete);
    assert!(last_entity(&desk).requires.is_empty() && door(&desk).door.clone().unwrap().key.is_none());
}

#[test]
fn a_patrol_is_clicked_out_dragged_and_turned_with_its_guard() {
    let mut desk = Desk::with_boxes(&[([10.0, -1.0, 7.0], [30.0, 1.0, 30.0])]);
    let points = |desk: &Desk| last_entity(desk).patrol.clone().unwrap().points;
    desk.tool(Tool::Patrol);
    for point in [[2.0, 0.0, 2.0], [12.0, 0.0, 2.0], [5.0, 0.0, 5.0]] {
        desk.click(point);
    }
    desk.act(Action::Delete);
    desk.click([12.0, 0.0, 10.0]);
    desk.click([12.0, 0.0, 10.0]);
    desk.send(Command::DoubleClick(desk.pointer([12.0, 0.0, 10.0])));
    assert_eq!(points(&desk), [[2.0, 0.0, 2.0], [12.0, 0.0, 2.0], [12.0, 0.0, 10.0]]);
    assert!(last_entity(&desk).vision.is_some());

    desk.drag([12.0, 0.0, 2.0], [14.0, 0.0, 2.0]);
    desk.drag([7.0, 0.0, 6.0], [2.0, 0.0, 10.0]);
    desk.click([12.0, 0.0, 10.0]);
    desk.send(Command::DoubleClick(desk.pointer([12.0, 0.0, 10.0])));
    assert_eq!(points(&desk), [[2.0, 0.0, 2.0], [14.0, 0.0, 2.0], [2.0, 0.0, 10.0]]);
    desk.act(Action::TurnLeft);
    assert_eq!(points(&desk), [[2.0, 0.0, 2.0], [2.0, 0.0, -10.0], [10.0, 0.0, 2.0]]);
    assert_eq!(last_entity(&desk).yaw, 90.0);
    (0..5).for_each(|_| _ = desk.act(Action::Undo));
    assert!(desk.level().entities.is_empty(), "each gesture is one step");
}

#[test]
fn a_destination_goes_with_what_is_there_and_not_with_its_teleporter() {
    let mut desk = two_rooms();
    let id = place(&mut desk, Stock::Teleporter, [3.0, 0.0, 3.0]);
    desk.click([14.0, 0.0, 4.0]);
    let to = |desk: &Desk| last_entity(desk).teleport.unwrap().to;
    desk.set(Property::X, Value::Number(4.0));
    assert_eq!(to(&desk), [14.0, 0.0, 4.0]);

    desk.tool(Tool::Select).click([12.0, 0.0, 2.0]);
    desk.act(Action::Raise);
    assert_eq!((to(&desk), last_entity(&desk).at), ([14.0, 0.5, 4.0], [4.0, 0.0, 3.0]));
    desk.act(Action::SelectAll);
    desk.send(Command::Repeat { count: 1, by: [0.0, 0.0, 20.0] });
    assert_ne!(last_entity(&desk).id, id);
    assert_eq!(to(&desk), [14.0, 0.5, 24.0]);
}

#[test]
fn regions_are_drawn_and_things_are_placed_through_them() {
    let mut desk = two_rooms();
    desk.tool(Tool::Zone).drag([1.0, 0.0, 1.0], [5.0, 0.0, 5.0]);
    desk.drag([10.0, 0.0, 1.0], [12.0, 0.0, 3.0]);
    assert_eq!((desk.last().name.as_str(), desk.last().volume), ("Zone 2", Some(Volume::Zone)));
    desk.tool(Tool::Water).drag([13.0, 0.0, 1.0], [16.0, 0.0, 5.0]);
    assert_eq!((desk.last().at, desk.last().volume), ([14.5, 0.0, 3.0], Some(Volume::Water)));
    desk.tool(Tool::Ladder).click([11.0, 2.5, 0.125]);
    assert_eq!((desk.last().at, desk.last().size[1]), ([11.0, 0.0, 0.325], 3.0));

    place(&mut desk, Stock::Enemy(FighterKind::Brute), [2.0, 0.0, 2.0]);
    assert_eq!((last_entity(&desk).at, last_entity(&desk).name.as_str()), ([2.0, 0.0, 2.0], "Brute"));
    desk.tool(Tool::Select).click([4.5, 0.0, 2.0]);
    assert_eq!(desk.editor.panel().inspector.unwrap().title, "Zone");
}

#[test]
fn every_rule_goes_on_takes_its_numbers_and_comes_off() {
    let mut desk = two_rooms();
    let block = Thing::Block(desk.level().blocks[0].id.clone());
    desk.tool(Tool::Entity).click([3.0, 0.0, 3.0]);
    let mut tried = 0;
    for thing in [block, Thing::Entity(last_entity(&desk).id.clone())] {
        desk.send(Command::Select { things: vec![thing], toggle: false });
        let before = desk.level().clone();
        for RuleCard { rule, .. } in cards(&desk).into_iter().filter(|card| card.rule != Rule::Requires) {
            desk.send(Command::Rule { rule, on: true });
            if desk.editor.panel().inspector.unwrap().picking.is_some() {
                desk.click([14.0, 0.0, 4.0]);
                desk.act(Action::Finish);
            }
            let fields = |desk: &Desk| cards(desk).into_iter().find(|card| card.is_on).unwrap().fields;
            for (index, field) in fields(&desk).into_iter().enumerate() {
                if matches!(field.control, Control::Number { .. }) {
                    desk.set(field.property, Value::Number(7.0));
                    assert_eq!(fields(&desk)[index].value, Some(Value::Number(7.0)), "{:?}", field.property);
                    desk.refused(Command::Set {
                        property: field.property,
                        value: Value::Number(f64::INFINITY),
                        sliding: false,
                    });
                }
            }
            assert_eq!(parse(&desk.level().to_text()).unwrap().level, *desk.level());
            desk.send(Command::Rule { rule, on: false });
            assert_eq!(*desk.level(), before, "{rule:?}");
            tried += 1;
        }
    }
    assert_eq!(tried, 17);
}
