use std::collections::BTreeSet;

use footfall_editor::*;
use glam::DVec3;
use serde_json::json;

use crate::support::*;

#[test]
fn every_action_has_one_flat_name_and_shortcuts_of_its_own() {
    let mut taken = BTreeSet::new();
    for action in actions() {
        let id = serde_json::to_value(action.id).unwrap();
        let command = serde_json::from_value(json!({"type": "action", "action": id.as_str().unwrap()}));
        assert_eq!(Command::Action { action: action.id }, command.unwrap());
        assert!(
            action
                .shortcuts
                .iter()
                .chain([&action.label])
                .all(|name| taken.insert(*name) || action.label == "Delete")
        );
    }
    assert!(["Box", "Room", "Undo"].iter().all(|label| taken.contains(label)));
    let press = serde_json::from_value(json!({"type": "pointer_down", "at": [3, 4]}));
    assert_eq!(Command::PointerDown(Pointer::at([3.0, 4.0])), press.unwrap());
}

#[test]
fn an_azerty_keyboard_works() {
    let mut desk = Desk::empty();
    desk.key("é", "Digit2");
    desk.drag([0.0; 3], [5.0, 0.0, 5.0]);
    assert_eq!(desk.level().blocks.len(), 5);
    desk.held = CTRL;
    desk.key("z", "KeyW");
    assert!(desk.level().blocks.is_empty() && desk.key("s", "KeyS").ignored);

    desk.held = Modifiers::default();
    let before = *desk.editor.camera();
    desk.send(Command::PointerDown(Pointer { button: Button::Right, ..Pointer::at([9.0, 9.0]) }));
    desk.key("z", "KeyW");
    desk.send(Command::Tick { seconds: 0.1 });
    assert!((desk.editor.camera().eye() - before.eye()).normalize().distance(before.forward()) < 1e-9);
    desk.send(Command::Interrupt);
    assert!(!desk.editor.panel().animating);
}

#[test]
fn a_wheel_zooms_and_a_trackpad_pans_and_pinches() {
    let zoom = |events: &[[f64; 2]], modifiers| {
        let mut desk = Desk::empty();
        let before = *desk.editor.camera();
        for &delta in events {
            desk.send(Command::Wheel(Wheel { at: [300.0, 300.0], delta, modifiers, ..Wheel::default() }));
        }
        assert_ne!(desk.editor.camera().target(), before.target());
        before.view_height() / desk.editor.camera().view_height()
    };
    assert!(zoom(&[[0.0, -100.0]], Modifiers::default()) > 1.1);
    assert_eq!(zoom(&[[1.0, -3.0], [0.0, -120.0]], Modifiers::default()), 1.0);
    assert!(zoom(&[[0.0, -12.5]], CTRL) > 1.1);
}

#[test]
fn a_second_finger_drops_the_drawing_and_pinches() {
    let mut desk = Desk::empty();
    let finger = |id, x| Pointer { id, kind: PointerKind::Touch, ..Pointer::at([x, 400.0]) };
    let before = desk.tool(Tool::Box).editor.camera().view_height();
    for command in [
        Command::PointerDown(finger(1, 400.0)),
        Command::PointerMove(finger(1, 500.0)),
        Command::PointerDown(finger(2, 600.0)),
        Command::PointerMove(finger(2, 700.0)),
        Command::PointerUp(finger(2, 700.0)),
        Command::PointerUp(finger(1, 500.0)),
    ] {
        desk.send(command);
    }
    assert!(desk.level().blocks.is_empty());
    assert!((before / desk.editor.camera().view_height() - 2.0).abs() < 1e-9);
    desk.send(Command::PointerDown(finger(3, 400.0)));
    desk.send(Command::PointerUp(finger(3, 500.0)));
    assert_eq!(desk.level().blocks.len(), 1);
}

#[test]
fn the_view_frames_the_selection_and_switches_are_shown() {
    let mut desk = Desk::with_boxes(&[([3.0, 0.0, 3.0], [2.0; 3]), ([90.0, 0.0, 3.0], [2.0; 3])]);
    desk.select(&["b2"]);
    for action in
        [Action::Frame, Action::TopView, Action::Slice, Action::SliceUp, Action::Snap, Action::FinerGrid]
    {
        desk.act(action);
    }
    let panel = desk.editor.panel();
    assert_eq!(desk.editor.camera().target(), DVec3::new(90.0, 1.0, 3.0));
    assert_eq!((panel.slice, panel.grid), (Some(3.0), 0.25));
    assert_eq!(panel.checked, [Action::Tool(Tool::Select), Action::TopView, Action::Slice]);
}

#[test]
fn every_action_that_is_enabled_does_something() {
    for action in actions().iter().map(|action| action.id) {
        let mut desk = Desk::new(random::starting_level());
        let [first, second] = [0, 1].map(|index| desk.level().blocks[index].id.clone());
        for (id, aside) in [(first, Action::Lock), (second, Action::Hide)] {
            desk.select(&[&id]);
            desk.act(aside);
        }
        for step in [Action::SelectAll, Action::Slice, Action::ZoomIn, Action::Raise, Action::Undo] {
            desk.act(step);
        }
        match action {
            Action::Untag => desk.act(Action::Tag),
            Action::Tool(Tool::Select) => desk.act(Action::Tool(Tool::Box)),
            Action::SelectAll => desk.act(Action::Cancel),
            Action::Finish | Action::JumpArcs => continue,
            _ => Reply::default(),
        };
        let state = |desk: &Desk| (desk.editor.panel(), *desk.editor.camera());
        let before = state(&desk);
        assert!(desk.act(action).request.is_some() || state(&desk) != before, "{action:?}");
    }
}

#[test]
fn the_right_button_and_the_orbit_tool_orbit_and_the_middle_button_pans() {
    for (tool, button) in
        [(Tool::Box, Button::Right), (Tool::Hand, Button::Left), (Tool::Box, Button::Middle)]
    {
        let mut desk = Desk::empty();
        let before = *desk.tool(tool).editor.camera();
        let at = |x| Pointer { button, ..Pointer::at([x, 300.0]) };
        for command in
            [Command::PointerDown(at(300.0)), Command::PointerMove(at(400.0)), Command::PointerUp(at(400.0))]
        {
            desk.send(command);
        }
        let (after, pans) = (desk.editor.camera(), button == Button::Middle);
        assert_eq!((after.forward() == before.forward(), after.target() == before.target()), (pans, !pans));
        assert_eq!(desk.editor.revision(), 0);
    }
}
