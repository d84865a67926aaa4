//! The controller's other clients: a web page, a pendant, a file on its card or another sender.

use super::GrblDriver;
use super::reply::{GrblReply, GrblState, StatusReport};
use crate::device::Firmware;
use crate::driver::axes::is_near;
use crate::driver::link::Wire;
use crate::driver::protocol::{IfBusy, LONGEST_HOLD_SECONDS};
use crate::driver::{Fault, Result};

/// What is left of a short move, or of a macro that runs at the start, is waited for.
const PATIENCE_SECONDS: f64 = 3.0;
const LONGEST_MACRO_SECONDS: f64 = 60.0;
/// A job reports Idle while it waits for its pen, so one such report proves nothing.
const CALM_SECONDS: f64 = 0.5;
const ANSWER_SECONDS: f64 = 1.5;

impl StatusReport {
    fn is_working(self) -> bool {
        self.runs_file || self.state == GrblState::Moving
    }

    fn is_held(self) -> bool {
        matches!(self.state, GrblState::Holding | GrblState::Held)
    }

    /// Why no other job may begin now, if none may.
    pub(super) fn occupied(self) -> Option<Fault> {
        match self.is_held() {
            _ if self.runs_file => Some(busy("another job, a file that it runs by itself")),
            true => Some(Fault::not_ready(
                "the plotter is on hold, perhaps in the middle of another job",
                "resume or stop that with its own buttons or its web page, or switch it off and on",
            )),
            false => self.is_working().then(|| busy("another job")),
        }
    }
}

pub(super) fn busy(job: &str) -> Fault {
    Fault::not_ready(format!("the plotter is busy with {job}"), "wait for that to end, or stop it")
}

impl GrblDriver {
    /// Makes sure that the reset which comes next ends no job but what is left of our own.
    pub(super) fn wait_until_free(
        &mut self,
        wire: &mut Wire,
        if_busy: IfBusy,
        has_booted: bool,
    ) -> Result<()> {
        let is_ours = if_busy == IfBusy::Wait;
        let patience = if is_ours { LONGEST_HOLD_SECONDS } else { PATIENCE_SECONDS };
        let mut status = self.watch(wire, patience, false)?;
        let is_alone = has_booted && !self.settings.family.is_successor()
            || self.gcode.firmware == Firmware::DrawCore;
        match status.state {
            _ if is_alone || status.is_working() => {}
            // On a serial line, a half line or a dwell of our own may be in the way.
            GrblState::Idle if !is_ours || wire.is_network() => {
                if !self.answers_lines(wire)? {
                    return Err(busy("another job"));
                }
                status = self.watch(wire, patience, self.settings.family.is_successor())?;
            }
            GrblState::Alarm if self.answers_lines(wire)? => {
                self.invalid_configuration(wire)?.map_or(Ok(()), Err)?;
            }
            _ => {}
        }
        // A machine that has not moved since it started holds no job.
        if status.state == GrblState::DoorOpen && self.machine_position(status) != Some([0.0; 3]) {
            return Err(self.open_door());
        }
        status.occupied().filter(|_| status.is_working() || !is_ours).map_or(Ok(()), Err)
    }

    /// Polls until the machine is at rest, or has worked for `patience` seconds, and gives the last
    /// report. If it has worked at all, or `is_wary`, the rest must last a while.
    pub(super) fn watch(
        &mut self,
        wire: &mut Wire,
        patience: f64,
        is_wary: bool,
    ) -> Result<StatusReport> {
        let (started, calm) = (wire.now(), CALM_SECONDS + self.gcode.servo_delay());
        let mut worked_at = is_wary.then_some(started);
        loop {
            let status = self.status(wire)?;
            // No file is ever ours.
            let patience = if status.runs_file { PATIENCE_SECONDS } else { patience };
            let is_over = match status.is_working() {
                true => wire.seconds_since(started) > patience,
                false => worked_at.is_none_or(|time| wire.seconds_since(time) >= calm),
            };
            if is_over {
                return Ok(status);
            }
            worked_at = status.is_working().then(|| wire.now()).or(worked_at);
            wire.discard(0.05)?;
        }
    }

    /// FluidNC may run a macro after a reset, an unlocking or a homing.
    pub(super) fn wait_out_macro(&mut self, wire: &mut Wire) -> Result<()> {
        let deadline = wire.after(LONGEST_MACRO_SECONDS);
        while wire.now() < deadline {
            // It begins just after the `ok`.
            wire.discard(0.03)?;
            if !self.status(wire)?.is_working() {
                return Ok(());
            }
        }
        Err(busy("another job"))
    }

    /// No line is answered while another client's line waits, as in a dwell.
    pub(super) fn answers_lines(&mut self, wire: &mut Wire) -> Result<bool> {
        let mut has_answered = false;
        // An answer may be lost, and a question that meets a half line is refused.
        for _ in 0..2 {
            self.write_line(wire, &self.fresh_query())?;
            let answer = wire.wait_for(ANSWER_SECONDS, |line| {
                self.settings.learn(line);
                Some(GrblReply::parse(line))
                    .filter(|it| matches!(it, GrblReply::Ok | GrblReply::Error(_)))
            })?;
            if answer == Some(GrblReply::Ok) {
                return Ok(true);
            }
            has_answered |= answer.is_some();
        }
        // After a line that stood still, the answers come late.
        self.report(wire, &mut |line| has_answered |= line == "ok")?;
        Ok(has_answered)
    }

    /// Ends our own job, and leaves the machine to the one who has it now.
    pub(super) fn give_way(&mut self, cause: &'static str) -> Fault {
        self.given_up_for = Some(cause);
        interference(cause)
    }

    /// With nothing of ours under way, any work is another's.
    pub(super) fn check_still_free(&mut self, status: StatusReport) -> Result<()> {
        // A line that others wrote may have started a macro.
        match status.is_working() && self.is_declared && self.settings.family.is_successor() {
            true => Err(self.give_way("another program has set the plotter to work")),
            false => Ok(()),
        }
    }

    /// A banner in mid-plot. A reset at rest keeps the count, which a restart puts to zero.
    pub(super) fn reset_or_restart(&mut self, wire: &mut Wire) -> Fault {
        let Some(rest) = self.seen_resting_at.filter(|_| self.settings.family.is_successor())
        else {
            return Fault::Restarted;
        };
        let now = self.hold(wire).ok().filter(|status| status.state != GrblState::Alarm);
        match now.and_then(|status| self.machine_position(status)) {
            Some(now) if is_near(&now, &rest) && libm::hypot(now[0], now[1]) > 1.0 => {
                interference("another program reset the controller, or a button did")
            }
            _ => Fault::Restarted,
        }
    }
}

pub(super) fn interference(cause: &str) -> Fault {
    Fault::halted(cause, "let nothing else use the machine during a plot")
}
