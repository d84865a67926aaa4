//! A printer is only borrowed: what penwalk changes on it, and how that is put back.

use std::collections::BTreeSet;

use penwalk_core::geom::rounded;
use penwalk_core::interpret::gcode::{Extended, Shifter, in_capitals};

use super::controller::MarlinDriver;
use crate::driver::axes::{Axes, difference};
use crate::driver::link::Wire;
use crate::driver::protocol::Shared;
use crate::driver::{Fault, Result};

/// Klipper unhomes itself when it has been idle, so a wait adds this to its timeout. The odd
/// fraction lets the next command recognize what a killed one has left, and take it off again.
const LONGER_IDLE_SECONDS: f64 = 86_400.37;
/// Marlin does not tell its own timeout. This is the one that it comes with.
const USUAL_MARLIN_IDLE: &str = "M84 S120";
/// `RESUME` returns in a straight line to the place that is saved under this name. If the pen was
/// down there, that line would end across the drawing.
const SAVE_PAUSE: &str = "SAVE_GCODE_STATE NAME=PAUSE_STATE";
/// The way back from a parking place may be long and slow.
const PARKING_SECONDS: f64 = 60.0;

#[derive(Default)]
pub(super) struct Loan {
    has_begun: bool,
    /// Whether Klipper holds its modes and offsets as they were found.
    has_saved_modes: bool,
    /// The timeout that was found, while another is set.
    idle_timeout: Option<f64>,
    /// The commands that put back the limits of motion.
    limits: BTreeSet<String>,
    /// Where the controller's zero lay before a file's `G92`.
    shift: Option<Axes>,
    /// Whether a file's lines or the owner's commands have been sent.
    has_borrowed_lines: bool,
    /// Whether the last of those is one that may pause the printer.
    pub(super) may_pause: bool,
    /// Whether the end of a pause's moves has been asked for.
    is_draining: bool,
}

impl MarlinDriver {
    pub(super) fn save_modes(&mut self, wire: &mut Wire) -> Result<()> {
        match self.command(wire, "SAVE_GCODE_STATE NAME=penwalk", 0.0) {
            Err(Fault::Refused { .. }) => Ok(()),
            outcome => outcome.map(|()| self.loan.has_saved_modes = true),
        }
    }

    pub(super) fn restore_modes(&mut self, wire: &mut Wire) -> Result<()> {
        match std::mem::take(&mut self.loan.has_saved_modes) {
            true => self.inquire(wire, "RESTORE_GCODE_STATE NAME=penwalk", |_| true),
            false => Ok(()),
        }
    }

    /// Notes what `line`, which penwalk did not write, is about to change.
    pub(super) fn borrow_for(&mut self, wire: &mut Wire, line: &str) -> Result<()> {
        let packed = line.replace(' ', "");
        let is = |code: &str| {
            packed
                .strip_prefix(code)
                .is_some_and(|it| !it.starts_with(|c: char| c.is_ascii_digit()))
        };
        let extended = Extended::parse(line);
        self.loan.has_borrowed_lines = true;
        self.loan.may_pause =
            extended.is_some() || ["M25", "M125", "M226", "M600", "M601"].into_iter().any(is);
        if is("G92") && self.is_a_printer() {
            self.loan.shift = self.loan.shift.or(self.settings.shift);
        }
        if !self.settings.is_klipper() {
            let changed = self.settings.limits.iter().filter(|(code, _)| is(code));
            self.loan.limits.extend(changed.map(|(_, command)| command.clone()));
        } else if (is("M204") || extended.is_some()) && self.loan.limits.is_empty() {
            // Any macro may set them.
            self.read_limits(wire)?;
            self.loan.limits.extend(self.settings.limits.values().cloned());
        }
        Ok(())
    }

    fn read_limits(&mut self, wire: &mut Wire) -> Result<()> {
        self.settings.limits.clear();
        let query = if self.settings.is_klipper() { "SET_VELOCITY_LIMIT" } else { "M503" };
        self.inquire(wire, query, |it| !it.settings.limits.is_empty())
    }

