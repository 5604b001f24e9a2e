use footfall_editor::*;
use footfall_level::{Block, Entity, Point, Start};

use crate::support::Desk;

/// Two rooms, the first selected. It holds the start, a coin, a crate and a locked post.
fn furnished() -> Desk {
    let mut desk = Desk::empty();
    desk.room([0.0, 0.0], [6.0, 6.0]);
    desk.room([-6.0, 0.0], [0.0, 6.0]);
    let mut level = desk.level().clone();
    level.start = Some(Start { at: [2.0, 0.0, 3.0], yaw: 0.0 });
    level.entities = [("coin", [4.0, 0.0, 2.0]), ("beside", [-1.0, 0.0, 2.0]), ("above", [4.0, 3.0, 2.0])]
        .map(|(id, at)| Entity::new(id, "collectible", at))
        .into();
    level.blocks.push(Block { id: "crate".into(), ..Block::new([1.0, 0.0, 5.0], [1.0; 3]) });
    level.blocks.push(Block { id: "post".into(), locked: true, ..Block::new([1.0, 0.0, 4.0], [0.2; 3]) });
    let mut desk = Desk::new(level);
    desk.tool(Tool::Select).click([2.0, 0.0, 1.0]);
    desk
}

/// The start, the coin and the crate, then the three that must stay.
fn places(desk: &Desk) -> Vec<Point> {
    let level = desk.level();
    let block = |id| level.blocks.iter().find(|block| block.id == id).unwrap().at;
    let entity = |id| level.entities.iter().find(|entity| entity.id == id).unwrap().at;
    vec![
        level.start.unwrap().at,
        entity("coin"),
        block("crate"),
        block("post"),
        entity("beside"),
        entity("above"),
    ]
}

#[test]
fn a_room_carries_what_stands_in_it_but_not_when_resized() {
    let mut desk = furnished();
    let before = places(&desk);
    desk.drag_handle(HandleKind::Side, [6.0, 0.0, 3.0], [8.0, 0.0, 3.0]);
    assert_eq!(places(&desk), before);

    let mut desk = furnished();
    desk.drag([2.0, 0.0, 1.0], [12.0, 0.0, 1.0]);
    assert_eq!(places(&desk)[..3], [[12.0, 0.0, 3.0], [14.0, 0.0, 2.0], [11.0, 0.0, 5.0]]);
    desk.act(Action::Raise);
    assert_eq!(places(&desk)[1], [14.0, 0.5, 2.0]);
    assert_eq!(places(&desk)[3..], before[3..]);
}

#[test]
fn a_room_is_duplicated_and_deleted_with_its_contents_but_for_the_start() {
    let mut desk = furnished();
    let before = desk.level().clone();
    desk.act(Action::Duplicate);
    assert_eq!((desk.level().entities.len(), desk.level().entities[3].at), (4, [10.0, 0.0, 2.0]));
    assert_eq!(desk.solids_at([7.0, 0.5, 5.0]), 1);
    desk.act(Action::Undo);
    assert_eq!(*desk.level(), before);

    let mut desk = furnished();
    desk.act(Action::Delete);
    assert_eq!((&desk.level().entities[..], desk.level().start), (&before.entities[1..], before.start));
    assert_eq!(desk.solids_at([1.0, 0.5, 5.0]), 0);
}
