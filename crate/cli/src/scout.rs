//! `footfall scout`.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use footfall_formats::frame_times;
use footfall_level::{Point, Prices, Problem};
use footfall_scout::cost::fit::{self, PriceFit};
use footfall_scout::cost::heat::{CostMap, FrameCost};
use footfall_scout::{FrameDrop, Mission, Orders, ScoutFindings, ScoutMemory, ScoutMode, Site};
use serde::Serialize;

use crate::files::{self, Output};
use crate::flags::{RunFlags, Staged};
use crate::import_flags::ImportFlags;
use crate::report::{self, Report, printable, show_point};
use crate::values::{self, written_as};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    /// Act as a player would
    Play,
    /// Visit every corner, and try every action on every entity
    Test,
    /// Go to the drops that --save remembers, worst first, and then test the rest
    Retest,
}

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A level file, a link, or any file that Footfall imports
    level: PathBuf,
    #[arg(long, value_enum, default_value = "test", ignore_case = true)]
    mode: Mode,
    /// The same seed gives the same walk [default: the level's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Seconds that the scout is given, if it is not done sooner [default: 7200]
    #[arg(long, value_name = "SECONDS")]
    time: Option<f64>,
    /// Write the drops and the route to retest them by. A retest reads this file first
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write a report with pictures and replays
    #[arg(long, value_name = "FILE.html", value_parser = written_as(&["html"]))]
    report: Option<PathBuf>,
    /// End a retest after the known drops
    #[arg(long)]
    known_only: bool,
    /// Fit the prices to frame times from the game, and use them
    #[arg(long, value_name = "FILE.csv")]
    frames: Option<PathBuf>,
    /// Send no scout, and estimate the frame at this place
    #[arg(long, value_name = "X,Y,Z", value_parser = values::point, allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["mode", "save", "report", "known_only"])]
    at: Option<Point>,
    /// The direction for --at [default: the worst]
    #[arg(long, value_name = "DEGREES", requires = "at")]
    yaw: Option<f64>,
    #[command(flatten)]
    import: ImportFlags,
}

#[derive(Serialize)]
struct Answer<T> {
    #[serde(flatten)]
    found: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    fit: Option<PriceFit>,
    warnings: Vec<Problem>,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let Arguments { level: path, seed, time, known_only, .. } = arguments;
    let flags = RunFlags { seed: *seed, time: *time, ..RunFlags::default() };
    let Staged { level, mut warnings, settings, scene, .. } = flags.stage(path, &arguments.import)?;
    warnings.extend_from_slice(&scene.facts().warnings);
    let mut site = Site::new(level, scene).map_err(files::within(path))?;
    let fitted = arguments.frames.as_deref().map(|frames| fit_prices(&mut site, frames, &mut warnings));
    let (fit, recorded) = fitted.transpose()?.unzip();

    if let Some(at) = arguments.at {
        let found = site.estimate(at, arguments.yaw).map_err(|problem| match &*problem.place {
            "yaw" => report::as_flag(problem),
            _ => problem.within("--at"),
        })?;
        let is_over = found.ms > site.level.budget();
        report::warn(&warnings);
        report.print(&Answer { found, fit, warnings }, |own| {
            describe_fit(fit) + &describe_frame(&own.found, &site)
        });
        return Ok(ExitCode::from(u8::from(is_over)));
    }

    let mode = [ScoutMode::Play, ScoutMode::Test, ScoutMode::Retest][arguments.mode as usize];
    if *known_only && mode != ScoutMode::Retest {
        return Err(Problem::new("--known-only", "it needs --mode retest"));
    }
    let mut save = arguments.save.clone();
    if mode == ScoutMode::Play && save.take_if(|path| read_memory(Some(path)).is_ok()).is_some() {
        let cause = "a playing scout sees too little to replace a saved route, so the file is left as it was";
        warnings.push(Problem::new("--save", cause));
    }
    let memory = (mode == ScoutMode::Retest).then(|| read_memory(arguments.save.as_deref())).transpose()?;
    let mut taken: Vec<PathBuf> =
        [Some(path), arguments.frames.as_ref()].into_iter().flatten().cloned().collect();
    let orders = Orders { mode, seed: settings.seed, time: *time, known_only: *known_only };
    let debrief = Mission::new(&site, orders, memory)?.complete(&site);
    // Only now, so that a run which is interrupted leaves the last route as it was.
    if let Some(mut output) = Output::wanted(&save, &mut taken)? {
        output.write(|out| out.write_all(debrief.memory.to_text().as_bytes()))?;
    }
    if let Some(mut output) = Output::wanted(&arguments.report, &mut taken)? {
        let estimated = CostMap::estimated(&site.estimator, &site.level, &site.scene);
        let page = footfall_scout::report::write(&site, &debrief, &estimated, recorded.as_ref())?;
        output.write(|out| out.write_all(page.as_bytes()))?;
    }
    report::warn(&warnings);
    let found = &debrief.findings;
    report.print(&Answer { found, fit, warnings }, |own| describe_fit(fit) + &describe(own.found));
    Ok(ExitCode::from(u8::from(!found.drops.is_empty())))
}

