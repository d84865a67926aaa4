//! GRBL and its relatives. A line becomes steps, and no further line is read until they are done.

mod board;
mod check;
mod editor;
mod errors;
mod fluidnc;
mod homing;
mod lines;
mod others;
mod realtime;
mod report;
mod settings;

use std::time::Duration;

pub(super) use board::Grbl;
use board::{Countdowns, GrblMode, GrblStep, HoldCause, mode_at_power_on};
use editor::LineEditor;
pub(super) use homing::frame;
use others::Others;
pub(super) use settings::DollarSettings;

use penwalk_core::interpret::gcode::Cleaner;

use super::build::Flaw;
use super::clock::{earliest, seconds};
use super::models::grbl::Lineage;
use super::other_client::OtherClient;
use super::world::{Complaint, Controller, World};

const EEPROM_WRITE: Duration = Duration::from_millis(20);
const PLANNING_ON_AVR: Duration = Duration::from_millis(1);

impl Grbl {
    fn run_motors(&mut self, world: &mut World) {
        if !self.planner.run(world) {
            return;
        }
        let idle_delay = self.settings.get(settings::IDLE_DELAY);
        if idle_delay < 255.0 {
            self.busy_until = self.busy_until.max(world.now + seconds(idle_delay / 1000.0));
        }
        if self.hold.take_if(|hold| *hold == HoldCause::Jog).is_some() {
            self.planner.abort(world);
            self.steps.retain(|step| !matches!(step, GrblStep::Move(..)));
            self.modes.position = self.planner.position(world.now);
        }
        self.is_jogging = false;
    }

    /// Takes one step, or reads one byte. Returns false if there is nothing to do for now.
    fn work(&mut self, world: &mut World) -> bool {
        if world.now < self.busy_until {
            return false;
        }
        if self.report_due.take_if(|due| *due <= world.now).is_some() {
            let report = self.status_report(world.now);
            world.reply(report);
        }
        self.wait.take_if(|end| *end <= world.now);
        if self.report_due.is_some() || self.wait.is_some() || self.hold.is_some() {
            return false;
        }
        match self.steps.front().copied() {
            Some(GrblStep::Move(..)) if self.planner.room() == 0 => return false,
            Some(GrblStep::Drain) if !self.planner.is_done() => return false,
            Some(GrblStep::Acknowledge) | None if self.mode == GrblMode::Halted => return false,
            Some(step) => {
                self.steps.pop_front();
                self.take(step, world);
            }
            None if self.takes_others_line(world) => {}
            None => match self.received.pop_front() {
                Some(byte) => self.read(byte, world),
                None => return false,
            },
        }
        true
    }

    fn read(&mut self, byte: u8, world: &mut World) {
        if self.edits(byte, world) {
            return;
        }
        let before = std::mem::replace(&mut self.last_byte, byte);
        match byte {
            b'\n' if before == b'\r' && !self.flavor.is_avr => {}
            b'\n' | b'\r' => {
                let line = std::mem::take(&mut self.line);
                (self.cleaner, self.others.have_the_turn) = (Cleaner::default(), true);
                self.execute(&line, world);
            }
            _ if self.line.len() > self.flavor.longest_line => {}
            _ => self.line.extend(self.cleaner.keep(byte)),
        }
    }

    fn take(&mut self, step: GrblStep, world: &mut World) {
        match step {
            GrblStep::Move(to, speed) => {
                self.has_free_motors = false;
                self.planner.push(to, speed);
                self.run_motors(world);
                self.is_jogging &= self.planner.is_moving();
                if self.flavor.is_avr {
                    self.busy_until = world.now + PLANNING_ON_AVR;
                }
            }
            GrblStep::Drain => {}
            GrblStep::Wait(span) => self.wait = Some(world.now + span),
            GrblStep::Output(speed) => self.set_output(speed, world),
            GrblStep::WriteEeprom if self.flavor.is_avr => {
                self.busy_until = world.now + EEPROM_WRITE;
                self.deaf_until = self.busy_until;
            }
            GrblStep::WriteEeprom => {}
            GrblStep::ShowOffset => {
                (self.shown_offset, self.countdowns.offset) = (self.modes.work_offset(), 0);
            }
            GrblStep::Pause => self.begin_hold(HoldCause::Feed),
            GrblStep::SoftLimit => self.halt_at_limit(2, world),
            GrblStep::Started => {
                self.mode = mode_at_power_on(self.flavor, &self.settings, &self.build)
            }
            GrblStep::Homed(here) => {
                self.planner.renumber(here, world);
                (self.modes.position, self.mode) = (here, GrblMode::Ready);
                let [x, y, z] = self.build.homed_axes().map(u8::from);
                (self.homed_mask, self.has_homing_news) = (x + 2 * y + 4 * z, true);
            }
            GrblStep::Lock => self.mode = GrblMode::Alarm,
            GrblStep::Alarm(code) => self.raise_alarm(code, world),
            GrblStep::Say(message) => world.reply(self.flavor.message(message)),
            GrblStep::Acknowledge => self.acknowledge(world),
            GrblStep::Restart => self.restart(world),
        }
    }

