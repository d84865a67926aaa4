//! What a session needs from the system that it runs on: ports, and a clock.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use penwalk_core::problem::Error;
use penwalk_machine::device::Profile;
use penwalk_machine::driver::Link;
use penwalk_machine::port;

use super::Command;

const COMMAND_POLL: Duration = Duration::from_millis(20);

/// A computer's own system, or a browser.
pub trait Host {
    fn open(&self, port: &str, profile: &Profile) -> Result<Box<dyn Link>, Error>;
    /// The time since any fixed moment.
    fn now(&self) -> Duration;
    /// A host with one thread does its other work meanwhile, even if `time` is zero.
    fn sleep(&self, time: Duration);
    /// Waits for a command. On a host with one thread, that is sent while this sleeps.
    fn receive(&self, commands: &Receiver<Option<Command>>) -> Option<Command> {
        loop {
            match commands.try_recv() {
                Err(TryRecvError::Empty) => self.sleep(COMMAND_POLL),
                other => return other.ok().flatten(),
            }
        }
    }
    /// Whether there are pseudo-terminals, and programs that keep the computer awake.
    fn has_programs(&self) -> bool {
        false
    }
}

pub(super) struct System(Instant);

impl System {
    pub(super) fn new() -> Self {
        Self(Instant::now())
    }
}

impl Host for System {
    fn open(&self, port: &str, profile: &Profile) -> Result<Box<dyn Link>, Error> {
        port::open(port, profile)
    }

    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&self, time: Duration) {
        thread::sleep(time);
    }

    fn receive(&self, commands: &Receiver<Option<Command>>) -> Option<Command> {
        commands.recv().ok().flatten()
    }

    fn has_programs(&self) -> bool {
        true
    }
}
