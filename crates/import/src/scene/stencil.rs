//! What clip paths let through, and what filled shapes hide.

use std::collections::HashMap;

use penwalk_core::cancel::Cancel;
use penwalk_core::geom::{self, Area, FillRule, ON_EDGE_MM, Point, Rect, Region, Spans};
use penwalk_core::problem::Result;
use rstar::{AABB, ParentNode, RTree, RTreeNode, RTreeObject};

use super::pile::{Pile, Piled};
use super::placer::{Placer, check_crossings};
use super::stack::Extent;
use super::tone::is_white;
use super::{Item, Scene};

/// A cover's holder is looked for among this many covers behind it.
const HOLDERS_ASKED: usize = 256;

/// One filled figure, and the clip that it is itself cut by.
pub(super) struct Patch {
    pub(super) region: Region,
    pub(super) clip: Option<usize>,
    extent: Extent,
    /// It hides nothing further back than this height, at which its group begins.
    floor: usize,
}

pub(super) struct Stencils {
    /// For each of the scene's clips: its parts, and the clip that it is within.
    clips: Vec<(RTree<Patch>, Option<usize>)>,
    covers: RTree<Patch>,
    /// The height of each cover that has a holder, and that of the holder.
    holders: HashMap<usize, usize>,
}

impl Stencils {
    /// The opaque fills among `pile` hide what is behind them, and so do its white lines.
    /// `outlines_fills` says whether a fill with no other line is drawn as its outline.
    pub(super) fn new(
        placer: &mut Placer,
        pile: &Pile,
        outlines_fills: bool,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (scene, floors) = (placer.scene, &floors(pile, placer.scene));
        let clips = scene.clips.iter().map(|clip| {
            Ok((RTree::bulk_load(patches(placer, &Pile::of(&clip.parts), floors)?), clip.within))
        });
        let clips = clips.collect::<Result<_>>()?;
        let mut covers = patches(placer, pile, floors)?;
        let holders = find_holders(&mut covers, cancel)?;
        covers.extend(white_bands(placer, pile, floors, outlines_fills)?);
        Ok(Self { clips, covers: RTree::bulk_load(covers), holders })
    }

    /// See [`Extent`].
    pub(super) fn holder(&self, height: usize) -> Option<usize> {
        self.holders.get(&height).copied()
    }

    /// What each clip lets through. A clip refers only to those before it.
    pub(super) fn windows(&self) -> Vec<Area> {
        let mut windows: Vec<Area> = Vec::new();
        for (parts, within) in &self.clips {
            let parts =
                parts.iter().map(|part| through(Area::of(&part.region), part.clip, &windows));
            windows.push(through(Area::union(&Vec::from_iter(parts)), *within, &windows));
        }
        windows
    }

    /// The same for one clip.
    pub(super) fn window(&self, clip: usize) -> Area {
        let part = |part: &Patch| match part.clip {
            Some(own) => Area::of(&part.region).within([&self.window(own)]),
            None => Area::of(&part.region),
        };
        let unions =
            self.chain(Some(clip)).map(|it| Area::union(&Vec::from_iter(it.iter().map(part))));
        unions.reduce(|inner, outer| inner.within([&outer])).unwrap_or_default()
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
            // What is already cut away need not be looked for.
            let found = kept.clone().complement();
            kept = kept.intersection(SpanSearch::new(self, from, to, None, found).run(parts));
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
        SpanSearch::new(self, from, to, Some(height), kept.complement())
            .run(&self.covers)
            .complement()
    }
}

/// Gathers the parts of one segment that lie in any of a tree's patches.
struct SpanSearch<'a> {
    stencils: &'a Stencils,
    from: Point,
    to: Point,
    /// When looking for what hides the segment: its height. Then edges do not count.
    above: Option<usize>,
    found: Spans,
    /// Patches often share a clip, which is then asked only once.
    last_clip: (Option<usize>, Spans),
}

impl<'a> SpanSearch<'a> {
    fn new(
        stencils: &'a Stencils,
        from: Point,
        to: Point,
        above: Option<usize>,
        found: Spans,
    ) -> Self {
        Self { stencils, from, to, above, found, last_clip: (None, Spans::default()) }
    }

    fn run(mut self, patches: &RTree<Patch>) -> Spans {
        self.visit(patches.root());
        self.found
    }

    fn visit(&mut self, parent: &ParentNode<Patch>) {
        for child in parent.children().iter().rev() {
            match child {
                _ if !self.could_add(Extent(child.envelope())) => {}
                RTreeNode::Parent(inner) => self.visit(inner),
                RTreeNode::Leaf(patch) => self.add(patch),
            }
        }
    }

    /// In a deep pile of shapes, a few hide a segment and this rules out the rest.
    fn could_add(&self, extent: Extent) -> bool {
        let slack = if self.above.is_some() { -ON_EDGE_MM } else { 2.0 * ON_EDGE_MM };
        let rect = extent.rect().inflate(slack, slack);
        self.above.is_none_or(|height| extent.may_hide(height))
            && geom::span_in_rect(self.from, self.to, rect).is_some_and(|it| !self.found.covers(it))
    }

