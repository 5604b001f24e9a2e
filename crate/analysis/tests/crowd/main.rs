//! The crowd's figures against a plain recount from whole walks.

mod batches;
mod fights;
mod keeping;
mod likeness;
mod recount;
mod support;
