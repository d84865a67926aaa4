//! GRBL and its relatives, streamed by counting characters.

mod button;
mod controller;
mod inspect;
mod profile;
mod reply;
mod settings;
mod talk;
mod travel;

use std::time::Duration;

pub(super) use controller::GrblDriver;

use penwalk_core::geom::{point, rounded};
use penwalk_core::problem::Warning;

use super::axes::{Axes, Travel, difference, is_near};
use super::findings::Inspection;
use super::in_flight::{InFlight, takes_a_place};
use super::link::Wire;
use super::protocol::{
    Greeting, IfBusy, LONGEST_HOLD_SECONDS, LONGEST_SILENCE_SECONDS, PollResult, Protocol,
};
use super::{Fault, Hold, Result};
use crate::device::{Job, Profile};
use crate::encode::{Chunk, ChunkKind};
use reply::{GrblReply, GrblState, StatusReport};
use settings::GrblKind;
use travel::travel_by_profile;

/// One less than the receive buffer of 1.1, and all that 0.9 has.
const BUFFER_BYTES: usize = 127;
/// As often as GRBL's authors advise for an 8-bit board.
const POLL_SECONDS: f64 = 0.2;
/// For planners so deep that only the position proves anything. Those boards are fast.
const EAGER_POLL_SECONDS: f64 = 0.02;
/// About the longest status report.
const REPORT_BYTES: usize = 70;

impl GrblDriver {
    fn shift_origin(&mut self, wire: &mut Wire, pen_at: Axes, with_z: bool) -> Result<()> {
        let [x, y, z] = pen_at.map(rounded);
        let height = if with_z { format!("Z{z}") } else { String::new() };
        self.command(wire, "G21", 3.0)?;
        self.command(wire, &format!("G92X{x}Y{y}{height}"), 3.0)?;
        self.status_with_offset(wire).map(drop)
    }

    /// The bytes of the receive buffer that the stream may fill.
    fn room(&self) -> usize {
        let has_button = self.settings.family == GrblKind::DrawCore;
        let buffer = self
            .settings
            .receive_bytes
            .map_or(BUFFER_BYTES, |bytes| bytes.saturating_sub(1).min(BUFFER_BYTES));
        buffer.saturating_sub(if has_button { button::QUESTION.len() + 1 } else { 0 })
    }

    fn prove_by_position(&self, status: StatusReport, flight: &mut InFlight) {
        if let Some([x, y, _]) =
            self.machine_position(status).map(|position| difference(position, self.zero))
        {
            flight.prove_before(point(x, y), 0.02 + 2.0 * self.step_mm);
        }
    }

    fn take_report(
        &mut self,
        status: StatusReport,
        wire: &Wire,
        flight: &mut InFlight,
    ) -> Result<PollResult> {
        self.remember_offset(status);
        if let Some([x, y, _]) = self.machine_position(status).map(|it| difference(it, self.zero)) {
            flight.check_course(point(x, y), self.step_mm)?;
        }
        self.prove_by_position(status, flight);
        let waited = wire.seconds_since(self.busy_at);
        match (status.state, flight.unaccepted().next()) {
            (GrblState::Moving, _) => self.busy_at = wire.now(),
            (GrblState::Idle, None) if waited > POLL_SECONDS => {
                return Ok(PollResult::NeedsBarrier);
            }
            // A dwell also reports Idle.
            (GrblState::Idle, Some(chunk)) if waited > 3.0 + 2.0 * chunk.seconds => {
                return Err(Fault::Line(
                    "the plotter is idle but has not answered every line, so a line or a reply was lost",
                ));
            }
            (GrblState::Idle, _) => {}
            (GrblState::Held | GrblState::Holding | GrblState::DoorOpen, _)
                if waited > LONGEST_HOLD_SECONDS =>
            {
                return Err(Fault::halted(
                    "the plotter was left on hold for half an hour",
                    "look at its hold button and its door switch",
                ));
            }
            (GrblState::Held | GrblState::Holding | GrblState::DoorOpen, _) => {
                return Ok(PollResult::Waiting(Hold::Controller));
            }
            (GrblState::Alarm, _) => {
                return Err(Fault::Alarm { reason: "it is locked".into(), position_kept: false });
            }
            (GrblState::Starting, _) => return Err(Fault::Restarted),
            (GrblState::Inert, _) => {
                return Err(Fault::halted(
                    "the controller went into check mode or to sleep",
                    "switch it off and on",
                ));
            }
        }
        Ok(PollResult::None)
    }
}

