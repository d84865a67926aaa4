//! The arcs, polylines and splines of DXF, as steps of a path.

use std::f64::consts::TAU;

use penwalk_core::geom::{Arc, PathCommand, Point, Vector, point, vector};

use super::tags::Fields;

pub(super) type Steps = Vec<PathCommand>;

/// AutoCAD allows no more than 11.
const HIGHEST_DEGREE: usize = 25;

/// A span that is no cubic is followed by so many.
const CUBICS_TO_A_SPAN: usize = 8;

/// An arc in a wide polyline is followed in steps of this many radians.
const BAND_STEP: f64 = 0.03;

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub(super) at: Point,
    /// The tangent of a quarter of the turn from here to the next.
    pub(super) bulge: f64,
    /// Here, and on arriving at the next.
    pub(super) widths: [f64; 2],
}

impl Vertex {
    pub(super) fn of(fields: Fields, usual_widths: [f64; 2]) -> Self {
        let widths = [fields.or(40, usual_widths[0]), fields.or(41, usual_widths[1])];
        Self { at: fields.at(10), bulge: fields.or(42, 0.0), widths }
    }

    fn arc_to(&self, to: Point) -> Option<Arc> {
        let chord = to - self.at;
        if self.bulge.abs() < 1e-7 || chord == Vector::zero() {
            return None;
        }
        let center =
            self.at + chord / 2.0 + left(chord) * (1.0 - self.bulge.powi(2)) / (4.0 * self.bulge);
        let spoke = self.at - center;
        Some(Arc {
            center,
            axes: [spoke, left(spoke)],
            start: 0.0,
            sweep: 4.0 * libm::atan(self.bulge),
        })
    }
}

pub(super) fn left(along: Vector) -> Vector {
    vector(-along.y, along.x)
}

/// Counterclockwise from one angle to the other, and all the way round if they are the same.
pub(super) fn sweep(from: f64, to: f64) -> f64 {
    Some((to - from).rem_euclid(TAU)).filter(|&sweep| sweep > 1e-9).unwrap_or(TAU)
}

pub(super) fn arc(arc: Arc) -> Steps {
    let from = arc.at(arc.start);
    let is_whole = arc.sweep.abs() >= TAU - 1e-9;
    vec![
        PathCommand::Move(from),
        PathCommand::Arc(arc, if is_whole { from } else { arc.at(arc.start + arc.sweep) }),
    ]
}

pub(super) fn through(points: impl IntoIterator<Item = Point>, is_closed: bool) -> Steps {
    polyline(
        &Vec::from_iter(points.into_iter().map(|at| Vertex { at, bulge: 0.0, widths: [0.0; 2] })),
        is_closed,
    )
}

pub(super) fn polyline(vertices: &[Vertex], is_closed: bool) -> Steps {
    let start = vertices.first().map(|first| PathCommand::Move(first.at));
    let steps = sides(vertices, is_closed).map(|(from, to)| {
        from.arc_to(to).map_or(PathCommand::Line(to), |arc| PathCommand::Arc(arc, to))
    });
    start.into_iter().chain(steps).collect()
}

fn sides(vertices: &[Vertex], is_closed: bool) -> impl Iterator<Item = (&Vertex, Point)> {
    let ends = vertices.iter().skip(1).chain(vertices.first().filter(|_| is_closed));
    vertices.iter().zip(ends.map(|end| end.at))
}

/// The outline of a polyline that has a width, with mitered corners.
pub(super) fn band(vertices: &[Vertex], is_closed: bool) -> Steps {
    // Each is a place, and the way from there to the left edge.
    let mut ribs: Vec<(Point, Vector)> = Vec::new();
    for (from, to) in sides(vertices, is_closed).filter(|(from, to)| from.at != *to) {
        let arc = from.arc_to(to);
        let count = arc.map_or(1.0, |arc| (arc.sweep.abs() / BAND_STEP).ceil());
        for share in (0..=count as usize).map(|step| step as f64 / count) {
            let (at, along) = match arc {
                Some(arc) => (arc.at(arc.sweep * share), arc.tangent(arc.sweep * share)),
                None => (from.at.lerp(to, share), to - from.at),
            };
            let width = from.widths[0] + (from.widths[1] - from.widths[0]) * share;
            let rib = left(along.normalize()) * width / 2.0;
            match ribs
                .last_mut()
                .filter(|_| share == 0.0)
                .and_then(|last| Some((miter(last.1, rib)?, last)))
            {
                Some((joint, last)) => last.1 = joint,
                None => ribs.push((at, rib)),
            }
        }
    }
    if let [first, .., last] = &mut ribs[..]
        && let Some(joint) = miter(last.1, first.1).filter(|_| is_closed)
    {
        (first.1, last.1) = (joint, joint);
    }
    let lefts = ribs.iter().map(|&(at, rib)| at + rib);
    let rights = ribs.iter().rev().map(|&(at, rib)| at - rib);
    if is_closed {
        [through(lefts, true), through(rights, true)].concat()
    } else {
        through(lefts.chain(rights), true)
    }
}

