//! `footfall path`.

use std::path::PathBuf;
use std::process::ExitCode;

use footfall_level::{Loaded, Point, Problem, to_millimetres};
use footfall_world::{Path, World};
use serde::Serialize;

use crate::flags::drop_start_notice;
use crate::import_flags::ImportFlags;
use crate::report::{self, Report, show_point};
use crate::{files, values};

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a link, or any file that Footfall imports
    level: PathBuf,
    /// Where to begin [default: the level's start]
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    from: Option<Point>,
    /// Where to end
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    to: Point,
    #[command(flatten)]
    import: ImportFlags,
}

#[derive(Serialize)]
struct Answer {
    reachable: bool,
    /// Metres; null without a path.
    length: Option<f64>,
    /// The path's corners, from end to end.
    points: Vec<Point>,
    /// Why there is no path.
    reason: Option<String>,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let Loaded { level, mut warnings } = files::load(&arguments.level, &arguments.import)?;
    if arguments.from.is_some() {
        drop_start_notice(&level, &mut warnings);
    }
    report::warn(&warnings);
    let from = arguments.from.or(level.start.map(|start| start.at));
    let from =
        from.ok_or_else(|| Problem::new("--from", "the level has no start, so say where the path begins"))?;
    let world = World::bake(&level)
        .and_then(|world| world.require_floor().map(|()| world))
        .map_err(files::within(&arguments.level))?;

    let answer = match find(&world, from, arguments.to) {
        Ok(path) => {
            let points = path
                .corners
                .iter()
                .map(|&corner| world.geometry.to_level(corner).map(to_millimetres))
                .collect();
            Answer { reachable: true, length: Some(to_millimetres(path.length())), points, reason: None }
        }
        Err(reason) => Answer { reachable: false, length: None, points: Vec::new(), reason: Some(reason) },
    };
    report.print(&answer, describe);
    Ok(if answer.reachable { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn find(world: &World, from: Point, to: Point) -> Result<Path, String> {
    let snap = |point: Point| {
        world.snap(world.geometry.from_level(point)).map_err(|why| format!("{} {why}", show_point(point)))
    };
    let path = world.path(snap(from)?, snap(to)?);
    let path =
        path.ok_or_else(|| format!("no walk leads from {} to {}", show_point(from), show_point(to)))?;
    let [from, to] = [from, to].map(|point| world.geometry.from_level(point));
    Ok(path.between(world, from, to))
}

fn describe(answer: &Answer) -> String {
    match (answer.length, &answer.reason) {
        (Some(length), _) => answer
            .points
            .iter()
            .fold(format!("{length:.2} m, by way of"), |text, &point| text + "\n  " + &show_point(point)),
        (None, reason) => format!("No path: {}", reason.as_deref().unwrap_or_default()),
    }
}
