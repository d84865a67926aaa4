//! Sends programs to a plotter, and keeps proof of how far it has drawn.
//!
//! Protocols touch neither port nor clock, only a [`Link`], so tests run them on a virtual clock.

mod axes;
mod course;
mod cutter;
mod ebb;
mod examine;
mod family;
mod fault;
mod feeder;
mod findings;
mod grbl;
mod halt;
mod height;
mod hpgl;
mod in_flight;
mod link;
mod machine;
mod marlin;
mod operator;
mod origin;
mod origin_state;
mod plot;
mod protocol;
mod reach;
mod saved_origin;
mod sharing;
mod stated_limits;

pub use examine::{Examiner, USUAL_BAUD_RATES};
pub use family::Family;
pub use fault::Fault;
pub use findings::warning;
pub use link::Link;
pub use machine::Machine;
pub use operator::{Hold, Operator, PenTrial, Wanted};
pub use origin_state::OriginState;
pub use plot::Stopped;
pub use protocol::IfBusy;
pub use reach::ZReach;
pub use saved_origin::SavedOrigin;
pub use {feeder::CHECKPOINT_SECONDS, in_flight::MAX_MOVES_AHEAD};

type Result<T, E = Fault> = std::result::Result<T, E>;
