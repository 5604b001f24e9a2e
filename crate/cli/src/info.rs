//! `footfall info`.

use std::path::PathBuf;
use std::process::ExitCode;

use footfall_analysis::Info;
use footfall_level::limits::grouped;
use footfall_level::{Loaded, Problem};
use footfall_world::World;

use crate::files;
use crate::import_flags::ImportFlags;
use crate::report::{self, Report, printable, show_point};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a link, or any file that Footfall imports
    level: PathBuf,
    #[command(flatten)]
    import: ImportFlags,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let Loaded { level, mut warnings } = files::load(&arguments.level, &arguments.import)?;
    let world = World::bake(&level).map_err(files::within(&arguments.level))?;
    warnings.extend(world.require_floor().err().map(files::within(&arguments.level)));
    report::warn(&warnings);
    report.print(&Info::new(&level, &world), describe);
    Ok(ExitCode::SUCCESS)
}

fn describe(info: &Info) -> String {
    let entities: Vec<String> =
        info.entities.iter().map(|(kind, count)| format!("{count} {}", printable(kind))).collect();
    let rows = [
        ("name", printable(&info.name)),
        ("blocks", grouped(info.blocks as u64)),
        ("meshes", grouped(info.meshes as u64)),
        ("triangles", grouped(info.triangles as u64)),
        ("bounds", info.bounds.map(show_point).join(" to ")),
        ("walkable area", format!("{} m²", grouped(info.walkable_area.round() as u64))),
        ("entities", if entities.is_empty() { "none".to_owned() } else { entities.join(", ") }),
    ];
    rows.iter()
        .filter(|(_, value)| !value.is_empty())
        .map(|(label, value)| format!("{label:15}{value}\n"))
        .collect()
}
