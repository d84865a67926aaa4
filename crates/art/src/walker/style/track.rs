//! A lattice line as the pen follows it, from which any stretch can be cut.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use penwalk_core::geom::{self, Point, Vector, vector};

/// How far before a corner its arc begins, in steps. Any more, and two arcs could meet.
const ARC_REACH: f64 = 0.5;
const FLATNESS_MM: f64 = 0.02;

#[derive(Clone, Copy)]
struct Mark {
    /// Steps from the start, counted along the lattice.
    steps: f64,
    at: Point,
    /// A unit vector to the pen's right.
    aside: Vector,
}

pub(super) struct Track(Vec<Mark>);

impl Track {
    /// `corners` are on the page, where one step is `step_mm` long.
    pub(super) fn new(corners: &[Point], step_mm: f64, is_rounded: bool) -> Self {
        let headings: Vec<Vector> =
            corners.windows(2).map(|ends| (ends[1] - ends[0]).normalize()).collect();
        let is_closed = corners.first() == corners.last();
        let around = |heading: Option<&Vector>| heading.copied().filter(|_| is_closed);
        let (mut marks, mut steps) = (Vec::new(), 0.0);
        for (index, &heading) in headings.iter().enumerate() {
            let before =
                if index == 0 { around(headings.last()) } else { Some(headings[index - 1]) };
            let after = headings.get(index + 1).copied().or(around(headings.first()));
            let half_arc = |corner: Point, steps: f64, other: Option<Vector>, direction: f64| {
                let sharp = Mark { steps, at: corner, aside: vector(-heading.y, heading.x) };
                let turn = other
                    .filter(|_| is_rounded)
                    .map_or(0.0, |other| direction * geom::turn(heading, other));
                sharp.rounded(turn, direction, step_mm)
            };
            marks.extend(half_arc(corners[index], steps, before, -1.0).into_iter().rev());
            steps += (corners[index].distance_to(corners[index + 1]) / step_mm).round();
            marks.extend(half_arc(corners[index + 1], steps, after, 1.0));
        }
        marks.dedup_by(|next, last| next.steps == last.steps);
        if let (true, [first, .., last]) = (is_closed, &mut marks[..]) {
            (last.at, last.aside) = (first.at, first.aside);
        }
        Self(marks)
    }

    pub(super) fn steps(&self) -> f64 {
        self.0.last().map_or(0.0, |mark| mark.steps)
    }

    /// A stretch of the track, moved `offset_mm` to its right.
    pub(super) fn stretch(&self, steps: Range<f64>, offset_mm: f64) -> Vec<Point> {
        let place = |mark: &Mark| mark.at + mark.aside * offset_mm;
        let index_at = |steps: f64| {
            self.0.partition_point(|mark| mark.steps < steps).clamp(1, self.0.len() - 1)
        };
        let point_at = |steps: f64| {
            let (last, next) = (&self.0[index_at(steps) - 1], &self.0[index_at(steps)]);
            place(last).lerp(place(next), (steps - last.steps) / (next.steps - last.steps))
        };
        let between = self.0[index_at(steps.start)..index_at(steps.end)].iter().map(place);
        [point_at(steps.start)].into_iter().chain(between).chain([point_at(steps.end)]).collect()
    }
}

/// About how many marks a track has for each corner.
pub(super) fn marks_to_a_corner(step_mm: f64, is_rounded: bool) -> f64 {
    if is_rounded { 1.0 + 2.0 * chords(FRAC_PI_2, ARC_REACH * step_mm) } else { 1.0 }
}

/// How many lines stand for half of an arc.
fn chords(turn: f64, radius: f64) -> f64 {
    (turn.abs() / 2.0 / (8.0 * FLATNESS_MM / radius.abs()).sqrt()).ceil()
}

impl Mark {
    /// The half of a corner's arc that belongs to one move, from the straight part to the arc's
    /// middle. `direction` is 1 at the move's end and -1 at its start.
    fn rounded(self, turn: f64, direction: f64, step_mm: f64) -> Vec<Self> {
        // Going straight on and turning back need no arc.
        if !(0.1..3.0).contains(&turn.abs()) {
            return vec![self];
        }
        let ahead = vector(self.aside.y, -self.aside.x) * direction;
        let radius = ARC_REACH * step_mm / libm::tan(turn / 2.0);
        let center = self.at - ahead * ARC_REACH * step_mm + self.aside * radius;
        let parts = chords(turn, radius);
        let mark = |part: usize| {
            let done = part as f64 / parts;
            let (sin, cos) = libm::sincos(done * turn / 2.0);
            let aside = self.aside * cos - ahead * sin;
            let steps = self.steps - direction * ARC_REACH * (1.0 - done);
            Self { steps, at: center - aside * radius, aside }
        };
        (0..=parts as usize).map(mark).collect()
    }
}
