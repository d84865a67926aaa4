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
//! A [`Sheet`] is open to read, build, move and combine:
//!
//! ```no_run
#![doc = include_str!("../examples/combine.rs")]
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

mod drawing;

pub use drawing::Drawing;
pub use penwalk_art::patterns;
pub use penwalk_core::cancel::Cancel;
pub use penwalk_core::geom::{Length, Point, Rect, Transform};
pub use penwalk_core::problem::{Error, ErrorKind, Message, Phrase, Problem, Warning, WarningKind};
pub use penwalk_core::sheet::{Color, Control, Layer, Page, Sheet, Stroke};
pub use penwalk_engine::connection::{Connection, DeviceSettings};
pub use penwalk_engine::{pipeline, session, simulator, store};
pub use penwalk_machine::device::{Handshake, Profile};
pub use penwalk_machine::port::{ListedPort, list as ports};
