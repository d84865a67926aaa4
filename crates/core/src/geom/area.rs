//! Areas that can be added, cut and shrunk.

use i_overlay::core::fill_rule::FillRule as OverlayFill;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::stroke::offset::StrokeOffset;
use i_overlay::mesh::float::style::{LineCap, LineJoin, OutlineStyle, StrokeStyle};

use super::{
    FillRule, Point, Polyline, Rect, Region, bounds, closed, distance_to_segment, ring_area,
    ring_edges, ring_in_rect,
};

/// How far a rounded corner may stray from its arc.
const TOLERANCE_MM: f64 = 0.003;

type PlainRing = Vec<[f64; 2]>;

/// Islands whose rings do not cross. The first ring of each is its shore, and its holes are wound
/// the other way.
#[derive(Clone, Debug, Default)]
pub struct Area {
    islands: Vec<Vec<Vec<Point>>>,
    bounds: Rect,
}

impl Area {
    pub fn of(region: &Region) -> Self {
        let rings = Vec::from_iter(region.rings().iter().map(|ring| plain(ring)));
        let fill = region.rule().into();
        Self::from_plain(rings.overlay(&Vec::<PlainRing>::new(), OverlayRule::Subject, fill))
    }

    pub fn union(parts: &[Self]) -> Self {
        let rings = parts.iter().flat_map(Self::rings).map(|ring| plain(ring));
        Self::default().combine(rings.collect(), OverlayRule::Union)
    }

    /// What a round pen of this `width` would cover along `line`.
    pub fn band(line: &[Point], width: f64) -> Self {
        Self::stroked(line, width, true)
    }

    /// The same, or without `has_caps` one that ends square where an open line does.
    pub fn stroked(line: &[Point], width: f64, has_caps: bool) -> Self {
        let step = arc_step(width / 2.0);
        let is_round = has_caps || line.first() == line.last();
        let cap = || if is_round { LineCap::Round(step) } else { LineCap::Butt };
        let style = StrokeStyle::new(width)
            .line_join(LineJoin::Round(step))
            .start_cap(cap())
            .end_cap(cap());
        let mut line = plain(line);
        if let [[x, y], ..] = line[..]
            && line.iter().all(|at| *at == [x, y])
        {
            line.push([x + TOLERANCE_MM, y]);
        }
        Self::from_plain(line.stroke(style, false))
    }

    pub fn is_empty(&self) -> bool {
        self.islands.is_empty()
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn rings(&self) -> impl Iterator<Item = &Vec<Point>> {
        self.islands.iter().flatten()
    }

    /// Each ring as a line that ends where it starts.
    pub fn outlines(&self) -> impl Iterator<Item = Polyline> {
        self.rings().map(|ring| closed(ring))
    }

    pub fn islands(&self) -> impl Iterator<Item = Self> {
        self.islands.iter().map(|island| Self::new(vec![island.clone()]))
    }

    pub fn region(&self) -> Region {
        Region::new(self.rings().cloned().collect(), FillRule::NonZero)
    }

    /// In square millimeters.
    pub fn size(&self) -> f64 {
        self.rings().map(|ring| ring_area(ring)).sum()
    }

    pub fn perimeter(&self) -> f64 {
        let edges = self.rings().flat_map(|ring| ring_edges(ring));
        edges.map(|(from, to)| from.distance_to(to)).sum()
    }

    /// The width of a long strip with the same size and perimeter.
    pub fn thickness(&self) -> f64 {
        2.0 * self.size() / self.perimeter()
    }

    pub fn without<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let others = self.nearby(others);
        if others.is_empty() { self.clone() } else { self.combine(others, OverlayRule::Difference) }
    }