    fn add(&mut self, patch: &Patch) {
        let inside = if self.above.is_some() { Region::strictly_inside } else { Region::inside };
        let mut spans = inside(&patch.region, self.from, self.to);
        if spans.is_empty() {
            return;
        }
        if patch.clip.is_some() {
            if patch.clip != self.last_clip.0 {
                self.last_clip =
                    (patch.clip, self.stencils.through(patch.clip, self.from, self.to));
            }
            spans = spans.intersection(self.last_clip.1.clone());
        }
        self.found = std::mem::take(&mut self.found).union(spans);
    }
}

impl Patch {
    fn new(region: Region, item: &Item, height: usize, floors: &Floors) -> Option<Self> {
        let floor = item.group.and_then(|group| floors.get(&group).copied());
        let extent = Extent::new(region.bounds()?, height).held_by(floor);
        Some(Self { region, clip: item.clip, extent, floor: floor.unwrap_or(0) })
    }
}

/// The height at which each group begins.
type Floors = HashMap<usize, usize>;

fn floors(pile: &Pile, scene: &Scene) -> Floors {
    let mut floors = Floors::new();
    for Piled { item, height, .. } in pile.subjects() {
        let is_new = |group: &usize| !floors.contains_key(group);
        let begun = Vec::from_iter(scene.groups_from(item.group).take_while(is_new));
        floors.extend(begun.into_iter().map(|group| (group, height)));
    }
    floors
}

fn white_bands(
    placer: &mut Placer,
    pile: &Pile,
    floors: &Floors,
    outlines_fills: bool,
) -> Result<Vec<Patch>> {
    // A map may have thousands of white borders, and no line behind them.
    let (mut bands, mut has_lines) = (Vec::new(), false);
    for Piled { item, figure, height } in pile.subjects() {
        let is_lettering = placer.scene.figures.traits(figure).is_lettering;
        // An outline runs along the middle of its white border, and so does its neighbor's.
        let is_outlined = outlines_fills && item.fill.is_some();
        let line = item.line.as_ref().filter(|line| is_white(line.color));
        let Some(line) = line.filter(|_| !is_outlined && !is_lettering) else {
            has_lines |= is_outlined || is_lettering || item.line.is_some();
            continue;
        };
        if !has_lines || !line.is_opaque {
            continue;
        }
        let width = placer.band_width(line.width * placer.stroke_unit(item, figure) * placer.scale);
        let pieces = placer.dashes(item, figure, line)?;
        let pieces = pieces.map_or_else(|| placer.outlines(item, figure), Ok)?;
        let window = placer.page.inflate(width, width);
        for piece in pieces.iter().flat_map(|piece| geom::polyline_in_rect(piece, window)) {
            check_crossings(&Region::new(vec![piece.clone()], FillRule::NonZero))?;
            let rings = Vec::from_iter(Area::stroked(&piece, width, line.makes_dots).outlines());
            bands.extend(Patch::new(placer.area(&rings, FillRule::NonZero)?, item, height, floors));
        }
    }
    Ok(bands)
}

fn patches(placer: &mut Placer, pile: &Pile, floors: &Floors) -> Result<Vec<Patch>> {
    let mut patches = Vec::new();
    for Piled { item, figure, height } in pile.subjects() {
        if let Some(fill) = item.fill.filter(|fill| fill.is_opaque())
            && !placer.scene.figures.traits(figure).is_lettering
        {
            let outlines = placer.outlines(item, figure)?;
            let region = placer.area(&outlines, fill.rule)?;
            check_crossings(&region)?;
            patches.extend(Patch::new(region, item, height, floors));
        }
    }
    Ok(patches)
}

/// Gives each cover the foremost of the shapes behind it whose box holds its own, if that shape does.
fn find_holders(covers: &mut [Patch], cancel: &Cancel) -> Result<HashMap<usize, usize>> {
    let boxes = Vec::from_iter(covers.iter().map(|cover| cover.extent.rect()));
    let mut holders = HashMap::new();
    for index in 0..covers.len() {
        cancel.check()?;
        let mut behind = (0..index).rev().take(HOLDERS_ASKED);
        let Some(holder) = behind.find(|&it| boxes[it].contains_box(&boxes[index])) else {
            continue;
        };
        let (holder, cover) = (&covers[holder], &covers[index]);
        let hides_as_much =
            [None, cover.clip].contains(&holder.clip) && holder.floor <= cover.floor;
        if hides_as_much && holder.region.surrounds(&cover.region) {
            let height = holder.extent.height();
            holders.insert(cover.extent.height(), height);
            covers[index].extent = cover.extent.held_by(Some(height.max(cover.floor)));
        }
    }
    Ok(holders)
}

/// The part of `area` that a clip lets through, given [`Stencils::windows`].
pub(super) fn through(area: Area, clip: Option<usize>, windows: &[Area]) -> Area {
    match clip {
        Some(clip) => area.within([&windows[clip]]),
        None => area,
    }
}

impl RTreeObject for Patch {
    type Envelope = AABB<[f64; 4]>;

    fn envelope(&self) -> Self::Envelope {
        self.extent.0
    }
}
