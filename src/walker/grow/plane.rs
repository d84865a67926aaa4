//! A number for each lattice point, and filters on them.

/// The values are in reading order.
pub(super) struct Plane {
    pub(super) width: usize,
    pub(super) values: Vec<f32>,
}

impl Plane {
    pub(super) fn map(&self, change: impl Fn(f32) -> f32) -> Self {
        Self { width: self.width, values: self.values.iter().copied().map(change).collect() }
    }

    pub(super) fn zip(&self, other: &Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let pairs = self.values.iter().zip(&other.values);
        Self { width: self.width, values: pairs.map(|(&a, &b)| combine(a, b)).collect() }
    }

    pub(super) fn mean(&self) -> f32 {
        (self.values.iter().map(|&value| f64::from(value)).sum::<f64>() / self.values.len() as f64)
            as f32
    }

    pub(super) fn covariance(&self, other: &Self) -> f32 {
        self.zip(other, |a, b| a * b).mean() - self.mean() * other.mean()
    }

    /// A Gaussian blur.
    pub(super) fn blurred(&self, sigma: f32) -> Self {
        self.spread((2.0 * sigma * sigma).round() as usize, |[a, b, c]| (a + 2.0 * b + c) / 4.0)
    }

    /// The least value within `radius` of each point.
    pub(super) fn eroded(&self, radius: usize) -> Self {
        self.spread(radius, |[a, b, c]| a.min(b).min(c))
    }

    /// The greatest value within `radius` of each point.
    pub(super) fn dilated(&self, radius: usize) -> Self {
        self.spread(radius, |[a, b, c]| a.max(b).max(c))
    }

    /// Mixes each value with its two neighbors, along the rows and then the columns, `times` over.
    fn spread(&self, times: usize, mix: impl Fn([f32; 3]) -> f32) -> Self {
        let (width, size) = (self.width, self.values.len());
        let mut values = self.values.clone();
        for _ in 0..times {
            for (step, line) in [(1, width), (width, size)] {
                let mixed = |at: usize| {
                    let before = if at % line < step { at } else { at - step };
                    let after = if at % line + step >= line { at } else { at + step };
                    mix([values[before], values[at], values[after]])
                };
                values = (0..size).map(mixed).collect();
            }
        }
        Self { width, values }
    }
}
