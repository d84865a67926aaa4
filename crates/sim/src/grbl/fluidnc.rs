//! The commands that only FluidNC has, and its ways of not homing.

use super::board::{Grbl, GrblMode, GrblStep};
use super::{errors, settings};
use crate::build::Flaw;
use crate::clock::seconds;
use crate::models::grbl::Lineage;
use crate::world::World;

const HOMING_FOUND_NO_SWITCH: u8 = 9;

impl Grbl {
    /// `None` for a command that is GRBL's own, or nobody's. The line has lost its slashes.
    pub(super) fn fluidnc_command(
        &mut self,
        command: &[u8],
        world: &mut World,
    ) -> Option<Result<(), u8>> {
        (self.flavor.family == Lineage::FluidNc).then_some(())?;
        match command {
            b"X" | b"H" | b"MD" if self.is_misconfigured => {
                return Some(Err(errors::INVALID_CONFIGURATION));
            }
            b"H" if self.settings.is_on(settings::HOMING) => {
                self.steps.extend(self.failed_homing()?)
            }
            b"MD" if self.planner.is_done() => {
                self.has_free_motors = true;
                world.reply(self.flavor.message("INFO: Disabling all motors"));
            }
            b"T" => world.reply(match self.mode {
                _ if self.is_misconfigured => "State 10 (ConfigAlarm)\r\n",
                GrblMode::Alarm => "State 1 (Alarm)\r\n",
                _ => "State 0 (Idle)\r\n",
            }),
            b"SS" => world.reply(self.startup_log()),
            [b'A', b'X', b'E', b'S', name @ b'X'..=b'Z', key @ ..] => {
                world.reply(self.homing_setting(*name, key)?);
            }
            _ => return None,
        }
        Some(Ok(()))
    }

    /// Each of these is acknowledged like a homing that succeeded.
    fn failed_homing(&self) -> Option<Vec<GrblStep>> {
        let complaint = match self.build.flaw {
            _ if self.build.hangs => "ERR: This kinematic system cannot home",
            Some(Flaw::AmbiguousSwitch) => "ERR: Ambiguous limit switch touching",
            Some(Flaw::MissingSwitch) => "ERR: An axis in this homing cycle has no limit switches",
            _ if self.build.homed_axes() == [false; 3] => "ERR: No homing cycles defined",
            _ => return None,
        };
        let alarm =
            (self.build.flaw == Some(Flaw::MissingSwitch)).then_some(HOMING_FOUND_NO_SWITCH);
        let steps = [GrblStep::Say(complaint), GrblStep::Lock];
        Some(steps.into_iter().chain(alarm.map(GrblStep::Alarm)).collect())
    }

    fn homing_setting(&self, name: u8, key: &[u8]) -> Option<String> {
        let axis = usize::from(name - b'X');
        let is_homed = self.build.homed_axes()[axis] && !self.build.hangs;
        let (key, value) = match key {
            b"HOMINGCYCLE" if !is_homed => ("cycle", "0".into()),
            b"HOMINGCYCLE" => ("cycle", if axis == 2 { "1" } else { "2" }.into()),
            b"HOMINGMPOS_MM" => ("mpos_mm", format!("{:.3}", self.homed_coordinate(axis))),
            _ => return None,
        };
        Some(format!("$/axes/{}/homing/{key}={value}\r\n", char::from(name.to_ascii_lowercase())))
    }

    fn startup_log(&self) -> String {
        let kinematics = if self.build.hangs { "WallPlotter" } else { "Cartesian" };
        let lines = [
            self.build.z_is_servo.then(|| "INFO:     rc_servo Pin:gpio.27".into()),
            self.is_misconfigured.then(|| "ERR:     RC Servo disabled: No output pin".into()),
            Some(format!("INFO: Kinematic system: {kinematics}")),
        ];
        lines.iter().flatten().map(|line: &String| self.flavor.message(line)).collect()
    }

    /// The wait for the spindle is in proportion to the change of its speed.
    pub(super) fn spindle_delay(&self, before: f64, after: f64) -> Option<GrblStep> {
        let share = (after - before).abs() / self.settings.get(settings::SPINDLE_RANGE).max(1.0);
        let delay = self.build.spindle_seconds * share.min(1.0);
        (delay > 0.0).then(|| GrblStep::Wait(seconds(delay)))
    }
}
