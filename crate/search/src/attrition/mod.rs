//! Attrition: two sides that take turns to wear each other down.
//!
//! After "A Game Genre Agnostic Framework For Game-Design" by Tremblay and Verbrugge.

mod assessment;
mod battle;
mod graph;
mod line;
mod sides;
mod spread;

pub use assessment::{Assessment, BattleReport, usual_budget};
pub use battle::{Battle, Standing};
pub use line::BattleRound;
pub use sides::{BattleSides, Combatant};
pub use spread::{BattleDifficulty, BattleSpread};
