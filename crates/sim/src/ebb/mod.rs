//! The EiBotBoard in an AxiDraw or a NextDraw. One task runs, one waits, and a third blocks the parser.

mod axis;
mod board;
mod commands;
mod motors;
mod servo;
mod switch;
mod syntax;

use std::time::Duration;

pub(super) use board::EbbBoard;
use penwalk_core::geom::Point;

use super::clock::earliest;
use super::gauges::Gauges;
use super::models::ebb::Version;
use super::world::{Complaint, Controller, World};
use board::{Parsed, QueuedTask};
use motors::{Drive, TICK};
pub(super) use servo::PAPER_PERCENT;
use syntax::{EbbError, EbbReply};

const BOOT: Duration = Duration::from_secs(1);
/// The time to read a move. Shorter moves leave gaps.
const PARSING: Duration = Duration::from_millis(1);

impl EbbBoard {
    fn execute(&mut self, line: &[u8], world: &mut World) {
        let text = String::from_utf8_lossy(line);
        let (name, mut rest) = syntax::split(&text);
        let outcome = if line.len() > self.version.longest_command() {
            Err(EbbError::TooLong)
        } else if !self.version.knows(&name) {
            Err(EbbError::Unknown(name.clone()))
        } else if name == "RB" {
            return self.reboot(world);
        } else {
            self.obey(&name, &mut rest, world)
        };
        if let Err(refusal) = outcome {
            world.reply(match (self.version, &refusal) {
                _ if self.wording.is_newer => format!("{name},{refusal}\n"),
                (Version::V3, _) => format!("{refusal}\r\nOK\r\n"),
                (_, EbbError::TooFast(_) | EbbError::TooSlow(_)) => format!("{refusal}\n\r"),
                _ => format!("{refusal}\r\n"),
            });
            world.refuse(line, refusal.to_string());
        }
    }

    fn obey(
        &mut self,
        name: &str,
        rest: &mut syntax::Parameters,
        world: &mut World,
    ) -> Result<(), EbbError> {
        if let Some(task) = self.task(name, rest)? {
            rest.end()?;
            let reply = self.wording.reply(name, &EbbReply::Done);
            self.parsed = Some(Parsed { task, reply, ready: world.now + PARSING });
        } else {
            let reply = self.at_once(name, rest, world)?;
            rest.end()?;
            world.reply(self.wording.reply(name, &reply));
        }
        Ok(())
    }

    /// Passes the parsed task on, if it need not wait. Returns whether it did.
    fn enqueue(&mut self, world: &mut World) -> bool {
        let is_idle = self.queue.is_empty() && !self.is_busy(world.now);
        let may_pass = |parsed: &mut Parsed| match parsed.task {
            _ if world.now < parsed.ready => false,
            QueuedTask::LiftAtOnce { .. } => true,
            QueuedTask::Home { .. } => is_idle,
            _ => self.queue.len() < self.depth,
        };
        let Some(Parsed { task, reply, .. }) = self.parsed.take_if(may_pass) else {
            return false;
        };
        match task {
            QueuedTask::LiftAtOnce { .. } => self.start(task, world),
            _ => self.queue.push_back(task),
        }
        world.reply(reply);
        true
    }

