//! Turns a job into the commands of one language. Device units exist only in here.

mod chunk;
mod commands;
mod ebb;
mod encoder;
mod file;
mod gcode;
mod hpgl;
mod program;
mod slices;

pub(crate) use chunk::{Chunk, Kind};
pub(crate) use ebb::{motor_position, motor_steps};
pub(crate) use encoder::Abilities;
pub(crate) use file::{PageHint, page_of_file, write_file};
pub(crate) use hpgl::plotter_units;
pub(crate) use program::{Action, Program};
