//! Scaling with the Catmull-Rom filter. The order of its arithmetic decides the doodle that a seed
//! gives for a picture, so it must stay.

use penwalk_core::geom::Rect;
use penwalk_core::parallel;

use super::Raster;
use crate::plane::Plane;

/// The part of a row or column to take, in pixels.
#[derive(Clone, Copy)]
pub struct Window {
    pub start: f32,
    pub length: f32,
}

/// The colors and the opacity. Colors count by their opacity, so that hidden ones leave no fringe.
pub(crate) fn scaled(raster: &Raster, part: Rect, size: [usize; 2]) -> ([Plane; 3], Plane) {
    let pixel = |x, y| {
        let [red, green, blue, opacity] = raster.pixel(x, y).map(|value| f32::from(value) / 255.0);
        [red * opacity, green * opacity, blue * opacity, opacity]
    };
    let part = [(part.min.x, part.width()), (part.min.y, part.height())]
        .map(|(start, length)| Window { start: start as f32, length: length as f32 });
    let pixels = resample(pixel, raster.size(), part, size);
    let plane = |value: &dyn Fn(&[f32; 4]) -> f32| Plane {
        width: size[0],
        values: pixels.iter().map(|pixel| value(pixel).clamp(0.0, 1.0)).collect(),
    };
    ([0, 1, 2].map(|c| plane(&|pixel| pixel[c] / pixel[3].max(1e-3))), plane(&|pixel| pixel[3]))
}

/// Scales a part of a picture of `source_size` to `size`. The result is in reading order.
pub(crate) fn resample<const N: usize>(
    pixel: impl Fn(usize, usize) -> [f32; N] + Sync,
    source_size: [usize; 2],
    part: [Window; 2],
    size: [usize; 2],
) -> Vec<[f32; N]> {
    let [across, down] = [0, 1].map(|axis| {
        Vec::from_iter((0..size[axis]).map(|index| {
            Taps::new(
                index,
                part[axis].length / size[axis] as f32,
                part[axis].start,
                source_size[axis],
            )
        }))
    });
    let first = across.first().map_or(0, |taps| taps.first);
    let end = across.last().map_or(0, |taps| taps.first + taps.weights.len());
    parallel::flat_map(down.len(), |row| {
        let taps = &down[row];
        let row = Vec::from_iter((first..end).map(|x| taps.sum(|y| pixel(x, y))));
        across.iter().map(move |taps| taps.sum(|x| row[x - first]))
    })
}

/// The pixels that make one new pixel.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

impl Taps {
    fn new(index: usize, ratio: f32, start: f32, count: usize) -> Self {
        let (center, stretch) = (start + (index as f32 + 0.5) * ratio, ratio.max(1.0));
        let first = ((center - 2.0 * stretch) as usize).min(count - 1);
        let end = ((center + 2.0 * stretch).ceil() as usize).clamp(first + 1, count);
        let weight = |at: usize| catmull_rom(((at as f32 - (center - 0.5)) / stretch).abs());
        let total: f32 = (first..end).map(weight).sum();
        Self { first, weights: (first..end).map(|at| weight(at) / total).collect() }
    }

    #[inline]
    fn sum<const N: usize>(&self, pixel: impl Fn(usize) -> [f32; N]) -> [f32; N] {
        let mut sums = [0.0; N];
        for (at, weight) in (self.first..).zip(&self.weights) {
            sums.iter_mut().zip(pixel(at)).for_each(|(sum, value)| *sum += value * weight);
        }
        sums
    }
}

fn catmull_rom(distance: f32) -> f32 {
    let square = distance * distance;
    let cube = square * distance;
    match distance {
        ..1.0 => (9.0 * cube - 15.0 * square + 6.0) / 6.0,
        ..2.0 => (-3.0 * cube + 15.0 * square - 24.0 * distance + 12.0) / 6.0,
        _ => 0.0,
    }
}
