//! A simulated plotter on a pseudo-terminal, in step with the real clock, for any sender.
//!
//! To preview a plot, the port `sim` is simpler and works on every system.

#[cfg(unix)]
mod controls;
#[cfg(unix)]
mod paper;
#[cfg(unix)]
mod serve;
mod settings;

#[cfg(unix)]
pub use serve::{Report, Simulator};
pub use settings::Settings;
