//! A picture in its place, drawn in one style as finely as there is time for.

use penwalk_art::photo::{PenLines, PhotoStyle, PlacedPhoto, Renderer};
use penwalk_core::geom::{Point, Transform, vector};
use penwalk_core::monitor::Monitor;
use penwalk_core::motion::{Model, Totals};
use penwalk_core::problem::Result;
use penwalk_core::sheet::{Layer, Page, Sheet};

use super::pitch::PitchSearch;
use crate::pipeline::deadline::Deadline;
use crate::pipeline::report::{Reporter, Stage};
use crate::request::PhotoPen;

/// A doodle's time is first estimated from a miniature with about this many points for each pen.
const MINIATURE_POINTS: f64 = 12_000.0;
/// With fewer lattice points along its shorter side, a picture is no longer one.
const FEWEST_POINTS_ACROSS: f64 = 24.0;
/// The other styles give up ink rather than points, and go on to this many pen widths on any paper.
const COARSEST_PEN_WIDTHS: f64 = 60.0;
/// About what the optimizer leaves of a hop, as a share of the strokes' mean distance.
const HOP_SHARE: f64 = 0.55;

pub(super) struct Rendering {
    pub(super) style: PhotoStyle,
    pub(super) pitch: f64,
    pub(super) sheet: Sheet,
    /// What else is known of each pen's lines.
    pub(super) lines: Vec<PenLines>,
}

/// All that is settled but the style and the pitch.
pub(super) struct PhotoSetup<'a> {
    pub(super) page: Page,
    pub(super) renderer: Renderer<'a>,
    pub(super) pens: &'a [PhotoPen],
    pub(super) model: Model,
    pub(super) report: &'a Reporter<'a>,
}

impl PhotoSetup<'_> {
    pub(super) fn draw(&self, style: PhotoStyle, pitch: f64) -> Result<Rendering> {
        let stage = if style == PhotoStyle::Doodle { Stage::Growing } else { Stage::Tracing };
        self.report.during(stage, |monitor| self.draw_with(&self.renderer, style, pitch, monitor))
    }

    fn draw_with(
        &self,
        renderer: &Renderer,
        style: PhotoStyle,
        pitch: f64,
        monitor: Monitor,
    ) -> Result<Rendering> {
        let mut lines = renderer.draw(style, pitch, monitor)?;
        let layers = self.pens.iter().zip(&mut lines).map(|(pen, lines)| Layer {
            width_mm: renderer.materials.pen_width,
            ..Layer::new(&pen.name, pen.number, pen.color, std::mem::take(&mut lines.strokes))
        });
        let layers = layers.filter(|layer| !layer.strokes.is_empty()).collect();
        Ok(Rendering { style, pitch, sheet: Sheet { page: self.page, layers }, lines })
    }

    /// At the finest pitch whose plot meets the deadline, if any does.
    ///
    /// A whole trial is slow, so quick estimates first narrow the search.
    pub(super) fn within(
        &self,
        style: PhotoStyle,
        deadline: &Deadline,
    ) -> Result<Option<Rendering>> {
        let (picture, finest) = (self.renderer.photo.frame, self.renderer.materials.pen_width);
        let of_lattice = picture.width().min(picture.height()) / FEWEST_POINTS_ACROSS;
        let (coarsest, is_steep) = match style {
            PhotoStyle::Doodle => (of_lattice, true),
            _ => (COARSEST_PEN_WIDTHS * finest, false),
        };
        let search = PitchSearch { seconds: deadline.seconds(), finest, coarsest, is_steep };
        let estimate = search.run(style.usual_pitch(finest), 6, |pitch| match style {
            PhotoStyle::Doodle => Ok((self.seconds_by_miniature(pitch, coarsest)?, None)),
            _ => self.draw(style, pitch).map(|it| (self.seconds_unordered(&it.sheet), Some(it))),
        })?;
        let (first, mut drawn) = estimate.unwrap_or((coarsest, None));
        let found = search.run(first, 3, |pitch| {
            let known = drawn.take().filter(|it| it.pitch == pitch);
            let rendering = known.map_or_else(|| self.draw(style, pitch), Ok)?;
            let is_blank = rendering.sheet.layers.is_empty();
            Ok((
                if is_blank { 0.0 } else { deadline.seconds_of(&rendering.sheet, style)? },
                rendering,
            ))
        })?;
        // A picture that is blank at the finest pitch is at fault itself.
        Ok(found.map(|it| it.1).filter(|it| !it.sheet.layers.is_empty() || it.pitch <= finest))
    }

    fn seconds_by_miniature(&self, pitch: f64, coarsest: f64) -> Result<f64> {
        let Renderer { photo, materials, .. } = self.renderer;
        let scale =
            ((MINIATURE_POINTS / photo.frame.area()).sqrt() * pitch).max(pitch / coarsest).min(1.0);
        let shrink = Transform::scale(scale, scale);
        let shape = photo.shape.as_ref().map(|shape| shape.transformed(&shrink));
        let small =
            &PlacedPhoto { frame: shrink.outer_transformed_box(&photo.frame), shape, ..*photo };
        let silent = Monitor::silent(self.report.cancel);
        let drawn =
            self.draw_with(&Renderer::new(small, materials), PhotoStyle::Doodle, pitch, silent)?;
        Ok(drawn.sheet.totals(&self.model).draw_seconds / (scale * scale))
    }

    /// About what `sheet` will take, once its strokes are in a good order.
    fn seconds_unordered(&self, sheet: &Sheet) -> f64 {
        let of_layer = |layer: &Layer| {
            let count = layer.strokes.len() as f64;
            let hop =
                vector(0.8, 0.6) * HOP_SHARE * (self.renderer.photo.frame.area() / count).sqrt();
            let dot: Point = hop.to_point();
            count * Totals::of(&self.model, Some(Point::zero()), [&[dot][..]]).seconds()
        };
        sheet.totals(&self.model).draw_seconds + sheet.layers.iter().map(of_layer).sum::<f64>()
    }
}
