//! A 3D printer's firmware: Marlin 2, built without the emergency parser, or Klipper.

mod board;
mod commands;
mod intake;
mod report;

use std::time::Duration;

pub(super) use board::Marlin;
use penwalk_core::interpret::gcode::{Interpreter, Position};

use super::clock::earliest;
use super::models::PrinterFirmware;
use super::world::{Complaint, Controller, World};
use board::{IDLE_LIMIT, MarlinStep};
use commands::NOZZLE_ON_BED_MM;
use intake::Intake;

/// Klipper's queue is measured in time.
const PLANNED_SECONDS: f64 = 2.0;
const KEEPALIVE: Duration = Duration::from_secs(2);

impl Marlin {
    /// Returns false if there is nothing to do for now.
    fn work(&mut self, world: &mut World) -> bool {
        // These two act as soon as they are read, which takes room in the queue.
        match self.intake.read(world) {
            Some("M112") => {
                self.planner.abort(world);
                world.reply("Error:Printer halted. kill() called!\n");
                self.is_halted = true;
                return false;
            }
            Some("M410") => self.quick_stop(world),
            Some("M108") => self.press_button(),
            Some(_) => {}
            None => return self.step(world),
        }
        true
    }

    fn step(&mut self, world: &mut World) -> bool {
        let Some(&step) = self.steps.front() else {
            self.keepalive = world.now + KEEPALIVE;
            let command = self.intake.commands.front().cloned();
            return command.map(|command| self.execute(&command, world)).is_some();
        };
        match step {
            _ if world.now < self.wait_until => return false,
            MarlinStep::AwaitButton => return false,
            MarlinStep::Move(..) if self.is_full() => return false,
            MarlinStep::Drain if !self.planner.is_done() => return false,
            MarlinStep::Drain => {}
            MarlinStep::Move(to, speed) => {
                self.moved_at = Some(world.now);
                self.planner.push(to, Some(speed));
                self.planner.run(world);
            }
            MarlinStep::Wait(span) => self.wait_until = world.now + span,
            MarlinStep::Output(power) => {
                self.planner.lift.spindle(std::mem::replace(&mut self.output, power), power, world);
            }
            MarlinStep::Servo(angle) => {
                self.planner.show_progress(world);
                self.planner.lift.servo(angle, world);
            }
            MarlinStep::Homed(axes) => self.mark_homed(axes, world),
            MarlinStep::FreeMotors => {
                self.moved_at = None;
                self.homed =
                    self.homed.map(|is_homed| is_homed && self.dialect == PrinterFirmware::Marlin);
            }
            MarlinStep::Report => world.reply(self.position_report(world.now)),
            MarlinStep::Acknowledge => {
                let command = self.intake.commands.pop_front().unwrap_or_default();
                world.reply(self.acknowledgment(&command));
            }
            MarlinStep::Start => world.reply(match self.dialect {
                PrinterFirmware::Marlin => "start\necho:Marlin 2.1.2\n",
                PrinterFirmware::Klipper => "// Klipper state: Ready\n",
            }),
        }
        self.steps.pop_front();
        true
    }

    fn is_full(&self) -> bool {
        self.planner.room() == 0
            || self.dialect == PrinterFirmware::Klipper
                && self.planner.seconds_queued() > PLANNED_SECONDS
    }

    fn mark_homed(&mut self, axes: [bool; 3], world: &mut World) {
        let cleared = |at: Position| -> Position {
            [0, 1, 2].map(|axis| if axes[axis] { 0.0 } else { at.to_array()[axis] }).into()
        };
        self.modes.position = cleared(self.planner.position(world.now));
        self.modes.shift = cleared(self.modes.shift);
        self.planner.renumber(self.modes.position, world);
        self.homed = [0, 1, 2].map(|axis| self.homed[axis] || axes[axis]);
    }

    /// The owner homes the printer with the pen out, raises Z, and fits the pen to touch the paper.
    fn home_by_owner(&mut self, world: &mut World) {
        let corner = world.table.travel_for_motors().min;
        let here = self.planner.position(world.now).xy() - corner.to_vector();
        self.planner.lift.set_by_hand(0.0);
        (self.modes.position, self.modes.shift) =
            (here.extend(-NOZZLE_ON_BED_MM), Position::zero());
        self.planner.renumber(self.modes.position, world);
        (self.homed, self.awaits_owner) = ([true; 3], false);
    }

    fn quick_stop(&mut self, world: &mut World) {
        self.planner.abort(world);
        self.steps.retain(|step| !matches!(step, MarlinStep::Move(..)));
        self.modes.position = self.planner.position(world.now);
    }

    fn is_busy(&self) -> bool {
        // Klipper does not say that it is busy.
        self.dialect == PrinterFirmware::Marlin
            && self.steps.back() == Some(&MarlinStep::Acknowledge)
    }
}

impl Controller for Marlin {
    fn receive(&mut self, byte: u8, world: &mut World) {
        if self.is_halted {
            world.complain(Complaint::Deaf);
        } else if self.boot_loader.swallows_byte(world) {
            self.wait_until = self.boot_loader.ends_at;
        } else {
            self.intake.receive(byte, world);
        }
    }

    fn run(&mut self, world: &mut World) {
        if self.awaits_owner {
            self.home_by_owner(world);
        }
        self.planner.run(world);
        while !self.is_halted && self.work(world) {}
        if !self.is_halted && self.is_busy() && self.keepalive <= world.now {
            self.keepalive = world.now + KEEPALIVE;
            let is_paused = self.steps.front() == Some(&MarlinStep::AwaitButton);
            world.reply(if is_paused {
                "echo:busy: paused for user\n"
            } else {
                "echo:busy: processing\n"
            });
        }
    }

    /// Waiting for the button counts as rest, so it says so only when the line wakes it.
    fn next_event(&self, now: Duration) -> Option<Duration> {
        let is_working = self.is_busy() && self.steps.front() != Some(&MarlinStep::AwaitButton);
        let timers = [
            Some(self.wait_until).filter(|&time| time > now),
            is_working.then_some(self.keepalive),
        ];
        earliest([self.planner.next_event(), earliest(timers)]).filter(|_| !self.is_halted)
    }

    fn show_progress(&mut self, world: &mut World) {
        self.planner.show_progress(world);
    }

    fn reboot(&mut self, world: &mut World) {
        self.planner.lose_power(world);
        self.boot_loader.start(world);
        (self.intake, self.modes) = (Intake::new(self.dialect), Interpreter::default());
        (self.homed, self.has_endstops) = ([false; 3], true);
        (self.idle_limit, self.moved_at) = (Some(IDLE_LIMIT), None);
        (self.output, self.is_halted) = (0.0, false);
        (self.steps, self.wait_until) = ([MarlinStep::Start].into(), self.boot_loader.ends_at);
    }

    fn pushed_by_hand(&mut self, world: &mut World) {
        self.planner.lift.set_by_hand(0.0);
        world.table.push_to_origin();
        if self.dialect == PrinterFirmware::Klipper {
            self.home_by_owner(world);
        }
    }

    fn pen_height(&self) -> f64 {
        self.planner.lift.height()
    }

    fn knock(&mut self, world: &mut World) {
        let has_idled = |since| self.idle_limit.is_some_and(|limit| world.now > since + limit);
        if self.moved_at.is_none_or(has_idled) {
            world.table.slip();
        }
    }

    fn press_button(&mut self) {
        self.steps.pop_front_if(|step| *step == MarlinStep::AwaitButton);
    }
}
