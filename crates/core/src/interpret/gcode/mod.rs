//! G-code: a line becomes a [`Block`] of words, which an [`Interpreter`] turns into actions.

mod arc;
mod block;
mod error;
mod extended;
mod interpreter;
mod shift;

pub use block::{Block, Cleaner, Word};
pub use error::GcodeError;
pub use extended::{Extended, in_capitals};
pub use interpreter::{Interpreter, Motion, Rules};
pub use shift::Shifter;

use lyon_geom::euclid;

use crate::geom::BedFrame;

/// Millimeters along the machine's three axes.
pub type Position = euclid::Vector3D<f64, BedFrame>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Go straight to a machine position, at `feed` millimeters a minute or else as a rapid.
    Move {
        to: Position,
        feed: Option<f64>,
    },
    /// The spindle output changed. `None` is off.
    Spindle(Option<f64>),
    /// `M280` or `M300`, with its angle.
    Servo(f64),
    /// `G4`, whose P is seconds to some machines and milliseconds to others.
    Dwell {
        p: Option<f64>,
        s: Option<f64>,
    },
    /// An offset or a position was written to permanent memory.
    Store,
    ChangeTool(u32),
    Pause,
    End,
    /// A G or M word that means nothing to the interpreter.
    Other(Word),
}
