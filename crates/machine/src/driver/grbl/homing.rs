//! Homes the machine, and finds out which axes that took. An `ok` does not say.

use penwalk_core::geom::rounded;
use penwalk_core::problem::message;

use super::GrblDriver;
use super::settings::GrblKind;
use crate::driver::axes::{Axes, difference, is_near};
use crate::driver::link::Wire;
use crate::driver::{Fault, Result};

const LONGEST_HOMING_SECONDS: f64 = 180.0;
/// Enough to show in a report, and too little to harm a carriage that stands at its frame.
const NUDGE_MM: f64 = 0.2;

impl GrblDriver {
    /// Gives the position, and the origin that the homed axes usually have.
    pub(super) fn home_axes(&mut self, wire: &mut Wire) -> Result<(Axes, Axes)> {
        let before = self.place(wire)?;
        self.is_declared = false;
        let mut homed_at = self.run_to_switches(wire)?;
        let mut known = [None; 3];
        for (axis, known) in known.iter_mut().enumerate() {
            *known = self.was_homed(wire, axis, before[axis], homed_at[axis])?;
        }
        let is_homed = self.settle_doubts(wire, known, homed_at)?;
        for axis in (0..3).filter(|&axis| is_homed[axis]) {
            // A macro may have moved on from there.
            let configured = self.homing_setting(wire, axis, "mpos_mm")?;
            homed_at[axis] = configured.unwrap_or(homed_at[axis]);
        }
        let (mut travel, usual) = match self.gcode.home {
            Some(home @ [x, y]) => (
                self.settings.travel_by_profile(homed_at, home, self.reach),
                difference(homed_at, [x, y, 0.0]),
            ),
            None => {
                let travel = self.settings.travel(homed_at, is_homed);
                (travel, self.settings.origin_in(travel, homed_at, self.reach))
            }
        };
        travel.0 = [0, 1, 2].map(|axis| travel.0[axis].filter(|_| is_homed[axis]));
        (self.travel, self.is_homed) = (Some(travel), [is_homed[0], is_homed[1]]);
        let stored = self.in_mm(self.settings.stored_origin);
        Ok((self.place(wire)?, if stored[..2] == [0.0; 2] { usual } else { stored }))
    }

    fn run_to_switches(&mut self, wire: &mut Wire) -> Result<Axes> {
        self.settings.homed_axes = None;
        self.command(wire, "$H", LONGEST_HOMING_SECONDS).map_err(|fault| match &fault {
            Fault::Refused { reason, .. } if !reason.starts_with("error") => fault.with_remedy(Some(message!(
                "clear that cause; if it cannot home at all, add [at_origin] with the pen at the origin, or set `gcode.never_homes`, as [device fluidnc-wall] does"
            ))),
            _ => fault,
        })?;
        self.wait_out_macro(wire)?;
        if self.settings.family == GrblKind::GrblHal {
            self.inquire(wire, "$#")?;
        }
        self.place(wire)
    }

    /// `None` if nothing shows it: the axis counted `before` and counts `after`, as it might anyway.
    fn was_homed(
        &mut self,
        wire: &mut Wire,
        axis: usize,
        before: f64,
        after: f64,
    ) -> Result<Option<bool>> {
        let said = self.settings.homed_axes.map(|homed| homed[axis]);
        let planned = match said {
            None if self.settings.family == GrblKind::FluidNc => {
                self.homing_setting(wire, axis, "cycle")?.map(|cycle| cycle >= 1.0)
            }
            _ => self.settings.has_homing_phase(axis),
        };
        let by_count = || match self.settings.homed_position() {
            _ if !is_near(&[before], &[after]) => Some(true),
            Some(homed_at) if !is_near(&[homed_at[axis]], &[after]) => Some(false),
            // Every axis counts zero after a restart.
            Some(_) if after != 0.0 => Some(true),
            _ => None,
        };
        Ok(said.into_iter().chain(planned).min().or_else(by_count))
    }

    /// Moves X or Y a little, if it is in doubt, and sees whether homing again brings it back.
    fn settle_doubts(
        &mut self,
        wire: &mut Wire,
        known: [Option<bool>; 3],
        homed_at: Axes,
    ) -> Result<[bool; 3]> {
        // A Z that is wrongly called homed only leads to a question about the paper's height.
        let mut is_homed = known.map(|it| it.unwrap_or(true));
        let doubtful = Vec::from_iter((0..2).filter(|&axis| known[axis].is_none()));
        if doubtful.is_empty() || self.gcode.home.is_some() {
            return Ok(is_homed);
        }
        let mut nudged = homed_at;
        for &axis in &doubtful {
            nudged[axis] += self.settings.away_from_switch(axis) * NUDGE_MM.max(2.0 * self.step_mm);
        }
        self.go_across(wire, nudged)?;
        let again = self.run_to_switches(wire)?;
        for &axis in &doubtful {
            is_homed[axis] = is_near(&[again[axis]], &[homed_at[axis]]);
        }
        if doubtful.iter().any(|&axis| !is_homed[axis]) {
            self.go_across(wire, homed_at)?;
        }
        Ok(is_homed)
    }

    fn go_across(&mut self, wire: &mut Wire, place: Axes) -> Result<()> {
        self.unlock(wire)?;
        let [x, y, _] = place.map(rounded);
        let lines = ["G21", "G90", &format!("G53G0X{x}Y{y}"), "G4P0"];
        lines.iter().try_for_each(|line| self.command(wire, line, 3.0))
    }
}
