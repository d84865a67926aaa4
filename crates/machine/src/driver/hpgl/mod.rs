//! HP-GL plotters that answer: send what `ESC.B` says will fit.
//!
//! The same answer shows how much the plotter has taken from its buffer, and so how far it has
//! drawn. That is why it is asked for even where a handshake also guards the buffer.
//!
//! penwalk's own programs carry `OC` questions, whose answers show both of those things, and also
//! that every coordinate arrived whole. While one is on its way, `ESC.B` is not needed.

mod control;

use std::collections::VecDeque;
use std::time::Duration;

use penwalk_core::problem::Warning;

use super::findings::Inspection;
use super::in_flight::InFlight;
use super::link::Wire;
use super::protocol::{
    Greeting, IfBusy, LONGEST_HOLD_SECONDS, LONGEST_SILENCE_SECONDS, PollResult, Protocol,
};
use super::{Fault, Hold, Result};
use crate::device::{Handshake, Hpgl, Job, JobPosition, Profile};
use crate::encode::{Chunk, ChunkKind, plotter_units};
use control::{ABORT, LEVER_UP, VIEW_PRESSED, ask, ask_number, number, rouse};

/// Moves that may have left the buffer and not be drawn yet. No manual gives it; this is generous.
const MOVES_IN_HAND: usize = 12;
/// Every so many questions, one checks the line and one the paper lever.
const QUESTIONS_IN_A_ROUND: u32 = 16;

#[derive(Clone, Copy)]
enum Query {
    /// `sent` is how many bytes had gone before it.
    Room {
        sent: usize,
    },
    LineError,
    Panel,
}

/// An `OC` that has not been answered.
struct Probe {
    /// How many bytes had been sent, itself included.
    sent: usize,
    units: [i64; 2],
}

#[derive(Default)]
pub(super) struct HpglDriver {
    hpgl: Hpgl,
    /// `None` if the plotter is not asked for its position.
    units_per_mm: Option<f64>,
    probes: VecDeque<Probe>,
    /// Where the last move leads, if the next audit is to ask for that.
    unverified: Option<[i64; 2]>,
    buffer_bytes: usize,
    /// Running totals of bytes: sent, sent before the last question, and taken from the buffer.
    sent: usize,
    asked_after: usize,
    taken: usize,
    /// The bytes of all the chunks that are accepted.
    accepted: usize,
    open: Option<Query>,
    asked_at: Duration,
    questions: u32,
    moved_at: Duration,
    /// Nothing more is sent until the buffer is empty and the plotter's flags have been read.
    audit_due: bool,
    /// A restart empties the buffer too, so after a silence or a leap that proves nothing.
    may_have_restarted: bool,
    /// The proof as it stood when each of these was last found good.
    position_good: Option<JobPosition>,
    line_good: Option<JobPosition>,
    lever_good: Option<JobPosition>,
    flags_good: Option<JobPosition>,
    had_backlog: bool,
    view_pressed: bool,
}

impl HpglDriver {
    pub(super) fn new(hpgl: &Hpgl) -> Self {
        Self { hpgl: hpgl.clone(), ..Self::default() }
    }

    fn pose_question(&mut self, wire: &mut Wire) -> Result<()> {
        self.questions += 1;
        let stalled = wire.seconds_since(self.moved_at) > 1.0 && self.questions % 4 == 1;
        let (question, text) = match self.questions % QUESTIONS_IN_A_ROUND {
            0 => (Query::LineError, "\x1b.E"),
            turn if stalled || turn == QUESTIONS_IN_A_ROUND / 2 => (Query::Panel, "\x1b.O"),
            _ => (Query::Room { sent: self.sent }, "\x1b.B"),
        };
        (self.open, self.asked_at, self.asked_after) = (Some(question), wire.now(), self.sent);
        wire.write(text)
    }

