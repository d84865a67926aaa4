//! How good a simulated player is.

use std::fmt;

use crate::patterns::rule::Difficulty;

/// How good a simulated player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skill {
    /// Thinks only of easy patterns.
    Novice,
    /// Thinks of medium ones too.
    Regular,
    /// Thinks of all.
    Expert,
}

impl Skill {
    pub(in crate::patterns) const ALL: [Self; 3] = [Self::Novice, Self::Regular, Self::Expert];

    /// The hardest ideas that occur to such a player.
    pub(in crate::patterns) fn knows(self) -> Difficulty {
        Difficulty::ALL[self as usize]
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{self:?}")
    }
}
