//! The readers, on small files of our own.

use footfall_formats::load;
use footfall_level::{Level, Loaded};
use footfall_world::World;
use rand::{RngExt, SeedableRng};

const OBJ: &str = "# An L-shaped floor and a slope\nmtllib gone.mtl\no floor\nv 4 0 0\nv 0 0 0\nv 0 0 8\nv 8 0 8\nv 8 0 4\nv 4 0 4\nvn 0 1 0\nf 1//1 2//1 3//1 4//1 5//1 6//1\n\
                   g slope\nv 10 0 0\nv 10 1.5 4\nv 14 1.5 4\nf -3 -2 -1\n";
const MAP: &str = "type octile\nheight 4\nwidth 6\nmap\n.@@@@@\n@...T@\n@...W.\n@...@@\n";
const LEVEL: &str = r#"{"footfall": 1, "name": "Café", "start": {"at": [1, 0, 1]},
"blocks": [{"at": [0, -1, 0], "size": [9, 1, 9]}, {"shape": "stairs", "at": [2, 0, 0], "size": [1, 2, 3], "steps": 9}],
"entities": [{"type": "poi", "at": [3, 0, 3], "size": [1, 2, 1]}]}"#;

fn level(text: impl AsRef<[u8]>) -> Level {
    load("file", text.as_ref()).unwrap().level
}

fn refusal(name: &str, text: &str) -> String {
    load(name, text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn an_obj_has_a_mesh_for_each_part_with_concave_faces_divided_within_their_outline() {
    let level = level(OBJ);
    assert_eq!(
        level.meshes.iter().map(|mesh| (mesh.name.as_str(), mesh.triangles().len())).collect::<Vec<_>>(),
        [("floor", 4), ("slope", 1)]
    );
    assert_eq!(
        level.meshes[1].triangles().next().unwrap(),
        [[10.0, 0.0, 0.0], [10.0, 1.5, 4.0], [14.0, 1.5, 4.0]]
    );
    let floor = &World::bake(&level).unwrap().geometry.triangles[..4];
    assert!(floor.iter().all(|triangle| triangle.area_vector().y > 0.0));
    assert_eq!(floor.iter().map(|triangle| triangle.area_vector().y / 2.0).sum::<f32>(), 48.0);
}

#[test]
fn a_map_s_tiles_are_metres_and_its_start_is_on_the_largest_floor() {
    let Loaded { level, warnings } = load("maps/den.map", MAP.as_bytes()).unwrap();
    assert_eq!((level.name.as_str(), level.start.unwrap().at), ("den", [2.5, 0.0, 2.5]));
    assert!(warnings[0].to_string().contains("begin at 2.5,0,2.5, on the largest connected floor"));
    let blocked: f64 = level.blocks[1..].iter().map(|block| block.size[0] * block.size[2]).sum();
    assert_eq!(blocked, 13.0);
    let water: Vec<_> =
        level.blocks.iter().filter(|block| !block.blocks_sight).map(|block| block.at).collect();
    assert_eq!(water, [[4.5, 0.0, 2.5]]);
}

#[test]
fn a_mesh_without_a_start_gets_one_on_its_largest_floor() {
    let mut level = level(OBJ);
    assert!(
        footfall_sim::choose_start(&mut level).unwrap().unwrap().cause.contains("largest connected floor")
    );
    assert!(level.start.unwrap().at[0] < 8.0);
    assert_eq!(footfall_sim::choose_start(&mut level), Ok(None));
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for text in [OBJ, MAP, LEVEL] {
        let utf16 =
            |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<u8>>();
        let marked = format!("\u{feff}{text}");
        let variants = [
            marked.clone().into_bytes(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(text, u16::to_le_bytes),
            text.chars().map(|letter| letter as u8).collect(),
            text.replace('\n', "\r\n").into_bytes(),
            text.replace('\n', "\r").into_bytes(),
            text.replace('\n', " \t\n\n").into_bytes(),
            text.trim_end().into(),
        ];
        variants.iter().for_each(|variant| assert_eq!(level(variant), level(text)));
    }
    assert_eq!(level(MAP.to_uppercase()), level(MAP));
    assert_eq!(level(OBJ.replace("1.5", "1,5").replace("f -3", "F\t-3 \\\n")), level(OBJ));
}

#[test]
fn a_refusal_names_the_file_the_line_and_the_cause() {
    let cases = [
        ("a.obj", OBJ.replace("v 0 0 8", "v 0 x 8"), "a.obj: line 6: \"x\" is not a number"),
        ("a.obj", OBJ.replace("v 0 0 8", "v 0 nan 8"), "a.obj: line 6: \"nan\" is not a finite number"),
        (
            "a.obj",
            OBJ.replace("f -3", "f 12"),
            "a.obj: line 16: the face uses vertex 12, but there are only 9",
        ),
        ("a.obj", OBJ.replace("f -3", "f -10"), "a.obj: line 16: the face uses vertex -10"),
        ("a.obj", OBJ.replace("f -3", "f 0"), "a.obj: line 16: vertices are numbered from 1"),
        ("a.obj", "v 0 0 0".to_owned(), "no faces"),
        (
            "a.map",
            MAP.replace("@...W.", "@...W"),
            "a.map: line 7: the row has 5 tiles, but the header's width is 6",
        ),
        ("a.map", MAP.replace('W', "?"), "a.map: line 7, column 5: '?' is not a tile"),
        ("a.map", MAP.replace("height 4", "height 5"), "a.map: line 8: the map ends after 4 rows"),
        (
            "a.map",
            MAP.replace("width 6", "width 99999999999"),
            "a.map: line 3: a width of 99999999999 tiles is past the limit",
        ),
        ("a.map", MAP.replace('.', "@"), "every tile is blocked"),
        ("a.png", "\u{89}PNG".to_owned(), "a.png: this is not a file that Footfall reads"),
        ("a.json", " \n".to_owned(), "a.json: the file is empty"),
    ];
    for (name, text, expected) in cases {
        assert!(refusal(name, &text).contains(expected), "{}", refusal(name, &text));
    }
}

#[test]
fn damaged_files_are_refused_or_run_but_never_panic() {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    let scraps = [
        "", "-", "0", "9", "1e9", "1e-300", ".", "\n", " ", ",", "\"", "[", "}", "/", "\\", "é", "\0", "v",
        "f", "@",
    ];
    let (mut refused, mut ran) = (0, 0);
    for round in 0..3000 {
        let mut bytes = [OBJ, MAP, LEVEL][round % 3].as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len() as u32 - 1) as usize;
            bytes.splice(
                at..at + usize::from(rng.random_bool(0.5)),
                scraps[rng.random_range(0..20_u32) as usize].bytes(),
            );
        }
        let run = |mut level: Level| {
            footfall_sim::choose_start(&mut level)?;
            let batch = footfall_sim::Batch::new(&level, &level.settings(&Default::default())?)?;
            Ok(footfall_sim::Runner::new(footfall_sim::Scene::new(&level)?.into()).walk(&batch, 0).ticks())
        };
        match load("file", &bytes).and_then(|loaded| run(loaded.level)) {
            Ok(_) => ran += 1,
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1000 && ran > 300, "{refused} {ran}");
}
