//! Marlin, and Klipper, which speaks enough of its language.

mod controller;
mod course;
mod frame;
mod greeting;
mod lines;
mod loan;
mod others;
mod reply;
mod settings;

pub(super) use controller::MarlinDriver;
pub(super) use reply::is_heat_report;

use penwalk_core::geom::point;

use super::axes::{Axes, Travel, is_near};
use super::findings::Inspection;
use super::in_flight::{InFlight, takes_a_place};
use super::link::Wire;
use super::protocol::{Greeting, IfBusy, PollResult, Protocol, Shared};
use super::{Fault, Hold, Result};
use crate::device::Profile;
use crate::encode::{Chunk, ChunkKind};

/// The commands that can be acknowledged while they wait in front of the planner, and a margin.
const QUEUED_COMMANDS: usize = 5;
/// Marlin drops moves of fewer steps.
const FEWEST_STEPS: f64 = 7.0;
/// Klipper takes in about two seconds of motion. It may be quicker than the profile says.
const KLIPPER_QUEUE_SECONDS: f64 = 6.0;
/// A client that has waited for its turn behind our line is heard of within this time.
const NEXT_TURN_SECONDS: f64 = 0.008;

impl MarlinDriver {
    /// Software endstops hold Z back in silence, and the whole plot would be drawn in the air.
    fn check_depth(&mut self, wire: &mut Wire, lowered: &[u8]) -> Result<()> {
        let last_line = self.gcode.pen_down.lines().map(str::trim).rfind(|line| !line.is_empty());
        let is_lowering =
            last_line.is_some_and(|line| line.as_bytes().eq_ignore_ascii_case(lowered));
        let Some(heights) = self.gcode.heights().filter(|_| is_lowering) else { return Ok(()) };
        let report = self.report(wire)?;
        self.heed()?;
        self.reaches_paper = true;
        match self.in_job(report) {
            [.., z] if is_near(&[z], &[heights.down]) => Ok(()),
            [.., z] => Err(Fault::held_back(heights.down, z)),
        }
    }
}

impl Protocol for MarlinDriver {
    fn connect(&mut self, wire: &mut Wire, profile: &Profile, if_busy: IfBusy) -> Result<Greeting> {
        self.greet(wire, profile, if_busy)
    }

    fn inspect(&mut self, wire: &mut Wire, profile: &Profile) -> Result<Inspection> {
        self.look_over(wire, profile)
    }

    fn shared(&mut self) -> Option<&mut dyn Shared> {
        Some(self)
    }

    /// Never Z, since the pen would reach the bed before the switch closes.
    fn home(&mut self, wire: &mut Wire) -> Result<(Axes, Axes)> {
        let is_klipper = self.settings.is_klipper();
        // An owner's `G28` on Klipper often homes Z whatever it is asked, so it is the last resort.
        if !self.frame.is_homed {
            self.command(wire, "G28 X Y", 90.0)?;
            if is_klipper {
                self.try_axes(wire, 0..2)?;
                self.frame.is_homed = true;
            }
        }
        let shift = self.read_shift(wire)?;
        let bed = if is_klipper { Axes::default() } else { shift };
        // The page lies at the corner of the bed, or as near to it as the pen comes.
        let [x, y] =
            [0, 1].map(|axis| bed[axis].max(bed[axis] - self.gcode.pen_offset[axis]).max(0.0));
        Ok((self.position(wire)?.unwrap_or_default(), [x, y, 0.0]))
    }

    fn travel(&self) -> Option<Travel> {
        let [x0, y0, x1, y1] = self.reach;
        // Klipper does not tell its limits, but refuses aloud to pass them.
        let by_profile =
            self.settings.is_klipper().then_some([[x0.min(0.0), x1], [y0.min(0.0), y1]]);
        let [x, y] = self.settings.size.map(|[x, y, _]| [[0.0, x], [0.0, y]]).or(by_profile)?;
        Some(Travel([Some(x), Some(y), None]))
    }

    fn declare(&mut self, wire: &mut Wire, pen_at: Axes) -> Result<Axes> {
        if !self.settings.is_klipper() {
            // Motors that were freed after two idle minutes would let a change of pens shift the carriage.
            self.command(wire, "M84 S0", 0.0)?;
            self.holds_motors = true;
        }
        self.set_origin(wire, pen_at)
    }

    fn leave(&mut self, wire: &mut Wire) -> Result<()> {
        self.let_motors_idle(wire)
    }

    fn has_room(&self, _wire: &Wire, _flight: &InFlight, _chunk: &Chunk) -> bool {
        self.unanswered.is_none() && !self.others.holds_for_us
    }

    fn seconds_ahead(&self) -> f64 {
        if self.settings.is_klipper() { KLIPPER_QUEUE_SECONDS + 1.0 } else { 0.0 }
    }

