//! One numbered and checksummed line at a time, sent again when Marlin asks for it.
//!
//! Klipper tells all its clients everything, but serves one at a time. So a blank line goes with
//! each command, and only what comes between their two `ok`s is about that command.

use super::controller::{MarlinDriver, SentLine};
use super::reply::{self, is_boot_message, position_in};
use crate::driver::findings::printable;
use crate::driver::link::Wire;
use crate::driver::protocol::LONGEST_SILENCE_SECONDS;
use crate::driver::{Fault, Result};
use crate::encode::Chunk;

const MAX_TRIES: u32 = 8;
/// A line that takes longer to be answered has waited for room in the queue.
const PROMPT_SECONDS: f64 = 0.05;

impl MarlinDriver {
    pub(super) fn send_line(&mut self, wire: &mut Wire, command: &str) -> Result<()> {
        if !command.starts_with("M114") && !command.starts_with("M400") {
            self.reported = None;
        }
        self.number += 1;
        let (framed, awaits_turn) =
            (framed(self.number, command.as_bytes()), self.settings.is_klipper());
        wire.write([if awaits_turn { &b"\n"[..] } else { b"" }, &framed].concat())?;
        self.unanswered = Some(SentLine {
            command: command.into(),
            framed,
            sent_at: wire.now(),
            alive_at: wire.now(),
            tries: 1,
            awaits_turn,
            ..SentLine::default()
        });
        Ok(())
    }

    fn send_again(&mut self, wire: &mut Wire, fault: Fault) -> Result<()> {
        let Some(line) = &mut self.unanswered else { return Ok(()) };
        line.tries += 1;
        if line.tries > MAX_TRIES {
            return Err(fault);
        }
        (line.sent_at, line.alive_at) = (wire.now(), wire.now());
        line.awaits_turn = self.settings.is_klipper();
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
        let is_klipper = self.settings.is_klipper();
        if let Some(line) = wire.line(wire.after(0.1))? {
            let lower = line.to_ascii_lowercase();
            self.hear(&lower, &line)?;
            self.mind_heating(wire, &lower)?;
            if let Some(sent) = &mut self.unanswered
                && (is_klipper || sent.is_borrowed || !reply::is_routine(&lower))
            {
                sent.alive_at = wire.now();
            }
            let is_taken = match is_klipper {
                true => self.read_klipper(wire, &line, chunk)?,
                false => self.read_marlin(wire, &line, chunk)?,
            };
            if is_taken {
                return Ok(true);
            }
        }
        let quiet = self.unanswered.as_ref().map_or(0.0, |it| wire.seconds_since(it.alive_at));
        let late = quiet - 2.0 * motion_seconds;
        // Klipper would carry a repeated line out twice.
        if is_klipper && late > LONGEST_SILENCE_SECONDS {
            self.unanswered = None;
            return Err(reply::silent_klipper());
        } else if !is_klipper && late > 3.0 {
            self.replies_in_doubt = true;
            self.send_again(wire, Fault::Silent)?;
        }
        Ok(false)
    }

    fn read_klipper(&mut self, wire: &mut Wire, line: &str, chunk: Option<&Chunk>) -> Result<bool> {
        let lower = line.to_ascii_lowercase();
        let Some(sent) = &mut self.unanswered else { return Ok(false) };
        if sent.awaits_turn {
            sent.awaits_turn = !reply::is_ok(&lower);
            return Ok(false);
        } else if reply::is_refusal(&lower) {
            sent.complaint.get_or_insert_with(|| line.into());
        } else if reply::is_ok(&lower)
            && let Some(complaint) = sent.complaint.take()
        {
            // A timer may speak in anyone's turn, so a line that can be repeated gets another.
            let repeats = !self.frame.shifter.is_relative && reply::is_repeatable(&sent.command);
            if repeats && sent.tries == 1 && !complaint.contains("Must home") {
                return self.send_again(wire, Fault::Silent).map(|()| false);
            }
            self.unanswered = None;
            return Err(self.refusal(&complaint, chunk));
        } else if reply::is_not_ready(&lower) {
            self.others.is_down = true;
        }
        self.learn(line);
        Ok(reply::is_ok(&lower) && self.take_answer(wire))
    }