    fn start(&mut self, task: QueuedTask, world: &mut World) {
        match task {
            QueuedTask::Move(_) if self.switch.has_stopped => {}
            QueuedTask::Move(drives) => {
                self.enabled = self.enabled.map(|is_on| is_on || self.enables_itself);
                self.motors.engage(self.enabled, self.switch.is_armed(), world);
                self.motors.start(drives, world);
                if self.motors.is_stuck() {
                    world.refuse(b"LM", "a motor has steps to take but no rate, so it never ends");
                }
            }
            QueuedTask::Delay(span) => self.busy_until = world.now + span,
            QueuedTask::Pen(order, wait) => {
                let is_wired = !self.switch.is_fitted || order.pin == servo::BRUSHLESS_PIN;
                self.servo.obey(order, is_wired, world.now);
                self.busy_until = world.now + wait.max(TICK);
            }
            QueuedTask::Enable(modes) => {
                self.enabled = modes.map(|mode| mode != 0);
                self.switch.has_stopped = false;
                let size = if matches!(modes[0], 1..=5) {
                    1 << (modes[0] - 1)
                } else {
                    self.motors.step_size
                };
                if self.version > Version::V2_4 || size != self.motors.step_size {
                    self.motors.clear(size, world.now);
                }
            }
            QueuedTask::Home { rate, target } => {
                let axes = self.motors.axes_at(world.now);
                let steps = [0, 1].map(|index| target[index] - axes[index].position);
                let most = steps[0].abs().max(steps[1].abs()).max(1);
                let drive = |steps: i64| Drive {
                    rate: ((steps.abs() as f64 / most as f64 * rate as f64 * 85_899.345) as i64)
                        .max(1),
                    steps,
                    ..Drive::default()
                };
                self.start(QueuedTask::Move(steps.map(drive)), world);
            }
            QueuedTask::LiftAtOnce { pin, stays_up } => {
                self.servo.obey(self.servo_settings.order(true, pin), true, world.now);
                if stays_up {
                    self.servo_settings.down = self.servo_settings.up;
                    for task in &mut self.queue {
                        if let QueuedTask::Pen(order, _) = task {
                            *order = self.servo_settings.order(true, order.pin);
                        }
                    }
                }
            }
        }
    }
}

impl Controller for EbbBoard {
    fn receive(&mut self, byte: u8, world: &mut World) {
        match byte {
            _ if world.now < self.deaf_until => world.complain(Complaint::Deaf),
            b'\r' | b'\n' if self.line.is_empty() => {}
            b'\r' | b'\n' => {
                let line = std::mem::take(&mut self.line);
                self.execute(&line, world);
            }
            _ if self.line.len() > self.version.longest_command() => {}
            _ => self.line.push(byte),
        }
    }

    fn run(&mut self, world: &mut World) {
        self.motors.run(world);
        self.lost_power |= self.supply < self.least_supply;
        if self.switch.trips(world) {
            self.motors.stop(world);
            self.queue.clear();
        }
        loop {
            if !self.is_busy(world.now)
                && let Some(task) = self.queue.pop_front()
            {
                self.start(task, world);
            } else if !self.enqueue(world) {
                break;
            }
        }
        if self.servo.next_event().is_some_and(|time| time <= world.now) {
            self.motors.show_progress(world);
            self.servo.run(world);
        }
    }

    fn next_event(&self, now: Duration) -> Option<Duration> {
        let future = |time: Duration| Some(time).filter(|&time| time > now);
        earliest([
            self.motors.next_event(),
            self.servo.next_event(),
            future(self.busy_until),
            self.parsed.as_ref().and_then(|parsed| future(parsed.ready)),
        ])
    }

    fn show_progress(&mut self, world: &mut World) {
        self.motors.show_progress(world);
    }

    fn reboot(&mut self, world: &mut World) {
        self.motors.stop(world);
        world.set_pen(false);
        world.table.renumber(Point::zero());
        let (ready, board) =
            (world.now + BOOT, Self::at_power_on(self.version, self.supply, self.switch.is_fitted));
        *self = Self { busy_until: ready, deaf_until: ready, ..board };
    }

    fn clear_to_send(&self) -> bool {
        self.parsed.is_none()
    }

    fn press_button(&mut self) {
        self.button = true;
    }

    fn set_supply(&mut self, reading: u16, world: &mut World) {
        self.supply = reading;
        self.motors.set_power(reading > board::DEAD_SUPPLY, world.now);
    }

    fn gauges(&self, now: Duration) -> Option<Gauges> {
        let mut gauges = self.motors.gauges;
        gauges.steps = self.motors.axes_at(now).map(|axis| axis.position);
        Some(gauges)
    }
}