    fn send(&mut self, wire: &mut Wire, chunk: &Chunk) -> Result<()> {
        // A line that follows a pause would start from wherever that has parked the head.
        let may_be_next = self.was_held_up && self.settings.is_klipper();
        self.overhear(wire, if may_be_next { NEXT_TURN_SECONDS } else { 0.0 })?;
        self.heed()?;
        let text = String::from_utf8_lossy(&chunk.bytes);
        let is_borrowed = chunk.line.is_some() || chunk.kind == ChunkKind::Doubtful;
        if is_borrowed {
            self.borrow_for(wire, &text)?;
        }
        let line = self.for_controller(&text);
        self.send_line(wire, &line)?;
        self.unanswered.iter_mut().for_each(|sent| sent.is_borrowed = is_borrowed);
        Ok(())
    }

    fn listen(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<PollResult> {
        if self.unanswered.is_none() {
            self.overhear(wire, 0.05)?;
            self.heed()?;
            return Ok(match (self.others.has_ended_its_pause(), self.others.holds_for_us) {
                (true, _) => PollResult::Button,
                (_, true) => PollResult::Waiting(Hold::Controller),
                _ => PollResult::NeedsBarrier,
            });
        }
        let is_taken = self.poll(wire, flight.unaccepted().next(), flight.seconds())?;
        self.heed()?;
        if !is_taken {
            let is_held = self.others.waits_for_user;
            return Ok(if is_held {
                PollResult::Waiting(Hold::Controller)
            } else {
                PollResult::None
            });
        }
        let (pen_at, is_klipper) = (flight.pen_at, self.settings.is_klipper());
        let reported = self.reported.map(|report| self.in_job(report));
        let arrived = reported.is_some_and(|[x, y, _]| pen_at.distance_to(point(x, y)) < 0.1);
        let Some(chunk) = flight.accept() else { return Ok(PollResult::None) };
        let is_answered = chunk.bytes == b"M114" && reported.is_some();
        // Klipper only queues a wait.
        let has_waited =
            chunk.kind == ChunkKind::Barrier && !(is_klipper && chunk.bytes.starts_with(b"G"));
        if has_waited && (!self.replies_in_doubt || arrived || is_answered) {
            flight.prove_accepted();
            return Ok(PollResult::None);
        }
        if !self.reaches_paper && chunk.line.is_none() && self.settings.has_endstops {
            self.check_depth(wire, &chunk.bytes)?;
        }
        if is_klipper {
            let milliseconds = |seconds: f64| (seconds * 1000.0) as usize;
            flight.prove_beyond_queue(milliseconds(KLIPPER_QUEUE_SECONDS), |chunk| {
                milliseconds(chunk.seconds)
            });
        } else {
            flight.prove_beyond_queue(self.gcode.planner_moves + QUEUED_COMMANDS, |chunk| {
                takes_a_place(chunk, FEWEST_STEPS * self.step_mm)
            });
        }
        self.check_on_the_way(wire, flight)?;
        Ok(PollResult::None)
    }

    fn barrier(&self) -> Vec<Chunk> {
        // The report says what it answers, which an `ok` does not.
        ["M400", "M114"].map(Chunk::barrier).to_vec()
    }

    fn halt(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<()> {
        let is_canceled = self.begin_to_halt()?;
        // A quick stop may lose steps, so the few planned moves are left to finish.
        while self.unanswered.is_some() {
            match self.poll(wire, None, flight.seconds()) {
                Ok(_) if self.others.waits_for_user => return Err(Fault::Paused),
                Ok(_) => {}
                Err(Fault::Refused { .. } | Fault::Line(_) | Fault::Silent | Fault::Other(_)) => {
                    break;
                }
                Err(fault) => return Err(fault),
            }
        }
        self.overhear(wire, 0.2)?;
        if self.renumber(wire, 3.0 + flight.seconds())?.has_booted {
            return Err(Fault::Restarted);
        }
        // A restart that went unheard has moved the zero too.
        self.read_shift(wire)?;
        let report = self.report(wire)?;
        self.heed()?;
        match (is_canceled, self.settings.is_klipper(), self.in_job(report)) {
            // Klipper has parked after all that it had taken, while Marlin may have dropped some.
            (true, true, _) => flight.prove_accepted(),
            (false, _, [x, y, _]) if report[..2] != [0.0; 2] => {
                flight.prove_before(point(x, y), 0.05)
            }
            _ => {}
        }
        Ok(())
    }

    fn position(&mut self, wire: &mut Wire) -> Result<Option<Axes>> {
        let report = self.report(wire)?;
        self.heed()?;
        Ok(Some(self.in_machine(report)))
    }

    fn free_motors(&mut self, wire: &mut Wire) -> Result<()> {
        self.command(wire, "M84", 0.0)
    }
}
