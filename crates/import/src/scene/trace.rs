//! Decides what the pen draws for each figure of a scene.

use penwalk_art::fill::FillKind;
use penwalk_core::cancel::Cancel;
use penwalk_core::geom::{self, Point, Polyline, closed};
use penwalk_core::limits::Limit;
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::{Result, Warning};
use penwalk_core::sheet::pens::SourceLayer;
use penwalk_core::sheet::{Color, Stroke};

use super::choice::{FillChoices, Filling};
use super::clip_edges::ClipEdges;
use super::faces::Faces;
use super::layers::{LayerSorter, LineInk};
use super::notes::{Note, Notes};
use super::pile::{Pile, Piled};
use super::placer::{Placer, check_crossings};
use super::shade::{Shading, shade};
use super::stencil::Stencils;
use super::texts::TextBounds;
use super::tone::is_white;
use super::{Fill, Item, LineStyle, Scene};

/// Lines meant to lie on the page's edge miss it by less than this, through rounding.
const EDGE_SLACK_MM: f64 = 0.002;

/// No pen draws a line that looks like one this wide.
const WIDE_LINE_MM: f64 = 3.0;

#[derive(Clone, Debug)]
pub struct Tracing {
    /// The strokes come out this many times the file's size, and are accurate at that size.
    pub scale: f64,
    /// Without one, fills are outlined.
    pub filling: Option<Filling>,
    /// Whether to leave out what is behind filled shapes.
    pub hides: bool,
    /// Whether to make a layer for each color even if the file has layers.
    pub by_color: bool,
    /// The layers and the colors of fills that are to hide nothing of the others.
    pub apart: Vec<String>,
}

#[derive(Default)]
pub struct Traced {
    pub layers: Vec<SourceLayer>,
    /// How many shapes have a fill that is neither white nor the background.
    pub fills: usize,
    /// Whether the file itself says which pen draws each layer.
    pub names_pens: bool,
    /// The ground that its white lines are meant for, if it has both.
    pub paper: Option<Color>,
    pub warnings: Vec<Warning>,
}

/// What all the piles of a scene add to.
struct Findings<'s> {
    layers: LayerSorter<'s>,
    notes: Notes,
    is_cut_by_page: bool,
    fills: usize,
    hatch_lines: usize,
}

/// Traces one pile.
struct PileTracer<'a, 's> {
    pile: &'a Pile<'a>,
    placer: Placer<'a>,
    stencils: Stencils,
    clip_edges: ClipEdges,
    texts: TextBounds,
    choices: Option<&'a FillChoices<'a>>,
    /// What is yet to be drawn of it, if fills go by their tone.
    shading: Option<Shading>,
    shades_background: bool,
    has_dark_background: bool,
    found: &'a mut Findings<'s>,
}

/// Adds to `notes`, and leaves it to the caller to make warnings of them.
pub(super) fn trace(
    scene: &Scene,
    tracing: &Tracing,
    notes: &mut Notes,
    monitor: Monitor,
) -> Result<Traced> {
    let choices = tracing.filling.as_ref().map(|it| FillChoices::new(it, scene)).transpose()?;
    let mut findings = Findings {
        layers: LayerSorter::new(scene, tracing.by_color),
        notes: std::mem::take(notes),
        is_cut_by_page: false,
        fills: 0,
        hatch_lines: 0,
    };
    let piles = Vec::from_iter(Pile::all_in(scene, &tracing.apart));
    let (count, mut done) = (piles.iter().map(Pile::figure_count).sum::<usize>().max(1), 0.0);
    for pile in &piles {
        let share = pile.figure_count() as f64 / count as f64;
        PileTracer::new(scene, pile, tracing, choices.as_ref(), &mut findings, monitor.cancel)?
            .run(monitor.part(done, share))?;
        done += share;
    }
    let Findings { layers, notes: found, is_cut_by_page, fills, .. } = findings;
    *notes = found;
    if is_cut_by_page && !scene.has_neighbors {
        notes.add(Note::OffPage);
    }
    let layers = layers.finish();
    let paper = scene.ground.filter(|_| layers.iter().any(|it| it.layer.color.is_white_ink()));
    Ok(Traced { layers, fills, paper, ..Traced::default() })
}

