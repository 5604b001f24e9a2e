//! The files of PathOS and PathOS+.

pub mod batch;
