//! The plain Latin lettering of sheets and labels, from which the other faces borrow.

use super::glyph::{Glyph, Proportions};
use super::{accents, extras, hershey};

pub(super) fn glyph(character: char) -> Option<Glyph> {
    simple(character).or_else(|| accents::composed(character, &simple, Proportions::PLAIN))
}

/// A character that is not put together from others.
pub(super) fn simple(character: char) -> Option<Glyph> {
    let character = if character.is_whitespace() { ' ' } else { character };
    extras::glyph(character).or_else(|| hershey::glyph(hershey::PLAIN_LATIN, character))
}
