//! `footfall solve stealth`.

use serde_json::{Value, json};

use super::Folder;

/// The yard, with a camera that watches 2 m around a point.
fn watched_at(at: [f64; 3]) -> Folder {
    let folder = Folder::new();
    let mut yard: Value = serde_json::from_slice(&folder.read("yard.json")).unwrap();
    yard["entities"][1] = json!({"id": "camera", "at": at, "vision": {"angle": 360, "range": 2}});
    folder.write("yard.json", &yard.to_string());
    folder
}

#[test]
fn solutions_come_with_traces_maps_and_zones() {
    let folder = watched_at([4.0, 0.0, 4.0]);
    let command =
        "solve stealth yard.json --paths 6 --zone door=-1,-1,1,1 --zone -9,0,5,-5,2,9 --traces t.csv";
    let answer = folder.json(&format!("{command} --heatmap h.png --watched w.csv"));
    assert_eq!((&answer["found"], &answer["verdict"]), (&json!(6), &json!("solved")));
    assert_eq!([0, 1].map(|zone| &answer["zones"][zone]["needed"]), [&json!(true), &json!(false)]);
    assert_eq!((&answer["zones"][0]["share"], &answer["zones"][1]["name"]), (&json!(1.0), &json!("Zone 2")));
    assert!(folder.read("h.png").starts_with(b"\x89PNG"));
    assert!(String::from_utf8(folder.read("w.csv")).unwrap().contains("\n4.125,0,4.125,1.000\n"));

    let traces = String::from_utf8(folder.read("t.csv")).unwrap();
    let rows: Vec<Vec<f64>> = traces
        .lines()
        .skip(1)
        .map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect();
    let ends: Vec<f64> = rows.chunk_by(|a, b| a[0] == b[0]).map(|rows| rows[rows.len() - 1][1]).collect();
    let best = ends.iter().copied().fold(f64::INFINITY, f64::min);
    assert!(ends.len() == 6 && (best - answer["best_seconds"].as_f64().unwrap()).abs() < 0.001);
    assert_eq!(folder.json(command), answer);
    assert_ne!(folder.json(&format!("{command} --seed 2")), answer);
    assert_eq!(folder.json("solve stealth yard.json --search astar --paths 3")["found"], 3);
}

#[test]
fn no_solution_is_status_1_and_bad_input_is_2() {
    let folder = watched_at([0.0; 3]);
    let (status, out, _) = folder.footfall("solve stealth yard.json");
    assert!(status == 1 && out.contains("No solution exists at this resolution"), "{out}");
    for flags in
        ["--zone a=1,2,3", "--zone a=1,2,1,4", "--zone a=1,2,nan,4", "--paths 0", "--search dfs", "--time -1"]
    {
        let (status, _, errors) = folder.footfall(&format!("solve stealth yard.json {flags}"));
        assert!(status == 2 && errors.contains(flags.split(' ').next().unwrap()), "{errors}");
    }
}
