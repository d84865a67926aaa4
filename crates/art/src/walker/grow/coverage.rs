//! The cost of a line as a filling: 1 for each point that it leaves untouched.

use super::anneal::Cost;
use super::mesh::{Change, Junction};

/// What a corner and a crossing cost besides. They set the texture.
#[derive(Clone, Copy)]
pub(super) struct Coverage {
    corner: f32,
    crossing: f32,
}

impl Coverage {
    pub(super) const PLAIN: Self = Self { corner: 0.0, crossing: 0.0 };
    /// Keeps moves about as short as Monro's. Left alone, they grow until the page looks like graph paper.
    pub(super) const CURLY: Self = Self { corner: -0.4, crossing: 0.4 };
}

impl Cost for Coverage {
    fn of(&self, changes: &[Change], _: f32) -> f32 {
        let cost = |cell: Junction| {
            [1.0, 0.0, self.crossing][cell.lines()]
                + [0.0, self.corner][usize::from(cell.is_corner())]
        };
        changes.iter().map(|change| cost(change.after) - cost(change.before)).sum()
    }
}
