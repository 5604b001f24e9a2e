//! What goes into a link comes out of it.

use std::collections::BTreeSet;

use footfall_level::{Level, Mesh, RunOptions, Sketch};
use footfall_link::{MESSAGE, Pose, Purpose, Share, View, check_base};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;

use crate::support::{BASE, level, open, run, share, starter, url};

#[test]
fn the_starters_come_back_whole_from_a_message() {
    for name in ["blank", "empty", "abbey", "house", "arena"] {
        let level = starter(name);
        let url = url(&level);
        assert!(url.len() <= MESSAGE, "{name} takes {}", url.len());
        assert_eq!(open(&url).unwrap().level, level);
        let (_, digits) = url.split_once("#level=").unwrap();
        assert!(digits.bytes().all(|letter| letter.is_ascii_alphanumeric()));
    }
}

#[test]
fn every_number_and_text_comes_back_exactly() {
    let mut rng = Pcg32::seed_from_u64(5);
    let names =
        ["", "wall", "wall-2", "wall-3", "9", "10", "007", "008", "4294967295", "Ünï 世界 🦶", "\"\\\n\0"];
    for _ in 0..30 {
        let mut number = || match rng.random_range(0..5) {
            0 => f64::from(rng.random_range(-400..400)) / 4.0,
            1 => rng.random_range(-100.0..100.0),
            2 => rng.random::<f64>() * 1e-200,
            3 => f64::from(rng.random::<f32>()),
            _ => 0.0,
        };
        let blocks: Vec<_> = (names.iter())
            .map(|name| json!({"name": name, "at": [number(), number(), number()], "size": [1, 2, 3], "yaw": number()}))
            .collect();
        let text = json!({"footfall": 1, "run": {"seed": (1_u64 << 53) - 1}, "blocks": blocks});
        let level = level(&text.to_string());
        assert_eq!(open(url(&level)).unwrap().level, level);
    }
}

#[test]
fn results_and_the_view_come_back_with_the_settings_of_their_run() {
    let level = starter("house");
    let options = RunOptions { agents: Some(40), seed: Some(7), ..RunOptions::default() };
    let (summary, tiles) = run(&level, &options);
    let camera =
        Pose { target: [8.0, 1.5, -6.25], distance: 31.4, yaw: 205.0, pitch: 48.0, aspect: 1.4, top: false };
    let view = View { camera: Some(camera), slice: Some(2.5), player: Some(12), moment: Some(33.3) };
    let share =
        Share { level: &level, purpose: Purpose::View, results: Some((&summary, &tiles)), view: &view };
    let opened = open(share.link(BASE).unwrap().url).unwrap();
    assert_eq!((opened.purpose, &opened.view), (Purpose::View, &view));
    assert_eq!(opened.level, Level { run: options, ..level });
    let results = opened.results.unwrap();
    let mut summary = summary;
    summary.entities.iter_mut().for_each(|entity| entity.mean_sight_seconds = None);
    assert_eq!(results.summary, summary);
    assert_eq!(run(&opened.level, &RunOptions::default()).0.digest, summary.digest);

    // The heat covers just the squares that were walked on, and keeps both storeys.
    let side = results.heat.side();
    let walked: BTreeSet<_> =
        tiles.iter().map(|tile| [tile.x, tile.z].map(|at| (at as f32 * 0.5 / side).floor() as i32)).collect();
    assert_eq!(results.heat.patches().map(|patch| [patch.x, patch.z]).collect::<BTreeSet<_>>(), walked);
    let on =
        |y: f32| results.heat.patches().filter(move |patch| patch.y == y).map(|patch| [patch.x, patch.z]);
    assert!(on(0.0).any(|below| on(3.0).any(|above| above == below)));
}

