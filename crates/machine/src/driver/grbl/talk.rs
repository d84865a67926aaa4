//! Talking to GRBL outside a stream: finding it, asking it things, and stopping it cleanly.

use super::GrblDriver;
use super::reply::{GrblError, GrblReply, GrblState, StatusReport};
use super::settings::GrblKind;
use crate::driver::axes::{Axes, difference};
use crate::driver::link::Wire;
use crate::driver::protocol::{BOOT_LOADER_SECONDS, IfBusy, LONGEST_HOLD_SECONDS};
use crate::driver::{Fault, Result};
use crate::encode::Chunk;

const SOFT_RESET: [u8; 1] = [0x18];
/// FluidNC may try for a network several times.
const LONGEST_START_SECONDS: f64 = 60.0;

impl GrblDriver {
    /// Waits for the controller, which opening the port may have restarted. Says whether it did.
    pub(super) fn find(&mut self, wire: &mut Wire) -> Result<bool> {
        let (mut restarted, started) = (false, wire.now());
        // Only a controller that is locked by a limit alarm ignores `?` for so long. The long
        // silences let a boot loader that was disturbed run out.
        let mut probes = [
            (&b""[..], BOOT_LOADER_SECONDS),
            (b"?", 0.4),
            (b"?", 3.0),
            (&SOFT_RESET, 0.2),
            (b"?", 3.0),
        ]
        .into_iter();
        let (mut is_starting, mut is_banner_owed) = (false, false);
        loop {
            let is_patient = is_starting && wire.seconds_since(started) < LONGEST_START_SECONDS;
            let next = if is_patient { Some((&b"?"[..], 1.0)) } else { probes.next() };
            let Some((probe, seconds)) = next else { return Err(wire.diagnose("GRBL")) };
            wire.write(probe)?;
            is_banner_owed |= probe == SOFT_RESET;
            let news = wire.wait_for(seconds, |line| {
                self.settings.learn(line);
                // FluidNC tells of each step as it starts.
                is_starting |= line.starts_with("[MSG:INFO");
                match GrblReply::parse(line) {
                    GrblReply::Status(StatusReport { state: GrblState::Starting, .. }) => {
                        (is_starting, restarted) = (true, true);
                        None
                    }
                    reply => Some(reply)
                        .filter(|it| matches!(it, GrblReply::Status(_) | GrblReply::Banner)),
                }
            })?;
            match news {
                // After a stall, an old question's answer comes before the banner of the reset.
                Some(GrblReply::Status(_)) if is_banner_owed => {
                    let is_banner = |line: &str| {
                        matches!(GrblReply::parse(line), GrblReply::Banner).then_some(())
                    };
                    return Ok(wire.wait_for(1.0, is_banner)?.is_some() || restarted);
                }
                Some(GrblReply::Status(_)) => return Ok(restarted),
                // It is awake now, so it may be asked until it answers.
                Some(_) => (is_starting, restarted, is_banner_owed) = (true, true, false),
                None => {}
            }
        }
    }

    /// An error that comes of the machine's state is no fault of the line, nor of the cable.
    pub(super) fn refused(&mut self, chunk: Option<&Chunk>, refusal: GrblError) -> Fault {
        let remark = self.settings.remark.take().filter(|_| refusal.remedy.is_some());
        Fault::refused(chunk, with_remark(refusal.reason, remark)).with_remedy(refusal.remedy)
    }

    pub(super) fn open_door(&mut self) -> Fault {
        Fault::not_ready(
            with_remark("the safety door is open".into(), self.settings.remark.take()),
            "close it and press the machine's resume button; if it has no door, the door's input is inverted ($14)",
        )
    }

    pub(super) fn status(&mut self, wire: &mut Wire) -> Result<StatusReport> {
        for _ in 0..6 {
            wire.write("?")?;
            let news = wire.wait_for(0.5, |line| {
                if line == "ok" {
                    self.button.takes_ok();
                }
                Some(GrblReply::parse(line))
                    .filter(|reply| matches!(reply, GrblReply::Status(_) | GrblReply::Banner))
            })?;
            match news {
                Some(GrblReply::Status(status)) => return Ok(self.remember_offset(status)),
                Some(_) => return Err(Fault::Restarted),
                None => {}
            }
        }
        Err(Fault::Silent)
    }

    pub(super) fn remember_offset(&mut self, status: StatusReport) -> StatusReport {
        let between =
            status.machine.zip(status.work).map(|(machine, work)| difference(machine, work));
        self.offset = status.offset.or(between).or(self.offset);
        status
    }

