//! `footfall calibrate`.

use std::io::Write as _;
use std::path::PathBuf;
use std::process::ExitCode;

use footfall_analysis::likeness::{Calibrated, Calibration, FITTED_MIX, Likeness};
use footfall_level::Problem;

use crate::companions::read_walks;
use crate::files::Output;
use crate::flags::{RunFlags, Staged};
use crate::import_flags::ImportFlags;
use crate::report::{self, Report, printable};
use crate::threads::progress_bar;
use crate::values::written_as;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a link, or any file that Footfall imports
    level: PathBuf,
    /// People's walks of it: CSV files, PathOS logs, links, zips or folders
    #[arg(required = true)]
    traces: Vec<PathBuf>,
    /// Write the level with the fitted population as the one that it runs
    #[arg(long, value_name = "F.footfall.json", value_parser = written_as(&["json"]))]
    out: Option<PathBuf>,
    #[command(flatten)]
    flags: RunFlags,
    #[command(flatten)]
    import: ImportFlags,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let Staged { mut level, mut warnings, settings, scene, .. } =
        arguments.flags.stage(&arguments.level, &arguments.import)?;
    let mut taken = vec![arguments.level.clone()];
    let people = read_walks(&arguments.traces, &level, &mut warnings, &mut taken)?;
    report::warn(&warnings);
    let mut calibration = Calibration::new(&level, scene, &settings, &people)?;
    let out = Output::wanted(&arguments.out, &mut taken)?;

    let bar = progress_bar(calibration.steps().into(), "players");
    let calibrated = loop {
        bar.inc(1);
        if let Some(calibrated) = calibration.step()? {
            break calibrated;
        }
    };
    bar.finish_and_clear();
    if let Some(mut out) = out {
        calibrated.apply(&mut level);
        out.write(|file| file.write_all(level.to_text().as_bytes()))?;
    }
    let wrote = arguments.out.as_ref().map(|path| format!("wrote {}\n", printable(&path.to_string_lossy())));
    report.print(&calibrated, |calibrated| describe(calibrated) + wrote.as_deref().unwrap_or_default());
    Ok(ExitCode::SUCCESS)
}

fn describe(calibrated: &Calibrated) -> String {
    let Calibrated { walks, profile, before, after, held_out, is_overfitted, people, mix, .. } = calibrated;
    let row = |(label, Likeness { all, detours, length }): (String, Likeness)| {
        let [all, detours, length] =
            [all, detours, length].map(|score| score.map_or("-".to_owned(), |score| format!("{score:.2}")));
        format!("  {label:36}{all:>6}{detours:>9}{length:>8}\n")
    };
    let mut rows = vec![(format!("before: {}", printable(profile)), *before), ("after".to_owned(), *after)];
    if let Some(half) = held_out {
        rows.extend([
            ("on walks left out, before".to_owned(), half.before),
            ("on walks left out, after".to_owned(), half.after),
        ]);
    }
    rows.extend(people.map(|people| ("half the people against the rest".to_owned(), people)));
    let shares: Vec<_> = mix.iter().map(|(name, share)| format!("{:.0} % {name}", 100.0 * share)).collect();
    let verdict = if mix.is_empty() {
        "No mix of players did better, so the population stays as it is.".to_owned()
    } else {
        let caution = "\nFitting did worse on the walks left out, so this mix may not hold for other people.";
        format!(
            "The mix \"{FITTED_MIX}\": {}.{}",
            shares.join(", "),
            if *is_overfitted { caution } else { "" }
        )
    };
    let heading = format!("{walks} {}", if *walks == 1 { "walk" } else { "walks" });
    format!(
        "{heading:38}{:>6}{:>9}{:>8}\n{}{verdict}\n",
        "all",
        "detours",
        "length",
        String::from_iter(rows.into_iter().map(row))
    )
}
