//! A small level of two storeys, run as the page runs it.

use std::ops::Range;
use std::sync::Arc;

use footfall_analysis::crowd::{Budget, Counter, Crowd, CrowdReport, Portion, Query};
use footfall_level::{Level, RunOptions, Settings};
use footfall_sim::{Batch, Runner, Scene, Walk};

pub const AGENTS: u32 = 60;
pub const FEW: Budget = Budget { players: 25, bytes: usize::MAX };

const HOUSE: &str = r#"{
  "footfall": 1,
  "run": {"agents": 60, "time": 40},
  "start": {"at": [-8, 0, -8]},
  "blocks": [
    {"at": [0, -0.5, 0], "size": [24, 0.5, 24]},
    {"at": [-4, 0, -3], "size": [16, 2.5, 0.5]},
    {"at": [0, 2.75, 8], "size": [24, 0.25, 8]},
    {"shape": "ramp", "at": [9, 0, 0], "size": [3, 3, 8]}
  ],
  "entities": [
    {"id": "bell", "type": "mandatory_goal", "at": [-8, 3, 9]},
    {"id": "book", "type": "mandatory_goal", "at": [-9, 0, 1]},
    {"id": "coin", "type": "collectible", "at": [8, 0, -9]},
    {"id": "wolf", "type": "enemy", "at": [0, 0, 9]},
    {"id": "exit", "type": "final_goal", "at": [1, 0, 0]}
  ]
}"#;

pub struct Study {
    pub level: Level,
    pub settings: Settings,
    pub batch: Batch,
    pub runner: Runner,
}

impl Study {
    pub fn house() -> Self {
        Self::new(footfall_level::parse(HOUSE).unwrap().level)
    }

    pub fn new(level: Level) -> Self {
        let settings = level.settings(&RunOptions::default()).unwrap();
        let runner = Runner::new(Arc::new(Scene::new(&level).unwrap()));
        Self { batch: Batch::new(&level, &settings).unwrap(), level, settings, runner }
    }

    pub fn walks(&mut self) -> Vec<Walk> {
        (0..self.settings.agents).map(|agent| self.runner.walk(&self.batch, agent).clone()).collect()
    }

    fn counter(&mut self) -> Counter<'_> {
        Counter { level: &self.level, runner: &mut self.runner, batch: &self.batch }
    }

    pub fn portion(&mut self, crowd: &Crowd, players: Range<u32>) -> Portion {
        self.counter().run(&crowd.order(), players, |_| {})
    }

    /// In chunks, and out of order.
    pub fn crowd(&mut self, query: Query, budget: Budget) -> Crowd {
        let mut crowd = Crowd::new(query, budget);
        for players in [10..30, 0..10, 45..AGENTS, 30..45] {
            crowd.add(self.portion(&crowd, players));
        }
        self.catch_up(&mut crowd);
        crowd
    }

    pub fn catch_up(&mut self, crowd: &mut Crowd) {
        while crowd.read_records(1_000) {}
        for players in crowd.to_recount() {
            crowd.add_recount(self.counter().recount(&crowd.order(), players));
        }
        assert_eq!(crowd.to_recount(), []);
    }

    pub fn report(&self, crowd: &Crowd) -> CrowdReport {
        crowd.report(self.runner.scene().facts(), &self.settings)
    }
}

pub fn query(json: &str) -> Query {
    serde_json::from_str(json).unwrap()
}