/// A fill that covers the page stands for the paper. It is shaded all the same if it is alone, or
/// is dark and has white shapes or letters on it, which would otherwise be lost.
fn needs_background(pile: &Pile) -> bool {
    let mut colors = pile.items().filter_map(|item| Some(item.fill?.color));
    pile.figure_count() < 2
        || (colors.by_ref().find(|&it| !is_white(it)).is_some_and(is_dark) && colors.any(is_white))
}

fn is_dark(color: Color) -> bool {
    color.0.into_iter().map(u32::from).sum::<u32>() < 3 * 200
}

impl<'a, 's> PileTracer<'a, 's> {
    fn new(
        scene: &'a Scene,
        pile: &'a Pile<'a>,
        tracing: &Tracing,
        choices: Option<&'a FillChoices<'a>>,
        found: &'a mut Findings<'s>,
        cancel: &Cancel,
    ) -> Result<Self> {
        let goes_by_tone = tracing.filling.as_ref().is_some_and(Filling::goes_by_tone);
        let covers = if tracing.hides || goes_by_tone { pile } else { &Pile::default() };
        let outlines_fills = !goes_by_tone || choices.is_some_and(FillChoices::outlines_some);
        let mut placer = Placer::new(scene, tracing.scale);
        Ok(Self {
            pile,
            stencils: Stencils::new(&mut placer, covers, outlines_fills, cancel)?,
            clip_edges: ClipEdges::default(),
            texts: TextBounds::default(),
            placer,
            choices,
            shading: None,
            shades_background: goes_by_tone && needs_background(pile),
            has_dark_background: scene.ground.is_some_and(is_dark),
            found,
        })
    }

    fn run(mut self, monitor: Monitor) -> Result<()> {
        let by_tone = self.choices.filter(|choices| choices.filling.goes_by_tone());
        let shading_share = if by_tone.is_some() { 0.9 } else { 0.0 };
        if let Some(choices) = by_tone {
            self.shading = Some(self.shade(choices, monitor.part(0.0, shading_share))?);
        }
        let count = self.pile.figure_count();
        for (done, subject) in self.pile.subjects().enumerate() {
            monitor.cancel.check()?;
            if done % (count / 200 + 1) == 0 {
                monitor.tell(shading_share + (1.0 - shading_share) * done as f64 / count as f64);
            }
            if self.placer.scene.figures.traits(subject.figure).is_lettering {
                self.lettering(subject)?;
            } else {
                self.shape(subject)?;
            }
        }
        Ok(())
    }

    fn shade(&mut self, choices: &FillChoices, monitor: Monitor) -> Result<Shading> {
        let is_shaded = |item: &Item, outlines: &[Polyline]| {
            choices.kind(item) != FillKind::Outline && !self.is_paper(item, outlines)
        };
        let placer = Placer::for_shading(self.placer.scene, self.placer.scale);
        let faces =
            Faces::new(placer, self.pile, &self.stencils, choices, is_shaded, monitor.cancel)?;
        shade(&faces, choices, &mut self.found.notes, monitor)
    }

    fn is_paper(&self, item: &Item, outlines: &[Polyline]) -> bool {
        !self.shades_background
            && self.placer.covers_page(outlines)
            && self.stencils.spares(item.clip, self.placer.page)
    }

    /// Whether white is shown by leaving the paper bare among shaded fills.
    fn spares_white(&self) -> bool {
        self.shading.is_some() && !self.has_dark_background
    }

    fn lettering(&mut self, subject: Piled) -> Result<()> {
        let Some(color) = subject.item.letter_color() else {
            if !self.spares_white() || self.choices.is_some_and(FillChoices::outlines_some) {
                self.found.notes.add(Note::WhiteText);
            }
            return Ok(());
        };
        let lines = self.placer.outlines(subject.item, subject.figure)?;
        let ink = LineInk::plain(color);
        if !self.straddles_the_edge(subject) {
            return lines.into_iter().try_for_each(|line| self.draw(subject, ink, line));
        }
        // Half a name is worse than none. The text stays whole, to be fitted, cropped or refused.
        let (stencils, layers) = (&self.stencils, &mut self.found.layers);
        let mut keep = |piece| Stroke::new(piece).map_or(Ok(()), |it| layers.add(subject, ink, it));
        let visible = |from, to| stencils.visible(None, subject.height, from, to);
        for mut line in lines {
            line.dedup();
            geom::cut(&line, visible, &mut keep)?;
        }
        Ok(())
    }

