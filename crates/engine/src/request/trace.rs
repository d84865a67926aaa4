//! How a picture of a drawing is to be traced.

use penwalk_core::geom::Length;
use penwalk_core::problem::Error;

use super::{Input, Trim};
use crate::declare::*;

const USUAL_FAINTEST: f64 = 0.25;

/// A scanned or photographed drawing, and how to find its lines.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = group(Topic::Picture, [SourceKind::Trace]))]
#[non_exhaustive]
pub struct TraceSettings {
    /// A PNG, JPEG or WebP picture, or - for standard input.
    #[schemars(transform = file("Scan").positional().not_on_page("it is uploaded"))]
    pub file: Input,
    /// Leave out ink paler than this share of the darkest.
    #[schemars(transform = number("Leave out what is paler than", Unit::Factor).written("SHARE").range(0, 0.95)
        .usual(USUAL_FAINTEST).common())]
    pub faintest: Option<f64>,
    /// Take ink wider than this as a solid area.
    ///
    /// By default that is 3.5 times as wide as most lines, and at least 2 mm if the picture filled A4.
    #[schemars(transform = length("Widest line").range(0.01, 10_000).usual("by the lines").common())]
    pub widest_line: Option<Length>,
    /// Crop: the percentages to cut off the left, top, right and bottom.
    #[schemars(transform = Trim::setting())]
    pub trim: Option<Trim>,
    /// Do not turn the page to suit the picture.
    #[schemars(transform = switch("Keep the page as it lies").rare())]
    pub keep_page: bool,
}

impl TraceSettings {
    /// Traces `file` with the usual settings.
    pub fn new(file: Input) -> Self {
        Self { file, ..Self::default() }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.trim.unwrap_or_default().check()
    }

    pub(crate) fn faintest(&self) -> f32 {
        self.faintest.unwrap_or(USUAL_FAINTEST) as f32
    }
}
