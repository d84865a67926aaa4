//! What a plot file does not say of itself.

use super::pen_rule::PenRule;

#[derive(Clone, Copy, Debug)]
pub struct PlotOptions {
    pub hpgl_units_per_mm: f64,
    /// How G-code lifts the pen, if that is not to be detected.
    pub pen: Option<PenRule>,
}

impl Default for PlotOptions {
    fn default() -> Self {
        Self { hpgl_units_per_mm: 40.0, pen: None }
    }
}
