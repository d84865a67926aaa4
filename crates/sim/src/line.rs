//! The serial line: its pace, the host's flow control, and its faults.

use std::collections::VecDeque;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::clock::{earliest, seconds};

pub(super) const XON: u8 = 0x11;
pub(super) const XOFF: u8 = 0x13;

/// What a byte looks like at the wrong baud rate: long runs of equal bits.
const GARBAGE: [u8; 6] = [0x00, 0x80, 0xe0, 0xf0, 0xf8, 0xfe];

/// There and back, on a home's Wi-Fi.
const ROUND_TRIP: Duration = Duration::from_millis(40);

/// Something that goes wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Glitch {
    /// A hardware reset: the machine forgets where it is, is deaf for a while, and emits noise.
    Reboot,
    /// The next byte from the host never arrives.
    LoseByte,
    /// The next byte from the host arrives with one bit flipped.
    CorruptByte,
    /// The next reply never arrives.
    LoseReply,
    /// Nothing passes in either direction for this long. The machine runs on with what it holds.
    Stall(Duration),
    /// Everything in the line is lost. The machine runs on with what it holds.
    Disconnect,
}

/// What makes the host's port pause.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Flow {
    #[default]
    None,
    /// The machine's handshake wire.
    Hardware,
    /// XON and XOFF, which the port then keeps to itself.
    Software,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum CableKind {
    Serial {
        baud: u32,
    },
    /// Has no baud rate, and holds the host back rather than lose a byte.
    Usb,
    /// Quick, but each answer is some time on its way.
    Network,
}

pub(super) struct Cable {
    link: CableKind,
    is_garbled: bool,
    flow: Flow,
    got_xoff: bool,
    byte_time: Duration,
    unsent: VecDeque<u8>,
    /// The byte on the wire, and when it arrives.
    on_wire: Option<(Duration, u8)>,
    /// Pieces of replies, and when each arrives.
    replies: VecDeque<(Duration, Vec<u8>)>,
    received: Vec<u8>,
    stalled_until: Duration,
    /// Faults that wait for a byte or a reply.
    pending: Vec<Glitch>,
    splits_replies: bool,
    chance: Xoshiro256PlusPlus,
}

impl Cable {
    pub(super) fn new(link: CableKind, seed: Option<u64>) -> Self {
        let byte_time = match link {
            CableKind::Serial { baud } => seconds(10.0 / f64::from(baud.max(1))),
            CableKind::Usb | CableKind::Network => Duration::from_micros(16),
        };
        Self {
            link,
            is_garbled: false,
            flow: Flow::None,
            got_xoff: false,
            byte_time,
            unsent: VecDeque::new(),
            on_wire: None,
            replies: VecDeque::new(),
            received: Vec::new(),
            stalled_until: Duration::ZERO,
            pending: Vec::new(),
            splits_replies: seed.is_some(),
            chance: Xoshiro256PlusPlus::seed_from_u64(seed.unwrap_or(0)),
        }
    }

    pub(super) fn set_host(&mut self, host_baud: Option<u32>, flow: Flow) {
        self.is_garbled = matches!((self.link, host_baud), (CableKind::Serial { baud }, Some(host)) if host != baud);
        self.got_xoff &= flow == Flow::Software;
        self.flow = flow;
    }

    pub(super) fn is_network(&self) -> bool {
        self.link == CableKind::Network
    }

    pub(super) fn is_garbled(&self) -> bool {
        self.is_garbled
    }

    pub(super) fn write(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
    }

