//! Shares a batch among threads.

use std::io::Write;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use footfall_analysis::Tally;
use footfall_level::Problem;
use footfall_sim::Runner;
use indicatif::{ProgressBar, ProgressStyle};

use crate::files::Output;
use crate::flags::Staged;

/// Each thread has buffers of its own, so more than this only costs memory.
const MOST_THREADS: usize = 256;
/// The shell's status for a command that Ctrl+C ended.
const INTERRUPTED: u8 = 130;

/// Once set, no further player begins. Those who ran are the first of the job's, without gaps.
static STOP: AtomicBool = AtomicBool::new(false);

pub struct Job {
    pub players: Range<u32>,
    pub threads: usize,
    /// What the numbers count.
    pub things: &'static str,
}

/// The numbers of the players that fall to one thread.
pub struct Players<'a> {
    next: &'a AtomicU32,
    end: u32,
    progress: &'a ProgressBar,
}

impl Iterator for Players<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        if STOP.load(Ordering::Relaxed) {
            return None;
        }
        let player = self.next.fetch_add(1, Ordering::Relaxed);
        (player < self.end).then_some(player).inspect(|_| self.progress.inc(1))
    }
}

impl Job {
    /// On a thread for each core, unless `threads` says otherwise.
    pub fn of(count: u32, things: &'static str, threads: Option<NonZeroUsize>) -> Self {
        let threads = threads.or(std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        Self { players: 0..count, threads, things }
    }

    /// Calls `work` once on each thread, and merges what each has summed. Ctrl+C ends it with the players so far.
    pub fn run<Sums: Send>(
        &self,
        work: impl Fn(Players<'_>) -> Result<Sums, Problem> + Sync,
        merge: impl Fn(&mut Sums, &Sums),
    ) -> Result<Sums, Problem> {
        stop_on_interrupt();
        let progress = progress_bar(self.players.len() as u64, self.things);
        let next = AtomicU32::new(self.players.start);
        let work = || {
            work(Players { next: &next, end: self.players.end, progress: &progress })
                .inspect_err(|_| STOP.store(true, Ordering::Relaxed))
        };
        let total = std::thread::scope(|scope| {
            // If the system has no more threads to give, the others do the work.
            let helpers = (1..self.threads.min(self.players.len()).min(MOST_THREADS))
                .map_while(|_| std::thread::Builder::new().spawn_scoped(scope, work).ok());
            let helpers: Vec<_> = helpers.collect();
            let mut total = work()?;
            for helper in helpers {
                merge(&mut total, &helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
            }
            Ok(total)
        });
        progress.finish_and_clear();
        total
    }

    /// Tallies the players of one level.
    pub fn tally(&self, staged: &Staged) -> Result<Tally, Problem> {
        let work = |players: Players<'_>| {
            let (mut runner, mut tally) = (Runner::new(staged.scene.clone()), Tally::default());
            players.for_each(|player| tally.add(runner.walk(&staged.batch, player)));
            Ok(tally)
        };
        self.run(work, Tally::merge)
    }

    /// If Ctrl+C cut the job short after `done` players, adds the warning and gives the exit status that say so.
    pub fn interruption(&self, done: u32, warnings: &mut Vec<Problem>) -> Option<ExitCode> {
        let all = self.players.len();
        ((done as usize) < all).then(|| {
            warnings.push(Problem::new(
                "",
                format!("stopped early: these results are of {done} of {all} {}", self.things),
            ));
            ExitCode::from(INTERRUPTED)
        })
    }
}

/// It shows only on a terminal.
pub fn progress_bar(count: u64, things: &str) -> ProgressBar {
    let template = format!("{{bar:40}} {{human_pos}} of {{human_len}} {things}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(count).with_style(style)
}

/// Writes traces in the order of their players, whichever thread ends first.
pub struct TraceQueue {
    /// The file, and the player whose turn it is.
    turn: Mutex<(Output, u32)>,
    moved: Condvar,
}

impl TraceQueue {
    pub fn new(file: Output, first_player: u32) -> Self {
        Self { turn: Mutex::new((file, first_player)), moved: Condvar::new() }
    }

    pub fn write(&self, player: u32, rows: &[u8]) -> Result<(), Problem> {
        let turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let mut turn =
            self.moved.wait_while(turn, |(_, next)| *next != player).unwrap_or_else(PoisonError::into_inner);
        turn.1 += 1;
        self.moved.notify_all();
        turn.0.write(|out| out.write_all(rows))
    }
}

/// The first Ctrl+C ends the run with the players so far. A second ends the program.
fn stop_on_interrupt() {
    let on_interrupt = || {
        if STOP.swap(true, Ordering::Relaxed) {
            std::process::exit(INTERRUPTED.into());
        }
    };
    // Without a handler, Ctrl+C still ends the program.
    ctrlc::set_handler(on_interrupt).ok();
}
