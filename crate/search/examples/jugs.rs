//! A new game in a few lines: measure out some water with two unmarked jugs.

use footfall_search::{Game, Outcome, Plan, Random, SearchMethod};
use rand::RngExt;

pub struct Jugs {
    pub sizes: [u32; 2],
    pub wanted: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum Move {
    Fill(usize),
    Empty(usize),
    PourFrom(usize),
}

impl Game for Jugs {
    /// Litres in each jug.
    type State = [u32; 2];
    type Action = Move;
    type Key = [u32; 2];

    fn start(&self) -> [u32; 2] {
        [0, 0]
    }

    fn actions(&self, _: &[u32; 2], actions: &mut Vec<Move>) {
        actions.extend((0..2).flat_map(|jug| [Move::Fill(jug), Move::Empty(jug), Move::PourFrom(jug)]));
    }

    fn step(&self, litres: &[u32; 2], action: &Move) -> Option<([u32; 2], f64)> {
        let mut next = *litres;
        match *action {
            Move::Fill(jug) => next[jug] = self.sizes[jug],
            Move::Empty(jug) => next[jug] = 0,
            Move::PourFrom(jug) => {
                let poured = litres[jug].min(self.sizes[1 - jug] - litres[1 - jug]);
                next[jug] -= poured;
                next[1 - jug] += poured;
            }
        }
        Some((next, 1.0))
    }

    fn is_goal(&self, litres: &[u32; 2]) -> bool {
        litres.contains(&self.wanted)
    }

    fn key(&self, litres: &[u32; 2]) -> [u32; 2] {
        *litres
    }

    fn distance(&self, from: &[u32; 2], to: &[u32; 2]) -> f64 {
        f64::from(from[0].abs_diff(to[0]) + from[1].abs_diff(to[1]))
    }

    fn sample(&self, random: &mut Random) -> [u32; 2] {
        self.sizes.map(|size| random.random_range(0..=size))
    }
}

pub fn main() {
    let game = Jugs { sizes: [3, 5], wanted: 4 };
    for method in SearchMethod::ALL {
        match (Plan { method, seed: 1, budget: 10_000 }).solve(&game, 0) {
            Outcome::Solved(solution) => println!("{method}: {:?}", solution.actions),
            other => println!("{method}: {}", other.verdict().words()),
        }
    }
}
