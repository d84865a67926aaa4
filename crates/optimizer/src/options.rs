//! What the optimizer may do to a drawing, and how hard it tries.

use penwalk_core::cancel::Cancel;
use penwalk_core::geom::{Point, Rect};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Unless an option allows more, the result and the input lie within this of each other.
pub(super) const TOLERANCE_MM: f64 = 0.05;

/// How hard to look for a short plot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effort {
    /// Keep the order, direction and number of strokes.
    Off,
    /// Join and order quickly.
    Fast,
    /// Also find partial overlaps and loops that cross, and order with more care.
    #[default]
    Default,
    /// Search much longer. The plot is never longer than the default's.
    Best,
}

/// By default the picture does not change, and no line is drawn more often than in the input.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub effort: Effort,
    /// Let the pen go over a line again where that is quicker than lifting.
    pub retrace: bool,
    /// Let the pen draw across a gap up to this long where that is quicker than lifting.
    pub bridge_mm: f64,
    /// Draw every line in the direction that it has in the input.
    pub keep_directions: bool,
    /// Draw every line as often as the input does.
    pub keep_doubles: bool,
    /// Start closed strokes at scattered places, not at the quickest.
    pub scatter_seams: bool,
    /// Change the pen's path wherever a line as wide as the layer's would look the same.
    pub ink_aware: bool,
    /// The pen is taken to be no wider than this, whatever width a layer is shown in.
    pub widest_pen_mm: Option<f64>,
    /// Where the pen is before the plot. Of the plot's two ends, the nearer is drawn first.
    pub home: Option<Point>,
    /// A line that lies inside this stays inside it.
    pub limits: Option<Rect>,
    /// Once this is canceled, the result comes soon and is of no use.
    pub cancel: Cancel,
}
