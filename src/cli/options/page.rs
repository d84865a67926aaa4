//! The flags that describe the paper, and what any drawing does on it.

use penwalk::pipeline::{Area, Layout, Offset};
use penwalk::{Length, Page};

#[derive(clap::Args, Clone, Debug, Default)]
pub(super) struct PageArgs {
    /// a0 to a6, letter, legal, tabloid, or a size such as 200x150mm
    #[arg(long, value_name = "PAPER")]
    paper: Option<Page>,
    /// Turn the paper so that it is wider than tall
    #[arg(long)]
    landscape: bool,
    /// Space to leave on every side of a fitted drawing
    #[arg(long, value_name = "LENGTH")]
    margin: Option<Length>,
    /// Scale the drawing to fill the page
    #[arg(long)]
    fit: bool,
    /// Fit it into this part of the page instead
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, hide_short_help = true)]
    area: Option<Area>,
    /// Swap left and right, for transfers and the back of glass
    #[arg(long, hide_short_help = true)]
    mirror: bool,
    /// Move the drawing right and down, after all other layout
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, hide_short_help = true)]
    offset: Option<Offset>,
    /// Plot only the ink inside this rectangle of the page, where it is
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, hide_short_help = true)]
    crop: Option<Area>,
    /// Spread the page over sheets of this size, as a poster
    #[arg(long, value_name = "PAPER", hide_short_help = true)]
    tile: Option<Page>,
    /// How much neighboring sheets of a poster share [default: 0]
    #[arg(long, value_name = "LENGTH", hide_short_help = true)]
    overlap: Option<Length>,
    /// Every pen draws registration marks; with --tile, trim marks and a label
    #[arg(long, hide_short_help = true)]
    marks: bool,
}

impl PageArgs {
    pub(super) fn apply(self, layout: &mut Layout) {
        layout.paper = self.paper;
        layout.landscape = self.landscape;
        layout.margin = self.margin;
        layout.fit = self.fit;
        layout.area = self.area;
        layout.mirror = self.mirror;
        layout.offset = self.offset;
        layout.crop = self.crop;
        layout.tile = self.tile;
        layout.overlap = self.overlap;
        layout.marks = self.marks;
    }
}
