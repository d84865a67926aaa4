//! Which samples of a strip of pixels a pen has inked, and how much of each pixel that makes.

/// The samples along a pixel's side.
pub(super) const SAMPLES: usize = 16;
/// A pixel is made from 4 × 4 cells, its own four and those around them, with these weights.
/// Its own alone would let fine lines through as a coarse pattern.
const WEIGHTS: [u16; 4] = [1, 3, 3, 1];
/// The samples along a cell's side: one byte.
const CELL: usize = SAMPLES / 2;
const FULL: f32 = (CELL * CELL * 64) as f32;

/// A bit for each sample, with a rim of one cell around the pixels.
pub(super) struct Samples {
    bits: Vec<u64>,
    words_in_a_row: usize,
    width: usize,
    height: usize,
}

impl Samples {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let words_in_a_row = ((width + 1) * SAMPLES).div_ceil(64);
        Self {
            bits: vec![0; words_in_a_row * (height + 1) * SAMPLES],
            words_in_a_row,
            width,
            height,
        }
    }

    /// Draws a line with round ends. Places are in samples from the first pixel's corner.
    pub(super) fn draw(&mut self, from: [f64; 2], to: [f64; 2], radius: f64) {
        let [top, bottom] = if from[1] <= to[1] { [from, to] } else { [to, from] };
        let [[x0, y0], [x1, y1]] = [top, bottom].map(|end| end.map(|at| at + CELL as f64 - 0.5));
        let length = libm::hypot(x1 - x0, y1 - y0).max(1e-9);
        let (aside, lower) = (radius * (y1 - y0) / length, radius * (x1 - x0) / length);
        let slope = (x1 - x0) / (y1 - y0).max(1e-9);
        let rows = (self.height + 1) * SAMPLES;
        for row in (y0 - radius + 1.0) as usize..((y1 + radius + 1.0) as usize).min(rows) {
            let y = row as f64;
            // Each side of the line is an arc, a straight part and another arc.
            let side = |sign: f64| {
                let arc = |x: f64, height: f64| {
                    x + sign * (radius * radius - height * height).max(0.0).sqrt()
                };
                match y + sign * lower {
                    level if level <= y0 => arc(x0, y - y0),
                    level if level >= y1 => arc(x1, y - y1),
                    level => x0 + sign * aside + (level - y0) * slope,
                }
            };
            self.fill(row, (side(-1.0) + 1.0) as usize, (side(1.0) + 1.0) as usize);
        }
    }

    fn fill(&mut self, row: usize, start: usize, end: usize) {
        let end = end.min(self.words_in_a_row * 64);
        let mut at = start;
        while at < end {
            let count = (64 - at % 64).min(end - at);
            self.bits[row * self.words_in_a_row + at / 64] |= u64::MAX >> (64 - count) << (at % 64);
            at += count;
        }
    }

    /// Gives the index of each pixel that has ink, and the share of it that is inked.
    pub(super) fn for_each_pixel(&self, mut inked: impl FnMut(usize, f32)) {
        let words = self.words_in_a_row;
        // Each byte of a sum counts one cell.
        let mut cells = vec![0_u64; self.bits.len() / CELL];
        for (row, bits) in self.bits.chunks(words).enumerate() {
            let sums = cells[row / CELL * words..].iter_mut().zip(bits);
            sums.filter(|(_, bits)| **bits != 0)
                .for_each(|(sum, &bits)| *sum += ones_by_byte(bits));
        }
        let mut columns = vec![0_u16; words * 8];
        for row in 0..self.height {
            columns.fill(0);
            for (cells, weight) in cells[2 * row * words..].chunks(words).zip(WEIGHTS) {
                for (sums, counts) in columns.chunks_mut(8).zip(cells).filter(|(_, it)| **it != 0) {
                    let pairs = sums.iter_mut().zip(counts.to_le_bytes());
                    pairs.for_each(|(sum, count)| *sum += weight * u16::from(count));
                }
            }
            for column in 0..self.width {
                let (near, [outer, inner, ..]) = (&columns[2 * column..][..4], WEIGHTS);
                let sum = outer * (near[0] + near[3]) + inner * (near[1] + near[2]);
                if sum > 0 {
                    inked(row * self.width + column, f32::from(sum) / FULL);
                }
            }
        }
    }
}

/// In each byte, how many of that byte's bits are set.
fn ones_by_byte(bits: u64) -> u64 {
    let pairs = bits - (bits >> 1 & 0x5555_5555_5555_5555);
    let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    (fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
}
