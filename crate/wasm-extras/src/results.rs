//! Results that become files. Walks are made again from their seeds, so the page need not hold them.

use std::sync::Arc;

use footfall_analysis::crowd::{Filter, HeatLayer};
use footfall_analysis::findings::{Evidence, Survey, merge_floods};
use footfall_analysis::{People, Summary};
use footfall_boundary::from_json;
use footfall_formats::pathos::log::Archive;
use footfall_formats::plan::Plan;
use footfall_formats::report::{self, Remarks};
use footfall_formats::results::{self, Showing};
use footfall_formats::{heatmap_png, traces};
use footfall_level::{Level, Settings};
use footfall_sim::{Batch, Runner, Scene, Walk};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

/// Ticks that are simulated between two reports of progress.
const SLICE_TICKS: u32 = 100_000;

/// What the page shows. `web/src/export/jobs.ts` has its twin.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Shown {
    settings: Settings,
    summary: Option<Summary>,
    filter: Filter,
    caption: String,
    storey: Option<usize>,
    mean_metres: Option<f64>,
    /// The players whose paths are drawn.
    paths: Vec<u32>,
    /// The heat is that of the recorded walks.
    is_peoples_heat: bool,
}

#[wasm_bindgen]
pub struct Exporter {
    level: Level,
    scene: Arc<Scene>,
    batch: Batch,
    runner: Runner,
    shown: Shown,
    heat: Option<HeatLayer>,
    people: People,
    /// How many players have been gone through.
    #[wasm_bindgen(readonly)]
    pub done: u32,
    logs: Archive,
    evidence: Evidence,
}

#[wasm_bindgen]
impl Exporter {
    /// `heat` is what `Studio.crowdHeat` gives, and `people` what `Studio.peopleText` does.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str, shown: &str, heat: Option<String>, people: &str) -> Result<Self, JsError> {
        let (mut level, shown): (_, Shown) = (footfall_level::parse(level)?.level, from_json(shown)?);
        let people = People::from_text(people)?;
        let theirs = shown.is_peoples_heat.then(|| people.heat());
        let heat = theirs.or(heat.as_deref().map(serde_json::from_str).transpose()?);
        let (batch, scene) =
            (Batch::new(&level, &shown.settings)?, Arc::new(Scene::stage(&mut level, &mut Vec::new())?));
        Ok(Self {
            level,
            runner: Runner::new(scene.clone()),
            scene,
            batch,
            shown,
            heat,
            people,
            done: 0,
            logs: Archive::default(),
            evidence: Evidence::default(),
        })
    }

    /// Runs the next few players, whatever the filter, for the findings of `whole`.
    pub fn gather(&mut self) {
        let mut ticks = 0;
        while ticks < SLICE_TICKS && self.done < self.shown.settings.agents {
            let walk = self.runner.walk(&self.batch, self.done);
            self.evidence.add(&self.scene, walk);
            (ticks, self.done) = (ticks + walk.ticks() + 1, self.done + 1);
        }
    }

    /// A file that is made in one go.
    pub fn whole(
        &mut self,
        #[wasm_bindgen(
            unchecked_param_type = "'plan' | 'report' | 'heatmap' | 'entities' | 'findings' | 'people'"
        )]
        format: &str,
    ) -> Result<Vec<u8>, JsError> {
        let Self { level, scene, batch, runner, shown, heat, people, evidence, .. } = self;
        let path = |&agent: &u32| {
            let mut walk = runner.walk(batch, agent).clone();
            shown.filter.cut(&mut walk);
            results::path_of(&walk, shown.filter.ticks()[0])
        };
        let paths: Vec<_> = shown.paths.iter().map(path).collect();
        let surveyed = (evidence.agents() > 0).then(|| Survey::new(level, scene).findings(evidence));
        let all = surveyed.unwrap_or_default();
        let (findings, caption) = (&merge_floods(&all), &*shown.caption);
        let showing = Showing {
            level,
            scene,
            heat: heat.as_ref(),
            paths: &paths,
            people: Some(people),
            findings,
            caption,
        };
        let lacking = || JsError::new("there are no results yet");
        let summary = || shown.summary.as_ref().ok_or_else(lacking);
        let mut bytes = Vec::new();
        match format {
            "plan" => bytes = Plan::new(showing)?.to_svg().into(),
            "report" => {
                let is_filtered = shown.filter != Filter::default();
                let findings =
                    if is_filtered { "These are of all the players, as the digest is." } else { "" };
                bytes =
                    report::write(showing, summary()?, Remarks { findings, mean_metres: shown.mean_metres })?
                        .into();
            }
            "heatmap" => {
                heatmap_png::write(scene, heat.as_ref().ok_or_else(lacking)?, shown.storey, &mut bytes)?
            }
            "entities" => results::write_entities(summary()?, Some(&people.figures(level)), &mut bytes)?,
            "findings" => results::write_findings(&all, &mut bytes)?,
            _ => traces::write_people(people, &mut bytes)?,
        }
        Ok(bytes)
    }

    /// The next part of a table of the players whom the filter admits, with its header if it is the first.
    pub fn rows(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "'traces' | 'players'")] format: &str,
    ) -> Vec<u8> {
        let has_combat = self.scene.arena().has_combat();
        let header = if format == "traces" {
            traces::header(has_combat).into()
        } else {
            results::players_header(has_combat)
        };
        let mut bytes = if self.done == 0 { header.into() } else { Vec::new() };
        for walk in self.next_walks() {
            match format {
                "traces" => traces::write_rows(&walk, &mut bytes),
                _ => results::write_player(&walk, &self.batch, &mut bytes),
            }
        }
        bytes
    }

    /// Packs the next few logs, and says how many bytes all so far would take unpacked.
    #[wasm_bindgen(js_name = packLogs)]
    pub fn pack_logs(&mut self) -> Result<usize, JsError> {
        for walk in self.next_walks() {
            self.logs.add(&walk, &self.level)?;
        }
        Ok(self.logs.unpacked_bytes())
    }

    #[wasm_bindgen(js_name = takeLogs)]
    pub fn take_logs(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(std::mem::take(&mut self.logs).finish()?)
    }

    fn next_walks(&mut self) -> Vec<Walk> {
        let Self { batch, runner, shown: Shown { filter, settings, .. }, done, .. } = self;
        let profiles: Vec<String> = batch.population.iter().map(|segment| segment.name.clone()).collect();
        let (mut walks, mut ticks) = (Vec::new(), 0);
        while ticks < SLICE_TICKS && *done < settings.agents {
            ticks += 1;
            if filter.admits(&batch.persona(*done), &profiles) {
                let walk = runner.walk(batch, *done);
                ticks += walk.ticks();
                walks.extend(filter.admits_ending(walk.outcome, walk.ticks()).then(|| walk.clone()));
            }
            *done += 1;
        }
        walks
    }
}
