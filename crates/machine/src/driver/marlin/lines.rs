//! One numbered and checksummed line at a time, sent again when Marlin asks for it.

use super::controller::{MarlinDriver, SentLine};
use super::reply::{self, is_boot_message, position_in};
use crate::driver::findings::printable;
use crate::driver::link::Wire;
use crate::driver::protocol::LONGEST_SILENCE_SECONDS;
use crate::driver::{Fault, Result};
use crate::encode::Chunk;

const MAX_TRIES: u32 = 8;

impl MarlinDriver {
    pub(super) fn send_line(&mut self, wire: &mut Wire, command: &[u8]) -> Result<()> {
        if !command.starts_with(b"M114") && !command.starts_with(b"M400") {
            self.reported = None;
        }
        self.number += 1;
        let framed = framed(self.number, command);
        wire.write(&framed)?;
        self.unanswered = Some(SentLine { framed, sent_at: wire.now(), tries: 1 });
        Ok(())
    }

    fn send_again(&mut self, wire: &mut Wire, fault: Fault) -> Result<()> {
        let Some(line) = &mut self.unanswered else { return Ok(()) };
        line.tries += 1;
        if line.tries > MAX_TRIES {
            return Err(fault);
        }
        line.sent_at = wire.now();
        // The newline ends a damaged line, which its checksum then condemns.
        wire.write([b"\n", &line.framed[..]].concat())
    }

    /// Waits a moment, and says whether the line that was sent has now been taken.
    pub(super) fn poll(
        &mut self,
        wire: &mut Wire,
        chunk: Option<&Chunk>,
        motion_seconds: f64,
    ) -> Result<bool> {
        let Some(line) = wire.line(wire.after(0.1))? else {
            let quiet = |line: &SentLine| wire.seconds_since(line.sent_at.max(wire.heard_at));
            let late = self.unanswered.as_ref().map_or(0.0, quiet) - 2.0 * motion_seconds;
            // Klipper would carry a repeated line out twice.
            if self.settings.is_klipper() && late > LONGEST_SILENCE_SECONDS {
                return Err(Fault::Silent);
            } else if !self.settings.is_klipper() && late > 3.0 {
                self.replies_in_doubt = true;
                self.send_again(wire, Fault::Silent)?;
            }
            return Ok(false);
        };
        let lower = line.to_ascii_lowercase();
        self.settings.learn(&line);
        self.reported = position_in(&lower).or(self.reported);
        if is_boot_message(&lower) {
            self.unanswered = None;
            return Err(Fault::Restarted);
        } else if reply::is_alarm(&lower) {
            let words = printable(reply::own_words(&line));
            return Err(Fault::Alarm {
                reason: format!("it says \"{words}\""),
                position_kept: false,
            });
        } else if reply::is_refusal(&lower) {
            let words = printable(reply::own_words(&line)).replace('"', "");
            return Err(Fault::refused(chunk, format!("it says \"{words}\""))
                .with_remedy(reply::remedy(&lower)));
        } else if let Some(wanted) = lower.strip_prefix("resend:").or(lower.strip_prefix("rs ")) {
            // Most versions add an `ok`, which is no success. Another may be the real one.
            let mut oks = 0;
            wire.wait_for(0.1, |line| {
                oks += u32::from(line.starts_with("ok"));
                None::<()>
            })?;
            self.replies_in_doubt |= oks > 1;
            if wanted.trim().parse() == Ok(self.number + 1) {
                self.replies_in_doubt = true;
                return Ok(self.unanswered.take().is_some());
            }
            self.send_again(wire, Fault::Line("the plotter keeps asking for the same line again"))?;
        } else if lower == "ok" || lower.starts_with("ok ") {
            return Ok(self.unanswered.take().is_some());
        } else if lower == "wait"
            && self.unanswered.as_ref().is_some_and(|line| wire.seconds_since(line.sent_at) > 2.0)
        {
            self.replies_in_doubt = true;
            self.send_again(wire, Fault::Line("the plotter does not receive what is sent"))?;
        }
        Ok(false)
    }

    pub(super) fn command(&mut self, wire: &mut Wire, text: &str, seconds: f64) -> Result<()> {
        let chunk = Chunk::new(text);
        self.send_line(wire, &chunk.bytes)?;
        let mut outcome = Ok(());
        while self.unanswered.is_some() {
            match self.poll(wire, Some(&chunk), seconds) {
                // Its `ok` is still to come.
                Err(refusal @ Fault::Refused { .. }) => outcome = outcome.and(Err(refusal)),
                other => drop(other?),
            }
        }
        outcome
    }

    /// Sends a query that not every firmware knows, again if `is_answered` finds its answer lost.
    pub(super) fn inquire(
        &mut self,
        wire: &mut Wire,
        query: &str,
        is_answered: fn(&Self) -> bool,
    ) -> Result<()> {
        for _ in 0..2 {
            match self.command(wire, query, 0.0) {
                Ok(()) if !is_answered(self) => {}
                Ok(()) | Err(Fault::Refused { .. }) => break,
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }

    /// Starts the numbering afresh. Says whether the controller answered, and whether it booted.
    pub(super) fn renumber(&mut self, wire: &mut Wire, seconds: f64) -> Result<(bool, bool)> {
        (self.number, self.unanswered) = (0, None);
        wire.write([b"\n", &framed(0, b"M110 N0")[..]].concat())?;
        let (mut refused, mut booted) = (false, false);
        let answer = wire.wait_for(seconds, |line| {
            let lower = line.to_ascii_lowercase();
            booted |= is_boot_message(&lower);
            // GRBL says `ok` to the blank line, and refuses the checksum.
            refused |= lower.starts_with("error:");
            lower.starts_with("ok").then_some(())
        })?;
        let complaint = wire
            .wait_for(0.2, |line| line.to_ascii_lowercase().starts_with("error:").then_some(()))?;
        Ok((answer.is_some() && !refused && complaint.is_none(), booted))
    }
}

fn framed(number: u64, command: &[u8]) -> Vec<u8> {
    let line = [format!("N{number} ").as_bytes(), command].concat();
    let checksum = line.iter().fold(0, |sum, byte| sum ^ byte);
    [line, format!("*{checksum}\n").into_bytes()].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn checksums_match_known_lines() {
        assert_eq!(framed(0, b"M110 N0"), b"N0 M110 N0*125\n");
        assert_eq!(framed(25, b"M105"), b"N25 M105*16\n");
    }
}
