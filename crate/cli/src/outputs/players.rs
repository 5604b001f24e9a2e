//! Runs the players, and writes or keeps whatever is wanted of each one's walk.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use footfall_analysis::crowd::{Budget, Counter, Crowd, HeatKind, HeatLayer, Query};
use footfall_analysis::findings::Evidence;
use footfall_analysis::{Tally, metres_walked};
use footfall_formats::pathos::log;
use footfall_formats::{results, traces};
use footfall_level::Problem;
use footfall_sim::{Runner, Walk};
use glam::DVec3;

use crate::files::{self, Output};
use crate::flags::Staged;
use crate::threads::{Job, Players, TraceQueue};
use crate::values::written_as;

#[derive(clap::Args)]
#[command(next_help_heading = "Results")]
pub struct PlayerFlags {
    /// Write every player's positions
    #[arg(long, value_name = "F.csv", value_parser = written_as(&["csv"]))]
    traces: Option<PathBuf>,
    /// Write a row for each player: its motives, outcome, time and distance
    #[arg(long, value_name = "F.csv", value_parser = written_as(&["csv"]))]
    player_table: Option<PathBuf>,
    /// Write a PathOS log for each player
    #[arg(long, value_name = "FOLDER")]
    logs: Option<PathBuf>,
    /// What the heat shows: time spent, players who passed, floor that was seen, where runs ended,
    /// damage taken, or deaths
    #[arg(long, value_name = "KIND", default_value = "time", ignore_case = true, value_parser = heat_kind(&["time", "passed", "seen", "ended", "damage", "deaths"]))]
    heat: HeatKind,
    /// Draw the paths of this many players on the plan
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=10_000))]
    paths: u32,
}

pub fn heat_kind(names: &'static [&'static str]) -> impl TypedValueParser<Value = HeatKind> {
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.to_lowercase().into()))
}

#[derive(Default)]
pub struct Gathered {
    pub tally: Tally,
    pub evidence: Evidence,
    /// By player.
    pub paths: BTreeMap<u32, Vec<DVec3>>,
    millimetres: u64,
}

impl Gathered {
    fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally);
        self.evidence.merge(&other.evidence);
        self.paths.extend(other.paths.clone());
        self.millimetres += other.millimetres;
    }

    pub fn mean_metres(&self) -> Option<f64> {
        (self.tally.agents() > 0).then(|| self.millimetres as f64 / 1000.0 / f64::from(self.tally.agents()))
    }
}

/// What is costly to gather, and so is only when it is needed.
#[derive(Clone, Copy)]
pub struct Needs {
    pub evidence: bool,
    pub distance: bool,
}

impl PlayerFlags {
    pub fn run(
        &self,
        job: &Job,
        staged: &Staged,
        needs: Needs,
        taken: &mut Vec<PathBuf>,
    ) -> Result<(Gathered, HeatLayer), Problem> {
        let mut queue = |path, header: &str| -> Result<_, Problem> {
            let Some(mut file) = Output::wanted(path, taken)? else { return Ok(None) };
            file.write(|out| out.write_all(header.as_bytes()))?;
            Ok(Some(TraceQueue::new(file, job.players.start)))
        };
        let has_combat = staged.scene.arena().has_combat();
        let queues = [
            queue(&self.traces, traces::header(has_combat))?,
            queue(&self.player_table, &results::players_header(has_combat))?,
        ];
        self.logs.iter().try_for_each(|folder| files::make_folder(folder))?;
        let (Staged { level, batch, scene, .. }, taken) = (staged, &*taken);
        let note = |walk: &Walk, sums: &mut Gathered| {
            sums.tally.add(walk);
            if needs.evidence {
                sums.evidence.add(scene, walk);
            }
            if needs.distance {
                sums.millimetres += (metres_walked(&walk.positions) * 1000.0).round() as u64;
            }
            if walk.agent - job.players.start < self.paths {
                sums.paths.insert(walk.agent, results::path_of(walk, 0));
            }
            let send = |queue: &Option<TraceQueue>, write: &dyn Fn(&mut Vec<u8>)| {
                let Some(queue) = queue else { return Ok(()) };
                let mut rows = Vec::new();
                write(&mut rows);
                queue.write(walk.agent, &rows)
            };
            // Each queue must have this player's turn even if the other fails, or the other threads would wait for it.
            send(&queues[0], &|rows| traces::write_rows(walk, rows))
                .and(send(&queues[1], &|row| results::write_player(walk, batch, row)))?;
            self.logs.iter().try_for_each(|folder| {
                let mut rows = Vec::new();
                log::write(walk, level, &mut rows);
                Output::create(&folder.join(log::file_name(walk.agent)), &mut taken.clone())?
                    .write(|out| out.write_all(&rows))
            })
        };

        // A tally has the time spent. Any other heat takes a count of its own.
        let query = Query { heat: self.heat, ..Query::default() };
        let crowd = Mutex::new(Crowd::new(query, Budget { players: 0, bytes: 0 }));
        let crowd = || crowd.lock().unwrap_or_else(PoisonError::into_inner);
        let work = |players: Players<'_>| {
            let (mut runner, mut sums) = (Runner::new(scene.clone()), Gathered::default());
            for player in players {
                if self.heat == HeatKind::Time {
                    note(runner.walk(batch, player), &mut sums)?;
                    continue;
                }
                let (order, mut noted) = (crowd().order(), Ok(()));
                let mut counter = Counter { level, runner: &mut runner, batch };
                let portion = counter.run(&order, player..player + 1, |walk| noted = note(walk, &mut sums));
                crowd().add(portion);
                noted?;
            }
            Ok(sums)
        };
        let sums = job.run(work, Gathered::merge)?;
        let heat = match self.heat {
            HeatKind::Time => HeatLayer::time_spent(sums.tally.heat(), sums.tally.agents()),
            _ => crowd().heat(None),
        };
        Ok((sums, heat))
    }
}
