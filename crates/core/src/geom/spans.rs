//! The parts of a segment that survive a cut, and the polylines that they make.

use super::{Point, path_length};

/// A cut that leaves less than this has only grazed an edge, and would plot as a stray dot.
const SLIVER_MM: f64 = 0.002;

/// Stretches of one segment, as fractions of its length: sorted, and apart from each other.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spans(Vec<[f64; 2]>);

impl Spans {
    pub fn whole() -> Self {
        Self(vec![[0.0, 1.0]])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_whole(&self) -> bool {
        self.0 == [[0.0, 1.0]]
    }

    pub fn covers(&self, [start, end]: [f64; 2]) -> bool {
        let next = self.0.partition_point(|span| span[1] < end);
        self.0.get(next).is_some_and(|span| span[0] <= start)
    }

    /// Adds a stretch that starts no earlier than the last one.
    pub(super) fn push(&mut self, start: f64, end: f64) {
        match self.0.last_mut() {
            Some(last) if start <= last[1] => last[1] = last[1].max(end),
            _ if start < end => self.0.push([start, end]),
            _ => {}
        }
    }

    pub fn union(mut self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        self.0.extend(other.0);
        self.0.sort_by(|a, b| a[0].total_cmp(&b[0]));
        self.0.dedup_by(|next, last| {
            let overlaps = next[0] <= last[1];
            if overlaps {
                last[1] = last[1].max(next[1]);
            }
            overlaps
        });
        self
    }

    pub fn complement(self) -> Self {
        let mut gaps = Self::default();
        let mut reached = 0.0;
        for [start, end] in self.0 {
            gaps.push(reached, start);
            reached = end;
        }
        gaps.push(reached, 1.0);
        gaps
    }

    pub fn intersection(self, other: Self) -> Self {
        if self.is_whole() {
            return other;
        }
        self.complement().union(other.complement()).complement()
    }
}

/// Hands `emit` what is left of a polyline, in order, when each segment is cut down to what `keep`
/// returns. A dot is asked about as a segment of no length.
pub fn cut<E>(
    points: &[Point],
    mut keep: impl FnMut(Point, Point) -> Spans,
    mut emit: impl FnMut(Vec<Point>) -> Result<(), E>,
) -> Result<(), E> {
    if let [dot] = *points {
        return if keep(dot, dot).is_empty() { Ok(()) } else { emit(vec![dot]) };
    }
    let mut finish = |piece: Vec<Point>| {
        let survives = !piece.is_empty() && (piece == points || path_length(&piece) > SLIVER_MM);
        if survives { emit(piece) } else { Ok(()) }
    };
    let mut piece = Vec::new();
    for pair in points.windows(2) {
        let at = |t: f64| if t == 1.0 { pair[1] } else { pair[0].lerp(pair[1], t) };
        for [start, end] in keep(pair[0], pair[1]).0 {
            if piece.last() != Some(&at(start)) {
                finish(std::mem::replace(&mut piece, vec![at(start)]))?;
            }
            piece.push(at(end));
        }
    }
    finish(piece)
}
