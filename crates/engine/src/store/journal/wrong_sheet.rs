//! Reasons to doubt that the sheet on a machine is that of a waiting plot.

use std::fmt;

use penwalk_machine::device::Profile;
use serde::Serialize;

use super::saved::{PlotState, SavedPlot};
use crate::store::Store;

/// Why resuming a plot could draw on the wrong sheet, or in the wrong place.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Doubt {
    /// Another plot has run on the port since this one stopped.
    AnotherPlot,
    /// This is another port, and the plot's own is still there.
    AnotherPort {
        /// Where the plot last ran.
        own: String,
    },
    /// A record in the journal is damaged, so the pen's place is not known.
    DamagedJournal,
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AnotherPlot => {
                out.write_str("another plot has run on this port since it stopped")
            }
            Self::AnotherPort { own } if penwalk_machine::port::is_address(own) => {
                write!(out, "it ran on {own}, so this may be another plotter")
            }
            Self::AnotherPort { own } => {
                write!(out, "it ran on {own}, which is still there, so this is another plotter")
            }
            Self::DamagedJournal => {
                out.write_str("a record in its journal is damaged, so the pen's place is not known")
            }
        }
    }
}

impl Store {
    /// The plot that runs or waits on a plotter, whose port may be unknown. One that another plot
    /// has displaced does not count.
    #[doc(hidden)]
    pub fn current_plot(&self, device: &Profile, port: Option<&str>) -> Option<SavedPlot> {
        let is_here = |plot: &SavedPlot| {
            let doubts = || plot.doubts(self, port.unwrap_or(plot.port()));
            // A plotter may have got a new name, but then it is at least of the same kind.
            (Some(plot.port()) == port || plot.profile().name == device.name)
                && doubts().iter().all(|doubt| *doubt == Doubt::DamagedJournal)
        };
        self.plots().0.into_iter().filter(|plot| plot.state() != PlotState::Finished).find(is_here)
    }
}

impl SavedPlot {
    /// What speaks against going on with it on `port`.
    pub fn doubts(&self, store: &Store, port: &str) -> Vec<Doubt> {
        // The note in its own journal is missing if the plotter had another name at the time.
        let is_later = |other: Self| other.last_run_unix_ms() > self.last_run_unix_ms();
        let is_displaced =
            self.records.displaced_unix_ms.is_some() || store.plots_on(port).any(is_later);
        let is_elsewhere = !self.ran_on(port) && store.has_port(self.full_port_name());
        [
            is_displaced.then_some(Doubt::AnotherPlot),
            is_elsewhere.then(|| Doubt::AnotherPort { own: self.port().into() }),
            self.records.are_damaged().then_some(Doubt::DamagedJournal),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    fn last_run_unix_ms(&self) -> u64 {
        self.records.run.as_ref().map_or(self.header.started_unix_ms, |run| run.unix_ms)
    }
}
