//! `footfall check`.

use std::fmt::Write as _;
use std::path::PathBuf;
use std::process::ExitCode;

use footfall_analysis::findings::{Evidence, Finding, Severity, Survey, merge_floods};
use footfall_level::{Problem, Settings};
use footfall_sim::Runner;
use serde::Serialize;

use crate::flags::{RunFlags, Staged};
use crate::import_flags::ImportFlags;
use crate::report::{self, Report, heading, printable, show_point};
use crate::threads::Players;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level file, a link, or any file that Footfall imports
    level: PathBuf,
    #[command(flatten)]
    flags: RunFlags,
    /// Fail on warnings as well as on errors
    #[arg(long)]
    strict: bool,
    /// List every finding, where many of one kind would be merged
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    import: ImportFlags,
}

#[derive(Serialize)]
struct Answer {
    name: String,
    #[serde(flatten)]
    settings: Settings,
    findings: Vec<Finding>,
    /// About the file, as for `run`.
    warnings: Vec<Problem>,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let Staged { level, mut warnings, settings, batch, scene } =
        arguments.flags.stage(&arguments.level, &arguments.import)?;
    let job = arguments.flags.job(0..settings.agents);
    let work = |players: Players<'_>| {
        let (mut runner, mut evidence) = (Runner::new(scene.clone()), Evidence::default());
        players.for_each(|player| evidence.add(&scene, runner.walk(&batch, player)));
        Ok(evidence)
    };
    let evidence = job.run(work, Evidence::merge)?;
    let findings = Survey::new(&level, &scene).findings(&evidence);

    let limit = if arguments.strict { Severity::Warning } else { Severity::Error };
    let fails = findings.iter().any(|finding| finding.severity <= limit);
    warnings.extend_from_slice(&scene.facts().warnings);
    let interrupted = job.interruption(evidence.agents(), &mut warnings);
    report::warn(&warnings);
    let settings = Settings { agents: evidence.agents(), ..settings };
    report.print(&Answer { name: level.name, settings, findings, warnings }, |answer| {
        describe(answer, arguments.all)
    });
    Ok(interrupted.unwrap_or(if fails { ExitCode::FAILURE } else { ExitCode::SUCCESS }))
}

fn describe(Answer { name, settings, findings, .. }: &Answer, all: bool) -> String {
    let mut text = heading(name, settings);
    let listed = if all { findings.clone() } else { merge_floods(findings) };
    for finding in &listed {
        let [title, message] = [&finding.title, &finding.message].map(|words| printable(words));
        let player = finding.player.map(|seen| format!("; see player {} at {} s", seen.agent, seen.seconds));
        let (place, advice) = (show_point(finding.at) + &player.unwrap_or_default(), &finding.advice);
        writeln!(text, "{}: {title}\n  {message}\n  {advice}\n  At {place}\n", finding.severity.name()).ok();
    }
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        let count = findings.iter().filter(|finding| finding.severity == severity).count();
        format!("{count} {}{}", severity.name(), if count == 1 { "" } else { "s" })
    });
    text += &counts.join(", ");
    if listed.len() < findings.len() {
        text += "; --all lists each one";
    }
    if findings.iter().any(|finding| finding.share.is_some()) {
        text += "\nA range in brackets is a 95% confidence interval.";
    }
    text
}
