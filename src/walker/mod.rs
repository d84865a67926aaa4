//! Monro's doodles: walked by rules and digits, or grown to fill a shape or follow a picture.

pub(crate) mod digits;
mod field;
mod figure;
pub(crate) mod grow;
mod homing;
mod lattice;
pub(crate) mod rules;
pub(crate) mod search;
pub(crate) mod sheets;
pub(crate) mod style;
mod walk;

pub(crate) use field::Obstacle;
pub(crate) use figure::Figure;
pub(crate) use lattice::Spot;
pub(crate) use rules::Rules;
pub(crate) use walk::{Doodle, Ending, Move};

use crate::drawing::{Drawing, Page};
use crate::geom::Rect;

/// The doodle that Monro's rules give for `seed`, fitted to `area` of `page`.
pub(crate) fn monro_doodle(seed: u64, page: Page, area: Rect) -> anyhow::Result<Drawing> {
    let figure = Doodle::of_seed(&Rules::monro()?, seed).figure;
    Ok(Drawing::in_black(page, "doodle", figure.strokes(&figure.fit(area, 0.0))))
}
