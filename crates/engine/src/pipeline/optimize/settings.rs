//! How a plot is to be shortened.

use penwalk_core::geom::Length;
use penwalk_core::problem::{Error, message};
use penwalk_optimizer::Effort;
use serde::{Deserialize, Serialize};

use crate::pipeline::limits::usage;

/// How to shorten a plot. By default no ink moves by more than 0.05 mm.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Optimizing {
    /// All that shortens a plot without changing how it looks at the pen's width: `retrace`,
    /// `ink_aware`, and low and overlapped lifts where the machine has them.
    pub quickest: bool,
    /// How hard to try.
    pub optimize: Effort,
    /// Goes over a line again where that is quicker than lifting the pen.
    pub retrace: bool,
    /// Draws across gaps up to this long where that is quicker than lifting.
    pub bridge: Option<Length>,
    /// Draws every line in its own direction, as a brush needs.
    pub keep_directions: bool,
    /// Draws every line as often as the drawing has it.
    pub keep_doubles: bool,
    /// Starts closed strokes at scattered places, so that the pen's marks do not line up.
    pub scatter_seams: bool,
    /// The width of the pen's line, for pictures, fills, `quickest` and `ink_aware`.
    pub pen_width: Option<Length>,
    /// Skips what other lines cover, crosses gaps that ink hides, and eases corners.
    pub ink_aware: bool,
}

impl Optimizing {
    pub(in crate::pipeline) fn check(&self) -> Result<(), Error> {
        match self.pen_width {
            Some(width) if !(0.01..=100.0).contains(&width.mm()) => Err(usage(
                message!("[pen_width] is {}", width),
                "a pen is from 0.01 mm to 100 mm wide, and a common fineliner is 0.3mm",
            )),
            None if self.ink_aware => Err(usage(
                message!("[ink_aware] needs the pen's width"),
                message!("add [pen_width]"),
            )),
            _ => Ok(()),
        }
    }

    /// The first setting that needs the optimizer to run.
    pub(super) fn idle_setting(&self, has_quick_lifts: bool) -> Option<&'static str> {
        let settings = [
            ("retrace", self.retrace),
            ("bridge", self.bridge.is_some()),
            ("scatter_seams", self.scatter_seams),
            ("ink_aware", self.ink_aware),
            ("quickest", self.quickest && !has_quick_lifts),
        ];
        settings.into_iter().find_map(|(name, is_set)| is_set.then_some(name))
    }
}