    /// Polls until a report has carried the work offset, as every tenth one does.
    pub(super) fn status_with_offset(&mut self, wire: &mut Wire) -> Result<StatusReport> {
        self.offset = None;
        let mut status = self.status(wire)?;
        for _ in 0..32 {
            if self.offset.is_none() {
                wire.discard(0.02)?;
                status = self.status(wire)?;
            }
        }
        Ok(status)
    }

    pub(super) fn in_mm(&self, reported: Axes) -> Axes {
        reported.map(|value| value * self.settings.mm_per_reported_unit())
    }

    pub(super) fn machine_position(&self, status: StatusReport) -> Option<Axes> {
        let from_work =
            || Some(difference(status.work?, self.offset.unwrap_or_default().map(|mm| -mm)));
        status.machine.or_else(from_work).map(|reported| self.in_mm(reported))
    }

    pub(super) fn wait_while_moving(&mut self, wire: &mut Wire, if_busy: IfBusy) -> Result<()> {
        let deadline = wire.after(if if_busy == IfBusy::Wait { LONGEST_HOLD_SECONDS } else { 3.0 });
        while self.status(wire)?.state == GrblState::Moving {
            if wire.now() > deadline {
                return Err(Fault::not_ready(
                    "the plotter is busy with another job",
                    "wait for that to end, or stop it",
                ));
            }
            wire.discard(0.2)?;
        }
        Ok(())
    }

    /// Brakes to a halt, so that a reset keeps the position. Gives the last report.
    pub(super) fn hold(&mut self, wire: &mut Wire) -> Result<StatusReport> {
        let mut last: Option<StatusReport> = None;
        for _ in 0..100 {
            wire.write("!")?;
            let status = self.status(wire)?;
            let still = last.is_some_and(|last| {
                (last.state, last.machine, last.work) == (status.state, status.machine, status.work)
            });
            match status.state {
                GrblState::Moving => {}
                GrblState::Holding if !still => {}
                _ => return Ok(status),
            }
            last = Some(status);
            wire.discard(0.1)?;
        }
        Err(Fault::halted("the plotter does not stop when told to", "switch it off"))
    }

    /// Empties every buffer, a half line included, which a newline would have run.
    pub(super) fn reset(&mut self, wire: &mut Wire) -> Result<()> {
        wire.write(SOFT_RESET)?;
        self.button.forget();
        self.is_declared = false;
        // FluidNC's banner may be changed or missing, so its absence is no fault.
        wire.wait_for(2.0, |line| {
            self.settings.learn(line);
            (GrblReply::parse(line) == GrblReply::Banner).then_some(())
        })?;
        // Startup lines are answered too.
        wire.wait_for(0.1, |line| {
            self.settings.learn(line);
            None::<()>
        })?;
        Ok(())
    }

    /// A DrawCore's maker ends lines with a carriage return.
    pub(super) fn line_end(&self) -> u8 {
        if self.settings.family == GrblKind::DrawCore { b'\r' } else { b'\n' }
    }

    /// Takes in the answer about the button, if one is on its way.
    pub(super) fn close_question(&mut self, wire: &mut Wire) -> Result<()> {
        if self.button.is_open() {
            wire.wait_for(0.3, |line| {
                self.was_pressed |= line == "1";
                (line == "ok").then_some(())
            })?;
            self.button.forget();
        }
        Ok(())
    }

    /// Sends one line and waits for its answer.
    pub(super) fn command(&mut self, wire: &mut Wire, text: &str, seconds: f64) -> Result<()> {
        self.close_question(wire)?;
        wire.write([text.as_bytes(), &[self.line_end()]].concat())?;
        let answer = wire.wait_for(seconds, |line| {
            self.settings.learn(line);
            match GrblReply::parse(line) {
                GrblReply::Ok => Some(Ok(())),
                GrblReply::Error(refusal) => {
                    Some(Err(self.refused(Some(&Chunk::new(text)), refusal)))
                }
                GrblReply::Alarm { reason, position_kept } => {
                    Some(Err(Fault::Alarm { reason, position_kept }))
                }
                GrblReply::Banner => Some(Err(Fault::Restarted)),
                GrblReply::Status(_) | GrblReply::Other => None,
            }
        })?;
        answer.unwrap_or(Err(Fault::Silent))
    }

    /// Sends a query that not every firmware knows.
    pub(super) fn inquire(&mut self, wire: &mut Wire, query: &str) -> Result<()> {
        match self.command(wire, query, 3.0) {
            // grblHAL repeats an error until it gets an empty line.
            Err(Fault::Refused { .. }) => self.command(wire, "", 3.0),
            other => other,
        }
    }
}

fn with_remark(reason: String, remark: Option<String>) -> String {
    match remark {
        Some(remark) => format!("{reason}, and it says \"{remark}\""),
        None => reason,
    }
}
