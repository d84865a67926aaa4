//! The device and the port that the studio is set to.

use penwalk::DeviceSettings;
use serde::Serialize;

pub(in crate::studio) const SIMULATOR: &str = "sim";
pub(in crate::studio) const AUTO: &str = "auto";

/// Which plotter is meant where a request does not say.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(in crate::studio) struct Choice {
    pub(in crate::studio) device: String,
    pub(in crate::studio) port: String,
}

impl Choice {
    pub(super) fn settings(&self) -> DeviceSettings {
        let mut settings = DeviceSettings::default();
        (settings.device, settings.port) = (Some(self.device.clone()), Some(self.port.clone()));
        settings
    }
}
