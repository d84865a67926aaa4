//! Works out where a plot must stop for the user: for pens, for ink and for paper.

use penwalk_core::geom;
use penwalk_core::sheet::Layer;

use super::ink_load::overlapping_pieces;
use super::{BedPoint, JobPen, Step, Stop};

/// A dot takes as much ink from a brush as a line of this length.
pub(super) const DOT_MM: f64 = 1.0;

pub(super) struct Steps {
    steps: Vec<Step>,
    /// The number of the pen in each stall. A lone holder starts with whichever pen comes first.
    stalls: Vec<Option<u32>>,
    reink_mm: f64,
    ink_left_mm: f64,
    well: Option<BedPoint>,
    last_pen: Option<u32>,
}

impl Steps {
    pub(super) fn new(stalls: u32, reink_mm: Option<f64>, well: Option<BedPoint>) -> Self {
        let reink_mm = reink_mm.unwrap_or(f64::INFINITY);
        let stalls = (1..=stalls).map(|number| (stalls > 1).then_some(number)).collect();
        Self { steps: Vec::new(), stalls, reink_mm, ink_left_mm: reink_mm, well, last_pen: None }
    }

    pub(super) fn change_paper(&mut self, sheet: usize, sheets: usize) {
        self.steps.push(Step::Stop(Stop::ChangePaper { sheet, sheets }));
    }

    pub(super) fn take_pen(&mut self, layer: &Layer) {
        let index = layer.pen.saturating_sub(1) as usize % self.stalls.len();
        let pen = JobPen {
            number: layer.pen,
            stall: index as u32 + 1,
            layer: layer.name.clone(),
            color: layer.color.0,
            width_mm: layer.width_mm,
            speed: layer.speed,
            down: layer.control.pen_down,
        };
        if self.stalls[index].replace(layer.pen).is_some_and(|held| held != layer.pen) {
            self.steps.push(Step::Stop(Stop::ChangePen(pen.clone())));
            self.ink_left_mm = self.reink_mm;
        }
        // A stop before anything is drawn, or right after another, would only be in the way.
        if layer.control.stops && !matches!(self.steps.last(), None | Some(Step::Stop(_))) {
            self.steps.push(Step::Stop(Stop::Layer { name: layer.name.clone() }));
        }
        // A brush is dry when it is new, and after any stop.
        let is_new = self.last_pen.replace(layer.pen) != Some(layer.pen);
        let has_rested =
            layer.control.wait_seconds > 0.0 || matches!(self.steps.last(), Some(Step::Stop(_)));
        if self.well.is_some() && (is_new || has_rested) {
            self.ink_left_mm = f64::NEG_INFINITY;
        }
        self.steps.push(Step::Pen(pen));
        let wait = layer.control.wait_seconds;
        self.steps.extend((wait > 0.0).then_some(Step::Wait(wait)));
    }

    pub(super) fn draw(&mut self, points: Vec<BedPoint>) {
        let Some(well) = self.well else { return self.draw_with_stops(points) };
        for piece in overlapping_pieces(points, self.reink_mm) {
            let mm = geom::path_length(&piece).max(DOT_MM);
            if mm > self.ink_left_mm {
                self.steps.push(Step::Dip(well.to_array()));
                self.ink_left_mm = self.reink_mm;
            }
            self.ink_left_mm -= mm;
            self.steps.push(Step::Stroke(piece));
        }
    }

    fn draw_with_stops(&mut self, points: Vec<BedPoint>) {
        let mut piece: Vec<BedPoint> = Vec::with_capacity(points.len());
        for to in points {
            while let Some(&from) = piece.last()
                && from.distance_to(to) > self.ink_left_mm + 1e-6
            {
                let dry_at = from.lerp(to, self.ink_left_mm.max(0.0) / from.distance_to(to));
                if self.ink_left_mm > 1e-6 {
                    piece.push(dry_at);
                }
                let mut drawn = std::mem::replace(&mut piece, vec![dry_at]);
                drawn.shrink_to_fit();
                self.steps.extend((drawn.len() > 1).then_some(Step::Stroke(drawn)));
                self.steps.push(Step::Stop(Stop::Reink));
                self.ink_left_mm = self.reink_mm;
            }
            self.ink_left_mm -= piece.last().map_or(0.0, |from| from.distance_to(to));
            piece.push(to);
        }
        self.steps.push(Step::Stroke(piece));
    }

    pub(super) fn finish(mut self) -> Vec<Step> {
        self.steps.shrink_to_fit();
        self.steps
    }
}
