//! `footfall convert`.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use footfall_formats::{ExportOptions, Exported, export};
use footfall_level::limits::grouped;
use footfall_level::{Loaded, Problem};
use serde::Serialize;

use crate::files::{self, Output};
use crate::import_flags::ImportFlags;
use crate::report::{self, Report, printable};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level, or any file that Footfall imports
    #[arg(value_name = "IN")]
    level: PathBuf,
    /// Its extension chooses the format: .footfall.json, .glb, .obj, .map (Quake), .tmx or .tmj (Tiled),
    /// .svg (a plan), .csv (PathOS weights) or .profiles
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// In a GLB, end the names of solids in -col, so that Godot gives them collision
    #[arg(long)]
    godot_collision: bool,
    /// For a Tiled map, the height of the storey's floor [default: the start's]
    #[arg(long, value_name = "Y", allow_hyphen_values = true)]
    storey: Option<f64>,
    /// For a Tiled map, the side of a tile [default: 1 if the level lies on such a grid, or 0.5]
    #[arg(long, value_name = "METRES")]
    tile: Option<f64>,
    /// OUT is a level that was imported before: keep its markup and its choices
    #[arg(long)]
    update: bool,
    #[command(flatten)]
    import: ImportFlags,
}

#[derive(Serialize)]
struct Written {
    file: String,
    bytes: usize,
    left_out: Vec<String>,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let Loaded { level, warnings } = if arguments.update {
        files::update(&arguments.output, &arguments.level, &arguments.import)?
    } else {
        files::load(&arguments.level, &arguments.import)?
    };
    report::warn(&warnings);
    let file = arguments.output.display().to_string();
    let Arguments { godot_collision, storey, tile, .. } = *arguments;
    let options = ExportOptions { godot_collision, storey, tile };
    // Made first, so that a refusal leaves an older file as it is.
    let Exported { bytes, left_out } = export(&level, &file, &options)?;
    Output::create(&arguments.output, &mut vec![arguments.level.clone()])?
        .write(|out| out.write_all(&bytes))?;
    report.print(&Written { file, bytes: bytes.len(), left_out }, describe);
    Ok(ExitCode::SUCCESS)
}

fn describe(written: &Written) -> String {
    let left_out: String =
        written.left_out.iter().map(|what| format!("left out: {}\n", printable(what))).collect();
    format!("wrote {} ({} bytes)\n{left_out}", printable(&written.file), grouped(written.bytes as u64))
}
