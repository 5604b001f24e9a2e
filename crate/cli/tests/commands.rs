//! The command line, as scripts use it.

mod combat;
mod dungeons;
mod judging;
mod jumping;
mod misuse;
mod moods;
mod outputs;
mod sneaking;
mod stored;

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    /// Holds `yard.json`: a wall with a doorway, an exit beyond it, and a coin on a pillar.
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let yard = json!({
            "footfall": 1, "name": "Yard", "start": {"at": [-8, 0, -8], "yaw": 45}, "run": {"agents": 40},
            "blocks": [
                {"at": [0, -0.5, 0], "size": [20, 0.5, 20]},
                {"at": [0, 0, 0], "size": [20, 3, 0.5]},
                {"at": [0, 0, 0], "size": [1.25, 2.5, 1], "cut": true},
                {"at": [6, 0, -6], "size": [2, 4, 2]}
            ],
            "entities": [{"id": "exit", "type": "final_goal", "at": [8, 0, 8]}, {"id": "coin", "name": "\u{1b}[2Jcoin", "type": "collectible", "at": [6, 4, -6]}]
        });
        folder.write("yard.json", &yard.to_string());
        folder
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    /// The exit status, standard output and standard error.
    fn footfall(&self, arguments: &str) -> (i32, String, String) {
        let output = Command::new(env!("CARGO_BIN_EXE_footfall"))
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8(output.stdout).unwrap(),
            String::from_utf8(output.stderr).unwrap(),
        )
    }

    fn json(&self, arguments: &str) -> Value {
        let (status, out, errors) = self.footfall(&format!("{arguments} --json"));
        assert_eq!(status, 0, "{errors}");
        serde_json::from_str(&out).unwrap()
    }
}

#[test]
fn a_link_stands_for_its_level_and_settings_in_every_command() {
    let folder = Folder::new();
    let link = folder.json("link yard.json --base https://a.example/ --seed 7 --agents 30 --start -7,0,-3");
    let url = link["url"].as_str().unwrap();
    assert!(url.starts_with("https://a.example/#level="));
    let run = folder.json("run yard.json --seed 7 --agents 30 --start -7,0,-3");
    assert_eq!(link["digest"], run["digest"]);
    folder.write("link.txt", &format!("{url}\r\n"));
    folder.write("mail.txt", &format!("Have a look:\n> {}\n> {}\nBye", &url[..70], &url[70..]));
    for level in [url, url.split_once('#').unwrap().1, "link.txt", "mail.txt"] {
        assert_eq!(folder.json(&format!("run {level}")), run);
    }
    assert_eq!(folder.json(&format!("run {url} --agents 5"))["agents"], 5);
    assert_eq!(folder.json(&format!("info {url}")), folder.json("info yard.json"));

    let bare = folder.json("link yard.json --play");
    assert!(
        bare["url"].as_str().unwrap().starts_with("http://localhost:4173/#play=") && bare["digest"].is_null()
    );
    for (arguments, message) in [
        (format!("run {}", &url[..url.len() - 1]), "error: the link is cut short"),
        (format!("run {}", &url[..20]), "error: this is not a Footfall link"),
        ("link yard.json --base example".to_owned(), "error: --base: the address must begin with https://"),
    ] {
        let (status, _, errors) = folder.footfall(&arguments);
        assert!(status == 2 && errors.contains(message), "{errors}");
    }
}

#[test]
fn run_reports_outcomes_and_entities() {
    let folder = Folder::new();
    let run = folder.json("run yard.json");
    assert_eq!(run["outcomes"], json!({"finished": 40, "timed_out": 0, "gave_up": 0, "died": 0, "stuck": 0}));
    assert_eq!(
        [&run["entities"][0]["visited"], &run["entities"][1]["reachable"], &run["entities"][1]["visited"]],
        [&json!(40), &json!(false), &json!(0)]
    );
    assert!(
        (run["simulated_seconds"].as_f64().unwrap() - 40.0 * run["mean_finish_seconds"].as_f64().unwrap())
            .abs()
            < 1e-6
    );
    let (_, text, _) = folder.footfall("run yard.json");
    assert!(
        text.contains("out of reach")
            && text.contains(run["digest"].as_str().unwrap())
            && !text.contains('\u{1b}')
    );
}

