//! `footfall link`, and links given in place of a file.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use footfall_analysis::{HeatTile, Summary};
use footfall_level::limits::grouped;
use footfall_level::{Level, Loaded, Problem};
use footfall_link::{Link, MESSAGE, Purpose, Share, View, check_base};
use serde::Serialize;

use crate::files;
use crate::flags::RunFlags;
use crate::import_flags::ImportFlags;
use crate::report::{self, Report};

/// Where `npx footfall-web` serves the page.
const LOCAL_PAGE: &str = "http://localhost:4173/";

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// A level file, a link, or any file that Footfall imports
    level: PathBuf,
    /// The address of a Footfall page [default: http://localhost:4173/, where `npx footfall-web` serves one]
    #[arg(long, value_name = "URL")]
    base: Option<String>,
    /// Run the level and include the results, as any of the flags for a run does
    #[arg(long)]
    results: bool,
    /// Open without the editor's tools, for phones and for embedding
    #[arg(long)]
    view_only: bool,
    /// Open ready to play, for people who send their walks back
    #[arg(long, conflicts_with = "view_only")]
    play: bool,
    #[command(flatten)]
    flags: RunFlags,
    #[command(flatten)]
    import: ImportFlags,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    link: Link,
    /// Null without results.
    digest: Option<String>,
}

pub fn run(arguments: &Arguments, report: Report) -> Result<ExitCode, Problem> {
    let base = check_base(arguments.base.as_deref().unwrap_or(LOCAL_PAGE))
        .map_err(|problem| problem.within("--base"))?;
    let purpose = match (arguments.play, arguments.view_only) {
        (true, _) => Purpose::Play,
        (_, true) => Purpose::View,
        _ => Purpose::Edit,
    };
    let view = View::default();
    let make = |level: &Level, results: Option<(&Summary, &[HeatTile])>| {
        Share { level, purpose, results, view: &view }.link(&base).map_err(files::within(&arguments.level))
    };
    let Loaded { mut level, mut warnings } = files::load(&arguments.level, &arguments.import)?;
    // As the page does for a file, so that the link opens on something to watch or play.
    warnings.extend(footfall_sim::choose_start(&mut level).unwrap_or_else(Some));
    // First without results, so that a level too big does not cost a run.
    let mut answer = Answer { link: make(&level, None)?, digest: None };

    if arguments.results || arguments.flags != RunFlags::default() {
        let staged = arguments.flags.stage_loaded(Loaded { level, warnings }, &arguments.level)?;
        let job = arguments.flags.job(0..staged.settings.agents);
        let tally = job.tally(&staged)?;
        if let Some(status) = job.interruption(tally.agents(), &mut Vec::new()) {
            report::complain("error", &Problem::new("", "stopped early, so no link was made"));
            return Ok(status);
        }
        let summary = Summary::new(staged.scene.facts(), &staged.settings, &tally);
        let tiles: Vec<_> = tally.heat().tiles().collect();
        answer = Answer {
            link: make(&staged.level, Some((&summary, &tiles)))?,
            digest: Some(summary.digest.clone()),
        };
        warnings = [staged.warnings, summary.warnings].concat();
    }

    if answer.link.length > MESSAGE {
        let length = grouped(answer.link.length as u64);
        warnings.push(Problem::new(
            "",
            format!("at {length} characters the link is too long for a Discord message"),
        ));
    }
    if arguments.base.is_none() {
        let cause = "the link leads to `npx footfall-web` on this computer; for others, give --base";
        warnings.push(Problem::new("", cause));
    }
    answer.link.warnings.splice(0..0, warnings);
    report::warn(&answer.link.warnings);
    report.print(&answer, |answer| answer.link.url.clone());
    Ok(ExitCode::SUCCESS)
}

/// The text of a LEVEL argument that is a link, or an address, and names no file.
pub fn typed(argument: &Path) -> Option<&[u8]> {
    let text = argument.as_os_str().as_encoded_bytes();
    let is_address = check_base(&argument.to_string_lossy()).is_ok() || text.starts_with(b"#");
    ((is_address || footfall_link::find(text).next().is_some()) && !argument.exists()).then_some(text)
}
