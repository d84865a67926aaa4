//! Which plotter is meant, and the way to it.

mod pen;

use penwalk_core::problem::{Error, Warning, message};
use penwalk_machine::device::Profile;
use penwalk_machine::port;

use crate::request::DeviceSettings;
use crate::store::{Defaults, Store};

/// What the port `sim` stands for when nothing else says.
pub(crate) const USUAL_SIMULATED: &str = "hp7475a";

/// What settings come to.
pub(crate) struct SettledDevice {
    pub profile: Option<Profile>,
    pub connection: Option<Connection>,
    pub warnings: Vec<Warning>,
}

/// Where a plotter is.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Endpoint {
    #[default]
    Simulator,
    Port(String),
}

/// A plotter and the way to it, both settled. A [`Session`](crate::session::Session) opens it.
#[derive(Clone, Debug)]
pub struct Connection {
    pub(crate) profile: Profile,
    pub(crate) endpoint: Endpoint,
    pub(crate) at_origin: bool,
}

impl Connection {
    /// Settles on the plotter that `settings` mean. It is an error if they name no port.
    pub fn new(store: &Store, settings: &DeviceSettings) -> Result<Self, Error> {
        settings
            .settle(store, &store.defaults()?, &[], USUAL_SIMULATED)?
            .connection
            .ok_or_else(port_needed)
    }

    /// The same, but a port may hold anything. Says whether the profile is the user's choice.
    pub(crate) fn for_any_device(
        store: &Store,
        settings: &DeviceSettings,
    ) -> Result<(Self, bool), Error> {
        let defaults = store.defaults()?;
        let chosen = settings.named_profile(store, &defaults, &[])?;
        let (endpoint, _) =
            settings.find_port(store, &defaults, chosen.as_ref())?.ok_or_else(port_needed)?;
        let stand_in = if endpoint == Endpoint::Simulator { USUAL_SIMULATED } else { "grbl-servo" };
        let is_chosen = chosen.is_some();
        let mut profile = chosen.map_or_else(|| Profile::built_in(stand_in), Ok)?;
        settings.adjust(&mut profile)?;
        settings.check_network(&profile, &endpoint)?;
        Ok((Self { profile, endpoint, at_origin: false }, is_chosen))
    }

    /// The kind of plotter.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Whether opening the port may restart the controller, which then forgets where the pen is.
    #[doc(hidden)]
    pub fn may_restart_on_opening(&self) -> bool {
        self.port().is_some()
            && !self.is_on_network()
            && self.profile.abilities().restarts_on_opening
    }

    #[doc(hidden)]
    pub fn is_on_network(&self) -> bool {
        self.endpoint.is_on_network()
    }

    /// The serial port or the network address, or `None` for the simulator.
    pub fn port(&self) -> Option<&str> {
        self.endpoint.port()
    }
}

impl Endpoint {
    pub(crate) fn port(&self) -> Option<&str> {
        if let Self::Port(path) = self { Some(path) } else { None }
    }

    pub(crate) fn is_on_network(&self) -> bool {
        self.port().is_some_and(port::is_address)
    }
}

pub(crate) fn port_needed() -> Error {
    Error::usage(message!("say where the plotter is with [port]"))
        .with_remedy(message!("<ports> lists the ports"))
}

impl DeviceSettings {
    /// Settles on a profile. `implied` holds the usual device of each kind of plot file involved.
    pub(crate) fn settle(
        &self,
        store: &Store,
        defaults: &Defaults,
        implied: &[&str],
        simulated: &str,
    ) -> Result<SettledDevice, Error> {
        let mut profile = self.named_profile(store, defaults, implied)?;
        let found = self.find_port(store, defaults, profile.as_ref())?;
        if profile.is_none() {
            profile = implied_profile(implied, simulated, found.as_ref())?;
        }
        self.finish(profile, found.map(|(endpoint, _)| endpoint))
    }

    /// The same for a plot whose profile is settled already.
    pub(crate) fn settle_for(
        &self,
        store: &Store,
        defaults: &Defaults,
        profile: Profile,
    ) -> Result<SettledDevice, Error> {
        let found = self.find_port(store, defaults, Some(&profile))?;
        self.finish(Some(profile), found.map(|(endpoint, _)| endpoint))
    }

    fn check_lifts(&self, profile: Option<&Profile>) -> Result<(), Error> {
        let setting = match (self.overlap_lifts, self.low_lifts) {
            (true, _) => message!("[overlap_lifts]"),
            (_, true) => message!("[low_lifts]"),
            _ => return Ok(()),
        };
        let (cause, remedy) = match profile.map(Profile::abilities) {
            Some(abilities) if abilities.has_quick_lifts => return Ok(()),
            Some(abilities) if !abilities.handles_own_pens => (
                " needs a pen that one number puts at any height, and its `gcode.clearance`",
                message!("<calibrate> finds that, or leave it out"),
            ),
            _ => (
                " is for the AxiDraw family and for G-code machines",
                message!("add [device axidraw], or leave it out"),
            ),
        };
        Err(Error::usage(setting.then(cause)).with_remedy(remedy))
    }

