//! `footfall generate`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use footfall_dungeon::{Difficulty, DungeonCensus};
use footfall_formats::{ExportOptions, export};
use footfall_level::{Level, Problem, RunOptions};
use serde::Serialize;

use crate::files::Output;
use crate::report::{Report, printable};

#[derive(clap::Subcommand)]
pub enum Kind {
    /// A dungeon of 30 × 30 tiles, with rooms, corridors, doors, obstacles, enemies, nests, items and an exit
    Dungeon(Dungeon),
}

#[derive(clap::Args)]
pub struct Dungeon {
    /// The same seed gives the same rooms, at any difficulty
    #[arg(long, default_value_t = 1, allow_negative_numbers = true)]
    seed: u64,
    /// easy (1), normal (3), hard (6), very-hard (10), or a number from 0 to 20
    #[arg(long, default_value = "normal", allow_negative_numbers = true)]
    difficulty: Difficulty,
    /// The file to write; its extension chooses the format, as for convert [default: standard output]
    #[arg(long, short, value_name = "F")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Written {
    file: String,
    name: String,
    seed: u64,
    difficulty: Difficulty,
    #[serde(flatten)]
    census: DungeonCensus,
    left_out: Vec<String>,
}

pub fn run(
    Kind::Dungeon(Dungeon { seed, difficulty, out }): Kind,
    report: Report,
) -> Result<ExitCode, Problem> {
    Level::default().settings(&RunOptions { seed: Some(seed), ..RunOptions::default() })?;
    let level = footfall_dungeon::generate(seed, difficulty);
    let Some(path) = out.filter(|path| path.as_os_str() != "-") else {
        report.print(&level, Level::to_text);
        return Ok(ExitCode::SUCCESS);
    };
    let file = path.display().to_string();
    let format = if path.extension().is_some() { &file } else { ".json" };
    let exported = export(&level, format, &ExportOptions::default())?;
    Output::create(&path, &mut Vec::new())?.write(|out| out.write_all(&exported.bytes))?;
    let census = DungeonCensus::of(&level);
    report.print(
        &Written { file, name: level.name, seed, difficulty, census, left_out: exported.left_out },
        describe,
    );
    Ok(ExitCode::SUCCESS)
}

fn describe(Written { file, name, census, left_out, .. }: &Written) -> String {
    let DungeonCensus { rooms, doors, obstacles, enemies, nests, items } = census;
    let lines = left_out.iter().map(|what| format!("\nleft out: {what}"));
    format!(
        "wrote {} ({name})\nrooms {rooms}, doors {doors}, obstacles {obstacles}, enemies {enemies}, nests {nests}, items {items}{}",
        printable(file),
        lines.collect::<String>()
    )
}
