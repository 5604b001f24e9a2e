//! The solvers, against slow exact answers.

mod framework;
