//! `footfall path`.

use std::path::PathBuf;
use std::process::ExitCode;

use footfall_level::{Level, Loaded, Point, Problem, Start, to_millimetres};
use footfall_sim::{Journey, Scene};
use footfall_world::{Means, World};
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

#[derive(Default, Serialize)]
struct Answer {
    reachable: bool,
    /// Metres; null without a path.
    length: Option<f64>,
    /// The path's corners, from end to end.
    points: Vec<Point>,
    /// The ids of the keys that it fetches on the way, in order.
    keys: Vec<String>,
    /// Each part that is not walked.
    crossings: Vec<Crossing>,
    /// Why there is no path.
    reason: Option<String>,
}

#[derive(Serialize)]
struct Crossing {
    /// The number of the point that it begins at, from 0.
    point: usize,
    by: &'static str,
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

    let level = Level { start: Some(Start { at: from, yaw: 0.0 }), ..level };
    let answer = find(&level, world, [from, arguments.to])
        .unwrap_or_else(|reason| Answer { reason: Some(reason), ..Answer::default() });
    report.print(&answer, describe);
    Ok(if answer.reachable { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The level starts where the path does.
fn find(level: &Level, world: World, [from, to]: [Point; 2]) -> Result<Answer, String> {
    let snap = |point: Point| {
        world.snap(world.geometry.from_level(point)).map_err(|why| format!("{} {why}", show_point(point)))
    };
    let (first, last) = (snap(from)?, snap(to)?);
    let scene = Scene::in_world(level, world).map_err(|problem| problem.cause)?;
    let world = scene.world();
    let Journey { path, keys } = scene.journey(first, last).ok_or_else(|| {
        let is_locked = world.reachable_from(world.grid.place(first), &footfall_world::Unlocked)
            [world.grid.place(last).index()];
        let why = if is_locked { ": every way needs a key that cannot be had in time" } else { "" };
        format!("no walk leads from {} to {}{why}", show_point(from), show_point(to))
    })?;
    let path = path.between(world, world.geometry.from_level(from), world.geometry.from_level(to));
    Ok(Answer {
        reachable: true,
        length: Some(to_millimetres(path.length())),
        points: path
            .corners
            .iter()
            .map(|&corner| world.geometry.to_level(corner).map(to_millimetres))
            .collect(),
        keys: keys.into_iter().map(|key| level.entities[key].id.clone()).collect(),
        crossings: path
            .crossings
            .iter()
            .map(|&(point, means)| Crossing { point, by: Means::name(means) })
            .collect(),
        reason: None,
    })
}

fn describe(answer: &Answer) -> String {
    let Some(length) = answer.length else {
        return format!("No path: {}", answer.reason.as_deref().unwrap_or_default());
    };
    let keys = if answer.keys.is_empty() {
        String::new()
    } else {
        format!(", fetching {}", answer.keys.join(", then "))
    };
    let line = |(index, &point): (usize, &Point)| {
        let crossing = answer.crossings.iter().find(|crossing| crossing.point == index);
        format!(
            "\n  {}{}",
            show_point(point),
            crossing.map(|own| format!("  ({})", own.by)).unwrap_or_default()
        )
    };
    format!(
        "{length:.2} m{keys}, by way of{}",
        answer.points.iter().enumerate().map(line).collect::<String>()
    )
}
