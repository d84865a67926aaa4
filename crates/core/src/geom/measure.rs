//! Bounds, lengths, areas and angles of plain points and lines.

use super::{Point, Polyline, Rect, Transform, Vector, point};

/// The smallest rectangle that holds the points, if there are any.
pub fn bounds<Frame>(points: impl IntoIterator<Item = Point<Frame>>) -> Option<Rect<Frame>> {
    let mut points = points.into_iter();
    let first = points.next()?;
    Some(points.fold(Rect::new(first, first), |rect, next| enclosing(rect, Rect::new(next, next))))
}

/// The smallest rectangle that holds both. `Rect::union` would skip one that has no area.
pub fn enclosing<Frame>(one: Rect<Frame>, other: Rect<Frame>) -> Rect<Frame> {
    Rect::new(one.min.min(other.min), one.max.max(other.max))
}

/// The angle in radians from one direction to another. `Vector::angle_to` only approximates it.
pub fn turn<Frame>(from: Vector<Frame>, to: Vector<Frame>) -> f64 {
    libm::atan2(from.cross(to), from.dot(to))
}

/// The angle from the x axis to a direction, in the sense of [`turning`].
pub fn degrees_of(direction: Vector) -> f64 {
    libm::atan2(direction.y, direction.x).to_degrees()
}

/// Each corner of a ring with the next, and the last with the first.
pub fn ring_edges(ring: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    ring.iter().copied().zip(ring.iter().copied().cycle().skip(1))
}

/// Clockwise from the top left.
pub fn corners(rect: Rect) -> [Point; 4] {
    [rect.min, point(rect.max.x, rect.min.y), rect.max, point(rect.min.x, rect.max.y)]
}

/// Positive for a ring that runs clockwise on the page.
pub fn ring_area(ring: &[Point]) -> f64 {
    ring_edges(ring).map(|(from, to)| from.to_vector().cross(to.to_vector())).sum::<f64>() / 2.0
}

/// The ring as a line that ends where it starts.
pub fn closed(ring: &[Point]) -> Polyline {
    ring.iter().chain(ring.first()).copied().collect()
}

pub fn path_length<Frame>(points: &[Point<Frame>]) -> f64 {
    points.windows(2).fold(0.0, |sum, pair| sum + pair[0].distance_to(pair[1]))
}

pub fn distance_to_segment<Frame>(at: Point<Frame>, from: Point<Frame>, to: Point<Frame>) -> f64 {
    at.distance_to(nearest_on_segment(at, from, to))
}

pub fn nearest_on_segment<Frame>(
    at: Point<Frame>,
    from: Point<Frame>,
    to: Point<Frame>,
) -> Point<Frame> {
    let along = to - from;
    let square_length = along.square_length();
    if square_length == 0.0 {
        return from;
    }
    let fraction = ((at - from).dot(along) / square_length).clamp(0.0, 1.0);
    from + along * fraction
}

/// Clockwise about the origin. Quarter turns are exact.
pub fn turning(degrees: f64) -> Transform {
    let (sin, cos) = libm::sincos(degrees.rem_euclid(360.0).to_radians());
    let (sin, cos) = if degrees % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
    Transform::new(cos, sin, -sin, cos, 0.0, 0.0)
}

/// Scales `content` evenly to fill `area`, and centers it there. A single point is only moved.
pub fn fit(content: Rect, area: Rect) -> Transform {
    let scale = (area.width() / content.width()).min(area.height() / content.height());
    let scale = if scale.is_finite() { scale } else { 1.0 };
    Transform::translation(-content.center().x, -content.center().y)
        .then_scale(scale, scale)
        .then_translate(area.center().to_vector())
}
