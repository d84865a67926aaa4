//! The file from which a plot is resumed. `docs/resume.md` gives the format.
//!
//! The job is written once, atomically. Progress is appended, each record with its checksum.

mod format;
mod saved;
mod writer;
mod wrong_sheet;

pub(super) use format::full_port_name;
pub use saved::{PlotState, SavedPlot};
pub(crate) use writer::Journal;
pub use wrong_sheet::Doubt;
