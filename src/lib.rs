//! Drawings for pen plotters: build one, optimize it, and preview or plot it.

mod cli;
mod device;
mod drawing;
mod driver;
mod encode;
mod export;
mod files;
mod geom;
mod import;
mod interpret;
mod motion;
mod optimizer;
mod patterns;
mod preview;
mod rig;
mod sim;
mod walker;

#[doc(hidden)]
pub use cli::run_command_line;
