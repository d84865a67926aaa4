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

pub use arch::Waypoint;
pub use lift::{EDGE_MM, Lift};
pub use line::{SerialLine, Wording};
pub use mechanism::{Axis, Lifting, Mechanism, Sweep};
pub use model::Model;
pub use planner::Trapezoid;
pub use totals::{Timer, Totals};
