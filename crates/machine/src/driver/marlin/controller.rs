//! What is known of a Marlin or Klipper controller while it is connected.

use std::time::Duration;

use super::settings::MarlinSettings;
use crate::device::Gcode;
use crate::driver::axes::Axes;

#[derive(Default)]
pub(crate) struct MarlinDriver {
    pub(super) gcode: Gcode,
    pub(super) settings: MarlinSettings,
    pub(super) step_mm: f64,
    pub(super) reach: [f64; 4],
    pub(super) number: u64,
    pub(super) unanswered: Option<SentLine>,
    /// Once a line has gone out twice, an `ok` may belong to the line before.
    pub(super) replies_in_doubt: bool,
    /// The answer to `M114`, if it came after the last move.
    pub(super) reported: Option<Axes>,
    /// Whether a pen on the Z axis has been seen to get as low as it is sent.
    pub(super) reaches_paper: bool,
}

pub(super) struct SentLine {
    pub(super) framed: Vec<u8>,
    pub(super) sent_at: Duration,
    pub(super) tries: u32,
}

impl MarlinDriver {
    pub(crate) fn new(gcode: &Gcode, step_mm: f64) -> Self {
        Self { gcode: gcode.clone(), step_mm, ..Self::default() }
    }
}
