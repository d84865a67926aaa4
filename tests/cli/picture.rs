//! Small pictures that the tests give to penwalk, and get from it.

use std::io::Cursor;

use png::{BitDepth, ColorType, Transformations};

/// Pixels of `N` channels: gray, gray and alpha, RGB, or RGB and alpha.
pub(crate) struct Picture<const N: usize> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) pixels: Vec<[u8; N]>,
}

impl<const N: usize> Picture<N> {
    pub(crate) fn new(
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> [u8; N],
    ) -> Self {
        let pixels = (0..width * height).map(|at| pixel(at % width, at / width)).collect();
        Self { width, height, pixels }
    }

    pub(crate) fn at(&self, x: usize, y: usize) -> [u8; N] {
        self.pixels[y * self.width + x]
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.pixels.len()).map(|at| (at % self.width, at / self.width))
    }

    /// The mean of the part with this top left corner and this size.
    pub(crate) fn mean(&self, [left, top]: [usize; 2], [width, height]: [usize; 2]) -> [u8; N] {
        let count = width * height;
        std::array::from_fn(|channel| {
            let values = (0..count).map(|at| self.at(left + at % width, top + at / width)[channel]);
            ((values.map(usize::from).sum::<usize>() + count / 2) / count) as u8
        })
    }

    pub(crate) fn png(&self) -> Vec<u8> {
        self.png_with(BitDepth::Eight, None)
    }

    pub(crate) fn png_with(&self, depth: BitDepth, exif: Option<&[u8]>) -> Vec<u8> {
        let mut info = png::Info::with_size(self.width as u32, self.height as u32);
        info.color_type =
            [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba]
                [N - 1];
        (info.bit_depth, info.exif_metadata) = (depth, exif.map(Into::into));
        let widened = |&value: &u8| std::iter::repeat_n(value, depth as usize / 8);
        let data = Vec::from_iter(self.pixels.as_flattened().iter().flat_map(widened));
        let mut bytes = Vec::new();
        let encoder = png::Encoder::with_info(&mut bytes, info).unwrap();
        encoder.write_header().unwrap().write_image_data(&data).unwrap();
        bytes
    }
}

impl Picture<3> {
    /// Reads a PNG file in color. Its alpha is ignored.
    pub(crate) fn decode(bytes: Vec<u8>) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut data = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut data).unwrap();
        let pixels = data.chunks(frame.color_type.samples()).map(|it| [it[0], it[1], it[2]]);
        Self {
            width: frame.width as usize,
            height: frame.height as usize,
            pixels: pixels.collect(),
        }
    }

    pub(crate) fn gray(&self) -> Picture<1> {
        Picture::new(self.width, self.height, |x, y| {
            let [red, green, blue] = self.at(x, y).map(u32::from);
            [((2126 * red + 7152 * green + 722 * blue) / 10_000) as u8]
        })
    }
}

impl Picture<1> {
    /// The gray at one pixel after a Gaussian blur.
    pub(crate) fn blurred_at(&self, x: usize, y: usize, sigma: f64) -> f64 {
        let reach = (3.0 * sigma) as usize;
        let around = |at: usize, size: usize| at.saturating_sub(reach)..size.min(at + reach + 1);
        let (mut sum, mut weights) = (0.0, 0.0);
        for row in around(y, self.height) {
            for column in around(x, self.width) {
                let square = (column.abs_diff(x).pow(2) + row.abs_diff(y).pow(2)) as f64;
                let weight = (-square / (2.0 * sigma * sigma)).exp();
                sum += weight * f64::from(self.at(column, row)[0]);
                weights += weight;
            }
        }
        sum / weights
    }
}
