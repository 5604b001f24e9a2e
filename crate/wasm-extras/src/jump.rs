//! The platformer's solver. One instance surveys and gathers, and others search.

use std::sync::Arc;

use footfall_boundary::{from_json, to_js};
use footfall_search::Plan;
use footfall_search::platformer::{Course, Platformer, Survey, Ways};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct JumpSolver {
    course: Arc<Course>,
    plan: Plan,
    survey: Option<Survey>,
    ways: Option<Ways>,
}

impl JumpSolver {
    fn ways(&mut self) -> Result<&mut Ways, JsError> {
        self.ways.as_mut().ok_or_else(|| JsError::new("the survey has not ended"))
    }
}

#[wasm_bindgen]
impl JumpSolver {
    /// Takes a level file's text, and a `SearchPlan` as JSON.
    #[wasm_bindgen(constructor)]
    pub fn new(level: &str, plan: &str) -> Result<Self, JsError> {
        let course = Arc::new(Course::new(&footfall_level::parse(level)?.level)?);
        Ok(Self { course, plan: from_json(plan)?, survey: None, ways: None })
    }

    /// Surveys for a moment. Gives the platforms reached and their number, and at the end what the searches need.
    #[wasm_bindgen(
        unchecked_return_type = "[[number, number], [import('./outputs.js').JumpResolution, import('./outputs.js').SearchVerdict] | null]"
    )]
    pub fn survey(&mut self, paths: u32) -> Result<JsValue, JsError> {
        let survey = self.survey.get_or_insert_with(|| Survey::new(self.course.clone(), self.plan));
        let (charted, progress) = (survey.advance(), survey.progress());
        let ending = charted.as_ref().map(|charted| (charted.resolution, charted.verdict));
        if let Some(charted) = charted {
            (self.survey, self.ways) = (None, Some(Ways::new(self.course.clone(), charted, paths)));
        }
        to_js(&(progress, ending))
    }

    /// Runs searches at a `JumpResolution`, and gives their ends for `gather`. Both are JSON.
    pub fn search(&self, resolution: &str, first: u32, count: u32) -> Result<String, JsError> {
        let game = Platformer::new(self.course.clone(), from_json(resolution)?, self.plan.method);
        let ends: Vec<_> =
            (first..first + count).map(|number| (number, game.search(self.plan, number))).collect();
        Ok(serde_json::to_string(&ends)?)
    }

    pub fn gather(&mut self, ends: &str) -> Result<(), JsError> {
        let ways = self.ways()?;
        for (number, ended) in from_json::<Vec<_>>(ends)? {
            ways.add(number, ended);
        }
        Ok(())
    }

    /// With the solutions, fastest first.
    #[wasm_bindgen(
        unchecked_return_type = "[import('./outputs.js').JumpReport, import('./outputs.js').JumpWay[]]"
    )]
    pub fn report(&mut self) -> Result<JsValue, JsError> {
        let ways = self.ways()?;
        to_js(&(ways.report(), ways.ranked()))
    }

    /// An `Exhibit` as JSON, with the solutions of these searches.
    pub fn exhibit(&mut self, shown: &[u32]) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.ways()?.exhibit(shown))?)
    }
}
