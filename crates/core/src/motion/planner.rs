//! Corner speeds and trapezoids, as GRBL plans them.

use std::f64::consts::{FRAC_1_SQRT_2, SQRT_2};

use super::{Mechanism, Model};
use crate::geom::{Point, Vector};

/// One straight move: speed up from `entry` to `peak`, cruise, and slow down to `exit`.
#[derive(Clone, Copy, Debug)]
pub struct Trapezoid {
    pub length: f64,
    pub acceleration: f64,
    pub entry: f64,
    pub peak: f64,
    pub exit: f64,
}

impl Trapezoid {
    fn new(length: f64, acceleration: f64, top_speed: f64, entry2: f64, exit2: f64) -> Self {
        let peak2 = (top_speed * top_speed).min(acceleration * length + (entry2 + exit2) / 2.0);
        Self { length, acceleration, entry: entry2.sqrt(), peak: peak2.sqrt(), exit: exit2.sqrt() }
    }

    pub fn seconds(&self) -> f64 {
        if self.peak <= 0.0 || self.length <= 0.0 {
            return 0.0;
        }
        let ramps = (2.0 * self.peak.powi(2) - self.entry.powi(2) - self.exit.powi(2))
            / (2.0 * self.acceleration);
        (2.0 * self.peak - self.entry - self.exit) / self.acceleration
            + (self.length - ramps).max(0.0) / self.peak
    }
}

/// A move before its corner speeds are settled.
pub(super) struct Unplanned {
    pub(super) length: f64,
    pub(super) acceleration: f64,
    pub(super) top_speed: f64,
    pub(super) entry_limit2: f64,
}

impl Unplanned {
    /// The most that the squared speed can change along this move.
    fn speed2_change(&self) -> f64 {
        2.0 * self.acceleration * self.length
    }
}

impl Model {
    /// A move with the pen up, from rest to rest.
    pub fn travel<Frame>(&self, hop: Vector<Frame>) -> Trapezoid {
        let gain = self.axis_gain(hop);
        let (acceleration, speed) = (self.travel_acceleration * gain, self.travel_speed * gain);
        let end2 = (acceleration * self.jump_seconds).min(speed).powi(2);
        Trapezoid::new(hop.length(), acceleration, speed, end2, end2)
    }

    /// The time with the pen down along `points`, if no moves were sent ahead.
    pub fn stroke_seconds<Frame>(&self, points: &[Point<Frame>]) -> f64 {
        let moving = self.plan(points).fold(0.0, |sum, trapezoid| sum + trapezoid.seconds());
        let sending = self.line.map_or(0.0, |line| {
            points.windows(2).map(|pair| line.seconds(pair[1] - pair[0], self.step_mm)).sum()
        });
        moving.max(sending)
    }

    /// One trapezoid for each pair of neighboring points, from one lift to the next.
    pub fn plan<Frame>(
        &self,
        points: &[Point<Frame>],
    ) -> impl Iterator<Item = Trapezoid> + use<Frame> {
        self.settle(self.blocks(points))
    }

    pub(super) fn settle(&self, blocks: Vec<Unplanned>) -> impl Iterator<Item = Trapezoid> + use<> {
        let end_speed2 = self.speed2_at_paper();
        let exit_limits2 = self.exit_limits2(&blocks, end_speed2);
        let settled = |speed2: &mut f64, (block, exit_limit2): (Unplanned, f64)| {
            let entry2 = *speed2;
            *speed2 = exit_limit2.min(entry2 + block.speed2_change());
            Some(Trapezoid::new(block.length, block.acceleration, block.top_speed, entry2, *speed2))
        };
        blocks.into_iter().zip(exit_limits2).scan(end_speed2, settled)
    }

    /// The squared speed at which the pen can pass from one unit direction to the next.
    pub fn corner_speed2<Frame>(&self, before: Vector<Frame>, after: Vector<Frame>) -> f64 {
        let top2 = self.draw_speed * self.draw_speed;
        let sin_half = ((1.0 + before.dot(after)) / 2.0).max(0.0).sqrt();
        if sin_half > 1.0 - 1e-9 {
            return top2;
        }
        let acceleration = self.draw_acceleration * self.axis_gain(after - before);
        let rounded2 = acceleration * self.junction_deviation * sin_half / (1.0 - sin_half);
        // Even the sharpest corner may be taken with the jump that a start from rest has.
        let jump2 = (acceleration * self.jump_seconds).powi(2) / (after - before).square_length();
        top2.min(rounded2.max(jump2))
    }

    /// A firmware's planner sees whole steps, which roughens a curve of very short moves.
    fn as_planned<Frame>(&self, at: Point<Frame>) -> Point<Frame> {
        match self.lookahead.is_some() && self.step_mm > 0.0 {
            true => (at / self.step_mm).round() * self.step_mm,
            false => at,
        }
    }

