use footfall_editor::{Action, Command};
use footfall_level::Block;

use crate::support::Desk;

#[test]
fn a_whole_level_takes_the_place_of_another_in_its_own_order_as_one_step() {
    let mut desk = Desk::with_boxes(&[([0.0; 3], [4.0, 3.0, 1.0]), ([9.0, 0.0, 0.0], [1.0; 3])]);
    let before = desk.level().clone();
    let mut after = before.clone();
    after.blocks.reverse();
    after
        .blocks
        .insert(1, Block { id: "new".to_owned(), cut: true, ..Block::new([9.0, 0.0, 0.0], [2.0; 3]) });
    after.player.speed = 9.0;
    desk.send(Command::Replace { text: after.to_text() });
    assert_eq!((desk.level(), desk.solids_at([9.0, 0.5, 0.0])), (&after, 0));
    desk.refused(Command::Replace { text: "{}".to_owned() });
    desk.act(Action::Undo);
    assert_eq!((desk.level(), desk.solids_at([9.0, 0.5, 0.0])), (&before, 1));
    desk.act(Action::Redo);
    assert_eq!(*desk.level(), after);
}
