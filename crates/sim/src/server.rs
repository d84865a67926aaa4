//! A simulator on a pseudo-terminal or a TCP port, kept in step with the real clock.

use std::io;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::socket::Socket;
use super::terminal::Terminal;
use super::{Glitch, Setup, SimulatedMachine};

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

enum Port {
    Terminal(Terminal),
    Socket(Socket),
}

pub struct Server {
    machine: SimulatedMachine,
    port: Port,
    resets_on_open: bool,
    speed: f64,
    last_pump: Instant,
    had_input: bool,
    busy_time: Duration,
}

impl Server {
    /// Listens at `address`, or else on a new pseudo-terminal.
    pub fn open(
        setup: Setup,
        address: Option<SocketAddr>,
        speed: f64,
        resets_on_open: bool,
    ) -> io::Result<Self> {
        Ok(Self {
            port: match address {
                Some(address) => Port::Socket(Socket::open(address)?),
                None => Port::Terminal(Terminal::open(setup.baud)?),
            },
            machine: SimulatedMachine::new(Setup { is_networked: address.is_some(), ..setup }),
            resets_on_open,
            speed,
            last_pump: Instant::now(),
            had_input: false,
            busy_time: Duration::ZERO,
        })
    }

    /// What a sender opens.
    pub fn port(&self) -> String {
        match &self.port {
            Port::Terminal(terminal) => terminal.pty.path().display().to_string(),
            Port::Socket(socket) => format!("tcp://{}", socket.address),
        }
    }

    /// No connection over the network outlasts a restart.
    pub fn inject(&mut self, fault: Glitch) {
        if let (Port::Socket(socket), Glitch::Disconnect | Glitch::Reboot) = (&mut self.port, fault)
        {
            socket.hang_up();
        }
        self.machine.inject(fault);
    }

    /// Forgets a connection over the network without a word, as when Wi-Fi is lost.
    pub fn leave_half_open(&mut self) {
        if let Port::Socket(socket) = &mut self.port {
            socket.fall_silent();
        }
        self.machine.inject(Glitch::Disconnect);
    }

    pub fn machine(&mut self) -> &mut SimulatedMachine {
        &mut self.machine
    }

    /// Whether this system tells when the port is opened and closed.
    pub fn sees_senders(&self) -> bool {
        match &self.port {
            Port::Terminal(terminal) => terminal.sees_senders(),
            Port::Socket(_) => true,
        }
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
        let mut visit = None;
        self.had_input = false;
        loop {
            visit = self.take_input()?.or(visit);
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

    fn take_input(&mut self) -> io::Result<Option<Visit>> {
        let mut buffer = [0; ADAPTER_BYTES];
        let room = &mut buffer[..ADAPTER_BYTES.saturating_sub(self.machine.unsent())];
        let (length, visit) = match &mut self.port {
            Port::Terminal(terminal) => {
                let length = terminal.pty.read(room)?;
                // Whoever wrote these bytes had opened and set up the port before.
                let visits = terminal.visits()?;
                if self.resets_on_open && visits.contains(&Visit::Began) {
                    self.machine.inject(Glitch::Reboot);
                }
                if length > 0 {
                    let (baud, flow) = terminal.pty.host_settings()?;
                    self.machine.set_host(baud, flow);
                }
                (length, visits.last().copied())
            }
            Port::Socket(socket) => {
                let (length, visit) = socket.read(room)?;
                if visit == Some(Visit::Began) {
                    self.machine.accept_connection();
                }
                (length, visit)
            }
        };
        if length > 0 {
            self.machine.write(&buffer[..length]);
            self.had_input = true;
        }
        Ok(visit)
    }

    fn deliver(&mut self) -> io::Result<()> {
        let replies = self.machine.read();
        match &mut self.port {
            _ if replies.is_empty() => {}
            Port::Terminal(terminal) => terminal.write(&replies)?,
            Port::Socket(socket) => socket.write(&replies),
        }
        Ok(())
    }
}