    fn take_answer(
        &mut self,
        question: Query,
        answer: usize,
        wire: &mut Wire,
        flight: &mut InFlight,
    ) -> Result<()> {
        match question {
            Query::Room { sent } => {
                let taken = sent.saturating_sub(self.buffer_bytes.saturating_sub(answer));
                let seconds_of_work: f64 = flight.unaccepted().map(|chunk| chunk.seconds).sum();
                if std::mem::replace(&mut self.had_backlog, taken < sent)
                    && taken == self.sent
                    && seconds_of_work > 0.5 + 3.0 * wire.seconds_since(self.moved_at)
                {
                    (self.may_have_restarted, self.audit_due) = (true, true);
                }
                if taken == self.sent
                    && self.awaits_probe()
                    && wire.seconds_since(self.moved_at) > 1.0
                {
                    // It has read the questions and not answered them.
                    self.probes.clear();
                    (self.may_have_restarted, self.audit_due) = (true, true);
                }
                self.note_taken(taken, wire, flight);
            }
            Query::LineError => {
                control::check_line(answer).inspect_err(|_| flight.rewind(self.line_good))?;
                self.line_good = Some(flight.proved);
            }
            Query::Panel if answer & LEVER_UP != 0 => {
                flight.rewind(self.lever_good);
                return Err(control::lever_raised());
            }
            Query::Panel => {
                (self.lever_good, self.view_pressed) =
                    (Some(flight.proved), answer & VIEW_PRESSED != 0)
            }
        }
        Ok(())
    }

    fn note_taken(&mut self, taken: usize, wire: &mut Wire, flight: &mut InFlight) {
        if taken > self.taken {
            (self.taken, self.moved_at) = (taken, wire.now());
        }
        wire.held &= self.taken < self.sent;
        let next_length =
            |flight: &InFlight| flight.unaccepted().next().map(|chunk| chunk.bytes.len());
        while let Some(length) =
            next_length(flight).filter(|length| self.accepted + length <= self.taken)
        {
            self.accepted += length;
            flight.accept();
        }
        if !self.may_have_restarted {
            flight.prove_beyond_queue(MOVES_IN_HAND, |chunk| chunk.moves);
        }
    }

    fn awaits_probe(&self) -> bool {
        !self.probes.is_empty()
    }

    /// A mistake in a relative move lasts, so an answer also vouches for any that were lost before it.
    fn take_position(
        &mut self,
        units: [i64; 2],
        wire: &mut Wire,
        flight: &mut InFlight,
    ) -> Result<()> {
        let Some(index) = self.probes.iter().position(|probe| probe.units == units) else {
            return Err(self.astray(wire, flight));
        };
        let sent = self.probes.drain(..=index).next_back().map_or(0, |probe| probe.sent);
        (self.moved_at, self.had_backlog, self.view_pressed) = (wire.now(), false, false);
        self.note_taken(sent, wire, flight);
        self.position_good = Some(flight.proved);
        Ok(())
    }

