//! Where the pen is on the page, by what the controller, the journal and the last command know.

use super::axes::{Axes, across, difference, is_near};
use super::{Machine, SavedOrigin};
use crate::device::{Abilities, Firmware};

/// How well the pen's position is known on connecting.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OriginState {
    /// The machine has its own fixed origin.
    Fixed,
    /// Its switches will find it.
    ByHoming,
    /// The controller has kept count.
    Counted([f64; 2]),
    /// The controller has restarted, but the pen should be where it was left.
    AsLeft([f64; 2]),
    /// The user says that the pen stands at the origin.
    Given,
    /// The user must say.
    Unknown,
}

impl OriginState {
    /// Where nothing says otherwise, the pen counts as at zero.
    pub(super) fn pen_at(self) -> [f64; 2] {
        match self {
            Self::Counted(pen_at) | Self::AsLeft(pen_at) => pen_at,
            Self::Fixed | Self::ByHoming | Self::Given | Self::Unknown => [0.0; 2],
        }
    }
}

impl Machine {
    /// Where the pen is for a new job, if `earlier` is `None`, or else for one that is resumed.
    pub fn origin_state(&self, earlier: Option<&SavedOrigin>) -> OriginState {
        let earlier = earlier.map(|earlier| self.adopt(earlier));
        match self.greeting.position {
            None => OriginState::Fixed,
            Some(_) if self.needs_homing(earlier) => OriginState::ByHoming,
            Some(position) => self.state_by_count(position, earlier),
        }
    }

    fn needs_homing(&self, earlier: Option<SavedOrigin>) -> bool {
        let (greeting, last) = (&self.greeting, self.memory.last.unwrap_or_default());
        match earlier {
            Some(earlier) => {
                let is_unhomed = earlier.homed && greeting.wants_homing && self.is_a_printer();
                (earlier.homed && earlier.zero.is_some() || earlier.is_partly_homed)
                    && (greeting.restarted || earlier.is_lost || last.is_lost || is_unhomed)
            }
            None if greeting.wants_homing => true,
            // Nothing shows whether another program homed it, or only unlocked it.
            None => {
                self.unbroken().and_then(|last| last.zero).is_none()
                    && greeting.has_switches
                    && !self.works_unhomed()
            }
        }
    }

    /// Where the pen is without the help of switches. The controller counts `position`.
    pub(super) fn state_by_count(
        &self,
        position: Axes,
        earlier: Option<SavedOrigin>,
    ) -> OriginState {
        let counted = |zero| OriginState::Counted(across(difference(position, zero)));
        let (greeting, last) = (&self.greeting, self.memory.last.unwrap_or_default());
        let restarted = greeting.restarted;
        if let Some(earlier) = earlier {
            return match (earlier.zero, earlier.rest) {
                _ if earlier.is_lost || last.is_lost => OriginState::Unknown,
                (Some(zero), _) if !restarted => counted(zero),
                (_, Some(rest)) if restarted => OriginState::AsLeft(across(rest)),
                // It was cut off just as the pen stood at zero, which looks like a restart.
                (Some(zero), None) if greeting.has_kept_running => counted(zero),
                _ => OriginState::Unknown,
            };
        }
        let was_cut_short = self.memory.last.is_some() && last.rest.is_none() && restarted;
        let has_moved_locked = greeting.is_locked && position != [0.0; 3];
        let is_lost = last.is_lost && !last.is_only_unhomed;
        match self.unbroken().and_then(|last| last.zero) {
            Some(zero) if !self.is_foreign(0..2) => counted(zero),
            Some(_) => counted(greeting.zero),
            None if self.profile.abilities().stores_origin
                && (is_lost || was_cut_short || has_moved_locked) =>
            {
                OriginState::Unknown
            }
            None if restarted => OriginState::AsLeft([0.0; 2]),
            None => counted(greeting.zero),
        }
    }

    /// How the last command left the machine, if the controller's count has run on from there.
    pub(super) fn unbroken(&self) -> Option<SavedOrigin> {
        let (last, position) = (self.memory.last?, self.greeting.position?);
        let is_as_left =
            last.rest.is_some_and(|rest| is_near(&difference(position, last.offset), &rest));
        let keeps_offset =
            is_near(&self.greeting.zero, &last.offset) && (last.rest.is_none() || !last.homed);
        let is_unbroken = !self.greeting.restarted && (is_as_left || keeps_offset);
        (is_unbroken && !last.is_lost && self.profile.abilities().stores_origin).then_some(last)
    }

    /// Whether someone else has set the origin of these axes since the last command.
    pub(super) fn is_foreign(&self, axes: std::ops::Range<usize>) -> bool {
        let differs =
            |these: Axes, those: Axes| !is_near(&these[axes.clone()], &those[axes.clone()]);
        let (zero, stored) = (self.greeting.zero, self.greeting.stored);
        // A printer's offsets are those of its nozzle.
        !self.is_a_printer()
            && self.memory.last.is_none_or(|last| {
                differs(stored, last.stored) || differs(zero, last.offset) && differs(zero, stored)
            })
    }

    /// Whether someone has set an origin at a place that a homed machine cannot reach.
    fn works_unhomed(&self) -> bool {
        let greeting = &self.greeting;
        greeting.size.is_some()
            && greeting.travel.is_none()
            && !greeting.restarted
            && self.is_foreign(0..2)
            && !is_near(&greeting.zero[..2], &greeting.stored)
    }

    /// The first release counted from wherever Marlin had its origin.
    pub(super) fn adopt(&self, earlier: &SavedOrigin) -> SavedOrigin {
        let is_marlin = self.profile.firmware().is_some_and(Firmware::is_like_marlin);
        let is_old = is_marlin && earlier.paper.is_none();
        SavedOrigin {
            zero: earlier.zero.map(|zero| if is_old { self.greeting.zero } else { zero }),
            ..*earlier
        }
    }

    /// Where in the job the carriage first stood, given that the pen is now at `pen_at`.
    pub(super) fn recall_start(
        &self,
        state: OriginState,
        pen_at: [f64; 2],
        before: Option<SavedOrigin>,
    ) -> [f64; 2] {
        let position = across(self.greeting.position.unwrap_or_default());
        let from_pen = |start: [f64; 2], pen: [f64; 2]| {
            [0, 1].map(|axis| start[axis] - pen[axis] + pen_at[axis])
        };
        let Abilities { stores_origin, restarts_on_opening, .. } = self.profile.abilities();
        let counted = || match before.or(self.memory.last.filter(|_| !stores_origin)) {
            Some(before) => {
                from_pen(before.start, [0, 1].map(|axis| position[axis] - before.offset[axis]))
            }
            None => from_pen([0.0; 2], position),
        };
        let last = self.memory.last.filter(|last| !last.is_lost);
        let is_held =
            stores_origin && !self.greeting.frees_idle_motors && self.unbroken().is_some();
        match (state, last.and_then(|last| Some((last.start, across(last.rest?))))) {
            (OriginState::Counted(_), _) => counted(),
            // Where the count disagrees with the user, the carriage has been pushed after all.
            (OriginState::Given, Some((_, rest))) if is_held && is_near(&rest, &[0.0; 2]) => {
                counted()
            }
            (OriginState::AsLeft(_), Some((start, rest)))
                if restarts_on_opening || rest == [0.0; 2] =>
            {
                from_pen(start, rest)
            }
            _ => pen_at,
        }
    }
}
