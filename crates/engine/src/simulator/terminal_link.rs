//! A link on which every byte goes through serialport and a pseudo-terminal, as to a real port.

use std::io;
use std::time::{Duration, Instant};

use penwalk_machine::device::Profile;
use penwalk_machine::driver::Link;
use penwalk_machine::port;
use penwalk_sim::Pty;

const PATIENCE: Duration = Duration::from_secs(10);
/// Less than a pseudo-terminal holds.
const PIECE_BYTES: usize = 256;

/// Virtual time stands still while bytes cross, so a busy computer changes nothing.
struct TerminalLink {
    port: Box<dyn Link>,
    pty: Pty,
    machine: Box<dyn Link>,
}

pub(super) fn open(machine: Box<dyn Link>, profile: &Profile) -> Option<Box<dyn Link>> {
    let pty = Pty::open(profile.serial.baud).ok()?;
    let port = port::open(pty.path().to_str()?, profile).ok()?;
    Some(Box::new(TerminalLink { port, pty, machine }))
}

/// Calls `read` until it has given `length` bytes.
fn gather(length: usize, mut read: impl FnMut() -> io::Result<Vec<u8>>) -> io::Result<Vec<u8>> {
    let (mut bytes, started) = (Vec::new(), Instant::now());
    while bytes.len() < length {
        let late = started.elapsed() > PATIENCE;
        match read()? {
            none if none.is_empty() && late => return Err(io::ErrorKind::TimedOut.into()),
            more => bytes.extend(more),
        }
    }
    Ok(bytes)
}

impl Link for TerminalLink {
    fn now(&self) -> Duration {
        self.machine.now()
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        for piece in bytes.chunks(PIECE_BYTES) {
            self.port.write(piece)?;
            let mut buffer = [0; PIECE_BYTES];
            let arrived = gather(piece.len(), || {
                self.pty.read(&mut buffer).map(|length| buffer[..length].to_vec())
            })?;
            self.machine.write(&arrived)?;
        }
        Ok(())
    }

    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>> {
        let mut arrived = Vec::new();
        for piece in self.machine.read(deadline)?.chunks(PIECE_BYTES) {
            let length = self.pty.write(piece)?;
            arrived.extend(gather(length, || self.port.read(self.port.now() + PATIENCE))?);
        }
        Ok(arrived)
    }

    fn backlog(&self) -> usize {
        self.machine.backlog()
    }
}
