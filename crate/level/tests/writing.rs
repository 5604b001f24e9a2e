use footfall_level::{Block, Level, parse};

const TEXT: &str = r#"{
  "footfall": 1,
  "name": "A \"yard\"\n",
  "start": {
    "at": [2, 0, -2.5]
  },
  "blocks": [
    {"id": "floor", "at": [0, -0.25, 0], "size": [8, 0.25, 8], "group": "room", "locked": true},
    {"id": "gate", "at": [1, 0, 0.30000000000000004], "size": [1, 2, 1], "door": {}, "hidden": true}
  ],
  "meshes": [
    {"id": "rock", "positions": [0, 0, 0, 1, 0, 0, 0, 0, 1], "indices": [0, 2, 1]}
  ],
  "entities": [
    {"id": "exit", "type": "final_goal", "at": [1, 0, 0], "on": {"block": "gate"}}
  ],
  "notes": [
    {"id": "why", "at": [0, 0, 0], "text": "Too dark?"}
  ],
  "sketch": {
    "at": [0, 0, 0],
    "size": [20, 10],
    "opacity": 0.5,
    "image": "data:image/png;base64,AAAA"
  }
}
"#;

#[test]
fn a_written_file_reads_and_writes_to_the_same_text() {
    let loaded = parse(TEXT).unwrap();
    assert_eq!(loaded.warnings, []);
    assert_eq!(loaded.level.to_text(), TEXT);
    assert_eq!(Level::default().to_text(), "{\n  \"footfall\": 1\n}\n");
}

#[test]
fn keeping_both_sides_of_a_merge_gives_a_level_with_both_additions() {
    let with = |id: &str| {
        let mut level = parse(TEXT).unwrap().level;
        level.blocks.push(Block { id: id.into(), ..Block::new([0.0; 3], [1.0; 3]) });
        level.to_text()
    };
    let line = |id: &str| with(id).lines().find(|line| line.contains(id)).unwrap().to_owned();
    let merged = with("ours").replace(&line("ours"), &format!("{}\r\n{}", line("ours"), line("theirs")));
    let ids: Vec<_> = parse(&merged).unwrap().level.blocks.into_iter().map(|block| block.id).collect();
    assert_eq!(ids, ["floor", "gate", "ours", "theirs"]);
}

#[test]
fn bad_editing_keys_are_refused_by_place() {
    for (from, to, place) in [
        ("{\"block\": \"gate\"}", "{\"mesh\": \"gate\"}", "entities[0].on"),
        ("data:image/png;base64,AAAA", "plan.png", "sketch.image"),
        ("\"opacity\": 0.5", "\"opacity\": 2", "sketch.opacity"),
        ("[20, 10]", "[20, 0]", "sketch.size"),
        ("\"why\", \"at\": [0", "\"why\", \"at\": [1e9", "notes[0].at"),
    ] {
        assert_eq!(parse(&TEXT.replace(from, to)).unwrap_err().place, place);
    }
}