impl Protocol for GrblDriver {
    fn connect(&mut self, wire: &mut Wire, profile: &Profile, if_busy: IfBusy) -> Result<Greeting> {
        let restarted = self.find(wire)?;
        self.wait_while_moving(wire, if_busy)?;
        // The reset will drop a G92 offset, so it is read first.
        self.status_with_offset(wire)?;
        let offset = self.offset.unwrap_or_default();
        self.hold(wire)?;
        self.reset(wire)?;
        if matches!(
            self.status(wire)?.state,
            GrblState::DoorOpen | GrblState::Holding | GrblState::Held
        ) {
            return Err(self.open_door());
        }
        ["$I", "$$", "$#"].iter().try_for_each(|query| self.inquire(wire, query))?;
        self.check_family()?;
        self.step_mm = self.settings.longest_step_mm().unwrap_or(self.step_mm);
        let status = self.status_with_offset(wire)?;
        let is_locked = status.state == GrblState::Alarm;
        let (position, zero) =
            (self.machine_position(status).unwrap_or_default(), self.in_mm(offset));
        if !is_locked && self.offset.is_some_and(|now| !is_near(&self.in_mm(now), &zero)) {
            // Merely connecting must not cost the machine its origin.
            self.shift_origin(wire, difference(position, zero), true)?;
        }
        if self.settings.family == GrblKind::DrawCore {
            // A press from before does not count.
            self.inquire(wire, button::QUESTION)?;
        }
        (self.reach, self.zero) = (profile.bed.reach.unwrap_or([0.0, 0.0, 1.0, 1.0]), zero);
        self.has_shifted_origin = if_busy == IfBusy::Wait;
        let by_settings = self.settings.homed_position().filter(|_| self.gcode.home.is_none());
        let homes_z = |[.., z]: Axes| z != 0.0 && is_near(&[z], &position[2..]);
        let travel = by_settings.map(|homed_at| self.settings.travel(homed_at, homes_z(homed_at)));
        Ok(Greeting {
            identity: self.settings.identity.clone(),
            position: Some(position),
            zero,
            stored: self.in_mm(self.settings.stored_origin),
            travel: travel.filter(|it| it.holds(position) && !is_locked && position != [0.0; 3]),
            size: by_settings.and(self.settings.homed_size(&self.gcode)),
            spindle_range: self.settings.get(30),
            has_switches: self.settings.has_homing(),
            has_soft_limits: self.settings.get(20).is_some(),
            is_locked,
            frees_idle_motors: self.settings.get(1) != Some(255.0),
            restarted: restarted || is_locked,
            wants_homing: is_locked && self.settings.has_homing(),
            warnings: self.settings.contradictions(profile, &self.gcode),
            as_reported: Some(self.settings.as_profile(profile, &self.gcode)),
            ..Greeting::default()
        })
    }

    fn inspect(&mut self, wire: &mut Wire, profile: &Profile) -> Result<Inspection> {
        self.look_over(wire, profile)
    }

    fn check(&mut self, _wire: &mut Wire, job: &Job) -> Result<Vec<Warning>> {
        Ok(self.settings.travel_warnings(job))
    }

    fn home(&mut self, wire: &mut Wire) -> Result<(Axes, Axes)> {
        let [.., z_before] = self.position(wire)?.unwrap_or_default();
        self.is_declared = false;
        self.command(wire, "$H", 180.0)?;
        let homed_at = self.position(wire)?.unwrap_or_default();
        let stored = self.in_mm(self.settings.stored_origin);
        let (travel, usual) = match self.gcode.home {
            Some(home @ [x, y]) => {
                (travel_by_profile(homed_at, home, self.reach), difference(homed_at, [x, y, 0.0]))
            }
            None => {
                let with_z = self.settings.homed_z(z_before, homed_at[2]);
                let travel = self.settings.travel(homed_at, with_z);
                (travel, self.settings.origin_in(travel, homed_at, self.reach))
            }
        };
        self.travel = Some(travel);
        Ok((homed_at, if stored[..2] == [0.0; 2] { usual } else { stored }))
    }

    fn travel(&self) -> Option<Travel> {
        self.travel
    }

    fn declare(&mut self, wire: &mut Wire, pen_at: Axes) -> Result<Axes> {
        self.close_question(wire)?;
        if self.status(wire)?.state == GrblState::Alarm {
            self.is_declared = false;
            self.command(wire, "$X", 3.0)?;
        }
        let zero = difference(self.position(wire)?.unwrap_or_default(), pen_at);
        let is_new = difference(zero, self.zero).iter().any(|mm| mm.abs() > 1e-6);
        // GRBL counts from where it was sent, not from the nearest step, so a repeat could drift.
        if is_new || !self.is_declared {
            self.shift_origin(wire, pen_at, self.gcode.pen_is_on_an_axis())?;
            self.has_shifted_origin |= !is_near(&zero, &self.zero);
            (self.zero, self.is_declared) = (zero, true);
        }
        Ok(self.zero)
    }

    fn leave(&mut self, wire: &mut Wire) -> Result<()> {
        // grblHAL would keep our origin for good, and shift the jobs of other senders by it.
        if self.settings.family == GrblKind::GrblHal && self.has_shifted_origin {
            self.command(wire, "G92.1", 0.5)?;
        }
        Ok(())
    }

    fn free_motors(&mut self, wire: &mut Wire) -> Result<()> {
        match self.settings.family {
            GrblKind::DrawCore => self.command(wire, "$SLP", 3.0),
            _ if self.settings.get(1) != Some(255.0) => Ok(()),
            _ => Err(Fault::not_ready(
                "this controller holds its motors all the time ($1=255)",
                "switch it off instead",
            )),
        }
    }

