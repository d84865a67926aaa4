//! A number for each lattice point, and filters on them.

use penwalk_core::parallel;

/// The values are in reading order.
#[derive(Clone)]
pub(crate) struct Plane {
    pub width: usize,
    pub values: Vec<f32>,
}

impl Plane {
    /// Asks for the value at each column and row, on all cores.
    pub(crate) fn from_fn(
        width: usize,
        height: usize,
        value: impl Fn(usize, usize) -> f32 + Sync,
    ) -> Self {
        let mut values = vec![0.0; width * height];
        parallel::map(values.chunks_mut(width).enumerate(), |(row, values)| {
            (0..).zip(values).for_each(|(column, slot)| *slot = value(column, row));
        });
        Self { width, values }
    }

    pub(crate) fn height(&self) -> usize {
        self.values.len() / self.width
    }

    /// The value between the points. Beyond the edge it is that of the edge.
    #[inline]
    pub(crate) fn sample(&self, [x, y]: [f32; 2]) -> f32 {
        let between = |place: f32, count: usize| {
            let before = (place as u32 as usize).min(count - 1);
            (before, (before + 1).min(count - 1), (place - before as u32 as f32).max(0.0))
        };
        let (left, right, across) = between(x, self.width);
        let (top, bottom, down) = between(y, self.height());
        let along = |row: usize| {
            let row = &self.values[row * self.width..];
            row[left] + (row[right] - row[left]) * across
        };
        let (upper, lower) = (along(top), along(bottom));
        upper + (lower - upper) * down
    }

    pub(crate) fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self { width: self.width, values: self.values.iter().copied().map(change).collect() }
    }

    pub(crate) fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let pairs = self.values.iter().zip(&other.values);
        Self { width: self.width, values: pairs.map(|(&a, &b)| combine(a, b)).collect() }
    }

    pub(crate) fn mean(&self) -> f32 {
        (self.values.iter().map(|&value| f64::from(value)).sum::<f64>() / self.values.len() as f64)
            as f32
    }

    pub(super) fn covariance(&self, other: &Self) -> f32 {
        self.zip(other, |a, b| a * b).mean() - self.mean() * other.mean()
    }

    /// A Gaussian blur.
    pub(crate) fn blurred(&self, sigma: f32) -> Self {
        self.spread((2.0 * sigma * sigma).round() as usize, |[a, b, c]| (a + 2.0 * b + c) / 4.0)
    }

    /// Nearly a Gaussian blur, whose time hardly grows with its width.
    pub(crate) fn softened(&self, sigma: f32) -> Self {
        const BELL: [f32; 5] = [0.0625, 0.25, 0.375, 0.25, 0.0625];
        let (mut soft, mut variance, mut step) = (self.convolved(&BELL, 1), 1.0, 2);
        while variance < 0.5 * sigma * sigma {
            soft = soft.convolved(&BELL, step);
            variance += (step * step) as f32;
            step *= 2;
        }
        soft
    }

    /// Sums the values around each point, `step` apart and by these weights, down and then across.
    pub(crate) fn convolved(&self, weights: &[f32], step: usize) -> Self {
        let (width, last_row, reach) = (self.width, self.height() - 1, weights.len() / 2 * step);
        let add = |sums: &mut [f32], values: &[f32], weight: f32| {
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
        };
        let mut values = vec![0.0; self.values.len()];
        parallel::map(values.chunks_mut(width).enumerate(), |(row, sums)| {
            let mut line = vec![0.0; width + 2 * reach];
            for (index, &weight) in weights.iter().enumerate() {
                let source = (row + index * step).saturating_sub(reach).min(last_row);
                add(&mut line[reach..][..width], &self.values[source * width..], weight);
            }
            let (first, last) = (line[reach], line[reach + width - 1]);
            line[..reach].fill(first);
            line[reach + width..].fill(last);
            for (index, &weight) in weights.iter().enumerate() {
                add(sums, &line[index * step..], weight);
            }
        });
        Self { width, values }
    }

    /// The least value within `radius` of each point.
    pub(crate) fn eroded(&self, radius: usize) -> Self {
        self.spread(radius, |[a, b, c]| a.min(b).min(c))
    }

    /// The greatest value within `radius` of each point.
    pub(crate) fn dilated(&self, radius: usize) -> Self {
        self.spread(radius, |[a, b, c]| a.max(b).max(c))
    }

    /// Mixes each value with its two neighbors, along the rows and then the columns, `times` over.
    fn spread(&self, times: usize, mix: impl Fn([f32; 3]) -> f32) -> Self {
        let (width, last_row) = (self.width, self.height() - 1);
        let (mut values, mut across) = (self.values.clone(), self.values.clone());
        for _ in 0..times {
            for (mixed, row) in across.chunks_mut(width).zip(values.chunks(width)) {
                for (at, mixed) in mixed.iter_mut().enumerate() {
                    *mixed =
                        mix([row[at.saturating_sub(1)], row[at], row[(at + 1).min(width - 1)]]);
                }
            }
            for (row, mixed) in values.chunks_mut(width).enumerate() {
                let rows = [row.saturating_sub(1), row, (row + 1).min(last_row)];
                let [above, own, below] = rows.map(|row| &across[row * width..][..width]);
                for (at, mixed) in mixed.iter_mut().enumerate() {
                    *mixed = mix([above[at], own[at], below[at]]);
                }
            }
        }
        Self { width, values }
    }
}
