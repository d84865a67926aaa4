//! Which machine to simulate, and in what state.

use std::net::SocketAddr;
use std::path::PathBuf;

use penwalk_core::problem::{Error, message};
use penwalk_core::sheet::Page;
use penwalk_machine::device::{FileKind, Profile, built_in_names};
use penwalk_sim::{LoadedPaper, Setup};

use super::virtual_plotter;
use crate::store::Store;

/// Which machine to simulate, and in what state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// A profile's name or file, or a firmware such as `ebb-3`.
    pub device: String,
    /// Pictures of the sheet, saved whenever the pen comes to rest.
    pub output: Vec<PathBuf>,
    /// Runs the machine's clock this many times as fast.
    pub speed: f64,
    /// Also makes the port available under this path.
    pub link: Option<PathBuf>,
    /// Listens at this loopback address, and on no pseudo-terminal. Port 0 is any that is free.
    pub listen: Option<SocketAddr>,
    /// Ends once a sender has left and the pen is at rest. Only Linux can tell.
    pub once: bool,
    /// Restarts when the port is opened, as most Arduinos do. Only Linux can tell.
    pub reset_on_open: bool,
    /// The sheet on the machine, if not the smallest that holds the ink.
    pub paper: Option<Page>,
    /// The machine's baud rate, if it is not the profile's.
    pub baud: Option<u32>,
    /// GRBL settings to change, by number.
    pub setting: Vec<(u16, f64)>,
    /// Leaves an AxiDraw's power supply unplugged.
    pub no_motor_power: bool,
}

impl Settings {
    /// That machine as it is sold, at its true speed.
    pub fn new(device: &str) -> Self {
        Self {
            device: device.into(),
            output: Vec::new(),
            speed: 1.0,
            link: None,
            listen: None,
            once: false,
            reset_on_open: false,
            paper: None,
            baud: None,
            setting: Vec::new(),
            no_motor_power: false,
        }
    }

    #[cfg_attr(not(unix), allow(dead_code))]
    pub(super) fn machine(&self, store: &Store) -> Result<(Profile, Setup), Error> {
        let refuse = |cause, remedy: &str| Err(Error::usage(cause).with_remedy(remedy));
        if !(0.01..=1e6).contains(&self.speed) {
            return refuse(
                message!("[speed] is {}", self.speed),
                "write a number from 0.01 to 1000000",
            );
        }
        if let Some(baud) = self.baud.filter(|baud| !(75..=4_000_000).contains(baud)) {
            return refuse(message!("[baud] is {}", baud), "it must be from 75 to 4000000");
        }
        if let Some((_, value)) = self.setting.iter().find(|(_, value)| !(0.0..1e9).contains(value))
        {
            return refuse(message!("a [setting] is {}", value), "it must be from 0 to a billion");
        }
        let (profile, mut setup) = named(&self.device, store)?;
        if !self.setting.is_empty() && profile.abilities().file_kind != Some(FileKind::Gcode) {
            return refuse(message!("[setting] is for G-code machines"), "leave it out");
        }
        self.check_listening(&profile)?;
        setup.baud = self.baud.unwrap_or(setup.baud);
        setup.settings.extend(&self.setting);
        setup.motor_power = !self.no_motor_power;
        setup.paper = self
            .paper
            .map_or(LoadedPaper::A4, |page| LoadedPaper::for_length(page.landscape().width));
        Ok((profile, setup))
    }

    fn check_listening(&self, profile: &Profile) -> Result<(), Error> {
        let Some(address) = self.listen else { return Ok(()) };
        let (cause, remedy) = if !address.ip().is_loopback() {
            (
                message!("[listen] takes only this computer's own loopback address"),
                message!("write [listen 127.0.0.1:{}]", address.port()),
            )
        } else if profile.gcode().is_none() {
            (
                message!("[listen] is for G-code machines"),
                message!("add [device fluidnc], or leave it out"),
            )
        } else if self.link.is_some() || self.reset_on_open || self.baud.is_some() {
            (
                message!("[link], [reset_on_open] and [baud] are for a serial port"),
                message!("leave them out, or [listen]"),
            )
        } else {
            return Ok(());
        };
        Err(Error::usage(cause).with_remedy(remedy))
    }
}

/// A firmware that has no profile of its own is put into the frame of its nearest relative.
fn named(name: &str, store: &Store) -> Result<(Profile, Setup), Error> {
    let name_in_lower_case = name.to_ascii_lowercase();
    let is_profile = built_in_names().any(|known| known == name_in_lower_case);
    match Setup::named(&name_in_lower_case).filter(|_| !is_profile) {
        Some(setup) => {
            let frame = match name_in_lower_case.as_str() {
                "nextdraw" => "nextdraw-8511",
                "drawcore" => "idraw-a4",
                firmware if firmware.starts_with("ebb") => "axidraw",
                _ => "grbl-servo",
            };
            let mut profile = Profile::built_in(frame)?;
            profile.name = name_in_lower_case;
            Ok((profile, setup))
        }
        None => {
            let profile = store.profile(name)?;
            let setup = virtual_plotter::setup(&profile)?;
            Ok((profile, setup))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_firmware_gets_the_frame_of_a_machine_like_it() {
        let store = Store::in_memory();
        for name in Setup::names() {
            let (profile, _) = named(name, &store).unwrap();
            let [own, frame] = [name, &profile.simulator].map(|name| Setup::named(name).unwrap());
            assert_eq!((own.travel, own.axes), (frame.travel, frame.axes), "{name}");
        }
    }
}
