//! The steps that one layer goes through.

use rayon::prelude::*;

use super::ink::{self, Ink};
use super::join::{Gaps, join};
use super::{Options, Outcome, SUGGESTED_BRIDGE_MM, TOLERANCE_MM, Task, order};
use crate::drawing::{Layer, Stroke};
use crate::geom::Point;

/// A layer that reaches further from the origin fits no plotter, and is left as it is.
const FARTHEST_MM: f64 = 1e7;

/// The layer's new strokes, for a pen that the layer before left at `pen_at`.
pub(super) fn optimize(
    layer: &Layer,
    pen_at: Option<Point>,
    mut task: Task,
    progress: impl Fn(f64) + Sync,
) -> (Vec<Stroke>, Outcome) {
    let is_near = |at: &Point| at.x.abs() <= FARTHEST_MM && at.y.abs() <= FARTHEST_MM;
    if layer.strokes.is_empty() || !layer.strokes.iter().flat_map(Stroke::points).all(is_near) {
        return (layer.strokes.clone(), Outcome::default());
    }
    let Options { bridge_mm, ink_aware, keep_directions, home, .. } = task.options;
    let joining = |fraction| progress(fraction / 2.0);
    let (strokes, mut outcome) = if ink_aware {
        join_within_ink(layer, &task, joining)
    } else {
        join(&layer.strokes, &Gaps::new(bridge_mm, None), &task, joining)
    };
    if ink_aware {
        // Ends whose ink touches can be joined, be they those of dots or of loops.
        task.options.bridge_mm = bridge_mm.max(layer.width_mm);
    }
    let mut strokes =
        order::order(strokes, pen_at, &task, |fraction| progress(0.5 + fraction / 2.0));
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
fn join_within_ink(layer: &Layer, task: &Task, progress: impl Fn(f64)) -> (Vec<Stroke>, Outcome) {
    let width = layer.width_mm;
    let options = Options { retrace: false, ..task.options.clone() };
    let mut exact = Task { options, tolerance_mm: 0.0, ..task.clone() };
    exact.tuning.advises = false;
    let (mut strokes, Outcome { mut removed_mm, .. }) =
        join(&layer.strokes, &Gaps::new(0.0, None), &exact, |fraction| progress(0.15 * fraction));
    let ink = Ink::new(&strokes, width);
    if !task.options.keep_doubles {
        let length = |strokes: &[Stroke]| strokes.iter().map(Stroke::length).sum::<f64>();
        let thinned = ink::thin(&strokes, &ink, &task.model);
        removed_mm += (length(&strokes) - length(&thinned)).max(0.0);
        strokes = thinned;
    }
    let gaps = Gaps::new(task.options.bridge_mm, Some(&ink));
    let loose = Task { tolerance_mm: TOLERANCE_MM.max(ink::LEEWAY * width), ..task.clone() };
    let (strokes, outcome) =
        join(&strokes, &gaps, &loose, |fraction| progress(0.3 + 0.7 * fraction));
    let eased = strokes.into_par_iter().map(|stroke| ink::ease(stroke, width, &task.model));
    (eased.collect(), Outcome { removed_mm: removed_mm + outcome.removed_mm, ..outcome })
}
