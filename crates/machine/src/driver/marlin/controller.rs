//! What is known of a Marlin or Klipper controller while it is connected.

use std::time::Duration;

use super::frame::Frame;
use super::loan::Loan;
use super::others::Others;
use super::settings::MarlinSettings;
use crate::device::Gcode;
use crate::driver::axes::Axes;

#[derive(Default)]
pub(crate) struct MarlinDriver {
    pub(super) gcode: Gcode,
    pub(super) settings: MarlinSettings,
    pub(super) frame: Frame,
    pub(super) others: Others,
    pub(super) loan: Loan,
    pub(super) step_mm: f64,
    pub(super) reach: [f64; 4],
    pub(super) number: u64,
    pub(super) unanswered: Option<SentLine>,
    /// Whether the last line was answered late, since the queue was full.
    pub(super) was_held_up: bool,
    /// Once a line has gone out twice, an `ok` may belong to the line before.
    pub(super) replies_in_doubt: bool,
    /// The answer to `M114`, if it came after the last move.
    pub(super) reported: Option<Axes>,
    /// Whether a pen on the Z axis has been seen to get as low as it is sent.
    pub(super) reaches_paper: bool,
    /// The plot's unconfirmed seconds when the position was last asked for in mid-line.
    pub(super) checked_at_seconds: f64,
    /// Whether Marlin has been told never to free its motors.
    pub(super) holds_motors: bool,
}

#[derive(Default)]
pub(super) struct SentLine {
    pub(super) command: String,
    /// Whether it comes from a file or from the profile's own commands.
    pub(super) is_borrowed: bool,
    pub(super) framed: Vec<u8>,
    pub(super) sent_at: Duration,
    /// The last sign that it may yet be answered.
    pub(super) alive_at: Duration,
    pub(super) tries: u32,
    /// Whether Klipper is still serving others, so that what it says is not about this line.
    pub(super) awaits_turn: bool,
    /// Klipper's complaint, which its `ok` has yet to follow.
    pub(super) complaint: Option<String>,
    /// When a wait for a heater was first reported, and how often since.
    pub(super) heating: Option<(Duration, u32)>,
}

impl MarlinDriver {
    pub(crate) fn new(gcode: &Gcode, step_mm: f64) -> Self {
        Self { gcode: gcode.clone(), step_mm, ..Self::default() }
    }
}
