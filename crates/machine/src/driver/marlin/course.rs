//! Asks for the position in the middle of a line. The answer is the end of the last move that was
//! taken, so it needs no stop.

use penwalk_core::geom::point;

use super::controller::MarlinDriver;
use crate::driver::axes::{Axes, difference};
use crate::driver::in_flight::InFlight;
use crate::driver::link::Wire;
use crate::driver::{Fault, Result};

/// Not more often, since Marlin before 2.1 may finish its moves before it answers.
const CHECK_SECONDS: f64 = 8.0;
/// More than the rounding of a report.
const OFF_COURSE_MM: f64 = 0.1;

impl MarlinDriver {
    pub(super) fn check_on_the_way(
        &mut self,
        wire: &mut Wire,
        flight: &mut InFlight,
    ) -> Result<()> {
        // A check at a lift starts the count afresh.
        self.checked_at_seconds = self.checked_at_seconds.min(flight.unconfirmed_seconds);
        let is_due = flight.unconfirmed_seconds - self.checked_at_seconds > CHECK_SECONDS
            && flight.chunks().next_back().is_some_and(|last| !last.path.is_empty());
        let Some(expected) = flight.expected.filter(|_| is_due) else { return Ok(()) };
        self.checked_at_seconds = flight.unconfirmed_seconds;
        let zero = self.shift();
        if self.settings.shift.is_some() {
            self.read_shift(wire)?;
        }
        // Another client's `G92` moves the ink, and leaves the report as it should be.
        let moved = difference(self.shift(), zero);
        self.settings.shift = self.settings.shift.map(|_| zero);
        self.reported = None;
        self.inquire(wire, "M114", |it| it.reported.is_some())?;
        self.heed()?;
        let place = |driver: &Self, report: Axes| {
            let [x, y, _] = driver.in_job(report);
            point(x + moved[0], y + moved[1])
        };
        let Some(mut found) = self.reported.map(|report| place(self, report)) else {
            return Ok(());
        };
        if found.distance_to(expected) > OFF_COURSE_MM {
            // That may have been a report for someone else.
            let report = self.report(wire)?;
            self.heed()?;
            found = place(self, report);
        }
        if found.distance_to(expected) > OFF_COURSE_MM {
            flight.rewind(Some(flight.confirmed));
            return Err(Fault::Astray { expected, found });
        }
        flight.confirmed = flight.proved;
        Ok(())
    }
}
