//! A pseudo-terminal as a simulator's port, with a count of who has it open.

use std::io;

use super::port_watch::{PortEvent, PortWatch};
use super::{Pty, Visit};

pub(super) struct Terminal {
    pub(super) pty: Pty,
    port_watch: Option<PortWatch>,
    /// How many times the port is open.
    senders: usize,
}

impl Terminal {
    pub(super) fn open(baud: u32) -> io::Result<Self> {
        let pty = Pty::open(baud)?;
        Ok(Self { port_watch: PortWatch::new(pty.path()), pty, senders: 0 })
    }

    /// Whether this system tells when the port is opened and closed.
    pub(super) fn sees_senders(&self) -> bool {
        self.port_watch.is_some()
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.senders > 0 || !self.sees_senders() {
            self.pty.write(bytes)?;
        }
        Ok(())
    }

    /// The senders that have come and gone, in order.
    pub(super) fn visits(&mut self) -> io::Result<Vec<Visit>> {
        let Some(port_watch) = &self.port_watch else {
            return self.pty.unlock().map(|()| Vec::new());
        };
        let mut visits = Vec::new();
        for event in port_watch.events() {
            match (event, self.senders) {
                (PortEvent::Opened, 0) => visits.push(Visit::Began),
                (PortEvent::Closed, 1) => visits.push(Visit::Ended),
                _ => {}
            }
            self.senders =
                self.senders.saturating_add_signed(if event == PortEvent::Opened { 1 } else { -1 });
        }
        if visits.last() == Some(&Visit::Ended) {
            self.pty.unlock()?;
            self.pty.discard_replies()?;
        }
        Ok(visits)
    }
}
