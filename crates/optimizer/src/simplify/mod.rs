//! Drops points from a stroke: always from straight runs, and from curves where that saves time.

mod fewest;

use penwalk_core::geom::{Point, Rect};
use penwalk_core::motion::Model;
use penwalk_core::sheet::Stroke;

use self::fewest::{corners, straddle};
use super::cost::corner_share_at;
use super::task::Task;

/// Coordinates are commonly rounded to a thousandth, so a straight run wavers by this much.
const STRAIGHT_MM: f64 = 0.001;
/// What is kept back from the tolerance for straight runs, and for rounding in the output.
const RESERVE_MM: f64 = 0.002;
/// Facets show on a smooth curve, so they must save more than this share of its time.
const LEAST_SAVING: f64 = 0.005;
/// A stroke is judged in pieces of about this many lines.
const PIECE_LINES: usize = 16;
/// Where every point is a stop, fewer are always quicker, and the ends of pieces only add to them.
const STOPPING_PIECE_LINES: usize = 256;

/// A stroke whose points know how far they already are from the input.
#[derive(Default)]
pub(super) struct Trail {
    points: Vec<Point>,
    drifts: Vec<f32>,
}

impl FromIterator<(Point, f32)> for Trail {
    fn from_iter<I: IntoIterator<Item = (Point, f32)>>(points: I) -> Self {
        let mut trail = Self::default();
        for (at, drift) in points {
            match trail.drifts.last_mut() {
                Some(last) if trail.points.last() == Some(&at) => *last = last.max(drift),
                _ => {
                    trail.points.push(at);
                    trail.drifts.push(drift);
                }
            }
        }
        trail
    }
}

impl Trail {
    /// `None` if there are no points.
    pub(super) fn simplified(mut self, task: &Task) -> Option<Stroke> {
        if self.points.len() > 2 {
            self.start_loop_at_corner(&task.model);
            self.merge_straight_runs();
            let tolerance = task.tolerance_mm - RESERVE_MM;
            if let Some(quicker) = self.quicker(&task.model, tolerance, task.options.limits) {
                return Stroke::new(quicker);
            }
        }
        Stroke::new(self.points)
    }

    /// The ends are never dropped, so those of a loop should not lie on a straight run.
    fn start_loop_at_corner(&mut self, model: &Model) {
        let count = self.points.len() - 1;
        if self.points[0] != self.points[count] {
            return;
        }
        let bend = |index: usize| {
            let [before, at, after] =
                [count - 1, 0, 1].map(|step| self.points[(index + step) % count]);
            (corner_share_at(model, before, at, after), (at - before).cross(after - at).abs())
        };
        let bends = (0..count).map(|index| (bend(index), index));
        let sharpest = bends.reduce(|best, next| if next.0 > best.0 { next } else { best });
        let start = sharpest.map_or(0, |(_, index)| index);
        let seam = self.drifts[0].max(self.drifts[count]);
        (self.drifts[0], self.drifts[count]) = (seam, seam);
        rotate_loop(&mut self.points, start);
        rotate_loop(&mut self.drifts, start);
    }

    fn merge_straight_runs(&mut self) {
        let kept = corners(&self.points, 0..=self.points.len() - 1, |_| STRAIGHT_MM);
        if kept.len() == self.points.len() {
            return;
        }
        let drift = |rank: usize| {
            let beside = kept[rank.saturating_sub(1)]..=kept[(rank + 1).min(kept.len() - 1)];
            let merged =
                beside.filter(|index| *index == kept[rank] || kept.binary_search(index).is_err());
            merged.map(|index| self.drifts[index]).fold(0.0, f32::max)
        };
        self.drifts = (0..kept.len()).map(drift).collect();
        self.points = kept.iter().map(|&index| self.points[index]).collect();
    }

    /// A simpler line that is also quicker. Fewer points make sharper corners, so it need not be.
    fn quicker(&self, model: &Model, tolerance: f64, limits: Option<Rect>) -> Option<Vec<Point>> {
        let points = &self.points;
        let slack = |index: usize| tolerance - f64::from(self.drifts[index]);
        let coarse = corners(points, 0..=points.len() - 1, slack);
        if coarse.len() == points.len() && !model.stops_at_corners() {
            return None;
        }
        let lines = if model.stops_at_corners() { STOPPING_PIECE_LINES } else { PIECE_LINES };
        let at = |kept: &[usize]| kept.iter().map(|&index| points[index]).collect::<Vec<_>>();
        let mut result = vec![points[0]];
        let mut trial = Vec::new();
        let mut pieces = 0;
        for first in (0..coarse.len() - 1).step_by(lines) {
            let coarse = &coarse[first..coarse.len().min(first + lines + 1)];
            let (from, to) = (coarse[0], coarse[coarse.len() - 1]);
            // The lines on either side count too, for the corners that they make with this piece.
            let mut seconds = |line: &[Point]| {
                trial.clear();
                trial.extend(result.iter().rev().nth(1));
                trial.extend(line);
                trial.extend(points.get(to + 1));
                model.stroke_seconds(&trial)
            };
            let whole = &points[from..=to];
            let mut best = (seconds(whole) * (1.0 - LEAST_SAVING), whole.to_vec());
            let mut consider = |line: Vec<Point>| {
                let seconds = (line.len() < best.1.len()).then(|| seconds(&line));
                let quicker = seconds.filter(|&seconds| seconds < best.0);
                quicker.map(|seconds| best = (seconds, line)).is_some()
            };
            consider(at(&corners(points, from..=to, |index| slack(index) / 2.0)));
            if consider(at(coarse)) || model.stops_at_corners() {
                consider(straddle(points, coarse, slack, limits));
            }
            result.extend(&best.1[1..]);
            pieces += 1;
        }
        (pieces == 1 || model.stroke_seconds(&result) < model.stroke_seconds(points))
            .then_some(result)
    }
}

/// The fewest of the points that make a line within `tolerance` of the others.
pub(super) fn roughly(points: &[Point], tolerance: f64) -> Vec<Point> {
    let kept = corners(points, 0..=points.len() - 1, |_| tolerance.max(STRAIGHT_MM));
    kept.into_iter().map(|index| points[index]).collect()
}

/// Drops the points inside a stroke's straight runs, unless that would slow it.
pub(super) fn straighten(stroke: &mut Stroke, model: &Model) {
    let points = stroke.points();
    let straight = roughly(points, STRAIGHT_MM);
    if model.stroke_seconds(&straight) <= model.stroke_seconds(points) + 1e-9
        && let Some(straight) = Stroke::new(straight)
    {
        *stroke = straight;
    }
}

/// Makes a closed list, whose last item repeats its first, begin at `start`.
pub(super) fn rotate_loop<T: Copy>(items: &mut Vec<T>, start: usize) {
    items.pop();
    items.rotate_left(start);
    items.push(items[0]);
}
