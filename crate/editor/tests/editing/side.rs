//! The side view.

use footfall_editor::{Action, Command, Editor, HandleKind, Ink, Modifiers, Projection, Setting, Tool};
use footfall_level::{Level, Player, Shape, View};
use footfall_world::solid::Bounds;
use glam::DVec3;

use crate::support::Desk;

/// An empty side level with a double jump, seen from 0 to 30 m.
fn desk() -> Desk {
    let player = Player { view: View::Side, speed: 5.0, jump_height: 2.5, air_jumps: 1, ..Player::default() };
    let mut editor = Editor::new(Level { player, ..Level::default() }, 1).unwrap();
    editor.camera_mut().frame(Bounds { min: DVec3::NEG_Y * 3.0, max: DVec3::new(30.0, 10.0, 0.0) });
    Desk { editor, held: Modifiers::default() }
}

#[test]
fn the_view_follows_the_level() {
    let mut desk = desk();
    assert_eq!(desk.editor.camera().projection(), Projection::Side);
    desk.configure(Setting::Player { player: Player::default() });
    assert_eq!(desk.editor.camera().projection(), Projection::Perspective);
    desk.act(Action::Undo);
    assert_eq!(desk.editor.camera().projection(), Projection::Side);
}

#[test]
fn blocks_are_drawn_moved_and_resized_in_the_plane() {
    let mut desk = desk();
    desk.tool(Tool::Box).drag([0.1, -1.1, 0.0], [9.9, 0.1, 0.0]);
    assert_eq!((desk.last().at, desk.last().size), ([5.0, -1.0, 0.0], [10.0, 1.0, 2.0]));
    assert_eq!(desk.level().start.unwrap().at, [5.0, 0.0, 0.0]);

    desk.drag([12.0, 3.0, 0.0], [15.0, 4.0, 0.0]);
    desk.tool(Tool::Select).drag([13.0, 3.5, 0.0], [15.0, 5.5, 0.0]);
    desk.drag_handle(HandleKind::Corner, [17.0, 5.0, 0.0], [18.0, 4.5, 0.0]);
    desk.act(Action::NudgeAway);
    assert_eq!((desk.last().at, desk.last().size), ([16.0, 5.0, 0.0], [4.0, 1.5, 2.0]));

    desk.tool(Tool::Ramp).drag([10.0, 0.0, 0.0], [7.0, 2.0, 0.0]);
    assert_eq!((desk.last().shape, desk.last().yaw), (Shape::Ramp, 270.0));
    assert_eq!([[7.5, 1.5, 0.0], [9.5, 1.5, 0.0]].map(|point| desk.solids_at(point)), [1, 0]);
    desk.tool(Tool::Select).drag_handle(HandleKind::Side, [7.0, 1.0, 0.0], [6.0, 1.0, 0.0]);
    assert_eq!((desk.last().at, desk.last().size), ([8.0, 0.0, 0.0], [2.0, 2.0, 4.0]));

    desk.tool(Tool::Room).drag([20.0, 0.0, 0.0], [26.0, 4.0, 0.0]);
    desk.assert_nothing_overlaps();
    desk.tool(Tool::Door).click([19.75, 3.0, 0.0]);
    assert_eq!(
        [[19.75, 1.0, 0.0], [19.75, 3.0, 0.0], [19.75, -0.2, 0.0]].map(|point| desk.solids_at(point)),
        [0, 1, 1]
    );
}

#[test]
fn entities_stand_on_floors_or_hang_in_the_air() {
    let mut desk = desk();
    desk.tool(Tool::Box).drag([0.0, -2.0, 0.0], [10.0, 0.0, 0.0]);
    desk.tool(Tool::Entity);
    for (clicked, placed) in [([2.1, 0.7], [2.0, 0.0]), ([8.0, -1.5], [8.0, 0.0]), ([13.9, 4.1], [14.0, 4.0])]
    {
        desk.click([clicked[0], clicked[1], 0.0]);
        assert_eq!(desk.level().entities.last().unwrap().at, [placed[0], placed[1], 0.0]);
    }
    desk.tool(Tool::Select).drag([14.0, 4.5, 0.0], [9.5, 1.0, 0.0]);
    assert_eq!(desk.level().entities[2].at, [9.5, 0.0, 0.0]);
}

#[test]
fn arcs_rise_and_reach_as_arithmetic_says() {
    let mut desk = desk();
    desk.tool(Tool::Box).drag([0.0, -1.0, 0.0], [30.0, 0.0, 0.0]);
    desk.act(Action::Cancel);
    desk.act(Action::Cancel);
    desk.send(Command::PointerMove(desk.pointer([15.0, 3.0, 0.0])));
    let around = |desk: &Desk, ink| {
        let lines = desk.editor.overlay().lines.into_iter().filter(|line| line.ink == ink);
        Bounds::around(lines.flat_map(|line| line.ends).map(DVec3::from))
    };
    let single = around(&desk, Ink::Arc);
    assert!(
        single.min.distance(DVec3::X * 10.0) < 0.11 && single.max.distance(DVec3::new(20.0, 2.5, 0.0)) < 0.11
    );

    desk.tool(Tool::Select).drag([25.0, -0.5, 0.0], [25.0, -0.5, 0.0]);
    let double = around(&desk, Ink::AirArc);
    assert!(double.max.x > 40.3 && double.min.x < -10.3, "{double:?}");
    desk.act(Action::JumpArcs);
    assert!(around(&desk, Ink::Arc).is_empty());
}
