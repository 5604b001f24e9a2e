use footfall_editor::*;
use footfall_level::{Lesson, LessonStep, Level, Shot, parse};
use glam::{DVec2, DVec3};

use crate::support::Desk;
use crate::support::random::{Session, starting_level};

fn lesson(command: LessonCommand) -> Command {
    Command::Lesson { command }
}

fn write(step: LessonStep) -> Command {
    lesson(LessonCommand::Write { lesson: Some(Lesson { title: "Walls".into(), steps: vec![step] }) })
}

fn without_lesson(level: &Level) -> Level {
    Level { lesson: None, ..level.clone() }
}

#[test]
fn whatever_is_recorded_is_made_again_as_one_edit() {
    for seed in 0..20 {
        let mut desk = Desk::new(starting_level());
        let (first, mut session) = (desk.level().clone(), Session::new(seed));
        for _ in 0..30 {
            session.gesture(&mut desk.editor, |_| {});
        }
        desk.send(write(LessonStep::default()));
        let edited = without_lesson(desk.level());
        desk.send(lesson(LessonCommand::Record { step: 0, since: first.to_text() }));
        assert_eq!(without_lesson(desk.level()), first, "seed {seed}");
        desk.act(Action::Undo);
        assert_eq!(without_lesson(desk.level()), edited);
        desk.act(Action::Redo);

        // A student opens the saved file.
        let mut student = Desk::new(parse(&desk.level().to_text()).unwrap().level);
        assert!(!student.editor.is_change_made(0));
        student.send(lesson(LessonCommand::MakeChange { step: 0 }));
        assert_eq!(without_lesson(student.level()), edited, "seed {seed}");
        assert!(student.editor.is_change_made(0));
        student.act(Action::Undo);
        assert_eq!(student.level(), desk.level());
        student.act(Action::Redo);
        student.send(lesson(LessonCommand::Restore { text: first.to_text() }));
        assert_eq!(student.level(), desk.level());
    }
}

#[test]
fn a_change_that_cannot_be_made_is_refused() {
    for (change, cause) in [
        (r#"{"blocks": [{"id": "gone", "yaw": 90}]}"#, "there is no block \"gone\""),
        (r#"{"blocks": [{"id": "b1", "size": [1, 0, 1]}]}"#, "must be above 0"),
        (
            r#"{"meshes": [{"id": "m", "positions": [0, 0, 0], "indices": [0, 1, 2]}]}"#,
            "there are only 1 vertices",
        ),
        (r#"{"run": {"profile": "nobody"}}"#, "no profile is called"),
    ] {
        let mut desk = Desk::with_boxes(&[([0.0; 3], [1.0; 3])]);
        desk.send(write(LessonStep {
            change: serde_json::from_str(change).unwrap(),
            ..LessonStep::default()
        }));
        assert!(
            desk.refused(lesson(LessonCommand::MakeChange { step: 0 })).cause.starts_with(cause),
            "{change}"
        );
        desk.refused(lesson(LessonCommand::MakeChange { step: 1 }));
        desk.refused(lesson(LessonCommand::Record { step: 0, since: desk.level().to_text() }));
    }
}

#[test]
fn a_shot_fits_the_part_of_any_view_that_panels_leave_clear() {
    let top = Shot { at: [3.0, 1.0, -4.0], span: 20.0, yaw: 0.0, pitch: 90.0, slice: None };
    for shot in [top, Shot { yaw: 200.0, pitch: 50.0, slice: Some(2.5), ..top }] {
        for (size, covered, room) in
            [([1000.0, 776.0], [300.0, 0.0], 600.0), ([800.0, 1000.0], [100.0, 300.0], 400.0)]
        {
            let mut desk = Desk::empty();
            desk.send(Command::Viewport { size });
            desk.send(write(LessonStep { camera: Some(shot), ..LessonStep::default() }));
            desk.send(lesson(LessonCommand::Stage { step: 0, covered }));
            let camera = desk.editor.camera();
            let middle = DVec2::new(size[0] + covered[0] - covered[1], size[1]) / 2.0;
            let edge = DVec3::from(shot.at) + camera.right() * shot.span / 2.0;
            assert!(camera.project(shot.at.into()).unwrap().distance(middle) < 1e-6);
            assert!(camera.project(edge).unwrap().distance(middle + DVec2::X * room / 2.0) < 1e-6);
            assert_eq!(desk.editor.shot(covered), shot);
        }
    }
}
