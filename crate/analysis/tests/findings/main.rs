//! Findings, comparisons, and the statistics under both.

mod comparing;
mod facts;
mod near_misses;
mod statistics;
mod support;
mod walks;
