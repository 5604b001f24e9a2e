//! Q-learning over the graph of milestones.
//!
//! A state is a milestone. An action is to walk a way that leaves it, or to stop and take its reward. The discount goes
//! by the metre, and is gentle, so the largest reward wins unless another is nearly as large and nearer.

use footfall_sim::Rng;
use rand::RngExt;

use super::Milestone;

/// What is left of a reward that lies at the far side of the level.
const FAR_DISCOUNT: f64 = 0.85;
/// The share of steps that are taken at random.
const EPSILON: f64 = 0.2;
/// Steps of an episode, as in the paper.
const MOST_STEPS: u32 = 20;

pub(super) struct Table<'a> {
    milestones: &'a [Milestone],
    rewards: &'a [f64],
    /// For each way of each milestone.
    discounts: Vec<Vec<f64>>,
    values: Vec<Vec<f64>>,
}

impl<'a> Table<'a> {
    /// Runs episodes that begin with each action in turn, until a whole round of them teaches nothing. `span` is
    /// the metres between the milestones furthest apart.
    pub fn learn(milestones: &'a [Milestone], rewards: &'a [f64], span: f64, rng: &mut Rng) -> Self {
        // Every way costs something, so that no loop is as good as going on.
        let discount = |length: f64| libm::pow(FAR_DISCOUNT, (length + 0.1) / (span + 1.0));
        let rows = || milestones.iter().map(|own| &own.ways);
        let mut table = Self {
            milestones,
            rewards,
            discounts: rows().map(|ways| ways.iter().map(|way| discount(way.metres)).collect()).collect(),
            values: rows().map(|ways| vec![0.0; ways.len()]).collect(),
        };
        let mut has_learnt = true;
        while std::mem::take(&mut has_learnt) {
            for (state, milestone) in milestones.iter().enumerate() {
                (0..milestone.ways.len()).for_each(|action| has_learnt |= table.episode(state, action, rng));
            }
        }
        table
    }

    /// Says whether any value changed. The graph has no chance in it, so the learning rate is 1.
    fn episode(&mut self, mut state: usize, mut action: usize, rng: &mut Rng) -> bool {
        let mut has_learnt = false;
        for _ in 0..MOST_STEPS {
            let next = self.milestones[state].ways[action].to as usize;
            let value = self.discounts[state][action] * self.worth(next);
            has_learnt |= std::mem::replace(&mut self.values[state][action], value) != value;
            let count = self.values[next].len() as u32;
            let explores = count > 0 && rng.random::<f64>() < EPSILON;
            let chosen =
                if explores { Some(rng.random_range(0..count) as usize) } else { self.best_way(next) };
            let Some(chosen) = chosen else { break };
            (state, action) = (next, chosen);
        }
        has_learnt
    }

    pub fn worth(&self, state: usize) -> f64 {
        self.values[state].iter().fold(self.rewards[state], |best, &value| best.max(value))
    }

    /// None where it is best to stop.
    fn best_way(&self, state: usize) -> Option<usize> {
        let worth = self.worth(state);
        self.values[state].iter().position(|&value| value == worth).filter(|_| worth > self.rewards[state])
    }

    /// The milestones that the best actions lead through, `from` among them.
    pub fn greedy_path(&self, from: usize) -> Vec<usize> {
        let next = |&state: &usize| Some(self.milestones[state].ways[self.best_way(state)?].to as usize);
        std::iter::successors(Some(from), next).take(self.milestones.len()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::Way;
    use super::*;

    #[test]
    fn the_policy_takes_a_shortest_way_to_the_largest_reward() {
        let mut rng = Rng::new(7, 7);
        for _ in 0..20 {
            const COUNT: usize = 25;
            let mut milestones = vec![Milestone::default(); COUNT];
            let mut metres = [[f64::INFINITY; COUNT]; COUNT];
            for from in 0..COUNT {
                for to in [(from + 1) % COUNT, rng.random_range(0..COUNT as u32) as usize] {
                    let way = Way { to: to as u32, metres: rng.random_range(2.0..30.0) };
                    metres[from][to] = metres[from][to].min(way.metres + 0.1);
                    milestones[from].ways.push(way);
                }
            }
            let direct = metres;
            for (via, from, to) in
                (0..COUNT.pow(3)).map(|n| (n / COUNT / COUNT, n / COUNT % COUNT, n % COUNT))
            {
                metres[from][to] = metres[from][to].min(metres[from][via] + metres[via][to]);
            }
            let mut rewards = [0.0; COUNT];
            (rewards[1], rewards[17]) = (20.0, 30.0);

            let path = Table::learn(&milestones, &rewards, 400.0, &mut rng).greedy_path(0);
            assert_eq!(path.last(), Some(&17));
            let length: f64 = path.windows(2).map(|pair| direct[pair[0]][pair[1]]).sum();
            assert!((length - metres[0][17]).abs() < 1e-6, "{length} against {}", metres[0][17]);
        }
    }
}
