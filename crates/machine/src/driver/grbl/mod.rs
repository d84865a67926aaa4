//! GRBL and its relatives, streamed by counting characters.

mod button;
mod codes;
mod complaints;
mod controller;
mod exchange;
mod fluidnc;
mod homing;
mod inspect;
mod others;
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
use super::link::{NETWORK_SILENCE_SECONDS, Wire};
use super::protocol::{
    Greeting, IfBusy, LONGEST_HOLD_SECONDS, LONGEST_SILENCE_SECONDS, PollResult, Protocol,
};
use super::{Fault, Hold, Result};
use crate::device::{Job, Profile};
use crate::encode::{Chunk, ChunkKind};
use others::interference;
use reply::{GrblReply, GrblState, StatusReport};
use settings::GrblKind;

/// One less than the receive buffer of 1.1, and all that 0.9 has.
const BUFFER_BYTES: usize = 127;
/// Over a network the answers take longer, and its successors have at least this much room.
const NETWORK_BUFFER_BYTES: usize = 255;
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
    fn room(&self, wire: &Wire) -> usize {
        let has_button = self.settings.family == GrblKind::DrawCore;
        let is_roomy = wire.is_network() && self.settings.family.is_successor();
        let most = if is_roomy { NETWORK_BUFFER_BYTES } else { BUFFER_BYTES };
        let buffer =
            self.settings.receive_bytes.map_or(most, |bytes| bytes.saturating_sub(1).min(most));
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
        self.asked_at = None;
        let is_resting = matches!(status.state, GrblState::Idle | GrblState::Held);
        self.seen_resting_at = self.machine_position(status).filter(|_| is_resting);
        if flight.is_empty() {
            self.check_still_free(status)?;
        } else if status.runs_file && self.is_declared {
            // Our lines would run after it, so both jobs are stopped.
            return Err(interference("another program started a file in the middle of the plot"));
        }
        if let Some([x, y, _]) = self.machine_position(status).map(|it| difference(it, self.zero)) {
            flight.check_course(point(x, y), self.step_mm)?;
        }
        self.prove_by_position(status, flight);
        let is_held =
            matches!(status.state, GrblState::Held | GrblState::Holding | GrblState::DoorOpen);
        self.held_since = is_held.then(|| self.held_since.unwrap_or(wire.now()));
        let waited = wire.seconds_since(self.held_since.unwrap_or(self.busy_at));
        let patience = self.gcode.servo_delay()
            + if wire.is_network() { NETWORK_SILENCE_SECONDS + 1.0 } else { 3.0 };
        match (status.state, flight.unaccepted().next()) {
            (GrblState::Moving, _) => self.busy_at = wire.now(),
            (GrblState::Idle, None) if waited > POLL_SECONDS => {
                return Ok(PollResult::NeedsBarrier);
            }
            // A dwell also reports Idle.
            (GrblState::Idle, Some(chunk)) if waited > patience + 2.0 * chunk.seconds => {
                if wire.is_network() {
                    return Err(interference(
                        "the plotter has dropped lines, as it does when it is reset",
                    ));
                }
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
                self.busy_at = wire.now();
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
        self.wait_until_free(wire, if_busy, restarted)?;
        // The reset will drop a G92 offset, so it is read first.
        let found = self.status_with_offset(wire)?;
        let offset = self.offset.unwrap_or_default();
        // A count of zero looks like a restart, but a restart would have cleared the feed rate too.
        let is_in_doubt =
            if_busy == IfBusy::Wait && !restarted && self.machine_position(found) == Some([0.0; 3]);
        let feed = if is_in_doubt { self.feed_rate(wire)? } else { None };
        // Lines of ours may still be waiting. A hold that is cut off would pass for another's job.
        if if_busy == IfBusy::Wait {
            self.hold(wire)?;
        }
        self.reset(wire)?;
        if matches!(
            self.status(wire)?.state,
            GrblState::DoorOpen | GrblState::Holding | GrblState::Held
        ) {
            return Err(self.open_door());
        }
        // Startup lines may set a rate, after a reset as after a restart.
        let has_kept_running =
            feed.is_some() && self.feed_rate(wire)?.is_some_and(|fresh| Some(fresh) != feed);
        ["$I", "$$", "$#"].iter().try_for_each(|query| self.inquire(wire, query))?;
        self.check_family()?;
        let mut warnings = self.settings.contradictions(profile, &self.gcode);
        // The answer is long, so it is asked for only where a mistake would not show otherwise.
        if !self.gcode.pen_is_on_an_axis() {
            let kind = self.kind_of_plotter(wire)?;
            warnings.extend(self.other_kind(kind));
        }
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
        let homes = self.settings.homes(&self.gcode);
        let by_settings =
            self.settings.homed_position().filter(|_| homes && self.gcode.home.is_none());
        let homes_z = |[.., z]: Axes| z != 0.0 && is_near(&[z], &position[2..]);
        let travel = by_settings
            .map(|homed_at| self.settings.travel(homed_at, [true, true, homes_z(homed_at)]));
        Ok(Greeting {
            identity: self.settings.identity.clone(),
            position: Some(position),
            zero,
            stored: self.in_mm(self.settings.stored_origin),
            travel: travel.filter(|it| it.holds(position) && !is_locked && position != [0.0; 3]),
            size: by_settings.and(self.settings.homed_size(&self.gcode)),
            spindle_range: self.settings.get(30),
            has_switches: homes,
            has_soft_limits: self.settings.get(20).is_some(),
            is_locked,
            frees_idle_motors: self.settings.get(1) != Some(255.0),
            restarted: restarted || is_locked,
            has_kept_running: has_kept_running && !is_locked,
            wants_homing: is_locked && homes,
            warnings,
            as_reported: Some(self.settings.as_profile(profile, &self.gcode)),
            ..Greeting::default()
        })
    }

    fn inspect(&mut self, wire: &mut Wire, profile: &Profile) -> Result<Inspection> {
        self.look_over(wire, profile)
    }

    fn check(&mut self, wire: &mut Wire, job: &Job) -> Result<Vec<Warning>> {
        self.beyond_the_servo(wire, job.profile())?.map_or(Ok(()), Err)?;
        Ok(self.settings.travel_warnings(job))
    }

    fn home(&mut self, wire: &mut Wire) -> Result<(Axes, Axes)> {
        self.home_axes(wire)
    }

    fn homed_axes(&self) -> [bool; 2] {
        self.is_homed
    }

    fn travel(&self) -> Option<Travel> {
        self.travel
    }

    fn declare(&mut self, wire: &mut Wire, pen_at: Axes) -> Result<Axes> {
        self.close_question(wire)?;
        self.unlock(wire)?;
        let zero = difference(self.place(wire)?, pen_at);
        let is_new = difference(zero, self.zero).iter().any(|mm| mm.abs() > 1e-6);
        // GRBL counts from where it was sent, not from the nearest step, so a repeat could drift.
        if is_new || !self.is_declared {
            self.shift_origin(wire, pen_at, self.gcode.pen_is_on_an_axis())?;
            // It marks this run of the controller, even if no line is drawn.
            self.command(wire, "F1000", 3.0)?;
            self.has_shifted_origin |= !is_near(&zero, &self.zero);
            (self.zero, self.is_declared) = (zero, true);
        }
        Ok(self.zero)
    }

    fn leave(&mut self, wire: &mut Wire) -> Result<()> {
        // grblHAL would keep our origin for good, and shift the jobs of other senders by it.
        if self.settings.family == GrblKind::GrblHal
            && self.has_shifted_origin
            && self.given_up_for.is_none()
        {
            self.command(wire, "G92.1", 0.5)?;
        }
        Ok(())
    }

    fn free_motors(&mut self, wire: &mut Wire) -> Result<()> {
        match self.settings.family {
            GrblKind::DrawCore => self.command(wire, "$SLP", 3.0),
            GrblKind::FluidNc => self.command(wire, "$MD", 3.0),
            GrblKind::GrblHal if self.settings.has_bit(37, 0) || self.settings.has_bit(37, 1) => {
                Err(Fault::not_ready(
                    "this controller holds its motors all the time ($37)",
                    "switch it off instead",
                ))
            }
            _ if self.settings.get(1) != Some(255.0) => Ok(()),
            _ => Err(Fault::not_ready(
                "this controller holds its motors all the time ($1=255)",
                "switch it off instead",
            )),
        }
    }

    fn has_room(&self, wire: &Wire, flight: &InFlight, chunk: &Chunk) -> bool {
        let mut waiting = flight.unaccepted().peekable();
        // While the EEPROM is written nothing is received, so such a line goes alone.
        waiting.peek().is_none()
            || waiting
                .chain([chunk])
                .map(|chunk| {
                    if chunk.kind == ChunkKind::Doubtful {
                        NETWORK_BUFFER_BYTES
                    } else {
                        packed(chunk).count() + 1
                    }
                })
                .sum::<usize>()
                <= self.room(wire)
    }

    fn send(&mut self, wire: &mut Wire, chunk: &Chunk) -> Result<()> {
        // While a person was asked, or between two commands, another client may have begun.
        let was_away = self.left_at_rest.take().is_some_and(|time| wire.seconds_since(time) > 1.0);
        if was_away && self.settings.family.is_successor() {
            let status = self.status(wire)?;
            self.check_still_free(status)?;
        }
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
            // A network loses no question, and would only pile up stale reports.
            let is_owed = self.asked_at.is_some_and(|time| wire.seconds_since(time) < 1.0);
            if !(is_owed && wire.is_network()) {
                self.asked_at = Some(wire.now());
                wire.write("?")?;
            }
        }
        if std::mem::take(&mut self.was_pressed) {
            return Ok(PollResult::Button);
        }
        // A line that writes the EEPROM must be left alone.
        if self.settings.family == GrblKind::DrawCore
            && flight.unaccepted().all(|chunk| chunk.kind != ChunkKind::Doubtful)
            && self.button.asks(wire, flight.unaccepted().count())
        {
            self.write_line(wire, button::QUESTION)?;
        }
        let Some(line) = wire.line(self.polled_at + interval)? else {
            wire.check_network()?;
            let gone = wire.seconds_since(wire.heard_at)
                > LONGEST_SILENCE_SECONDS
                    + flight.unaccepted().next().map_or(0.0, |chunk| chunk.seconds);
            return if gone { Err(Fault::Silent) } else { Ok(PollResult::None) };
        };
        match GrblReply::parse(&line) {
            GrblReply::Ok if self.button.takes_ok() => {}
            GrblReply::Ok => {
                (self.busy_at, self.settings.remark) = (wire.now(), None);
                if let Some(chunk) = flight.unaccepted().next() {
                    self.complaints.check(chunk, wire)?;
                }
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
            GrblReply::Error(code) => return Err(self.refused(flight.unaccepted().next(), &code)),
            GrblReply::Alarm(code) => return Err(self.alarm(wire, &code)),
            GrblReply::Complaint(words) => self.complaints.hear(words, wire),
            GrblReply::Banner => {
                // A reset acknowledges the line that it cuts short.
                flight.retract();
                return Err(self.reset_or_restart(wire));
            }
            // grblHAL listens to its newest client only.
            GrblReply::Other if line.ends_with(" STREAM ACTIVE]") => {
                return Err(self.give_way("another program has taken over the controller"));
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
        if let Some(cause) = self.given_up_for {
            return Err(interference(cause));
        }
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
        (self.left_at_rest, self.asked_at) = (Some(wire.now()), None);
        Ok(self.machine_position(status))
    }
}

/// The line without its spaces, which would only take room in the buffer.
fn packed(chunk: &Chunk) -> impl Iterator<Item = u8> {
    chunk.bytes.iter().copied().filter(|&byte| byte != b' ')
}
