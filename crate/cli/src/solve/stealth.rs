//! `footfall solve stealth`.

use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use footfall_formats::heatmap_png;
use footfall_level::limits::{self, grouped};
use footfall_level::{Block, Loaded, Problem, Volume, to_millimetres};
use footfall_search::stealth::{StealthReport, StealthWay, Study, ZoneReport, usual_budget};
use footfall_search::{SearchMethod, Verdict};
use glam::DVec3;

use super::flags::{self, SearchFlags, TraceFile, TrackFlags};
use crate::files::{self, Output};
use crate::import_flags::ImportFlags;
use crate::report::{self, Report, printable};
use crate::values::written_as;

/// Steps between updates of the progress bar.
const SLICE: u64 = 50_000;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A level file, a link, or any file that Footfall imports
    level: PathBuf,
    /// Report on a zone besides the level's own: two corners on the plan, or X,Y,Z twice. May be repeated
    #[arg(long, value_name = "NAME=X,Z,X,Z", value_parser = zone, allow_hyphen_values = true)]
    zone: Vec<Block>,
    /// Seconds within which a solution must end [default: the level's, or 300]
    #[arg(long, value_name = "SECONDS")]
    time: Option<f64>,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    tracks: TrackFlags,
    /// Draw how much of the time each place is watched, or list it as x,y,z,watched
    #[arg(long, value_name = "F.png|F.csv", value_parser = written_as(&["png", "csv"]))]
    watched: Option<PathBuf>,
    #[command(flatten)]
    import: ImportFlags,
}

/// `NAME=X,Z,X,Z` reaches through every storey.
fn zone(text: &str) -> Result<Block, String> {
    let (name, corners) = text.rsplit_once('=').unwrap_or(("", text));
    let numbers: Option<Vec<f64>> =
        corners.split([',', ':']).map(|number| number.trim().parse().ok()).collect();
    let (one, other) = match numbers.as_deref() {
        Some(&[x, z, x2, z2]) => {
            (DVec3::new(x, -limits::COORDINATE, z), DVec3::new(x2, limits::COORDINATE, z2))
        }
        Some(&[x, y, z, x2, y2, z2]) => (DVec3::new(x, y, z), DVec3::new(x2, y2, z2)),
        _ => return Err("a zone is a name and two corners, as in alcove=4.5,-3,7.5,0".to_owned()),
    };
    if ![one, other].iter().all(|corner| corner.abs().cmple(DVec3::splat(limits::COORDINATE)).all()) {
        return Err("a corner is not finite, or is past the limit of 1,000 km from the origin".to_owned());
    }
    let size = (other - one).abs();
    if size.min_element() < 0.001 {
        return Err("its corners must differ along every axis".to_owned());
    }
    let at = one.midpoint(other).with_y(one.y.min(other.y));
    Ok(Block {
        name: name.trim().to_owned(),
        volume: Some(Volume::Zone),
        ..Block::new(at.into(), size.into())
    })
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let Loaded { mut level, mut warnings } = files::load(&arguments.level, &arguments.import)?;
    warnings.extend(footfall_sim::choose_start(&mut level).map_err(files::within(&arguments.level))?);
    level.blocks.extend(arguments.zone.iter().cloned());
    let (plan, paths) = arguments.search.plan(SearchMethod::Rrt, usual_budget);
    let mut study =
        Study::new(&level, plan, paths, arguments.time).map_err(|problem| match &*problem.place {
            "time" => Problem::new("--time", problem.cause),
            _ => files::within(&arguments.level)(problem),
        })?;
    report::warn(&warnings);
    report::warn(&study.report().warnings);

    let taken = &mut vec![arguments.level.clone()];
    let mut traces = Output::wanted(&arguments.tracks.traces, taken)?.map(TraceFile::new).transpose()?;
    let heatmap = Output::wanted(&arguments.tracks.heatmap, taken)?;
    let watched = Output::wanted(&arguments.watched, taken)?;

    let (progress, mut failure) = (flags::progress(paths), None);
    while failure.is_none()
        && !study.advance(SLICE, &mut |number, solution| {
            failure = failure.take().or_else(|| traces.as_mut()?.add(number, solution).err());
        })
    {
        progress.set_position(study.progress().1.into());
    }
    progress.finish_and_clear();
    failure.map_or(Ok(()), Err)?;

    if let Some(mut file) = heatmap {
        file.write(|out| heatmap_png::write(study.scene(), &study.heat(), None, out))?;
    }
    if let Some((mut file, path)) = watched.zip(arguments.watched.as_ref()) {
        let is_table = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        file.write(|out| match is_table {
            true => write_watched(&study, out),
            false => heatmap_png::write(study.scene(), &study.watched_layer(), None, out),
        })?;
    }
    report.print(study.report(), describe);
    Ok(if study.report().found > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn write_watched(study: &Study, out: &mut impl Write) -> std::io::Result<()> {
    writeln!(out, "x,y,z,watched")?;
    study.watched().try_for_each(|(at, share)| {
        let [x, y, z] = at.map(to_millimetres);
        writeln!(out, "{x},{y},{z},{share:.3}")
    })
}

fn describe(report: &StealthReport) -> String {
    let StealthReport { search, verdict, resolution, time, .. } = *report;
    let [found, paths] = [report.found, report.paths].map(|count| grouped(count.into()));
    let mut text = match (verdict, &report.reason) {
        (Verdict::Solved, _) => format!("{found} of {paths} {search} searches reached the goal unseen\n"),
        (_, Some(reason)) => format!("{}. {}.\n", verdict.words(), printable(reason)),
        (Verdict::NoneExists, _) => {
            format!("{}: spots {resolution} m apart, within {time} s.\n", verdict.words())
        }
        (Verdict::NoneFound, _) if report.fastest.is_some() => {
            format!("{search} found no solution within the budget, but A* found one.\n")
        }
        (Verdict::NoneFound, _) => format!("{}.\n", verdict.words()),
    };
    text.push('\n');
    for (name, way) in [("fastest", &report.fastest), ("safest", &report.safest)] {
        if let Some(StealthWay { number, seconds, risk, .. }) = way {
            let source = number.map_or("by A*".to_owned(), |number| format!("search {number}"));
            writeln!(text, "  {name:9}{seconds:7.1} s   risk {risk:5.1}   {source}").ok();
        }
    }
    writeln!(text, "  {:9}{:7.1} % of the floor, at some time", "watched", 100.0 * report.watched_floor).ok();

    let width = report.zones.iter().map(|zone| zone.name.chars().count().clamp(4, 40)).max();
    if let Some(width) = width.filter(|_| report.fastest.is_some()) {
        writeln!(text, "\n  {:width$}{:>10}   once it is closed", "zone", "used by").ok();
        for ZoneReport { name, share, closed, closed_seconds, .. } in &report.zones {
            let without = match (closed, closed_seconds) {
                (_, Some(seconds)) => format!("not needed: the fastest way takes {seconds:.1} s"),
                (Verdict::NoneExists, _) => "needed: no solution remains".to_owned(),
                _ => "none was found within the budget".to_owned(),
            };
            writeln!(text, "  {:width$}{:8.1} %   {without}", printable(name), 100.0 * share).ok();
        }
    }
    text
}
