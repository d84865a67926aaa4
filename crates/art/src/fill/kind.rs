//! The kinds of fill, by the names that a user gives them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How filled shapes are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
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
