//! A photograph in color, as lines for each pen.
//!
//! `tones` works out the colors that the paper should show, and `separation` how much of each of
//! the `inks` they take. Only the last step, from those shares to lines, differs by [`PhotoStyle`].

mod doodle;
mod inks;
mod separation;
mod tones;

pub use inks::MAX_PENS;
pub use tones::{Adjustments, PlacedPhoto};

use penwalk_core::geom::Transform;
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::Result;
use penwalk_core::sheet::{Color, Stroke};

use self::separation::Separated;
use crate::walker::Figure;

/// How shares of ink become lines.
#[derive(Clone, Copy)]
pub enum PhotoStyle {
    /// One closed, right-turning line for each pen.
    Doodle,
}

/// What the picture is drawn with.
#[derive(Clone, Copy)]
pub struct Materials<'a> {
    /// One to `MAX_PENS`, in the order in which they are plotted.
    pub inks: &'a [Color],
    pub paper: Color,
    pub pen_width: f64,
    pub seed: u64,
}

/// What one pen draws.
pub struct PenLines {
    /// On the page. There are none if the pen is not needed.
    pub strokes: Vec<Stroke>,
    /// The share of its ink that the style had to leave out.
    pub lost_share: f64,
    /// The same on a lattice, and the way from that to the page, if the style has one.
    pub on_lattice: Option<(Figure, Transform)>,
}

impl PhotoStyle {
    /// Lines for each ink. `pitch` is the size of the finest detail.
    pub fn draw(
        self,
        photo: &PlacedPhoto,
        materials: Materials,
        pitch: f64,
        monitor: Monitor,
    ) -> Result<Vec<PenLines>> {
        match self {
            Self::Doodle => doodle::check_size(photo, materials, pitch)?,
        }
        let separated = Separated::new(photo, materials, pitch);
        monitor.cancel.check()?;
        match self {
            Self::Doodle => doodle::draw(separated, materials.seed, monitor),
        }
    }
}
