//! The way that a pen on a Z axis takes from one stroke to the next.

use std::f64::consts::FRAC_PI_2;

use super::planner::Unplanned;
use super::{Axis, Model};
use crate::geom::{Vector, vector};

/// The turn from rising to traveling is made in up to so many chords of this length.
const MAX_CHORDS: u32 = 4;
const CHORD_MM: f64 = 0.1;
/// Whole steps roughen so small an arc, which leaves this share of its corners' squared speed.
const ROUGHENED: f64 = 0.85;
/// Over a long hop the pen climbs on at this slope, which is too gentle to slow it at the top.
const SLOPE: f64 = 0.025;

/// A point of a hop, as a share of the way there and a share of the pen's stroke.
#[derive(Clone, Copy, Debug)]
pub struct Waypoint {
    pub along: f64,
    pub height: f64,
}

impl Model {
    /// Where the pen goes after it has risen straight up to the first of these points, and before
    /// it falls straight down from the last.
    pub fn arch<Frame>(&self, axis: Axis, hop: Vector<Frame>) -> Vec<Waypoint> {
        let (lifting, length) = (self.lifting, hop.length());
        let is_low = lifting.is_low(hop);
        let base = if is_low || lifting.overlap { lifting.clearance } else { 1.0 };
        let headroom = (1.0 - base) * axis.stroke_mm;
        let fits = |turn: &Vec<Vector>| {
            let size = turn[turn.len() - 1].x;
            size <= headroom && 2.0 * size + CHORD_MM / 2.0 <= length
        };
        let turn = (2..=MAX_CHORDS).rev().map(turn).find(fits).unwrap_or_else(|| turn(0));
        let top = turn[turn.len() - 1];
        let climb = (headroom - top.y).min(SLOPE * length / 2.0);
        let peak = (!is_low && climb > CHORD_MM).then(|| vector(length / 2.0, top.y + climb));
        let waypoint = |at: &Vector| Waypoint {
            along: if at.x > 0.0 { at.x / length } else { 0.0 },
            height: base + at.y / axis.stroke_mm,
        };
        let mirrored = |it: Waypoint| Waypoint { along: 1.0 - it.along, ..it };
        let down = turn.iter().rev().map(waypoint).map(mirrored);
        turn.iter().chain(&peak).map(waypoint).chain(down).collect()
    }

    /// The time from the end of one stroke to the start of the next.
    pub(super) fn arch_seconds<Frame>(&self, axis: Axis, hop: Vector<Frame>) -> f64 {
        let gain = self.axis_gain(hop);
        let accelerations: Vector = vector(self.travel_acceleration * gain, axis.acceleration);
        let most = |limits: Vector, direction: Vector| {
            (limits.x / direction.x.abs()).min(limits.y / direction.y.abs())
        };
        let arch = self.arch(axis, hop).into_iter();
        let arch = arch.map(|it| vector(it.along * hop.length(), it.height * axis.stroke_mm));
        let (mut at, mut before) = (Vector::zero(), None);
        let mut blocks = Vec::new();
        for to in arch.chain([vector(hop.length(), 0.0)]) {
            let step: Vector = to - std::mem::replace(&mut at, to);
            let Some(direction) = step.try_normalize() else { continue };
            let upright = if to.y > 0.0 { axis.raising_speed } else { axis.lowering_speed };
            let top_speed = most(vector(self.travel_speed * gain, upright), direction);
            let corner2 = |(before, speed): (Vector, f64)| {
                let sin_half = ((1.0 + before.dot(direction)) / 2.0).clamp(0.0, 1.0 - 1e-9).sqrt();
                let turning = (direction - before).try_normalize().unwrap_or(direction);
                let deviation = self.junction_deviation * sin_half / (1.0 - sin_half);
                let rough = if before.dot(direction) > 0.5 { ROUGHENED } else { 1.0 };
                (most(accelerations, turning) * deviation * rough).min(speed.min(top_speed).powi(2))
            };
            blocks.push(Unplanned {
                length: step.length(),
                acceleration: most(accelerations, direction),
                top_speed,
                entry_limit2: before.replace((direction, top_speed)).map_or(0.0, corner2),
            });
        }
        self.settle(blocks).map(|trapezoid| trapezoid.seconds()).sum()
    }
}

/// The points of a quarter turn from upright to level.
fn turn(chords: u32) -> Vec<Vector> {
    let mut points = vec![Vector::zero()];
    for chord in 1..=chords {
        let (sin, cos) = libm::sincos(FRAC_PI_2 * f64::from(chord) / f64::from(chords + 1));
        points.push(points[points.len() - 1] + vector(sin, cos) * CHORD_MM);
    }
    points
}
