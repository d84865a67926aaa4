//! How a plot is to be shortened.

use penwalk_core::geom::Length;
use penwalk_core::sheet::DEFAULT_PEN_WIDTH_MM;
use penwalk_optimizer::Effort;

use crate::declare::*;

/// How to shorten a plot. By default no ink moves by more than 0.05 mm.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(transform = group(Topic::Optimizing, SourceKind::DRAWN))]
#[non_exhaustive]
pub struct Optimizing {
    /// How hard to shorten the plot: off, fast, default or best.
    #[schemars(transform = choice("Optimizing", "EFFORT").common())]
    pub optimize: Effort,
    /// Take every shortcut that does not show at the pen's width.
    ///
    /// Those are `retrace`, `ink_aware`, and low and overlapped lifts where the machine has them.
    #[schemars(transform = switch("Quickest").hint("Every shortcut that does not show").common()
        .on(SourceKind::DRAWN).on([SourceKind::Resume]))]
    pub quickest: bool,
    /// Go over a line again where that is quicker than lifting the pen.
    #[schemars(transform = switch("Retrace lines").hint("Where that is quicker than a lift")
        .rare())]
    pub retrace: bool,
    /// Draw across gaps up to this long if that beats lifting.
    #[schemars(transform = length("Bridge gaps").usual(0).common().rare())]
    pub bridge: Option<Length>,
    /// The line's width, for previews, fills and `quickest`.
    #[schemars(transform = length("Pen width").range(0.01, 100).usual(DEFAULT_PEN_WIDTH_MM)
        .common())]
    pub pen_width: Option<Length>,
    /// Skip what other lines cover, cross gaps that ink hides, and ease corners inside the line.
    #[schemars(transform = switch("Skip what ink covers").rare()
        .needs("pen_width", "needs the pen's width"))]
    pub ink_aware: bool,
    /// Draw every line in its own direction, as a brush needs.
    #[schemars(transform = switch("Keep directions").hint("As a brush needs").rare())]
    pub keep_directions: bool,
    /// Draw every line as often as the drawing has it.
    #[schemars(transform = switch("Keep doubled lines").rare())]
    pub keep_doubles: bool,
    /// Start closed strokes at scattered places, so that the pen's marks do not line up.
    #[schemars(transform = switch("Scatter seams").hint("Start loops at different places").rare())]
    pub scatter_seams: bool,
}

impl Optimizing {
    /// The first setting that needs the optimizer to run.
    pub(crate) fn idle_setting(&self, has_quick_lifts: bool) -> Option<&'static str> {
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
