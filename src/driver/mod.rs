//! Sends programs to a plotter, and keeps proof of how far it has drawn.
//!
//! Protocols touch neither port nor clock, only a [`Link`], so tests run them on a virtual clock.

mod axes;
mod cutter;
mod ebb;
mod examine;
mod family;
mod fault;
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
mod plot;
pub(crate) mod port;
mod protocol;
mod reach;
mod recall;
mod saved_origin;
mod stated;

pub(crate) use examine::{Examiner, USUAL_BAUD_RATES};
pub(crate) use family::Family;
pub(crate) use fault::Fault;
pub(crate) use findings::warning;
pub(crate) use link::Link;
pub(crate) use machine::Machine;
pub use operator::Hold;
pub(crate) use operator::{Errand, Operator, Request};
pub(crate) use plot::Stopped;
pub(crate) use protocol::IfBusy;
pub(crate) use reach::ZReach;
pub(crate) use recall::OriginState;
pub(crate) use saved_origin::SavedOrigin;
#[cfg(test)]
pub(crate) use {in_flight::MAX_MOVES_AHEAD, plot::CHECKPOINT_SECONDS};
