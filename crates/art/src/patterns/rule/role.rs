//! A cell's part in a plan.

use super::swap::Swap;
use crate::patterns::grid::Grid;

/// The cell holds the symbol of its class, after a swap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::patterns) struct Role {
    pub(in crate::patterns) class: usize,
    pub(in crate::patterns) swap: Swap,
}

pub(in crate::patterns) fn class_count(roles: &Grid<Role>) -> usize {
    roles.values().map(|role| role.class + 1).max().unwrap_or(0)
}