/// `None` where the width jumps, or the line turns nearly back.
fn miter(before: Vector, after: Vector) -> Option<Vector> {
    let cosine = before.dot(after) / before.square_length();
    let is_even = (before.length() / after.length() - 1.0).abs() < 1e-6;
    (is_even && cosine > -0.9).then(|| (before + after) / (1.0 + cosine))
}

/// A NURBS curve. `None` if its parts do not agree.
pub(super) fn spline(
    degree: usize,
    controls: &[Point],
    weights: &[f64],
    knots: &[f64],
) -> Option<Steps> {
    let is_sound = (1..=HIGHEST_DEGREE).contains(&degree)
        && controls.len() > degree
        && knots.len() == controls.len() + degree + 1
        && knots.is_sorted()
        && weights.iter().all(|&weight| weight != 0.0);
    is_sound.then_some(())?;
    let weight = |index: usize| weights.get(index).copied().unwrap_or(1.0);
    let is_cubic = degree <= 3 && (0..controls.len()).all(|index| weight(index) == weight(0));
    let (parts, mut steps) = (if is_cubic { 1 } else { CUBICS_TO_A_SPAN }, Steps::new());
    for span in (degree..controls.len()).filter(|&span| knots[span + 1] > knots[span]) {
        // De Boor's algorithm, with the weight as a third coordinate.
        let at = |share: f64| {
            let along = knots[span] + (knots[span + 1] - knots[span]) * share;
            let lifted =
                |index: usize| (controls[index].to_vector() * weight(index)).extend(weight(index));
            let mut points = Vec::from_iter((span - degree..=span).map(lifted));
            for round in 1..=degree {
                for index in (round..=degree).rev() {
                    let (from, to) =
                        (knots[span - degree + index], knots[span + 1 + index - round]);
                    points[index] =
                        points[index - 1].lerp(points[index], (along - from) / (to - from));
                }
            }
            points[degree].xy() / points[degree].z
        };
        steps.extend(steps.is_empty().then(|| PathCommand::Move(at(0.0).to_point())));
        for part in 0..parts {
            let [a, b, c, d] =
                [0.0, 1.0, 2.0, 3.0].map(|third| at((part as f64 + third / 3.0) / parts as f64));
            let control = |a: Vector, b: Vector, c: Vector, d: Vector| {
                ((b * 18.0 - a * 5.0 - c * 9.0 + d * 2.0) / 6.0).to_point()
            };
            steps.push(PathCommand::Cubic(control(a, b, c, d), control(d, c, b, a), d.to_point()));
        }
    }
    Some(steps)
}

/// The smoothest cubic spline through `points`, with its parameter running along their chords.
pub(super) fn fitted(
    mut points: Vec<Point>,
    tangents: [Option<Point>; 2],
    is_closed: bool,
) -> Steps {
    /// A closed one overlaps itself by so many points, beyond which an end has no more influence.
    const OVERLAP: usize = 12;
    points.extend(points.first().copied().filter(|_| is_closed));
    points.dedup();
    let (spans, mut first) = (points.len().saturating_sub(1), 0);
    if spans == 0 {
        return Steps::new();
    }
    if is_closed && tangents == [None; 2] {
        first = OVERLAP;
        points = Vec::from_iter(
            (0..=spans + 2 * OVERLAP).map(|at| points[(at + OVERLAP * (spans - 1)) % spans]),
        );
    }
    let chords = Vec::from_iter(points.windows(2).map(|ends| ends[1] - ends[0]));
    let end = |tangent: Option<Point>, chord: Vector| match tangent
        .and_then(|it| it.to_vector().try_normalize())
    {
        Some(slope) => (0.0, slope),
        None => (0.5, chord.normalize() * 1.5),
    };
    // Thomas's algorithm for the slopes: each is the second of a pair, less the first times the next slope.
    let mut rows = vec![end(tangents[0], chords[0])];
    for pair in chords.windows(2) {
        let ([before, after], (upper, known)) =
            ([pair[0].length(), pair[1].length()], rows[rows.len() - 1]);
        let sum = (pair[0] * after / before + pair[1] * before / after) * 3.0;
        let pivot = 2.0 * (before + after) - after * upper;
        rows.push((before / pivot, (sum - known * after) / pivot));
    }
    let ((lower, sum), (upper, known)) =
        (end(tangents[1], chords[chords.len() - 1]), rows[rows.len() - 1]);
    let mut slopes = vec![(sum - known * lower) / (1.0 - lower * upper)];
    for &(upper, known) in rows.iter().rev() {
        slopes.push(known - slopes[slopes.len() - 1] * upper);
    }
    slopes.reverse();
    let cubics = (first..first + spans).map(|at| {
        let third = chords[at].length() / 3.0;
        PathCommand::Cubic(
            points[at] + slopes[at] * third,
            points[at + 1] - slopes[at + 1] * third,
            points[at + 1],
        )
    });
    [PathCommand::Move(points[first])].into_iter().chain(cubics).collect()
}

/// Where a path ends.
pub(super) fn end(steps: &[PathCommand]) -> Point {
    match steps.last() {
        Some(
            &(PathCommand::Move(to)
            | PathCommand::Line(to)
            | PathCommand::Cubic(.., to)
            | PathCommand::Arc(_, to)),
        ) => to,
        _ => point(0.0, 0.0),
    }
}
