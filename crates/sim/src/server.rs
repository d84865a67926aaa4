//! A simulator on a pseudo-terminal, kept in step with the real clock.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use super::port_watch::{PortEvent, PortWatch};
use super::{Glitch, Pty, Setup, SimulatedMachine};

/// What a serial adapter holds. The rest waits in the sender's port, which the sender can clear.
const ADAPTER_BYTES: usize = 128;
/// Short enough that the adapter does not run dry at 115,200 baud.
const SLICE: Duration = Duration::from_millis(5);
/// Time in which this process did not run is not made up for.
const LONGEST_GAP: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visit {
    Began,
    Ended,
}

pub struct Server {
    machine: SimulatedMachine,
    pty: Pty,
    port_watch: Option<PortWatch>,
    /// How many times the port is open.
    senders: usize,
    resets_on_open: bool,
    speed: f64,
    last_pump: Instant,
    had_input: bool,
    busy_time: Duration,
}

impl Server {
    pub fn open(setup: Setup, speed: f64, resets_on_open: bool) -> io::Result<Self> {
        let pty = Pty::open(setup.baud)?;
        Ok(Self {
            machine: SimulatedMachine::new(setup),
            port_watch: PortWatch::new(pty.path()),
            pty,
            senders: 0,
            resets_on_open,
            speed,
            last_pump: Instant::now(),
            had_input: false,
            busy_time: Duration::ZERO,
        })
    }

    pub fn path(&self) -> &Path {
        self.pty.path()
    }

    pub fn machine(&mut self) -> &mut SimulatedMachine {
        &mut self.machine
    }

    /// Whether this system tells when the port is opened and closed.
    pub fn sees_senders(&self) -> bool {
        self.port_watch.is_some()
    }

    pub fn is_quiet(&self) -> bool {
        !self.had_input && self.machine.is_at_rest()
    }

    /// The machine's own time in which it had something to do.
    pub fn busy_time(&self) -> Duration {
        self.busy_time
    }

    /// Catches up with the real clock, and tells of the last sender that came or went.
    pub fn pump(&mut self) -> io::Result<Option<Visit>> {
        let elapsed = std::mem::replace(&mut self.last_pump, Instant::now()).elapsed();
        let until = self.machine.now() + elapsed.min(LONGEST_GAP).mul_f64(self.speed);
        let (mut visit, mut buffer) = (None, [0; ADAPTER_BYTES]);
        self.had_input = false;
        loop {
            let room = ADAPTER_BYTES.saturating_sub(self.machine.unsent());
            let length = self.pty.read(&mut buffer[..room])?;
            // Whoever wrote these bytes had opened and set up the port before.
            visit = self.note_senders()?.or(visit);
            if length > 0 {
                let (baud, flow) = self.pty.host_settings()?;
                self.machine.set_host(baud, flow);
                self.machine.write(&buffer[..length]);
                self.had_input = true;
            }
            // Nothing happens at rest, so the clock need not run.
            if self.machine.is_at_rest() {
                self.deliver()?;
                return Ok(visit);
            }
            let start = self.machine.now();
            let end = until.min(start + SLICE);
            while let Some(time) = self.machine.next_event().filter(|_| self.machine.now() < end) {
                self.machine.advance_to(time.min(end));
            }
            self.busy_time += self.machine.now() - start;
            self.deliver()?;
            if self.machine.now() >= until || self.last_pump.elapsed() > LONGEST_GAP {
                return Ok(visit);
            }
        }
    }

    fn deliver(&mut self) -> io::Result<()> {
        let replies = self.machine.read();
        if !replies.is_empty() && (self.senders > 0 || !self.sees_senders()) {
            self.pty.write(&replies)?;
        }
        Ok(())
    }

    fn note_senders(&mut self) -> io::Result<Option<Visit>> {
        let Some(port_watch) = &self.port_watch else {
            return self.pty.unlock().map(|()| None);
        };
        let mut visit = None;
        for event in port_watch.events() {
            match (event, self.senders) {
                (PortEvent::Opened, 0) => {
                    visit = Some(Visit::Began);
                    if self.resets_on_open {
                        self.machine.inject(Glitch::Reboot);
                    }
                }
                (PortEvent::Closed, 1) => visit = Some(Visit::Ended),
                _ => {}
            }
            self.senders =
                self.senders.saturating_add_signed(if event == PortEvent::Opened { 1 } else { -1 });
        }
        if visit == Some(Visit::Ended) {
            self.pty.unlock()?;
            self.pty.discard_replies()?;
        }
        Ok(visit)
    }
}
