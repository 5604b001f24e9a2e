use std::io::{Cursor, Write};

use footfall_formats::import::{Bundle, Preview};
use rand::{RngExt, SeedableRng};
use zip::write::SimpleFileOptions;

use crate::grids::CAVE;
use crate::support::*;
use crate::tiled::{WALLS, tmx};

const TILESET: &str = r#"<tileset><image source="gone.png"/><tile id="4" type="Monster"/></tileset>"#;
const TEMPLATE: &str = r#"{"tileset": {"firstgid": 1, "source": "../Sets/Cave.tsx"}, "object": {"gid": 5, "width": 16, "height": 16}}"#;

fn map() -> String {
    let objects =
        r#"<objectgroup name="o"><object id="7" template="..\kinds\bat.tj" x="0" y="32"/></objectgroup>"#;
    tmx(&format!(r#"<tileset firstgid="1" source="../Sets/Cave.tsx"/>{WALLS}{objects}"#))
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn preview(files: &[(&str, &str)]) -> Preview {
    let mut bundle = Bundle::default();
    files.iter().for_each(|(path, text)| bundle.add(path, text.as_bytes().to_vec()).unwrap());
    Preview::new(&bundle, None, &choices("{}"), None).unwrap()
}

#[test]
fn missing_files_are_named_together_and_found_in_any_case_or_folder() {
    let map = map();
    let alone = preview(&[("cave.tmx", &map)]);
    assert_eq!(alone.missing, ["../Sets/Cave.tsx", "../kinds/bat.tj"]);
    assert!(alone.refusal.unwrap().cause.contains("\"../Sets/Cave.tsx\", \"../kinds/bat.tj\""));
    let nested = preview(&[
        ("p/maps/cave.tmx", &map),
        ("p/Sets/Cave.tsx", TILESET),
        ("q/Cave.tsx", "<"),
        ("p/kinds/bat.tj", TEMPLATE),
    ]);
    let flattened = preview(&[("BAT.TJ", TEMPLATE), ("cave.tmx", &map), ("cave.tsx", TILESET)]);
    assert_eq!(nested.level, flattened.level);
    assert!(
        nested
            .level
            .unwrap()
            .contains(r#""id": "monster-7", "name": "Monster", "type": "enemy", "at": [0.5, 0, 1.5]"#)
    );
    assert!(preview(&[("cave.tmx", &map), ("Cave.tsx", ""), ("bat.tj", "")]).level.is_some());
}

#[test]
fn a_legend_file_beside_a_grid_is_used() {
    let level = preview(&[("cave.txt", CAVE), ("legend.json", r#"{"m": "npc"}"#)]).level.unwrap();
    assert!(level.contains(r#""type": "npc""#) && !level.contains("enemy"));
}

#[test]
fn a_zip_gives_its_level_and_a_choice_among_several() {
    let (map, plain) = (map(), tmx(WALLS));
    let files = [
        ("notes.txt", CAVE),
        ("__MACOSX/a.tmx", &plain),
        ("m/cave.tmx", &map),
        ("m/plain.tmx", &plain),
        ("Sets/Cave.tsx", TILESET),
        ("kinds/bat.tj", TEMPLATE),
    ];
    let zip = zipped(&files);
    assert_eq!(types(&level(&zip, "{}")), [("enemy", 1)]);
    assert_eq!(level(&zip, r#"{"level": "Plain"}"#).name, "plain");
    assert!(refusal(zipped(&files[..3])).starts_with("map: m/cave.tmx: it needs the files"));
    assert!(refusal(zipped(&[])).contains("none of the files is a level"));

    let mut rng = rand_pcg::Pcg32::seed_from_u64(2);
    let is_refused = |_: &u32| {
        let mut damaged = zip.clone();
        damaged[rng.random_range(0..zip.len())] = rng.random();
        import(damaged, "{}").is_err()
    };
    assert!((50..500).contains(&(0..500).filter(is_refused).count()));
}

#[test]
fn a_zip_is_held_to_the_size_that_it_declares() {
    let honest = zipped(&[("cave.txt", &CAVE.repeat(100))]);
    let declaring = |size: u32| {
        let mut zip = honest.clone();
        let entry = zip.windows(4).rposition(|start| start == b"PK\x01\x02").unwrap();
        zip[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        refusal(zip)
    };
    assert!(declaring(200_000_001).contains("unpacked, it is larger than the limit of 200 MB"));
    assert!(declaring(10).contains("cave.txt: the zip cannot be read"));
}