    fn blocks<Frame>(&self, points: &[Point<Frame>]) -> Vec<Unplanned> {
        let mut heading: Option<Vector<Frame>> = None;
        let mut previous_speed = f64::INFINITY;
        let to_block = |pair: &[Point<Frame>]| {
            let step = self.as_planned(pair[1]) - self.as_planned(pair[0]);
            let length = step.length();
            let gain = self.axis_gain(step);
            let top_speed = if self.per_axis && !self.paces_travel {
                self.draw_speed.min(self.travel_speed * gain)
            } else {
                self.draw_speed
            };
            let mut entry_limit2 = top_speed.min(previous_speed).powi(2);
            if length > 1e-9 {
                let direction = step / length;
                entry_limit2 = entry_limit2.min(
                    heading.map_or(entry_limit2, |before| self.corner_speed2(before, direction)),
                );
                heading = Some(direction);
            }
            previous_speed = top_speed;
            Unplanned {
                length,
                acceleration: self.draw_acceleration * gain,
                top_speed,
                entry_limit2,
            }
        };
        points.windows(2).map(to_block).collect()
    }

    /// For each block, the greatest squared exit speed from which the pen can still brake.
    fn exit_limits2(&self, blocks: &[Unplanned], end_speed2: f64) -> Vec<f64> {
        let mut limits2 = vec![end_speed2; blocks.len()];
        let visible = self.lookahead.map_or(blocks.len(), |moves| moves.saturating_sub(1));
        let mut braking_in_view = end_speed2;
        for index in (1..blocks.len()).rev() {
            let next = &blocks[index];
            braking_in_view += next.speed2_change();
            braking_in_view -= blocks.get(index + visible).map_or(0.0, Unplanned::speed2_change);
            limits2[index - 1] = (limits2[index] + next.speed2_change())
                .min(next.entry_limit2)
                .min(f64::max(braking_in_view, 0.0));
        }
        limits2
    }

    /// The squared speed at the ends of a stroke. An axis turns those like any other corner.
    pub(super) fn speed2_at_paper(&self) -> f64 {
        let Mechanism::Axis(axis) = self.lifting.mechanism else {
            return (self.draw_acceleration * self.jump_seconds).min(self.draw_speed).powi(2);
        };
        let acceleration = SQRT_2 * axis.acceleration.min(self.draw_acceleration);
        let corner2 =
            acceleration * self.junction_deviation * FRAC_1_SQRT_2 / (1.0 - FRAC_1_SQRT_2);
        corner2.min(self.draw_speed.min(axis.lowering_speed).min(axis.raising_speed).powi(2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::point;
    use crate::motion::Totals;

    /// The programs that were timed on GRBL 1.1h firmware, as strokes that start at the origin.
    fn timed_programs() -> [(&'static str, Vec<Vec<Point>>); 5] {
        let circle = |i: i32| {
            point(
                25.0 * libm::cos(f64::from(i).to_radians()) - 25.0,
                25.0 * libm::sin(f64::from(i).to_radians()),
            )
        };
        let dash = |i: i32| vec![point(20.0 * f64::from(i), 0.0), point(20.0 * f64::from(i), 10.0)];
        let square = [(0.0, 0.0), (50.0, 0.0), (50.0, 50.0), (0.0, 50.0), (0.0, 0.0)];
        [
            ("line", vec![vec![point(0.0, 0.0), point(200.0, 0.0)]]),
            ("square", vec![square.map(Point::from).to_vec()]),
            ("circle", vec![(0..=360).map(circle).collect()]),
            (
                "zigzag",
                vec![
                    (0..=100).map(|i| point(0.6 * f64::from(i), 0.8 * f64::from(i % 2))).collect(),
                ],
            ),
            ("dashes", (1..=5).map(dash).collect()),
        ]
    }

    #[test]
    fn estimates_are_within_two_percent_of_grbl_firmware() {
        let measured = [
            (500.0, 0.01, [4.107, 4.364, 3.282, 7.187, 5.036], 1.205),
            (100.0, 0.05, [4.508, 5.770, 4.582, 14.082, 9.180], 2.006),
        ];
        for (acceleration, junction_deviation, seconds, rapid_seconds) in measured {
            let model = Model {
                travel_speed: 100.0,
                draw_acceleration: acceleration,
                travel_acceleration: acceleration,
                junction_deviation,
                lookahead: Some(15),
                per_axis: true,
                ..Model::REFERENCE
            };
            for ((name, strokes), expected) in timed_programs().into_iter().zip(seconds) {
                let totals =
                    Totals::of(&model, Some(point(0.0, 0.0)), strokes.iter().map(Vec::as_slice));
                let estimate =
                    totals.seconds() - if name == "dashes" { 0.0 } else { totals.lift_seconds };
                assert!(
                    (estimate / expected - 1.0).abs() < 0.02,
                    "{name}: {estimate} s, not {expected} s"
                );
            }
            let rapid: Vector = Vector::new(100.0, 100.0);
            assert!((model.travel(rapid).seconds() / rapid_seconds - 1.0).abs() < 0.02);
        }
    }
}
