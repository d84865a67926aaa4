//! What following a plot file yields.

use crate::drawing::Color;
use crate::geom::{BedFrame, Point, Rect};
use crate::import::refusal::bad_drawing;
use crate::problem::{Error, Warning, WarningKind};

#[derive(Debug, Default)]
pub(crate) struct PlotFile {
    /// One for each pen on each page, in the order of their first use.
    pub(crate) layers: Vec<PenLayer>,
    /// How far the carriage goes, with the pen up or down.
    pub(crate) reach: Option<Reach>,
    /// How a G-code file was taken to lift its pen, in words.
    pub(crate) pen_lift: Option<String>,
    /// Whether the machine that it was traced for lifts its pen otherwise.
    pub(crate) lifts_otherwise: bool,
    pub(crate) warnings: Vec<Warning>,
    /// Why the file seems to be cut short.
    pub(crate) cut_short: Option<Error>,
    pub(crate) has_unknown_instructions: bool,
    /// Every move in order, if it was traced. The pen rises or falls in a move of no length.
    pub(crate) waypoints: Vec<Waypoint>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct PenLayer {
    /// Counted from 0. Only HP-GL has several.
    pub(crate) page: usize,
    pub(crate) pen: u32,
    pub(crate) name: String,
    pub(crate) color: Color,
    /// Millimeters along the file's own axes. No point is repeated, and a dot has one.
    pub(crate) strokes: Vec<Vec<Point<BedFrame>>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reach {
    pub(crate) bounds: Rect<BedFrame>,
    /// The lines that first reach the least x, the least y, the greatest x and the greatest y.
    pub(crate) lines: [usize; 4],
}

/// One move of the carriage, and the place in the file that asks for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Waypoint {
    pub(crate) line: usize,
    /// In HP-GL, a byte of the instruction.
    pub(crate) offset: usize,
    pub(crate) to: Point<BedFrame>,
    pub(crate) is_down: bool,
    pub(crate) pen: u32,
}

pub(super) fn ends_with_pen_down() -> Warning {
    Warning::new(
        WarningKind::Unread,
        "the file ends with the pen down, so it may have been cut short",
    )
}

pub(super) fn cut_short(how: String, remedy: &str) -> Error {
    bad_drawing(format!("it seems to be cut short: {how}"), remedy)
}
