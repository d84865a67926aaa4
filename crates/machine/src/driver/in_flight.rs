//! The chunks that have been sent but are not yet proved drawn.

use std::collections::VecDeque;

use penwalk_core::geom;

use super::course::Course;
use super::{Fault, Result};
use crate::device::{BedPoint, JobPosition};
use crate::encode::{Chunk, ChunkKind};

/// No more than this is sent beyond the proof, so no more than this is ever drawn twice.
pub const MAX_MOVES_AHEAD: usize = 48;
const MAX_CHUNKS: usize = 500;
/// Every device needs this many to keep moving, however many moves they hold.
const FEWEST_CHUNKS: usize = 4;

#[derive(Default)]
pub(super) struct InFlight {
    chunks: VecDeque<Chunk>,
    /// How many of them, from the oldest, the device has taken from its input buffer.
    accepted: usize,
    moves: usize,
    pub(super) course: Course,
    /// Where the oldest chunk finds the pen.
    proved_at: BedPoint,
    pub(super) proved: JobPosition,
    proved_before: JobPosition,
    pub(super) proved_seconds: f64,
    /// Where the newest chunk leaves the pen.
    pub(super) pen_at: BedPoint,
    /// The same, if the controller must agree. It need not after commands that others wrote.
    pub(super) expected: Option<BedPoint>,
    /// The proof as it stood when the controller last agreed, and the time that was sent since.
    pub(super) confirmed: JobPosition,
    pub(super) unconfirmed_seconds: f64,
}

