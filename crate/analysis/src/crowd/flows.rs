//! Many paths merged into a few lines.
//!
//! The floor is cut into squares, and a walk becomes the gates through which it passes from one to the next. Each
//! gate is drawn where players crossed it on average, so the lines join up and keep to the ways that were walked.

use std::collections::BTreeMap;

use footfall_level::Point;
use serde::{Deserialize, Serialize};

/// Millimetres: a square's side, and the height within which crossings share a gate.
const SQUARE_MM: i32 = 3000;
const BAND_MM: i32 = 2000;
/// Millimetres by which squares and bands are set off from the round numbers where doors and floors are.
const SHIFT_MM: i32 = 375;

/// The square left, the square entered, and the band of height.
type Gate = [i32; 5];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Crossings {
    count: i64,
    millimetres: [i64; 3],
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flows {
    gates: BTreeMap<Gate, Crossings>,
    /// How many players went from one gate to the next.
    ways: BTreeMap<[Gate; 2], u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flow {
    pub from: Point,
    pub to: Point,
    pub players: u32,
}

impl Flows {
    /// Adds one player, from its positions in millimetres.
    pub fn add(&mut self, positions: &[[i32; 3]]) {
        let cell = |mm: i32, side: i32| (mm + SHIFT_MM).div_euclid(side);
        let square = |[x, _, z]: [i32; 3]| [cell(x, SQUARE_MM), cell(z, SQUARE_MM)];
        let mut gates = Vec::new();
        for pair in positions.windows(2).filter(|pair| square(pair[0]) != square(pair[1])) {
            let ([left, back], [right, front]) = (square(pair[0]), square(pair[1]));
            let gate = [left, back, right, front, cell(pair[1][1], BAND_MM)];
            self.cross(gate, Crossings { count: 1, millimetres: pair[1].map(i64::from) });
            gates.push(gate);
        }
        let mut ways: Vec<_> = gates.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        ways.sort_unstable();
        ways.dedup();
        ways.into_iter().for_each(|way| *self.ways.entry(way).or_default() += 1);
    }

    fn cross(&mut self, gate: Gate, added: Crossings) {
        let own = self.gates.entry(gate).or_default();
        own.count += added.count;
        own.millimetres = std::array::from_fn(|axis| own.millimetres[axis] + added.millimetres[axis]);
    }

    pub fn merge(&mut self, other: &Self) {
        other.gates.iter().for_each(|(&gate, &crossings)| self.cross(gate, crossings));
        other.ways.iter().for_each(|(&way, players)| *self.ways.entry(way).or_default() += players);
    }

    pub fn lines(&self) -> impl Iterator<Item = Flow> {
        let middle = |gate: &Gate| {
            let Crossings { count, millimetres } = self.gates[gate];
            millimetres.map(|sum| sum as f64 / count as f64 / 1000.0)
        };
        self.ways.iter().map(move |([from, to], &players)| Flow {
            from: middle(from),
            to: middle(to),
            players,
        })
    }
}
