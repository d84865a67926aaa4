//! The settings that name a plotter and the way to it.

use penwalk_machine::device::Handshake;
use serde::{Deserialize, Serialize};

/// Names a plotter and the way to it. What is left out comes from the defaults and the profile.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct DeviceSettings {
    /// A profile's name or file, or `none` to assume no plotter.
    pub device: Option<String>,
    /// A serial port, `auto` or `sim`. Without it nothing moves.
    pub port: Option<String>,
    /// The baud rate, if it is not the profile's.
    pub baud: Option<u32>,
    /// How an HP-GL plotter's buffer is guarded, if not as the profile says.
    pub handshake: Option<Handshake>,
    /// The pen stands over the page's origin, whatever the controller believes.
    pub at_origin: bool,
    /// The carriage travels while the pen is still rising or already falling.
    pub overlap_lifts: bool,
    /// For a short hop, the pen rises only until it is clear of the paper.
    pub low_lifts: bool,
    /// Draws at this many millimeters a second.
    pub speed: Option<f64>,
    /// Travels at this many millimeters a second.
    pub travel_speed: Option<f64>,
    /// Speeds up and slows down by this many millimeters a second each second.
    pub accel: Option<f64>,
    /// The raised pen's height, in the machine's own terms: percent, a servo's value or Z.
    pub pen_up: Option<f64>,
    /// The lowered pen's height, in the same terms.
    pub pen_down: Option<f64>,
    /// Changes to any keys of the profile, such as `pen.lower_seconds=0.2`.
    pub set: Vec<String>,
}

impl DeviceSettings {
    /// The port, unless it is left to be found.
    pub fn named_port(&self) -> Option<&str> {
        self.port.as_deref().filter(|_| !self.port_is("sim") && !self.port_is("auto"))
    }

    pub(super) fn port_is(&self, word: &str) -> bool {
        self.port.as_deref().is_some_and(|port| port.eq_ignore_ascii_case(word))
    }
}
