//! Parallel lines, joined into zigzags along the edge where that does not show.

use penwalk_core::geom::{self, Area, Point, Polyline, Rows};
use penwalk_core::problem::Result;

use super::FillKind;
use super::shade::{Border, Shade, check_line_count};

/// Joins run this far inside a drawn edge: within its ink, yet not taken for doubles of it.
const BESIDE_OUTLINE_MM: f64 = 0.06;

/// Beyond this, lifting the pen is as quick as following the edge.
const LONGEST_JOIN_MM: f64 = 12.0;

/// From this coverage on, the gaps are narrower than the lines, and a join only darkens the edge.
const DENSE: f64 = 0.6;

/// The angle of each set of lines, and how far apart its lines are.
pub(super) fn rows(shade: &Shade) -> (Vec<f64>, f64) {
    let mut angles = shade.angles.to_vec();
    if shade.kind == FillKind::Cross && angles.len() == 1 {
        angles.push(angles[0] + 90.0);
    }
    // Where sets of lines cross, the paper is covered only once.
    let spacing =
        shade.closest / (1.0 - libm::pow(1.0 - shade.coverage, 1.0 / angles.len() as f64));
    (angles, spacing)
}

/// `reach` is where the pen stays inside `island`.
pub(super) fn lines(island: &Area, reach: &Area, shade: &Shade) -> Result<Vec<Polyline>> {
    let (angles, spacing) = rows(shade);
    check_line_count(angles.len() as f64 * reach.perimeter() / spacing / 2.0)?;

    let mut lines = Vec::new();
    let inner;
    let (field, longest_join) = if shade.edge == Border::Drawn {
        inner = island.inset(BESIDE_OUTLINE_MM.min(shade.pen_width / 2.0));
        (&inner, LONGEST_JOIN_MM)
    } else if shade.is_solid() {
        // The ends of the lines would leave a saw's edge.
        lines.extend(reach.outlines());
        inner = reach.inset(0.3 * shade.pen_width);
        (&inner, LONGEST_JOIN_MM)
    } else {
        (reach, if shade.inked_share(spacing) >= DENSE { 4.0 * spacing } else { 0.0 })
    };
    for &degrees in &angles {
        lines.extend(Zigzags::new(field, Rows::new(spacing, degrees)).walk(longest_join));
    }
    if longest_join == 0.0 {
        // Where a row only grazes the edge, it would leave a speck and cost a lift.
        lines.retain(|line| geom::path_length(line) > shade.pen_width / 2.0);
    }
    // A shape that lies between two rows gets a line of its own, unless that would be far too dark.
    if lines.is_empty() && island.size().sqrt() > spacing / 3.0 {
        let rows = Rows::new(spacing, angles[0]).through(field.bounds().center());
        lines = Zigzags::new(field, rows).walk(0.0);
    }
    Ok(lines)
}

/// Where a row meets a ring.
struct RowEnd {
    at: Point,
    row: i64,
    ring: usize,
    /// The number of the corner before it.
    corner: usize,
    /// The ends before and after it on the ring.
    neighbors: [usize; 2],
    /// The other end of its line.
    partner: usize,
    is_drawn: bool,
}

struct Zigzags<'a> {
    rings: Vec<&'a Vec<Point>>,
    /// Ring by ring, in the order of each.
    ends: Vec<RowEnd>,
    /// Row by row.
    order: Vec<usize>,
}

impl<'a> Zigzags<'a> {
    fn new(area: &'a Area, rows: Rows) -> Self {
        let (rings, mut ends) = (Vec::from_iter(area.rings()), Vec::new());
        for (ring, corners) in rings.iter().enumerate() {
            let first = ends.len();
            for (corner, &from) in corners.iter().enumerate() {
                let to = corners[(corner + 1) % corners.len()];
                let on_edge = ends.len();
                ends.extend(rows.crossings(from, to).map(|(row, at)| RowEnd {
                    at,
                    row,
                    ring,
                    corner,
                    neighbors: [0; 2],
                    partner: 0,
                    is_drawn: false,
                }));
                if rows.position(to) < rows.position(from) {
                    ends[on_edge..].reverse();
                }
            }
            let count = ends.len() - first;
            for (index, end) in ends[first..].iter_mut().enumerate() {
                end.neighbors = [count - 1, 1].map(|step| first + (index + step) % count);
            }
        }
        let mut order = Vec::from_iter(0..ends.len());
        let along = |index: usize| rows.distance_along(ends[index].at);
        order.sort_by(|&a, &b| ends[a].row.cmp(&ends[b].row).then(along(a).total_cmp(&along(b))));
        for &[left, right] in order.as_chunks().0 {
            (ends[left].partner, ends[right].partner) = (right, left);
        }
        Self { rings, ends, order }
    }

    fn walk(mut self, longest_join: f64) -> Vec<Polyline> {
        let mut zigzags = Vec::new();
        for start in std::mem::take(&mut self.order) {
            if self.ends[start].is_drawn {
                continue;
            }
            let mut zigzag = vec![self.ends[start].at];
            let far = self.draw_line(start, &mut zigzag);
            self.go_on(far, longest_join, &mut zigzag);
            zigzag.reverse();
            self.go_on(start, longest_join, &mut zigzag);
            // A row that only touches a corner would leave a dot.
            if geom::path_length(&zigzag) > 0.02 {
                zigzags.push(zigzag);
            }
        }
        zigzags
    }

    /// Gives the end at which it arrives.
    fn draw_line(&mut self, from: usize, zigzag: &mut Polyline) -> usize {
        let to = self.ends[from].partner;
        (self.ends[from].is_drawn, self.ends[to].is_drawn) = (true, true);
        zigzag.push(self.ends[to].at);
        to
    }

    fn go_on(&mut self, mut end: usize, longest_join: f64, zigzag: &mut Polyline) {
        while let Some((next, join)) = (0..2)
            .filter_map(|side| self.join(end, side))
            .find(|(_, join)| geom::path_length(join) <= longest_join)
        {
            zigzag.extend(&join[1..]);
            end = self.draw_line(next, zigzag);
        }
    }

    /// The way along the ring to the end before (0) or after (1), if that is still to be drawn.
    fn join(&self, end: usize, side: usize) -> Option<(usize, Polyline)> {
        let next = self.ends[end].neighbors[side];
        if self.ends[next].is_drawn {
            return None;
        }
        let [from, to] = if side == 1 { [end, next] } else { [next, end] }.map(|it| &self.ends[it]);
        let ring = self.rings[from.ring];
        let passed = (to.corner + ring.len() - from.corner) % ring.len();
        let corners = (1..=passed).map(|step| ring[(from.corner + step) % ring.len()]);
        let mut join = Vec::from_iter([from.at].into_iter().chain(corners).chain([to.at]));
        if side == 0 {
            join.reverse();
        }
        Some((next, join))
    }
}
