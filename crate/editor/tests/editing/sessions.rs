use std::collections::BTreeMap;

use footfall_editor::*;
use footfall_level::parse;
use footfall_world::solid::{Solid, solids};

use crate::support::random::{Session, starting_level};

/// Follows `take_changes` as a view does, and compares what it then has with a fresh build.
fn check(editor: &mut Editor, shown: &mut BTreeMap<String, Solid>) {
    editor.level().validate().unwrap();
    for id in editor.take_changes().blocks {
        shown.remove(&id);
        shown.extend(editor.solid(&id).map(|(_, solid)| (id, solid.clone())));
    }
    let blocks = &editor.level().blocks;
    let fresh = blocks.iter().zip(solids(blocks).unwrap()).filter(|(block, _)| !block.cut);
    assert!(*shown == fresh.map(|(block, solid)| (block.id.clone(), solid)).collect());
    // JSON has `null` for a number that is not finite.
    editor.panel();
    assert!(!serde_json::to_string(&editor.overlay().lines).unwrap().contains("null"));
}

fn repeat(editor: &mut Editor, action: Action, most: usize) -> usize {
    let mut step = |_: &usize| {
        !editor.panel().disabled.contains(&action) && editor.apply(Command::Action { action }).is_ok()
    };
    (0..most).take_while(&mut step).count()
}

#[test]
fn any_session_keeps_the_level_valid_and_undoes_exactly() {
    let seeds = std::env::var("FOOTFALL_SESSIONS").map_or(40, |count| count.parse().unwrap());
    let mut all_steps = 0;
    for seed in 0..seeds {
        println!("seed {seed}");
        let mut editor = Editor::new(starting_level(), seed).unwrap();
        let (first, mut shown, mut session) = (editor.level().clone(), BTreeMap::new(), Session::new(seed));
        for _ in 0..80 {
            session.gesture(&mut editor, |editor| check(editor, &mut shown));
        }
        editor.apply(Command::Action { action: Action::Tool(Tool::Select) }).unwrap();
        let last = editor.level().clone();
        assert_eq!(parse(&last.to_text()).unwrap().level, last);

        let steps = repeat(&mut editor, Action::Undo, 1_000);
        assert_eq!(*editor.level(), first);
        check(&mut editor, &mut shown);
        assert_eq!(repeat(&mut editor, Action::Redo, steps), steps);
        assert_eq!(*editor.level(), last);
        check(&mut editor, &mut shown);
        all_steps += steps as u64;
    }
    assert!(all_steps > seeds * 15, "the sessions made only {all_steps} edits");
}

#[test]
fn two_people_who_make_the_same_edit_take_different_ids() {
    let id = |seed| {
        let mut editor = Editor::new(starting_level(), seed).unwrap();
        editor.apply(Command::Action { action: Action::SelectAll }).unwrap();
        editor.apply(Command::Action { action: Action::Duplicate }).unwrap();
        editor.level().entities.last().unwrap().id.clone()
    };
    assert_ne!(id(1), id(2));
}
