//! `footfall solve jump`.

use serde_json::json;

use crate::Folder;

#[test]
fn a_gap_is_solved_or_refused_with_the_right_status() {
    let folder = Folder::new();
    let level = json!({
        "footfall": 1, "player": {"view": "side", "speed": 5, "jump_height": 2.5}, "start": {"at": [1, 0, 0]},
        "blocks": [{"at": [2, -1, 0], "size": [4, 1, 2]}, {"at": [10, -1, 0], "size": [4, 1, 2]}],
        "entities": [{"id": "exit", "type": "final_goal", "at": [11, 0, 0]}]
    });
    folder.write("gap.json", &level.to_string());
    let answer = folder.json("solve jump gap.json --paths 4 --heatmap heat.png");
    assert_eq!(
        (&answer["search"], &answer["found"], &answer["gap"][0]),
        (&json!("rrt"), &json!(4), &json!(5.6))
    );
    assert!(folder.read("heat.png").starts_with(b"\x89PNG"));

    let (status, out, _) = folder.footfall("solve jump gap.json --jump-height 1");
    assert!(status == 1 && out.contains("No solution exists") && out.contains("1 of 2 platforms"), "{out}");
    let (status, out, _) = folder.footfall("solve jump gap.json --budget 3");
    assert!(status == 1 && out.contains("within the budget"), "{out}");
    folder.write("tight.json", &level.to_string().replace("2.5", "1.3"));
    assert_eq!(folder.footfall("solve jump tight.json").0, 0);
    let (_, out, _) = folder.footfall("check tight.json --agents 2 --json");
    assert!(out.contains("the platformer solver") && !out.contains("cannot be finished"), "{out}");
    for (arguments, place) in
        [("gap.json --gravity -1", "--gravity"), ("yard.json", "yard.json: player.view")]
    {
        let (status, _, errors) = folder.footfall(&format!("solve jump {arguments}"));
        assert!(status == 2 && errors.contains(place), "{errors}");
    }
}

#[test]
fn a_real_map_is_solved_clear_of_its_tiles() {
    let corpus = std::env::var("FOOTFALL_CORPUS").unwrap_or_default();
    let Ok(map) = std::fs::read_to_string(format!("{corpus}/ascii/vglc/mario-1-1.txt")) else {
        return eprintln!("skipped: FOOTFALL_CORPUS names no folder");
    };
    let folder = Folder::new();
    folder.write("map.txt", &map);
    let rows: Vec<&[u8]> = map.lines().map(str::as_bytes).collect();
    let is_solid = |x: f64, y: f64| {
        let tile = rows.get(-y as usize).and_then(|row| row.get(x as usize));
        x > 0.0 && y < 0.0 && tile.is_some_and(|tile| !b"-Eo".contains(tile))
    };
    for search in ["astar", "rrt"] {
        let answer = folder
            .json(&format!("solve jump map.txt --view side --search {search} --paths 1 --traces way.csv"));
        let text = String::from_utf8(folder.read("way.csv")).unwrap();
        let numbers = |line: &str| line.split(',').map(|number| number.parse().unwrap()).collect();
        let track: Vec<Vec<f64>> = text.lines().skip(1).map(numbers).collect();
        for leg in track.windows(2) {
            let (x, y) = (leg[1][2], leg[1][3]);
            assert!((x - leg[0][2]).abs() <= 3.5 * (leg[1][1] - leg[0][1]) + 1e-6);
            let corners = [(-0.2999, 1e-4), (0.2999, 1e-4), (-0.2999, 0.8999), (0.2999, 0.8999)];
            assert!(!corners.iter().any(|(across, up)| is_solid(x + across, y + up)), "{x} {y}");
        }
        let end = &track[track.len() - 1];
        assert!(end[2] > 200.0 && (end[1] - answer["best_seconds"].as_f64().unwrap()).abs() < 1e-9);
    }
}
