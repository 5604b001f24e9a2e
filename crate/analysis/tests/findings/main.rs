//! Findings, comparisons, and the statistics under both.

mod comparing;
mod facts;
mod locks;
mod near_misses;
mod spikes;
mod statistics;
mod support;
mod walks;
