//! The files of PathOS and PathOS+.

pub mod batch;
pub mod log;
pub mod profiles;
pub mod weights;
