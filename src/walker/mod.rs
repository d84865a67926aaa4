//! Monro's doodles: walked by rules and digits, or grown to fill a shape or follow a picture.

pub(crate) mod digits;
mod field;
mod figure;
pub(crate) mod grow;
mod lattice;
pub(crate) mod rules;
pub(crate) mod search;
pub(crate) mod sheets;
pub(crate) mod style;
mod walk;

pub(crate) use field::Obstacle;
pub(crate) use figure::Figure;
pub(crate) use rules::Rules;
pub(crate) use walk::{Doodle, Ending, Move};
