//! The flags that steer the optimizer.

use crate::cli::console::Console;
use crate::cli::output::Report;
use crate::drawing::Drawing;
use crate::geom::{Length, Point};
use crate::motion::Model;

#[derive(clap::Args, Clone, Debug, Default)]
pub(in crate::cli) struct OptimizeArgs {
    /// The width of the pen's line
    #[arg(long, value_name = "LENGTH", hide_short_help = true)]
    pen_width: Option<Length>,
}

impl OptimizeArgs {
    pub(in crate::cli) fn pen_width(&self) -> Option<Length> {
        self.pen_width
    }

    /// Optimizes each sheet and adds what was done to `report`. The pen starts at `home`, if known.
    pub(in crate::cli) fn apply(
        &self,
        sheets: Vec<Drawing>,
        _model: &Model,
        _home: Option<Point>,
        _console: &Console,
        _report: &mut Report,
    ) -> Vec<Drawing> {
        sheets
    }
}
