//! A picture in shades of gray.

use penwalk_core::problem::Result;
use penwalk_core::sheet::Color;

use crate::plane::Plane;
use crate::raster::{Raster, Window, resample};

pub struct Picture {
    raster: Raster,
    invert: bool,
}

impl Picture {
    /// With `invert`, ink stands for light. What is transparent is bare paper either way.
    pub fn decode(bytes: &[u8], invert: bool) -> Result<Self> {
        Ok(Self { raster: Raster::decode(bytes)?, invert })
    }

    /// Its width and height in pixels, the right way up.
    pub fn size(&self) -> [f64; 2] {
        self.raster.size().map(|side| side as f64)
    }

    /// The picture at another size, from 0 for bare paper to 1.
    pub(super) fn darkness(&self, columns: usize, rows: usize) -> Plane {
        let darkness = |x, y| {
            let [red, green, blue, alpha] = self.raster.pixel(x, y);
            let light = (Color([red, green, blue]).lightness() + 500) / 1000;
            [(if self.invert { light } else { 255 - light } * u32::from(alpha) / 255) as f32]
        };
        let size = self.raster.size();
        let whole = size.map(|side| Window { start: 0.0, length: side as f32 });
        let pixels = resample(darkness, size, whole, [columns, rows]);
        let values = pixels.iter().map(|[value]| value.clamp(0.0, 255.0).round() / 255.0);
        Plane { width: columns, values: values.collect() }
    }
}
