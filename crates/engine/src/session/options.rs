//! How a session behaves.

use std::path::PathBuf;
use std::time::Duration;

/// How a session behaves.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Which questions it asks.
    pub asking: Asking,
    /// A file to which every byte to and from the machine is added, with its time.
    pub log: Option<PathBuf>,
    /// Slows a simulator so that a plot takes about this long, for people to watch. With
    /// [`Asking::Always`] it then waits at each stop, as a real plotter does.
    pub simulated_plot: Option<Duration>,
}

/// Which questions a session asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Asking {
    /// A person is watching, and confirms the paper, the pens and the origin before each plot.
    Always,
    /// Only those without which it cannot go on, such as a change of pens.
    #[default]
    WhenNeeded,
    /// None. It goes on at each stop, and fails where going on could spoil the sheet.
    Never,
}