    /// Stops the plotter at once, since all that it holds is misplaced, and finds out why it is.
    fn astray(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Fault {
        flight.rewind(self.position_good);
        self.open = None;
        let restarted = wire.write(ABORT).and_then(|()| {
            wire.discard(0.1 + wire.line_seconds(self.sent - self.taken))?;
            control::check_panel_in_plot(wire).inspect_err(|_| flight.rewind(self.lever_good))?;
            control::was_initialized(wire)
        });
        match restarted {
            Ok(false) => Fault::Line(
                "the plotter is not where it was sent, so a byte was lost or damaged on the way, and the last lines may be misplaced",
            ),
            Ok(true) => Fault::Restarted,
            Err(fault) => fault,
        }
    }

    /// Whether the next answer to `OC` is later than the moves before it explain.
    fn probe_is_late(&self, wire: &Wire, flight: &InFlight) -> bool {
        let until_probe = flight.unaccepted().position(|chunk| chunk.kind == ChunkKind::Probe);
        let moves = flight.unaccepted().take(until_probe.map_or(0, |index| index + 1));
        wire.seconds_since(self.moved_at)
            > 1.0 + 2.0 * moves.map(|chunk| chunk.seconds).sum::<f64>()
    }

    /// `OA` is answered only when the pen has got there. Then the flags say whether all was well.
    fn audit(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<()> {
        let panel = ask_number(wire, "\x1b.O")?;
        self.take_answer(Query::Panel, panel, wire, flight)?;
        if self.view_pressed {
            return Ok(());
        }
        ask(wire, "OA;", 2.0 * (LONGEST_SILENCE_SECONDS + flight.seconds()))?;
        let suspect =
            flight.chunks().next_back().filter(|chunk| chunk.kind == ChunkKind::Doubtful).cloned();
        let initializes = suspect
            .as_ref()
            .is_some_and(|chunk| chunk.bytes.to_ascii_uppercase().starts_with(b"IN"));
        if control::was_initialized(wire)? && !initializes {
            let is_in_doubt = !self.may_have_restarted && self.unverified.is_none();
            flight.rewind(if is_in_doubt { self.flags_good } else { None });
            flight.rewind(self.unverified.and(self.position_good));
            return Err(Fault::Restarted);
        }
        let line_error = ask_number(wire, "\x1b.E")?;
        self.take_answer(Query::LineError, line_error, wire, flight)?;
        // An instruction that was refused left out ink, at some point since the last audit.
        if let Err(fault) = control::check_instructions(wire, suspect.as_ref()) {
            let is_unplaced = suspect.is_none() && matches!(fault, Fault::Refused { .. });
            flight.rewind(self.flags_good.filter(|_| is_unplaced));
            return Err(fault);
        }
        if let Some(units) = self.unverified
            && control::commanded_position(wire, LONGEST_SILENCE_SECONDS)?.ok_or(Fault::Silent)?
                != units
        {
            return Err(self.astray(wire, flight));
        }
        flight.prove_all();
        self.start_afresh(wire);
        Ok(())
    }

    fn start_afresh(&mut self, wire: &mut Wire) {
        let Self { buffer_bytes, units_per_mm, .. } = *self;
        *self = Self { buffer_bytes, units_per_mm, moved_at: wire.now(), ..Self::new(&self.hpgl) };
        wire.held = false;
    }
}

impl Protocol for HpglDriver {
    fn connect(
        &mut self,
        wire: &mut Wire,
        profile: &Profile,
        _if_busy: IfBusy,
    ) -> Result<Greeting> {
        if !rouse(wire, &format!("\x1b.({ABORT}\x1b.R\x1b.E"), 3)? {
            return Err(wire.diagnose("an HP-GL plotter"));
        }
        control::check_panel(wire)?;
        wire.write("IN;")?;
        let mut greeting = Greeting { identity: control::model(wire)?, ..Greeting::default() };
        greeting.warnings.extend(control::check_model(&greeting.identity, &self.hpgl));
        greeting.extras.tells_position =
            self.hpgl.verify && control::commanded_position(wire, 1.0)?.is_some();
        self.units_per_mm = greeting.extras.tells_position.then_some(profile.bed.units_per_mm);
        greeting.found_at = control::pen_position(wire, profile)?;
        control::clear_flags(wire)?;
        self.buffer_bytes = ask_number(wire, "\x1b.B")?.max(32);
        if profile.serial.handshake == Handshake::XonXoff {
            wire.write(format!("\x1b.I{};;17:\x1b.N;19:", (self.buffer_bytes / 3).min(81)))?;
        }
        self.start_afresh(wire);
        Ok(greeting)
    }

    fn inspect(&mut self, wire: &mut Wire, profile: &Profile) -> Result<Inspection> {
        control::inspect(wire, profile, &self.hpgl)
    }

    fn check(&mut self, wire: &mut Wire, job: &Job) -> Result<Vec<Warning>> {
        control::check_panel(wire)?;
        // A file that was sent before may have left a scale or a window behind.
        let setup = job.placement().setup();
        wire.write(format!("IN;{setup}"))?;
        control::clear_flags(wire)?;
        if let Some(query) = &self.hpgl.limits_query {
            control::check_limits(wire, query, job)?;
        }
        self.start_afresh(wire);
        Ok(Vec::new())
    }

    fn has_room(&self, wire: &Wire, _flight: &InFlight, chunk: &Chunk) -> bool {
        // Filling the buffer to the last byte has overflowed real plotters.
        let usable = self.buffer_bytes - self.buffer_bytes / 8;
        // A plotter drops a question that it reads while it is answering another.
        let would_collide = chunk.kind == ChunkKind::Probe && self.open.is_some();
        !self.audit_due
            && !would_collide
            && !wire.held
            && (self.sent == self.taken || self.sent - self.taken + chunk.bytes.len() <= usable)
    }

    fn send(&mut self, wire: &mut Wire, chunk: &Chunk) -> Result<()> {
        // Asking while there is still more to send keeps the line busy during the answer.
        let is_own = self.units_per_mm.is_some() && chunk.line.is_none();
        if !is_own
            && !self.awaits_probe()
            && self.open.is_none()
            && self.sent - self.asked_after >= (self.buffer_bytes / 3).min(150)
        {
            self.pose_question(wire)?;
        }
        if self.sent == self.taken {
            self.moved_at = wire.now();
        }
        self.sent += chunk.bytes.len();
        let units = chunk
            .destination(None)
            .zip(self.units_per_mm)
            .map(|(to, scale)| plotter_units(to, scale));
        self.unverified =
            units.or(self.unverified.filter(|_| is_own && chunk.kind != ChunkKind::Doubtful));
        if let Some(units) = units.filter(|_| chunk.kind == ChunkKind::Probe) {
            self.probes.push_back(Probe { sent: self.sent, units });
        }
        self.audit_due = matches!(chunk.kind, ChunkKind::Barrier | ChunkKind::Doubtful);
        wire.write(&chunk.bytes)
    }

    fn listen(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<PollResult> {
        for good in [
            &mut self.position_good,
            &mut self.line_good,
            &mut self.lever_good,
            &mut self.flags_good,
        ] {
            good.get_or_insert(flight.proved);
        }
        if self.open.is_some() || self.awaits_probe() {
            if let Some(answer) = wire.line(wire.after(0.1))? {
                match (control::position(&answer), self.open) {
                    (Some(units), _) => self.take_position(units, wire, flight)?,
                    (None, Some(question)) => {
                        self.open = None;
                        self.take_answer(question, number(&answer)?, wire, flight)?;
                    }
                    (None, None) => return Err(self.astray(wire, flight)),
                }
            } else if self.open.is_none() {
                if self.probe_is_late(wire, flight) {
                    self.pose_question(wire)?;
                }
            } else if wire.seconds_since(self.asked_at)
                > 2.0 + wire.line_seconds(self.sent - self.taken)
            {
                (self.open, self.may_have_restarted, self.audit_due) = (None, true, true);
                if !rouse(wire, "\x1b.J\x1b.B", LONGEST_SILENCE_SECONDS as u32)? {
                    return Err(Fault::Silent);
                }
            }
        } else if self.audit_due && self.taken == self.sent {
            wire.discard(if self.view_pressed { 0.2 } else { 0.0 })?;
            self.audit(wire, flight)?;
        } else if flight.is_empty() {
            wire.discard(0.05)?;
        } else if self.taken == self.sent {
            return Ok(PollResult::NeedsBarrier);
        } else {
            // While the buffer holds seconds of work, there is no hurry.
            let buffered: f64 = flight.unaccepted().skip(1).map(|chunk| chunk.seconds).sum();
            wire.discard(if self.moved_at > self.asked_at {
                0.0
            } else {
                (buffered / 8.0).clamp(0.001, 0.05)
            })?;
            self.pose_question(wire)?;
        }
        if !flight.is_empty() && wire.seconds_since(self.moved_at) > LONGEST_HOLD_SECONDS {
            return Err(Fault::halted(
                "the plotter has drawn nothing for half an hour",
                "look at its panel",
            ));
        }
        Ok(if self.view_pressed { PollResult::Waiting(Hold::ViewButton) } else { PollResult::None })
    }

    fn checkpoint(&self) -> Vec<Chunk> {
        vec![Chunk::barrier("PU;")]
    }

    fn halt(&mut self, wire: &mut Wire, _flight: &mut InFlight) -> Result<()> {
        // An answer that is still owed must not be taken for the next one.
        if self.open.is_some() {
            wire.line(wire.after(1.0))?;
        }
        if !rouse(wire, &format!("{ABORT}\x1b.E"), 3)? {
            return Err(Fault::Silent);
        }
        wire.write("PU;SP0;")?;
        control::check_panel_in_plot(wire)?;
        control::clear_flags(wire)?;
        self.start_afresh(wire);
        Ok(())
    }
}
