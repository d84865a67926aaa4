//! What every source does: it takes a frame, and gives sheets.

use penwalk_core::geom::Rect;
use penwalk_core::problem::Result;
use penwalk_core::sheet::Sheet;

use super::Details;
use super::frame::Frame;
use super::report::Reporter;

/// A source's own settings, which are all that it sees of the request besides the frame.
pub(super) trait Draw {
    fn draw(&self, frame: &Frame, report: &Reporter) -> Result<Drawn>;
}

/// Sheets that are laid out, but not yet arranged or optimized.
pub(super) struct Drawn {
    /// Names the plot in PDF, HTML and the journal.
    pub(super) title: String,
    pub(super) sheets: Vec<Sheet>,
    pub(super) details: Details,
    /// The bounds of what the layout has placed, if that is more than the ink.
    pub(super) whole: Option<Rect>,
    /// How a message names a drawing that was not made for the frame, and so may run off the paper.
    pub(super) foreign_name: Option<String>,
    /// Whether it goes on a sheet that is being drawn a little at a time.
    pub(super) is_addition: bool,
}

impl Drawn {
    pub(super) fn new(title: impl Into<String>, sheets: Vec<Sheet>) -> Self {
        let (title, details) = (title.into(), Details::None);
        Self { title, sheets, details, whole: None, foreign_name: None, is_addition: false }
    }
}
