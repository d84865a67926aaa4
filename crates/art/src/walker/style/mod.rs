//! How a figure is drawn. Every style gives plain strokes that any plotter can follow.

mod checker;
mod track;
mod weave;

use std::f64::consts::SQRT_2;
use std::ops::Range;

use penwalk_core::geom::{self, FillRule, Point, Region, Transform};
use penwalk_core::problem::{Error, ErrorKind, Result, message};
use penwalk_core::sheet::{Bulk, Color, Layer, Stroke};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Figure;
use super::lattice::{Lattice, Spot};
use track::Track;

/// In steps.
const RIBBON_HALF_WIDTH: f64 = 0.2;
const HATCH_DEGREES: f64 = 45.0;

/// A way of drawing a doodle's line. They can be combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Touch {
    /// Round the corners
    Rounded,
    /// Go over and under by turns at crossings
    Weave,
    /// Weave a rounded band of two lines
    Ribbon,
    /// Hatch every other region with one more pen
    Checker,
}

pub struct Style {
    pub touches: Vec<Touch>,
    /// How many pens share the line, each taking an equal length.
    pub pens: u32,
    /// The color of each pen, as far as it is known.
    pub colors: Vec<Color>,
    pub pen_width_mm: f64,
}

impl Style {
    fn has(&self, touch: Touch) -> bool {
        self.touches.contains(&touch)
    }

    /// How far ink may lie outside the lattice line, in steps.
    pub fn overhang(&self) -> f64 {
        if self.has(Touch::Ribbon) { RIBBON_HALF_WIDTH } else { 0.0 }
    }

    fn is_rounded(&self) -> bool {
        self.has(Touch::Rounded) || self.has(Touch::Ribbon)
    }

    /// Refuses a line with so many corners, if this style would make too much of it.
    pub fn check_size(&self, corners: usize, step_mm: f64) -> Result<()> {
        // The checker's regions take as much memory as three more lines.
        let lines = 1 + u8::from(self.has(Touch::Ribbon)) + 3 * u8::from(self.has(Touch::Checker));
        let each = f64::from(lines) * track::marks_to_a_corner(step_mm, self.is_rounded());
        let remedy = message!("give a larger [pitch], a smaller [paper] or a plainer [style]");
        Bulk { points: (corners as f64 * each) as usize, strokes: 0 }
            .check(message!("in this [style], the doodle"), remedy)
    }

    /// One layer for each pen, even if it has nothing to draw.
    pub fn draw(&self, figure: &Figure, placement: &Transform) -> Result<Vec<Layer>> {
        let step_mm = placement.m11;
        self.check_size(figure.moves(), step_mm)?;
        let track = |line: &[Spot]| {
            let place = |&spot| placement.transform_point(figure.lattice.position(spot));
            Track::new(&line.iter().map(place).collect::<Vec<_>>(), step_mm, self.is_rounded())
        };
        let lines = || figure.lines.iter().filter(|line| line.len() > 1);
        let tracks: Vec<Track> = lines().map(|line| track(line)).collect();
        let mut layers = self.line_layers(figure, &tracks, step_mm);
        if self.has(Touch::Checker) {
            let outlines = lines().map(|line| track(&checker::closed(line)));
            let rings =
                outlines.map(|outline| outline.stretch(0.0..outline.steps(), 0.0)).collect();
            let spacing = (step_mm / 6.0).max(1.5 * self.pen_width_mm);
            let hatching =
                geom::hatch(&Region::new(rings, FillRule::EvenOdd), spacing, HATCH_DEGREES)
                    .ok_or_else(|| {
                        Error::new(
                            ErrorKind::TooLarge,
                            "the checker style would take millions of lines",
                        )
                        .with_remedy(message!("give a larger [pitch]"))
                    })?;
            // Hatching stops where it touches the line, or it would smear into it.
            let short_by =
                (SQRT_2 * (self.overhang() * step_mm + self.pen_width_mm)).min(0.4 * step_mm);
            let shortened = |[from, to]: [Point; 2]| {
                let part = short_by / from.distance_to(to);
                (part < 0.5).then(|| Stroke::line(from.lerp(to, part), to.lerp(from, part)))
            };
            let strokes = hatching.into_iter().filter_map(shortened).collect();
            layers.push(self.layer("checker", self.pens + 1, strokes));
        }
        Ok(layers)
    }

    fn line_layers(&self, figure: &Figure, tracks: &[Track], step_mm: f64) -> Vec<Layer> {
        let is_woven = self.has(Touch::Weave) || self.has(Touch::Ribbon);
        let underpasses = if is_woven { weave::underpasses(figure) } else { Vec::new() };
        let half_width_mm = self.overhang() * step_mm;
        let offsets =
            if half_width_mm > 0.0 { vec![-half_width_mm, half_width_mm] } else { vec![0.0] };
        let gap = self.half_gap(figure.lattice, step_mm);
        let share = tracks.iter().map(Track::steps).sum::<f64>() / f64::from(self.pens);

        let layer = |pen: u32| {
            let (mut strokes, mut passed) = (Vec::new(), 0.0);
            for (index, track) in tracks.iter().enumerate() {
                // Pens change at a corner or another lattice point.
                let [from, to] =
                    [pen - 1, pen].map(|pens| (f64::from(pens) * share).round() - passed);
                let unders = underpasses.get(index).map_or(&[][..], Vec::as_slice);
                for stretch in visible_stretches(track.steps(), unders, gap) {
                    let stretch = stretch.start.max(from)..stretch.end.min(to);
                    let sides = offsets.iter().filter(|_| !stretch.is_empty());
                    strokes.extend(
                        sides.filter_map(|&mm| Stroke::new(track.stretch(stretch.clone(), mm))),
                    );
                }
                passed += track.steps();
            }
            let name = if self.pens == 1 { "doodle".into() } else { format!("doodle, part {pen}") };
            self.layer(&name, pen, strokes)
        };
        (1..=self.pens).map(layer).collect()
    }

    /// How far short of a crossing a line that passes under stops, in steps.
    fn half_gap(&self, lattice: Lattice, step_mm: f64) -> f64 {
        let gap = match (self.has(Touch::Ribbon), lattice) {
            (true, Lattice::Square) => RIBBON_HALF_WIDTH,
            // Bands that cross at a slant overlap for longer.
            (true, Lattice::Triangular) => RIBBON_HALF_WIDTH * 1.75,
            (false, _) => (1.75 * self.pen_width_mm / step_mm).max(0.22),
        };
        gap.min(0.45)
    }

    fn layer(&self, name: &str, pen: u32, strokes: Vec<Stroke>) -> Layer {
        let color = self.colors.get(pen as usize - 1).copied().unwrap_or(Color::of_pen(pen));
        Layer { width_mm: self.pen_width_mm, ..Layer::new(name, pen, color, strokes) }
    }
}

fn visible_stretches(
    steps: f64,
    underpasses: &[usize],
    gap: f64,
) -> impl Iterator<Item = Range<f64>> {
    let unders = move |shift: f64| underpasses.iter().map(move |&under| under as f64 + shift);
    // The last point of a closed line is also its first.
    let first = if unders(0.0).next_back() == Some(steps) { gap } else { 0.0 };
    [first]
        .into_iter()
        .chain(unders(gap))
        .zip(unders(-gap).chain([steps]))
        .map(|(from, to)| from..to)
}
