//! The flags that name a plotter and the way to it.

use anyhow::{Result, bail};

use crate::cli::Usage;
use crate::cli::personal::{self, Defaults};
use crate::device::{Handshake, Language, Profile};
use crate::driver::port;

#[derive(clap::Args, Clone, Debug, Default)]
pub(in crate::cli) struct DeviceArgs {
    /// A name from `penwalk devices`, or a profile file
    #[arg(long, value_name = "NAME|FILE")]
    device: Option<String>,
    #[command(flatten)]
    pub(in crate::cli) line: PortArgs,
    /// AxiDraw: travel while the pen is still rising or already falling
    #[arg(long, hide_short_help = true)]
    overlap_lifts: bool,
}

#[derive(clap::Args, Clone, Debug, Default)]
pub(in crate::cli) struct PortArgs {
    /// Where the plotter is: a port, auto or sim. Without it nothing moves
    #[arg(long, value_name = "PORT")]
    port: Option<String>,
    /// The baud rate, if it is not the profile's
    #[arg(long, value_name = "RATE", value_parser = clap::value_parser!(u32).range(75..=4_000_000), hide_short_help = true)]
    baud: Option<u32>,
    /// HP-GL: how the buffer is guarded, if not as the profile says
    #[arg(long, value_name = "KIND", value_enum, ignore_case = true, hide_short_help = true)]
    handshake: Option<HandshakeName>,
    /// The pen stands over the page's origin, whatever the controller believes
    #[arg(long, hide_short_help = true)]
    at_origin: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum HandshakeName {
    Poll,
    Xonxoff,
    Hardware,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::cli) enum Socket {
    Simulator,
    Path(String),
}

/// What `--port sim` stands for when nothing else says.
pub(in crate::cli) const USUAL_SIMULATED: &str = "hp7475a";

pub(in crate::cli) const PORT_NEEDED: &str =
    "say where the plotter is with --port; `penwalk ports` lists the ports";

/// A way to a plotter.
#[derive(Clone, Debug)]
pub(in crate::cli) struct Target {
    pub(in crate::cli) socket: Socket,
    pub(in crate::cli) at_origin: bool,
}

impl PortArgs {
    pub(in crate::cli) fn named_path(&self) -> Option<&str> {
        self.port
            .as_deref()
            .filter(|port| !["sim", "auto"].iter().any(|word| port.eq_ignore_ascii_case(word)))
    }

    pub(in crate::cli) fn is_given(&self) -> bool {
        self.port.is_some()
    }

    fn is(&self, word: &str) -> bool {
        self.port.as_deref().is_some_and(|port| port.eq_ignore_ascii_case(word))
    }

    /// The port, and the device that was recognized there, if any.
    pub(in crate::cli) fn find(
        &self,
        wanted: Option<&Profile>,
        defaults: &Defaults,
    ) -> Result<Option<(Target, Option<&'static str>)>> {
        let saved = defaults
            .port
            .as_ref()
            .filter(|path| !cfg!(unix) || std::path::Path::new(path).exists());
        let (socket, device) = match (&self.port, saved) {
            (None, _) => return Ok(None),
            _ if self.is("sim") => (Socket::Simulator, None),
            (_, Some(saved)) if self.is("auto") && is_default_device(wanted, defaults) => {
                (Socket::Path(saved.clone()), None)
            }
            _ if self.is("auto") => port::choose(&port::list(), wanted)
                .map(|found| (Socket::Path(found.path.clone()), found.device))?,
            (Some(path), _) => {
                let recognized =
                    || port::list().into_iter().find(|port| port.path == *path)?.device;
                (Socket::Path(path.clone()), if wanted.is_none() { recognized() } else { None })
            }
        };
        Ok(Some((Target { socket, at_origin: self.at_origin }, device)))
    }

    pub(in crate::cli) fn adjust(&self, profile: &mut Profile) -> Result<()> {
        profile.serial.baud = self.baud.unwrap_or(profile.serial.baud);
        profile.serial.handshake = match self.handshake {
            None => profile.serial.handshake,
            Some(_) if !matches!(profile.language, Language::Hpgl(_)) => {
                bail!(Usage("--handshake is for HP-GL devices; leave it out".into()))
            }
            Some(HandshakeName::Poll) => Handshake::Poll,
            Some(HandshakeName::Xonxoff) => Handshake::XonXoff,
            Some(HandshakeName::Hardware) => Handshake::Hardware,
        };
        Ok(())
    }
}

/// The saved port is that of the saved device, and of no other.
fn is_default_device(wanted: Option<&Profile>, defaults: &Defaults) -> bool {
    let usual = defaults.device.as_deref().and_then(|name| personal::profile(name).ok());
    wanted.zip(usual).is_none_or(|(wanted, usual)| wanted.name == usual.name)
}

impl DeviceArgs {
    /// Settles on a profile. `implied` holds the usual device of each kind of plot file involved.
    pub(in crate::cli) fn resolve(
        &self,
        implied: &[&str],
        simulated: &str,
        defaults: &Defaults,
    ) -> Result<(Option<Profile>, Option<Target>)> {
        let mut profile = match (self.device.as_deref(), defaults.device.as_deref()) {
            (Some("none"), _) | (None, None) => None,
            (Some(name), _) => Some(personal::profile(name)?),
            (None, Some(name)) => {
                let usual = personal::profile(name).map_err(|error| {
                    error.context("the default device will not do; see `penwalk defaults`")
                })?;
                let speaks = |name: &&str| {
                    Profile::built_in(name)
                        .is_ok_and(|other| other.language.name() == usual.language.name())
                };
                implied.iter().all(speaks).then_some(usual)
            }
        };
        let found = self.line.find(profile.as_ref(), defaults)?;
        if profile.is_none() {
            let mut names = implied.to_vec();
            match &found {
                Some((Target { socket: Socket::Simulator, .. }, _)) => names.push(simulated),
                Some((_, Some(recognized))) => names = vec![recognized],
                Some((Target { socket: Socket::Path(path), .. }, None)) => {
                    bail!(Usage(format!(
                        "what kind of plotter is on {path}? Say so with --device; `penwalk devices` lists them"
                    )));
                }
                None => {}
            }
            if let Some(other) = names.iter().find(|name| **name != names[0]) {
                bail!(Usage(format!(
                    "the options imply both {} and {other}; choose one with --device, and write one language at a time",
                    names[0]
                )));
            }
            profile = names.first().map(|name| Profile::built_in(name)).transpose()?;
        }
        if self.overlap_lifts {
            let Some(Profile { language: Language::Ebb(ebb), .. }) = &mut profile else {
                bail!(Usage("--overlap-lifts is for the AxiDraw family; add --device axidraw, or leave it out".into()));
            };
            ebb.overlap_lifts = true;
        }
        profile.iter_mut().try_for_each(|profile| self.line.adjust(profile))?;
        Ok((profile, found.map(|(target, _)| target)))
    }

    /// For commands that exist only to move a machine.
    pub(in crate::cli) fn resolve_plotter(&self) -> Result<(Profile, Target)> {
        match self.resolve(&[], USUAL_SIMULATED, &Defaults::load()?)? {
            (Some(profile), Some(target)) => Ok((profile, target)),
            _ => bail!(Usage(PORT_NEEDED.into())),
        }
    }
}
