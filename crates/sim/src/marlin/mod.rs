//! A 3D printer's firmware: Marlin 2, built without the emergency parser, or Klipper.

mod board;
mod commands;
mod intake;
mod klipper;
mod others;
mod polargraph;
mod report;
mod toolhead;

use std::time::Duration;

pub(super) use board::Marlin;
use penwalk_core::interpret::gcode::{Interpreter, Position};
pub(super) use polargraph::WALL;

use super::clock::earliest;
use super::models::PrinterFirmware;
use super::other_client::OtherClient;
use super::world::{Complaint, Controller, World};
use board::{MarlinStep, usual_idle_limit};
use commands::{NOZZLE_ON_BED_MM, on_axes};
use intake::Intake;

const KEEPALIVE: Duration = Duration::from_secs(2);

impl Marlin {
    /// Returns false if there is nothing to do for now.
    fn work(&mut self, world: &mut World) -> bool {
        // These two act as soon as they are read, which takes room in the queue.
        match self.intake.read(world) {
            Some("M112") if self.dialect == PrinterFirmware::Klipper => {
                self.intake.commands.pop_back();
                self.shut_down(world);
            }
            Some("M112") => {
                self.kill(world);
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
            return self.take_turn(world);
        };
        let is_queued = self.dialect == PrinterFirmware::Klipper;
        match step {
            _ if world.now < self.wait_until => return false,
            MarlinStep::AwaitButton => return false,
            MarlinStep::Move(..) | MarlinStep::AwaitRoom if self.is_full(world.now) => {
                return false;
            }
            MarlinStep::Drain if !self.is_done(world.now) => return false,
            MarlinStep::Drain | MarlinStep::AwaitRoom | MarlinStep::End => {}
            MarlinStep::Move(to, speed) if is_queued => {
                let from = self.klippy.toolhead.last_target().unwrap_or(to);
                self.queue(step, (to - from).length() / speed, world);
            }
            MarlinStep::Wait(span) => self.queue(step, span.as_secs_f64(), world),
            MarlinStep::Servo(_) if is_queued => self.queue(step, 0.0, world),
            MarlinStep::Say(words) => world.reply(words),
            MarlinStep::Move(to, speed) => {
                self.moved_at = Some(world.now);
                self.planner.push(to, Some(speed));
                self.planner.run(world);
            }
            MarlinStep::Block(span) => self.wait_until = world.now + span,
            MarlinStep::Output(power) => {
                self.planner.lift.spindle(std::mem::replace(&mut self.output, power), power, world);
            }
            MarlinStep::Servo(angle) => {
                self.planner.show_progress(world);
                self.planner.lift.servo(angle, world);
            }
            MarlinStep::Homed(axes) => self.mark_homed(axes, world),
            MarlinStep::FreeMotors => self.let_go(),
            MarlinStep::Report => world.reply(self.position_report(world.now)),
            MarlinStep::Acknowledge => {
                let command = self.intake.commands.pop_front().unwrap_or_default();
                world.reply(self.acknowledgment(&command));
            }
            MarlinStep::Start => world.reply(match self.dialect {
                PrinterFirmware::Marlin => "start\necho:Marlin 2.1.2\n",
                PrinterFirmware::Klipper => {
                    "// Klipper state: Disconnect\n// Klipper state: Ready\n"
                }
            }),
        }
        self.steps.pop_front();
        true
    }

    /// Starts the next command, if any client has one. Klipper carries out all that the sender
    /// wrote at one go before it turns to another, and a file's lines come last.
    fn take_turn(&mut self, world: &mut World) -> bool {
        let is_writing = world.line.unsent() > 0 || self.intake.has_unread_bytes();
        let command = self.intake.commands.front().cloned();
        self.serves_sender &=
            self.dialect == PrinterFirmware::Klipper && (is_writing || command.is_some());
        if self.forgets_home_when_freed() && self.has_idled(world.now) {
            self.let_go();
        }
        if !self.serves_sender
            && let Some(script) = self.others.scripts.pop_front()
        {
            self.run_script(&script, world);
        } else if let Some(command) = command {
            self.serves_sender = true;
            self.execute(&command, world);
            self.steps.push_back(MarlinStep::Acknowledge);
            return true;
        } else if !self.serves_sender
            && let Some(line) = self.others.next_printed_line(world)
        {
            self.execute(line, world);
        } else {
            return false;
        }
        self.steps.push_back(MarlinStep::End);
        true
    }

    fn queue(&mut self, step: MarlinStep, seconds: f64, world: &mut World) {
        self.moved_at = Some(world.now);
        self.klippy.toolhead.push(step, seconds);
        self.klippy.toolhead.run(&mut self.planner, world);
    }

    fn is_full(&self, now: Duration) -> bool {
        self.planner.room() == 0
            || self.dialect == PrinterFirmware::Klipper
                && self.klippy.toolhead.is_full(&self.planner, now)
    }

    fn is_done(&self, now: Duration) -> bool {
        self.planner.is_done() && self.klippy.toolhead.is_done(now)
    }

    fn has_idled(&self, now: Duration) -> bool {
        self.moved_at.zip(self.idle_limit).is_some_and(|(since, limit)| now > since + limit)
    }

    fn forgets_home_when_freed(&self) -> bool {
        self.dialect == PrinterFirmware::Klipper || self.build.is_polargraph
    }

    fn home(&self) -> Position {
        if self.build.is_polargraph { polargraph::HOME } else { Position::zero() }
    }

    fn let_go(&mut self) {
        self.moved_at = None;
        self.homed = self.homed.map(|is_homed| is_homed && !self.forgets_home_when_freed());
    }

    fn mark_homed(&mut self, axes: [bool; 3], world: &mut World) {
        let cleared = |at| on_axes(axes, self.home(), at);
        self.planner.renumber(cleared(self.planner.position(world.now)), world);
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

    fn kill(&mut self, world: &mut World) {
        self.planner.abort(world);
        world.reply("Error:Printer halted. kill() called!\n");
        self.is_halted = true;
    }

    fn quick_stop(&mut self, world: &mut World) {
        self.planner.abort(world);
        self.steps.retain(|step| !matches!(step, MarlinStep::Move(..)));
        self.modes.position = self.planner.position(world.now);
    }

    fn is_busy(&self) -> bool {
        // Klipper does not say that it is busy.
        self.dialect == PrinterFirmware::Marlin
            && matches!(self.steps.back(), Some(MarlinStep::Acknowledge | MarlinStep::End))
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
        if !self.is_done(world.now) {
            self.moved_at = Some(world.now);
        }
        self.planner.run(world);
        self.klippy.toolhead.run(&mut self.planner, world);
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

    /// Waiting for the button after `M0` counts as rest, so it says so only when the line wakes it.
    fn next_event(&self, now: Duration) -> Option<Duration> {
        let is_stopped =
            self.steps.front() == Some(&MarlinStep::AwaitButton) && self.steps.len() == 2;
        let is_working = self.is_busy() && !is_stopped;
        let timers = [
            Some(self.wait_until).filter(|&time| time > now),
            is_working.then_some(self.keepalive),
            self.klippy.toolhead.next_event(now),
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
        (self.homed, self.has_endstops, self.modes.position) = ([false; 3], true, self.home());
        (self.idle_limit, self.moved_at) = (Some(usual_idle_limit(self.dialect)), None);
        (self.others, self.klippy, self.nozzle_target) = Default::default();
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

    /// A pseudo-terminal passes on a line whole or not at all.
    fn lose_sender(&mut self) {
        if self.dialect == PrinterFirmware::Klipper {
            self.intake.drop_unfinished_line();
        }
    }

    fn pen_height(&self) -> f64 {
        self.planner.lift.height()
    }

    fn knock(&mut self, world: &mut World) {
        if self.moved_at.is_none() || self.has_idled(world.now) {
            world.table.slip();
        }
    }

    fn serve_other(&mut self, client: OtherClient<'_>, world: &mut World) {
        let OtherClient::Sends(script) = client else { return };
        let dialect = self.dialect;
        match dialect {
            PrinterFirmware::Klipper if script == "M112" => self.shut_down(world),
            PrinterFirmware::Marlin if script == "M112" => self.kill(world),
            PrinterFirmware::Marlin if self.choose_in_menu(script, world) => {}
            _ => self.others.scripts.push_back(script.into()),
        }
    }

    fn press_button(&mut self) {
        self.steps.pop_front_if(|step| *step == MarlinStep::AwaitButton);
    }
}
