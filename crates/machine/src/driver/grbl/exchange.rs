//! One line to GRBL outside a stream, and its answer or its refusal.

use super::reply::{GrblReply, GrblState};
use super::settings::GrblKind;
use super::{GrblDriver, codes, complaints};
use crate::driver::axes::Axes;
use crate::driver::link::{EDITOR_OFF, NETWORK_SILENCE_SECONDS, Wire};
use crate::driver::protocol::Protocol;
use crate::driver::{Fault, Result};
use crate::encode::Chunk;

impl GrblDriver {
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

    /// The modal feed rate, if it tells. It is asked twice, since a half line may spoil the first.
    pub(super) fn feed_rate(&mut self, wire: &mut Wire) -> Result<Option<f64>> {
        let mut feed = None;
        for _ in 0..2 {
            self.write_line(wire, "$G")?;
            wire.wait_for(1.0, |line| {
                let modes = line.strip_prefix("[G").and_then(|it| it.strip_suffix(']'));
                let rate = modes.and_then(|it| it.split(' ').find_map(|it| it.strip_prefix('F')));
                feed = rate.and_then(|it| it.parse().ok()).or(feed);
                matches!(GrblReply::parse(line), GrblReply::Ok | GrblReply::Error(_)).then_some(())
            })?;
        }
        Ok(feed)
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

/// Asks a network for a report, so that a long wait does not hide a dead link.
pub(super) fn keep_in_touch(wire: &mut Wire) -> Result<()> {
    wire.check_network()?;
    if wire.is_network() { wire.write("?") } else { Ok(()) }
}

fn with_remark(reason: String, remark: Option<String>) -> String {
    match remark {
        Some(remark) => format!("{reason}, and it says \"{remark}\""),
        None => reason,
    }
}
