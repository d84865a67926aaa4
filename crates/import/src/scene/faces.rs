//! Divides what shows of a scene's fills into faces, each of one tone.

use std::sync::OnceLock;

use penwalk_core::cancel::Cancel;
use penwalk_core::geom::{self, Area, FillRule, Polyline, Rect, Region};
use penwalk_core::limits::Limit;
use penwalk_core::parallel;
use penwalk_core::problem::Result;
use penwalk_core::sheet::Color;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use super::choice::FillChoices;
use super::light::Sight;
use super::pile::{Pile, Piled};
use super::placer::{Placer, check_crossings};
use super::stack::Extent;
use super::stencil::{Stencils, through};
use super::tone::{InkShare, Palette, darkness, is_white};
use super::{Fill, Item, Scene};

/// Less than this share of the paper is not worth a line.
const FAINTEST: f64 = 0.015;

/// A line is kept clear of a fill that is darker by this much.
const CONTRAST: f64 = 0.15;

/// Under more translucent shapes than this, on average, faces would be too small to shade.
const DEEPEST_GLAZE: f64 = 5.0;

/// So many coats are parted exactly, however they overlap.
const FEW_COATS: usize = 12;

/// The overlay keeps all crossings in memory, so it is given only so many shapes at a time.
const LARGEST_BATCH: usize = 256;

/// One filled figure, cut to its clip and the page.
pub(super) struct Coat<'a> {
    pub(super) item: &'a Item,
    pub(super) height: usize,
    pub(super) area: Area,
    /// Whether its stroke, if it has one, runs all round the area.
    pub(super) is_ringed: bool,
    fill: Fill,
    /// `None` if it takes no ink.
    tone: Option<InkShare>,
}

impl Coat<'_> {
    fn is_opaque(&self) -> bool {
        self.fill.is_opaque() && self.item.group.is_none()
    }
}

/// A line or a letter that shading must keep clear of, or it would be lost.
struct Clearing {
    line: Polyline,
    width: f64,
    has_caps: bool,
    clip: Option<usize>,
    /// It clears only tones that are darker than this.
    threshold: f64,
    band: OnceLock<Area>,
}

/// An area, and the inks that shade it, each with the number of the coat that it is for.
pub(super) struct ShadedArea {
    pub(super) area: Area,
    pub(super) tones: Vec<(usize, InkShare)>,
}

/// What shows at one place, gathered from the front.
#[derive(Clone)]
struct Showing {
    tones: Vec<(usize, InkShare)>,
    sight: Sight,
}

type ExtentTree = RTree<GeomWithData<Rectangle<[f64; 4]>, usize>>;

pub(super) struct Faces<'a> {
    scene: &'a Scene,
    /// From the back.
    pub(super) coats: Vec<Coat<'a>>,
    coat_index: ExtentTree,
    clearings: Vec<Clearing>,
    clearing_index: ExtentTree,
    /// What each of the scene's clips lets through.
    windows: Vec<Area>,
}

impl<'a> Faces<'a> {
    /// `is_shaded` says whether the fill of an item's figure, given by its outlines, is to get ink.
    pub(super) fn new(
        mut placer: Placer<'a>,
        pile: &Pile<'a>,
        stencils: &Stencils,
        choices: &FillChoices,
        is_shaded: impl Fn(&Item, &[Polyline]) -> bool,
        cancel: &Cancel,
    ) -> Result<Self> {
        let (scene, windows) = (placer.scene, stencils.windows());
        let mut palette = Palette::new(&choices.filling.pens, pile.items().flat_map(Item::colors));
        let (mut regions, mut clearings, mut extents) = (Vec::new(), Vec::new(), Vec::new());
        for Piled { item, figure, height } in pile.subjects() {
            cancel.check()?;
            let outlines = placer.outlines(item, figure)?;
            if let Some(fill) = item.fill.filter(|_| !scene.figures.traits(figure).is_lettering) {
                let rings = outlines.iter().map(|it| geom::ring_in_rect(it.clone(), placer.page));
                let region = placer.area(&Vec::from_iter(rings), fill.rule)?;
                check_crossings(&region)?;
                let tone = is_shaded(item, &outlines).then(|| palette.tone(fill.color)).flatten();
                let is_ringed = outlines.iter().all(|it| it.first() == it.last())
                    && outlines.iter().flatten().all(|&at| placer.page.contains_inclusive(at));
                let area = Area::default();
                regions.push((region, Coat { item, height, area, is_ringed, fill, tone }));
            }
            let is_behind = item.line.as_ref().is_some_and(|line| line.is_behind);
            let Some(height) = height.checked_sub(is_behind.into()) else { continue };
            for clearing in clearings_of(&mut placer, item, figure, outlines, choices)? {
                let bounds = geom::bounds(clearing.line.iter().copied()).unwrap_or_default();
                extents.push(Extent::new(bounds.inflate(clearing.width, clearing.width), height));
                clearings.push(clearing);
                Limit::ShadedPoints.check(clearings.len())?;
            }
        }
        let cut = |(region, coat): (Region, Coat<'a>)| {
            let whole = Area::of(&region);
            let size = whole.size();
            let area = through(whole, coat.item.clip, &windows);
            let is_ringed = coat.is_ringed && area.size() > size * (1.0 - 1e-6);
            Some(Coat { area, is_ringed, ..coat }).filter(|coat| !coat.area.is_empty())
        };
        let coats = Vec::from_iter(parallel::map(regions, cut).into_iter().flatten());
        let extent = |coat: &Coat| {
            Extent::new(coat.area.bounds(), coat.height).held_by(stencils.holder(coat.height))
        };
        let (coat_index, clearing_index) = (index(coats.iter().map(extent)), index(extents));
        Ok(Self { scene, coats, coat_index, clearings, clearing_index, windows })
    }

