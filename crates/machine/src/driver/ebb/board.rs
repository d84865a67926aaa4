//! What is known of an EiBotBoard while it is connected.

use std::time::Duration;

use super::talk::{EbbFirmware, command};
use crate::device::{Ebb, JobPosition, Profile};
use crate::driver::Result;
use crate::driver::axes::Axes;
use crate::driver::link::Wire;
use crate::encode::{Action, Extras, Program};

pub(crate) struct EbbDriver {
    pub(super) profile: Profile,
    pub(super) ebb: Ebb,
    pub(super) dialect: EbbFirmware,
    pub(super) count: Count,
    /// Sixteenths to a step, as the motors are set now.
    pub(super) step: i64,
    pub(super) zero: Axes,
    pub(super) sent_at: Duration,
    pub(super) button_read_at: Duration,
    pub(super) supply_read_at: Duration,
    pub(super) counters_read_at: Duration,
    /// A press that was read along with other flags.
    pub(super) was_pressed: bool,
    /// What the last pen command asked for.
    pub(super) pen_is_up: Option<bool>,
    pub(super) may_be_a_nextdraw: bool,
    /// The proof as it stood when the supply was last right.
    pub(super) supply_good: Option<JobPosition>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Count {
    /// The carriage could be pushed, or the counters were left in the middle of homing.
    Void,
    FromAnywhere,
    FromHome,
}

impl EbbDriver {
    pub(crate) fn new(profile: &Profile, ebb: &Ebb) -> Self {
        Self {
            profile: profile.clone(),
            ebb: ebb.clone(),
            dialect: EbbFirmware::default(),
            count: Count::Void,
            step: 1,
            zero: Axes::default(),
            sent_at: Duration::ZERO,
            button_read_at: Duration::ZERO,
            supply_read_at: Duration::ZERO,
            counters_read_at: Duration::ZERO,
            was_pressed: false,
            pen_is_up: None,
            may_be_a_nextdraw: false,
            supply_good: None,
        }
    }

    pub(super) fn steps_per_mm(&self) -> f64 {
        self.profile.bed.units_per_mm
    }

    pub(super) fn homes(&self) -> bool {
        self.ebb.homing == Some(true)
    }

    pub(super) fn lift_pen(&self, wire: &mut Wire) -> Result<()> {
        for chunk in
            Program::by_hand(&self.profile, &[Action::Begin], Default::default(), Extras::default())
        {
            command(wire, &String::from_utf8_lossy(&chunk.bytes))?;
        }
        self.dialect.wait_for_rest(wire, 2.0 * self.profile.pen.raise_seconds)
    }

    /// Whether the supply has failed, however briefly, since this was last asked.
    pub(super) fn lost_power(&mut self, wire: &mut Wire) -> Result<bool> {
        if !self.dialect.is_third_generation() {
            return Ok(false);
        }
        let status = self.dialect.status(wire)?;
        self.was_pressed |= status.button;
        Ok(status.lost_power)
    }
}
