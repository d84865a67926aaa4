//! What each command does.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::axis::STEP;
use super::board::{EbbBoard, QueuedTask};
use super::motors::Drive;
use super::syntax::{EbbError, EbbReply, Parameters};
use crate::models::ebb::Version;
use crate::world::World;

const BYTE: RangeInclusive<i64> = 0..=255;
const WORD: RangeInclusive<i64> = 0..=65_535;
const SIGNED: RangeInclusive<i64> = -STEP..=STEP - 1;
const UNSIGNED: RangeInclusive<i64> = 0..=2 * STEP - 1;
const TICKS_PER_MS: i64 = 25;
const LONGEST_MS: i64 = 0xff_ffff;
const DEEPEST_QUEUE: i64 = 32;

impl EbbBoard {
    /// Reads a command that joins the motion queue. `None` if it is of another kind.
    pub(super) fn task(
        &self,
        name: &str,
        rest: &mut Parameters,
    ) -> Result<Option<QueuedTask>, EbbError> {
        Ok(Some(match name {
            "SM" | "XM" => {
                let ms = rest.required(1..=LONGEST_MS)?;
                let (a, b) = (rest.required(SIGNED)?, rest.optional(SIGNED)?.unwrap_or(0));
                let steps = if name == "XM" { [a + b, a - b] } else { [a, b] };
                self.timed_move(ms, steps, rest.optional(BYTE)?.unwrap_or(0))?
            }
            "LM" => self.low_level_move(rest)?,
            "HM" => {
                let rate = rest.required(2..=25_000)?;
                let target = [rest.optional(SIGNED)?, rest.optional(SIGNED)?];
                QueuedTask::Home { rate, target: target.map(Option::unwrap_or_default) }
            }
            "EM" => QueuedTask::Enable([rest.required(BYTE)?, rest.optional(BYTE)?.unwrap_or(0)]),
            "SP" | "TP" => {
                let state = match name {
                    "SP" => rest.required(BYTE)?,
                    _ => i64::from(!self.servo.is_ordered_up()),
                };
                let wait = Duration::from_millis(rest.optional(WORD)?.unwrap_or(0) as u64);
                let pin = rest.optional(BYTE)?.unwrap_or(1);
                match (self.version, state) {
                    (Version::V3, 2 | 3) => QueuedTask::LiftAtOnce { pin, stays_up: state == 3 },
                    _ => QueuedTask::Pen(self.servo_settings.order(state != 0, pin), wait),
                }
            }
            "S2" => {
                let (width, pin) = (rest.required(WORD)?, rest.required(0..=24)?);
                let rate = rest.optional(WORD)?.unwrap_or(0);
                let wait = Duration::from_millis(rest.optional(WORD)?.unwrap_or(0) as u64);
                // Pins 4 and 5 are those that `SP` calls 1 and 2. No width ends the pulses.
                if width == 0 || !(4..=5).contains(&pin) {
                    return Ok(Some(QueuedTask::Delay(wait)));
                }
                let order = self.servo_settings.order_to(width as f64, rate as f64, pin - 3);
                QueuedTask::Pen(order, wait)
            }
            _ => return Ok(None),
        }))
    }

    fn timed_move(&self, ms: i64, steps: [i64; 2], clear: i64) -> Result<QueuedTask, EbbError> {
        if steps == [0, 0] {
            return Ok(QueuedTask::Delay(Duration::from_millis(ms as u64)));
        }
        let mut drives = [Drive::default(); 2];
        for (index, steps) in steps.into_iter().enumerate() {
            let count = steps.abs().min(STEP);
            let mut rate = (count * STEP / (ms * TICKS_PER_MS)).min(STEP - 1);
            if self.version < Version::V3 {
                if count / ms > TICKS_PER_MS {
                    return Err(EbbError::TooFast(index + 1));
                } else if count != 0 && ms / 1311 >= count {
                    return Err(EbbError::TooSlow(index + 1));
                } else if ms <= 30 {
                    // The firmware skips half of the division to save time.
                    rate &= !0xffff;
                }
            }
            let clears = clear >> index & 1 == 1;
            drives[index] = Drive { rate, steps, acceleration: 0, clears, is_signed: false };
        }
        Ok(QueuedTask::Move(drives))
    }

