use footfall_formats::import::{Class, guess_class};
use footfall_formats::read_legend;
use footfall_level::View;

use crate::support::*;
use crate::texts::{corpus_bytes, survives_mutation};

pub const CAVE: &str = "########\n#S..#.$#\n#.#.D.m#\n#...#.G#\n########\n";

#[test]
fn a_strange_grid_s_legend_is_guessed_and_a_tile_is_a_metre() {
    let level = level(CAVE, "{}");
    assert_eq!(level.start.unwrap().at, [1.5, 0.0, 1.5]);
    assert_eq!(types(&level), [("collectible", 1), ("enemy", 1), ("final_goal", 1)]);
    assert_eq!(wall_area(&level), CAVE.matches('#').count() as f64);
    let doors: Vec<_> =
        level.blocks.iter().filter(|block| block.door.is_some()).map(|door| door.at).collect();
    assert_eq!(doors, [[4.5, 0.0, 2.5]]);
    assert!(unreachable_after_walking(&level).is_empty());
}

#[test]
fn choices_overrule_the_guess() {
    let level = level(CAVE, r#"{"scale": 2, "legend": {"D": "solid", "m": "npc", "$": "floor"}}"#);
    assert_eq!(types(&level), [("final_goal", 1), ("npc", 1)]);
    assert_eq!(level.start.unwrap().at, [3.0, 0.0, 3.0]);
    assert!(level.blocks[1..].iter().all(|wall| wall.size[1] == 3.0));
    assert_eq!(unreachable_after_walking(&level).len(), 2);
    let typo = import(CAVE, r#"{"legend": {"m": "enemi"}}"#).unwrap_err().problem.to_string();
    assert!(typo.contains("did you mean \"enemy\""), "{typo}");
}

#[test]
fn from_the_side_rows_run_down() {
    let level = level("......\n......\n.S..G.\n######\n", r#"{"view": "side"}"#);
    assert_eq!((level.player.view, level.start.unwrap().at), (View::Side, [1.5, -3.0, 0.0]));
    assert_eq!(
        level.blocks.iter().map(|block| (block.at, block.size)).collect::<Vec<_>>(),
        [([3.0, -4.0, 0.0], [6.0, 1.0, 2.0])]
    );
    assert!(unreachable_after_walking(&level).is_empty());
}

#[test]
fn separators_symbols_and_letter_case_change_nothing() {
    let parted = |by: &str| {
        let row = |line: &str| line.split_inclusive(|_| true).collect::<Vec<_>>().join(by) + "\n";
        CAVE.lines().map(row).collect::<String>()
    };
    let others = [CAVE.to_lowercase(), CAVE.to_uppercase(), CAVE.replace('.', " "), CAVE.replace('#', "W")];
    let digits = parted(",").replace('#', "1").replace('.', "0");
    assert!(refusal(digits.replacen('0', "n/a", 1)).contains("line 2, cell 3: \"n/a\" is not one character"));
    let european = format!("sep=;\n{}", digits.replace(',', ";").replace('1', "1,0"));
    let sheets = [european, format!("```\n{CAVE}```"), digits];
    for text in [",", ";", "\t", " ", ", "].map(parted).into_iter().chain(others).chain(sheets) {
        assert_eq!(level(&text, "{}"), level(CAVE, "{}"), "{text}");
    }
    is_sturdy(CAVE);
}

#[test]
fn other_text_is_not_taken_for_a_grid() {
    let texts = [
        "Dear team,\nthe cave is done.\nPlease have a look.\n",
        "hello\nworld\n",
        "<html>\n<body>\n</body>\n</html>\n",
    ];
    assert!(refusal("agent,time,x,y,z\n1,0,2.5,0,3\n1,0.25,2.9,0,3\n").contains("is a table of walks"));
    texts.iter().for_each(|text| assert!(refusal(text).contains("not a file that Footfall reads"), "{text}"));
    assert!(
        refusal(format!("{0}\n{0}\n", "#.".repeat(1001)))
            .contains("2002 by 2 tiles is past the limit of 2 km")
    );
    let chequers = format!("{}\n{}\n", "#.".repeat(200), ".#".repeat(200)).repeat(200);
    assert!(refusal(chequers).contains("too many blocks"));
}

#[test]
fn names_give_types() {
    let known = [
        ("monster_army", "enemy"),
        ("EnemySpawner", "enemy"),
        ("trigger_changelevel", "final_goal"),
        ("item_health", "self_preservation"),
        ("item_key1", "mandatory_goal"),
        ("Coins", "collectible"),
        ("PlayerStart", "start"),
        ("Optional Goal", "optional_goal"),
    ];
    known
        .iter()
        .for_each(|(name, kind)| assert_eq!(guess_class(name).map(Class::name), Some(*kind), "{name}"));
    assert_eq!(["monkey", "legend", "restart_light"].map(guess_class), [None; 3]);
}

#[test]
fn the_dungeons_have_their_known_cells() {
    for (number, walls) in [59.0, 58.0, 60.0].into_iter().enumerate() {
        let Some((level, _)) = from_corpus(&format!("ascii/minidungeons/map{number}.txt"), "{}") else {
            return;
        };
        assert_eq!(
            types(&level),
            [("collectible", 7), ("enemy", 8), ("final_goal", 1), ("self_preservation", 4)]
        );
        assert_eq!((wall_area(&level), level.blocks[0].size), (walls, [12.0, 0.5, 12.0]));
        assert_eq!(unreachable_after_walking(&level), [""; 0]);
    }
}

#[test]
fn doom_and_mario_have_their_known_cells() {
    let Some((doom, survey)) = from_corpus("ascii/vglc/E1M1.txt", "{}") else { return };
    assert_eq!(["X", "-", "E", "<", ">"].map(|symbol| count(&survey.legend, symbol)), [912, 8000, 29, 4, 2]);
    assert_eq!((total(&survey.legend), wall_area(&doom)), (89 * 144, 912.0));
    assert!(types(&doom).contains(&("enemy", 29)));
    let unreachable = unreachable_after_walking(&doom);
    assert!(doom.entities.iter().any(|entity| entity.is("final_goal") && !unreachable.contains(&entity.id)));

    let (_, from_top) = from_corpus("ascii/vglc/mario-1-1.txt", "{}").unwrap();
    let (mario, survey) = from_corpus("ascii/vglc/mario-1-1.txt", r#"{"view": "side"}"#).unwrap();
    assert!(from_top.looks_side && !survey.looks_side);
    assert_eq!(
        (total(&survey.legend), count(&survey.legend, "X"), types(&mario)),
        (202 * 14, 284, vec![("enemy", 15)])
    );
    assert_eq!(mario.start.unwrap().at, [0.5, -13.0, 0.0]);
    assert!(unreachable_after_walking(&mario).is_empty());
    let mut grounded = mario;
    grounded.player.jump_height = 0.0;
    assert_eq!(unreachable_after_walking(&grounded).len(), 14, "the first pipe needs a jump");
}

#[test]
fn the_legend_files_agree_with_the_legends_that_are_known() {
    for (map, legend) in [("E1M1.txt", "doom_tile.json"), ("mario-1-1.txt", "smb.json")] {
        let Some((_, survey)) = from_corpus(&format!("ascii/vglc/{map}"), "{}") else { return };
        let legend = read_legend(&corpus_bytes(&format!("ascii/vglc/{legend}")).unwrap()).unwrap();
        survey.legend.iter().for_each(|row| assert_eq!(legend[&row.name], row.meaning, "{}", row.name));
    }
}

#[test]
fn the_studies_maps_lead_from_their_starts_to_their_exits() {
    let mazes = (1..=30).map(|number| (format!("human/maze-search/mazes/{number:02}.txt"), 15 * 15));
    let flowers = [(1, 126 * 64), (2, 163 * 62)]
        .map(|(number, cells)| (format!("human/flower-hunter/Level{number}.grid.txt"), cells));
    for (file, cells) in mazes.chain(flowers) {
        let Some((level, survey)) = from_corpus(&file, "{}") else { return };
        assert_eq!(total(&survey.legend), cells);
        assert!(types(&level).contains(&("final_goal", 1)) && survey.format != "text grid", "{file}");
        assert!(cells > 225 || level.start.unwrap().at == [1.5, 0.0, 1.5]);
        assert!(!unreachable_after_walking(&level).iter().any(|id| id.starts_with("final_goal")), "{file}");
    }
}

#[test]
fn a_grids_entities_are_named_as_the_editor_names_them() {
    let level = level(CAVE.replace("#S..#", "#S.m#"), "{}");
    let mut names: Vec<_> = level.entities.iter().map(|entity| &*entity.name).collect();
    names.sort_unstable();
    assert_eq!(names, ["Collectible", "Enemy", "Enemy 2", "Exit"]);
}

#[test]
fn a_damaged_legend_never_panics() {
    let legend = r#"{"tiles": {"X": ["solid", "ground"], "m": "enemy", "12": ["out of bounds"]}}"#;
    survives_mutation(legend, |bytes| read_legend(bytes).is_ok());
}
