//! Where a clip cuts through a fill, so that the fill's outline can be closed along it.

use std::collections::HashMap;
use std::convert::Infallible;

use penwalk_core::geom::{self, FillRule, Point, Polyline, Rect, Region};
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree};

use super::stencil::Stencils;

/// Each with its place along the rings.
type Edges = RTree<GeomWithData<Line<[f64; 2]>, usize>>;

/// The edges of each clip that has been asked about.
#[derive(Default)]
pub(super) struct ClipEdges(HashMap<usize, Edges>);

impl ClipEdges {
    /// False if all of `bounds` is plainly inside, as most shapes in a chart's frame are.
    pub(super) fn may_cut(stencils: &Stencils, clip: usize, bounds: Rect) -> bool {
        let frame = Region::new(vec![geom::corners(bounds).into()], FillRule::NonZero);
        !stencils.chain(Some(clip)).all(|parts| {
            let only = parts.iter().next().filter(|it| parts.size() == 1 && it.clip.is_none());
            only.is_some_and(|only| only.region.surrounds(&frame))
        })
    }

    /// The pieces of the clip's edge that lie inside `area`.
    pub(super) fn across(
        &mut self,
        stencils: &Stencils,
        clip: usize,
        area: &Region,
    ) -> Vec<Polyline> {
        let edges = self.0.entry(clip).or_insert_with(|| {
            let window = stencils.window(clip);
            let edges = window.rings().flat_map(|ring| geom::ring_edges(ring)).enumerate();
            let entry = |(place, (from, to)): (usize, (Point, Point))| {
                GeomWithData::new(Line::new(from.to_array(), to.to_array()), place)
            };
            RTree::bulk_load(edges.map(entry).collect())
        });
        let Rect { min, max } = area.bounds().unwrap_or_default();
        let near = AABB::from_corners(min.to_array(), max.to_array());
        let mut near = Vec::from_iter(edges.locate_in_envelope_intersecting(&near));
        near.sort_by_key(|edge| edge.data);
        let mut pieces = Vec::new();
        for run in near.chunk_by(|a, b| a.geom().to == b.geom().from) {
            let ends = [run[0].geom().from].into_iter().chain(run.iter().map(|it| it.geom().to));
            let keep = |piece| {
                pieces.push(piece);
                Ok::<_, Infallible>(())
            };
            let line = Vec::from_iter(ends.map(Point::from));
            let Ok(()) = geom::cut(&line, |from, to| area.strictly_inside(from, to), keep);
        }
        pieces
    }
}
