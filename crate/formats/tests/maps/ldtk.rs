use crate::support::*;

const STAGE: &str = r#"{"identifier": "Cave", "worldX": 160, "worldY": 0, "pxWid": 64, "pxHei": 32, "layerInstances": [
{"__identifier": "Things", "__gridSize": 16, "__pxTotalOffsetX": 8, "entityInstances": [
{"__identifier": "Hero", "__pivot": [0.5, 1], "iid": "a1-0", "px": [0, 32], "width": 16, "height": 16},
{"__identifier": "Item", "__pivot": [0, 0], "iid": "b2-0", "px": [40, 16], "width": 16, "height": 16,
"fieldInstances": [{"__identifier": "type", "__value": "Health"}]}]},
{"__identifier": "Grid", "__gridSize": 16, "__cWid": 4, "__cHei": 2, "intGridCsv": [1,1,2,0, 0,0,0,0]}]}"#;

fn project(levels: &str) -> String {
    let values = r#"[{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "water"}]"#;
    format!(
        r#"{{"defaultGridSize": 16, "defs": {{"layers": [{{"identifier": "Grid", "intGridValues": {values}}}]}}, {levels}}}"#
    )
}

#[test]
fn pivots_offsets_and_values_are_honoured() {
    let text = project(&format!(r#""levels": [{STAGE}]"#));
    let map = level(&text, "{}");
    assert_eq!(map.start.unwrap().at, [0.5, 0.0, 1.5]);
    let item = &map.entities[0];
    assert_eq!((&*item.id, &*item.kind, item.at), ("item-b2", "self_preservation", [3.5, 0.0, 1.5]));
    assert_eq!(
        map.blocks[1..].iter().map(|block| (block.size[0], block.blocks_sight)).collect::<Vec<_>>(),
        [(2.0, true), (1.0, false)]
    );
    assert_eq!(level(STAGE, "{}").entities, map.entities);
    assert!(
        refusal(text.replace("1,1,2,0,", ""))
            .contains("level \"Cave\": layer \"Grid\": intGridCsv: there are 4 values")
    );
    assert!(refusal(text.replace("\"__cWid\": 4", "\"__cWid\": 4000000000")).contains("too many tiles"));
    is_sturdy(&text);
}

#[test]
fn a_level_is_chosen_among_worlds_by_name_or_number() {
    let other = STAGE.replace("Cave", "Pit").replace("160", "224").replace("Health", "Gold");
    let text = project(&format!(
        r#""levels": [], "worlds": [{{"identifier": "Up", "worldLayout": "Free", "levels": [{STAGE}, {other}]}},
        {{"identifier": "Down", "levels": [{other}]}}]"#
    ));
    let whole = import(&text, "{}").unwrap();
    assert_eq!(whole.survey.unwrap().levels, ["Up/Cave", "Up/Pit", "Down/Pit", "Up/all"]);
    assert_eq!(whole.level.entities.iter().map(|entity| entity.at[0]).collect::<Vec<_>>(), [13.5, 17.5]);
    assert!(unreachable_after_walking(&whole.level).is_empty());
    for name in ["down/pit", "Pit", "3"] {
        assert_eq!(types(&level(&text, &format!(r#"{{"level": "{name}"}}"#))), [("collectible", 1)]);
    }
    let unknown = import(&text, r#"{"level": "Sky"}"#).unwrap_err().problem.cause;
    assert!(unknown.contains("the levels are Up/Cave, Up/Pit"), "{unknown}");
}

#[test]
fn the_corpus_has_its_known_cells_and_entities_and_can_be_walked() {
    type Counts = &'static [(&'static str, usize)];
    #[rustfmt::skip]
    let known: [(&str, usize, Counts, Counts); 4] = [
        ("Typical_TopDown_example", 3, &[("Collisions", 363)],
            &[("Player", 1), ("Door", 8), ("Item", 8), ("Button", 3), ("SecretWall", 1)]),
        ("Typical_2D_platformer_example", 4,
            &[("Collisions/dirt", 1713), ("Collisions/ladder", 42), ("Collisions/stone", 343)],
            &[("Player", 1), ("Mob", 7), ("Door", 4), ("Chest", 3)]),
        ("Test_file_for_API_showing_all_features", 4,
            &[("IntGrid_8px_grid", 60), ("IntGrid_with_rules", 221), ("IntGrid_without_rules/first", 36),
                ("IntGrid_without_rules/second", 20), ("IntGrid_without_rules/third_used_in_autoLayer", 36)],
            &[("Labels", 5), ("EntityRefTest", 3), ("EntityFieldsTest", 2), ("RectRegion", 1), ("CircleRegion", 1)]),
        ("SeparateLevelFiles", 3, &[("IntGrid", 51)], &[]),
    ];
    for (name, levels, cells, entities) in known {
        let file = format!("ldtk/{name}.ldtk");
        let Some((level, survey)) = from_corpus(&file, r#"{"level": "all"}"#) else { return };
        assert_eq!(survey.levels.len(), levels + 1);
        cells.iter().for_each(|&(layer, known)| assert_eq!(count(&survey.layers, layer), known, "{layer}"));
        entities
            .iter()
            .for_each(|&(class, known)| assert_eq!(count(&survey.classes, class), known, "{class}"));
        let unreachable = unreachable_after_walking(&level);
        assert!(!name.contains("TopDown") || unreachable.is_empty(), "{unreachable:?}");
        for number in 1..=levels {
            unreachable_after_walking(&from_corpus(&file, &format!(r#"{{"level": "{number}"}}"#)).unwrap().0);
        }
    }
    let (side, _) = from_corpus("ldtk/Typical_2D_platformer_example.ldtk", r#"{"view": "side"}"#).unwrap();
    assert_eq!(side.start.unwrap().at, [11.5, -13.0, 0.0]);
    unreachable_after_walking(&side);
}
