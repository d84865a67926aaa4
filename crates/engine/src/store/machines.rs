//! How the last command left the machine on each port: its origin, and the paper's height.
//!
//! Opening a port restarts many controllers, so this is all that carries them over.
//! `docs/gcode.md` gives the format.

use std::io::Read;
use std::path::{Path, PathBuf};

use penwalk_core::problem::{Error, ErrorKind};
use penwalk_machine::device::Profile;
use penwalk_machine::driver::SavedOrigin;
use penwalk_machine::encode::SetOnPrinter;
use serde::{Deserialize, Serialize};

use super::Store;
use super::backend::LockedFile;
use super::journal::full_port_name;

const FORMAT_VERSION: u32 = 1;
const MAX_BYTES: u64 = 1 << 16;

/// What must be the same for a record to be about the machine at hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Identity {
    port: String,
    /// The kind of controller. A profile that is calibrated from another keeps it.
    simulator: String,
    pen_is_on_z: bool,
    /// A pseudo-terminal's name is soon given to another, which is another simulated machine.
    terminal_made_ns: Option<i64>,
}

#[derive(Serialize, Deserialize)]
struct MachineRecord {
    version: u32,
    machine: Identity,
    unix_seconds: f64,
    origin: SavedOrigin,
}

/// The file for one machine.
pub(crate) struct MachineFile {
    store: Store,
    path: PathBuf,
    machine: Identity,
}

/// Keeps other runs of penwalk away from an address, as the system does for a serial port.
pub(crate) struct AddressLock {
    _file: Option<Box<dyn LockedFile>>,
}

impl Store {
    /// Where no file can be kept, the machine's own state must show that it is busy.
    pub(crate) fn lock_address(&self, address: &str) -> Result<AddressLock, Error> {
        let name = format!("{:08x}", crc32fast::hash(address.as_bytes()));
        let path = self.state.join("locks").join(name);
        if !self.backend.exists(&path) {
            self.backend.write(&path, address.as_bytes()).ok();
        }
        match self.backend.lock(&path) {
            Ok(None) => Err(Error::new(
                ErrorKind::Port,
                format!(
                    "cannot reach {address}: it is busy, since another penwalk is connected to it"
                ),
            )
            .with_remedy("wait for that to end, or let go of the port in the studio")),
            locked => Ok(AddressLock { _file: locked.ok().flatten() }),
        }
    }

    pub(crate) fn machine_file(&self, port: &str, profile: &Profile) -> MachineFile {
        let port = full_port_name(port);
        let name = format!("{:08x}.json", crc32fast::hash(port.as_bytes()));
        let real = self.backend.real_path(port.as_ref());
        let terminal = real.filter(|real| real.starts_with("/dev/pts"));
        let machine = Identity {
            // Klipper makes a new one each time that it starts.
            terminal_made_ns: terminal
                .filter(|_| profile.simulator != "klipper")
                .and_then(|it| made_ns(&it)),
            port,
            simulator: profile.simulator.clone(),
            pen_is_on_z: profile.abilities().pen_is_on_an_axis,
        };
        MachineFile { store: self.clone(), path: self.state.join("machines").join(name), machine }
    }

    /// The port of the Klipper printer that `profile` is for, and what was last set on it. That is
    /// the one on `port`, or else the only one, or else the only one that knows its paper.
    pub(crate) fn set_on_klipper(
        &self,
        profile: &Profile,
        port: Option<&str>,
    ) -> Option<(String, SetOnPrinter)> {
        let read = |path: PathBuf| {
            let text = self.backend.read_text(&path).ok()?;
            let port = serde_json::from_str::<MachineRecord>(&text).ok()?.machine.port;
            let (origin, age_seconds) = self.machine_file(&port, profile).read()?;
            Some((port, origin.for_a_file(age_seconds)))
        };
        let files = self.backend.list(&self.state.join("machines"));
        let mut printers = Vec::from_iter(files.into_iter().filter_map(read));
        if let Some(port) = port.map(full_port_name) {
            printers.retain(|it| it.0 == port);
        } else if printers.len() > 1 {
            printers.retain(|it| it.1.z_zero.is_some());
        }
        printers.pop().filter(|_| printers.is_empty())
    }
}

impl MachineFile {
    /// The last origin and its age in seconds. A record that cannot be read knows nothing of the
    /// pen, which is less than no record knows.
    pub(crate) fn read(&self) -> Option<(SavedOrigin, f64)> {
        let (backend, mut bytes) = (&self.store.backend, Vec::new());
        backend.exists(&self.path).then_some(())?;
        backend.open(&self.path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)).ok();
        let now = backend.now().as_secs_f64();
        match serde_json::from_slice(&bytes) {
            Ok(MachineRecord { version: FORMAT_VERSION, machine, unix_seconds, origin }) => {
                (machine == self.machine).then(|| (origin, (now - unix_seconds).abs()))
            }
            _ => Some((SavedOrigin::default(), f64::INFINITY)),
        }
    }

    pub(crate) fn write(&self, origin: &SavedOrigin) -> Result<(), Error> {
        let record = MachineRecord {
            version: FORMAT_VERSION,
            machine: self.machine.clone(),
            unix_seconds: self.store.backend.now().as_secs_f64(),
            origin: *origin,
        };
        let saved = serde_json::to_vec(&record)
            .map_err(|error| Error::new(ErrorKind::Unwritable, error.to_string()));
        saved.and_then(|bytes| self.store.backend.write(&self.path, &bytes)).inspect_err(|_| {
            // What it holds is out of date.
            self.store.backend.remove(&self.path).ok();
        })
    }
}

#[cfg(unix)]
fn made_ns(terminal: &Path) -> Option<i64> {
    use std::os::unix::fs::MetadataExt;
    let node = terminal.metadata().ok()?;
    Some(node.ctime().wrapping_mul(1_000_000_000).wrapping_add(node.ctime_nsec()))
}

#[cfg(not(unix))]
fn made_ns(_terminal: &Path) -> Option<i64> {
    None
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::store::save;

    #[test]
    fn a_record_of_version_1_opens_and_a_damaged_one_claims_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path(), folder.path());
        let file = |name| store.machine_file("/dev/ttyUSB9", &Profile::built_in(name).unwrap());
        assert_eq!(file("grbl-z").read(), None);
        save(&file("grbl-z").path, include_bytes!("../../../../tests/data/formats/machine-1.json"))
            .unwrap();
        let (origin, _) = file("grbl-z").read().unwrap();
        assert_eq!(
            (origin.zero, origin.rest),
            (Some([-99.0, -79.0, -18.0]), Some([0.0, 0.0, 2.0]))
        );
        assert_eq!(file("grbl-servo").read(), None);
        save(&file("grbl-z").path, b"{").unwrap();
        assert_eq!(file("grbl-z").read().unwrap().0, SavedOrigin::default());
    }
}
