//! How long a pen takes: its moves, its lifts, and the serial line that feeds it.
//!
//! The optimizer, the estimate and the encoders all use this one model.

mod arch;
mod lift;
mod line;
mod mechanism;
mod model;
mod planner;
mod totals;

pub(crate) use arch::Waypoint;
pub(crate) use lift::{EDGE_MM, Lift};
pub(crate) use line::{SerialLine, Wording};
pub(crate) use mechanism::{Axis, Lifting, Mechanism, Sweep};
pub(crate) use model::Model;
pub(crate) use planner::Trapezoid;
pub(crate) use totals::{Timer, Totals};
