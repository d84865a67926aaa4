//! The kinds of fill, by the names that a user gives them.

use std::str::FromStr;

use penwalk_core::problem::Error;
use serde::{Deserialize, Serialize};

/// How filled shapes are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FillKind {
    /// Parallel lines.
    Hatch,
    /// Two sets of lines, square to each other.
    Cross,
    /// Rings that follow the edge inward.
    Concentric,
    /// One of Monro's doodles.
    Doodle,
    /// Only the edge.
    Outline,
}

impl FillKind {
    const NAMES: [(&str, Self); 5] = [
        ("hatch", Self::Hatch),
        ("cross", Self::Cross),
        ("concentric", Self::Concentric),
        ("doodle", Self::Doodle),
        ("outline", Self::Outline),
    ];
}

impl FromStr for FillKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let known = Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
        known.map(|&(_, kind)| kind).ok_or_else(|| {
            Error::usage(format!("{text:?} is no kind of fill"))
                .with_remedy("write hatch, cross, concentric, doodle or outline")
        })
    }
}