    fn low_level_move(&self, rest: &mut Parameters) -> Result<QueuedTask, EbbError> {
        let is_signed = self.version == Version::V3;
        let mut drives = [Drive::default(); 2];
        for drive in &mut drives {
            let rate = rest.required(if is_signed { SIGNED } else { UNSIGNED })?.min(STEP - 1);
            let (steps, acceleration) = (rest.required(SIGNED)?, rest.required(SIGNED)?);
            *drive = Drive { rate, steps, acceleration, clears: false, is_signed };
        }
        let clear = rest.optional(BYTE)?.unwrap_or(0).min(3);
        (drives[0].clears, drives[1].clears) = (clear & 1 != 0, clear & 2 != 0);
        let moves = |drive: &Drive| drive.steps != 0 && (drive.rate, drive.acceleration) != (0, 0);
        let has_two_signs = |drive: &Drive| drive.steps < 0 && drive.rate < 0;
        let is_valid = drives.iter().any(moves) && !drives.iter().any(has_two_signs);
        is_valid.then_some(QueuedTask::Move(drives)).ok_or(EbbError::Invalid)
    }

    /// Carries out a command that does not wait its turn.
    pub(super) fn at_once(
        &mut self,
        name: &str,
        rest: &mut Parameters,
        world: &mut World,
    ) -> Result<EbbReply, EbbError> {
        match name {
            "SC" => self.configure_servo(rest.required(BYTE)?, rest.required(WORD)? as f64),
            "CU" => match (rest.required(BYTE)?, rest.required(SIGNED)?, self.version) {
                (1, value, _) => self.wording.says_ok = value != 0,
                (4, depth, Version::V3) => self.depth = depth.clamp(1, DEEPEST_QUEUE) as usize,
                (10, value, Version::V3) => self.wording.is_newer = value != 0,
                (50, value, Version::V3) => self.enables_itself = value != 0,
                (51, mask, Version::V3) => {
                    self.switch.mask = mask as u8;
                    self.switch.has_stopped &= mask != 0;
                }
                (52, target, Version::V3) => self.switch.target = target as u8,
                (60, reading, Version::V3) => self.least_supply = reading as u16,
                _ => {}
            },
            "CS" => self.motors.clear(self.motors.step_size, world.now),
            "SL" => {
                let value = rest.required(BYTE)? as u8;
                self.variables[self.variable_index(rest)?] = value;
            }
            "PD" => {
                if let Some(direction) = rest.text().to_ascii_uppercase().strip_prefix("B,1,") {
                    self.switch.is_input = direction == "1";
                }
            }
            "SN" => self.node_count = rest.required(UNSIGNED)?,
            "ST" => self.nickname = rest.text(),
            // Servo power and spare pins are not simulated.
            "SR" | "PO" | "SE" | "R" => drop(rest.text()),
            "ES" => return self.emergency_stop(rest, world),
            _ => return self.query(name, rest, world),
        }
        Ok(EbbReply::Done)
    }

    /// Before firmware 3 there is only one variable.
    fn variable_index(&self, rest: &mut Parameters) -> Result<usize, EbbError> {
        let index = if self.version == Version::V3 { rest.optional(0..=31)? } else { None };
        Ok(index.unwrap_or(0) as usize)
    }

    fn configure_servo(&mut self, key: i64, value: f64) {
        let settings = &mut self.servo_settings;
        match key {
            4 => settings.up = value,
            5 => settings.down = value,
            8 => settings.channels = value.clamp(1.0, 8.0),
            9 => settings.channel_ms = value.clamp(1.0, 6.0),
            10 => (settings.up_rate, settings.down_rate) = (value, value),
            11 => settings.up_rate = value,
            12 => settings.down_rate = value,
            _ => {}
        }
    }

