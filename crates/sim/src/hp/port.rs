//! An HP plotter's serial interface: the buffer, the handshakes and the escape sequences.

use std::collections::VecDeque;

use penwalk_core::interpret::hpgl::{Escape, EscapeFilter, Filtered};

use crate::line::{XOFF, XON};
use crate::models::hp::HpModel;
use crate::world::{Complaint, World};

const ENQ: u8 = 0x05;
const ACK: u8 = 0x06;

/// What `ESC.E` reports.
#[derive(Clone, Copy, Debug, PartialEq)]
enum IoError {
    QueryDuringReply = 10,
    UnknownEscape = 11,
    BadParameter = 12,
    Framing = 15,
    Overflow = 16,
}

#[derive(Clone)]
struct FlowSettings {
    hardwire: bool,
    /// The free space at which XOFF is sent, or the size of a block after ENQ.
    level: usize,
    enquiry: Option<u8>,
    /// XON, or the answer to the enquiry.
    go: Vec<u8>,
    stop: Vec<u8>,
    terminator: Vec<u8>,
}

pub(super) struct HpInterface {
    model: &'static HpModel,
    filter: EscapeFilter,
    buffer: VecDeque<u8>,
    size: usize,
    handshake: FlowSettings,
    error: Option<IoError>,
    has_sent_xoff: bool,
    owes_size: bool,
    owes_ack: bool,
    pub(super) is_viewing: bool,
    pub(super) lever_is_up: bool,
}

impl FlowSettings {
    fn at_power_on(model: &HpModel) -> Self {
        let always_on = |byte| Vec::from_iter(model.identity.is_none().then_some(byte));
        Self {
            hardwire: true,
            level: (model.buffer / 3).min(80),
            enquiry: None,
            go: always_on(XON),
            stop: always_on(XOFF),
            terminator: vec![b'\r'],
        }
    }
}

impl HpInterface {
    pub(super) fn new(model: &'static HpModel) -> Self {
        Self {
            model,
            filter: EscapeFilter::default(),
            buffer: VecDeque::new(),
            size: model.buffer,
            handshake: FlowSettings::at_power_on(model),
            error: None,
            has_sent_xoff: false,
            owes_size: false,
            owes_ack: false,
            is_viewing: false,
            lever_is_up: false,
        }
    }

    /// Returns whether the byte completed `ESC.K`, which also concerns the parser.
    pub(super) fn receive(&mut self, byte: u8, world: &mut World) -> bool {
        if world.line.is_garbled() {
            self.fail(IoError::Framing, world);
            return false;
        }
        // A cutter knows no escape sequences, and takes them for bad HP-GL.
        let is_mute = self.model.identity.is_none();
        match if is_mute { Filtered::Data(byte) } else { self.filter.push(byte) } {
            Filtered::Pending => {}
            Filtered::BadParameter => self.fail(IoError::BadParameter, world),
            Filtered::Escape(escape) => {
                self.obey(&escape, world);
                return escape.letter == b'K';
            }
            Filtered::Data(byte) if Some(byte) == self.handshake.enquiry => self.owes_ack = true,
            Filtered::Data(ENQ) if !is_mute => world.reply([ACK]),
            Filtered::Data(_) if self.free() == 0 => self.fail(IoError::Overflow, world),
            Filtered::Data(byte) => self.buffer.push_back(byte),
        }
        false
    }

    pub(super) fn next_byte(&mut self) -> Option<u8> {
        self.buffer.pop_front()
    }

    pub(super) fn clear_to_send(&self) -> bool {
        !self.handshake.hardwire || self.free() >= self.handshake.level.min(self.size)
    }

    /// Sends whatever the buffer's level now calls for.
    pub(super) fn shake_hands(&mut self, world: &mut World) {
        let (free, level) = (self.free(), self.handshake.level);
        let FlowSettings { enquiry, go, stop, .. } = &self.handshake;
        if enquiry.is_some() {
            if free >= level.min(self.size) && std::mem::take(&mut self.owes_ack) {
                world.reply(go);
            }
        } else if self.has_sent_xoff {
            if free >= (self.size / 2).max(level + 1).min(self.size) {
                self.has_sent_xoff = false;
                world.reply(go);
            }
        } else if free <= level && free < self.size && !go.is_empty() && !stop.is_empty() {
            self.has_sent_xoff = true;
            world.reply(stop);
        }
        if self.buffer.is_empty() && std::mem::take(&mut self.owes_size) {
            self.answer(&self.size.to_string(), world);
        }
    }

    /// Returns whether the answer was sent.
    pub(super) fn answer(&mut self, text: &str, world: &mut World) -> bool {
        let is_free = !world.line.is_replying(world.now);
        if !is_free {
            self.fail(IoError::QueryDuringReply, world);
        } else if self.model.identity.is_some() {
            world.reply([text.as_bytes(), &self.handshake.terminator].concat());
        }
        is_free
    }

    fn free(&self) -> usize {
        self.size.saturating_sub(self.buffer.len())
    }

    fn obey(&mut self, escape: &Escape, world: &mut World) {
        let characters = |range: std::ops::Range<usize>| -> Vec<u8> {
            let codes = range.filter_map(|index| escape.parameter(index));
            codes.filter(|&code| code != 0).map(|code| code as u8).collect()
        };
        match escape.letter {
            b'B' => drop(self.answer(&self.free().to_string(), world)),
            b'L' => self.owes_size = true,
            b'E' => {
                if self.answer(&self.error.map_or(0, |error| error as u8).to_string(), world) {
                    self.error = None;
                }
            }
            b'O' => {
                let waiting = if self.lever_is_up { 32 } else { 16 * u8::from(self.is_viewing) };
                self.answer(&(8 * u8::from(self.buffer.is_empty()) + waiting).to_string(), world);
            }
            b'K' => self.buffer.clear(),
            b'J' => {
                (self.owes_size, self.owes_ack) = (false, false);
                world.line.cancel_replies(world.now);
            }
            b'R' => {
                self.handshake = FlowSettings::at_power_on(self.model);
                (self.size, self.has_sent_xoff) = (self.model.buffer, false);
            }
            b'@' => {
                let size = escape.parameter(0).map_or(usize::MAX, |size| size as usize);
                self.size = size.min(self.model.buffer);
                self.handshake.hardwire = escape.parameter(1).is_none_or(|flags| flags & 1 == 1);
            }
            b'H' | b'I' => {
                self.handshake.level = escape.parameter(0).unwrap_or(80) as usize;
                self.handshake.enquiry = characters(1..2).pop();
                self.handshake.go = characters(2..12);
            }
            b'N' => self.handshake.stop = characters(1..11),
            b'M' if escape.parameter(3).is_some() => self.handshake.terminator = characters(3..5),
            b'M' => self.handshake.terminator = vec![b'\r'],
            b'(' | b')' | b'Y' | b'Z' => {}
            _ => self.fail(IoError::UnknownEscape, world),
        }
    }

    fn fail(&mut self, error: IoError, world: &mut World) {
        self.error.get_or_insert(error);
        let what = match error {
            IoError::Overflow => return world.complain(Complaint::Overflow),
            IoError::Framing => "bytes at the wrong baud rate",
            IoError::QueryDuringReply => "a query that came during another reply",
            IoError::UnknownEscape | IoError::BadParameter => "an escape sequence",
        };
        let reason = format!("I/O error {}", error as u8);
        world.complain(Complaint::Refused { what: what.into(), reason });
    }
}
