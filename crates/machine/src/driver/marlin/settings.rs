//! What Marlin or Klipper says about itself, and where that contradicts the profile.

use std::collections::BTreeMap;

use penwalk_core::problem::Warning;

use super::reply::{axes_in, value_in};
use crate::device::{Corner, Profile};
use crate::driver::axes::{Axes, difference};
use crate::driver::findings::{printable, warning};
use crate::driver::stated_limits::{self, StatedLimits};

/// Printers often state a top speed that they are never driven at.
const MAX_TRAVEL_SPEED: f64 = 300.0;

#[derive(Default)]
pub(super) struct MarlinSettings {
    pub(super) identity: String,
    /// Where its present zero lies in a frame that `G92` does not move: from the least corner of
    /// Marlin's software endstops, or from Klipper's own zero.
    pub(super) shift: Option<Axes>,
    /// Klipper's position in that frame, to a nanometer.
    pub(super) exact_position: Option<Axes>,
    pub(super) idle_timeout: Option<f64>,
    /// The limits of motion, each in the words that would set it again.
    pub(super) limits: BTreeMap<String, String>,
    /// For printing, and for travel.
    pub(super) accelerations: Option<[f64; 2]>,
    /// The room between the software endstops, and whether they are on.
    pub(super) size: Option<Axes>,
    pub(super) has_endstops: bool,
    /// Each is the lesser of X and Y.
    pub(super) steps_per_mm: Option<f64>,
    top_speed: Option<f64>,
    top_acceleration: Option<f64>,
    travel_acceleration: Option<f64>,
    junction_deviation: Option<f64>,
}

impl MarlinSettings {
    pub(super) fn is_klipper(&self) -> bool {
        self.identity.starts_with("Klipper")
    }

    /// Takes in a line of the answer to any question about its build or its settings.
    pub(super) fn learn(&mut self, line: &str) {
        let lower = line.to_ascii_lowercase();
        if let Some((_, name)) = line.split_once("FIRMWARE_NAME:") {
            let name = name.replacen("FIRMWARE_VERSION:", "", 1);
            let words = name.split_whitespace().take_while(|word| !word.contains([':', '(']));
            self.identity = printable(&words.collect::<Vec<_>>().join(" "));
        }
        if let Some((key, value)) = lower.strip_prefix("// ").and_then(|it| it.split_once(':')) {
            return self.learn_of_klipper(key, value);
        }
        if let Some((least, greatest)) =
            lower.split_once("min:").and_then(|it| it.1.split_once("max:"))
            && let Some((least, greatest)) = axes_in(least, "").zip(axes_in(greatest, ""))
        {
            self.shift = Some(least.map(|mm| 0.0 - mm));
            self.size = Some(difference(greatest, least));
        }
        // Older versions say it in words.
        let switch = lower.split_once("m211 s").or(lower.split_once("soft endstops: "));
        if let Some((_, state)) = switch {
            self.has_endstops = state.starts_with('1') || state.starts_with("on");
        }
        let setting = lower.trim_start_matches("echo:").trim_start();
        let positive = |value: &f64| *value > 0.0;
        let lesser = axes_in(setting, "").map(|[x, y, _]| x.min(y)).filter(positive);
        let code = setting.split(' ').next();
        if let Some(code @ ("m201" | "m203" | "m204" | "m205")) = code {
            let is_plain = |c: &char| c.is_ascii_alphanumeric() || " .".contains(*c);
            let words = String::from_iter(setting.chars().take_while(is_plain));
            // Later lines are about single extruders.
            self.limits
                .entry(code.to_ascii_uppercase())
                .or_insert(words.trim().to_ascii_uppercase());
        }
        match code {
            Some("m92") => self.steps_per_mm = lesser.or(self.steps_per_mm),
            Some("m203") => self.top_speed = lesser.or(self.top_speed),
            Some("m201") => self.top_acceleration = lesser.or(self.top_acceleration),
            // A move that extrudes nothing is a travel to Marlin, with the pen up or down.
            Some("m204") => {
                self.travel_acceleration = value_in(setting, "t").filter(positive);
                self.accelerations =
                    value_in(setting, "p").zip(self.travel_acceleration).map(Into::into);
            }
            Some("m205") => self.junction_deviation = value_in(setting, "j"),
            _ => {}
        }
    }

    fn learn_of_klipper(&mut self, key: &str, value: &str) {
        let number = value_in(value, "").filter(|number| *number >= 0.0);
        if key == "max_accel" {
            self.accelerations = number.map(|it| [it; 2]);
        }
        match (key, number) {
            ("gcode base", _) => self.shift = axes_in(value, ":"),
            ("gcode", _) => self.exact_position = axes_in(value, ":"),
            ("idle_timeout", _) => self.idle_timeout = number,
            (
                "max_velocity" | "max_accel" | "minimum_cruise_ratio" | "square_corner_velocity",
                Some(number),
            ) => {
                let key = key.trim_start_matches("max_").to_ascii_uppercase();
                self.limits.insert(key.clone(), format!("SET_VELOCITY_LIMIT {key}={number}"));
            }
            _ => {}
        }
    }

    pub(super) fn enforced_size(&self) -> Option<[f64; 2]> {
        self.size.filter(|_| self.has_endstops).map(|[x, y, _]| [x, y])
    }

    pub(super) fn contradictions(&self, profile: &Profile) -> Vec<Warning> {
        let short = self.stated().short_of(profile);
        let slower = "so the plot will take longer than estimated";
        let causes = [
            short.size.map(|[x, y]| {
                format!("Marlin's software endstops leave {x:.0} × {y:.0} mm (M211), less than the profile's reach")
            }),
            short.top_speed.map(|speed| {
                format!("Marlin's top speed is {speed} mm/s (M203), below the profile's, {slower}")
            }),
            short.acceleration.map(|it| {
                format!("Marlin's acceleration is {it} mm/s² (M201, M204), below the profile's, {slower}")
            }),
        ];
        causes.into_iter().flatten().map(|cause| warning(cause, stated_limits::remedy())).collect()
    }

    /// `given`, with the figures that the controller states.
    pub(super) fn as_profile(&self, given: &Profile) -> Profile {
        // A printer's switches often lie a little outside its bed.
        let homes = given.abilities().has_switches;
        let on_bed = |length: f64, margin: f64| {
            length - if homes && (0.0..=40.0).contains(&margin) { margin } else { 0.0 }
        };
        // The frame of a wall plotter is larger than what its cords can draw on.
        let size =
            self.enforced_size().zip(self.shift).filter(|_| given.bed.origin != Corner::Center);
        let size = size.map(|([x, y], [x0, y0, _])| [on_bed(x, x0), on_bed(y, y0)]);
        let speed = self.top_speed.unwrap_or(given.motion.travel_speed).min(MAX_TRAVEL_SPEED);
        StatedLimits { size, top_speed: Some(speed), ..self.stated() }.as_profile(given)
    }

    fn stated(&self) -> StatedLimits {
        let accelerations = self.top_acceleration.into_iter().chain(self.travel_acceleration);
        StatedLimits {
            size: self.enforced_size(),
            top_speed: self.top_speed,
            acceleration: accelerations.reduce(f64::min),
            junction_deviation: self.junction_deviation,
            steps_per_mm: self.steps_per_mm,
        }
    }
}