fn read_memory(path: Option<&Path>) -> Result<ScoutMemory, Problem> {
    let cause = "a retest needs the file that an earlier scout saved; run --mode test with --save first";
    let path = path.ok_or_else(|| Problem::new("--save", cause))?;
    ScoutMemory::read(&files::read(path)?).map_err(files::within(path))
}

fn fit_prices(
    site: &mut Site,
    path: &Path,
    warnings: &mut Vec<Problem>,
) -> Result<(PriceFit, CostMap), Problem> {
    let (world, mut own) = (site.scene.world(), Vec::new());
    let times = frame_times::read(&files::read(path)?);
    let recorded =
        times.and_then(|times| fit::settle(&times, world, &mut own)).map_err(files::within(path))?;
    warnings.extend(own.into_iter().map(files::within(path)));
    let observations: Vec<_> =
        fit::fitted(&recorded).map(|frame| site.estimator.observe(world, frame)).collect();
    let fit = PriceFit::new(&observations, &site.estimator.prices);
    site.estimator.prices = fit.prices;
    Ok((fit, CostMap::recorded(&recorded, &site.level, world)))
}

fn describe_fit(fit: Option<PriceFit>) -> String {
    let Some(PriceFit { prices, frames, error_before_ms, error_after_ms }) = fit else {
        return String::new();
    };
    let Prices { base_ms, thousand_triangles_ms, object_ms } = prices;
    let plural = if frames == 1 { "" } else { "s" };
    format!(
        "Prices fitted to {frames} frame{plural}: {base_ms} ms, plus {thousand_triangles_ms} ms a thousand triangles and \
         {object_ms} ms an object.\nThe mean error went from {error_before_ms:.2} ms to {error_after_ms:.2} ms.\n\n"
    )
}

fn describe_frame(frame: &FrameCost, site: &Site) -> String {
    let FrameCost { at, yaw, ms, triangles, objects, entities } = frame;
    let costs = if entities.is_empty() {
        String::new()
    } else {
        format!(", and the cost of {}", entities.join(", "))
    };
    format!(
        "At {} facing {yaw}°: an estimated {ms:.2} ms, against a budget of {} ms\n{triangles} triangles and {objects} \
         objects in view{}",
        show_point(*at),
        site.level.budget(),
        printable(&costs)
    )
}

fn describe(findings: &ScoutFindings) -> String {
    let ScoutFindings { name, mode, seed, budget_ms, drops, fixed, not_reached, story, .. } = findings;
    let title = if name.is_empty() { String::new() } else { format!("{}: ", printable(name)) };
    let mut text =
        format!("{title}a scout in {} mode, seed {seed}, with a budget of {budget_ms} ms\n\n", mode.name());
    let all = || drops.iter().chain(not_reached).chain(fixed);
    let width = all().map(|drop| drop.title.chars().count().min(50)).max().unwrap_or(0);
    for FrameDrop { at, yaw, ms, title, status, .. } in all() {
        let status =
            if *mode == ScoutMode::Retest { format!("{:13}", status.label()) } else { String::new() };
        let (title, at) = (printable(title), show_point(*at));
        writeln!(text, "  {status}{ms:7.1} ms  {title:width$}  at {at} facing {yaw:.0}°").ok();
    }
    let (gap, plural) = (if width > 0 { "\n" } else { "" }, if drops.len() == 1 { "" } else { "s" });
    text + &format!(
        "{gap}{} drop{plural}. {story}\nFrame times are estimates from what is in view.",
        drops.len()
    )
}