#[test]
fn the_digest_follows_the_settings_and_not_the_threads_or_shards() {
    let folder = Folder::new();
    let whole = folder.json("run yard.json --threads 1");
    assert_eq!(folder.json("run yard.json --threads 5"), whole);
    for other in ["--seed 2", "--agents 39", "--time 5", "--profile novice", "--start -7,0,-8"] {
        assert_ne!(folder.json(&format!("run yard.json {other}"))["digest"], whole["digest"], "{other}");
    }
    (1..=3).for_each(|shard| drop(folder.json(&format!("run yard.json --shard {shard}/3 --save {shard}"))));
    folder.json("merge 3 1 --save some");
    assert_eq!(folder.json("merge some 2"), whole);
    assert!(folder.footfall("merge 1 2").2.contains("a shard is missing"));
    assert!(folder.footfall("merge 1 some").2.contains("given twice"));
    folder.json("run yard.json --shard 2/3 --seed 5 --save other");
    assert!(folder.footfall("merge 1 other").2.contains("other settings"));
}

#[test]
fn traces_hold_each_player_from_start_to_end_in_order() {
    let folder = Folder::new();
    let run = folder.json("run yard.json --threads 3 --traces a.csv --heatmap heat.png");
    folder.json("run yard.json --threads 1 --traces b.csv");
    assert_eq!(folder.read("a.csv"), folder.read("b.csv"));

    let text = String::from_utf8(folder.read("a.csv")).unwrap();
    assert!(text.starts_with("agent,time,x,y,z,yaw\n0,0,-8,0,-8,45\n"));
    let rows = text
        .lines()
        .skip(1)
        .map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>());
    let last: BTreeMap<u32, Vec<f64>> = rows.map(|row| (row[0] as u32, row)).collect();
    assert!(
        last.len() == 40 && last.values().all(|row| (row[2] - 8.0).powi(2) + (row[4] - 8.0).powi(2) <= 1.01)
    );
    assert!(
        (last.values().map(|row| row[1]).sum::<f64>() - run["simulated_seconds"].as_f64().unwrap()).abs()
            < 1e-6
    );

    let mut reader = png::Decoder::new(std::io::Cursor::new(folder.read("heat.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let brightness = |x: usize, z: usize| {
        pixels[3 * ((16 + 64 * z) * width + 16 + 64 * x)..][..3]
            .iter()
            .map(|&part| u32::from(part))
            .sum::<u32>()
    };
    assert!(
        brightness(10, 10) < 400 && brightness(1, 19) > 600,
        "everyone passes the doorway, and few the far corner"
    );
}

#[test]
fn path_gives_the_length_or_says_no() {
    let folder = Folder::new();
    let length = folder.json("path yard.json --from -8,0,-4 --to -8,0,4")["length"].as_f64().unwrap();
    assert!((17.7..1.05 * 17.73).contains(&length), "a string round the doorpost is 17.73 m, not {length}");
    let (status, out, _) = folder.footfall("path yard.json --to 6,4,-6 --json");
    assert_eq!((status, &serde_json::from_str::<Value>(&out).unwrap()["reachable"]), (1, &json!(false)));
}

#[test]
fn info_counts_what_is_there() {
    let info = Folder::new().json("info yard.json");
    assert_eq!(info["bounds"], json!([[-10.0, -0.5, -10.0], [10.0, 4.0, 10.0]]));
    assert_eq!((&info["blocks"], &info["triangles"]), (&json!(4), &json!(60)));
    assert_eq!(info["entities"], json!({"collectible": 1, "final_goal": 1}));
    assert!((350.0..380.0).contains(&info["walkable_area"].as_f64().unwrap()));
}

#[test]
fn bad_input_exits_with_2_and_names_the_place_and_the_cause() {
    let folder = Folder::new();
    folder.write("bare.json", r#"{"footfall": 1, "start": {"at": [0, 0, 0]}}"#);
    std::fs::File::create(folder.0.path().join("huge.obj")).unwrap().set_len(200_000_001).unwrap();
    let yard = folder.read("yard.json");
    let cases = [
        ("run gone.json", "gone.json: cannot be read"),
        ("run bare.json", "bare.json: nothing is walkable"),
        ("info huge.obj", "huge.obj: the file is larger than the limit of 200 MB"),
        ("run yard.json --agents 1000001", "--agents: must be from 1 to the limit of 1,000,000"),
        ("run yard.json --time -1", "--time: must be above 0"),
        ("run yard.json --time inf", "--time"),
        ("run yard.json --profile explorr", "did you mean \"explorer\""),
        ("run yard.json --start 1,2", "three numbers"),
        ("run yard.json --shard 0/2", "I from 1 to N"),
        ("run yard.json --traces nowhere/a.csv", "a.csv: cannot be written"),
        ("run yard.json --save ./yard.json", "already reads or writes"),
        ("merge yard.json", "yard.json: these are not results"),
    ];
    for (arguments, expected) in cases {
        let (status, out, errors) = folder.footfall(&format!("{arguments} --json"));
        assert!(status == 2 && out.is_empty() && errors.contains(expected), "{arguments}: {errors}");
    }
    assert_eq!(folder.read("yard.json"), yard);
}

#[test]
fn players_explore_a_real_mesh_and_a_real_grid() {
    let Ok(corpus) = std::env::var("FOOTFALL_CORPUS") else {
        return eprintln!("skipped: FOOTFALL_CORPUS is not set");
    };
    for file in ["obj/nav_test.obj", "movingai/room-64-64-8.map"] {
        let folder = Folder::new();
        std::fs::copy(format!("{corpus}/{file}"), folder.0.path().join("level")).unwrap();
        let run = folder.json("run level --agents 50 --traces t.csv");
        assert!(run["warnings"][0]["cause"].as_str().unwrap().contains("largest connected floor"));
        let text = String::from_utf8(folder.read("t.csv")).unwrap();
        let square = |row: &str| {
            [2, 4].map(|column| row.split(',').nth(column).unwrap().parse::<f64>().unwrap().floor() as i32)
        };
        let trodden: std::collections::BTreeSet<_> = text.lines().skip(1).map(square).collect();
        assert!(trodden.len() > 1200 && run["outcomes"]["stuck"] == 0, "{file}: {} m²", trodden.len());
    }
}

/// Only a change to the model or the bake may change this. If it differs on one machine alone, determinism is broken there.
#[test]
fn the_digest_is_the_same_on_every_platform() {
    assert_eq!(Folder::new().json("run yard.json")["digest"], "b0a22f4432b179d8");
}

#[test]
fn players_come_from_fixed_motives_ranges_or_a_table() {
    let folder = Folder::new();
    let digest = |flags: &str| folder.json(&format!("run yard.json --time 30 {flags}"))["digest"].clone();
    let header = "Experience,Curiosity,Achievement,Completion,Aggression,Adrenaline,Caution,Efficiency";
    folder.write("one.csv", &format!("{header}\n0.5,1,0,0,0,0,0.25,0\n"));
    let fixed = "experience=0.5,Curiosity=1,achievement=0,completion=0,aggression=0,adrenaline=0,caution=0.25,efficiency=0";
    assert_eq!(digest("--players one.csv"), digest(&format!("--motives {fixed}")));
    assert_eq!(digest("--motives caution=0..1"), digest("--profile random"));
    assert_ne!(digest("--players one.csv"), digest("--profile random"));

    folder.write("bad.csv", &format!("{header}\n0.5,7,0,0,0,0,0,0\n"));
    for (flags, expected) in [
        ("--players bad.csv", "bad.csv: line 2"),
        ("--motives curiosty=1", "did you mean \"curiosity\""),
        ("--motives caution=0.6..0.2", "from 0 to 1"),
        ("--players one.csv --profile novice", "cannot be used with"),
    ] {
        let (status, _, errors) = folder.footfall(&format!("run yard.json {flags}"));
        assert!(status == 2 && errors.contains(expected), "{errors}");
    }
}
