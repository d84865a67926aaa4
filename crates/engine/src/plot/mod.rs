//! What a pipeline hands to a session. Neither knows more of the other than this.

mod kind;
mod proved;
mod tape;
mod transfer;

pub use kind::Plot;
pub(crate) use kind::{PlotKind, Resumed, TapePart};
pub use proved::Proved;
pub(crate) use tape::Tape;