    /// The faces in which a coat is the foremost.
    pub(super) fn of(&self, number: usize, cancel: &Cancel) -> Result<Vec<ShadedArea>> {
        let coat = &self.coats[number];
        if coat.tone.is_none() && coat.is_opaque() {
            return Ok(Vec::new());
        }
        let above = find(&self.coat_index, Extent::above(coat.area.bounds(), coat.height));
        let above = Vec::from_iter(above.into_iter().rev().map(|it| &self.coats[it].area));
        let shown = subtract(coat.area.clone(), &above, cancel)?;
        let mut mix = Showing { tones: Vec::new(), sight: Sight::CLEAR };
        self.add(&mut mix, number, 1.0);
        let mut below = Vec::new();
        if !mix.sight.is_blocked() && !shown.is_empty() {
            below = find(&self.coat_index, Extent::below(shown.bounds(), coat.height));
            below.reverse();
        }
        let mut faces = Vec::new();
        self.divide(shown, mix, &below, &mut faces, cancel)?;
        faces.into_iter().map(|face| self.cleared(face, cancel)).collect()
    }

    /// Parts `area` by the coats `below` that show through it, which are listed from the front.
    fn divide(
        &self,
        area: Area,
        mut mix: Showing,
        below: &[usize],
        faces: &mut Vec<ShadedArea>,
        cancel: &Cancel,
    ) -> Result<()> {
        if area.is_empty() {
            return Ok(());
        }
        let is_near = |coat: &usize| {
            self.coats[*coat].area.bounds().intersects(&area.bounds()) && self.shows(&mix, *coat)
        };
        let mut below = Vec::from_iter(below.iter().copied().filter(is_near));
        if below.len() > FEW_COATS && self.glaze_depth(area.bounds(), &below) > DEEPEST_GLAZE {
            self.blur(&area, &mut mix, &std::mem::take(&mut below));
        }
        let areas = Vec::from_iter(below.iter().map(|&coat| &self.coats[coat].area));
        for (place, &coat) in below.iter().enumerate() {
            let part = subtract(areas[place].within([&area]), &areas[..place], cancel)?;
            let mut mix = mix.clone();
            self.add(&mut mix, coat, 1.0);
            self.divide(part, mix, &below[place + 1..], faces, cancel)?;
        }
        mix.tones.retain(|(_, tone)| tone.coverage >= FAINTEST);
        if !mix.tones.is_empty() {
            faces.push(ShadedArea { area: subtract(area, &areas, cancel)?, tones: mix.tones });
        }
        Ok(())
    }

    /// About how many translucent coats lie on a point of `window`.
    fn glaze_depth(&self, window: Rect, coats: &[usize]) -> f64 {
        let glazes = coats.iter().map(|&it| &self.coats[it]).filter(|it| !it.is_opaque());
        let overlaps = glazes.filter_map(|coat| coat.area.bounds().intersection(&window));
        overlaps.map(|overlap| overlap.area()).sum::<f64>() / window.area()
    }

    /// Spreads each coat evenly over all of `area`.
    fn blur(&self, area: &Area, mix: &mut Showing, below: &[usize]) {
        let size = area.size();
        for &coat in below {
            if size > 0.0 && self.shows(mix, coat) {
                self.add(mix, coat, (area.within([&self.coats[coat].area]).size() / size).min(1.0));
            }
        }
    }

    fn shows(&self, mix: &Showing, coat: usize) -> bool {
        mix.sight.clone().reach(self.coats[coat].item.group, self.scene) > FAINTEST
    }

