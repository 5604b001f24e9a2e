//! A worker's part in findings and comparisons.

use std::sync::Arc;

use footfall_analysis::compare::{Matching, Pairs};
use footfall_analysis::findings::{Evidence, Survey};
use footfall_level::{Level, Problem, RunOptions, Settings};
use footfall_sim::{Batch, Facts, Runner, Scene, Walk};
use serde::{Deserialize, Serialize};

/// What some players add to the findings, and to the comparison with a pinned run.
#[derive(Default, Serialize, Deserialize)]
pub struct Testimony {
    /// These two come once a run, with its first player.
    pub survey: Option<Survey>,
    pub pinned: Option<(Facts, Settings)>,
    pub evidence: Evidence,
    pub pairs: Pairs,
}

/// The level of a pinned run. Its players walk again beside each new run's, so none of them has to be kept.
pub struct Pinned {
    runner: Runner,
    settings: Settings,
    batch: Batch,
}

impl Pinned {
    pub fn new(level: &str, options: &RunOptions) -> Result<Self, Problem> {
        let level = footfall_level::parse(level)?.level;
        let settings = level.settings(options)?;
        let runner = Runner::new(Arc::new(Scene::new(&level)?));
        Ok(Self { runner, batch: Batch::new(&level, &settings)?, settings })
    }
}

/// Takes down a [`Testimony`] as players walk.
pub struct Clerk<'a> {
    scene: Arc<Scene>,
    pinned: Option<(&'a mut Pinned, Matching)>,
    pub testimony: Testimony,
}

impl<'a> Clerk<'a> {
    /// `first` is the number of the first player that it will be shown.
    pub fn new(level: &Level, scene: &Arc<Scene>, pinned: Option<&'a mut Pinned>, first: u32) -> Self {
        let mut testimony = Testimony::default();
        if first == 0 {
            testimony.survey = Some(Survey::new(level, scene));
            testimony.pinned = pinned
                .as_ref()
                .map(|pinned| (pinned.runner.scene().facts().clone(), pinned.settings.clone()));
        }
        let pinned = pinned.map(|pinned| {
            let matching = Matching::new([pinned.runner.scene().facts(), scene.facts()]);
            (pinned, matching)
        });
        Self { scene: scene.clone(), pinned, testimony }
    }

    pub fn add(&mut self, walk: &Walk) {
        self.testimony.evidence.add(&self.scene, walk);
        if let Some((Pinned { runner, batch, .. }, matching)) = &mut self.pinned {
            self.testimony.pairs.add(matching, [runner.walk(batch, walk.agent), walk]);
        }
    }
}
