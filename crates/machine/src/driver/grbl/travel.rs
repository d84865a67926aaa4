//! Where a homed machine can go, by its settings, and where the page's origin then lies.

use super::settings::{GrblKind, GrblSettings};
use crate::device::Gcode;
use crate::driver::axes::{Axes, Travel, is_near};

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

    /// The room that a homed machine has, unless the profile knows better.
    pub(super) fn homed_size(&self, gcode: &Gcode) -> Option<[f64; 2]> {
        let size = [self.length(0)?, self.length(1)?];
        let margin = if self.get(SOFT_LIMITS).is_some() { 0.05 } else { 0.0 };
        (self.has_homing() && gcode.home.is_none()).then_some(size.map(|mm| mm - margin))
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

    /// Whether homing, which began at Z `before` and ended at `after`, took Z along.
    pub(super) fn homed_z(&self, before: f64, after: f64) -> bool {
        let phases = HOMING_PHASES.iter().filter(|&&phase| self.get(phase).is_some());
        match self.family {
            _ if !is_near(&[before], &[after]) => true,
            GrblKind::FluidNc => self.homed_axes.is_empty() || self.homed_axes.contains('Z'),
            GrblKind::GrblHal if phases.clone().count() > 0 => {
                phases.clone().any(|&phase| self.has_bit(phase, 2))
            }
            _ => self.homed_position().is_some_and(|[.., z]| is_near(&[z], &[after])),
        }
    }

    /// Each axis runs away from its switch, whatever number the homed place has.
    pub(super) fn travel(&self, homed_at: Axes, with_z: bool) -> Travel {
        Travel([0, 1, 2].map(|axis| {
            let (home, length) =
                (homed_at[axis], self.length(axis).filter(|_| axis < 2 || with_z)?);
            Some(if self.has_bit(DIRECTIONS, axis) {
                [home, home + length]
            } else {
                [home - length, home]
            })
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

/// The travel of a machine whose profile says that homing ends at `home` within `reach`.
pub(super) fn travel_by_profile(homed_at: Axes, home: [f64; 2], reach: [f64; 4]) -> Travel {
    Travel([0, 1, 2].map(|axis| {
        let home = *home.get(axis)?;
        let (low, high) = (reach[axis], reach[axis + 2]);
        // The switch ends the axis on its side.
        let ends = if home - low < high - home { [home, high] } else { [low, home] };
        Some(ends.map(|end| end - home + homed_at[axis]))
    }))
}
