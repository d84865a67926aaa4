//! What clip paths let through, and what filled shapes hide.

use anyhow::Result;
use rstar::{AABB, RTree, RTreeObject};

use super::placer::Placer;
use super::scene::Item;
use crate::geom::{self, Near, Point, Rect, Region, Spans};

/// One filled figure, and the clip that it is itself cut by.
pub(super) struct Patch {
    pub(super) region: Region,
    pub(super) clip: Option<usize>,
    /// Its place among the scene's figures, from the back.
    height: usize,
}

pub(super) struct Stencils {
    /// For each of the scene's clips: its parts, and the clip that it is within.
    clips: Vec<(RTree<Patch>, Option<usize>)>,
    covers: RTree<Patch>,
}

impl Stencils {
    /// With `hides`, opaque fills hide what is behind them.
    pub(super) fn new(placer: &mut Placer, hides: bool) -> Result<Self> {
        let scene = placer.scene;
        let clips = scene.clips.iter().map(|clip| Ok((patches(placer, &clip.parts)?, clip.within)));
        let clips = clips.collect::<Result<_>>()?;
        Ok(Self { clips, covers: patches(placer, if hides { &scene.items } else { &[] })? })
    }

    pub(super) fn hides_anything(&self) -> bool {
        self.covers.size() > 0
    }

    /// The parts of `clip`, and then of each clip that it is within.
    pub(super) fn chain(&self, clip: Option<usize>) -> impl Iterator<Item = &RTree<Patch>> {
        std::iter::successors(clip, |&clip| self.clips[clip].1).map(|clip| &self.clips[clip].0)
    }

    /// What `clip` lets through of a segment.
    pub(super) fn through(&self, clip: Option<usize>, from: Point, to: Point) -> Spans {
        let mut kept = Spans::whole();
        for parts in self.chain(clip) {
            let near = parts.locate_with_selection_function(Near(from, to));
            kept = kept.intersection(self.union(near, from, to, Region::inside));
            if kept.is_empty() {
                break;
            }
        }
        kept
    }

    /// Whether `clip` leaves all of `page` but its very edge, going by the diagonals.
    pub(super) fn spares(&self, clip: Option<usize>, page: Rect) -> bool {
        let [a, b, c, d] = geom::corners(page.inflate(-0.02 * page.width(), -0.02 * page.height()));
        self.through(clip, a, c).is_whole() && self.through(clip, b, d).is_whole()
    }

    /// What shows of a segment of the figure at `height`.
    pub(super) fn visible(
        &self,
        clip: Option<usize>,
        height: usize,
        from: Point,
        to: Point,
    ) -> Spans {
        let kept = self.through(clip, from, to);
        if kept.is_empty() || !self.hides_anything() {
            return kept;
        }
        let near = self.covers.locate_with_selection_function(Near(from, to));
        let above = near.filter(|cover| cover.height > height);
        kept.intersection(self.union(above, from, to, Region::strictly_inside).complement())
    }

    fn union<'a>(
        &self,
        patches: impl Iterator<Item = &'a Patch>,
        from: Point,
        to: Point,
        inside: fn(&Region, Point, Point) -> Spans,
    ) -> Spans {
        let mut union = Spans::default();
        for patch in patches {
            let mut spans = inside(&patch.region, from, to);
            if patch.clip.is_some() && !spans.is_empty() {
                spans = spans.intersection(self.through(patch.clip, from, to));
            }
            union = union.union(spans);
            if union.is_whole() {
                break;
            }
        }
        union
    }
}

fn patches(placer: &mut Placer, items: &[Item]) -> Result<RTree<Patch>> {
    let mut patches = Vec::new();
    for (height, (item, figure)) in Item::figures_of(items).enumerate() {
        if let Some(fill) = item.fill.filter(|fill| fill.is_opaque)
            && !placer.scene.figures.traits(figure).is_lettering
        {
            let outlines = placer.outlines(item, figure)?;
            let region = placer.area(&outlines, fill.rule)?;
            patches.extend(region.bounds().map(|_| Patch { region, clip: item.clip, height }));
        }
    }
    Ok(RTree::bulk_load(patches))
}

impl RTreeObject for Patch {
    type Envelope = AABB<[f64; 2]>;

    fn envelope(&self) -> Self::Envelope {
        let extent = self.region.bounds().unwrap_or_default();
        AABB::from_corners(extent.min.to_array(), extent.max.to_array())
    }
}