    fn finish(
        &self,
        mut profile: Option<Profile>,
        endpoint: Option<Endpoint>,
    ) -> Result<SettledDevice, Error> {
        let warnings = self.tune(profile.as_mut())?;
        self.check_lifts(profile.as_ref())?;
        if let Some(profile) = &mut profile {
            self.adjust(profile)?;
            endpoint.iter().try_for_each(|endpoint| self.check_network(profile, endpoint))?;
            profile.quicken_lifts(self.overlap_lifts, self.low_lifts);
        }
        let connection = profile.clone().zip(endpoint).map(|(profile, endpoint)| Connection {
            profile,
            endpoint,
            at_origin: self.at_origin,
        });
        Ok(SettledDevice { profile, connection, warnings })
    }

    fn adjust(&self, profile: &mut Profile) -> Result<(), Error> {
        if self.at_origin && profile.abilities().needs_homing {
            let cause = message!(
                "the {} works out its belts from where it was homed, so it takes no [at_origin]",
                profile.name
            );
            return Err(Error::usage(cause).with_remedy(message!("leave it out, or use <jog>")));
        }
        if self.handshake.is_some() && !profile.abilities().has_handshakes {
            return Err(Error::usage(message!("[handshake] is for HP-GL devices"))
                .with_remedy("leave it out"));
        }
        profile.serial.baud = self.baud.unwrap_or(profile.serial.baud);
        profile.serial.handshake = self.handshake.unwrap_or(profile.serial.handshake);
        profile.check().map_err(Error::usage)
    }

    fn check_network(&self, profile: &Profile, endpoint: &Endpoint) -> Result<(), Error> {
        let (cause, remedy) = match profile.gcode() {
            _ if !endpoint.is_on_network() => return Ok(()),
            None => (
                message!(
                    "only a G-code machine can be reached over the network, and the {} speaks {}",
                    profile.name,
                    profile.abilities().language
                ),
                message!(
                    "try [device fluidnc] or [device grblhal], or give a serial port as [port]"
                ),
            ),
            Some(_) if self.baud.is_some() => {
                (message!("[baud] is for a serial port"), message!("leave it out"))
            }
            Some(_) => return Ok(()),
        };
        Err(Error::usage(cause).with_remedy(remedy))
    }

    /// The profile that is asked for, else the default one if it speaks the implied languages.
    fn named_profile(
        &self,
        store: &Store,
        defaults: &Defaults,
        implied: &[&str],
    ) -> Result<Option<Profile>, Error> {
        let usual = match (self.device.as_deref(), defaults.device.as_deref()) {
            (Some("none"), _) | (None, None) => return Ok(None),
            (Some(name), _) => return store.profile(name).map(Some),
            (None, Some(name)) => store.profile(name).map_err(|error| {
                error.within(format!("{} names a bad device", store.defaults_path().display()))
            })?,
        };
        let speaks = |name: &&str| {
            Profile::built_in(name).is_ok_and(|other| other.language() == usual.language())
        };
        Ok(implied.iter().all(speaks).then_some(usual))
    }

    /// The port, and the device that was recognized there, if any.
    fn find_port(
        &self,
        store: &Store,
        defaults: &Defaults,
        wanted: Option<&Profile>,
    ) -> Result<Option<(Endpoint, Option<&'static str>)>, Error> {
        // The saved port is that of the saved device, and of no other.
        let is_default_device = || {
            let usual = defaults.device.as_deref().and_then(|name| store.profile(name).ok());
            wanted.zip(usual).is_none_or(|(wanted, usual)| wanted.name == usual.name)
        };
        let saved = || defaults.port.clone().filter(|path| !cfg!(unix) || store.has_port(path));
        Ok(Some(match &self.port {
            None => return Ok(None),
            _ if self.port_is("sim") => (Endpoint::Simulator, None),
            _ if self.port_is("auto") => match saved().filter(|_| is_default_device()) {
                Some(saved) => (Endpoint::Port(port::spelled(&saved)?), None),
                None => port::choose(&port::list(), wanted)
                    .map(|found| (Endpoint::Port(found.path.clone()), found.device))?,
            },
            Some(path) => {
                let recognized = wanted.is_none().then(|| port::listed(path)?.device);
                (Endpoint::Port(port::spelled(path)?), recognized.flatten())
            }
        }))
    }
}

/// The one device that the files and the port imply, if they imply any.
fn implied_profile(
    implied: &[&str],
    simulated: &str,
    found: Option<&(Endpoint, Option<&'static str>)>,
) -> Result<Option<Profile>, Error> {
    let mut names = implied.to_vec();
    match found {
        Some((Endpoint::Simulator, _)) => names.push(simulated),
        Some((_, Some(recognized))) => names = vec![recognized],
        Some((Endpoint::Port(path), None)) => {
            return Err(Error::usage(message!(
                "what kind of plotter is on {}? Say so with [device]",
                path
            ))
            .with_remedy(message!("<devices> lists them")));
        }
        None => {}
    }
    if let Some(other) = names.iter().find(|name| **name != names[0]) {
        return Err(Error::usage(message!("the options imply both {} and {}", names[0], other))
            .with_remedy(message!("choose one with [device], and write one language at a time")));
    }
    names.first().map(|name| Profile::built_in(name)).transpose()
}
