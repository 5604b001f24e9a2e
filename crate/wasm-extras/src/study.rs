//! Studies of personas.

use footfall_boundary::{from_json, to_js};
use footfall_level::Problem;
use footfall_study::{Bench, INTENSITY, Study, StudyReport};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// Any file that opens without choices, as a level file's text.
#[wasm_bindgen(js_name = levelOfFile)]
pub fn level_of_file(name: &str, bytes: &[u8]) -> Result<String, JsError> {
    Ok(footfall_formats::load(name, bytes)?.level.to_text())
}

#[wasm_bindgen]
pub struct StudyBench {
    study: Study,
    bench: Bench,
}

#[wasm_bindgen]
impl StudyBench {
    /// `levels` is a list of names with level files' texts. `cast` is the level whose profiles serve in all.
    #[wasm_bindgen(constructor)]
    pub fn new(plan: &str, levels: &str, cast: &str) -> Result<Self, JsError> {
        let read = |(name, text): (String, String)| Ok((name, footfall_level::parse(&text)?.level));
        let levels = from_json::<Vec<_>>(levels)?.into_iter().map(read).collect::<Result<_, Problem>>()?;
        let study = Study::new(from_json(plan)?, levels, &footfall_level::parse(cast)?.level)?;
        Ok(Self { study, bench: Bench::default() })
    }

    #[wasm_bindgen(unchecked_return_type = "import('./outputs.js').StudyRun[]")]
    pub fn run(&mut self, trial: u32) -> Result<JsValue, JsError> {
        to_js(&self.bench.run(&self.study, trial)?)
    }
}

/// Each plot is an SVG element. `files` holds the exports, by extension.
#[wasm_bindgen(
    js_name = reportStudy,
    unchecked_return_type = "{ report: import('./outputs.js').StudyReport; heading: string; note: string; tables: import('./outputs.js').StudyTable[]; plots: { title: string; svg: string }[]; files: Record<'csv' | 'html' | 'svg', string> }"
)]
pub fn report_study(plan: &str, runs: &str) -> Result<JsValue, JsError> {
    let report = StudyReport::new(from_json(plan)?, from_json(runs)?);
    let plots = report
        .plots()
        .into_iter()
        .map(|plot| json!({ "svg": plot.chart.to_element(&plot.title), "title": plot.title }));
    to_js(&json!({
        "report": report,
        "heading": report.heading(),
        "note": INTENSITY,
        "tables": report.tables(),
        "plots": plots.collect::<Vec<_>>(),
        "files": { "csv": report.to_csv(), "html": report.to_html(), "svg": report.to_svg() },
    }))
}
