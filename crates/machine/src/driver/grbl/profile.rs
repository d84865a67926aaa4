//! Where a GRBL controller's settings contradict the profile, and the profile as they correct it.

use penwalk_core::problem::{Warning, message};

use super::settings::{GrblKind, GrblSettings};
use crate::device::{Gcode, Job, Profile};
use crate::driver::findings::warning;
use crate::driver::stated_limits::{self, StatedLimits};

impl GrblSettings {
    /// Without switches the travel is often left at its default, so it proves nothing.
    pub(super) fn travel_warnings(&self, job: &Job) -> Vec<Warning> {
        if self.has_homing() {
            return Vec::new();
        }
        let size = job.bounds().map_or([0.0; 2], |bounds| {
            (bounds.max.max(Default::default()) - bounds.min.min(Default::default())).to_array()
        });
        let too_short = |(setting, name, size): (u32, char, f64)| {
            let travel = self.get(setting).filter(|&travel| travel < size)?;
            Some(warning(
                format!(
                    "GRBL's {name} travel is {travel} mm (${setting}), but the plot goes {size:.0} mm that way"
                ),
                "correct the setting or the profile's reach",
            ))
        };
        [(130, 'X', size[0]), (131, 'Y', size[1])].into_iter().filter_map(too_short).collect()
    }

    pub(super) fn contradictions(&self, profile: &Profile, gcode: &Gcode) -> Vec<Warning> {
        let mut warnings = Vec::new();
        if self.get(32) == Some(1.0) && !gcode.pen_is_on_an_axis() {
            warnings.push(warning(
                "GRBL is in laser mode ($32=1), so the pen will move late or not at all",
                "set $32=0",
            ));
        }
        let greatest = self.get(30).filter(|_| self.family != GrblKind::FluidNc);
        if let Some((power, greatest)) = gcode.spindle_power().zip(greatest)
            && power > greatest
        {
            warnings.push(warning(
                format!("the profile sends the pen to S{power}, but GRBL's range ends at S{greatest} ($30), where a servo may strain"),
                message!("<calibrate> finds the pen's heights"),
            ));
        }
        if gcode.homing && !self.has_homing() && self.family != GrblKind::FluidNc {
            warnings.push(warning(
                "the profile homes the machine, but GRBL's homing is off ($22=0)",
                "set $22=1, or `gcode.homing` to false",
            ));
        }
        let short = self.stated(gcode).short_of(profile);
        if let Some(size) = short.size {
            warnings.push(warning(
                format!("GRBL's travel leaves {:.0} × {:.0} mm ($130, $131, $27), less than the profile's reach", size[0], size[1]),
                stated_limits::remedy(),
            ));
        }
        let stated = StatedLimits { size: gcode.home.and(self.stated_size()), ..short };
        if let Some([x, y]) = stated.short_of(profile).size {
            warnings.push(warning(
                format!("the machine gives its size as {x:.0} × {y:.0} mm ($130, $131), less than the profile's reach"),
                message!("choose the profile of its size from <devices>, or correct those settings"),
            ));
        }
        if let Some(speed) = short.top_speed {
            warnings.push(warning(format!("GRBL's top speed is {speed:.0} mm/s ($110, $111), below the profile's, so the plot will take longer than estimated"), stated_limits::remedy()));
        }
        if let Some(acceleration) = short.acceleration {
            warnings.push(warning(format!("GRBL's acceleration is {acceleration} mm/s² ($120, $121), below the profile's, so the plot will take longer than estimated"), stated_limits::remedy()));
        }
        warnings
    }

    /// `given`, with the figures that the controller states.
    pub(super) fn as_profile(&self, given: &Profile, gcode: &Gcode) -> Profile {
        let top_speed =
            self.lesser_of_x_and_y(110).map(|per_minute| (per_minute / 6.0).floor() / 10.0);
        StatedLimits { top_speed, ..self.stated(gcode) }.as_profile(given)
    }

    fn stated(&self, gcode: &Gcode) -> StatedLimits {
        StatedLimits {
            size: self.homed_size(gcode),
            top_speed: self.lesser_of_x_and_y(110).map(|per_minute| per_minute / 60.0),
            acceleration: self.lesser_of_x_and_y(120),
            junction_deviation: self.get(11),
            steps_per_mm: self.lesser_of_x_and_y(100),
        }
    }
}
