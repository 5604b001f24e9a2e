//! Generated dungeons, and players who follow trees.

use serde_json::json;

use crate::Folder;

/// Never made again: every later version must open it.
const TREES: &str = include_str!("../fixtures/trees-1.footfall.json");

#[test]
fn a_generated_dungeon_is_an_ordinary_level() {
    let folder = Folder::new();
    let made = folder.json("generate dungeon --seed 4 --difficulty Hard --out hard.footfall.json");
    assert_eq!((&made["difficulty"], &made["name"]), (&json!(6.0), &json!("Dungeon 4, hard")));
    let (_, printed, _) = folder.footfall("generate dungeon --seed 4 --difficulty 6");
    assert_eq!(printed.as_bytes(), folder.read("hard.footfall.json"));

    let run = |threads: u32| folder.json(&format!("run hard.footfall.json --agents 6 --threads {threads}"));
    assert_eq!(run(1)["digest"], run(2)["digest"]);
    for flags in
        ["--difficulty spicy", "--difficulty -1", "--seed -1", "--seed 18446744073709551615", "--out a.txt"]
    {
        assert_eq!(folder.footfall(&format!("generate dungeon {flags}")).0, 2, "{flags}");
    }
}

#[test]
fn trees_in_the_first_format_open_and_play_beside_motive_players() {
    let folder = Folder::new();
    folder.write("trees.json", TREES);
    let (status, _, warnings) = folder.footfall("info trees.json");
    assert_eq!((status, warnings.as_str()), (0, ""));
    let run =
        |threads: u32| folder.json(&format!("run trees.json --agents 24 --profile both --threads {threads}"));
    let alone = run(1);
    assert_eq!(alone["outcomes"]["finished"], 24);
    assert_eq!(alone["digest"], run(2)["digest"]);
}
