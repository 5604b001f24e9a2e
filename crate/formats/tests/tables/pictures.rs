use footfall_analysis::crowd::HeatLayer;
use footfall_analysis::findings::{Evidence, Survey};
use footfall_analysis::{Summary, Tally};
use footfall_formats::pathos::batch;
use footfall_formats::plan::Plan;
use footfall_formats::report::{self, Remarks};
use footfall_formats::results::{self, Showing};
use footfall_formats::{ExportOptions, export, heatmap_png};
use footfall_level::{Level, RunOptions};
use footfall_sim::{Batch, Scene};

use crate::support::{house, level, simulate};

/// 20 m a side. A wall runs along z = 10, with a doorway 2 m wide in its middle.
const YARD: &str = r#"{"footfall": 1, "name": "<script>&\"\u0007", "start": {"at": [2, 0, 2]},
    "blocks": [{"at": [10, -1, 10], "size": [20, 1, 20]}, {"at": [10, 0, 10], "size": [20, 3, 0.5]},
        {"at": [10, 0, 10], "size": [2, 2.5, 1], "cut": true}],
    "entities": [{"id": "exit", "name": "=1+<script>", "type": "final_goal", "at": [18, 0, 18]},
        {"id": "high", "name": "<script>", "type": "collectible", "at": [5, 9, 5]}]}"#;

fn plan(level: &Level) -> String {
    String::from_utf8(export(level, "plan.svg", &ExportOptions::default()).unwrap().bytes).unwrap()
}

/// Square pixels inside the filled paths of a class, by the shoelace formula.
fn area(svg: &str, class: &str) -> f64 {
    let document = roxmltree::Document::parse(svg).unwrap();
    let paths = document
        .descendants()
        .filter(|node| node.attribute("class") == Some(class) && node.attribute("fill") != Some("none"));
    let polygons = paths.flat_map(|path| path.attribute("d").unwrap().split('M').skip(1));
    let twice = |polygon: &str| {
        let numbers: Vec<f64> =
            polygon.trim_end_matches('Z').split([' ', 'L']).map(|number| number.parse().unwrap()).collect();
        let points = numbers.as_chunks::<2>().0;
        points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a[1] * b[0] - a[0] * b[1]).sum::<f64>()
    };
    polygons.map(twice).sum::<f64>() / 2.0
}

fn square_metres(svg: &str, class: &str) -> f64 {
    let document = roxmltree::Document::parse(svg).unwrap();
    let bar = document.descendants().find(|node| node.attribute("class") == Some("scale")).unwrap();
    let pixels: f64 = bar.first_element_child().unwrap().attribute("width").unwrap().parse().unwrap();
    let metres: f64 =
        bar.descendants().find_map(|node| node.text()?.strip_suffix(" m")?.parse().ok()).unwrap();
    area(svg, class) * (metres / pixels).powi(2)
}

#[test]
fn a_plan_is_true_to_its_scale_bar_for_blocks_and_for_meshes() {
    let blocks = level(YARD);
    let obj = export(&blocks, "yard.obj", &ExportOptions::default()).unwrap();
    let meshes =
        Level { start: blocks.start, ..footfall_formats::load("yard.obj", &obj.bytes).unwrap().level };
    for svg in [plan(&blocks), plan(&meshes)] {
        assert!((square_metres(&svg, "floor") - 400.0).abs() < 1.0, "{}", square_metres(&svg, "floor"));
    }
    assert!((square_metres(&plan(&blocks), "wall") - 18.0 * 0.5).abs() < 0.1, "the doorway is open");
}

#[test]
fn a_closed_mesh_is_filled() {
    let mut level = level(YARD);
    level.blocks.truncate(1);
    let corners = vec![8.0, 0.0, 8.0, 8.0, 0.0, 12.0, 12.0, 0.0, 8.0, 8.0, 12.0, 8.0];
    level.meshes.push(footfall_level::Mesh::new(
        "tent".into(),
        corners,
        vec![0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, 3],
    ));
    // A tenth of the way up, each side of its base of 8 m² is nine tenths as long.
    assert!((square_metres(&plan(&level), "wall") - 8.0 * 0.81).abs() < 0.1);
}

#[test]
fn each_storey_has_its_own_plan_with_the_stairs_on_both() {
    let svg = plan(&house());
    let storeys: Vec<&str> = svg.split(">Storey ").skip(1).collect();
    assert_eq!(storeys.len(), 2);
    assert!(storeys.iter().all(|storey| storey.contains("class=\"stairs\"")));
    for entity in house().entities {
        let holders: Vec<bool> =
            storeys.iter().map(|storey| storey.contains(&format!(">{}<", entity.name))).collect();
        assert!(holders[usize::from(entity.at[1] > 2.5)], "{}", entity.name);
    }
}

#[test]
fn results_keep_users_text_as_text() {
    let level = level(YARD);
    let (scene, settings) = (Scene::new(&level).unwrap(), level.settings(&RunOptions::default()).unwrap());
    let (mut tally, mut evidence, mut players) =
        (Tally::default(), Evidence::default(), Vec::from(results::players_header(false)));
    let walks = simulate(&level, 10);
    for walk in &walks {
        tally.add(walk);
        evidence.add(&scene, walk);
        results::write_player(walk, &Batch::new(&level, &settings).unwrap(), &mut players);
    }
    let (summary, findings) =
        (Summary::new(scene.facts(), &settings, &tally), Survey::new(&level, &scene).findings(&evidence));
    let heat = HeatLayer::time_spent(tally.heat(), 10);
    let showing = Showing { heat: Some(&heat), findings: &findings, ..Showing::bare(&level, &scene) };

    let html = report::write(showing, &summary, Remarks::default()).unwrap();
    assert!(
        html.contains(&summary.digest) && html.contains("class=\"heat\"") && html.contains("&lt;script&gt;")
    );
    assert!(!html.contains("<script") && !html.contains("src=") && !html.contains("href="));
    assert!(html.contains("100% <small>(72–100%)</small>"), "Wilson's interval for 10 of 10");
    let svg = Plan::new(showing).unwrap().to_svg();
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("=1+<script>"))
    );

    let mut table = Vec::new();
    results::write_entities(&summary, None, &mut table).unwrap();
    assert!(
        str::from_utf8(&table)
            .unwrap()
            .contains("\nexit,'=1+<script>,final_goal,true,10,10,1,0.722467,1,10,1,")
    );
    let batch = batch::read(&players).unwrap();
    assert_eq!(batch.players[9].motives.map(|motive| motive as f32), walks[9].persona.motives);
}

#[test]
fn a_heatmap_sets_storeys_side_by_side() {
    let (scene, heat) = (Scene::new(&house()).unwrap(), HeatLayer::time_spent(&Default::default(), 0));
    let size = |only| {
        let mut bytes = Vec::new();
        heatmap_png::write(&scene, &heat, only, &mut bytes).unwrap();
        png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap().info().size()
    };
    let (width, height) = size(Some(1));
    assert_eq!(size(None), (2 * width, height));
}
