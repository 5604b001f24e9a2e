use footfall_level::{Block, Host, Level, Patch, parse};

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

const LESSON: &str = r##"{
  "footfall": 1,
  "name": "lesson",
  "blocks": [
    {"id": "wall", "at": [0, 0, 0], "size": [4, 3, 1], "color": "#aabbcc"},
    {"id": "gate", "at": [1, 0, 0], "size": [1, 2, 1], "door": {}}
  ],
  "lesson": {
    "title": "Walls",
    "steps": [
      {"text": "Who sees it?", "answer": "Few", "camera": {"at": [0, 0, 0], "span": 20, "pitch": 90}, "watch": {"agent": 3, "seconds": 1.5}, "show": ["cone", "heat_seen"]},
      {"select": ["wall"], "change": {"blocks": [{"color": null, "id": "wall", "size": [4, 1, 1]}, {"id": "gate", "remove": true}], "player": {"sight": 9}}, "observe": [{"seen": "chest"}, "finished"]}
    ]
  }
}
"##;

fn change_of(level: &Level) -> &Patch {
    level.lesson.as_ref().unwrap().steps[1].change.as_ref().unwrap()
}

#[test]
fn a_lesson_is_written_one_step_a_line() {
    let loaded = parse(&LESSON.replace("heat_seen", "Heat Seen")).unwrap();
    assert_eq!(loaded.warnings, []);
    assert_eq!(loaded.level.to_text(), LESSON);
}

#[test]
fn a_change_alters_only_what_it_names_and_can_be_made_twice() {
    let level = parse(LESSON).unwrap().level;
    let mut expected = level.clone();
    expected.blocks = vec![Block { id: "wall".into(), ..Block::new([0.0; 3], [4.0, 1.0, 1.0]) }];
    expected.player.sight = 9.0;
    assert_eq!(change_of(&level).apply(&level).unwrap(), expected);
    assert_eq!(change_of(&level).apply(&expected).unwrap(), expected);
}

#[test]
fn the_difference_of_two_levels_turns_one_into_the_other() {
    let before = parse(TEXT).unwrap().level;
    let edits: [fn(&mut Level); 7] = [
        |level| level.blocks[0].locked = false,
        |level| {
            level
                .blocks
                .extend(["z", "a"].map(|id| Block { id: id.into(), ..Block::new([0.5; 3], [1.0; 3]) }))
        },
        |level| level.entities[0].on = Some(Host::Mesh("rock".into())),
        |level| level.meshes[0].positions[0] = 0.25,
        |level| level.notes.clear(),
        |level| level.sketch = None,
        |level| level.run.profile = Some("novice".into()),
    ];
    for chosen in 0..1 << edits.len() {
        let mut after = before.clone();
        (0..edits.len()).filter(|bit| chosen >> bit & 1 == 1).for_each(|bit| edits[bit](&mut after));
        assert_eq!(Patch::between(&before, &after).apply(&before).unwrap(), after);
        assert_eq!(Patch::between(&after, &before).apply(&after).unwrap(), before);
        assert_eq!(Patch::between(&before, &after).is_empty(), chosen == 0);
    }
}

#[test]
fn a_fault_in_a_lesson_is_named_by_place() {
    for (from, to, place) in [
        ("\"span\": 20", "\"span\": 0", "lesson.steps[0].camera.span"),
        ("1.5", "-1", "lesson.steps[0].watch.seconds"),
        ("\"id\": \"gate\", \"remove\"", "\"remove\"", "lesson.steps[1].change.blocks[1].id"),
        ("Few", &"x".repeat(5001), "lesson.steps[0].answer"),
    ] {
        assert_eq!(parse(&LESSON.replace(from, to)).unwrap_err().place, place);
    }
    for (from, to, hint) in
        [("answer", "anwser", "answer"), ("sight", "sigt", "sight"), ("remove", "remov", "remove")]
    {
        let warnings = parse(&LESSON.replace(from, to)).unwrap().warnings;
        assert!(warnings[0].cause.ends_with(&format!("did you mean \"{hint}\"?")), "{warnings:?}");
    }
    for (from, to, told) in [
        (
            "null, \"id\": \"wall\"",
            "null, \"id\": \"wal\"",
            "blocks: there is no block \"wal\"; did you mean \"wall\"?",
        ),
        ("[4, 1, 1]", "[4, 1]", "blocks[0].size: needs three numbers, as in [2, 0, 5], but has 2"),
    ] {
        let level = parse(&LESSON.replace(from, to)).unwrap().level;
        assert_eq!(change_of(&level).apply(&level).unwrap_err().to_string(), told);
    }
}

#[test]
fn a_damaged_lesson_never_panics() {
    const MARKS: &[u8] = b"\"[]{},:0-9e n";
    let mut read = 0;
    for place in LESSON.find("\"lesson\":").unwrap()..LESSON.len() {
        for turn in 0..3 {
            let mut bytes = LESSON.as_bytes().to_vec();
            bytes[place] = MARKS[(place * 7 + turn * 5) % MARKS.len()];
            let Ok(loaded) = parse(str::from_utf8(&bytes).unwrap()) else { continue };
            let steps = loaded.level.lesson.iter().flat_map(|lesson| &lesson.steps);
            read += steps
                .flat_map(|step| &step.change)
                .filter(|change| change.apply(&loaded.level).is_ok())
                .count();
        }
    }
    assert!(read > 100);
}