    fn forget_line(&mut self) {
        (self.line, self.cleaner) = (Vec::new(), Cleaner::default());
    }

    fn restart(&mut self, world: &mut World) {
        let shift = self.modes.shift;
        self.modes = self.modes.restarted(self.planner.position(world.now));
        if self.flavor.family == Lineage::GrblHal {
            // It stores `G92`, which thus outlasts a reset and a power cut alike.
            self.modes.shift = shift;
        }
        self.received.clear();
        // An editor keeps its half line through a reset.
        if self.editor.is_none() {
            self.forget_line();
        }
        (self.others, self.has_free_motors) = (Others::default(), false);
        (self.last_error, self.report_due, self.hold) = (None, None, None);
        (self.is_jogging, self.feed_percent) = (false, 100);
        (self.shown_offset, self.countdowns) = (self.modes.work_offset(), Countdowns::default());
        world.reply(format!("\r\n{}\r\n", self.flavor.banner));
        if self.build.door_is_open {
            self.hold = Some(HoldCause::Door);
            world.reply(self.flavor.message("Check Door"));
        } else if self.build.limit_is_engaged {
            world.reply(self.flavor.message("Check Limits"));
        } else if self.is_misconfigured {
            world.reply(self.flavor.message("ERR: Configuration is invalid"));
        } else if self.mode == GrblMode::Alarm {
            world.reply(self.flavor.message("'$H'|'$X' to unlock"));
        }
    }
}

impl Controller for Grbl {
    fn receive(&mut self, byte: u8, world: &mut World) {
        let is_restarting =
            self.steps.back() == Some(&GrblStep::Restart) && self.mode != GrblMode::Starting;
        if self.others.have_taken_over {
            return;
        }
        if self.boot_loader.swallows_byte(world) {
            self.busy_until = self.boot_loader.ends_at;
        } else if world.now < self.deaf_until || is_restarting {
            // Probing a board that is still starting is no fault.
            if !is_restarting {
                world.complain(Complaint::Deaf);
            }
        } else if !self.obey_realtime(byte, world) {
            if self.received.len() < self.flavor.receive_buffer {
                self.received.push_back(byte);
            } else {
                world.complain(Complaint::Overflow);
            }
        }
    }

    fn run(&mut self, world: &mut World) {
        self.run_motors(world);
        while self.work(world) {}
    }

    fn next_event(&self, now: Duration) -> Option<Duration> {
        let timer = match self.busy_until > now {
            true => Some(self.busy_until),
            false => earliest([self.report_due, self.wait]),
        };
        earliest([timer, self.planner.next_event()])
    }

    fn show_progress(&mut self, world: &mut World) {
        self.planner.show_progress(world);
    }

    fn reboot(&mut self, world: &mut World) {
        self.planner.lose_power(world);
        if self.build.hangs {
            self.cut_output(world);
        }
        self.steps = [GrblStep::Restart].into();
        self.boot_loader.start(world);
        self.forget_line();
        self.editor = self.editor.take().map(|_| LineEditor::default());
        (self.homed_mask, self.others) = (0, Others::default());
        self.is_misconfigured = self.build.flaw == Some(Flaw::InvalidConfiguration);
        (self.hold, self.wait, self.report_due, self.output) = (None, None, None, 0.0);
        self.mode = mode_at_power_on(self.flavor, &self.settings, &self.build);
        self.busy_until = self.boot_loader.ends_at;
        if self.build.wifi_seconds > 0.0 {
            let joining = GrblStep::Wait(seconds(self.build.wifi_seconds));
            self.steps = [joining, GrblStep::Started, GrblStep::Restart].into();
            self.mode = GrblMode::Starting;
        }
    }

    fn pushed_by_hand(&mut self, world: &mut World) {
        self.planner.lift.set_by_hand(0.0);
        world.table.push_to_origin();
    }

    fn press_button(&mut self) {
        self.button_was_pressed = true;
    }

    fn hear_of_rate(&mut self, baud: Option<u32>, world: &mut World) {
        if baud == Some(1200) && self.build.has_native_usb {
            world.complain(Complaint::BootLoader);
        }
    }

    fn accept_connection(&mut self, world: &mut World) {
        self.greet_sender(world);
    }

    fn serve_other(&mut self, client: OtherClient<'_>, world: &mut World) {
        self.serve(client, world);
    }

    fn pen_height(&self) -> f64 {
        self.planner.lift.height()
    }

    fn knock(&mut self, world: &mut World) {
        if self.has_free_motors {
            world.table.slip();
        } else if self.settings.is_on(settings::HARD_LIMITS) {
            self.planner.abort(world);
            self.halt_at_limit(1, world);
            // Stopping dead costs steps. They go with the pen lifted, so that the ink stays clean.
            let was_down = world.table.pen_is_down();
            world.set_pen(false);
            world.table.slip();
            world.set_pen(was_down);
        }
    }
}
