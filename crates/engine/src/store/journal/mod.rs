//! The file from which a plot is resumed. `docs/resume.md` gives the format.
//!
//! The job is written once, atomically. Progress is appended, each record with its checksum.

mod doubt;
mod format;
mod saved;
mod writer;

pub use doubt::Doubt;
pub(super) use format::full_port_name;
pub use saved::{PlotState, SavedPlot};
pub use writer::Journal;