    /// The part that lies in any of `others`.
    pub fn within<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let others = self.nearby(others);
        if others.is_empty() {
            Self::default()
        } else {
            self.combine(others, OverlayRule::Intersect)
        }
    }

    /// What is at least `distance` from the edge. A negative distance grows the area.
    pub fn inset(&self, distance: f64) -> Self {
        if self.is_empty() || 2.0 * distance >= self.bounds.width().min(self.bounds.height()) {
            return Self::default();
        }
        let style = OutlineStyle::new(-distance).line_join(LineJoin::Round(arc_step(distance)));
        let rings = Vec::from_iter(self.rings().map(|ring| plain(ring)));
        let mut inset = Self::from_plain(rings.outline(&style));
        // Rounding doubles every corner, which would soon add up.
        inset.islands.iter_mut().flatten().for_each(drop_needless_corners);
        inset
    }

    fn new(islands: Vec<Vec<Vec<Point>>>) -> Self {
        let bounds = bounds(islands.iter().flatten().flatten().copied()).unwrap_or_default();
        Self { islands, bounds }
    }

    fn from_plain(islands: Vec<Vec<PlainRing>>) -> Self {
        let ring = |ring: PlainRing| ring.into_iter().map(Point::from).collect();
        Self::new(islands.into_iter().map(|rings| rings.into_iter().map(ring).collect()).collect())
    }

    /// The rings of `others`, cut down to this area's surroundings, since the rest only costs time.
    fn nearby<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Vec<PlainRing> {
        let window = self.bounds.inflate(1.0, 1.0);
        let near = others.into_iter().filter(|other| other.bounds.intersects(&self.bounds));
        let rings = near.flat_map(Self::rings).map(|ring| ring_in_rect(ring.clone(), window));
        rings.filter(|ring| ring.len() >= 3).map(|ring| plain(&ring)).collect()
    }

    fn combine(&self, others: Vec<PlainRing>, rule: OverlayRule) -> Self {
        let own = Vec::from_iter(self.rings().map(|ring| plain(ring)));
        Self::from_plain(own.overlay(&others, rule, OverlayFill::NonZero))
    }
}

impl From<FillRule> for OverlayFill {
    fn from(rule: FillRule) -> Self {
        match rule {
            FillRule::NonZero => Self::NonZero,
            FillRule::EvenOdd => Self::EvenOdd,
        }
    }
}

fn plain(ring: &[Point]) -> PlainRing {
    ring.iter().map(|at| at.to_array()).collect()
}

/// The angle that one chord of an arc may span.
fn arc_step(radius: f64) -> f64 {
    (8.0 * TOLERANCE_MM / radius.abs()).sqrt()
}

fn drop_needless_corners(ring: &mut Vec<Point>) {
    /// Bounds the work for each corner.
    const LONGEST_RUN: usize = 16;
    let Some(&first) = ring.first() else { return };
    let (mut kept, mut anchor) = (vec![first], 0);
    for index in 1..ring.len() {
        let (from, to) = (ring[anchor], ring[(index + 1) % ring.len()]);
        let strays = |at: &Point| distance_to_segment(*at, from, to) > TOLERANCE_MM / 2.0;
        if index - anchor > LONGEST_RUN || ring[anchor + 1..=index].iter().any(strays) {
            kept.push(ring[index]);
            anchor = index;
        }
    }
    if kept.len() >= 3 {
        *ring = kept;
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;
    use crate::geom::{corners, point};

    fn square(min: f64, max: f64) -> Area {
        let ring = corners(Rect::new(point(min, min), point(max, max)));
        Area::of(&Region::new(vec![ring.to_vec()], FillRule::NonZero))
    }

    #[test]
    fn areas_have_the_sizes_that_geometry_gives() {
        let frame = square(0.0, 20.0).without([&square(5.0, 15.0)]);
        for (area, size) in [
            (frame.clone(), 300.0),
            (frame.within([&square(-9.0, 10.0), &square(0.0, 8.0)]), 75.0),
            (frame.inset(1.0), 324.0 - 140.0 - PI),
            (frame.inset(3.0), 0.0),
            (frame.inset(-1.0), 480.0 + PI - 64.0),
            (Area::band(&[point(0.0, 0.0), point(10.0, 0.0)], 2.0), 20.0 + PI),
            (Area::band(&[point(3.0, 3.0)], 2.0), PI),
        ] {
            assert!((area.size() - size).abs() < 0.05, "{} for {size}", area.size());
        }
    }
}
