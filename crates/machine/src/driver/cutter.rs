//! HP-GL devices that never answer. Nothing can be proved, so progress is estimated, cautiously.

use std::time::Duration;

use super::findings::warning;
use super::in_flight::InFlight;
use super::link::Wire;
use super::protocol::{Greeting, IfBusy, LONGEST_HOLD_SECONDS, PollResult, Protocol};
use super::{Fault, Result};
use crate::device::{Handshake, LINGER_SECONDS, MUTE_CAUTION, Profile};
use crate::encode::{Chunk, ChunkKind};

/// More than this in the computer's own queue means that the line stands still. Sending on would
/// pile up bytes that overflow the cutter when it flows again, and join their digits into wild cuts.
const MAX_BACKLOG_BYTES: usize = 4;
/// About how long a cutter takes over a full buffer.
const EMPTYING_SECONDS: f64 = 20.0;

#[derive(Default)]
pub(super) struct Cutter {
    buffer_bytes: usize,
    /// Only a wire is trusted to hold the sender back. An XOFF can be lost, or never be sent.
    has_wire: bool,
    /// When the line will have carried all that was written. Running ahead would outrun an XOFF.
    line_free_at: Duration,
    /// When the device last could have started on the oldest unfinished chunk.
    started_at: Duration,
    draining: bool,
}

impl Cutter {
    pub(super) fn new(buffer_bytes: usize, handshake: Handshake) -> Self {
        Self { buffer_bytes, has_wire: handshake == Handshake::Hardware, ..Self::default() }
    }

    fn is_held(&self, wire: &Wire) -> bool {
        wire.held || wire.backlog() > MAX_BACKLOG_BYTES
    }

    /// With a handshake wire, whatever has a full buffer's worth behind it must have been taken.
    fn finish_by_bytes(&mut self, wire: &Wire, flight: &mut InFlight) {
        while flight.accept().is_some() {}
        let before = flight.proved_seconds;
        // The margin covers the line, and the moves that the device has in hand.
        flight.prove_beyond_queue(self.buffer_bytes + 200, |chunk| chunk.bytes.len());
        if flight.proved_seconds > before {
            self.started_at = wire.now();
        }
    }

    fn finish_by_time(&mut self, wire: &Wire, flight: &mut InFlight) {
        loop {
            let Some(oldest) = flight.chunks().next() else {
                // Time in which the computer slept is not made up for by sending faster.
                return self.started_at = wire.now();
            };
            let linger = if oldest.kind == ChunkKind::Barrier { LINGER_SECONDS } else { 0.0 };
            let seconds = (oldest.seconds * MUTE_CAUTION)
                .max(wire.line_seconds(oldest.bytes.len() + 1))
                + linger;
            if wire.seconds_since(self.started_at) < seconds {
                return;
            }
            self.started_at += Duration::from_secs_f64(seconds);
            flight.prove(1);
        }
    }
}

impl Protocol for Cutter {
    fn connect(
        &mut self,
        wire: &mut Wire,
        _profile: &Profile,
        if_busy: IfBusy,
    ) -> Result<Greeting> {
        if if_busy == IfBusy::Wait {
            // The XOFF that stopped the last sender was not heard here, so the buffer may be full.
            wire.discard(EMPTYING_SECONDS)?;
        }
        // The first semicolon ends whatever a former sender left unfinished.
        wire.write(";IN;\n")?;
        self.started_at = wire.now();
        let unproved = warning(
            "this device never answers, so nothing proves that it received or finished the plot",
            "check the result",
        );
        Ok(Greeting { warnings: vec![unproved], ..Greeting::default() })
    }

    fn has_room(&self, wire: &Wire, flight: &InFlight, chunk: &Chunk) -> bool {
        let fits = || {
            flight.is_empty()
                || flight.chunks().chain([chunk]).map(|chunk| chunk.bytes.len() + 1).sum::<usize>()
                    <= self.buffer_bytes / 2
        };
        wire.now() >= self.line_free_at && !self.is_held(wire) && (self.has_wire || fits())
    }

    fn send(&mut self, wire: &mut Wire, chunk: &Chunk) -> Result<()> {
        self.draining = chunk.kind == ChunkKind::Barrier;
        // Some cutters act on an instruction only once a newline follows it.
        let newline: &[u8] = if chunk.bytes.ends_with(b";") { b"\n" } else { b"" };
        self.line_free_at =
            wire.after(wire.line_seconds(chunk.bytes.len() + newline.len()).max(1e-6));
        wire.write([&chunk.bytes, newline].concat())
    }

    fn listen(&mut self, wire: &mut Wire, flight: &mut InFlight) -> Result<PollResult> {
        wire.receive(if self.line_free_at > wire.now() {
            self.line_free_at
        } else {
            wire.after(0.01)
        })?;
        if self.is_held(wire) && wire.seconds_since(self.line_free_at) > LONGEST_HOLD_SECONDS {
            return Err(Fault::halted(
                "the device has accepted nothing for half an hour",
                "look at its panel",
            ));
        }
        if flight.is_empty() || self.is_held(wire) {
            self.started_at = wire.now();
        } else if self.has_wire && !self.draining {
            self.finish_by_bytes(wire, flight);
        } else {
            self.finish_by_time(wire, flight);
        }
        Ok(PollResult::None)
    }

    fn halt(&mut self, _wire: &mut Wire, _flight: &mut InFlight) -> Result<()> {
        // Nothing empties its buffer; the lift that follows waits its turn.
        Ok(())
    }

    fn gives_proof(&self) -> bool {
        false
    }
}
