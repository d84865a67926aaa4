//! Cuts a huge layer into strips that are joined one at a time, so that the memory is bounded.

use penwalk_core::sheet::{Bulk, Stroke};

use crate::outcome::Outcome;
use crate::task::{Progress, Task};

/// How much can be joined at once in about a gigabyte, whatever its shape.
#[derive(Clone, Copy)]
pub(super) struct Room {
    points: usize,
    /// The ends of a stroke take as much as so many further points.
    points_to_a_stroke: usize,
}

impl Room {
    pub(super) fn for_task(Task { options, drawing, .. }: &Task) -> Self {
        // These offer each loose end many ways to go on.
        let room = match options.retrace || options.ink_aware || options.bridge_mm > 0.0 {
            true => Self { points: 3_000_000, points_to_a_stroke: 8 },
            false => Self { points: 4_200_000, points_to_a_stroke: 2 },
        };
        // A huge drawing leaves less memory for the work.
        if room.taken_by(*drawing) > room.points {
            Self { points: room.points / 2, ..room }
        } else {
            room
        }
    }

    fn taken_by(self, bulk: Bulk) -> usize {
        bulk.points + self.points_to_a_stroke * bulk.strokes
    }

    /// Lets `join` have all the strokes if they fit, and else a strip at a time.
    pub(super) fn join(
        self,
        strokes: &[Stroke],
        progress: Progress,
        join: impl Fn(&[Stroke], Progress) -> (Vec<Stroke>, Outcome),
    ) -> (Vec<Stroke>, Outcome) {
        let total = self.taken_by(Bulk::of(strokes));
        if total <= self.points {
            return join(strokes, progress);
        }
        let size = |stroke: &Stroke| self.taken_by(Bulk::of([stroke]));
        // A stroke is never cut, since that would add a lift. One that is too long stays as it is.
        let (mut rest, too_long): (Vec<_>, Vec<_>) =
            strokes.iter().partition(|stroke| size(stroke) <= self.points);
        let mut joined = Vec::from_iter(too_long.into_iter().cloned());
        // Doubles have one middle, whichever way they run.
        let level = |stroke: &Stroke| stroke.start().y + stroke.end().y;
        rest.sort_by(|a, b| level(a).total_cmp(&level(b)));
        let (mut rest, mut outcome, mut done) =
            (rest.into_iter().peekable(), Outcome::default(), 0);
        while let Some(first) = rest.next() {
            let (mut strip, mut taken) = (vec![first.clone()], size(first));
            while let Some(stroke) = rest.next_if(|next| taken + size(next) <= self.points) {
                taken += size(stroke);
                strip.push(stroke.clone());
            }
            let tell = |part: f64| progress((done as f64 + part * taken as f64) / total as f64);
            let (strokes, strip_outcome) = join(&strip, &tell);
            joined.extend(strokes);
            outcome += strip_outcome;
            done += taken;
        }
        (joined, outcome)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stroke_comes_through_once_and_no_strip_is_too_large() {
        let line = |index: u32, points: u32| {
            Stroke::through((0..points).map(|x| [x, index * 7 % 50].map(f64::from))).unwrap()
        };
        let mut strokes = Vec::from_iter((0..48).map(|index| line(index, 1 + index % 5)));
        strokes.extend([line(48, 30), line(49, 100)]);
        let room = Room { points: 40, points_to_a_stroke: 2 };
        let (joined, _) = room.join(&strokes, &|done| assert!(done <= 1.0), |strip, progress| {
            assert!(room.taken_by(Bulk::of(strip)) <= room.points);
            progress(1.0);
            (strip.to_vec(), Outcome::default())
        });
        assert_eq!(joined.len(), strokes.len());
        assert!(strokes.iter().all(|stroke| joined.contains(stroke)));
    }
}
