//! What Marlin or Klipper says about itself, and where that contradicts the profile.

use penwalk_core::problem::Warning;

use super::reply::{axes_in, value_in};
use crate::device::Profile;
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

    /// Takes in a line of the answer to `M115`, `M211`, `M503` or `GET_POSITION`.
    pub(super) fn learn(&mut self, line: &str) {
        let lower = line.to_ascii_lowercase();
        if let Some((_, name)) = line.split_once("FIRMWARE_NAME:") {
            let name = name.replacen("FIRMWARE_VERSION:", "", 1);
            let words = name.split_whitespace().take_while(|word| !word.contains([':', '(']));
            self.identity = printable(&words.collect::<Vec<_>>().join(" "));
        }
        if let Some(base) = lower.strip_prefix("// gcode base:") {
            self.shift = axes_in(base, ":");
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
        match setting.split(' ').next() {
            Some("m92") => self.steps_per_mm = lesser.or(self.steps_per_mm),
            Some("m203") => self.top_speed = lesser.or(self.top_speed),
            Some("m201") => self.top_acceleration = lesser.or(self.top_acceleration),
            // A move that extrudes nothing is a travel to Marlin, with the pen up or down.
            Some("m204") => self.travel_acceleration = value_in(setting, "t").filter(positive),
            Some("m205") => self.junction_deviation = value_in(setting, "j"),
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
        let size = self.enforced_size().zip(self.shift);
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
