//! A pseudo-terminal: the port that a sender opens to reach a simulator.

use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::{ffi::OsString, fs::File, os::unix::ffi::OsStringExt};

use rustix::fs::{Mode, OFlags};
use rustix::io::FdFlags;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, ControlModes, InputModes, OptionalActions};

use super::Flow;

pub struct Pty {
    master: File,
    /// Held open so that the port outlives each sender.
    slave: OwnedFd,
    path: PathBuf,
}

impl Pty {
    /// Opens a raw port at `baud`, for senders that set no rate of their own.
    pub fn open(baud: u32) -> io::Result<Self> {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        rustix::io::fcntl_setfd(&master, FdFlags::CLOEXEC)?;
        rustix::fs::fcntl_setfl(&master, OFlags::NONBLOCK)?;
        pty::grantpt(&master)?;
        pty::unlockpt(&master)?;
        let name = pty::ptsname(&master, Vec::new())?;
        let path = PathBuf::from(OsString::from_vec(name.into_bytes()));
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let slave = rustix::fs::open(&path, flags, Mode::empty())?;
        let mut modes = termios::tcgetattr(&slave)?;
        modes.make_raw();
        modes.set_speed(baud)?;
        termios::tcsetattr(&slave, OptionalActions::Now, &modes)?;
        Ok(Self { master: master.into(), slave, path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes what the sender has written, without waiting. 0 means that there is nothing.
    pub fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        or_nothing(self.master.read(buffer))
    }

    /// Hands bytes to the sender, without waiting. What its port has no room for is lost.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        or_nothing(self.master.write(bytes))
    }

    /// Undoes a sender's exclusive lock, which would outlive a sender that was killed.
    pub(super) fn unlock(&self) -> io::Result<()> {
        Ok(termios::ioctl_tiocnxcl(&self.slave)?)
    }

    /// Drops what a sender left unread, as closing a real port does.
    pub(super) fn discard_replies(&self) -> io::Result<()> {
        Ok(termios::tcflush(&self.slave, termios::QueueSelector::IFlush)?)
    }

    /// The baud rate and the flow control that the sender has chosen.
    pub(crate) fn host_settings(&self) -> io::Result<(Option<u32>, Flow)> {
        let modes = termios::tcgetattr(&self.slave)?;
        let flow = if modes.input_modes.contains(InputModes::IXON) {
            Flow::Software
        } else if modes.control_modes.contains(ControlModes::CRTSCTS) {
            Flow::Hardware
        } else {
            Flow::None
        };
        Ok((Some(modes.output_speed()).filter(|&baud| baud != 0), flow))
    }
}

fn or_nothing(result: io::Result<usize>) -> io::Result<usize> {
    use io::ErrorKind::{Interrupted, WouldBlock};
    result.or_else(|error| match error.kind() {
        WouldBlock | Interrupted => Ok(0),
        _ => Err(error),
    })
}
