//! Stops a machine after a fault, and finds out what is left of its position.

use penwalk_core::geom::point;

use super::axes::{Axes, difference, is_at_zero};
use super::in_flight::InFlight;
use super::{Fault, Machine, Result};
use crate::device::Firmware;

impl Machine {
    /// Stops the machine after a fault, and finds out whether it still knows where it is.
    pub(super) fn halt(&mut self, fault: &Fault, flight: &mut InFlight) -> Result<()> {
        let proved = flight.proved;
        let halted = self.protocol.halt(&mut self.wire, flight);
        let position = halted.and_then(|()| self.protocol.position(&mut self.wire));
        // Marlin tells a damaged line from one that it will not carry out.
        let is_turned_down = matches!(fault, Fault::Refused { .. })
            && self.profile.firmware().is_some_and(Firmware::is_like_marlin);
        // The news of a restart can itself be lost. Then a position of zero gives it away, unless
        // the pen was stopped as it passed there, or nothing that was sent leads away from it.
        let zero = point(-self.anchor.offset[0], -self.anchor.offset[1]);
        let is_stopped_there = matches!(fault, Fault::Interrupted) && flight.passes(zero, 0.05);
        let missed_a_restart = |&position: &Option<Axes>| {
            position.is_some_and(is_at_zero)
                && !is_stopped_there
                && !is_turned_down
                && !flight.stays_near(zero)
        };
        let lost = fault.loses_position()
            || position.as_ref().map_or_else(Fault::loses_position, missed_a_restart);
        if lost {
            // After a restart that went unnoticed, answers were taken for those of lost lines.
            let was_unnoticed = !fault.loses_position() && position.is_ok();
            flight.proved = if was_unnoticed { flight.confirmed.min(proved) } else { proved };
            self.forget_position();
        }
        // Its motors have been freed, so the next command must home it.
        let is_unhomed = matches!(fault, Fault::Refused { reason, .. } if reason.to_lowercase().contains("home"));
        self.anchor.is_lost |= is_unhomed && self.is_a_printer();
        let Some(position) = position? else { return Ok(()) };
        let mut pen_at = difference(position, self.anchor.offset);
        if lost && (matches!(fault, Fault::Restarted) || is_at_zero(position)) {
            pen_at[2] = self.height_after_restart(position[2]);
        }
        self.anchor.offset = self.protocol.declare(&mut self.wire, pen_at)?;
        self.anchor.zero = if lost { self.anchor.zero } else { Some(self.anchor.offset) };
        self.pen_at = point(pen_at[0], pen_at[1]);
        Ok(())
    }

    /// After an alarm or a restart, only what counts from the switches is still true.
    pub(super) fn forget_position(&mut self) {
        let anchor = &mut self.anchor;
        (anchor.zero, anchor.rest) = (anchor.zero.filter(|_| anchor.homed), None);
        (anchor.is_lost, anchor.is_only_unhomed) = (true, false);
        self.forget_counted_paper();
    }
}
