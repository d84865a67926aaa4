//! Cuts lines and areas down to a rectangle. The cuts land exactly on its sides, however far away
//! the points are.

use super::{Point, Rect, point, ring_edges};

/// One side of a rectangle, and the half of the plane behind it.
#[derive(Clone, Copy)]
struct Side {
    upright: bool,
    position: f64,
    outward: f64,
}

impl Side {
    fn all(rect: Rect) -> [Self; 4] {
        [
            (true, rect.min.x, -1.0),
            (true, rect.max.x, 1.0),
            (false, rect.min.y, -1.0),
            (false, rect.max.y, 1.0),
        ]
        .map(|(upright, position, outward)| Self { upright, position, outward })
    }

    fn excess(self, at: Point) -> f64 {
        (if self.upright { at.x } else { at.y } - self.position) * self.outward
    }

    fn crossing(self, inside: Point, outside: Point) -> Point {
        let fraction = self.excess(inside) / (self.excess(inside) - self.excess(outside));
        let at = inside + (outside - inside) * fraction;
        if self.upright { point(self.position, at.y) } else { point(at.x, self.position) }
    }
}

pub(crate) fn segment_in_rect(mut from: Point, mut to: Point, rect: Rect) -> Option<[Point; 2]> {
    for side in Side::all(rect) {
        match (side.excess(from) > 0.0, side.excess(to) > 0.0) {
            (true, true) => return None,
            (true, false) => from = side.crossing(to, from),
            (false, true) => to = side.crossing(from, to),
            (false, false) => {}
        }
    }
    Some([from, to])
}

/// The part of a segment that lies in `rect`, as fractions of its length.
pub fn span_in_rect(from: Point, to: Point, rect: Rect) -> Option<[f64; 2]> {
    let (mut start, mut end) = (0.0_f64, 1.0_f64);
    for side in Side::all(rect) {
        let (before, after) = (side.excess(from), side.excess(to));
        match (before > 0.0, after > 0.0) {
            (true, true) => return None,
            (true, false) => start = start.max(before / (before - after)),
            (false, true) => end = end.min(before / (before - after)),
            (false, false) => {}
        }
    }
    (start <= end).then_some([start, end])
}

/// The pieces of a polyline that lie in `rect`.
pub fn polyline_in_rect(points: &[Point], rect: Rect) -> Vec<Vec<Point>> {
    let mut pieces: Vec<Vec<Point>> = Vec::new();
    for [from, to] in points.windows(2).filter_map(|p| segment_in_rect(p[0], p[1], rect)) {
        match pieces.last_mut() {
            Some(piece) if piece.last() == Some(&from) => piece.push(to),
            _ => pieces.push(vec![from, to]),
        }
    }
    pieces
}

/// A ring that winds round each point of `rect` as often as `ring` does, and does not leave it.
pub fn ring_in_rect(mut ring: Vec<Point>, rect: Rect) -> Vec<Point> {
    for side in Side::all(rect) {
        if ring.iter().all(|&at| side.excess(at) <= 0.0) {
            continue;
        }
        let mut kept = Vec::new();
        for (from, to) in ring_edges(&ring) {
            match (side.excess(from) > 0.0, side.excess(to) > 0.0) {
                (true, true) => {}
                (true, false) => kept.push(side.crossing(to, from)),
                (false, true) => kept.extend([from, side.crossing(from, to)]),
                (false, false) => kept.push(from),
            }
        }
        ring = kept;
    }
    ring
}
