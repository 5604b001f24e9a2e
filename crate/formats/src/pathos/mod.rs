//! The files of PathOS and PathOS+.

pub mod batch;
pub mod log;
pub(crate) mod profiles;
pub(crate) mod weights;
