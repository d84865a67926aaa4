//! The ink on its paper, as pixels.
//!
//! Lines that lie a few pixels apart would beat against the pixels, and lines that touch would
//! show a seam. So each layer is first drawn with 256 samples to a pixel, all or nothing.

use std::io::{self, Write};

use penwalk_core::geom::{MM_PER_INCH, Point};
use penwalk_core::parallel;
use penwalk_core::sheet::{Color, Layer, Sheet, Stroke};

use super::samples::{SAMPLES, Samples};

const DOTS_PER_INCH: f64 = 200.0;
const LONGEST_SIDE_PIXELS: std::ops::RangeInclusive<f64> = 1000.0..=5000.0;
/// The picture is made in bands of so many rows, on all cores.
const BAND_ROWS: usize = 32;
/// A stroke is looked at in runs of so many segments.
const RUN_SEGMENTS: usize = 16;

/// A stretch of a stroke, and the first and last band that it may ink. A list of segments for each
/// band would hold every long line a hundred times.
struct Run<'a> {
    points: &'a [Point],
    bands: [u32; 2],
}

pub fn write(drawing: &Sheet, paper: Color, out: &mut dyn Write) -> io::Result<()> {
    let longest_mm = drawing.page.width.max(drawing.page.height);
    let pixels = (longest_mm / MM_PER_INCH * DOTS_PER_INCH)
        .clamp(*LONGEST_SIDE_PIXELS.start(), *LONGEST_SIDE_PIXELS.end());
    write_sized(drawing, paper, pixels, out)
}

/// The longer side has so many `pixels`.
pub(crate) fn write_sized(
    drawing: &Sheet,
    paper: Color,
    pixels: f64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let scale = pixels / drawing.page.width.max(drawing.page.height);
    let [width, height] =
        [drawing.page.width, drawing.page.height].map(|mm| ((mm * scale).round() as u32).max(1));
    let mut pixels = vec![paper.0; width as usize * height as usize];
    for layer in &drawing.layers {
        paint(&mut pixels, width as usize, layer, paper, scale);
    }
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}

fn paint(pixels: &mut [[u8; 3]], width: usize, layer: &Layer, paper: Color, scale: f64) {
    let radius = layer.width_mm * scale / 2.0;
    let bands_of = |points: &[Point]| {
        let rows = points.iter().map(|at| at.y * scale);
        let (top, bottom) = rows.fold((f64::MAX, f64::MIN), |(a, b), row| (a.min(row), b.max(row)));
        [top - radius - 1.0, bottom + radius + 1.0].map(|row| (row / BAND_ROWS as f64) as u32)
    };
    let mut runs = Vec::new();
    for points in layer.strokes.iter().map(Stroke::points) {
        for start in (0..(points.len() - 1).max(1)).step_by(RUN_SEGMENTS) {
            let points = &points[start..points.len().min(start + RUN_SEGMENTS + 1)];
            runs.push(Run { points, bands: bands_of(points) });
        }
    }
    let hides = layer.color.hides(paper);
    parallel::map(pixels.chunks_mut(width * BAND_ROWS).enumerate(), |(band, pixels)| {
        let reaches = |[first, last]: [u32; 2]| (first..=last).contains(&(band as u32));
        let mut runs = runs.iter().filter(|run| reaches(run.bands)).peekable();
        if runs.peek().is_none() {
            return;
        }
        let mut samples = Samples::new(width, pixels.len() / width);
        let top = (band * BAND_ROWS) as f64;
        let place = |at: &Point| [at.x * scale, at.y * scale - top].map(|px| px * SAMPLES as f64);
        for Run { points, .. } in runs {
            // A dot is a line of no length.
            for (from, to) in points.iter().zip(&points[usize::from(points.len() > 1)..]) {
                if reaches(bands_of(&[*from, *to])) {
                    samples.draw(place(from), place(to), radius * SAMPLES as f64);
                }
            }
        }
        samples.for_each_pixel(|at, share| {
            for (under, ink) in pixels[at].iter_mut().zip(layer.color.0) {
                let (was, ink) = (f32::from(*under), f32::from(ink));
                let inked = if hides { ink } else { was * ink / 255.0 };
                *under = (was + share * (inked - was) + 0.5) as u8;
            }
        });
    });
}