    fn read_idle_timeout(&mut self, wire: &mut Wire) -> Result<Option<f64>> {
        self.settings.idle_timeout = None;
        self.inquire(wire, "SET_IDLE_TIMEOUT", |it| it.settings.idle_timeout.is_some())?;
        Ok(self.settings.idle_timeout)
    }

    /// Takes back what a command that was killed during a wait has left.
    pub(super) fn mend_after_kill(&mut self, wire: &mut Wire) -> Result<()> {
        let found = self.read_idle_timeout(wire)?.map(|it| rounded(it - LONGER_IDLE_SECONDS));
        match found.filter(|seconds| *seconds >= 1.0 && seconds.fract() == 0.0) {
            Some(seconds) => {
                self.command(wire, &idle_command(seconds), 0.0)?;
                self.inquire(wire, "CLEAR_PAUSE", |_| true)
            }
            None => Ok(()),
        }
    }

    /// A plotter without switches keeps holding, since it would lose its origin.
    pub(super) fn let_motors_idle(&mut self, wire: &mut Wire) -> Result<()> {
        let is_due = std::mem::take(&mut self.holds_motors) && self.is_a_printer();
        self.tidy(wire, is_due.then(|| USUAL_MARLIN_IDLE.into()))
    }

    /// Sends `commands` even to a printer that will answer them only after someone else's job.
    fn tidy(&mut self, wire: &mut Wire, commands: impl IntoIterator<Item = String>) -> Result<()> {
        let mut patience = if self.others.is_taken { 0.5 } else { 5.0 };
        for command in commands {
            let since = wire.now();
            self.send_line(wire, &command)?;
            while self.unanswered.is_some() && wire.seconds_since(since) < patience {
                if let Err(
                    fault @ (Fault::Disconnected(_) | Fault::OffNetwork(_) | Fault::Restarted),
                ) = self.poll(wire, None, 0.0)
                {
                    return Err(fault);
                }
            }
            patience = if self.unanswered.is_some() { 0.0 } else { patience };
        }
        Ok(())
    }

    /// A servo is no part of a print, so the pen can still be taken off the paper.
    fn lift_by_servo(&self) -> Option<String> {
        let is_servo = self.gcode.pen_stroke().is_some_and(|it| !it.is_axis);
        (is_servo && self.others.is_taken && self.loan.has_begun)
            .then(|| in_capitals(&self.gcode.pen_up))
    }

    /// Says whether Z is as it was left. A file's own `G92` goes on counting.
    fn check_afresh(&mut self, wire: &mut Wire) -> Result<bool> {
        self.check_is_free(wire)?;
        let shift = self.settings.shift;
        let keeps_mark = !self.is_a_printer() || self.keeps_mark(wire)?;
        if self.loan.shift.is_some() {
            self.settings.shift = shift;
        }
        Ok(keeps_mark)
    }

    fn take_back_pause(&mut self) -> Option<String> {
        self.others.is_awaited = false;
        let is_paused = std::mem::take(&mut self.others.is_paused);
        (is_paused && self.settings.is_klipper()).then(|| "CLEAR_PAUSE".into())
    }

    /// Marlin cannot save its modes, so those that a file has changed are set to the usual ones.
    fn undo_file(&mut self, wire: &mut Wire) -> Result<()> {
        let Shifter { is_relative, in_inches } = self.frame.shifter;
        let modes = [(is_relative, "G90"), (in_inches, "G21")];
        self.tidy(wire, modes.into_iter().filter(|it| it.0).map(|it| it.1.into()))?;
        self.frame.shifter = Shifter::default();
        if let Some(found) = self.loan.shift.take().filter(|_| !self.settings.is_klipper()) {
            let report = self.report(wire)?;
            self.read_shift(wire)?;
            let [x, y, z] = difference(self.in_machine(report), found).map(rounded);
            self.command(wire, &format!("G92 X{x} Y{y} Z{z}"), 0.0)?;
        }
        Ok(())
    }
}

