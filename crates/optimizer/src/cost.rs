//! Quick estimates of time, for choices that are made too often to plan each one in full.

use penwalk_core::geom::{Point, Vector, vector};
use penwalk_core::motion::Model;

/// Whole microseconds. Searches add and compare these, so rounding cannot make them go in circles.
pub(super) type Micros = i64;

pub(super) fn micros(seconds: f64) -> Micros {
    // The bound keeps sums far from overflow.
    (seconds.min(1e7) * 1e6) as Micros
}

/// The share of a full stop's delay that turning between two unit directions costs.
pub(super) fn corner_share(model: &Model, before: Vector, after: Vector) -> f64 {
    let lost = 1.0 - model.corner_speed2(before, after).sqrt() / model.draw_speed;
    (lost / (1.0 - start_speed(model) / model.draw_speed).max(1e-9)).powi(2)
}

/// The same for the corner at `at`.
pub(super) fn corner_share_at(model: &Model, before: Point, at: Point, after: Point) -> f64 {
    corner_share(model, heading(before, at), heading(at, after))
}

/// The unit direction from one point to another, or zero if they coincide.
pub(super) fn heading(from: Point, to: Point) -> Vector {
    (to - from).try_normalize().unwrap_or(vector(0.0, 0.0))
}

/// How much longer a straight line takes from rest to rest than at full speed throughout.
pub(super) fn stop_seconds(model: &Model, length: f64) -> f64 {
    let (speed, acceleration) = (model.draw_speed, model.draw_acceleration);
    let start = start_speed(model);
    if length * acceleration + start * start >= speed * speed {
        speed / acceleration * (1.0 - start / speed).powi(2)
    } else {
        let peak_seconds = (length / acceleration + (start / acceleration).powi(2)).sqrt();
        2.0 * (peak_seconds - start / acceleration) - length / speed
    }
}

fn start_speed(model: &Model) -> f64 {
    (model.draw_acceleration * model.jump_seconds).min(model.draw_speed)
}

/// The time to draw a straight line from rest to rest.
pub(super) fn line_seconds(model: &Model, length: f64) -> f64 {
    length / model.draw_speed + stop_seconds(model, length)
}

/// The time to raise the pen, travel and lower it.
pub(super) fn hop_seconds(model: &Model, hop: Vector) -> f64 {
    model.lift_seconds() + model.travel(hop).seconds()
}

#[cfg(test)]
mod tests {
    use penwalk_core::geom::point;

    use super::*;

    #[test]
    fn a_line_costs_what_the_planner_gives_it_with_or_without_a_jump_from_rest() {
        for jump_seconds in [0.0, 0.02, 1.0] {
            let model = Model { jump_seconds, ..Model::REFERENCE };
            for length in [0.01, 0.5, 2.0, 2.3, 40.0] {
                let line: [Point; 2] = [point(0.0, 0.0), point(length, 0.0)];
                let error = line_seconds(&model, length) - model.stroke_seconds(&line);
                assert!(error.abs() < 1e-9, "{jump_seconds}, {length}: {error}");
            }
        }
    }
}