impl InFlight {
    pub(super) fn new(place: JobPosition, pen_at: BedPoint) -> Self {
        Self {
            proved_at: pen_at,
            proved: place,
            proved_before: place,
            pen_at,
            confirmed: place,
            ..Self::default()
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub(super) fn has_room(&self, chunk: &Chunk) -> bool {
        self.chunks.len() < FEWEST_CHUNKS
            || (self.moves + chunk.moves <= MAX_MOVES_AHEAD && self.chunks.len() < MAX_CHUNKS)
    }

    pub(super) fn push(&mut self, chunk: Chunk) {
        self.moves += chunk.moves;
        self.pen_at = chunk.path.last().copied().unwrap_or(self.pen_at);
        self.expected = chunk.destination(self.expected);
        self.unconfirmed_seconds += chunk.seconds;
        self.course.note_sent(&chunk);
        self.chunks.push_back(chunk);
    }

    pub(super) fn chunks(&self) -> impl DoubleEndedIterator<Item = &Chunk> {
        self.chunks.iter()
    }

    pub(super) fn unaccepted(&self) -> impl Iterator<Item = &Chunk> {
        self.chunks.range(self.accepted..)
    }

    pub(super) fn stays_near(&self, at: BedPoint) -> bool {
        self.chunks
            .iter()
            .flat_map(|chunk| &chunk.path)
            .chain([&self.pen_at])
            .all(|point| point.distance_to(at) < 0.05)
    }

    /// Whether the pen passes `at` on any move that is not proved.
    pub(super) fn passes(&self, at: BedPoint, tolerance: f64) -> bool {
        self.proved_at.distance_to(at) <= tolerance
            || self.chunks.iter().any(|chunk| passes(chunk, at, tolerance))
    }

    /// Takes a report from a moving machine, whose steps are `step_mm` long.
    pub(super) fn check_course(&mut self, at: BedPoint, step_mm: f64) -> Result<()> {
        // In a dense drawing, a shifted pen is never far from some part of its line.
        match self.is_astray(at, 0.05 + 3.0 * step_mm) {
            true => Err(Fault::Astray { expected: self.proved_at, found: at }),
            false => Ok(()),
        }
    }

    /// Whether this report, with those before, shows a shift. The proof is then taken back.
    pub(super) fn is_astray(&mut self, at: BedPoint, tolerance: f64) -> bool {
        let chunks = || self.chunks.iter().chain(self.course.trail());
        if self.expected.is_none() || chunks().any(|it| it.destination(Some(at)).is_none()) {
            return false;
        }
        if self.passes(at, tolerance) || chunks().any(|chunk| passes(chunk, at, tolerance)) {
            let trusted = self.course.hit(self.proved_seconds, self.proved);
            self.confirmed = self.confirmed.max(trusted.unwrap_or_default());
        } else if self.course.miss(self.proved_seconds) {
            self.proved = self.confirmed;
            return true;
        }
        false
    }

    /// The controller, at rest, agrees with all that is proved.
    pub(super) fn confirm(&mut self) {
        (self.confirmed, self.unconfirmed_seconds) = (self.proved, 0.0);
        self.course = Course::default();
    }

    pub(super) fn is_mid_flight(&self) -> bool {
        self.chunks.back().is_some_and(|chunk| chunk.kind == ChunkKind::MidFlight)
    }

    /// How long all of it should take.
    pub(super) fn seconds(&self) -> f64 {
        self.chunks.iter().map(|chunk| chunk.seconds).sum()
    }

    /// The device has taken the next chunk. That is no proof that it has drawn it.
    pub(super) fn accept(&mut self) -> Option<&Chunk> {
        let chunk = self.chunks.get(self.accepted)?;
        self.accepted += 1;
        Some(chunk)
    }

    pub(super) fn prove_accepted(&mut self) {
        self.prove(self.accepted);
    }

    pub(super) fn prove_all(&mut self) {
        self.prove(self.chunks.len());
    }

    /// Proof by depth: a queue of `depth` places holds only the newest accepted chunks.
    /// `places` says how many a chunk surely takes.
    pub(super) fn prove_beyond_queue(&mut self, depth: usize, places: impl Fn(&Chunk) -> usize) {
        let mut filled = 0;
        let oldest_queued = self.chunks.range(..self.accepted).rposition(|chunk| {
            filled += places(chunk);
            filled >= depth
        });
        self.prove(oldest_queued.unwrap_or(0));
    }

    /// Proof by position: the pen has come at least as far as the first move that passes `at`.
    pub(super) fn prove_before(&mut self, at: BedPoint, tolerance: f64) {
        if self.proved_at.distance_to(at) > tolerance {
            let is_there = |chunk| passes(chunk, at, tolerance);
            self.prove(self.chunks.range(..self.accepted).position(is_there).unwrap_or(0));
        }
    }

    pub(super) fn prove(&mut self, count: usize) {
        let before = self.proved;
        for chunk in self.chunks.drain(..count) {
            self.moves -= chunk.moves;
            self.proved_at = chunk.path.last().copied().unwrap_or(self.proved_at);
            self.proved = chunk.place.unwrap_or(self.proved);
            self.proved_seconds += chunk.seconds;
            self.course.note_proved(chunk);
        }
        self.accepted = self.accepted.saturating_sub(count);
        if count > 0 {
            self.proved_before = before;
        }
    }

    /// Goes back to a place at which all was last found well.
    pub(super) fn rewind(&mut self, to: Option<JobPosition>) {
        self.proved = to.unwrap_or(self.proved);
    }

    /// Takes back the latest proof, which turned out to rest on a false reply.
    pub(super) fn retract(&mut self) {
        self.proved = self.proved_before;
    }
}

fn passes(chunk: &Chunk, at: BedPoint, tolerance: f64) -> bool {
    chunk.path.windows(2).any(|pair| geom::distance_to_segment(at, pair[0], pair[1]) <= tolerance)
}

/// Whether a planner surely gives `chunk` a place. It drops moves that are under `least_mm`.
pub(super) fn takes_a_place(chunk: &Chunk, least_mm: f64) -> usize {
    chunk
        .path
        .windows(2)
        .any(|pair| (pair[1] - pair[0]).abs().to_array().iter().any(|&mm| mm >= least_mm))
        .into()
}
