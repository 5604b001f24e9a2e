use std::path::PathBuf;

use footfall_level::{Level, RunOptions};
use footfall_sim::{Batch, Runner, Scene, Walk};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

pub fn corpus(file: &str) -> Option<PathBuf> {
    let corpus = std::env::var_os("FOOTFALL_CORPUS").map(PathBuf::from);
    if corpus.is_none() {
        eprintln!("skipped: FOOTFALL_CORPUS is not set");
    }
    Some(corpus?.join(file))
}

pub fn level(text: &str) -> Level {
    footfall_level::parse(text).unwrap().level
}

/// Two storeys, with stairs.
pub fn house() -> Level {
    level(include_str!("../../../../levels/house.footfall.json"))
}

pub fn simulate(level: &Level, agents: u32) -> Vec<Walk> {
    let batch = Batch::new(level, &level.settings(&RunOptions::default()).unwrap()).unwrap();
    let mut runner = Runner::new(Scene::new(level).unwrap().into());
    (0..agents).map(|agent| runner.walk(&batch, agent).clone()).collect()
}

pub fn corpus_bytes(file: &str) -> Option<Vec<u8>> {
    Some(std::fs::read(corpus(file)?).unwrap())
}

/// The same text as Windows and other editors save it.
pub fn resaved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect();
    vec![
        ("byte-order mark", format!("\u{feff}{text}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("blank rows", format!("\n \n{}", text.replace('\n', "\n\n")).into()),
    ]
}

/// The same table as people and spreadsheets write it. Its text cells must hold no comma or point.
pub fn retyped(csv: &str) -> Vec<(&'static str, Vec<u8>)> {
    let european = csv.replace(',', ";").replace('.', ",");
    let quoted: Vec<String> =
        csv.lines().map(|line| format!("\"{}\"", line.replace(',', "\", \""))).collect();
    let mut all = resaved(csv);
    all.extend([
        ("semicolons", csv.replace(',', ";").into()),
        ("decimal commas", european.clone().into()),
        ("tabs", csv.replace(',', "\t").into()),
        ("tabs and decimal commas", european.replace(';', "\t").into()),
        ("sep line", format!("sep=;\n{european}").into()),
        ("title", format!("Playtest, week 3; room 2\n,,,\n{csv}").into()),
        ("quotes", quoted.join("\n").into()),
        ("bare separators", format!("{},,,\n", csv.replace('\n', ",\n")).into()),
        ("code fence", format!("```csv\n{csv}```\n").into()),
    ]);
    all
}

/// Calls `read` on many damaged copies of `sample`. It must not panic, and must take some and refuse some.
pub fn survives_mutation(sample: &str, read: impl Fn(&[u8]) -> bool) {
    const PIECES: [&str; 16] =
        [",", ";", "\"", "\n", "\r", "-", ".", "1e308", "NaN", "é", "", "9999999999", "{", "}", "(", "\t"];
    let mut rng = Pcg32::seed_from_u64(5);
    let mut taken = 0;
    for _ in 0..600 {
        let mut bytes = sample.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            let end = (at + rng.random_range(0..4)).min(bytes.len());
            bytes.splice(at..end, PIECES[rng.random_range(0..PIECES.len())].bytes());
        }
        taken += u32::from(read(&bytes));
    }
    assert!((1..600).contains(&taken), "{taken} were taken");
}
