//! The line to a plotter, and the replies that come back along it.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use super::{Fault, Result};

/// Bytes and time: a serial port with the real clock, or a simulator with a virtual one.
pub trait Link {
    fn now(&self) -> Duration;
    fn write(&mut self, bytes: &[u8]) -> io::Result<()>;
    /// Waits for any bytes, but not past `deadline`. What has already arrived is always returned.
    fn read(&mut self, deadline: Duration) -> io::Result<Vec<u8>>;
    /// How many written bytes have not left the computer yet.
    fn backlog(&self) -> usize {
        0
    }
    /// Whether it is a connection over a network, which loses no bytes but may die without a sign.
    fn is_network(&self) -> bool {
        false
    }
    fn set_baud(&mut self, _baud: u32) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

/// Any control character switches on FluidNC's line editor, which echoes. These erase its line and
/// switch it off. GRBL drops them, and where FluidNC has no editor the second erases the first.
pub(super) const EDITOR_OFF: &str = "\x15\x08\x0c";
/// Longer than Wi-Fi usually falters. A network that carries no answer for so long is given up.
pub(super) const NETWORK_SILENCE_SECONDS: f64 = 5.0;

const XON: u8 = 0x11;
const XOFF: u8 = 0x13;
const LONGEST_REPLY: usize = 512;
/// Room for all the settings of any firmware.
const FIRST_HEARD_BYTES: usize = 16 << 10;

/// A link that is read line by line.
pub(super) struct Wire {
    link: Box<dyn Link>,
    baud: u32,
    lines: VecDeque<String>,
    partial: Vec<u8>,
    /// Whether the device has said XOFF.
    pub(super) held: bool,
    pub(super) heard_at: Duration,
    /// When the first bytes were sent since any were heard.
    unanswered_since: Option<Duration>,
    /// Nothing more is sent then, since it might arrive much later, in the middle of another job.
    is_given_up: bool,
    /// The first bytes that the device sent, to tell what it is if it is not what was expected.
    first_heard: Vec<u8>,
}

impl Wire {
    pub(super) fn new(link: Box<dyn Link>, baud: u32) -> Self {
        Self {
            heard_at: link.now(),
            link,
            baud,
            lines: VecDeque::new(),
            partial: Vec::new(),
            held: false,
            unanswered_since: None,
            is_given_up: false,
            first_heard: Vec::new(),
        }
    }

    pub(super) fn now(&self) -> Duration {
        self.link.now()
    }

    pub(super) fn after(&self, seconds: f64) -> Duration {
        self.now() + Duration::try_from_secs_f64(seconds.min(1e6)).unwrap_or_default()
    }

    pub(super) fn seconds_since(&self, time: Duration) -> f64 {
        self.now().saturating_sub(time).as_secs_f64()
    }

    /// How long `bytes` take on the line, at ten bits each.
    pub(super) fn line_seconds(&self, bytes: usize) -> f64 {
        bytes as f64 * 10.0 / f64::from(self.baud)
    }

    pub(super) fn baud(&self) -> u32 {
        self.baud
    }

    pub(super) fn set_baud(&mut self, baud: u32) -> io::Result<()> {
        self.link.set_baud(baud).map(|()| self.baud = baud)
    }

    pub(super) fn has_heard_anything(&self) -> bool {
        !self.first_heard.is_empty()
    }

    pub(super) fn first_lines(&self) -> Vec<String> {
        String::from_utf8_lossy(&self.first_heard).lines().map(str::to_owned).collect()
    }

    pub(super) fn backlog(&self) -> usize {
        self.link.backlog()
    }

    pub(super) fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result<()> {
        if self.is_given_up {
            return Err(self.silence());
        }
        self.unanswered_since = self.unanswered_since.or(Some(self.now()));
        self.link.write(bytes.as_ref()).map_err(|error| self.broken(error))
    }

    pub(super) fn is_network(&self) -> bool {
        self.link.is_network()
    }

    fn broken(&self, error: io::Error) -> Fault {
        if self.is_network() { Fault::OffNetwork(error) } else { Fault::Disconnected(error) }
    }

