//! The solvers, against slow exact answers.

mod attrition;
mod expression;
mod framework;
mod platformer;
mod stealth;
