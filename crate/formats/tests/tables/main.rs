//! CSV, the files of PathOS, people's walks, plans and reports.

mod batch;
mod support;