    /// The fault for a device that has stopped answering.
    pub(super) fn silence(&mut self) -> Fault {
        self.is_given_up = self.is_network();
        if !self.is_given_up {
            return Fault::Silent;
        }
        let cause = format!("nothing came for {NETWORK_SILENCE_SECONDS} s");
        Fault::OffNetwork(io::Error::new(io::ErrorKind::TimedOut, cause))
    }

    /// Fails on a network that has left us without any answer for too long.
    pub(super) fn check_network(&mut self) -> Result<()> {
        let is_silent = self
            .unanswered_since
            .is_some_and(|time| self.seconds_since(time) > NETWORK_SILENCE_SECONDS);
        if is_silent && self.is_network() { Err(self.silence()) } else { Ok(()) }
    }

    /// The next line that is not blank, or `None` once the deadline has passed.
    pub(super) fn line(&mut self, deadline: Duration) -> Result<Option<String>> {
        while self.lines.is_empty() {
            self.receive(deadline)?;
            if self.now() >= deadline {
                break;
            }
        }
        Ok(self.lines.pop_front())
    }

    /// Reads lines until `pick` accepts one, or the time is up.
    pub(super) fn wait_for<T>(
        &mut self,
        seconds: f64,
        mut pick: impl FnMut(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let mut picked = None;
        self.read_until(seconds, &mut |line| {
            picked = pick(line);
            picked.is_some()
        })?;
        Ok(picked)
    }

    fn read_until(&mut self, seconds: f64, is_last: &mut dyn FnMut(&str) -> bool) -> Result<()> {
        let deadline = self.after(seconds);
        while let Some(line) = self.line(deadline)? {
            if is_last(&line) || self.now() >= deadline && self.lines.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Throws away all that arrives in the next `seconds`.
    pub(super) fn discard(&mut self, seconds: f64) -> Result<()> {
        self.read_until(seconds, &mut |_| false)?;
        self.partial.clear();
        Ok(())
    }

    /// Takes in whatever comes first, a handshake byte included.
    pub(super) fn receive(&mut self, deadline: Duration) -> Result<()> {
        for byte in self.link.read(deadline).map_err(|error| self.broken(error))? {
            (self.heard_at, self.unanswered_since) = (self.now(), None);
            if self.first_heard.len() < FIRST_HEARD_BYTES {
                self.first_heard.push(byte);
            }
            match byte {
                XON | XOFF => self.held = byte == XOFF,
                b'\r' | b'\n' => {
                    let line = String::from_utf8_lossy(&self.partial).trim().to_owned();
                    self.lines.extend((!line.is_empty()).then_some(line));
                    self.partial.clear();
                }
                _ if self.partial.len() < LONGEST_REPLY => self.partial.push(byte),
                _ => {}
            }
        }
        Ok(())
    }

    /// Works out why the device did not answer as `expected` should, by two harmless questions.
    pub(super) fn diagnose(&mut self, expected: &'static str) -> Fault {
        // No HP plotter is on a network.
        let questions = if self.is_network() { "?" } else { "?\x1b.B" };
        if let Err(fault) = self.write(questions).and_then(|()| self.discard(0.5)) {
            return fault;
        }
        let heard = String::from_utf8_lossy(&self.first_heard).to_lowercase();
        let has = |signs: &[&str]| signs.iter().any(|sign| heard.contains(sign));
        let is_number =
            |line: &str| line.len() > 1 && line.bytes().all(|byte| byte.is_ascii_digit());
        let found = if has(&["grbl", "pos:", "error:2", "error:1"]) {
            Some(("GRBL", "grbl-servo"))
        } else if has(&["start\n", "start\r", "echo:", "marlin"]) {
            Some(("Marlin", "marlin"))
        } else if has(&[" err:", "ebb"]) {
            Some(("an EiBotBoard", "axidraw"))
        } else {
            heard.split_terminator('\r').any(is_number).then_some(("an HP-GL plotter", "hp7475a"))
        };
        match found.filter(|&(found, _)| found != expected) {
            Some((found, device)) => {
                if found == "GRBL" {
                    self.write(EDITOR_OFF).ok();
                }
                Fault::answers_like(found, expected, device)
            }
            None if self.is_network() => Fault::stranger(expected),
            None if heard.is_empty() => Fault::NoAnswer { expected },
            None => Fault::Garbled { expected },
        }
    }
}
