//! The pictures, tables and report that `run` and `merge` write.

pub mod players;

use std::io::Write;
use std::path::PathBuf;

use footfall_analysis::findings::{Finding, merge_floods};
use footfall_analysis::{People, Summary};
use footfall_formats::plan::Plan;
use footfall_formats::report::{self, Remarks};
use footfall_formats::results::{self, Showing};
use footfall_formats::{heatmap_png, traces};
use footfall_level::{Level, Problem};
use serde::Serialize;

use crate::companions;
use crate::files::Output;
use crate::report::{Report, describe_run, warn};
use crate::values::written_as;

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Results")]
pub struct OutputFlags {
    /// Draw the heatmap, with the storeys side by side
    #[arg(long, value_name = "F.png", value_parser = written_as(&["png"]))]
    heatmap: Option<PathBuf>,
    /// Draw a plan of each storey, with the heat
    #[arg(long, value_name = "F.svg", value_parser = written_as(&["svg"]))]
    plan: Option<PathBuf>,
    /// Write a report in one file: outcomes, findings, plan and entities
    #[arg(long, value_name = "F.html", value_parser = written_as(&["html"]))]
    report: Option<PathBuf>,
    /// Write a row for each entity
    #[arg(long, value_name = "F.csv", value_parser = written_as(&["csv"]))]
    table: Option<PathBuf>,
    /// Write a row for each finding
    #[arg(long, value_name = "F.csv", value_parser = written_as(&["csv"]))]
    findings: Option<PathBuf>,
    /// Set recorded walks beside the simulated ones: links or files that people sent back, CSV traces,
    /// PathOS logs, or zips or folders of them
    #[arg(long, value_name = "F", num_args = 1..)]
    walks: Vec<PathBuf>,
    /// Write those walks as one table of traces
    #[arg(long, value_name = "F.csv", value_parser = written_as(&["csv"]), requires = "walks")]
    walk_traces: Option<PathBuf>,
}

pub struct Outputs {
    people: Option<People>,
    heatmap: Option<Output>,
    plan: Option<Output>,
    report: Option<Output>,
    table: Option<Output>,
    findings: Option<Output>,
}

impl OutputFlags {
    /// Whether anything is wanted that a summary alone cannot give.
    pub fn needs_level(&self) -> bool {
        *self != Self { table: self.table.clone(), ..Self::default() }
    }

    pub fn has_walks(&self) -> bool {
        !self.walks.is_empty()
    }

    pub fn needs_findings(&self) -> bool {
        self.report.is_some() || self.findings.is_some()
    }

    /// Reads the walks, and then opens the files.
    pub fn open(
        &self,
        level: &Level,
        warnings: &mut Vec<Problem>,
        taken: &mut Vec<PathBuf>,
    ) -> Result<Outputs, Problem> {
        let people = self
            .has_walks()
            .then(|| companions::read_walks(&self.walks, level, warnings, taken))
            .transpose()?;
        if let Some((people, mut file)) = people.as_ref().zip(Output::wanted(&self.walk_traces, taken)?) {
            file.write(|out| traces::write_people(people, out))?;
        }
        Ok(Outputs {
            people,
            heatmap: Output::wanted(&self.heatmap, taken)?,
            plan: Output::wanted(&self.plan, taken)?,
            report: Output::wanted(&self.report, taken)?,
            table: Output::wanted(&self.table, taken)?,
            findings: Output::wanted(&self.findings, taken)?,
        })
    }
}

impl Outputs {
    /// Writes the files and prints the summary. Without `showing`, only the table can be written.
    pub fn finish(
        self,
        summary: &Summary,
        showing: Option<Showing>,
        remarks: Remarks,
        printer: Report,
    ) -> Result<(), Problem> {
        #[derive(Serialize)]
        struct Answer<'a, Figures> {
            #[serde(flatten)]
            summary: &'a Summary,
            #[serde(skip_serializing_if = "Option::is_none")]
            people: Option<Figures>,
        }
        let people = self.people.as_ref().zip(showing).map(|(people, showing)| people.figures(showing.level));
        if let Some(mut file) = self.table {
            file.write(|out| results::write_entities(summary, people.as_ref(), out))?;
        }
        if let Some(showing) = showing {
            let showing = Showing { people: self.people.as_ref(), ..showing };
            if let Some(mut file) = self.findings {
                file.write(|out| results::write_findings(showing.findings, out))?;
            }
            if let Some((mut file, heat)) = self.heatmap.zip(showing.heat) {
                file.write(|out| heatmap_png::write(showing.scene, heat, None, out))?;
            }
            if let Some(mut file) = self.plan {
                let svg = Plan::new(Showing { findings: &[], ..showing })?.to_svg();
                file.write(|out| out.write_all(svg.as_bytes()))?;
            }
            if let Some(mut file) = self.report {
                let findings: Vec<Finding> = merge_floods(showing.findings);
                let html = report::write(Showing { findings: &findings, ..showing }, summary, remarks)?;
                file.write(|out| out.write_all(html.as_bytes()))?;
            }
        }
        warn(&summary.warnings);
        printer.print(&Answer { summary, people }, |answer| {
            let people =
                answer.people.iter().map(|people| companions::describe(people, summary, remarks.mean_metres));
            [describe_run(summary)].into_iter().chain(people).collect::<Vec<_>>().join("\n\n")
        });
        Ok(())
    }
}