    pub(super) fn read(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.received)
    }

    pub(super) fn has_output(&self) -> bool {
        !self.received.is_empty()
    }

    pub(super) fn unsent(&self) -> usize {
        self.unsent.len() + usize::from(self.on_wire.is_some())
    }

    pub(super) fn next_event(&self) -> Option<Duration> {
        let reply = self.replies.front().map(|&(time, _)| time);
        earliest([self.on_wire.map(|(time, _)| time), reply]).map(|at| at.max(self.stalled_until))
    }

    /// The byte that reaches the machine now, if any.
    pub(super) fn arrival(&mut self, now: Duration) -> Option<u8> {
        let stalled_until = self.stalled_until;
        let (_, byte) = self.on_wire.take_if(|(time, _)| stalled_until.max(*time) <= now)?;
        if self.strikes(Glitch::LoseByte) {
            None
        } else if self.strikes(Glitch::CorruptByte) {
            Some(byte ^ (1 << (self.chance.next_u64() % 8)))
        } else {
            Some(self.as_heard(byte))
        }
    }

    /// Delivers the replies that are due, and starts the next byte if the host may send it.
    pub(super) fn proceed(&mut self, now: Duration, clear_to_send: bool) {
        while let Some((_, piece)) =
            self.replies.pop_front_if(|(time, _)| self.stalled_until.max(*time) <= now)
        {
            for byte in piece {
                match self.as_heard(byte) {
                    byte @ (XON | XOFF) if self.flow == Flow::Software => {
                        self.got_xoff = byte == XOFF;
                    }
                    byte => self.received.push(byte),
                }
            }
        }
        let watches_wire = self.flow == Flow::Hardware || self.link == CableKind::Usb;
        if self.on_wire.is_none() && !self.got_xoff && (clear_to_send || !watches_wire) {
            self.on_wire = self.unsent.pop_front().map(|byte| (now + self.byte_time, byte));
        }
    }

    pub(super) fn reply(&mut self, mut bytes: &[u8], now: Duration) {
        if self.strikes(Glitch::LoseReply) {
            return;
        }
        let soonest = if self.is_network() { now + ROUND_TRIP } else { now };
        let mut time = self.replies.back().map_or(soonest, |&(time, _)| time.max(soonest));
        while !bytes.is_empty() {
            let mut length = bytes.len();
            if self.splits_replies {
                length = 1 + (self.chance.next_u64() % length as u64) as usize;
            }
            time += self.byte_time * length as u32;
            self.replies.push_back((time, bytes[..length].to_vec()));
            bytes = &bytes[length..];
        }
    }

    /// Whether the machine is still sending an earlier reply.
    pub(super) fn is_replying(&self, now: Duration) -> bool {
        let is_text = |piece: &[u8]| !matches!(piece, [XON | XOFF]);
        self.replies.iter().any(|(time, piece)| *time > now && is_text(piece))
    }

    /// Drops the replies that the machine has not sent yet.
    pub(super) fn cancel_replies(&mut self, now: Duration) {
        self.replies.retain(|(time, piece)| *time <= now || matches!(piece[..], [XON | XOFF]));
    }

    pub(super) fn suffer(&mut self, fault: Glitch, now: Duration) {
        match fault {
            Glitch::LoseByte | Glitch::CorruptByte | Glitch::LoseReply => self.pending.push(fault),
            Glitch::Stall(span) => self.stalled_until = self.stalled_until.max(now + span),
            Glitch::Disconnect => {
                self.unsent.clear();
                self.replies.clear();
                self.received.clear();
                (self.on_wire, self.got_xoff) = (None, false);
            }
            Glitch::Reboot => {
                self.cancel_replies(now);
                if matches!(self.link, CableKind::Serial { .. }) {
                    let noise = [self.garbage(), self.garbage()];
                    self.reply(&noise, now);
                }
            }
        }
    }

    fn strikes(&mut self, fault: Glitch) -> bool {
        let index = self.pending.iter().position(|&pending| pending == fault);
        index.map(|index| self.pending.remove(index)).is_some()
    }

    fn as_heard(&mut self, byte: u8) -> u8 {
        if self.is_garbled { self.garbage() } else { byte }
    }

    fn garbage(&mut self) -> u8 {
        GARBAGE[(self.chance.next_u64() % GARBAGE.len() as u64) as usize]
    }
}
