//! A photograph in color, as lines for each pen.
//!
//! `tones` works out the colors that the paper should show, and `separation` how much of each of
//! the `inks` they take. Only the last step, from those shares to lines, differs by [`PhotoStyle`].

mod attention;
mod doodle;
mod inks;
mod lines;
mod marks;
mod separation;
mod styles;
mod tones;

pub use inks::MAX_PENS;
pub use marks::{Brushstroke, Mark, Marks};
pub use tones::{Adjustments, PlacedPhoto};

use std::fmt;
use std::sync::OnceLock;

use penwalk_core::geom::Transform;
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::Result;
use penwalk_core::sheet::{Color, Stroke};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use self::separation::Separated;
use self::styles::Study;
use crate::walker::Figure;

/// How shares of ink become lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PhotoStyle {
    /// One closed, right-turning line for each pen.
    #[default]
    Doodle,
    /// Close lines that follow the forms and cross in the darks, as on a banknote.
    Engrave,
    /// Edges and hair as lines, with hatching for the shade.
    Sketch,
    /// Dots.
    Stipple,
    /// One closed line that never crosses itself.
    Tour,
    /// One line from the middle outward.
    Spiral,
    /// A contact sheet of the others, with their times.
    All,
}

#[doc(hidden)]
impl PhotoStyle {
    /// Those that `All` stands for.
    pub const EACH: [Self; 6] =
        [Self::Doodle, Self::Engrave, Self::Sketch, Self::Stipple, Self::Tour, Self::Spiral];

    /// Dots no larger than the pen's tip would take a day on A4.
    pub fn usual_pitch(self, pen_width: f64) -> f64 {
        pen_width * if self == Self::Stipple { 2.0 } else { 1.0 }
    }
}

impl fmt::Display for PhotoStyle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(out)
    }
}

/// What the picture is drawn with.
#[derive(Clone, Copy)]
pub struct Materials<'a> {
    /// One to `MAX_PENS`, in the order in which they are plotted.
    pub inks: &'a [Color],
    pub paper: Color,
    pub pen_width: f64,
    pub seed: u64,
    /// Whether a doodle may be several lines for each pen.
    pub may_lift: bool,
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

/// Draws one picture in any style and at any pitch, and keeps what those have in common.
pub struct Renderer<'a> {
    pub photo: &'a PlacedPhoto<'a>,
    pub materials: Materials<'a>,
    study: OnceLock<Study>,
}

impl<'a> Renderer<'a> {
    pub fn new(photo: &'a PlacedPhoto<'a>, materials: Materials<'a>) -> Self {
        Self { photo, materials, study: OnceLock::new() }
    }

    /// Lines for each ink. The more that `pitch` exceeds the pen's width, the less time they take.
    pub fn draw(&self, style: PhotoStyle, pitch: f64, monitor: Monitor) -> Result<Vec<PenLines>> {
        let &Self { photo, materials, .. } = self;
        if style == PhotoStyle::Doodle {
            doodle::check_size(photo, materials, pitch)?;
            // Its wider pitch saves most of the time already.
            let thrift = (pitch / materials.pen_width).clamp(1.0, 3.0).sqrt() as f32;
            let separated = Separated::new(photo, materials, pitch, Some(thrift));
            monitor.cancel.check()?;
            return doodle::draw(separated, materials, monitor);
        }
        styles::check_size(photo, materials)?;
        self.study.get_or_init(|| Study::new(photo, materials)).draw(style, pitch, monitor)
    }
}
