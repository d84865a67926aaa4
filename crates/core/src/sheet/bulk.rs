//! How much there is of a plot, which decides the memory that it takes.

use std::iter::Sum;
use std::ops::Add;

use super::{Sheet, Stroke};
use crate::limits::too_large;
use crate::problem::{Message, Result, message};

/// Optimizing or plotting holds several copies of this much, which together fit in 2 GB.
const MAX_POINTS: usize = 12_000_000;
const MAX_STROKES: usize = 2_500_000;
/// A layer has its pen, its stops and its figures in the summary.
const STROKES_TO_A_LAYER: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bulk {
    pub points: usize,
    pub strokes: usize,
}

impl Bulk {
    pub fn of<'a>(strokes: impl IntoIterator<Item = &'a Stroke>) -> Self {
        strokes.into_iter().map(|it| Self { points: it.points().len(), strokes: 1 }).sum()
    }

    pub fn of_sheet(sheet: &Sheet) -> Self {
        Self::of(sheet.strokes())
            + Self { points: 0, strokes: STROKES_TO_A_LAYER * sheet.layers.len() }
    }

    /// What it adds to cut lines at so many places.
    pub fn of_cuts(cuts: usize) -> Self {
        Self { points: cuts.saturating_mul(2), strokes: cuts }
    }

    /// Refuses more than one plot may have. `what` is the subject of the error's sentence.
    pub fn check(self, what: impl Into<Message>, remedy: impl Into<Message>) -> Result<()> {
        let (most, noun) = match self {
            Self { points, .. } if points > MAX_POINTS => (MAX_POINTS, "points"),
            Self { strokes, .. } if strokes > MAX_STROKES => (MAX_STROKES, "strokes"),
            _ => return Ok(()),
        };
        let millions = most as f64 / 1e6;
        let excess = format!(" would be over the limit of {millions} million {noun} in one plot");
        Err(too_large(what.into().then(excess), most, remedy))
    }

    /// The same, where no setting is to blame.
    pub fn check_drawing(self) -> Result<()> {
        let remedy = message!(
            "plot a part at a time, with [crop] or [only_pen]; for only a picture, add [optimize off] and [device none]"
        );
        self.check("the drawing", remedy)
    }
}

impl Add for Bulk {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let points = self.points.saturating_add(other.points);
        Self { points, strokes: self.strokes.saturating_add(other.strokes) }
    }
}

impl Sum for Bulk {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
