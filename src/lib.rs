//! Drawings for pen plotters: make or read one, optimize it, and preview or plot it.
//!
//! Lengths are millimeters. The origin is the page's top left corner, and y runs down.
//!
//! [`Drawing`] is the short way for a program that draws lines of its own:
//!
//! ```no_run
#![doc = include_str!("../examples/rose.rs")]
//! ```
//!
//! All that the command line does is open too. A [`pipeline`] turns a request into a plan, a
//! [`session`] carries its plot out on a machine, and the [`store`] keeps profiles and journals:
//!
//! ```no_run
#![doc = include_str!("../examples/plot_file.rs")]
//! ```
//!
//! With `default-features = false`, the command line, the studio and their crates are left out.

// The front ends name the library as any other program would.
#[cfg(all(any(feature = "cli", feature = "studio"), not(test)))]
extern crate self as penwalk;

mod cancel;
// Its unit tests run in `tests/front_end.rs`.
#[cfg(all(feature = "cli", not(test)))]
mod cli;
mod connection;
mod device;
mod drawing;
mod driver;
mod encode;
mod export;
mod files;
mod fill;
mod geom;
mod import;
mod interpret;
mod limits;
mod motion;
mod optimizer;
mod parallel;
pub mod patterns;
mod photo;
pub mod pipeline;
pub mod player;
mod preview;
mod problem;
mod raster;
mod rig;
mod scene;
pub mod session;
// Its faults and buttons serve `penwalk sim`, which needs a pseudo-terminal.
#[cfg_attr(not(unix), allow(dead_code))]
mod sim;
mod simple;
pub mod simulator;
pub mod store;
#[cfg(all(feature = "studio", not(test)))]
pub mod studio;
mod walker;

pub use cancel::Cancel;
#[cfg(all(feature = "cli", not(test)))]
#[doc(hidden)]
pub use cli::run_command_line;
pub use connection::{Connection, DeviceSettings};
pub use device::{Handshake, Profile};
pub use drawing::{Color, Drawing as Sheet, Page};
pub use driver::port::{ListedPort, list as ports};
pub use geom::Length;
pub use problem::{Error, ErrorKind, Message, Phrase, Problem, Warning, WarningKind};
pub use simple::Drawing;
