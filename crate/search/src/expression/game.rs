//! The search for moves that make one affect prevail.

use std::str::FromStr;

use rand::RngExt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::temper::{LEVEL, Mood, MoodMove, Temper};
use crate::{Game, Random};

/// The paper's "big number", for a goal that is level with the highest affect and does not prevail.
const STUCK: f64 = 1e6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CurveCost {
    /// The paper's first, |Δgoal|, which favours subtle moves.
    #[default]
    Goal,
    /// The paper's second, ||Δmax| − |Δgoal||, which favours moves that shift the prevailing affect too.
    Difference,
    /// The number of updates, which finds the quickest way. A step ends as soon as the goal prevails.
    Time,
}

impl FromStr for CurveCost {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().to_lowercase().as_str() {
            "goal" | "1" => Ok(Self::Goal),
            "difference" | "2" => Ok(Self::Difference),
            "time" => Ok(Self::Time),
            _ => Err("the costs are goal (or 1), difference (or 2) and time".to_owned()),
        }
    }
}

/// The paper's node: the affect vector with its prevailing affect, and the move that led there.
#[derive(Clone, Debug)]
pub struct Node {
    pub mood: Mood,
    pub made: Option<MoodMove>,
}

pub struct Expression<'a> {
    temper: &'a Temper,
    start: &'a Mood,
    goal: usize,
    cost: CurveCost,
    /// The updates in one step.
    multiplier: u32,
    /// For each affect, the most that one update can close a gap between it and the goal.
    closing: Vec<f64>,
    /// The highest value that any move leads the goal to.
    ceiling: f64,
    /// For each affect, the lowest value that any move leads it to.
    floors: Vec<f64>,
}

impl<'a> Expression<'a> {
    pub fn new(temper: &'a Temper, start: &'a Mood, goal: usize, cost: CurveCost, multiplier: u32) -> Self {
        let affects = 0..start.values.len();
        let ends = |affect| {
            temper.moves().map(move |made| temper.drift(affect, made)).filter(|drift| drift.by > 0.0)
        };
        let closing = |affect| {
            let rates = temper.moves().map(|made| {
                let [own, other] = [goal, affect].map(|affect| temper.drift(affect, made));
                (if own.toward > 0.0 { own.by } else { 0.0 })
                    + if other.toward < 1.0 { other.by } else { 0.0 }
            });
            rates.fold(0.0, f64::max)
        };
        Self {
            temper,
            start,
            goal,
            cost,
            multiplier,
            closing: affects.clone().map(closing).collect(),
            ceiling: ends(goal).fold(0.0, |most, drift| drift.toward.max(most)),
            floors: affects
                .map(|affect| ends(affect).fold(1.0, |least, drift| drift.toward.min(least)))
                .collect(),
        }
    }

    /// The mood after a step, and the updates that it took. The paper's search looks only at the end of each.
    fn held(&self, from: &Mood, made: MoodMove) -> (Mood, u32) {
        let end = self.temper.hold(from, made, self.multiplier);
        // No value turns round within a step, so its ends bound it.
        let highest = from.values[self.goal].max(end.values[self.goal]);
        let is_always_behind =
            from.values.iter().zip(&end.values).any(|(from, end)| from.min(*end) - highest >= LEVEL);
        if self.cost != CurveCost::Time || is_always_behind {
            return (end, self.multiplier);
        }
        let (mut mood, mut updates) = (from.clone(), 0);
        while updates < self.multiplier && mood.prevailing != self.goal {
            self.temper.update(&mut mood, made);
            updates += 1;
        }
        (mood, updates)
    }

    /// Some affect can never fall as low as the goal can rise, or the one that prevails can never be passed.
    fn is_hopeless(&self, mood: &Mood) -> bool {
        let ceiling = self.ceiling.max(mood.values[self.goal]);
        let floor = |affect: usize| self.floors[affect].min(mood.values[affect]);
        floor(mood.prevailing) >= 1.0 || (0..mood.values.len()).any(|affect| floor(affect) - ceiling >= LEVEL)
    }
}

impl Game for Expression<'_> {
    type State = Node;
    type Action = MoodMove;
    /// What can follow a node does not depend on the move that led to it.
    type Key = (Vec<u32>, usize);

    fn start(&self) -> Node {
        Node { mood: self.start.clone(), made: None }
    }

    /// The move in hand comes first, so that among equals a curve keeps to it.
    fn actions(&self, node: &Node, actions: &mut Vec<MoodMove>) {
        actions
            .extend(node.made.into_iter().chain(self.temper.moves().filter(|&made| Some(made) != node.made)));
    }

    fn step(&self, Node { mood: from, .. }: &Node, &made: &MoodMove) -> Option<(Node, f64)> {
        let (mood, updates) = self.held(from, made);
        let change = |affect: usize| (mood.values[affect] - from.values[affect]).abs();
        let cost = match self.cost {
            CurveCost::Goal => change(self.goal),
            CurveCost::Difference => (change(from.prevailing) - change(self.goal)).abs(),
            CurveCost::Time => updates.into(),
        };
        Some((Node { mood, made: Some(made) }, cost))
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.mood.prevailing == self.goal
    }

    fn key(&self, Node { mood, .. }: &Node) -> Self::Key {
        (mood.values.iter().map(|value| (value / LEVEL).round() as u32).collect(), mood.prevailing)
    }

    fn distance(&self, from: &Node, to: &Node) -> f64 {
        from.mood.values.iter().zip(&to.mood.values).map(|(from, to)| (from - to) * (from - to)).sum()
    }

    fn sample(&self, random: &mut Random) -> Node {
        Node { mood: Mood::new(self.start.values.iter().map(|_| random.random()).collect()), made: None }
    }

    fn estimate(&self, node: &Node) -> f64 {
        let (values, own) = (&node.mood.values, node.mood.values[self.goal]);
        let gap = node.mood.top() - own;
        match self.cost {
            _ if self.is_goal(node) => 0.0,
            _ if self.is_hopeless(&node.mood) => f64::INFINITY,
            CurveCost::Time => {
                let ahead = values.iter().zip(&self.closing).filter(|(value, _)| *value - own >= LEVEL);
                ahead.fold(0.0, |most, (value, rate)| ((value - own - LEVEL) / rate).max(most))
            }
            _ if gap < LEVEL => STUCK,
            _ => gap,
        }
    }
}
