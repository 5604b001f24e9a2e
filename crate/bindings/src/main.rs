//! `bindings FOLDER MODULE.wasm...` writes each module's JavaScript glue, and the JSON Schemas from which
//! the page's types are made. As part of the workspace, its wasm-bindgen cannot differ from the modules'.

use std::error::Error;
use std::path::Path;

use footfall_analysis::{Summary, crowd};
use footfall_editor::{ActionInfo, Command, Handle, Label, Listing, Panel, Reply, Setup};
use footfall_formats::ExportOptions;
use footfall_level::{Level, Problem, RunOptions, Settings};
use footfall_link::{Link, Received};
use footfall_play::{PlayHud, PlayInput};
use footfall_search::platformer;
use footfall_sim::{Facts, watch};
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use wasm_bindgen_cli_support::Bindgen;

/// What JavaScript hands to Rust. A key with a default may be left out.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Inputs(
    Level,
    RunOptions,
    Command,
    PlayInput,
    (footfall_formats::puppitor::MoodEdit, footfall_search::expression::MoodMove),
    footfall_scout::Orders,
    ExportOptions,
    watch::Changes,
    footfall_analysis::PersonWalk,
    footfall_analysis::exhibit::Exhibit,
    footfall_search::Plan,
    (crowd::Query, crowd::CrowdMarks),
);

/// What Rust hands back.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct Outputs(
    Summary,
    Facts,
    (footfall_search::Verdict, footfall_search::stealth::StealthReport),
    (platformer::JumpReport, platformer::Way, platformer::Resolution),
    (crowd::CrowdReport, crowd::HeatKey, crowd::ListedPlayer),
    Settings,
    Problem,
    Link,
    Received,
    Reply,
    (footfall_scout::ScoutFindings, footfall_scout::cost::fit::PriceFit),
    (footfall_scout::cost::heat::CostBand, footfall_scout::cost::heat::FrameCost),
    watch::Snapshot,
    watch::Story,
    watch::Term,
    Panel,
    Setup,
    Listing,
    ActionInfo,
    Handle,
    Label,
    PlayHud,
    (
        footfall_study::StudyPlan,
        footfall_study::StudyRun,
        footfall_study::StudyReport,
        footfall_study::StudyTable,
    ),
    (
        footfall_formats::puppitor::RuleFile,
        footfall_search::expression::CurveAtlas,
        footfall_search::expression::Mood,
    ),
    (footfall_search::attrition::BattleReport, footfall_search::attrition::BattleSides),
    footfall_dungeon::DungeonCensus,
    footfall_analysis::findings::Finding,
    footfall_analysis::compare::Comparison,
    (footfall_analysis::PeopleFigures, footfall_analysis::likeness::Calibrated),
    footfall_formats::import::Preview,
);

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [folder, modules @ ..] = &arguments[..] else {
        return Err("usage: bindings FOLDER MODULE.wasm...".into());
    };
    for module in modules {
        let stem = Path::new(module).file_stem().unwrap_or_default().to_string_lossy();
        let mut bindgen = Bindgen::new();
        bindgen.input_path(module).out_name(&stem.replace("_wasm", ""));
        bindgen.web(true)?.typescript(true).omit_default_module_path(true).generate(folder)?;
    }

    let settings = SchemaSettings::draft07;
    let inputs = settings().for_deserialize().into_generator().into_root_schema_for::<Inputs>();
    let outputs = settings().for_serialize().into_generator().into_root_schema_for::<Outputs>();
    for (name, schema) in [("inputs.schema.json", inputs), ("outputs.schema.json", outputs)] {
        std::fs::write(Path::new(folder).join(name), serde_json::to_string_pretty(&schema)?)?;
    }
    Ok(())
}
