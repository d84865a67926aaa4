//! Leaves out the lines that others cover.

use std::ops::Range;

use super::{Ink, lines_of};
use crate::drawing::Stroke;
use crate::geom::{self, Point};
use crate::motion::Model;
use crate::optimizer::cost::hop_seconds;
use crate::optimizer::tree::Segment;

/// A shorter covered stretch at the end of a stroke, in widths, is only where it meets another.
const SHORTEST_TRIM_WIDTHS: f64 = 2.0;

/// A stretch inside a stroke must take this many times as long as a lift over it, for the two new
/// ends have their own price.
const SKIP_MARGIN: f64 = 1.5;

/// What is left of the strokes that `ink` was made from, once covered stretches are left out.
///
/// The longest strokes are settled first, and each answers only to the lines kept before it. So
/// one omission never builds on another.
pub(in crate::optimizer) fn thin(strokes: &[Stroke], ink: &Ink, model: &Model) -> Vec<Stroke> {
    let mut line_count = 0;
    let mut longest_first: Vec<_> = strokes
        .iter()
        .map(|stroke| {
            let first_line = line_count;
            line_count += lines_of(stroke).count();
            (stroke.length(), first_line, stroke)
        })
        .collect();
    longest_first.sort_by(|a, b| b.0.total_cmp(&a.0));

    let mut is_kept = vec![false; line_count];
    let mut kept = Vec::new();
    for (_, first_line, stroke) in longest_first {
        // The stroke in short pieces: their ends, and for each its line and whether it is covered.
        let mut points = vec![stroke.start()];
        let mut pieces = Vec::new();
        for (line, id) in lines_of(stroke).zip(first_line..) {
            for piece in ink.pieces(line) {
                points.push(piece[1]);
                pieces.push((id, ink.covers(piece, |other: &Segment| is_kept[other.id as usize])));
            }
        }
        is_kept[first_line..][..lines_of(stroke).count()].fill(true);
        let (mut start, mut end) = (0, 0);
        for run in pieces.chunk_by(|a, b| a.1 == b.1) {
            let span = end..end + run.len();
            end = span.end;
            if run[0].1 && pays_to_skip(&points, span.clone(), ink, model) {
                run.iter().for_each(|&(id, _)| is_kept[id] = false);
                kept.extend(part(&points, start..span.start));
                start = end;
            }
        }
        kept.extend(part(&points, start..end));
    }
    kept
}

fn pays_to_skip(points: &[Point], pieces: Range<usize>, ink: &Ink, model: &Model) -> bool {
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

fn part(points: &[Point], pieces: Range<usize>) -> Option<Stroke> {
    Stroke::new(points[pieces.start..=pieces.end].to_vec()).filter(|_| !pieces.is_empty())
}
