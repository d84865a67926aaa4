//! Turns a job into the commands of one language. Device units exist only in here.

mod chunk;
mod commands;
mod ebb;
mod encoder;
mod file;
mod gcode;
mod hpgl;
mod klipper_file;
mod program;
mod slices;

pub use chunk::{Chunk, ChunkKind};
pub(crate) use ebb::{motor_position, motor_steps};
pub use encoder::Extras;
pub use file::{PageHint, page_of_file, write_file};
pub(crate) use hpgl::plotter_units;
pub use klipper_file::{SetOnPrinter, file_origin};
pub use program::{Action, Program};
