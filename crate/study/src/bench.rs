//! Running a study's trials.

use std::sync::Arc;

use footfall_level::{Level, Problem};
use footfall_sim::{Batch, Kit, Outcome, Runner, Scene};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Study, StudyGround};

/// One persona's way through one level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StudyRun {
    pub trial: u32,
    /// Its place among the plan's profiles.
    pub persona: usize,
    /// In a chain, how many dungeons came before this one.
    pub depth: u32,
    pub level: String,
    /// The seed and the difficulty of a generated level.
    pub dungeon: Option<(u64, f64)>,
    /// The player's number in an ordinary run of this level, with the study's seed.
    pub agent: u32,
    pub outcome: Outcome,
    pub seconds: f64,
    pub combat_seconds: f64,
    pub kills: u32,
    pub shots: u32,
    pub hits: u32,
    pub hits_taken: u32,
    pub interactions: u32,
    /// At its start and its end.
    pub health: [f64; 2],
}

impl StudyRun {
    pub fn is_success(&self) -> bool {
        self.outcome == Outcome::Finished
    }

    pub fn accuracy(&self) -> Option<f64> {
        (self.shots > 0).then(|| f64::from(self.hits) / f64::from(self.shots))
    }

    /// See [`INTENSITY`](crate::INTENSITY).
    pub fn intensity(&self) -> u32 {
        self.shots + self.hits_taken + self.interactions
    }
}

/// A level with its bake.
struct Stage {
    name: String,
    dungeon: Option<(u64, f64)>,
    level: Level,
    runner: Runner,
}

impl Stage {
    fn new(name: String, mut level: Level, dungeon: Option<(u64, f64)>) -> Result<Self, Problem> {
        let scene = Scene::stage(&mut level, &mut Vec::new()).map_err(|problem| problem.within(&name))?;
        Ok(Self { name, dungeon, level, runner: Runner::new(Arc::new(scene)) })
    }

    /// Leaves `kit` as the run does.
    fn run(
        &mut self,
        study: &Study,
        trial: u32,
        persona: usize,
        kit: &mut Option<Kit>,
    ) -> Result<StudyRun, Problem> {
        let batch = Batch::new(&self.level, &study.settings(&self.level, &study.plan.profiles[persona])?)?;
        // Or a chain would measure only who hoards ammunition.
        self.runner
            .carry(kit.map(|kit| Kit { ammo: kit.ammo.max(self.level.player.starting_ammo()), ..kit }));
        let walk = self.runner.walk(&batch, trial % study.plan.count);
        let counts = walk.counts();
        *kit = Some(walk.fight.end);
        Ok(StudyRun {
            trial,
            persona,
            depth: 0,
            level: self.name.clone(),
            dungeon: self.dungeon,
            agent: walk.agent,
            outcome: walk.outcome,
            seconds: walk.seconds(),
            combat_seconds: counts.combat_seconds(),
            kills: counts.kills,
            shots: counts.shots,
            hits: counts.hits,
            hits_taken: counts.hits_taken,
            interactions: counts.interactions,
            health: [walk.fight.start.health, walk.fight.end.health],
        })
    }
}

/// One thread's place of work. It keeps the last of the user's levels baked, and no result depends on that.
#[derive(Default)]
pub struct Bench {
    kept: Option<(usize, Stage)>,
}

impl Bench {
    /// Every call must be given the same study.
    pub fn run(&mut self, study: &Study, trial: u32) -> Result<Vec<StudyRun>, Problem> {
        let personas = 0..study.plan.profiles.len();
        if study.plan.ground == StudyGround::Levels {
            let stage = self.stage(study, (trial / study.plan.count) as usize)?;
            return personas.map(|persona| stage.run(study, trial, persona, &mut None)).collect();
        }
        let deepest = if study.plan.ground == StudyGround::Chains { study.plan.depth } else { 1 };
        let (mut runs, mut going): (_, Vec<_>) =
            (Vec::new(), personas.map(|persona| (persona, None)).collect());
        for depth in 0..deepest {
            let (level, seed, difficulty) = study.dungeon(trial, depth);
            let mut stage = Stage::new(level.name.clone(), level, Some((seed, difficulty)))?;
            for (persona, mut kit) in std::mem::take(&mut going) {
                let run = StudyRun { depth, ..stage.run(study, trial, persona, &mut kit)? };
                going.extend(run.is_success().then_some((persona, kit)));
                runs.push(run);
            }
            if going.is_empty() {
                break;
            }
        }
        Ok(runs)
    }

    fn stage(&mut self, study: &Study, index: usize) -> Result<&mut Stage, Problem> {
        let kept = match self.kept.take().filter(|(own, _)| *own == index) {
            Some(kept) => kept,
            None => {
                let (name, level) = study.levels[index].clone();
                (index, Stage::new(name, level, None)?)
            }
        };
        Ok(&mut self.kept.insert(kept).1)
    }
}
