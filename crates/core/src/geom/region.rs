//! Areas bounded by rings, and which parts of a line lie in them.

use rstar::{AABB, RTree, RTreeObject, SelectionFunction};

use super::{
    Point, Rect, Spans, Transform, Vector, bounds, distance_to_segment, point, ring_edges, vector,
};

/// A line this close to an edge runs along it. Files round their numbers by about as much.
pub const ON_EDGE_MM: f64 = 2e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillRule {
    NonZero,
    EvenOdd,
}

impl FillRule {
    pub(super) fn fills(self, winding: i32) -> bool {
        match self {
            Self::NonZero => winding != 0,
            Self::EvenOdd => winding % 2 != 0,
        }
    }
}

/// An area. Its rings may cross themselves and each other, and each closes by itself.
#[derive(Clone, Debug)]
pub struct Region {
    rings: Vec<Vec<Point>>,
    rule: FillRule,
    edges: RTree<RingEdge>,
    /// Whether an upright ray meets fewer edges than a level one, on average.
    casts_upright: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct RingEdge(pub(super) Point, pub(super) Point);

impl Region {
    /// Rings of fewer than three points, or with a coordinate that is not finite, are left out.
    pub fn new(mut rings: Vec<Vec<Point>>, rule: FillRule) -> Self {
        rings.retain(|ring| ring.len() >= 3 && ring.iter().all(|point| point.is_finite()));
        let edges: Vec<RingEdge> = rings.iter().flat_map(|ring| edges_of(ring)).collect();
        let extent = bounds(rings.iter().flatten().copied()).unwrap_or_default();
        let run: Vector = edges.iter().map(|edge| (edge.1 - edge.0).abs()).sum();
        let casts_upright = run.x * extent.height() < run.y * extent.width();
        Self { rings, rule, edges: RTree::bulk_load(edges), casts_upright }
    }

    pub fn rings(&self) -> &[Vec<Point>] {
        &self.rings
    }

    pub fn rule(&self) -> FillRule {
        self.rule
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = RingEdge> {
        self.rings.iter().flat_map(|ring| edges_of(ring))
    }

    /// `None` if there are no rings.
    pub fn bounds(&self) -> Option<Rect> {
        let extent = self.edges.root().envelope();
        (!self.rings.is_empty()).then(|| Rect::new(extent.lower().into(), extent.upper().into()))
    }

    pub fn transformed(&self, transform: &Transform) -> Self {
        let moved =
            |ring: &Vec<Point>| ring.iter().map(|&p| transform.transform_point(p)).collect();
        Self::new(self.rings.iter().map(moved).collect(), self.rule)
    }

    /// A point exactly on an edge may fall either way.
    pub fn contains(&self, at: Point) -> bool {
        self.rule.fills(self.winding(at))
    }

    /// Whether all of `other` is inside. It may say no to one that touches the edge.
    pub fn surrounds(&self, other: &Self) -> bool {
        let is_inside_other = |ring: &Vec<Point>| other.contains(ring[0]);
        other.edges().all(|RingEdge(from, to)| self.strictly_inside(from, to).is_whole())
            && !self.rings.iter().any(is_inside_other)
    }

    /// Whether the edges cross each other more than `most` times.
    pub fn is_tangled(&self, most: usize) -> bool {
        let crossings = self.edges().flat_map(|RingEdge(from, to)| {
            let near = self.edges.locate_with_selection_function(Near(from, to));
            near.filter_map(move |edge| edge.crossing(from, to - from))
        });
        // Each is met from both of its edges.
        crossings.filter(|&(t, _)| 1e-9 < t && t < 1.0 - 1e-9).nth(2 * most).is_some()
    }

    /// The parts of a segment that lie inside or along an edge.
    pub fn inside(&self, from: Point, to: Point) -> Spans {
        self.spans(from, to, true)
    }

    /// The parts of a segment that lie inside and not along an edge.
    pub fn strictly_inside(&self, from: Point, to: Point) -> Spans {
        self.spans(from, to, false)
    }

    fn spans(&self, from: Point, to: Point, with_edges: bool) -> Spans {
        let near: Vec<&RingEdge> =
            self.edges.locate_with_selection_function(Near(from, to)).collect();
        let Some(across) = vector(from.y - to.y, to.x - from.x).try_normalize() else {
            let on_edge = near.iter().any(|e| distance_to_segment(from, e.0, e.1) <= ON_EDGE_MM);
            let inside = if on_edge { with_edges } else { self.contains(from) };
            return if inside { Spans::whole() } else { Spans::default() };
        };
        let on_line = |at: Point| (at - from).dot(across).abs() <= ON_EDGE_MM;
        if !near.iter().any(|edge| on_line(edge.0) && on_line(edge.1)) {
            return self.cross(from, to, &near);
        }
        // Along an edge, what counts is what lies just to either side.
        let shift: Vector = across * (1.5 * ON_EDGE_MM);
        let [left, right] = [shift, -shift].map(|by| self.cross(from + by, to + by, &near));
        if with_edges { left.union(right) } else { left.intersection(right) }
    }

    /// Counts the winding once, far from any crossing, and carries it across each edge from there.
    fn cross(&self, from: Point, to: Point, near: &[&RingEdge]) -> Spans {
        let along = to - from;
        let mut crossings: Vec<(f64, i32)> = near
            .iter()
            .filter_map(|edge| edge.crossing(from, along))
            .filter(|&(t, _)| 0.0 < t && t < 1.0)
            .chain([(0.0, 0), (1.0, 0)])
            .collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let gap = |index: &usize| crossings[index + 1].0 - crossings[*index].0;
        let widest = (0..crossings.len() - 1).max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
        // Off center, since a line often touches a corner at its very middle.
        let probe = from + along * (crossings[widest].0 + gap(&widest) * 0.472_136);
        let passed: i32 = crossings[..=widest].iter().map(|crossing| crossing.1).sum();
        let mut winding = self.winding(probe) - passed;
        let mut spans = Spans::default();
        for pair in crossings.windows(2) {
            winding += pair[0].1;
            if self.rule.fills(winding) {
                spans.push(pair[0].0, pair[1].0);
            }
        }
        spans
    }

    /// Sums the edges that a ray passes on its way in to `at`.
    fn winding(&self, at: Point) -> i32 {
        let (far, along): (Point, Vector) = if self.casts_upright {
            (point(at.x, f64::MIN), vector(0.0, 1.0))
        } else {
            (point(f64::MIN, at.y), vector(1.0, 0.0))
        };
        let ray = AABB::from_corners(far.to_array(), at.to_array());
        let met = self.edges.locate_in_envelope_intersecting(&ray);
        met.filter_map(|edge| edge.crossing(at, along)).filter(|c| c.0 < 0.0).map(|c| c.1).sum()
    }
}

fn edges_of(ring: &[Point]) -> impl Iterator<Item = RingEdge> {
    ring_edges(ring).filter(|(from, to)| from != to).map(|(from, to)| RingEdge(from, to))
}

impl RingEdge {
    /// Where the line through `origin` meets this edge, in multiples of `along`, and how the winding
    /// changes there. A corner on the line counts for one side only, so it is never met twice.
    fn crossing(&self, origin: Point, along: Vector) -> Option<(f64, i32)> {
        let [start, end] = [self.0, self.1].map(|corner| along.cross(corner - origin));
        if (start > 0.0) == (end > 0.0) {
            return None;
        }
        let at = self.0.lerp(self.1, start / (start - end));
        Some(((at - origin).dot(along) / along.square_length(), if end > 0.0 { 1 } else { -1 }))
    }
}

impl RTreeObject for RingEdge {
    type Envelope = AABB<[f64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        AABB::from_corners(self.0.to_array(), self.1.to_array())
    }
}

/// Finds the edges whose boxes a segment passes through or close by.
struct Near(Point, Point);

impl SelectionFunction<RingEdge> for Near {
    fn should_unpack_parent(&self, extent: &AABB<[f64; 2]>) -> bool {
        let extent = Rect::new(extent.lower().into(), extent.upper().into());
        let reach = extent.size().to_vector() / 2.0 + Vector::splat(2.0 * ON_EDGE_MM);
        let half = (self.1 - self.0) / 2.0;
        let apart = self.0 + half - extent.center();
        apart.x.abs() <= reach.x + half.x.abs()
            && apart.y.abs() <= reach.y + half.y.abs()
            && apart.cross(half).abs() <= reach.x * half.y.abs() + reach.y * half.x.abs()
    }

