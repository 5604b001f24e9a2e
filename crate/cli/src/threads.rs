//! Shares a batch among threads.

use std::io::Write;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use footfall_analysis::Tally;
use footfall_formats::traces;
use footfall_level::Problem;
use footfall_sim::{Batch, Runner, Scene};
use indicatif::ProgressBar;

use crate::files::Output;

/// Each thread has caches of its own, so more than this only costs memory.
const MOST_THREADS: usize = 256;

pub struct Job<'a> {
    pub scene: &'a Arc<Scene>,
    pub batch: &'a Batch,
    pub players: Range<u32>,
    /// Once set, no further player begins. Those who ran are the first of `players`, without gaps.
    pub stop: &'a AtomicBool,
    pub progress: &'a ProgressBar,
}

/// Writes traces in the order of their players, whichever thread ends first.
struct TraceQueue {
    /// The file, and the player whose turn it is.
    turn: Mutex<(Output, u32)>,
    moved: Condvar,
}

impl TraceQueue {
    fn write(&self, player: u32, rows: &[u8]) -> Result<(), Problem> {
        let turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let mut turn =
            self.moved.wait_while(turn, |(_, next)| *next != player).unwrap_or_else(PoisonError::into_inner);
        turn.1 += 1;
        self.moved.notify_all();
        turn.0.write(|out| out.write_all(rows))
    }
}

impl Job<'_> {
    pub fn run(&self, threads: usize, trace_file: Option<Output>) -> Result<Tally, Problem> {
        let next = AtomicU32::new(self.players.start);
        let queue = trace_file
            .map(|file| TraceQueue { turn: Mutex::new((file, self.players.start)), moved: Condvar::new() });
        let work = || self.work(&next, queue.as_ref());
        std::thread::scope(|scope| {
            // If the system has no more threads to give, the others do the work.
            let helpers = (1..threads.min(self.players.len()).min(MOST_THREADS))
                .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok());
            let helpers: Vec<_> = helpers.collect();
            let mut total = work()?;
            for helper in helpers {
                total.merge(&helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(total)
        })
    }

    fn work(&self, next: &AtomicU32, queue: Option<&TraceQueue>) -> Result<Tally, Problem> {
        let mut runner = Runner::new(self.scene.clone());
        let (mut tally, mut rows) = (Tally::default(), Vec::new());
        while !self.stop.load(Ordering::Relaxed) {
            let player = next.fetch_add(1, Ordering::Relaxed);
            if player >= self.players.end {
                break;
            }
            let walk = runner.walk(self.batch, player);
            tally.add(walk);
            if let Some(queue) = queue {
                rows.clear();
                traces::write_rows(walk, &mut rows);
                queue.write(player, &rows).inspect_err(|_| self.stop.store(true, Ordering::Relaxed))?;
            }
            self.progress.inc(1);
        }
        Ok(tally)
    }
}
