//! What following a plot file yields.

use penwalk_core::geom::{BedFrame, Point, Rect};
use penwalk_core::problem::{Error, Warning, WarningKind};
use penwalk_core::sheet::Color;

use crate::refusal::bad_drawing;

#[derive(Debug, Default)]
pub struct PlotFile {
    /// One for each pen on each page, in the order of their first use.
    pub layers: Vec<PenLayer>,
    /// How far the carriage goes, with the pen up or down.
    pub reach: Option<Reach>,
    /// How a G-code file was taken to lift its pen, in words.
    pub pen_lift: Option<String>,
    /// Whether the machine that it was traced for lifts its pen otherwise.
    pub lifts_otherwise: bool,
    pub warnings: Vec<Warning>,
    /// Why the file seems to be cut short.
    pub cut_short: Option<Error>,
    pub has_unknown_instructions: bool,
    /// Every move in order, if it was traced. The pen rises or falls in a move of no length.
    pub waypoints: Vec<Waypoint>,
}

#[derive(Debug, PartialEq)]
pub struct PenLayer {
    /// Counted from 0. Only HP-GL has several.
    pub page: usize,
    pub pen: u32,
    pub name: String,
    pub color: Color,
    /// Millimeters along the file's own axes. No point is repeated, and a dot has one.
    pub strokes: Vec<Vec<Point<BedFrame>>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reach {
    pub bounds: Rect<BedFrame>,
    /// The lines that first reach the least x, the least y, the greatest x and the greatest y.
    pub lines: [usize; 4],
}

/// One move of the carriage, and the place in the file that asks for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub line: usize,
    /// In HP-GL, a byte of the instruction.
    pub offset: usize,
    pub to: Point<BedFrame>,
    pub is_down: bool,
    pub pen: u32,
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
