//! Compression for a few hundred bytes, where a general compressor has hardly begun to learn.
//!
//! Each function here serves both ways. It is given the value when packing and a blank when unpacking, and
//! returns the value in both cases, so that the two cannot drift apart.

mod coder;
mod model;
mod tree;
mod words;

pub(crate) use model::{Model, Topic, hash};
pub(crate) use tree::tree;

/// Packing passed a limit, or what was unpacked makes no sense.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Refused;

pub(crate) type Coded<T> = Result<T, Refused>;

pub(crate) fn require(holds: bool) -> Coded<()> {
    if holds { Ok(()) } else { Err(Refused) }
}
