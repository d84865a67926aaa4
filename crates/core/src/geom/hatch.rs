//! Fills an area with parallel lines.

use super::{Point, Region, Vector, vector};

/// The most lines that one area, or one drawing, may be filled with.
pub const MAX_HATCH_LINES: usize = 2_000_000;

/// Evenly spaced lines across the whole page.
#[derive(Clone, Copy)]
pub struct Rows {
    along: Vector,
    across: Vector,
    spacing: f64,
    /// How far row 0 is from the page's origin, in spacings.
    phase: f64,
}

impl Rows {
    /// `degrees` are counterclockwise from level.
    pub fn new(spacing: f64, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        // Half a step off, so that no row runs along an edge that lies on a round number.
        Self { along: vector(cos, -sin), across: vector(sin, cos), spacing, phase: 0.5 }
    }

    pub fn through(self, at: Point) -> Self {
        Self { phase: self.phase + self.position(at), ..self }
    }

    /// The number of the row at a point, with a fraction between rows.
    pub fn position(&self, at: Point) -> f64 {
        at.to_vector().dot(self.across) / self.spacing - self.phase
    }

    pub fn distance_along(&self, at: Point) -> f64 {
        at.to_vector().dot(self.along)
    }

    /// The rows that an edge meets, lowest first. A row meets a ring an even number of times.
    pub fn crossings(&self, from: Point, to: Point) -> impl Iterator<Item = (i64, Point)> {
        let (start, end) = (self.position(from), self.position(to));
        let rows = start.min(end).ceil() as i64..start.max(end).ceil() as i64;
        rows.map(move |row| (row, from.lerp(to, (row as f64 - start) / (end - start))))
    }

    fn point(&self, row: i64, along: f64) -> Point {
        (self.across * ((row as f64 + self.phase) * self.spacing) + self.along * along).to_point()
    }
}

/// Lines `spacing` apart that fill `region`, row by row, at `degrees` counterclockwise from level.
/// The rows are counted from the page's origin, so those of neighboring areas line up.
/// `None` if there would be more than [`MAX_HATCH_LINES`].
pub fn hatch(region: &Region, spacing: f64, degrees: f64) -> Option<Vec<[Point; 2]>> {
    let rows = Rows::new(spacing, degrees);
    let mut crossings: Vec<(i64, f64, i32)> = Vec::new();
    for edge in region.edges() {
        let rise = rows.position(edge.1) - rows.position(edge.0);
        let count = crossings.len() as f64 + rise.abs();
        if count.is_nan() || count > 2.0 * MAX_HATCH_LINES as f64 {
            return None;
        }
        let turn = if rise > 0.0 { 1 } else { -1 };
        let met = rows.crossings(edge.0, edge.1);
        crossings.extend(met.map(|(row, at)| (row, rows.distance_along(at), turn)));
    }
    crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

    let mut lines: Vec<[Point; 2]> = Vec::new();
    let mut winding = 0;
    for pair in crossings.windows(2) {
        let (row, start, turn) = pair[0];
        winding += turn;
        if region.rule().fills(winding) && pair[1].1 - start > 1e-6 {
            let at = |along: f64| rows.point(row, along);
            match lines.last_mut() {
                Some(line) if line[1].distance_to(at(start)) <= 1e-6 => line[1] = at(pair[1].1),
                _ => lines.push([at(start), at(pair[1].1)]),
            }
        }
    }
    Some(lines)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{FillRule, point};

    fn frame(rule: FillRule) -> Region {
        let square = |a, b| vec![point(a, a), point(b, a), point(b, b), point(a, b)];
        Region::new(vec![square(0.0, 20.0), square(5.0, 15.0)], rule)
    }

    #[test]
    fn the_lines_cover_the_area_at_any_angle() {
        for (rule, area) in [(FillRule::NonZero, 400.0), (FillRule::EvenOdd, 300.0)] {
            for degrees in [0.0, 30.0, 45.0, 90.0, -10.0] {
                let lines = hatch(&frame(rule), 0.1, degrees).unwrap();
                let inked: f64 = lines.iter().map(|[from, to]| from.distance_to(*to) * 0.1).sum();
                assert!((inked / area - 1.0).abs() < 0.002, "{rule:?} at {degrees}: {inked}");
            }
        }
    }

    #[test]
    fn the_angle_turns_counterclockwise_as_the_page_is_seen() {
        let [from, to] = hatch(&frame(FillRule::NonZero), 1.0, 45.0).unwrap()[3];
        assert!(to.x > from.x && to.y < from.y);
    }

    #[test]
    fn too_many_lines_are_refused() {
        assert!(hatch(&frame(FillRule::NonZero), 1e-9, 0.0).is_none());
    }
}