    /// Whether its text lies partly on the page and partly off, with no clip but one round the page.
    fn straddles_the_edge(&mut self, Piled { item, figure, .. }: Piled) -> bool {
        let Placer { scene, scale, page, .. } = self.placer;
        let bounds = self.texts.of(&scene.figures, figure, &item.transform);
        let window = page.inflate(EDGE_SLACK_MM, EDGE_SLACK_MM);
        bounds.map(|bounds| bounds.scale(scale, scale)).is_some_and(|text| {
            let is_on_it =
                window.contains_inclusive(text.min) && window.contains_inclusive(text.max);
            !is_on_it && window.intersects(&text) && self.stencils.spares(item.clip, page)
        })
    }

    fn shape(&mut self, subject: Piled) -> Result<()> {
        let Piled { item, figure, height } = subject;
        let outlines = self.placer.outlines(item, figure)?;
        let fill = item.fill.filter(|_| outlines.iter().any(encloses_area));
        // A white border only sets a fill off from its neighbors; on white paper the fill is the shape.
        let is_bare = |line: &LineStyle| {
            is_white(line.color)
                && (self.spares_white() || fill.is_some() && !self.has_dark_background)
        };
        let line = item.line.as_ref().filter(|line| !is_bare(line));
        let mut fill = fill.filter(|&fill| self.is_inked(item, fill, &outlines));
        self.found.fills += usize::from(fill.is_some());
        if let (Some(shading), Some(choices)) = (&mut self.shading, self.choices) {
            let window = self.placer.page.inflate(EDGE_SLACK_MM, EDGE_SLACK_MM);
            let mut strays =
                outlines.iter().flatten().filter(|&&at| !window.contains_inclusive(at));
            self.found.is_cut_by_page |= fill.is_some()
                && !self.placer.covers_page(&outlines)
                && strays.any(|&at| !self.stencils.through(item.clip, at, at).is_empty());
            fill = fill.filter(|_| choices.kind(item) == FillKind::Outline);
            for (color, lines) in shading.remove(&height).unwrap_or_default() {
                let mut strokes = lines.into_iter().filter_map(Stroke::new);
                strokes
                    .try_for_each(|it| self.found.layers.add(subject, LineInk::plain(color), it))?;
            }
        } else if let Some(fill) = fill {
            self.hatch(subject, fill, &outlines)?;
        }
        match (line, fill) {
            (Some(line), _) => self.line(subject, line, outlines),
            (None, Some(fill)) => self.outline(subject, fill, outlines),
            (None, None) => Ok(()),
        }
    }

    /// False, with a note, for fills that stand for the paper.
    fn is_inked(&mut self, item: &Item, fill: Fill, outlines: &[Polyline]) -> bool {
        if self.is_paper(item, outlines) {
            self.has_dark_background =
                fill.is_opaque() && item.group.is_none() && is_dark(fill.color);
            self.found.notes.add(if is_white(fill.color) {
                Note::WhiteBackground
            } else {
                Note::Background
            });
            return false;
        }
        if is_white(fill.color) && !self.spares_white() {
            self.found.notes.add(if self.stencils.hides_anything() {
                Note::WhiteFill
            } else {
                Note::WhiteCover
            });
        }
        !is_white(fill.color)
    }

    fn line(&mut self, subject: Piled, line: &LineStyle, outlines: Vec<Polyline>) -> Result<()> {
        let width_mm = line.width * self.placer.stroke_unit(subject.item, subject.figure);
        let pieces = match self.placer.dashes(subject.item, subject.figure, line)? {
            Some(dashes) => dashes,
            None => outlines,
        };
        let is_dot = |points: &[Point]| points.iter().all(|&at| at == points[0]);
        if width_mm > WIDE_LINE_MM && !pieces.is_empty() {
            self.found.notes.add(Note::WideLine);
        }
        if is_white(line.color) && !pieces.is_empty() && self.placer.scene.ground.is_none() {
            self.found.notes.add(Note::WhiteLine(line.color));
        }
        let ink = LineInk { color: line.color, width_mm: Some(width_mm) };
        let mut pieces = pieces.into_iter().filter(|piece| line.makes_dots || !is_dot(piece));
        pieces.try_for_each(|piece| self.draw(subject, ink, piece))
    }

