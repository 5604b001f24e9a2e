use footfall_editor::Editor;
use footfall_world::World;

use crate::support::random::{Session, starting_level};

#[test]
fn baking_after_an_edit_equals_baking_afresh() {
    let seeds = std::env::var("FOOTFALL_SESSIONS").map_or(6, |count| count.parse().unwrap());
    let mut changes = 0;
    for seed in 0..seeds {
        let (mut editor, mut session) = (Editor::new(starting_level(), seed).unwrap(), Session::new(seed));
        let mut previous = World::bake(editor.level()).unwrap();
        for gesture in 0..60 {
            let before = editor.level().clone();
            session.gesture(&mut editor, |_| {});
            let level = editor.level();
            if *level == before {
                continue;
            }
            let case = || format!("seed {seed}, gesture {gesture}: {}", level.to_text());
            match (World::bake_after(level, Some(&previous)), World::bake(level)) {
                (Ok(kept), Ok(fresh)) => {
                    assert!(kept.grid == fresh.grid && kept.places == fresh.places, "{}", case());
                    changes += u64::from(kept.grid != previous.grid);
                    previous = kept;
                }
                (kept, fresh) => assert_eq!(kept.err(), fresh.err(), "{}", case()),
            }
        }
    }
    assert!(changes > seeds * 4, "the grid changed only {changes} times");
}
