//! The fewest straight lines that pass near all the points of a curve.
//!
//! Each line is drawn out for as long as its direction stays in the cone that all the points it
//! skips allow. That takes one pass, whatever the shape.

use std::ops::RangeInclusive;

use penwalk_core::geom::{Point, Rect, Vector, vector};

use crate::cost::heading;

/// A turn of over 40° is a corner that was meant, unless its sides are within so many slacks.
const CORNER_COSINE: f64 = 0.766;
const CORNER_SIDE_SLACKS: f64 = 10.0;
/// A line of so many slacks was meant to be straight, and is not tilted.
const STRAIGHT_SLACKS: f64 = 150.0;
/// How often a line of the curve is halved to find how far along it a cone reaches.
const HALVINGS: u32 = 5;
/// So few lines often leave slack to spare, which is then given back.
const FEW_LINES: usize = 8;

/// The indices of the points to keep, so that the line passes within `slack` of each of the others.
pub(super) fn corners(
    points: &[Point],
    span: RangeInclusive<usize>,
    slack: impl Fn(usize) -> f64,
) -> Vec<usize> {
    let (first, last) = span.into_inner();
    let mut kept = vec![first];
    let mut cone = Cone::default();
    let mut anchor = points[first];
    for index in first + 1..=last {
        if !cone.admits(points[index] - anchor) {
            kept.push(index - 1);
            (anchor, cone) = (points[index - 1], Cone::default());
        }
        cone = cone.narrowed(points[index] - anchor, slack(index));
    }
    if last > first {
        kept.push(last);
    }
    kept
}

/// A line with fewer points than `kept`, where there is one, that lies on both sides of the curve.
///
/// Chords between the curve's own points all lie inside its bends. With their ends as far outside,
/// they can be √2 times as long. Real corners, and the ends of long straight lines, stay in place.
/// A curve keeps its chords where the other line would pass `limits`.
pub(super) fn straddle(
    points: &[Point],
    kept: &[usize],
    slack: impl Fn(usize) -> f64,
    limits: Option<Rect>,
) -> Vec<Point> {
    let is_fixed = |rank: usize| {
        let (index, at) = (kept[rank], points[kept[rank]]);
        let slacks_to = |other: usize| at.distance_to(points[other]) / slack(index);
        let turn = heading(points[index - 1], at).dot(heading(at, points[index + 1]));
        let side = slacks_to(kept[rank - 1]).min(slacks_to(kept[rank + 1]));
        (turn < CORNER_COSINE && side > CORNER_SIDE_SLACKS)
            || slacks_to(index - 1).max(slacks_to(index + 1)) > STRAIGHT_SLACKS
    };
    // The last point is the curve's own.
    let is_inside = |free: &Vec<Point>| {
        limits.is_none_or(|it| free.iter().rev().skip(1).all(|&at| it.contains_inclusive(at)))
    };
    let mut line = vec![points[kept[0]]];
    let mut first = 0;
    for last in (1..kept.len()).filter(|&rank| rank + 1 == kept.len() || is_fixed(rank)) {
        let run = &kept[std::mem::replace(&mut first, last)..=last];
        let with_share = |share: f64| {
            free_points(points, run[0]..=run[run.len() - 1], |index| share * slack(index))
        };
        let free = (run.len() > 2).then(|| with_share(1.0)).filter(is_inside);
        match free.filter(|free| free.len() < run.len() - 1) {
            Some(free) if free.len() <= FEW_LINES => {
                let mut nearer = [0.7, 0.85].into_iter().map(with_share).filter(is_inside);
                line.extend(nearer.find(|nearer| nearer.len() <= free.len()).unwrap_or(free));
            }
            Some(free) => line.extend(free),
            None => line.extend(run[1..].iter().map(|&index| points[index])),
        }
    }
    line
}

/// The points after the first of a line that may bend anywhere within `slack` of the curve.
fn free_points(
    points: &[Point],
    span: RangeInclusive<usize>,
    slack: impl Fn(usize) -> f64,
) -> Vec<Point> {
    let (first, last) = span.into_inner();
    let mut line = Vec::new();
    let (mut anchor, mut cone) = (points[first], Cone::default());
    for index in first + 1..=last {
        let (from, to) = (points[index - 1], points[index]);
        let passing = |anchor: Point, at: Point, slack: f64| cone.passing(at - anchor, slack);
        let is_reached = match index == last {
            true => cone.admits(to - anchor),
            false => passing(anchor, to, slack(index)).is_some(),
        };
        if !is_reached {
            let (mut share, mut farthest) = (0.0, (from, cone));
            for halving in 1..=HALVINGS {
                let tried = share + 1.0 / f64::from(1_u32 << halving);
                let at = from.lerp(to, tried);
                if let Some(cone) = passing(anchor, at, slack(index - 1)) {
                    (share, farthest) = (tried, (at, cone));
                }
            }
            anchor += farthest.1.nearest(farthest.0 - anchor);
            line.push(anchor);
            cone = Cone::default();
        }
        cone = cone.narrowed(to - anchor, slack(index));
    }
    line.push(points[last]);
    line
}

#[derive(Clone, Copy, Default)]
struct Cone {
    /// The bounding directions, once there are any.
    sides: Option<[Vector; 2]>,
    /// The squared distance that the line has to reach, so that it never hides a turn back.
    reach2: f64,
}

impl Cone {
    fn admits(&self, step: Vector) -> bool {
        step.square_length() >= self.reach2
            && self.sides.is_none_or(|sides| is_between(sides, step))
    }

    /// Keeps the directions in which a step as long as this one ends within `slack` of it.
    fn narrowed(self, step: Vector, slack: f64) -> Self {
        if step.square_length() <= slack.max(0.0).powi(2) && self.sides.is_none() {
            return self;
        }
        let [low, high] = sides_around(step, slack);
        let sides = self.sides.map_or([low, high], |[old_low, old_high]| {
            [
                if old_low.cross(low) > 0.0 { low } else { old_low },
                if high.cross(old_high) > 0.0 { high } else { old_high },
            ]
        });
        Self { sides: Some(sides), reach2: step.square_length() }
    }

    /// The narrowed cone, unless no direction would be left.
    fn passing(self, step: Vector, slack: f64) -> Option<Self> {
        let meets = |old: [Vector; 2]| {
            let new = sides_around(step, slack);
            is_between(old, new[0]) || is_between(new, old[0])
        };
        (step.square_length() >= self.reach2 && self.sides.is_none_or(meets))
            .then(|| self.narrowed(step, slack))
    }

    /// The step, turned as little as it takes to lie in the cone.
    fn nearest(&self, step: Vector) -> Vector {
        match self.sides {
            Some([low, _]) if low.cross(step) < 0.0 => low.with_length(step.length()),
            Some([_, high]) if step.cross(high) < 0.0 => high.with_length(step.length()),
            _ => step,
        }
    }
}

/// They are at most 60° to either side.
fn sides_around(step: Vector, slack: f64) -> [Vector; 2] {
    let half_sine2 = (slack.max(0.0).powi(2) / (4.0 * step.square_length())).min(0.25);
    let ahead = step * (1.0 - 2.0 * half_sine2);
    let aside = vector(-step.y, step.x) * (2.0 * (half_sine2 * (1.0 - half_sine2)).sqrt());
    [ahead - aside, ahead + aside]
}

fn is_between([low, high]: [Vector; 2], step: Vector) -> bool {
    low.cross(step) >= 0.0 && step.cross(high) >= 0.0 && low.dot(step).max(high.dot(step)) > 0.0
}
