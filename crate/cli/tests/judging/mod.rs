//! `check` and `compare`.

use footfall_formats::saved_comparison::SavedComparison;
use serde_json::{Value, json};

use crate::Folder;

const SAVED: &[u8] = include_bytes!("../fixtures/comparison-1.json");

/// Writes the yard, changed, under another name.
fn vary(folder: &Folder, name: &str, change: impl FnOnce(&mut Value)) {
    let mut yard = serde_json::from_slice(&folder.read("yard.json")).unwrap();
    change(&mut yard);
    folder.write(name, &yard.to_string());
}

#[test]
fn check_fails_on_an_error_and_if_asked_on_a_warning() {
    let folder = Folder::new();
    let coin = &folder.json("check yard.json")["findings"][0];
    assert_eq!(
        [&coin["kind"], &coin["severity"], &coin["entity"], &coin["at"]],
        [&json!("unreachable"), &json!("warning"), &json!("coin"), &json!([6.0, 4.0, -6.0])]
    );
    let (status, text, _) = folder.footfall("check yard.json --strict");
    assert!(status == 1 && text.contains("0 errors, 1 warning") && !text.contains('\u{1b}'), "{text}");

    vary(&folder, "tight.json", |yard| yard["blocks"][2]["size"][0] = json!(0.5));
    let (status, text, _) = folder.footfall("check tight.json --agents 4");
    assert!(status == 1 && text.contains("error: “exit” cannot be reached"), "{text}");
    assert!(text.contains("A gap is 0.1 m too narrow"), "{text}");
    assert_eq!(folder.json("check yard.json --threads 1"), folder.json("check yard.json --threads 3"));
}

#[test]
fn compare_agrees_with_two_runs_and_finds_the_change() {
    let folder = Folder::new();
    vary(&folder, "moved.json", |yard| {
        yard["blocks"][2]["at"][0] = json!(-8);
        yard["run"] = json!({"agents": 7, "seed": 9});
    });
    let answer = folder.json("compare yard.json moved.json --agents 80 --heatmap h.png --traces t.csv");
    let runs = ["yard", "moved"].map(|name| folder.json(&format!("run {name}.json --agents 80 --seed 1")));
    assert_eq!([&answer["before"], &answer["after"]], runs.each_ref());
    let time = answer["differences"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["figure"] == "finish_seconds")
        .unwrap();
    assert!(
        (time["after"].as_f64().unwrap() - runs[1]["mean_finish_seconds"].as_f64().unwrap()).abs() < 1e-9
    );
    assert!(answer["changed"] == true && answer["floor"]["busier"] != 0 && answer["floor"]["quieter"] != 0);
    assert!(answer["warnings"][0]["cause"].as_str().unwrap().contains("first level's are used"));

    let mut reader = png::Decoder::new(std::io::Cursor::new(folder.read("h.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let warmth = || pixels.chunks(3).map(|pixel| i32::from(pixel[0]) - i32::from(pixel[2]));
    assert!(warmth().any(|warmth| warmth > 80) && warmth().any(|warmth| warmth < -80));
    let traces = String::from_utf8(folder.read("t.csv")).unwrap();
    let sides =
        ["level", "before", "after"].map(|side| traces.lines().filter(|row| row.ends_with(side)).count());
    let rows = |run: &Value| (run["simulated_seconds"].as_f64().unwrap() * 10.0).round() as usize + 80;
    assert_eq!(sides, [1, rows(&runs[0]), rows(&runs[1])]);
}

#[test]
fn shards_of_a_comparison_merge_to_the_whole() {
    let folder = Folder::new();
    let compare = "compare yard.json yard.json --seed-b 2";
    let whole = folder.json(compare);
    assert!(whole["changed"] == false && whole["after"]["seed"] == 2);
    (1..=2).for_each(|shard| drop(folder.json(&format!("{compare} --shard {shard}/2 --save {shard}.json"))));
    assert_eq!(folder.json("merge 2.json 1.json"), whole);
    folder.json("run yard.json --save run.json");
    for mixed in ["merge 1.json run.json", "merge run.json 1.json", "merge 1.json 1.json"] {
        assert_eq!(folder.footfall(mixed).0, 2, "{mixed}");
    }
}

#[test]
fn a_comparison_in_the_first_format_opens_and_a_damaged_one_never_panics() {
    let saved = SavedComparison::read(SAVED).unwrap();
    assert_eq!((saved.comparison().agents, saved.missing()), (12, 12));
    let mut state = 1_usize;
    for _ in 0..400 {
        let mut bytes = SAVED.to_vec();
        state = (state * 75 + 74) % 65_537;
        let scrap: [&[u8]; 5] = [b"4294967295", b"0", b"-", b"\"", b"18446744073709551615"];
        bytes.splice(state % SAVED.len()..=state % SAVED.len(), scrap[state / 7 % 5].iter().copied());
        if let Ok(damaged) = SavedComparison::read(&bytes) {
            assert_eq!(damaged.comparison().agents, damaged.summaries()[1].agents);
        }
    }
}
