//! Where a homed machine can go, by its settings, and where the page's origin then lies.

use super::settings::{GrblKind, GrblSettings};
use crate::device::Gcode;
use crate::driver::axes::{Axes, Travel};

const SOFT_LIMITS: u32 = 20;
const DIRECTIONS: u32 = 23;
const PULL_OFF: u32 = 27;
const STEPS_PER_MM: u32 = 100;
const TRAVEL: u32 = 130;
/// grblHAL's masks of the axes that each phase of homing takes.
const HOMING_PHASES: [u32; 6] = [44, 45, 46, 47, 48, 49];
/// A soft limit is checked to the last digit, and positions are reported with three.
const ROUNDING_MM: f64 = 0.005;

impl GrblSettings {
    fn pull_off(&self) -> f64 {
        self.get(PULL_OFF).unwrap_or(0.0)
    }

    /// How far an axis can go from its homed place. The far end is kept clear as the near one is.
    fn length(&self, axis: usize) -> Option<f64> {
        // FluidNC measures its travel from the homed place, and the others from the switch.
        let pull_offs = if self.family == GrblKind::FluidNc { 0.0 } else { 2.0 };
        Some((self.get(TRAVEL + axis as u32)? - pull_offs * self.pull_off()).max(0.0))
    }

    pub(super) fn homes(&self, gcode: &Gcode) -> bool {
        self.has_homing() && !gcode.never_homes
    }

    /// The room that a homed machine has, unless the profile knows better.
    pub(super) fn homed_size(&self, gcode: &Gcode) -> Option<[f64; 2]> {
        let size = [self.length(0)?, self.length(1)?];
        let margin = if self.get(SOFT_LIMITS).is_some() { 0.05 } else { 0.0 };
        (self.homes(gcode) && gcode.home.is_none()).then_some(size.map(|mm| mm - margin))
    }

    /// The lengths of X and Y, as they stand in the settings.
    pub(super) fn stated_size(&self) -> Option<[f64; 2]> {
        Some([self.get(TRAVEL)?, self.get(TRAVEL + 1)?])
    }

    /// What homing will call the place where it ends. FluidNC does not tell beforehand.
    pub(super) fn homed_position(&self) -> Option<Axes> {
        let place = |axis: usize| match self.has_bit(DIRECTIONS, axis) {
            _ if self.forces_origin() => 0.0,
            true => self.pull_off() - self.get(TRAVEL + axis as u32).unwrap_or(0.0),
            false => -self.pull_off(),
        };
        (self.has_homing() && self.family != GrblKind::FluidNc).then(|| [0, 1, 2].map(place))
    }

    /// Whether grblHAL's homing takes `axis`, if its settings say.
    pub(super) fn has_homing_phase(&self, axis: usize) -> Option<bool> {
        let is_told = self.family == GrblKind::GrblHal
            && HOMING_PHASES.iter().any(|&phase| self.get(phase).is_some());
        is_told.then(|| HOMING_PHASES.iter().any(|&phase| self.has_bit(phase, axis)))
    }

    /// 1 if `axis` grows away from its switch, or else -1.
    pub(super) fn away_from_switch(&self, axis: usize) -> f64 {
        if self.has_bit(DIRECTIONS, axis) { 1.0 } else { -1.0 }
    }

    /// Each axis that is homed runs away from its switch, whatever number the homed place has.
    pub(super) fn travel(&self, homed_at: Axes, is_homed: [bool; 3]) -> Travel {
        Travel([0, 1, 2].map(|axis| {
            let home = homed_at[axis];
            let end = home + self.away_from_switch(axis) * self.length(axis)?;
            is_homed[axis].then_some([home.min(end), home.max(end)])
        }))
    }

    /// The travel of a machine whose profile says that homing ends at `home` within `reach`.
    pub(super) fn travel_by_profile(
        &self,
        homed_at: Axes,
        home: [f64; 2],
        reach: [f64; 4],
    ) -> Travel {
        Travel([0, 1, 2].map(|axis| {
            let home = *home.get(axis)?;
            let (low, high) = (reach[axis] - home, reach[axis + 2] - home);
            // The profile may be that of a larger model.
            let length = self.get(TRAVEL + axis as u32).unwrap_or(f64::INFINITY);
            // The switch ends the axis on its side.
            let ends = if -low < high { [0.0, high.min(length)] } else { [low.max(-length), 0.0] };
            Some(ends.map(|end| end + homed_at[axis]))
        }))
    }

    /// The origin that lays `reach` into the corner of `travel`, or into its middle.
    pub(super) fn origin_in(&self, travel: Travel, homed_at: Axes, reach: [f64; 4]) -> Axes {
        let place = |axis: usize| {
            let Some([least, greatest]) = travel.0[axis] else { return homed_at[axis] };
            let (low, high) = (reach[axis], reach[axis + 2]);
            let share = (-low / (high - low)).clamp(0.0, 1.0);
            let inset = if self.get(SOFT_LIMITS).is_some() { ROUNDING_MM } else { 0.0 };
            let steps = self.get(STEPS_PER_MM + axis as u32).unwrap_or(1000.0);
            // On a whole step, the pen parks exactly there.
            let least = ((least + inset) * steps - 1e-6).ceil() / steps;
            let greatest = ((greatest - inset) * steps + 1e-6).floor() / steps;
            least + share * (greatest - least)
        };
        [place(0), place(1), 0.0]
    }
}