    /// Puts a coat behind the mix, on this `share` of its area.
    fn add(&self, mix: &mut Showing, number: usize, share: f64) {
        let Coat { item, fill, tone, .. } = self.coats[number];
        let (opacity, shown) = (fill.opacity * share, mix.sight.reach(item.group, self.scene));
        if let Some(InkShare { ink, coverage }) = tone {
            let coverage = coverage * opacity * shown;
            let is_alike = |(coat, tone): &&mut (usize, InkShare)| {
                tone.ink == ink && self.coats[*coat].item.layer == item.layer
            };
            match mix.tones.iter_mut().find(is_alike) {
                Some((coat, known)) => {
                    // The coat that gives most of the ink says what kind it is, and what clears it.
                    if coverage > known.coverage {
                        *coat = number;
                    }
                    known.coverage = (known.coverage + coverage).min(1.0);
                }
                None => mix.tones.push((number, InkShare { ink, coverage })),
            }
        }
        if !fill.is_blended {
            mix.sight.dim(opacity);
        }
    }

    fn cleared(&self, face: ShadedArea, cancel: &Cancel) -> Result<ShadedArea> {
        let ShadedArea { area, tones } = face;
        let dark: f64 = tones.iter().map(|(_, tone)| tone.coverage * darkness(tone.ink)).sum();
        let lowest = tones.iter().map(|&(coat, _)| self.coats[coat].height).min().unwrap_or(0);
        let near = find(&self.clearing_index, Extent::level_or_above(area.bounds(), lowest));
        let near = near.into_iter().map(|it| &self.clearings[it]);
        let bands = Vec::from_iter(near.filter(|it| dark > it.threshold).map(|it| {
            let band = || Area::stroked(&it.line, it.width, it.has_caps);
            it.band.get_or_init(|| through(band(), it.clip, &self.windows))
        }));
        Ok(ShadedArea { area: subtract(area, &bands, cancel)?, tones })
    }
}

fn clearings_of(
    placer: &mut Placer,
    item: &Item,
    figure: usize,
    outlines: Vec<Polyline>,
    choices: &FillChoices,
) -> Result<Vec<Clearing>> {
    let pen_width = choices.filling.pen_width_mm;
    let threshold = |color: Color| {
        if is_white(color) { 0.0 } else { darkness(choices.pen_for(color)) + CONTRAST }
    };
    let traits = placer.scene.figures.traits(figure);
    let unit = placer.stroke_unit(item, figure) * placer.scale;
    let (lines, width, threshold) = match &item.line {
        _ if traits.is_lettering => {
            let stem = f64::from(traits.stem_width) * unit;
            // Letters that are drawn stand in a bare patch, so that they can be read on any tone.
            let breadth = if item.letter_color().is_some() { 4.5 } else { 1.0 };
            (outlines, breadth * stem.max(pen_width), 0.0)
        }
        Some(line) if threshold(line.color) < 1.0 => {
            let lines = placer.dashes(item, figure, line)?.unwrap_or(outlines);
            let least = if is_white(line.color) { 0.0 } else { pen_width };
            (lines, (line.width * unit).max(least), threshold(line.color))
        }
        _ => return Ok(Vec::new()),
    };
    let width = placer.band_width(width);
    let window = placer.page.inflate(width, width);
    let has_caps = traits.is_lettering || item.line.as_ref().is_some_and(|line| line.makes_dots);
    let clearing = |line: Polyline| {
        check_crossings(&Region::new(vec![line.clone()], FillRule::NonZero))?;
        Ok(Clearing { line, width, has_caps, clip: item.clip, threshold, band: OnceLock::new() })
    };
    lines.iter().flat_map(|line| geom::polyline_in_rect(line, window)).map(clearing).collect()
}

/// In growing batches, since in a pile the first few often leave nothing.
fn subtract(mut area: Area, others: &[&Area], cancel: &Cancel) -> Result<Area> {
    let (mut others, mut batch) = (others.iter().copied(), 8);
    while !area.is_empty() && others.len() > 0 {
        cancel.check()?;
        let bounds = area.bounds();
        let near = others.by_ref().filter(|other| other.bounds().intersects(&bounds));
        area = area.without(near.take(batch));
        Limit::AreaPoints.check(area.rings().map(Vec::len).sum())?;
        batch = LARGEST_BATCH.min(2 * batch);
    }
    Ok(area)
}

fn index(extents: impl IntoIterator<Item = Extent>) -> ExtentTree {
    let entry = |(number, extent): (usize, Extent)| GeomWithData::new(extent.0.into(), number);
    RTree::bulk_load(extents.into_iter().enumerate().map(entry).collect())
}

/// From the back.
fn find(index: &ExtentTree, wanted: Extent) -> Vec<usize> {
    let mut found =
        Vec::from_iter(index.locate_in_envelope_intersecting(&wanted.0).map(|it| it.data));
    found.sort_unstable();
    found
}
