//! Talking to GRBL outside a stream: finding it, asking where it is, and stopping it cleanly.

use super::GrblDriver;
use super::exchange::keep_in_touch;
use super::reply::{GrblReply, GrblState, StatusReport};
use super::settings::GrblKind;
use crate::driver::axes::{Axes, difference};
use crate::driver::link::{NETWORK_SILENCE_SECONDS, Wire};
use crate::driver::protocol::BOOT_LOADER_SECONDS;
use crate::driver::{Fault, Result};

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
