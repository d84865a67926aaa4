//! What is known of a GRBL controller while it is connected.

use std::time::Duration;

use penwalk_core::problem::message;

use super::button::Button;
use super::complaints::Complaints;
use super::settings::{GrblKind, GrblSettings};
use crate::device::{Firmware, Gcode};
use crate::driver::axes::{Axes, Travel};
use crate::driver::{Fault, Result};

#[derive(Default)]
pub(crate) struct GrblDriver {
    pub(super) gcode: Gcode,
    pub(super) settings: GrblSettings,
    pub(super) step_mm: f64,
    /// The work offset as last reported, in the controller's units.
    pub(super) offset: Option<Axes>,
    /// The machine position of the job's zero.
    pub(super) zero: Axes,
    /// Whether the controller has `zero` from us, and whether we changed it.
    pub(super) is_declared: bool,
    pub(super) has_shifted_origin: bool,
    pub(super) reach: [f64; 4],
    pub(super) travel: Option<Travel>,
    /// Which of X and Y the last homing took.
    pub(super) is_homed: [bool; 2],
    pub(super) complaints: Complaints,
    /// Why the machine is now left to another client.
    pub(super) given_up_for: Option<&'static str>,
    /// The position in the stream's latest report, if the machine stood still then.
    pub(super) seen_resting_at: Option<Axes>,
    /// When it was last asked where it rests, if no line has been streamed since.
    pub(super) left_at_rest: Option<Duration>,
    pub(super) button: Button,
    pub(super) was_pressed: bool,
    pub(super) polled_at: Duration,
    /// When the report that is still owed was asked for.
    pub(super) asked_at: Option<Duration>,
    /// When a line was last sent or answered, or the machine was seen moving or held.
    pub(super) busy_at: Duration,
    pub(super) held_since: Option<Duration>,
}

impl GrblDriver {
    pub(crate) fn new(gcode: &Gcode, step_mm: f64) -> Self {
        Self { gcode: gcode.clone(), step_mm, ..Self::default() }
    }

    /// A DrawCore's Z grows downward, so GRBL's usual profiles would lift its pen to draw.
    pub(super) fn check_family(&self) -> Result<()> {
        let is_draw_core = self.settings.family == GrblKind::DrawCore;
        let lowers_by_raising_z = self.gcode.heights().is_some_and(|it| it.down > it.up);
        let (cause, remedy) = match self.gcode.firmware == Firmware::DrawCore {
            false if is_draw_core && !lowers_by_raising_z => (
                "this is a DrawCore, as in an iDraw 2 or H or a UUNA TEK, whose pen and axes work otherwise",
                message!("try [device idraw-a4], or the size that you have from <devices>"),
            ),
            true if !is_draw_core && !self.settings.identity.is_empty() => (
                "this is a plain GRBL, not the DrawCore of an iDraw",
                message!("try [device grbl-z] or [device grbl-servo]"),
            ),
            _ => return Ok(()),
        };
        Err(Fault::wrong_device(cause, remedy))
    }
}
