//! Talking to GRBL outside a stream: finding it, asking it things, and stopping it cleanly.

use super::reply::{GrblReply, GrblState, StatusReport};
use super::settings::GrblKind;
use super::{GrblDriver, codes, complaints};
use crate::driver::axes::{Axes, difference};
use crate::driver::link::{EDITOR_OFF, NETWORK_SILENCE_SECONDS, Wire};
use crate::driver::protocol::{BOOT_LOADER_SECONDS, Protocol};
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
        let probes: &[(&[u8], f64)] = match wire.is_network() {
            // A network that is only slow must not bring a reset to another's job.
            true => &[(b"?", 1.0), (b"?", NETWORK_SILENCE_SECONDS)],
            false => &[
                (b"", BOOT_LOADER_SECONDS),
                (b"?", 0.4),
                (b"?", 3.0),
                (&SOFT_RESET, 0.2),
                (b"?", 3.0),
            ],
        };
        let mut probes = probes.iter().copied();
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
                // grblHAL greets each client of its network port.
                Some(_) if wire.is_network() => {}
                // It is awake now, so it may be asked until it answers.
                Some(_) => (is_starting, restarted, is_banner_owed) = (true, true, false),
                None => {}
            }
        }
    }

    /// An error that comes of the machine's state is no fault of the line, nor of the cable.
    pub(super) fn refused(&mut self, chunk: Option<&Chunk>, code: &str) -> Fault {
        let remedy = codes::remedy(code);
        let remark = self.settings.remark.take().filter(|_| remedy.is_some());
        Fault::refused(chunk, with_remark(self.settings.family.error(code), remark))
            .with_remedy(remedy)
    }

    pub(super) fn alarm(&mut self, wire: &Wire, code: &str) -> Fault {
        Fault::Alarm {
            reason: with_remark(self.settings.family.alarm(code), self.complaints.take_fresh(wire)),
            position_kept: codes::keeps_position(code),
        }
    }

    pub(super) fn open_door(&mut self) -> Fault {
        Fault::not_ready(
            with_remark("the safety door is open".into(), self.settings.remark.take()),
            "close it and press the machine's resume button; if it has no door, the door's input is inverted ($14)",
        )
    }

    pub(super) fn status(&mut self, wire: &mut Wire) -> Result<StatusReport> {
        self.report(wire, &mut |_| {})
    }

    /// Asks for a status report, and passes on the lines that come before it.
    pub(super) fn report(
        &mut self,
        wire: &mut Wire,
        hear: &mut dyn FnMut(&str),
    ) -> Result<StatusReport> {
        // On a network, the time of silence is up before these are.
        let seconds = if wire.is_network() { 1.0 } else { 0.5 };
        for _ in 0..6 {
            wire.write("?")?;
            let news = wire.wait_for(seconds, |line| {
                self.settings.learn_homed_axes(&line.to_ascii_lowercase());
                hear(line);
                if line == "ok" {
                    self.button.takes_ok();
                }
                Some(GrblReply::parse(line))
                    .filter(|reply| matches!(reply, GrblReply::Status(_) | GrblReply::Banner))
            })?;
            match news {
                Some(GrblReply::Status(status)) => return Ok(self.remember_offset(status)),
                Some(_) => return Err(Fault::Restarted),
                None => wire.check_network()?,
            }
        }
        Err(wire.silence())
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
                // This report may have been on its way since before the hold.
                _ if wire.is_network() && !still => {}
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
        // FluidNC's banner may be changed or missing, so its absence is no fault. It comes only
        // when the spindle has been given its time to stop.
        let is_fluidnc = self.settings.family == GrblKind::FluidNc;
        let delay = self.gcode.servo_delay().max(if is_fluidnc { 2.0 } else { 0.0 });
        wait_asking(wire, 2.0 + delay, |line| {
            self.settings.learn(line);
            (GrblReply::parse(line) == GrblReply::Banner).then_some(())
        })?;
        // Startup lines are answered too.
        wire.wait_for(0.1, |line| {
            self.settings.learn(line);
            None::<()>
        })?;
        // The banner may have been its first word.
        if self.settings.family == GrblKind::FluidNc {
            // The editor, and any half line in it, outlast a reset. What is answered before this
            // question was left over, and must not pass for the answer to a later line.
            self.write_line(wire, &self.fresh_query())?;
            let mut is_own = false;
            wait_asking(wire, 3.0 + 2.0 * delay, |line| {
                is_own |= line.contains("[VER:");
                (is_own && line == "ok").then_some(())
            })?;
            self.wait_out_macro(wire)?;
        }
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

    pub(super) fn write_line(&self, wire: &mut Wire, text: &str) -> Result<()> {
        wire.write([text.as_bytes(), &[self.line_end()]].concat())
    }

    /// Sends one line, which may be sent twice, and waits for its answer.
    pub(super) fn command(&mut self, wire: &mut Wire, text: &str, seconds: f64) -> Result<()> {
        let Some(words) = self.exchange(wire, text, seconds, &mut |_| {})? else { return Ok(()) };
        // A complaint about another client's line would not come again.
        match self.exchange(wire, text, seconds, &mut |_| {})? {
            Some(again) if again == words => Err(complaints::refusal(&Chunk::new(text), &words)),
            _ => Ok(()),
        }
    }

    /// Sends one line, and passes on all that comes until its `ok`. Gives the complaint before that.
    pub(super) fn exchange(
        &mut self,
        wire: &mut Wire,
        text: &str,
        seconds: f64,
        hear: &mut dyn FnMut(&str),
    ) -> Result<Option<String>> {
        self.close_question(wire)?;
        // What it said before was about something else.
        self.complaints.take_fresh(wire);
        self.settings.remark = None;
        self.write_line(wire, text)?;
        let least = if wire.is_network() { NETWORK_SILENCE_SECONDS } else { 0.0 };
        let deadline = wire.after(seconds.max(least));
        while wire.now() < deadline {
            let Some(line) = wire.line(wire.after(1.0).min(deadline))? else {
                // Only FluidNC is sure to report while it homes.
                if self.settings.family == GrblKind::FluidNc {
                    keep_in_touch(wire)?;
                }
                continue;
            };
            self.settings.learn(&line);
            hear(&line);
            match GrblReply::parse(&line) {
                GrblReply::Ok => return Ok(self.complaints.take_fresh(wire)),
                GrblReply::Error(code) => return Err(self.refused(Some(&Chunk::new(text)), &code)),
                GrblReply::Alarm(code) => return Err(self.alarm(wire, &code)),
                GrblReply::Complaint(words) => self.complaints.hear(words, wire),
                GrblReply::Banner => return Err(Fault::Restarted),
                GrblReply::Status(_) | GrblReply::Other => {}
            }
        }
        if !self.settings.family.is_successor() {
            return Err(wire.silence());
        }
        Err(match self.status(wire)?.occupied() {
            Some(_) => self.give_way("another program has put the plotter on hold, or to work"),
            None => Fault::Silent,
        })
    }

    pub(super) fn unlock(&mut self, wire: &mut Wire) -> Result<()> {
        if self.status(wire)?.state == GrblState::Alarm {
            self.is_declared = false;
            self.command(wire, "$X", 3.0)?;
            self.wait_out_macro(wire)?;
        }
        Ok(())
    }

    /// The machine position, at rest.
    pub(super) fn place(&mut self, wire: &mut Wire) -> Result<Axes> {
        Ok(self.position(wire)?.unwrap_or_default())
    }

    /// `$I`, which also spoils any half line, or drops it where FluidNC's editor holds it.
    pub(super) fn fresh_query(&self) -> String {
        let is_known_to_lack_one =
            matches!(self.settings.family, GrblKind::GrblHal | GrblKind::DrawCore);
        format!("{}$I", if is_known_to_lack_one { "" } else { EDITOR_OFF })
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

/// Waits for a line that `pick` accepts, and keeps in touch meanwhile.
fn wait_asking(
    wire: &mut Wire,
    seconds: f64,
    mut pick: impl FnMut(&str) -> Option<()>,
) -> Result<()> {
    let deadline = wire.after(seconds);
    while wire.now() < deadline {
        let left = deadline.saturating_sub(wire.now()).as_secs_f64();
        if wire.wait_for(left.clamp(0.001, 1.0), &mut pick)?.is_some() {
            break;
        }
        keep_in_touch(wire)?;
    }
    Ok(())
}

/// Asks a network for a report, so that a long wait does not hide a dead link.
fn keep_in_touch(wire: &mut Wire) -> Result<()> {
    wire.check_network()?;
    if wire.is_network() { wire.write("?") } else { Ok(()) }
}

fn with_remark(reason: String, remark: Option<String>) -> String {
    match remark {
        Some(remark) => format!("{reason}, and it says \"{remark}\""),
        None => reason,
    }
}
