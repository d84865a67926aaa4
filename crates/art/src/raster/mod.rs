//! PNG, JPEG and WebP pictures: in sRGB, the right way up and at any size.

mod colors;
mod decode;
mod exif;
mod jpeg;
mod resample;

pub use decode::format_name;
pub use resample::Window;
pub(crate) use resample::{resample, scaled};

/// A picture's pixels, as its file has them.
pub struct Raster {
    /// For each pixel: gray, or red, green and blue, and then opacity if `channels` is even.
    samples: Vec<u8>,
    channels: usize,
    stored_size: [usize; 2],
    orientation: exif::ExifTurn,
}

impl Raster {
    /// Its width and height in pixels, the right way up.
    pub fn size(&self) -> [usize; 2] {
        let [width, height] = self.stored_size;
        if self.orientation.swaps_axes { [height, width] } else { [width, height] }
    }

    /// Red, green, blue and opacity, counted from the top left as the picture is seen.
    #[inline]
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 4] {
        let [x, y] = self.orientation.stored_place([x, y], self.stored_size);
        let at = (y * self.stored_size[0] + x) * self.channels;
        match self.samples[at..at + self.channels] {
            [gray] => [gray, gray, gray, 255],
            [gray, opacity] => [gray, gray, gray, opacity],
            [red, green, blue] => [red, green, blue, 255],
            [red, green, blue, opacity] => [red, green, blue, opacity],
            _ => [0; 4],
        }
    }
}
