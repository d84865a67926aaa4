//! What is asked of one fill: its tone, its pen and its edge.

use penwalk_core::geom;
use penwalk_core::problem::{Error, ErrorKind, Result, message};

use super::FillKind;

/// From this coverage on, the paper that is left looks like a fault.
const SOLID: f64 = 0.93;

/// How one area is to be shaded. Lengths are millimeters on the paper.
#[derive(Clone, Copy)]
pub struct Shade<'a> {
    pub kind: FillKind,
    /// Counterclockwise from level. There is at least one.
    pub angles: &'a [f64],
    /// The share of the paper that ink is to cover.
    pub coverage: f64,
    pub pen_width: f64,
    /// How far apart lines are at full coverage.
    pub closest: f64,
    pub edge: Border,
    pub seed: u64,
}

/// What the edge of an area is.
#[derive(Clone, Copy, PartialEq)]
pub enum Border {
    /// At least in part, that of something in front.
    Cut,
    /// The shape's own.
    Own,
    /// The shape's own, and the same pen draws it.
    Drawn,
}

impl Shade<'_> {
    pub(super) fn spacing(&self) -> f64 {
        self.closest / self.coverage
    }

    /// The share of the paper that lines this far apart cover.
    pub(super) fn inked_share(&self, spacing: f64) -> f64 {
        self.pen_width / spacing
    }

    pub(super) fn is_solid(&self) -> bool {
        self.inked_share(self.spacing()) >= SOLID
    }
}

pub(super) fn check_line_count(count: f64) -> Result<()> {
    if count <= geom::MAX_HATCH_LINES as f64 {
        return Ok(());
    }
    Err(Error::new(ErrorKind::TooLarge, "one shape would take over the limit of 2 million lines")
        .with_remedy(message!("give a wider [hatch_spacing]"))
        .with_number("limit", geom::MAX_HATCH_LINES as f64))
}