    fn read_marlin(&mut self, wire: &mut Wire, line: &str, chunk: Option<&Chunk>) -> Result<bool> {
        let lower = line.to_ascii_lowercase();
        self.learn(line);
        let sent = self.unanswered.as_ref();
        if reply::is_refusal(&lower) {
            if sent.is_some_and(|sent| reply::may_be_about(&lower, &sent.command)) {
                return Err(self.refusal(line, chunk));
            }
        } else if let Some(wanted) = lower.strip_prefix("resend:").or(lower.strip_prefix("rs ")) {
            // Most versions add an `ok`, which is no success. Another may be the real one.
            let mut oks = 0;
            wire.wait_for(0.1, |line| {
                oks += u32::from(line.starts_with("ok"));
                self.note(&line.to_ascii_lowercase());
                None::<()>
            })?;
            self.replies_in_doubt |= oks > 1;
            if wanted.trim().parse() == Ok(self.number + 1) {
                self.replies_in_doubt = true;
                return Ok(self.take_answer(wire));
            }
            self.send_again(wire, Fault::Line("the plotter keeps asking for the same line again"))?;
        } else if reply::is_ok(&lower) {
            return Ok(self.take_answer(wire));
        } else if lower == "wait" && sent.is_some_and(|it| wire.seconds_since(it.sent_at) > 2.0) {
            self.replies_in_doubt = true;
            self.send_again(wire, Fault::Line("the plotter does not receive what is sent"))?;
        }
        Ok(false)
    }

    fn learn(&mut self, line: &str) {
        let lower = line.to_ascii_lowercase();
        self.settings.learn(line);
        self.others.learn(&lower);
        self.reported = position_in(&lower).or(self.reported);
    }

    fn take_answer(&mut self, wire: &Wire) -> bool {
        let sent = self.unanswered.take();
        self.was_held_up =
            sent.as_ref().is_some_and(|it| wire.seconds_since(it.sent_at) > PROMPT_SECONDS);
        self.others.waits_for_user = false;
        sent.is_some()
    }

    fn refusal(&self, line: &str, chunk: Option<&Chunk>) -> Fault {
        let words = printable(reply::own_words(line)).replace('"', "");
        if self.others.is_down {
            return reply::klipper_is_down(&words);
        }
        Fault::refused(chunk, format!("it says \"{words}\""))
            .with_remedy(reply::remedy(&line.to_ascii_lowercase(), &self.gcode))
    }

    pub(super) fn command(&mut self, wire: &mut Wire, text: &str, seconds: f64) -> Result<()> {
        let chunk = Chunk::new(text);
        self.send_line(wire, text)?;
        let mut outcome = Ok(());
        while self.unanswered.is_some() {
            match self.poll(wire, Some(&chunk), seconds) {
                // Its `ok` may be still to come.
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

    /// Starts the numbering afresh, and tells what was heard meanwhile.
    pub(super) fn renumber(&mut self, wire: &mut Wire, seconds: f64) -> Result<Renumbered> {
        (self.number, self.unanswered) = (0, None);
        wire.write([b"\n", &framed(0, b"M110 N0")[..]].concat())?;
        let (mut heard, mut refused) = (Renumbered::default(), false);
        let mut is_ok = |line: &str| {
            let lower = line.to_ascii_lowercase();
            self.note(&lower);
            heard.has_booted |= is_boot_message(&lower);
            heard.signs_of_work += u32::from(reply::shows_work(&lower));
            // GRBL says `ok` to the blank line, and refuses the checksum.
            refused |= lower.starts_with("error:");
            lower.starts_with("ok")
        };
        let answer = wire.wait_for(seconds, |line| is_ok(line).then_some(()))?;
        wire.wait_for(0.2, |line| {
            is_ok(line);
            None::<()>
        })?;
        Ok(Renumbered { is_answered: answer.is_some() && !refused, ..heard })
    }
}

#[derive(Default)]
pub(super) struct Renumbered {
    pub(super) is_answered: bool,
    pub(super) has_booted: bool,
    /// How many lines said that it is working on something else.
    pub(super) signs_of_work: u32,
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
