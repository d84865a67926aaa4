//! A connected plotter, and the origin that it has been given.

use penwalk_core::geom::point;
use penwalk_core::problem::Warning;

use super::axes::{Axes, difference, is_at_zero};
use super::family::protocol_for;
use super::link::Wire;
use super::protocol::{Greeting, IfBusy, Protocol};
use super::saved_origin::{Memory, SaveOrigin};
use super::{Link, Operator, Result, SavedOrigin};
use crate::device::{BedPoint, Firmware, Job, Profile};

/// Marlin frees a printer's motors two minutes after it is left, and then the carriage may be pushed.
const MARLIN_HOLDS_SECONDS: f64 = 100.0;

pub struct Machine {
    pub(super) wire: Wire,
    pub(super) protocol: Box<dyn Protocol>,
    pub(super) greeting: Greeting,
    pub(super) anchor: SavedOrigin,
    pub(super) pen_at: BedPoint,
    pub(super) profile: Profile,
    pub(super) memory: Memory,
    /// Whether the restart was seen, and not only inferred.
    pub(super) has_booted: bool,
    /// Whether the pen's commands are known to lead away from the paper, and not into a switch.
    pub(super) can_lift: bool,
    /// The Z at which a pen that is not on that axis draws, if a pause may move it away.
    pub(super) level: Option<f64>,
}

impl Machine {
    /// Checks that the device suits `profile`. Nothing moves.
    pub fn connect(link: Box<dyn Link>, profile: &Profile, if_busy: IfBusy) -> Result<Self> {
        let mut protocol = protocol_for(profile);
        let mut wire = Wire::new(link, profile.serial.baud);
        let mut greeting = protocol.connect(&mut wire, profile, if_busy)?;
        let has_booted = greeting.restarted;
        // A restart while nobody was listening shows only as a position of exactly zero.
        greeting.restarted |= greeting.position.is_some_and(is_at_zero);
        greeting.has_switches |= profile.abilities().has_switches;
        Ok(Self {
            wire,
            protocol,
            pen_at: greeting.found_at,
            greeting,
            anchor: SavedOrigin::default(),
            profile: profile.clone(),
            memory: Memory::default(),
            has_booted,
            can_lift: true,
            level: None,
        })
    }

    /// Makes the device ready for `job`, and checks that it can draw it. Nothing moves.
    pub fn check(&mut self, job: &Job) -> Result<Vec<Warning>> {
        // Homing would lose an origin that does not count from the switches.
        let has_idled = self.memory.age_seconds > MARLIN_HOLDS_SECONDS
            && self.memory.last.is_some_and(|last| last.homed);
        self.greeting.wants_homing |=
            self.is_a_printer() && !self.greeting.z_is_absolute && has_idled;
        self.protocol.check(&mut self.wire, job)
    }

    /// Whether a move that ended without a fault was surely made. A cutter never says.
    pub fn gives_proof(&self) -> bool {
        self.protocol.gives_proof()
    }

    pub fn warnings(&self) -> &[Warning] {
        &self.greeting.warnings
    }

    /// The profile, corrected by what the controller says of itself.
    pub fn profile_as_reported(&self) -> Option<&Profile> {
        self.greeting.as_reported.as_ref()
    }

    /// The lift that comes before homing must use the pen's commands that are being tried.
    pub fn use_pen_of(&mut self, profile: &Profile) {
        self.profile.language = profile.language.clone();
    }

    pub fn spindle_range(&self) -> Option<f64> {
        self.greeting.spindle_range
    }

    pub fn saved_origin(&self) -> SavedOrigin {
        self.anchor
    }

    pub fn pen_at(&self) -> BedPoint {
        self.pen_at
    }

    /// Lets the carriage be pushed. The user is told to push it to the origin.
    pub fn free_motors(&mut self) -> Result<()> {
        if self.profile.abilities().stores_origin && !self.greeting.has_switches {
            self.set_origin_here()?;
        }
        self.protocol.free_motors(&mut self.wire)?;
        (self.anchor.start, self.anchor.is_lost) = ([0.0; 2], self.greeting.has_switches);
        // An axis that has no switch is pushed to the origin, wherever its count then stands.
        self.anchor.is_only_unhomed = false;
        self.memory.keep(&self.anchor);
        Ok(())
    }

    pub(super) fn declare(&mut self, pen_at: Axes) -> Result<()> {
        self.anchor.offset = self.protocol.declare(&mut self.wire, pen_at)?;
        (self.anchor.zero, self.anchor.rest) = (Some(self.anchor.offset), Some(pen_at));
        self.pen_at = point(pen_at[0], pen_at[1]);
        self.memory.keep(&self.anchor);
        Ok(())
    }

    pub(super) fn job_position(&mut self) -> Result<Option<Axes>> {
        Ok(self
            .protocol
            .position(&mut self.wire)?
            .map(|position| difference(position, self.anchor.offset)))
    }

    /// Takes in how the last command left the machine, and how long ago. `save` gets the news.
    pub fn remember(&mut self, last: Option<SavedOrigin>, age_seconds: f64, save: SaveOrigin) {
        self.memory = Memory::new(last, age_seconds, save);
    }

    /// What was last done on this port says nothing about a plot that began on another.
    pub fn forget_last_command(&mut self) {
        self.memory.last = None;
    }

    pub(super) fn publish_origin(&mut self, operator: &mut dyn Operator) {
        operator.anchored(&self.anchor);
        self.memory.keep(&self.anchor);
    }

    /// Whether the controller was seen to start afresh.
    pub fn has_booted(&self) -> bool {
        self.has_booted && !self.greeting.is_locked
    }

    pub(super) fn is_a_printer(&self) -> bool {
        self.profile.firmware().is_some_and(Firmware::is_like_marlin)
            && self.profile.abilities().has_switches
    }

    /// Makes the point under the pen the origin. The pen's height keeps its meaning.
    pub fn set_origin_here(&mut self) -> Result<()> {
        let Some([x, y, z]) = self.job_position()? else { return Ok(()) };
        let anchor = &mut self.anchor;
        anchor.start =
            if anchor.is_lost { [0.0; 2] } else { [anchor.start[0] - x, anchor.start[1] - y] };
        anchor.homed &= !anchor.is_lost;
        anchor.is_lost = false;
        self.declare([0.0, 0.0, z])
    }
}

impl Drop for Machine {
    fn drop(&mut self) {
        // If the line is gone, there is nobody to tidy up for.
        if !std::thread::panicking() {
            self.protocol.leave(&mut self.wire).ok();
        }
    }
}
