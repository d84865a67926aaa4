//! Leaves out the lines that others cover.

use std::ops::Range;

use penwalk_core::geom::{self, Point};
use penwalk_core::motion::Model;
use penwalk_core::sheet::Stroke;

use super::cover::{DrawnInk, lines_of};
use crate::cost::hop_seconds;

/// A shorter covered stretch at the end of a stroke, in widths, is only where it meets another.
const SHORTEST_TRIM_WIDTHS: f64 = 2.0;

/// A stretch inside a stroke must take this many times as long as a lift over it, for the two new
/// ends have their own price.
const SKIP_MARGIN: f64 = 1.5;

/// A stroke of more pieces, which is kilometers long, would take too much memory. It stays whole.
const MAX_PIECES_IN_A_STROKE: usize = 4_000_000;

/// What is left of a stroke once the stretches that `ink` covers are left out.
pub(crate) fn thin(stroke: Stroke, ink: &DrawnInk, model: &Model) -> Vec<Stroke> {
    let pieces = lines_of(&stroke).flat_map(|line| ink.pieces(line));
    let pieces = Vec::from_iter(pieces.take(MAX_PIECES_IN_A_STROKE + 1));
    if pieces.len() > MAX_PIECES_IN_A_STROKE {
        return vec![stroke];
    }
    let covered: Vec<bool> = pieces.iter().map(|&piece| ink.covers(piece)).collect();
    if !covered.contains(&true) {
        return vec![stroke];
    }
    let points: Vec<Point> =
        [stroke.start()].into_iter().chain(pieces.iter().map(|piece| piece[1])).collect();
    // Of the points between pieces, only the stroke's own need to stay.
    let mut own = stroke.points().iter().peekable();
    let is_own: Vec<bool> = points.iter().map(|at| own.next_if_eq(&at).is_some()).collect();
    let part = |Range { start, end }: Range<usize>| {
        let kept = (start..=end).filter(|&index| is_own[index] || index == start || index == end);
        Stroke::new(kept.map(|index| points[index]).collect()).filter(|_| start < end)
    };
    let mut kept = Vec::new();
    let (mut start, mut end) = (0, 0);
    for run in covered.chunk_by(|a, b| a == b) {
        let span = end..end + run.len();
        end = span.end;
        if run[0] && pays_to_skip(&points, span.clone(), ink, model) {
            kept.extend(part(start..span.start));
            start = end;
        }
    }
    kept.extend(part(start..end));
    kept
}

fn pays_to_skip(points: &[Point], pieces: Range<usize>, ink: &DrawnInk, model: &Model) -> bool {
    let run = &points[pieces.start..=pieces.end];
    match (pieces.start == 0, pieces.end == points.len() - 1) {
        (true, true) => true,
        (false, false) => {
            model.stroke_seconds(run)
                > hop_seconds(model, run[run.len() - 1] - run[0]) * SKIP_MARGIN
        }
        _ => geom::path_length(run) > SHORTEST_TRIM_WIDTHS * ink.width(),
    }
}
