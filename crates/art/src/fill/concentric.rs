//! Rings that follow the edge inward.

use penwalk_core::geom::{self, Area, Point, Polyline};
use penwalk_core::limits::Limit;
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::Result;

use super::limbs;
use super::shade::{Border, Shade, check_line_count};

/// Rings are measured from the same earlier one up to this depth. Measuring each from the last
/// would turn arcs into facets, and measuring all from the edge is slow.
const LONGEST_REACH_MM: f64 = 2.0;

/// A ring is joined to one of this many latest strokes.
const OPEN_STROKES: usize = 16;

/// `reach` is where the pen stays inside the shape.
pub(super) fn lines(reach: &Area, shade: &Shade, monitor: Monitor) -> Result<Vec<Polyline>> {
    let (spacing, radius, size) = (shade.spacing(), shade.pen_width / 2.0, reach.size());
    // A ring takes as much work as some hundred straight lines.
    check_line_count(100.0 * size.sqrt() / spacing)?;
    // Each ring stands for a band as wide as the spacing, and so does a drawn edge for half of one.
    let first = if shade.edge == Border::Drawn { spacing } else { spacing / 2.0 } - radius;
    let mut level = if first > 1e-3 { reach.inset(first) } else { reach.clone() };
    if level.is_empty() {
        let is_worth_one = shade.edge != Border::Drawn && size.sqrt() > spacing / 3.0;
        let only = reach.inset(reach.thickness() / 2.0);
        return Ok(only.outlines().filter(|_| is_worth_one).collect());
    }
    let (mut rings, mut base, mut depth) = (Vec::new(), level.clone(), 0.0);
    if first > 1e-3 && shade.edge != Border::Drawn {
        // A neck that is narrower than a band gets one line, unless that would be far too dark.
        let necks = limbs::narrow_parts(reach, &level, first);
        let wide = necks.iter().filter(|neck| neck.thickness() + shade.pen_width > spacing / 4.0);
        rings.extend(wide.flat_map(limbs::middle_lines));
    }
    let mut points = 0;
    while !level.is_empty() {
        points += level.rings().map(Vec::len).sum::<usize>();
        Limit::Points.check(points)?;
        monitor.cancel.check()?;
        monitor.tell(1.0 - level.size() / size);
        depth += spacing;
        let next = base.inset(depth);
        rings.extend(level.outlines());
        if shade.is_solid() {
            // Where the rings from two sides meet, less than a whole step may be left.
            let bare = base.inset(depth - spacing / 2.0).without([&next.inset(-0.55 * spacing)]);
            for gap in bare.islands().filter(|gap| gap.size() > 0.3 * spacing * spacing) {
                rings.extend(gap.outlines());
            }
        }
        if depth >= LONGEST_REACH_MM {
            (base, depth) = (next.clone(), 0.0);
        }
        level = next;
    }
    // Ink from the edge of the reach covers a join this short, whichever way it runs.
    Ok(if shade.is_solid() { spirals(rings, 1.5 * spacing, reach) } else { rings })
}

/// Goes on from the end of one ring to the nearest point of a later one, without leaving `reach`.
fn spirals(rings: Vec<Polyline>, longest_join: f64, reach: &Area) -> Vec<Polyline> {
    let reach = reach.inset(-0.005).region();
    let mut strokes: Vec<Polyline> = Vec::new();
    for ring in rings {
        let join = strokes.iter_mut().rev().take(OPEN_STROKES).find_map(|stroke| {
            let end = *stroke.last()?;
            let (edge, at) = nearest(&ring, end)?;
            let is_hidden = end.distance_to(at) <= longest_join && reach.inside(end, at).is_whole();
            is_hidden.then_some((stroke, edge, at))
        });
        match join {
            Some((stroke, edge, at)) => {
                stroke.extend([&[at], &ring[edge + 1..], &ring[1..=edge], &[at]].concat());
            }
            None => strokes.push(ring),
        }
    }
    strokes
}

/// The nearest point of a line, and the number of the segment that it is on.
fn nearest(line: &[Point], to: Point) -> Option<(usize, Point)> {
    let points = line.windows(2).map(|ends| geom::nearest_on_segment(to, ends[0], ends[1]));
    let distance = |(_, at): &(usize, Point)| (*at - to).square_length();
    points.enumerate().min_by(|a, b| distance(a).total_cmp(&distance(b)))
}
