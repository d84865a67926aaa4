//! The steps that one layer goes through.

use std::cmp::Reverse;

use penwalk_core::geom::Point;
use penwalk_core::parallel;
use penwalk_core::sheet::{Layer, Stroke};

use super::ink::{self, DrawnInk};
use super::join::{Gaps, join};
use super::options::{Options, TOLERANCE_MM};
use super::order;
use super::outcome::{Outcome, SUGGESTED_BRIDGE_MM};
use super::task::{Progress, Task};

/// A layer that reaches further from the origin fits no plotter, and is left as it is.
const FARTHEST_MM: f64 = 1e7;
const STROKES_IN_A_REPORT: usize = 256;

/// The layer's new strokes, for a pen that the layer before left at `pen_at`.
pub(super) fn optimize(
    layer: &Layer,
    pen_at: Option<Point>,
    mut task: Task,
    progress: Progress,
) -> (Vec<Stroke>, Outcome) {
    let is_near = |at: &Point| at.x.abs() <= FARTHEST_MM && at.y.abs() <= FARTHEST_MM;
    if layer.strokes.is_empty()
        || task.options.cancel.is_canceled()
        || !layer.strokes.iter().flat_map(Stroke::points).all(is_near)
    {
        return (layer.strokes.clone(), Outcome::default());
    }
    let Options { bridge_mm, ink_aware, keep_directions, home, .. } = task.options;
    let width = layer.width_mm.min(task.options.widest_pen_mm.unwrap_or(f64::INFINITY));
    let ink_aware = ink_aware && width >= ink::FINEST_MM;
    let joining = |fraction| progress(fraction / 2.0);
    let (strokes, mut outcome) = if ink_aware {
        join_within_ink(layer, width, &task, &joining)
    } else {
        join(&layer.strokes, &Gaps::new(bridge_mm, None), &task, &joining)
    };
    if ink_aware {
        // Ends whose ink touches can be joined, be they those of dots or of loops.
        task.options.bridge_mm = bridge_mm.max(width);
    }
    let mut strokes =
        order::order(strokes, pen_at, &task, &|fraction| progress(0.5 + fraction / 2.0));
    outcome.bridged_mm += order::bridge(&mut strokes, &task);
    if bridge_mm == 0.0 {
        let gaps = strokes.windows(2).map(|pair| pair[0].end().distance_to(pair[1].start()));
        let short = gaps.filter(|&gap| gap <= SUGGESTED_BRIDGE_MM).count();
        outcome.bridging_would_save = short as f64 * task.model.lift_seconds();
    }
    if let (None, Some(home), false) = (pen_at, home, keep_directions)
        && let (Some(first), Some(last)) = (strokes.first(), strokes.last())
        && last.end().distance_to(home) < first.start().distance_to(home)
    {
        strokes = strokes.into_iter().rev().filter_map(order::reversed).collect();
    }
    (strokes, outcome)
}

/// Joins the strokes as they are, leaves out what is covered, and joins the rest through the ink.
fn join_within_ink(
    layer: &Layer,
    width: f64,
    task: &Task,
    progress: Progress,
) -> (Vec<Stroke>, Outcome) {
    let options = Options { retrace: false, ..task.options.clone() };
    let mut exact = Task { options, tolerance_mm: 0.0, ..task.clone() };
    exact.tuning.advises = false;
    let (strokes, Outcome { removed_mm, .. }) =
        join(&layer.strokes, &Gaps::new(0.0, None), &exact, &|fraction| progress(0.15 * fraction));
    let (strokes, ink, thinned_mm) =
        uncovered(strokes, width, task, &|fraction| progress(0.15 + 0.25 * fraction));
    let gaps = Gaps::new(task.options.bridge_mm, Some(&ink));
    let loose = Task { tolerance_mm: TOLERANCE_MM.max(ink::LEEWAY * width), ..task.clone() };
    let (strokes, outcome) =
        join(&strokes, &gaps, &loose, &|fraction| progress(0.4 + 0.5 * fraction));
    let eased =
        parallel::map(strokes, |stroke| ink::ease(ink::tap(stroke, width), width, &task.model));
    let removed_mm = removed_mm + thinned_mm + outcome.removed_mm;
    (eased, Outcome { removed_mm, ..outcome })
}

/// The strokes without what others cover, their ink, and the length that is left out.
///
/// The longest strokes are settled first, and each answers only to the lines kept before it. So
/// one omission never builds on another.
fn uncovered(
    mut strokes: Vec<Stroke>,
    width: f64,
    task: &Task,
    progress: Progress,
) -> (Vec<Stroke>, DrawnInk, f64) {
    strokes.sort_by_cached_key(|stroke| Reverse(stroke.length().to_bits()));
    let total_mm: f64 = strokes.iter().map(Stroke::length).sum();
    let (mut done_mm, mut kept_mm) = (0.0, 0.0);
    let (mut kept, mut ink) = (Vec::new(), DrawnInk::new(width));
    for (index, stroke) in
        strokes.into_iter().enumerate().take_while(|_| !task.options.cancel.is_canceled())
    {
        done_mm += stroke.length();
        let parts = match task.options.keep_doubles {
            true => vec![stroke],
            false => ink::thin(stroke, &ink, &task.model),
        };
        for part in parts {
            kept_mm += part.length();
            ink.add(&part);
            kept.push(part);
        }
        if index % STROKES_IN_A_REPORT == 0 && total_mm > 0.0 {
            progress(done_mm / total_mm);
        }
    }
    (kept, ink, (total_mm - kept_mm).max(0.0))
}
