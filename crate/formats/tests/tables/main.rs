//! CSV, the files of PathOS, people's walks, plans and reports.

mod batch;
mod logs;
mod moods;
mod pictures;
mod support;
mod tuning;
mod walks;