    fn emergency_stop(
        &mut self,
        rest: &mut Parameters,
        world: &mut World,
    ) -> Result<EbbReply, EbbError> {
        if self.version > Version::V2_4 && rest.optional(BYTE)? == Some(1) {
            self.enabled = [false; 2];
        }
        let waiting = match self.queue.front() {
            Some(QueuedTask::Move(drives)) => drives.map(|drive| drive.steps.abs()),
            _ => [0; 2],
        };
        let owed = self.motors.stop(world);
        let interrupted = u8::from(waiting != [0; 2] || owed != [0; 2]);
        if self.version == Version::V3 {
            self.queue.clear();
            self.busy_until = world.now;
            return Ok(EbbReply::Data(interrupted.to_string(), "\n\r"));
        }
        // Older firmware drops only moves: a waiting pen command still runs.
        self.queue.retain(|task| !matches!(task, QueuedTask::Move(_)));
        let ([a, b], [c, d]) = (waiting, owed);
        Ok(EbbReply::Data(format!("{interrupted},{a},{b},{c},{d}"), "\n\r"))
    }

    fn query(
        &mut self,
        name: &str,
        rest: &mut Parameters,
        world: &World,
    ) -> Result<EbbReply, EbbError> {
        let axes = self.motors.axes_at(world.now);
        let [busy, first, second, waiting] = [
            self.is_busy(world.now),
            axes[0].is_active(),
            axes[1].is_active(),
            !self.queue.is_empty(),
        ]
        .map(u8::from);
        let pen_up = u8::from(self.servo.is_ordered_up());
        let data = |text: String| EbbReply::Data(text, "\r\n");
        Ok(match name {
            "V" => {
                let number = self.version.number();
                EbbReply::Bare(format!("EBBv13_and_above EB Firmware Version {number}"), "\r\n")
            }
            "QM" => EbbReply::Bare(format!("{busy},{first},{second},{waiting}"), "\n\r"),
            "QG" => {
                let button = u8::from(std::mem::take(&mut self.button));
                let [tripped, lost_power] = [&mut self.switch.has_tripped, &mut self.lost_power]
                    .map(|flag| u8::from(std::mem::take(flag)));
                let bits = [tripped, lost_power, button, pen_up, busy, first, second, waiting];
                let status = bits.iter().fold(0, |status, bit| status << 1 | bit);
                EbbReply::Bare(format!("{status:02X}"), "\r\n")
            }
            "QS" => EbbReply::Data(format!("{},{}", axes[0].position, axes[1].position), "\n\r"),
            "QP" => EbbReply::Data(pen_up.to_string(), "\n\r"),
            "QB" => data(u8::from(std::mem::take(&mut self.button)).to_string()),
            "QC" => data(format!("0394,{:04}", self.supply)),
            "QE" => {
                let [a, b] = self.enabled.map(|on| u8::from(on) * 16 / self.motors.step_size);
                data(format!("{a},{b}"))
            }
            "QL" => data(self.variables[self.variable_index(rest)?].to_string()),
            "QU" => data(match rest.required(BYTE)? {
                2 => DEEPEST_QUEUE.to_string(),
                3 => self.depth.to_string(),
                6 => format!("{:02}", self.queue.len()),
                _ => return Err(EbbError::Invalid),
            }),
            "QN" => data(self.node_count.to_string()),
            "QT" => data(self.nickname.clone()),
            "PI" => EbbReply::Bare(self.pin(&rest.text(), world).to_string(), "\r\n"),
            _ => return Err(EbbError::Unknown(name.into())),
        })
    }

    /// Clients learn the state of the motors from the pins that lead to their drivers.
    fn pin(&self, name: &str, world: &World) -> u8 {
        u8::from(match name.to_ascii_uppercase().as_str() {
            "B,1" => self.switch.is_high(world),
            "E,0" => !self.enabled[0],
            "C,1" => !self.enabled[1],
            "E,2" => matches!(self.motors.step_size, 1 | 2 | 8),
            "E,1" => self.motors.step_size <= 4,
            "A,6" => self.motors.step_size == 1,
            _ => false,
        })
    }
}
