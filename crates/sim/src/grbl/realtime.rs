//! The bytes that act at once, wherever they stand in the stream.

use std::time::Duration;

use super::board::{Grbl, GrblMode, GrblStep, HoldCause};
use crate::world::World;

const RESET: u8 = 0x18;
const SAFETY_DOOR: u8 = 0x84;
const CANCEL_JOG: u8 = 0x85;

/// The time to put a status report together. Further requests in it are merged.
const REPORT_TIME: Duration = Duration::from_micros(300);

impl Grbl {
    /// Returns false for an ordinary byte.
    pub(super) fn obey_realtime(&mut self, byte: u8, world: &mut World) -> bool {
        match byte {
            RESET if self.mode == GrblMode::Starting => {}
            RESET => self.soft_reset(world),
            // The original firmware does not listen while it homes.
            b'?' if self.mode == GrblMode::Halted
                || (self.mode == GrblMode::Homing && self.flavor.is_avr) => {}
            b'?' => self.report_due = self.report_due.or(Some(world.now + REPORT_TIME)),
            b'!' => self.begin_hold(if self.is_jogging { HoldCause::Jog } else { HoldCause::Feed }),
            b'~' if self.planner.is_moving() || self.build.door_is_open => {}
            b'~' => {
                self.hold = None;
                self.planner.set_held(false);
            }
            _ if byte.is_ascii() || self.flavor.is_old => return false,
            SAFETY_DOOR => {
                world.reply(self.flavor.message("Check Door"));
                self.begin_hold(HoldCause::Door);
            }
            CANCEL_JOG if self.is_jogging => self.begin_hold(HoldCause::Jog),
            0x90..=0x94 => {
                let now = self.feed_percent;
                let choices = [100, now + 10, now - 10, now + 1, now - 1];
                self.feed_percent = choices[usize::from(byte - 0x90)].clamp(10, 200);
                if self.feed_percent != now {
                    self.countdowns.overrides = 0;
                }
            }
            _ => {}
        }
        true
    }

    pub(super) fn begin_hold(&mut self, hold: HoldCause) {
        if self.mode == GrblMode::Ready && self.hold != Some(HoldCause::Door) {
            self.hold = Some(hold);
            self.planner.set_held(true);
        }
    }

    fn soft_reset(&mut self, world: &mut World) {
        let was_moving = self.planner.is_moving();
        self.planner.abort(world);
        let spinning_down = self.spindle_delay(self.output, 0.0);
        self.cut_output(world);
        if self.steps.back() == Some(&GrblStep::Restart) {
            return;
        }
        // GRBL itself acknowledges the line that was waiting, although it never ran.
        let owes_reply = self.flavor.is_avr && self.steps.contains(&GrblStep::Acknowledge);
        self.steps.clear();
        (self.hold, self.wait) = (None, None);
        if was_moving {
            self.raise_alarm(if self.mode == GrblMode::Homing { 6 } else { 3 }, world);
        }
        self.mode = match self.mode {
            GrblMode::Ready | GrblMode::Check if !was_moving => GrblMode::Ready,
            _ if std::mem::take(&mut self.is_misconfigured) => GrblMode::Ready,
            _ => GrblMode::Alarm,
        };
        self.steps.extend(owes_reply.then_some(GrblStep::Acknowledge));
        self.steps.extend(spinning_down.into_iter().chain([GrblStep::Restart]));
    }
}
