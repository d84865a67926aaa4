//! Simulated plotters: one on a pseudo-terminal and the real clock, for any sender, and one in
//! memory with a clock of its own. To preview a plot, the port `sim` is simpler than either.

#[cfg(unix)]
mod controls;
mod length;
mod memory_link;
#[cfg(unix)]
mod saved_ink;
#[cfg(unix)]
mod serve;
mod settings;
#[cfg(unix)]
mod terminal_link;
#[cfg(test)]
mod tests;
mod virtual_plotter;

pub(crate) use length::check_length;
#[cfg(unix)]
pub use serve::{Report, Simulator};
pub use settings::Settings;
pub use virtual_plotter::VirtualPlotter;
