//! The explored states as a graph, with a column for each round.

use footfall_analysis::chart::{Anchor, Chart, Ink, text_width};
use footfall_level::limits::grouped;
use footfall_sim::from_thousandths;

use super::battle::{Battle, Standing};
use crate::{Explored, Game};

const ROWS: usize = 5;
/// A longer fight shows its first rounds and its last.
const COLUMNS: usize = 12;
/// Pixels.
const HEIGHT: f64 = 34.0;
const ROW: f64 = 42.0;
const GAP: f64 = 48.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Winning,
    Explored,
    Unexplored,
}

struct Shown {
    state: Standing,
    role: Role,
    /// Its row in the column before.
    parent: usize,
}

#[derive(Default)]
struct Column {
    round: usize,
    shown: Vec<Shown>,
    /// Explored states for which there is no room.
    more: u64,
}

impl Column {
    fn row(&self, state: &Standing) -> Option<usize> {
        self.shown.iter().position(|shown| shown.state == *state)
    }

    fn offer(&mut self, state: &Standing, role: Role, parent: Option<usize>) {
        match parent {
            _ if self.row(state).is_some() => {}
            Some(parent) if self.shown.len() < ROWS => {
                self.shown.push(Shown { state: state.clone(), role, parent })
            }
            _ => self.more += u64::from(role == Role::Explored),
        }
    }
}

impl Battle {
    /// `line` holds the state after each round of the win, if there is one.
    pub(super) fn graph(&self, explored: &[Explored<Self>], line: &[Standing]) -> Chart {
        let mut columns: Vec<Column> =
            (0..COLUMNS).map(|round| Column { round, ..Column::default() }).collect();
        columns[0].offer(
            &self.start(),
            if line.is_empty() { Role::Explored } else { Role::Winning },
            Some(0),
        );
        columns[1..]
            .iter_mut()
            .zip(line)
            .for_each(|(column, state)| column.offer(state, Role::Winning, Some(0)));

        // For each explored state: the last one between rounds on the way to it, and that one's round.
        let mut anchors = vec![(0, 0)];
        for (index, node) in explored.iter().enumerate().skip(1) {
            let (before, round) = anchors[node.from.as_ref().map_or(0, |from| from.0)];
            let ends_round = self.is_between_rounds(&node.state);
            anchors.push(if ends_round { (index, round + 1) } else { (before, round) });
            if ends_round && round + 1 < COLUMNS {
                let parent = columns[round].row(&explored[before].state);
                columns[round + 1].offer(&node.state, Role::Explored, parent);
            }
        }
        for round in 1..=line.len().min(COLUMNS - 1) {
            for state in self.some_next_rounds(&columns[round - 1].shown[0].state) {
                columns[round].offer(&state, Role::Unexplored, Some(0));
            }
        }
        columns.retain(|column| !column.shown.is_empty());
        if let Some(end) = line.last().filter(|_| line.len() >= COLUMNS) {
            let shown = vec![Shown { state: end.clone(), role: Role::Winning, parent: 0 }];
            columns.push(Column { round: line.len(), shown, more: 0 });
        }
        self.draw(&columns)
    }

    /// A few of the states that one round leads to.
    fn some_next_rounds(&self, state: &Standing) -> Vec<Standing> {
        let (mut open, mut found, mut targets) = (vec![state.clone()], Vec::new(), Vec::new());
        for _ in 0..1000 {
            let Some(from) = open.pop().filter(|_| found.len() < ROWS) else { break };
            self.actions(&from, &mut targets);
            for (next, _) in targets.drain(..).filter_map(|target| self.step(&from, &target)) {
                let list = if self.is_between_rounds(&next) { &mut found } else { &mut open };
                if !list.contains(&next) {
                    list.push(next);
                }
            }
        }
        found
    }

    fn draw(&self, columns: &[Column]) -> Chart {
        let lines = |state: &Standing| {
            [&self.party, &self.enemies].map(|side| {
                side.clone()
                    .map(|fighter| from_thousandths(state.health[fighter]).to_string())
                    .collect::<Vec<_>>()
                    .join(" · ")
            })
        };
        let texts = columns.iter().flat_map(|column| &column.shown).flat_map(|shown| lines(&shown.state));
        let width = texts.fold(60.0, |most, text| text_width(&text).max(most)) + 12.0;
        let top = |row: usize| 20.0 + ROW * row as f64;
        let mut chart = Chart::default();
        for (place, column) in columns.iter().enumerate() {
            let left = (width + GAP) * place as f64;
            let centre = left + width / 2.0;
            let heading = if place == 0 { "Start".to_owned() } else { format!("Round {}", column.round) };
            chart.text([centre, 8.0], Anchor::Middle, Ink::Quiet, &heading);
            for (row, Shown { state, role, parent }) in column.shown.iter().enumerate().rev() {
                let (outline, weight, ink) = match role {
                    Role::Winning => (Ink::Accent, 2.5, Ink::Strong),
                    Role::Explored => (Ink::Quiet, 1.0, Ink::Text),
                    Role::Unexplored => (Ink::Rule, 0.6, Ink::Quiet),
                };
                if place > 0 {
                    let ([from, to], middle) =
                        ([*parent, row].map(|row| top(row) + HEIGHT / 2.0), left - GAP / 2.0);
                    chart.stroke(
                        &format!(
                            "M{:.1} {from}C{middle:.1} {from} {middle:.1} {to} {left:.1} {to}",
                            left - GAP
                        ),
                        outline,
                        weight,
                    );
                }
                chart.frame([left, top(row)], [width, HEIGHT], outline, weight);
                for (text, down) in lines(state).iter().zip([10.0, 24.0]) {
                    chart.text([centre, top(row) + down], Anchor::Middle, ink, text);
                }
            }
            if column.more > 0 {
                let at = [centre, top(column.shown.len()) + 4.0];
                chart.text(at, Anchor::Middle, Ink::Quiet, &format!("+{} more", grouped(column.more)));
            }
        }
        let key = "Each box has the party's health above the enemies'. Blue is the winning line, and pale states were not explored.";
        chart.note(key);
        chart
    }
}