    fn outline(&mut self, subject: Piled, fill: Fill, outlines: Vec<Polyline>) -> Result<()> {
        let (ink, clip) = (LineInk::plain(fill.color), subject.item.clip);
        let mut rings: Vec<_> =
            outlines.iter().filter(|it| encloses_area(it)).map(|it| closed(it)).collect();
        let (stencils, page) = (&self.stencils, self.placer.page);
        let bounds = geom::bounds(rings.iter().flatten().copied()).unwrap_or_default();
        // What the page cuts stays open, and a clip round the page is no different.
        if let Some(clip) = clip
            && ClipEdges::may_cut(stencils, clip, bounds)
            && !stencils.spares(Some(clip), page)
        {
            let area = self.placer.area(&outlines, fill.rule)?;
            check_crossings(&area)?;
            rings.extend(self.clip_edges.across(stencils, clip, &area));
        }
        rings.into_iter().try_for_each(|ring| self.draw(subject, ink, ring))
    }

    fn hatch(&mut self, subject: Piled, fill: Fill, outlines: &[Polyline]) -> Result<()> {
        let Some(choices) = self.choices else { return Ok(()) };
        let (spacing, angles) = (choices.filling.spacing_mm, choices.angles(subject.item));
        let area = self.placer.area(outlines, fill.rule)?;
        for degrees in angles {
            let lines = geom::hatch(&area, spacing, degrees).ok_or(Limit::HatchLines)?;
            self.found.hatch_lines += lines.len();
            Limit::HatchLines.check(self.found.hatch_lines)?;
            lines
                .into_iter()
                .try_for_each(|it| self.draw(subject, LineInk::plain(fill.color), it.into()))?;
        }
        Ok(())
    }

    /// Draws what the page, the clips and the shapes in front leave of a polyline.
    fn draw(&mut self, subject: Piled, ink: LineInk, mut points: Vec<Point>) -> Result<()> {
        points.dedup();
        let Piled { item, height, .. } = subject;
        let (page, stencils, layers) = (self.placer.page, &self.stencils, &mut self.found.layers);
        let mut keep = |mut piece: Vec<Point>| {
            piece.iter_mut().for_each(|at| *at = at.clamp(page.min, page.max));
            Stroke::new(piece).map_or(Ok(()), |stroke| layers.add(subject, ink, stroke))
        };
        let mut cut = |piece: Vec<Point>| {
            if item.clip.is_none() && !stencils.hides_anything() {
                return keep(piece);
            }
            geom::cut(&piece, |from, to| stencils.visible(item.clip, height, from, to), &mut keep)
        };
        let window = page.inflate(EDGE_SLACK_MM, EDGE_SLACK_MM);
        let is_off_page = |at: &Point| !window.contains_inclusive(*at);
        if !points.iter().any(is_off_page) {
            return Ok(cut(points)?);
        }
        let mut strays = points.iter().filter(|at| is_off_page(at));
        self.found.is_cut_by_page |=
            strays.any(|&at| !stencils.through(item.clip, at, at).is_empty());
        let pieces = geom::polyline_in_rect(&points, window).into_iter();
        // A line that only touches the page leaves no dot there.
        Ok(pieces
            .filter(|piece| geom::path_length(piece) > 4.0 * EDGE_SLACK_MM)
            .try_for_each(cut)?)
    }
}

/// False for a subpath that lies along one straight line, which a fill leaves invisible.
fn encloses_area(outline: &Polyline) -> bool {
    let first = outline[0];
    let mut offsets = outline.iter().filter_map(|&at| (at - first).try_normalize());
    offsets.next().is_some_and(|along| offsets.any(|other| along.cross(other).abs() > 1e-9))
}
