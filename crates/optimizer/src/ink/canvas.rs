//! Where there is ink, as a bitmap. Asking it takes the same time however many lines lie there.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use penwalk_core::geom::{Point, Vector};

const PIXELS_IN_A_WIDTH: f64 = 16.0;
/// A tile has as many rows as a row has bits.
const TILE_PIXELS: i64 = 64;
/// About 130 MB. Ink beyond that is not noted, so it hides nothing.
const MAX_TILES: usize = 250_000;

pub(super) struct InkMap {
    pixels_per_mm: f64,
    numbers: HashMap<u64, u32, BuildHasherDefault<Scatter>>,
    tiles: Vec<[u64; TILE_PIXELS as usize]>,
}

impl InkMap {
    pub(super) fn new(width: f64) -> Self {
        Self {
            pixels_per_mm: PIXELS_IN_A_WIDTH / width,
            numbers: HashMap::default(),
            tiles: Vec::new(),
        }
    }

    pub(super) fn is_inked(&self, at: Point) -> bool {
        let [x, y] = (at * self.pixels_per_mm).to_array().map(|pixels| floor(pixels + 0.5));
        self.numbers.get(&key(x, y)).is_some_and(|&number| {
            self.tiles[number as usize][within_tile(y)] >> within_tile(x) & 1 == 1
        })
    }

    /// Inks a short line with a round pen.
    pub(super) fn draw(&mut self, piece: [Point; 2]) {
        let radius = PIXELS_IN_A_WIDTH / 2.0;
        let [a, b] = piece.map(|at| at * self.pixels_per_mm);
        let (top, bottom) = if a.y <= b.y { (a, b) } else { (b, a) };
        let along = (bottom - top).try_normalize().unwrap_or(Vector::zero());
        let slope = along.x / along.y;
        // Each row is bounded by the pen's round tip at one end of the line, or by a straight side.
        let edge = |y: f64, side: f64| {
            let shift = Vector::<()>::new(along.y, -along.x) * (side * radius);
            match y - shift.y {
                level if level > top.y && level < bottom.y => {
                    top.x + shift.x + (level - top.y) * slope
                }
                level => {
                    let end = if level <= top.y { top } else { bottom };
                    end.x + side * (radius * radius - (y - end.y).powi(2)).max(0.0).sqrt()
                }
            }
        };
        let mut last = None;
        for y in floor(top.y - radius) + 1..=floor(bottom.y + radius) {
            let (mut x, right) = (floor(edge(y as f64, -1.0)) + 1, floor(edge(y as f64, 1.0)));
            while x <= right {
                let count = (right - x + 1).min(TILE_PIXELS - within_tile(x) as i64);
                let key = key(x, y);
                last = last.filter(|last: &(u64, u32)| last.0 == key).or_else(|| self.tile(key));
                let Some((_, number)) = last else { return };
                self.tiles[number as usize][within_tile(y)] |=
                    u64::MAX >> (TILE_PIXELS - count) << within_tile(x);
                x += count;
            }
        }
    }

    fn tile(&mut self, key: u64) -> Option<(u64, u32)> {
        if self.tiles.len() == MAX_TILES {
            return self.numbers.get(&key).map(|&number| (key, number));
        }
        let number = self.numbers.entry(key).or_insert_with(|| {
            self.tiles.push([0; TILE_PIXELS as usize]);
            self.tiles.len() as u32 - 1
        });
        Some((key, *number))
    }
}

/// Without SSE4.1, `f64::floor` is a call into the math library.
fn floor(value: f64) -> i64 {
    let whole = value as i64;
    whole - i64::from(value < whole as f64)
}

fn key(x: i64, y: i64) -> u64 {
    u64::from(x.div_euclid(TILE_PIXELS) as u32) << 32 | u64::from(y.div_euclid(TILE_PIXELS) as u32)
}

fn within_tile(pixel: i64) -> usize {
    pixel.rem_euclid(TILE_PIXELS) as usize
}

/// One multiplication. The standard hasher would take most of the canvas's time.
#[derive(Default)]
struct Scatter(u64);

impl Hasher for Scatter {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, key: u64) {
        let product = u128::from(self.0 ^ key) * 0x9e37_79b9_7f4a_7c15;
        self.0 = (product >> 64) as u64 ^ product as u64;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use penwalk_core::geom::{distance_to_segment, point, vector};

    use super::*;

    #[test]
    fn a_line_is_inked_to_half_the_pens_width_in_every_direction() {
        for (degrees, length) in (0..24).flat_map(|step| [0.0, 0.1, 0.6].map(|mm| (15 * step, mm)))
        {
            let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
            let from = point(-0.013, 0.07);
            let to = from + (vector(cos, sin) * length * 1e6).round() / 1e6;
            let mut canvas = InkMap::new(0.3);
            canvas.draw([from, to]);
            for (x, y) in (-30..30).flat_map(|x| (-30..30).map(move |y| (x, y))) {
                let at = point(f64::from(x), f64::from(y)) * 0.031;
                let beyond = distance_to_segment(at, from, to) - 0.15;
                assert!(beyond.abs() < 0.014 || canvas.is_inked(at) == (beyond < 0.0), "{to:?}");
            }
        }
    }
}
