//! Tables, reports, recorded walks and the files of PathOS.

use super::Folder;

#[test]
fn outputs_are_the_same_on_any_threads_and_from_merged_shards() {
    let folder = Folder::new();
    let outputs = |name: &str| {
        format!("--table {name}.csv --plan {name}.svg --heatmap {name}.png --report {name}.html")
    };
    let own =
        |name: &str| format!("--player-table {name}.players --findings {name}.findings {}", outputs(name));
    folder.json(&format!("run yard.json --threads 1 {}", own("a")));
    folder.json(&format!("run yard.json --threads 3 {}", own("b")));
    for ending in ["csv", "svg", "png", "html", "players", "findings"] {
        assert_eq!(folder.read(&format!("a.{ending}")), folder.read(&format!("b.{ending}")), "{ending}");
    }

    folder.json("run yard.json --shard 1/2 --save 1");
    folder.json("run yard.json --shard 2/2 --save 2");
    assert!(folder.footfall("merge 1 2 --plan c.svg").2.starts_with("error: --level"));
    assert_eq!(
        folder.json(&format!("merge 1 2 --level yard.json {}", outputs("c")))["warnings"],
        serde_json::json!([])
    );
    for ending in ["csv", "svg", "png"] {
        assert_eq!(folder.read(&format!("a.{ending}")), folder.read(&format!("c.{ending}")), "{ending}");
    }
    folder.json("run yard.json --heat ended --plan d.svg");
    assert!(String::from_utf8(folder.read("d.svg")).unwrap().contains("Runs that ended"));
}

#[test]
fn a_runs_own_logs_and_traces_give_its_figures() {
    let folder = Folder::new();
    let run = folder.json("run yard.json --logs logs --traces traces.csv");
    for walks in ["logs", "traces.csv"] {
        let people = &folder.json(&format!("run yard.json --agents 1 --walks {walks}"))["people"];
        assert_eq!((&people["shown"], &people["finished"]), (&run["agents"], &run["outcomes"]["finished"]));
        let seconds = |of: &serde_json::Value| of["mean_finish_seconds"].as_f64().unwrap();
        assert!((seconds(people) - seconds(&run)).abs() < 1e-9);
    }
    let (status, _, error) = folder.footfall("run yard.json --walks traces.csv --traces traces.csv");
    assert!(status == 2 && error.contains("already reads or writes"), "{error}");
}

#[test]
fn weights_and_profiles_change_a_run_as_they_do_in_the_level() {
    let folder = Folder::new();
    folder.write("w.csv", ";ET_GOAL_COMPLETION\r\nEFFICIENCY;-0,5\r\n");
    folder.write("p.txt", r#"{"name": "Shy", "heuristicRanges": [], "expRange": {"min": 0, "max": 0.5}}"#);
    let digest = |arguments: &str| folder.json(&format!("run {arguments} --profile shy"))["digest"].clone();
    folder.json("convert yard.json tuned.json --weights w.csv --profiles p.txt");
    folder.json("convert tuned.json out.csv");
    folder.json("convert tuned.json out.profiles");
    assert_eq!(digest("yard.json --weights out.csv --profiles out.profiles"), digest("tuned.json"));
    assert_ne!(digest("yard.json --profiles p.txt"), digest("tuned.json"));
}
