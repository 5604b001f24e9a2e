use footfall_editor::Editor;
use footfall_level::parse;

const STARTERS: [&str; 3] = [
    include_str!("../../../../levels/empty.footfall.json"),
    include_str!("../../../../levels/house.footfall.json"),
    include_str!("../../../../levels/arena.footfall.json"),
];

#[test]
fn opening_and_saving_a_starter_level_changes_no_line() {
    for text in STARTERS {
        let editor = Editor::new(parse(text).unwrap().level, 1).unwrap();
        assert_eq!(editor.level().to_text(), text);
    }
}