    fn should_unpack_leaf(&self, edge: &RingEdge) -> bool {
        self.should_unpack_parent(&edge.envelope())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::geom::{cut, path_length};

    fn square(min: f64, max: f64) -> Vec<Point> {
        vec![point(min, min), point(max, min), point(max, max), point(min, max)]
    }

    fn pieces(line: &[Point], keep: impl Fn(Point, Point) -> Spans) -> Vec<Vec<Point>> {
        let mut pieces = Vec::new();
        let Ok(()) = cut::<std::convert::Infallible>(line, keep, |piece| {
            pieces.push(piece);
            Ok(())
        });
        pieces
    }

    #[test]
    fn the_rule_decides_whether_an_inner_ring_is_a_hole() {
        for (rule, expected) in [(FillRule::NonZero, 10.0), (FillRule::EvenOdd, 6.0)] {
            let region = Region::new(vec![square(0.0, 10.0), square(3.0, 7.0)], rule);
            let kept = pieces(&[point(-5.0, 5.0), point(15.0, 5.0)], |a, b| region.inside(a, b));
            let length: f64 = kept.iter().map(|piece| path_length(piece)).sum();
            assert!((length - expected).abs() < 1e-9, "{rule:?}: {length}");
        }
    }

    #[test]
    fn a_line_along_an_edge_is_inside_but_not_strictly() {
        let region = Region::new(vec![square(0.0, 10.0)], FillRule::NonZero);
        let mut rim = square(0.0, 10.0);
        rim.push(rim[0]);
        assert_eq!(pieces(&rim, |a, b| region.inside(a, b)), [rim.clone()]);
        assert!(pieces(&rim, |a, b| region.strictly_inside(a, b)).is_empty());
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..Default::default() })]

        /// Corners on a small grid, so that lines often run through them and along edges.
        #[test]
        fn clipping_agrees_with_testing_points(
            corners in prop::collection::vec((0..6u8, 0..6u8), 5..14),
            even_odd: bool,
        ) {
            let mut ring: Vec<Point> = corners.iter().map(|&(x, y)| point(x.into(), y.into())).collect();
            let line = ring.split_off(ring.len() - 2);
            let rule = if even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
            let region = Region::new(vec![ring], rule);
            let kept = pieces(&line, |a, b| region.inside(a, b));
            for step in 0..50 {
                let at = line[0].lerp(line[1], f64::from(step) / 49.0);
                if region.edges().all(|edge| distance_to_segment(at, edge.0, edge.1) > 0.01) {
                    let drawn = kept.iter().any(|p| distance_to_segment(at, p[0], p[1]) < 1e-6);
                    prop_assert_eq!(drawn, region.contains(at));
                }
            }
        }
    }
}
