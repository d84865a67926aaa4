//! Judges the positions that a machine reports while it moves, so that a long line needs no stop.

use std::collections::VecDeque;

use penwalk_core::geom::{BedFrame, Rect};

use crate::device::JobPosition;
use crate::encode::Chunk;

/// A shifted pen may lie on another part of its line by chance, but not for this long.
const TRUSTED_AFTER_SECONDS: f64 = 8.0;
/// A controller's last steps come a moment after it has let go of a move.
const TRAIL_SECONDS: f64 = 0.2;
const LONGEST_TRAIL: usize = 48;
/// One report may be damaged on the way.
const MOST_MISSES: usize = 2;

/// The proof at a report that was on course.
struct Mark {
    seconds: f64,
    place: JobPosition,
    /// Of all that was sent between the mark before and this one.
    bounds: Option<Rect<BedFrame>>,
}

#[derive(Default)]
pub(super) struct Course {
    trail: VecDeque<Chunk>,
    marks: VecDeque<Mark>,
    misses: VecDeque<f64>,
    /// Of all that was sent since the newest mark.
    bounds: Option<Rect<BedFrame>>,
}

impl Course {
    pub(super) fn note_sent(&mut self, chunk: &Chunk) {
        let own = chunk.path.iter().map(|&at| Rect::new(at, at));
        self.bounds = own.chain(self.bounds).reduce(around_both);
    }

    pub(super) fn note_proved(&mut self, chunk: Chunk) {
        self.trail.push_back(chunk);
        let newer =
            |trail: &VecDeque<Chunk>| trail.iter().skip(1).map(|it| it.seconds).sum::<f64>();
        while self.trail.len() > LONGEST_TRAIL || newer(&self.trail) > TRAIL_SECONDS {
            self.trail.pop_front();
        }
    }

    /// The chunks that were proved last.
    pub(super) fn trail(&self) -> impl Iterator<Item = &Chunk> {
        self.trail.iter()
    }

    /// Takes a report that was on course. Gives a place up to which all is now known to be right.
    pub(super) fn hit(&mut self, seconds: f64, place: JobPosition) -> Option<JobPosition> {
        self.misses.retain(|&missed| seconds - missed < TRUSTED_AFTER_SECONDS);
        if self.marks.back().is_none_or(|last| seconds - last.seconds >= 1.0) {
            self.marks.push_back(Mark { seconds, place, bounds: self.bounds.take() });
        }
        let is_old = |mark: &&Mark| seconds - mark.seconds >= TRUSTED_AFTER_SECONDS;
        let old = self.marks.iter().take_while(is_old).count();
        let newest = old.checked_sub(1).filter(|_| self.misses.is_empty())?;
        // That mark stays, since moves were sent before it that lie after its place.
        self.marks.drain(..newest);
        self.marks.front().map(|mark| mark.place)
    }

    /// Takes a report that was off course, and says whether there have been too many.
    pub(super) fn miss(&mut self, seconds: f64) -> bool {
        self.misses.push_back(seconds);
        self.misses.len() > MOST_MISSES
    }

    /// Of every move that may have been shifted.
    pub(super) fn doubtful_bounds(&self) -> Option<Rect<BedFrame>> {
        self.marks.iter().filter_map(|mark| mark.bounds).chain(self.bounds).reduce(around_both)
    }
}

/// Unlike a union, this counts a rectangle that has no area.
fn around_both(one: Rect<BedFrame>, other: Rect<BedFrame>) -> Rect<BedFrame> {
    Rect::new(one.min.min(other.min), one.max.max(other.max))
}
