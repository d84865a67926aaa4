//! Makes a drawing quick to plot, as the motion model reckons time.
//!
//! Each layer is joined into few strokes, which are simplified and then put in order.

mod cost;
mod ink;
mod join;
mod layer;
mod lists;
mod options;
mod order;
mod outcome;
mod simplify;
mod task;
#[cfg(test)]
mod tests;
mod tree;
mod tuning;

use std::f64::consts::SQRT_2;

use self::options::TOLERANCE_MM;
pub use self::options::{Effort, Options};
pub use self::outcome::{Outcome, SUGGESTED_BRIDGE_MM};
use penwalk_core::motion::Model;
use penwalk_core::sheet::{Bulk, Layer, Sheet, Stroke};

use self::task::{Progress, Task};
use self::tuning::Tuning;

/// Returns a drawing that looks the same and, unless seams are scattered, takes no longer to plot.
pub fn optimize(
    mut drawing: Sheet,
    options: &Options,
    model: &Model,
    progress: Progress,
) -> (Sheet, Outcome) {
    let attempts = Tuning::attempts(options.effort);
    if attempts.is_empty() {
        return (drawing, Outcome::default());
    }
    let work = |attempts: &[Tuning]| attempts.iter().map(Tuning::work).sum::<f64>();
    let results = attempts.iter().enumerate().map(|(index, &tuning)| {
        let task = Task {
            options: options.clone(),
            model: model.clone(),
            tuning,
            drawing: Bulk::of(drawing.strokes()),
            // The machine then rounds each point, by up to half the diagonal of a step.
            tolerance_mm: (TOLERANCE_MM - model.step_mm / SQRT_2).max(TOLERANCE_MM / 2.0),
        };
        let (result, outcome) = attempt(&drawing, &task, &|fraction| {
            progress((work(&attempts[..index]) + fraction * tuning.work()) / work(attempts));
        });
        (result.totals(model).seconds(), result, outcome)
    });
    let (as_given, quickest) = rayon::join(
        || drawing.totals(model).seconds(),
        || results.min_by(|a, b| a.0.total_cmp(&b.0)),
    );
    match quickest {
        Some((seconds, result, outcome)) if seconds < as_given - 1e-6 || options.scatter_seams => {
            (result, outcome)
        }
        // The input's own order is as quick, and may mean something to its author.
        slower => {
            for layer in &mut drawing.layers {
                let model = model.at_speed(layer.speed);
                layer.strokes.iter_mut().for_each(|stroke| simplify::straighten(stroke, &model));
            }
            let outcome = slower.map(|(.., outcome)| outcome).unwrap_or_default();
            (drawing, Outcome { removed_mm: 0.0, retraced_mm: 0.0, bridged_mm: 0.0, ..outcome })
        }
    }
}

fn attempt(drawing: &Sheet, task: &Task, progress: Progress) -> (Sheet, Outcome) {
    let total = drawing.strokes().count() as f64;
    let (mut done, mut pen_at) = (0.0, None);
    let mut outcome = Outcome::default();
    let mut layers = Vec::new();
    for layer in &drawing.layers {
        let task = Task { model: task.model.at_speed(layer.speed), ..task.clone() };
        let share = layer.strokes.len() as f64 / total;
        let (strokes, layer_outcome) =
            layer::optimize(layer, pen_at, task, &|fraction| progress(done + share * fraction));
        done += share;
        pen_at = strokes.last().map(Stroke::end).or(pen_at);
        outcome += layer_outcome;
        layers.push(Layer { name: layer.name.clone(), strokes, ..*layer });
    }
    (Sheet { page: drawing.page, layers }, outcome)
}
