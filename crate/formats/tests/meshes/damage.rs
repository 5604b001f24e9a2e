//! Damaged files are refused or read, and never panic.

use footfall_formats::{ExportOptions, export, load};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::json;

use crate::{fixture, gltf, keep, quake, written};

/// `FOOTFALL_MUTATIONS` multiplies the rounds, for a longer search.
fn survives(original: &[u8], rounds: u32, damage: impl Fn(&mut Vec<u8>, &mut Pcg32)) {
    let rounds = rounds * std::env::var("FOOTFALL_MUTATIONS").map_or(1, |times| times.parse().unwrap());
    let mut rng = Pcg32::seed_from_u64(1);
    let mut refused = 0;
    for round in 0..rounds {
        let mut bytes = original.to_vec();
        (0..rng.random_range(1..4)).for_each(|_| damage(&mut bytes, &mut rng));
        match load("file", &bytes) {
            Ok(loaded) => drop(export(
                &loaded.level,
                ["a.glb", "a.obj", "a.map"][round as usize % 3],
                &ExportOptions::default(),
            )),
            Err(_) => refused += 1,
        }
    }
    assert!(0 < refused && refused < rounds, "{refused} of {rounds}");
}

fn pick(rng: &mut Pcg32, count: usize) -> usize {
    rng.random_range(0..count as u32) as usize
}

fn retype(bytes: &mut Vec<u8>, rng: &mut Pcg32) {
    let scraps = [
        "",
        "-",
        "0",
        "9",
        "1e9",
        "1e-300",
        "99999999999",
        ".",
        "\n",
        " ",
        "\"",
        "'",
        "(",
        ")",
        "{",
        "}",
        "\\",
        "é",
        "%",
    ];
    let at = pick(rng, bytes.len() - 1);
    bytes.splice(at..at + pick(rng, 2), scraps[pick(rng, scraps.len())].bytes());
}

#[test]
fn mistyped_text() {
    survives(quake::sample().as_bytes(), 300, retype);
    survives(&written(&keep(), "a.map"), 60, retype);
    survives(
        gltf::model(json!([{ "mesh": 0, "scale": [1, 2, 3], "children": [1] }, { "name": "Exit" }]))
            .to_string()
            .as_bytes(),
        1000,
        retype,
    );
}

#[test]
fn wrong_numbers_in_a_glb() {
    let renumber = |bytes: &mut Vec<u8>, rng: &mut Pcg32| {
        let from = pick(rng, bytes.len() / 2);
        let digit = bytes[from..].iter_mut().find(|byte| byte.is_ascii_digit()).unwrap();
        *digit = b'0' + pick(rng, 10) as u8;
    };
    for name in ["keep-blender.glb", "keep-meshopt.glb"] {
        survives(&fixture(name), 80, renumber);
    }
}

#[test]
fn flipped_bits_in_compressed_data() {
    let flip = |bytes: &mut Vec<u8>, rng: &mut Pcg32| {
        let binary = 28 + u32::from_le_bytes(*bytes[12..].first_chunk().unwrap()) as usize;
        let at = binary + pick(rng, bytes.len() - binary);
        bytes[at] ^= 1 << pick(rng, 8);
    };
    for name in ["keep-draco.glb", "keep-meshopt.glb", "keep-ext.glb"] {
        survives(&fixture(name), 100, flip);
    }
}
