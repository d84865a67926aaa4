//! Runs a simulated machine against the real clock, and tells what happens.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use penwalk_core::geom::rounded;
use penwalk_core::problem::{Error, ErrorKind, Warning, message};
use penwalk_core::sheet::Sheet;
use penwalk_machine::device::Profile;
use penwalk_sim::{Server, Visit};

use super::saved_ink::SavedInk;
use super::{Settings, controls, virtual_plotter};
use crate::pipeline::Summary;
use crate::store::Store;

/// A machine that waits for its next line is not yet worth a picture.
const REST_BEFORE_SAVING: Duration = Duration::from_millis(150);
const MAX_WARNINGS: usize = 20;

/// A machine that listens on a pseudo-terminal, or on a TCP port of this computer, for as long as
/// [`step`](Self::step) is called.
pub struct Simulator {
    server: Server,
    profile: Profile,
    baud: u32,
    sheet: SavedInk,
    _link: Option<Symlink>,
    serves_once: bool,
    has_been_left: bool,
    last_busy: Instant,
    warnings_given: usize,
}

/// What a simulator did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What its pen drew.
    pub ink: Sheet,
    /// The figures of that. Its seconds are those in which the machine was busy.
    pub summary: Summary,
}

impl Simulator {
    /// Opens the port. Senders may connect at once.
    pub fn open(store: &Store, settings: &Settings) -> Result<Self, Error> {
        let (profile, setup) = settings.machine(store)?;
        let sheet = SavedInk::new(&profile, settings.paper, &settings.output)?;
        let baud = setup.baud;
        let server = Server::open(setup, settings.listen, settings.speed, settings.reset_on_open);
        let server = server.map_err(|error| match settings.listen {
            Some(address) => port_error(error)
                .within(format!("cannot listen on {address}"))
                .with_remedy(message!("[listen 0] takes a port that is free")),
            None => port_error(error).within("cannot open a pseudo-terminal"),
        })?;
        if (settings.once || settings.reset_on_open) && !server.sees_senders() {
            let error = Error::usage("this system does not tell when a port is opened");
            return Err(error.with_remedy(message!("leave out [once] and [reset_on_open]")));
        }
        let link = settings.link.as_deref().map(|path| Symlink::new(path, server.port().as_ref()));
        Ok(Self {
            _link: link.transpose()?,
            server,
            profile,
            baud,
            sheet,
            serves_once: settings.once,
            has_been_left: false,
            last_busy: Instant::now(),
            warnings_given: 0,
        })
    }

    /// The port for senders to open.
    pub fn port(&self) -> String {
        self.server.port()
    }

    /// The kind of machine.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The rate at which it listens.
    pub fn baud(&self) -> u32 {
        self.baud
    }

    /// Catches up with the real clock, and naps a moment. Gives what the machine was newly made to
    /// do that a real one should not, or `None` once it has served its one sender.
    pub fn step(&mut self) -> Result<Option<Vec<Warning>>, Error> {
        let visit =
            self.server.pump().map_err(|error| port_error(error).within("the port failed"))?;
        self.has_been_left = visit.map_or(self.has_been_left, |visit| visit == Visit::Ended);
        let complaints = self.server.machine().complaints().iter().take(MAX_WARNINGS);
        let warnings =
            Vec::from_iter(complaints.skip(self.warnings_given).map(virtual_plotter::warning));
        self.warnings_given += warnings.len();
        if !self.server.is_quiet() || !warnings.is_empty() {
            self.last_busy = Instant::now();
        }
        let is_active = self.last_busy.elapsed() < REST_BEFORE_SAVING;
        if !is_active {
            if self.serves_once && self.has_been_left {
                return Ok(None);
            }
            self.sheet.save_in_background(self.server.machine().ink())?;
        }
        // A short nap keeps replies prompt, and a long one spares the battery.
        std::thread::sleep(Duration::from_micros(if is_active { 400 } else { 2000 }));
        Ok(Some(warnings))
    }

    /// Causes a fault or presses a button, such as `reboot` or `button`. Says what came of it, or
    /// which words there are.
    pub fn control(&mut self, word: &str) -> String {
        controls::apply(&word.trim().to_ascii_lowercase(), &mut self.server)
    }

    /// Saves the sheet, and closes the port.
    pub fn finish(mut self) -> Result<Report, Error> {
        let ink = self.sheet.finish(self.server.machine().ink())?;
        let mut summary = Summary::new(std::slice::from_ref(&ink), Some(&self.profile));
        summary.totals.seconds = rounded(self.server.busy_time().as_secs_f64());
        Ok(Report { ink, summary })
    }
}

fn port_error(error: std::io::Error) -> Error {
    Error::new(ErrorKind::Port, error.to_string())
}

/// A symbolic link to the port, which lasts as long as the port does.
struct Symlink(PathBuf);

impl Symlink {
    fn new(path: &Path, port: &Path) -> Result<Self, Error> {
        // A simulator that was killed leaves its link behind, and its port's number may be reused.
        if fs::read_link(path)
            .is_ok_and(|old| old == port || (old.parent() == port.parent() && !old.exists()))
        {
            fs::remove_file(path).ok();
        }
        std::os::unix::fs::symlink(port, path).map_err(|error| {
            let task =
                format!("cannot make the link {}; choose a name that is free", path.display());
            Error::new(ErrorKind::Unwritable, error.to_string()).within(task)
        })?;
        Ok(Self(path.into()))
    }
}

impl Drop for Symlink {
    fn drop(&mut self) {
        fs::remove_file(&self.0).ok();
    }
}
