//! Places in a controller's coordinates, and the limits of those.

use serde::{Deserialize, Serialize};

/// X, Y and Z in millimeters. The controller and the job each count from their own zero.
pub(super) type Axes = [f64; 3];

pub(super) fn difference(from: Axes, less: Axes) -> Axes {
    [from[0] - less[0], from[1] - less[1], from[2] - less[2]]
}

/// Whether two places are the same, but for rounding.
pub(super) fn is_near(these: &[f64], those: &[f64]) -> bool {
    these.iter().zip(those).all(|(this, that)| (this - that).abs() < 0.06)
}

pub(super) fn is_at_zero(position: Axes) -> bool {
    position == [0.0; 3]
}

pub(super) fn across([x, y, _]: Axes) -> [f64; 2] {
    [x, y]
}

/// The least and the greatest of each axis, in the controller's coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Travel(pub(super) [Option<[f64; 2]>; 3]);

impl Travel {
    pub(super) fn has_z(&self) -> bool {
        self.0[2].is_some()
    }

    pub(super) fn allows_z(&self, z: f64) -> bool {
        self.excess(2, z).is_none()
    }

    pub(super) fn holds(&self, [x, y, _]: Axes) -> bool {
        [x, y].iter().enumerate().all(|(axis, &mm)| self.excess(axis, mm).is_none_or(|by| by < 0.1))
    }

    pub(super) fn excess(&self, axis: usize, mm: f64) -> Option<f64> {
        let [least, greatest] = self.0[axis]?;
        Some((least - mm).max(mm - greatest)).filter(|&excess| excess > 1e-3)
    }
}
