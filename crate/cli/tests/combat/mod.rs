//! The results of fights, against sums made afresh from the traces.

use serde_json::Value;

use super::Folder;

fn outpost() -> Folder {
    let folder = Folder::new();
    folder.write("outpost.json", include_str!("../../../../levels/outpost.footfall.json"));
    folder
}

/// The rows of a table, each as a way to read a column by name.
fn rows(bytes: Vec<u8>) -> Vec<impl Fn(&str) -> f64> {
    let text = String::from_utf8(bytes).unwrap();
    let cells = |line: &str| line.split(',').map(str::to_owned).collect::<Vec<_>>();
    let header = cells(text.lines().next().unwrap());
    let row = |line| {
        let (header, cells) = (header.clone(), cells(line));
        assert_eq!(cells.len(), header.len());
        move |name: &str| {
            cells[header.iter().position(|own| own == name).unwrap()].parse().unwrap_or(f64::NAN)
        }
    };
    text.lines().skip(1).map(row).collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-6, "{found} is not {expected}");
}

#[test]
fn the_figures_of_combat_agree_with_the_traces_and_the_table_of_players() {
    let folder = outpost();
    let run = folder.json("run outpost.json --agents 40 --traces t.csv --player-table p.csv");
    let (combat, ticks, players) = (&run["combat"], rows(folder.read("t.csv")), rows(folder.read("p.csv")));
    let steps = || ticks.windows(2).filter(|pair| pair[0]("agent") == pair[1]("agent"));
    let falls = |name| steps().map(|pair| (pair[0](name) - pair[1](name)).max(0.0)).sum::<f64>() / 40.0;
    let mean = |name| players.iter().map(|player| player(name)).sum::<f64>() / 40.0;
    // A wound on the very tick of a healing does not show as a fall.
    assert!((0.0..1.0).contains(&(mean("damage") - falls("health") + 1e-9)) && mean("damage") > 20.0);
    assert_near(
        &combat["mean_combat_seconds"],
        steps().map(|pair| pair[0]("in_combat")).sum::<f64>() / 400.0,
    );
    assert_near(&combat["accuracy"], mean("hits") / mean("shots"));
    for (figure, column) in
        [("damage", "damage"), ("kills", "kills"), ("end_health", "health"), ("end_ammo", "ammo")]
    {
        assert_near(&combat[format!("mean_{figure}")], mean(column));
    }
    for sample in
        combat["health"].as_array().unwrap().iter().step_by(7).filter(|sample| sample["playing"] != 0)
    {
        let then = ticks.iter().filter(|row| Some(row("time")) == sample["seconds"].as_f64());
        let health: Vec<f64> = then.map(|row| row("health")).collect();
        assert_eq!(sample["playing"], health.len());
        assert_near(&sample["mean_health"], health.iter().sum::<f64>() / health.len() as f64);
    }

    let died = players.iter().filter(|player| !player("died_x").is_nan()).count();
    let sum =
        |key| combat["sources"].as_array().unwrap().iter().map(|one| one[key].as_f64().unwrap()).sum::<f64>();
    assert!(died > 0 && run["outcomes"]["died"] == died && sum("deaths") == died as f64);
    assert_eq!(combat["health"].as_array().unwrap().last().unwrap()["dead"], died);
    assert_near(&combat["mean_damage"], sum("mean_damage"));
    assert_eq!(folder.json("run outpost.json --agents 1 --walks t.csv")["people"]["shown"], 40);
    assert_eq!(folder.json("run yard.json --agents 1")["combat"], Value::Null);
}

#[test]
fn merged_shards_give_the_same_fights_and_the_same_heat() {
    let folder = outpost();
    folder.json("run outpost.json --agents 30 --shard 1/2 --save 1");
    folder.json("run outpost.json --agents 30 --shard 2/2 --save 2");
    for (heat, words) in [("damage", "Health that the average player lost"), ("deaths", "Players who died")] {
        let whole = folder.json(&format!("run outpost.json --agents 30 --heat {heat} --plan a.svg"));
        let merged = folder
            .json(&format!("merge 2 1 --level outpost.json --heat {heat} --plan b.svg --report b.html"));
        assert_eq!((merged, folder.read("b.svg")), (whole, folder.read("a.svg")));
        let report = String::from_utf8(folder.read("b.html")).unwrap();
        assert!([words, "Health over time", "Where players die"].iter().all(|words| report.contains(words)));
    }
    assert!(folder.footfall("merge 1 2").1.contains("hurt by"));
}
