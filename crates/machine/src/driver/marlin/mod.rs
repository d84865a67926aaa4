//! Marlin, and Klipper, which speaks enough of its language.

mod controller;
mod lines;
mod reply;
mod settings;

pub(super) use controller::MarlinDriver;

use penwalk_core::geom::{point, rounded};

use super::axes::{Axes, Travel, difference, is_near};
use super::in_flight::{InFlight, takes_a_place};
use super::link::Wire;
use super::protocol::{BOOT_LOADER_SECONDS, Greeting, IfBusy, PollResult, Protocol};
use super::{Fault, Result};
use crate::device::Profile;
use crate::encode::{Chunk, ChunkKind};
use reply::{is_boot_message, position_in};

/// The commands that can be acknowledged while they wait in front of the planner, and a margin.
const QUEUED_COMMANDS: usize = 5;
/// Marlin drops moves of fewer steps.
const FEWEST_STEPS: f64 = 7.0;
/// Klipper takes in about two seconds of motion. It may be quicker than the profile says.
const KLIPPER_QUEUE_SECONDS: f64 = 6.0;

impl MarlinDriver {
    /// Waits for the controller, which opening the port may have restarted. Says whether it did.
    fn find(&mut self, wire: &mut Wire, if_busy: IfBusy) -> Result<bool> {
        let started = wire.now();
        let boots = |line: &str| is_boot_message(&line.to_ascii_lowercase()).then_some(());
        let mut restarted = wire.wait_for(BOOT_LOADER_SECONDS, boots)?.is_some();
        // The longer silences let a boot loader that was disturbed run out.
        for seconds in [0.7].into_iter().chain(std::iter::repeat(3.0)) {
            let (answered, booted) = self.renumber(wire, seconds)?;
            restarted |= booted;
            // A queue that is still full from before answers late.
            let patience = if if_busy == IfBusy::Wait || restarted { 30.0 } else { 7.0 };
            if answered {
                break;
            } else if wire.seconds_since(started) > patience {
                return Err(wire.diagnose("Marlin"));
            }
        }
        Ok(restarted)
    }

    /// Finds out where the controller's present zero lies, as homing and `G92` move it.
    fn read_shift(&mut self, wire: &mut Wire) -> Result<Axes> {
        self.settings.shift = None;
        let query = if self.settings.is_klipper() { "GET_POSITION" } else { "M211" };
        self.inquire(wire, query, |marlin| marlin.settings.shift.is_some())?;
        Ok(self.settings.shift.unwrap_or_default())
    }

    /// The position from the controller's present zero, with the machine at rest.
    fn report(&mut self, wire: &mut Wire) -> Result<Axes> {
        self.reported = None;
        for _ in 0..3 {
            self.command(wire, "M400", 10.0)?;
            self.command(wire, "M114", 0.0)?;
            if self.reported.is_none() {
                self.reported =
                    wire.wait_for(10.0, |line| position_in(&line.to_ascii_lowercase()))?;
                wire.discard(0.1)?;
            }
            if let Some(reported) = self.reported {
                return Ok(reported);
            }
        }
        Err(Fault::not_ready(
            "the controller does not report its position (M114)",
            "check that it runs Marlin",
        ))
    }

    /// Klipper refuses even the least move of an axis that is not homed.
    fn is_klipper_homed(&mut self, wire: &mut Wire) -> Result<bool> {
        let [x, y, _] = self.report(wire)?;
        let toward_middle =
            |mm: f64, length: f64| rounded(mm + 0.01_f64.copysign(length / 2.0 - mm));
        let [x0, y0, _] = self.settings.shift.unwrap_or_default();
        let [x, y] = [
            toward_middle(x, self.reach[2] - 2.0 * x0),
            toward_middle(y, self.reach[3] - 2.0 * y0),
        ];
        self.command(wire, "G90", 0.0)?;
        match self.command(wire, &format!("G1 X{x} Y{y} F600"), 1.0) {
            Err(Fault::Refused { reason, .. }) if reason.contains("Must home") => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }

    /// Software endstops hold Z back in silence, and the whole plot would be drawn in the air.
    fn check_depth(&mut self, wire: &mut Wire, lowered: &[u8]) -> Result<()> {
        let last_line = self.gcode.pen_down.lines().map(str::trim).rfind(|line| !line.is_empty());
        let is_lowering =
            last_line.is_some_and(|line| line.as_bytes().eq_ignore_ascii_case(lowered));
        let Some(heights) = self.gcode.heights().filter(|_| is_lowering) else { return Ok(()) };
        self.reaches_paper = true;
        match self.report(wire)? {
            [.., z] if is_near(&[z], &[heights.down]) => Ok(()),
            [.., z] => Err(Fault::held_back(heights.down, z)),
        }
    }
}

impl Protocol for MarlinDriver {
    fn connect(&mut self, wire: &mut Wire, profile: &Profile, if_busy: IfBusy) -> Result<Greeting> {
        let restarted = self.find(wire, if_busy)?;
        // Late answers to the earlier tries must not be taken for later ones.
        self.report(wire)?;
        wire.discard(0.2)?;
        self.replies_in_doubt = false;
        self.inquire(wire, "M115", |marlin| !marlin.settings.identity.is_empty())?;
        let is_klipper = self.settings.is_klipper();
        if !is_klipper {
            self.inquire(wire, "M503", |_| true)?;
        }
        self.step_mm = self.settings.steps_per_mm.map_or(self.step_mm, |steps| 1.0 / steps);
        self.reach = profile.bed.reach.unwrap_or_default();
        let zero = self.read_shift(wire)?;
        let position = self.position(wire)?;
        // The endstops act only once it is homed, which it cannot be just after starting.
        let may_be_held = self.settings.has_endstops && !restarted;
        let is_inside = |travel: &Travel| position.is_some_and(|it| travel.holds(it));
        Ok(Greeting {
            identity: self.settings.identity.clone(),
            position,
            zero,
            travel: self.travel().filter(|travel| may_be_held && is_inside(travel)),
            size: self.settings.enforced_size(),
            frees_idle_motors: true,
            z_is_absolute: is_klipper,
            restarted,
            warnings: self.settings.contradictions(profile),
            as_reported: Some(self.settings.as_profile(profile)),
            ..Greeting::default()
        })
    }

