//! Plotters as data: their profiles, where a page lies on the bed, and jobs that fit there.

mod catalog;
mod check;
mod commands;
mod gcode;
mod ink_load;
mod job;
mod model;
mod overhead;
mod pen_stroke;
mod placement;
mod profile;
mod remainder;
mod step;
mod stops;
mod tuning;

pub(crate) use catalog::{built_in_names, no_such_device};
pub(crate) use commands::Commands;
pub(crate) use gcode::{Firmware, Gcode, Heights, ZLift};
pub(crate) use ink_load::Reinking;
pub(crate) use job::{Job, SLACK_MM};
pub(crate) use model::MUTE_CAUTION;
pub(crate) use pen_stroke::PenStroke;
pub(crate) use placement::Placement;
pub(crate) use profile::{Corner, Direction, Ebb, Hpgl, Language, Servo};
pub use profile::{Handshake, Profile};
pub(crate) use step::{JobPosition, Pen, Step, Stop};

use crate::geom::{BedFrame, Point};

pub(crate) type BedPoint = Point<BedFrame>;