impl Shared for MarlinDriver {
    fn begin_work(&mut self, wire: &mut Wire) -> Result<bool> {
        self.unanswered = None;
        self.overhear(wire, 0.0)?;
        self.others.is_paused = false;
        let keeps_mark = self.check_afresh(wire)?;
        if self.settings.is_klipper() {
            self.save_modes(wire)?;
        }
        (self.others.is_listening, self.loan.has_begun) = (true, true);
        Ok(keeps_mark)
    }

    fn accelerations(&mut self, wire: &mut Wire) -> Result<Option<[f64; 2]>> {
        self.read_limits(wire)?;
        Ok(self.settings.accelerations)
    }

    fn set_accelerations(&mut self, wire: &mut Wire, [print, travel]: [f64; 2]) -> Result<()> {
        self.inquire(wire, &format!("M204 P{print} T{travel}"), |_| true)?;
        self.read_limits(wire)
    }

    fn end_work(&mut self, wire: &mut Wire) -> Result<()> {
        let is_free = self.begin_to_halt().is_ok() && self.unanswered.is_none();
        let pause = self.take_back_pause().filter(|_| is_free);
        let timeout = self.loan.idle_timeout.take().map(idle_command);
        let commands = [self.lift_by_servo(), timeout, pause].into_iter().flatten();
        let commands = Vec::from_iter(commands.chain(std::mem::take(&mut self.loan.limits)));
        if !self.others.is_down {
            self.tidy(wire, commands)?;
        }
        // A print has set modes of its own by now.
        if is_free && self.unanswered.is_none() {
            let has_borrowed_lines = self.loan.has_borrowed_lines;
            if has_borrowed_lines {
                self.undo_file(wire)?;
                self.mark_again(wire).ok();
            }
            self.restore_modes(wire)?;
            if has_borrowed_lines && self.is_a_printer() {
                self.read_shift(wire)?;
            }
        }
        self.loan = Loan::default();
        Ok(())
    }

    fn stand_by(&mut self, wire: &mut Wire) -> Result<bool> {
        if self.settings.is_klipper() {
            if self.others.is_paused {
                self.inquire(wire, SAVE_PAUSE, |_| true)?;
            }
            if self.loan.has_borrowed_lines {
                self.mark_again(wire)?;
            }
            if self.loan.idle_timeout.is_none()
                && let Some(found) = self.read_idle_timeout(wire)?
            {
                self.loan.idle_timeout = Some(found);
                self.command(wire, &idle_command(found.ceil() + LONGER_IDLE_SECONDS), 0.0)?;
            }
        }
        self.heed()?;
        self.others.is_awaited = self.others.is_paused;
        Ok(self.others.is_paused)
    }

    fn go_on(&mut self, wire: &mut Wire) -> Result<bool> {
        self.overhear(wire, 0.0)?;
        // The user has gone on from here, while the printer still counts as paused.
        if self.others.is_awaited
            && let Some(command) = self.take_back_pause()
        {
            self.inquire(wire, &command, |_| true)?;
        }
        self.heed()?;
        let keeps_mark = self.check_afresh(wire)?;
        if let Some(found) = self.loan.idle_timeout {
            self.command(wire, &idle_command(found), 0.0)?;
            self.loan.idle_timeout = None;
        }
        Ok(keeps_mark)
    }

    fn waits_for_user(&self) -> bool {
        self.others.waits_for_user
    }

    fn has_yielded(&mut self, wire: &mut Wire) -> Result<bool> {
        if self.unanswered.is_some() {
            match self.poll(wire, None, PARKING_SECONDS) {
                // That line will be sent again anyway.
                Ok(_) | Err(Fault::Refused { .. }) => {}
                Err(fault) => return Err(fault),
            }
        } else if std::mem::take(&mut self.loan.is_draining) {
            self.read_shift(wire)?;
            return Ok(true);
        } else {
            if self.settings.is_klipper() && self.others.is_paused {
                self.inquire(wire, SAVE_PAUSE, |_| true)?;
            }
            self.send_line(wire, "M400")?;
            self.loan.is_draining = true;
        }
        self.others.forget_pause();
        self.heed().map(|()| false)
    }
}

fn idle_command(seconds: f64) -> String {
    format!("SET_IDLE_TIMEOUT TIMEOUT={}", rounded(seconds))
}