    fn has_room(&self, _wire: &Wire, flight: &InFlight, chunk: &Chunk) -> bool {
        let mut waiting = flight.unaccepted().peekable();
        // While the EEPROM is written nothing is received, so such a line goes alone.
        waiting.peek().is_none()
            || waiting
                .chain([chunk])
                .map(|chunk| {
                    if chunk.kind == ChunkKind::Doubtful {
                        BUFFER_BYTES
                    } else {
                        packed(chunk).count() + 1
                    }
                })
                .sum::<usize>()
                <= self.room()
    }

    fn send(&mut self, wire: &mut Wire, chunk: &Chunk) -> Result<()> {
        self.busy_at = wire.now();
        self.is_declared &= chunk.line.is_none() && chunk.kind != ChunkKind::Doubtful;
        wire.write(packed(chunk).chain([self.line_end()]).collect::<Vec<_>>())
    }

    fn listen(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<PollResult> {
        let depth = self.settings.queue_depth(&self.gcode);
        let eager = (flight.seconds() / 10.0).clamp(EAGER_POLL_SECONDS, POLL_SECONDS);
        // Reports that come faster than the line carries them would hold up every `ok`.
        let eager = eager.max(wire.line_seconds(2 * REPORT_BYTES));
        let interval = Duration::from_secs_f64(if depth > 40 { eager } else { POLL_SECONDS });
        if wire.now() >= self.polled_at + interval {
            if wire.seconds_since(self.polled_at) > 1.0 {
                // We were the silent ones, at a prompt or asleep.
                (wire.heard_at, self.busy_at) = (wire.now(), wire.now());
            }
            self.polled_at = wire.now();
            wire.write("?")?;
        }
        if std::mem::take(&mut self.was_pressed) {
            return Ok(PollResult::Button);
        }
        // A line that writes the EEPROM must be left alone.
        if self.settings.family == GrblKind::DrawCore
            && flight.unaccepted().all(|chunk| chunk.kind != ChunkKind::Doubtful)
            && self.button.asks(wire, flight.unaccepted().count())
        {
            wire.write([button::QUESTION.as_bytes(), &[self.line_end()]].concat())?;
        }
        let Some(line) = wire.line(self.polled_at + interval)? else {
            let gone = wire.seconds_since(wire.heard_at)
                > LONGEST_SILENCE_SECONDS
                    + flight.unaccepted().next().map_or(0.0, |chunk| chunk.seconds);
            return if gone { Err(Fault::Silent) } else { Ok(PollResult::None) };
        };
        match GrblReply::parse(&line) {
            GrblReply::Ok if self.button.takes_ok() => {}
            GrblReply::Ok => {
                self.busy_at = wire.now();
                match flight.accept().map(|chunk| chunk.kind) {
                    None => {
                        flight.retract();
                        return Err(Fault::Line(
                            "the plotter answered more lines than were sent, so one was damaged on the way",
                        ));
                    }
                    Some(ChunkKind::Barrier) => flight.prove_accepted(),
                    Some(_) => flight.prove_beyond_queue(depth, |chunk| {
                        takes_a_place(chunk, 1.1 * self.step_mm)
                    }),
                }
            }
            GrblReply::Status(status) => return self.take_report(status, wire, flight),
            GrblReply::Error(refusal) => {
                return Err(self.refused(flight.unaccepted().next(), refusal));
            }
            GrblReply::Alarm { reason, position_kept } => {
                return Err(Fault::Alarm { reason, position_kept });
            }
            GrblReply::Banner => {
                // A reset acknowledges the line that it cuts short.
                flight.retract();
                return Err(Fault::Restarted);
            }
            GrblReply::Other if line == "1" && self.button.is_open() => {
                return Ok(PollResult::Button);
            }
            GrblReply::Other => self.settings.learn(&line),
        }
        Ok(PollResult::None)
    }

    fn barrier(&self) -> Vec<Chunk> {
        vec![Chunk::barrier("G4 P0")]
    }

    fn halt(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<()> {
        match self.hold(wire) {
            Ok(status) if matches!(status.state, GrblState::Held | GrblState::DoorOpen) => {
                self.prove_by_position(status, flight)
            }
            // After a limit alarm it answers nothing but a reset.
            Ok(_) | Err(Fault::Silent) => {}
            Err(fault) => return Err(fault),
        }
        self.reset(wire)
    }

    fn position(&mut self, wire: &mut Wire) -> Result<Option<Axes>> {
        self.close_question(wire)?;
        // A report that was asked for during the stream may still be on its way.
        wire.discard(0.03)?;
        let status = self.status(wire)?;
        Ok(self.machine_position(status))
    }
}

/// The line without its spaces, which would only take room in the buffer.
fn packed(chunk: &Chunk) -> impl Iterator<Item = u8> {
    chunk.bytes.iter().copied().filter(|&byte| byte != b' ')
}
