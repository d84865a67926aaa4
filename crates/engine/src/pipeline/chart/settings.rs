//! Which speeds and heights a chart tries.

use penwalk_core::problem::Error;
use serde::{Deserialize, Serialize};

use crate::pipeline::limits::{in_range, usage};

const MAX_VALUES: usize = 12;

/// What a chart tries. What is left empty is chosen around the profile's own values.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ChartSettings {
    /// A column for each, in millimeters a second.
    pub speeds: Vec<f64>,
    /// A row for each height of the lowered pen, in the machine's own terms.
    pub heights: Vec<f64>,
}

impl ChartSettings {
    pub(in crate::pipeline) fn check(&self) -> Result<(), Error> {
        if self.speeds.len().max(self.heights.len()) > MAX_VALUES {
            return Err(usage(
                "the chart is too large",
                format!("give at most {MAX_VALUES} speeds and as many heights"),
            ));
        }
        self.speeds.iter().try_for_each(|&speed| in_range("speeds", Some(speed), 0.5..=5000.0))
    }
}