/// A jam's level: 60 blocks with the editor's random ids, and 25 entities, all over 40 by 40 m.
#[test]
fn a_level_of_a_jams_size_fits_a_message_with_its_results() {
    let mut rng = Pcg32::seed_from_u64(1);
    let mut blocks = vec![json!({"at": [20, -0.5, 20], "size": [40, 0.5, 40]})];
    for _ in 1..60 {
        let id: String = (0..10).map(|_| char::from_digit(rng.random_range(0..32), 32).unwrap()).collect();
        let [x, z, long] = [16..144, 16..144, 8..24].map(|range| f64::from(rng.random_range(range)) / 4.0);
        let size = if rng.random() { [long, 3.0, 0.5] } else { [0.5, 3.0, long] };
        blocks.push(json!({"id": id, "at": [x, 0, z], "size": size}));
    }
    let entity = |_| {
        let kind = ["collectible", "enemy", "poi", "npc"][rng.random_range(0..4_u32) as usize];
        json!({"type": kind, "at": [rng.random_range(2..38), 0, rng.random_range(2..38)]})
    };
    let entities: Vec<_> = (0..25).map(entity).collect();
    let level = level(
        &json!({"footfall": 1, "start": {"at": [2, 0, 2]}, "blocks": blocks, "entities": entities})
            .to_string(),
    );
    let (summary, tiles) =
        run(&level, &RunOptions { agents: Some(100), time: Some(120.0), ..RunOptions::default() });
    let link = Share { results: Some((&summary, &tiles)), ..share(&level) }.link(BASE).unwrap();
    assert!(link.length <= MESSAGE, "{}", link.length);
    assert_eq!(open(link.url).unwrap().level.blocks, level.blocks);
}

#[test]
fn the_reference_jam_level_fits_a_message_with_its_results() {
    let corpus = std::env::var("FOOTFALL_CORPUS").unwrap_or_default();
    let Ok(text) = std::fs::read_to_string(format!("{corpus}/../levels/jam.footfall.json")) else {
        return eprintln!("skipped: FOOTFALL_CORPUS has no levels beside it");
    };
    let level = level(&text);
    let (summary, tiles) = run(&level, &RunOptions::default());
    let link = Share { results: Some((&summary, &tiles)), ..share(&level) }.link(BASE).unwrap();
    assert!(link.length <= MESSAGE, "{}", link.length);
    let opened = open(link.url).unwrap();
    assert_eq!((opened.level, opened.results.unwrap().summary.digest), (level, summary.digest));
}

#[test]
fn a_level_too_big_is_refused_and_a_picture_too_big_is_left_out() {
    let mut rng = Pcg32::seed_from_u64(2);
    let positions = (0..9_000).map(|_| rng.random()).collect();
    let meshes = vec![Mesh::new(String::new(), positions, vec![0, 1, 2])];
    let refusal = share(&Level { meshes, ..Level::default() }).link(BASE).unwrap_err();
    assert!(refusal.cause.contains("too big for a link of 60,000 characters"), "{refusal}");

    let pixels: String = (0..100_000).map(|_| rng.random_range('a'..='z')).collect();
    let sketch = json!({"image": format!("data:image/png;base64,{pixels}"), "at": [0, 0, 0], "size": [9, 9]});
    let sketch: Sketch = serde_json::from_value(sketch).unwrap();
    let link = share(&Level { sketch: Some(sketch), ..starter("empty") }).link(BASE).unwrap();
    assert!(link.warnings[0].cause.contains("left out"));
    assert_eq!(open(link.url).unwrap().level, starter("empty"));
}

#[test]
fn a_base_is_an_address_that_nothing_cuts_short() {
    assert_eq!(
        check_base(" https://a.example/my game (1)/#level=1 ").unwrap(),
        "https://a.example/my%20game%20%281%29/"
    );
    for base in ["", "a.example", "javascript://x", "https://"] {
        assert!(check_base(base).is_err(), "{base}");
    }
}

/// Made by format 1, and never made again: every later version must open it. Its digest is made up, so that it
/// stands for a version whose players behave differently.
#[test]
fn a_link_of_format_1_opens() {
    let opened = open(include_str!("../fixtures/level-1.txt")).unwrap();
    assert_eq!(opened.level, level(include_str!("../fixtures/level-1.footfall.json")));
    assert_eq!((opened.view.player, opened.view.moment), (Some(3), Some(4.5)));
    let results = opened.results.unwrap();
    assert_eq!((results.summary.agents, results.summary.digest.as_str()), (40, "0123456789abcdef"));
    let shades: f32 = results.heat.patches().map(|patch| (patch.share * 10.0).round()).sum();
    assert_eq!((results.heat.side(), results.heat.patches().count(), shades), (1.0, 67, 229.0));
}
