//! Why a file is refused: the cause, and then the remedy.

pub(super) use penwalk_core::limits::{SAVE_PLAIN, too_large};
use penwalk_core::problem::{Error, ErrorKind, Message};

pub(super) const FORMATS: &str = "SVG, PDF, DXF, HP-GL or G-code";
pub(super) const COPY_AGAIN: &str = "copy or save it again";
pub(super) const RIGHT_FILE: &str = "check that it is the right file";

pub(super) fn bad_drawing(cause: impl Into<Message>, remedy: impl Into<Message>) -> Error {
    Error::new(ErrorKind::BadDrawing, cause).with_remedy(remedy)
}

pub(super) fn nothing_to_draw(cause: impl Into<Message>, remedy: impl Into<Message>) -> Error {
    Error::new(ErrorKind::NothingToDraw, cause).with_remedy(remedy)
}

/// A mistake on one line of the file.
pub(super) fn bad_line(
    line: usize,
    cause: impl Into<Message>,
    remedy: impl Into<Message>,
) -> Error {
    bad_drawing(cause, remedy).within(format_args!("line {line}")).with_number("line", line as f64)
}
