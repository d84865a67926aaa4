//! The figures that a G-code controller states, set against those of a profile.

use penwalk_core::problem::{Message, message};

use crate::device::Profile;

/// A figure that is this share of the profile's, or more, is taken to agree with it.
const AGREEMENT: f64 = 0.98;

/// Each but `size` is the lesser of X and Y. Speeds are in mm/s.
#[derive(Clone, Copy)]
pub(super) struct StatedLimits {
    pub(super) size: Option<[f64; 2]>,
    pub(super) top_speed: Option<f64>,
    pub(super) acceleration: Option<f64>,
    pub(super) junction_deviation: Option<f64>,
    pub(super) steps_per_mm: Option<f64>,
}

impl StatedLimits {
    /// The size, the speed and the acceleration are kept only if they are less than the profile's.
    pub(super) fn short_of(self, profile: &Profile) -> Self {
        let motion = &profile.motion;
        let is_small = |&[x, y]: &[f64; 2]| {
            profile.bed.reach.is_some_and(|[x0, y0, x1, y1]| x < x1 - x0 - 0.1 || y < y1 - y0 - 0.1)
        };
        let fastest = motion.travel_speed.max(motion.draw_speed);
        Self {
            size: self.size.filter(is_small),
            top_speed: self.top_speed.filter(|&it| it < AGREEMENT * fastest),
            acceleration: self.acceleration.filter(|&it| it < AGREEMENT * motion.draw_acceleration),
            ..self
        }
    }

    /// `given` with these figures, unless they make no sense.
    pub(super) fn as_profile(&self, given: &Profile) -> Profile {
        let mut profile = given.clone();
        let motion = &mut profile.motion;
        motion.travel_speed = self.top_speed.unwrap_or(motion.travel_speed);
        motion.draw_speed = motion.draw_speed.min(motion.travel_speed);
        motion.draw_acceleration = self.acceleration.unwrap_or(motion.draw_acceleration);
        motion.travel_acceleration = self.acceleration.unwrap_or(motion.travel_acceleration);
        motion.junction_deviation = self.junction_deviation.unwrap_or(motion.junction_deviation);
        profile.bed.units_per_mm = self.steps_per_mm.unwrap_or(profile.bed.units_per_mm);
        if let Some(size) = self.size {
            profile.bed.reach = given.bed.reach.map(|reach| resized(reach, size));
        }
        if profile.check().is_ok() { profile } else { given.clone() }
    }
}

pub(super) fn remedy() -> Message {
    message!("<calibrate> takes over the machine's values")
}

/// A reach of another size, whose origin keeps its place in it.
fn resized([x0, y0, x1, y1]: [f64; 4], [width, height]: [f64; 2]) -> [f64; 4] {
    let (across, along) = (width / (x1 - x0), height / (y1 - y0));
    // Rounding is toward the origin, so that all of it can be reached.
    [x0 * across, y0 * along, x1 * across, y1 * along]
        .map(|mm| (mm * 10.0 + 1e-6_f64.copysign(mm)).trunc() / 10.0)
}
