//! A number for each point of a lattice or a picture, and filters on them.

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

    pub(crate) fn filled([width, height]: [usize; 2], value: f32) -> Self {
        Self { width, values: vec![value; width * height] }
    }

    pub(crate) fn size(&self) -> [usize; 2] {
        [self.width, self.height()]
    }

    /// Whether a place lies between its points.
    pub(crate) fn holds(&self, [x, y]: [f32; 2]) -> bool {
        x >= 0.0 && y >= 0.0 && x <= (self.width - 1) as f32 && y <= (self.height() - 1) as f32
    }

    /// Shares `amount` among the four points around a place.
    pub(crate) fn add(&mut self, [x, y]: [f32; 2], amount: f32) {
        let (column, row) = (x as usize, y as usize);
        let at = row * self.width + column;
        if x >= 0.0
            && y >= 0.0
            && column + 1 < self.width
            && at + self.width + 1 < self.values.len()
        {
            let (across, down) = (x - column as f32, y - row as f32);
            for (at, amount) in [(at, amount * (1.0 - down)), (at + self.width, amount * down)] {
                self.values[at] += amount * (1.0 - across);
                self.values[at + 1] += amount * across;
            }
        }
    }

    /// How fast the values grow across and down at a point, or at the edge next to it.
    pub(crate) fn slope(&self, column: usize, row: usize) -> [f32; 2] {
        let (last_column, last_row) = (self.width - 1, self.height() - 1);
        let at =
            |x: usize, y: usize| self.values[y.min(last_row) * self.width + x.min(last_column)];
        let (left, up) = (column.saturating_sub(1), row.saturating_sub(1));
        [at(column + 1, row) - at(left, row), at(column, row + 1) - at(column, up)]
            .map(|it| it / 2.0)
    }

    /// About the value that this share of the points lie below.
    pub(crate) fn rank(&self, share: f32) -> f32 {
        let mut some = Vec::from_iter(self.values.iter().copied().step_by(7));
        let rank = ((some.len() - 1) as f32 * share) as usize;
        *some.select_nth_unstable_by(rank, f32::total_cmp).1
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

    pub(crate) fn covariance(&self, other: &Self) -> f32 {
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

/// 0 at `from` and 1 at `to`, and no less or more beyond them.
#[inline]
pub(crate) fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}