    /// Never Z, since the pen would reach the bed before the switch closes.
    fn home(&mut self, wire: &mut Wire) -> Result<(Axes, Axes)> {
        let is_klipper = self.settings.is_klipper();
        // An owner's `G28` on Klipper often homes Z whatever it is asked, so it is the last resort.
        if !(is_klipper && self.is_klipper_homed(wire)?) {
            self.command(wire, "G28 X Y", 90.0)?;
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
        let by_profile = self.settings.is_klipper().then_some([x1 - x0, y1 - y0, 0.0]);
        let [x, y, _] = self.settings.size.or(by_profile)?;
        Some(Travel([Some([0.0, x]), Some([0.0, y]), None]))
    }

    fn declare(&mut self, wire: &mut Wire, pen_at: Axes) -> Result<Axes> {
        if !self.settings.is_klipper() {
            // Motors that were freed after two idle minutes would let a change of pens shift the carriage.
            self.command(wire, "M84 S0", 0.0)?;
        }
        let [x, y, z] = pen_at.map(rounded);
        let axes = if self.gcode.pen_is_on_an_axis() { 3 } else { 2 };
        // A report is rounded, so declaring it back would shift the origin a little each time.
        if difference(self.report(wire)?, pen_at)[..axes].iter().any(|mm| mm.abs() > 1e-6) {
            let height = if axes == 3 { format!(" Z{z}") } else { String::new() };
            self.command(wire, &format!("G92 X{x} Y{y}{height}"), 0.0)?;
            self.reaches_paper = false;
        }
        self.read_shift(wire)
    }

    fn has_room(&self, _wire: &Wire, _flight: &InFlight, _chunk: &Chunk) -> bool {
        self.unanswered.is_none()
    }

    fn seconds_ahead(&self) -> f64 {
        if self.settings.is_klipper() { KLIPPER_QUEUE_SECONDS + 1.0 } else { 0.0 }
    }

    fn send(&mut self, wire: &mut Wire, chunk: &Chunk) -> Result<()> {
        self.send_line(wire, &chunk.bytes)
    }

    fn listen(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<PollResult> {
        if self.unanswered.is_none() {
            wire.discard(0.05)?;
            return Ok(PollResult::NeedsBarrier);
        }
        if !self.poll(wire, flight.unaccepted().next(), flight.seconds())? {
            return Ok(PollResult::None);
        }
        let pen_at = flight.pen_at;
        let arrived = self.reported.is_some_and(|[x, y, _]| pen_at.distance_to(point(x, y)) < 0.1);
        let Some(chunk) = flight.accept() else { return Ok(PollResult::None) };
        let is_answered = chunk.bytes == b"M114" && self.reported.is_some();
        if chunk.kind == ChunkKind::Barrier && (!self.replies_in_doubt || arrived || is_answered) {
            flight.prove_accepted();
            return Ok(PollResult::None);
        }
        if !self.reaches_paper && chunk.line.is_none() && self.settings.has_endstops {
            self.check_depth(wire, &chunk.bytes)?;
        }
        if self.settings.is_klipper() {
            let milliseconds = |seconds: f64| (seconds * 1000.0) as usize;
            flight.prove_beyond_queue(milliseconds(KLIPPER_QUEUE_SECONDS), |chunk| {
                milliseconds(chunk.seconds)
            });
        } else {
            flight.prove_beyond_queue(self.gcode.planner_moves + QUEUED_COMMANDS, |chunk| {
                takes_a_place(chunk, FEWEST_STEPS * self.step_mm)
            });
        }
        Ok(PollResult::None)
    }

    fn barrier(&self) -> Vec<Chunk> {
        // The report says what it answers, which an `ok` does not.
        ["M400", "M114"].map(Chunk::barrier).to_vec()
    }

    fn halt(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<()> {
        // A quick stop may lose steps, so the few planned moves are left to finish.
        while self.unanswered.is_some() {
            match self.poll(wire, None, flight.seconds()) {
                Ok(_) => {}
                Err(Fault::Refused { .. } | Fault::Line(_) | Fault::Silent) => break,
                Err(fault) => return Err(fault),
            }
        }
        wire.discard(0.2)?;
        self.renumber(wire, 3.0 + flight.seconds())?;
        // A restart that went unheard has moved the zero too.
        self.read_shift(wire)?;
        let [x, y, _] = self.report(wire)?;
        if [x, y] != [0.0; 2] {
            flight.prove_before(point(x, y), 0.05);
        }
        Ok(())
    }

    fn position(&mut self, wire: &mut Wire) -> Result<Option<Axes>> {
        let shift = self.settings.shift.unwrap_or_default();
        Ok(Some(difference(self.report(wire)?, shift.map(|mm| -mm))))
    }

    fn free_motors(&mut self, wire: &mut Wire) -> Result<()> {
        self.command(wire, "M84", 0.0)
    }
}
