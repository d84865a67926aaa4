//! The ink on white paper, as pixels.

use std::io::{self, Write};

use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, Pixmap, Transform};

use crate::drawing::{Drawing, Layer};
use crate::geom::MM_PER_INCH;

const DOTS_PER_INCH: f64 = 200.0;
const LONGEST_SIDE_PIXELS: std::ops::RangeInclusive<f64> = 1000.0..=5000.0;
/// The rasterizer's time grows faster than a path's length, so long strokes go in pieces.
const SEGMENTS_IN_A_PIECE: usize = 128;

pub(crate) fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let longest_mm = drawing.page.width.max(drawing.page.height);
    let pixels = (longest_mm / MM_PER_INCH * DOTS_PER_INCH)
        .clamp(*LONGEST_SIDE_PIXELS.start(), *LONGEST_SIDE_PIXELS.end());
    let pixmap = render(drawing, pixels / longest_mm)
        .ok_or_else(|| io::Error::other("the page has no size"))?;
    out.write_all(&pixmap.encode_png().map_err(io::Error::other)?)
}

pub(crate) fn render(drawing: &Drawing, pixels_per_mm: f64) -> Option<Pixmap> {
    let side = |mm: f64| ((mm * pixels_per_mm).round() as u32).max(1);
    let mut pixmap = Pixmap::new(side(drawing.page.width), side(drawing.page.height))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    for layer in &drawing.layers {
        paint_layer(&mut pixmap, layer, pixels_per_mm);
    }
    Some(pixmap)
}

fn paint_layer(pixmap: &mut Pixmap, layer: &Layer, scale: f64) {
    let mut paint = Paint::default();
    let [red, green, blue] = layer.color.0;
    paint.set_color_rgba8(red, green, blue, 255);
    let pen = tiny_skia::Stroke {
        width: (layer.width_mm * scale) as f32,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        ..Default::default()
    };
    for points in layer.strokes.iter().map(|stroke| stroke.points()) {
        for start in (0..points.len().max(2) - 1).step_by(SEGMENTS_IN_A_PIECE) {
            let piece = &points[start..points.len().min(start + SEGMENTS_IN_A_PIECE + 1)];
            let mut path = PathBuilder::new();
            let first = (piece[0] * scale).to_f32();
            path.move_to(first.x, first.y);
            for point in
                piece[(piece.len() - 1).min(1)..].iter().map(|&point| (point * scale).to_f32())
            {
                path.line_to(point.x, point.y);
            }
            if let Some(path) = path.finish() {
                pixmap.stroke_path(&path, &paint, &pen, Transform::identity(), None);
            }
        }
    }
}
