//! Puts Unicode's combining marks on letters.

use unicode_normalization::UnicodeNormalization;

use super::glyph::{Glyph, Proportions};
use crate::geom::{self, Point, point};

const GAP: f64 = 3.0;
const ACUTE: char = '\u{301}';
const CARON: char = '\u{30c}';
const CEDILLA: char = '\u{327}';
const COMMA_BELOW: char = '\u{326}';

/// The point of the letter from which a mark's path is measured.
#[derive(Clone, Copy, PartialEq)]
enum MarkAnchor {
    Above,
    Below,
    TopRight,
    BottomRight,
}

fn mark(accent: char) -> Option<(MarkAnchor, &'static str)> {
    use MarkAnchor::{Above, Below, BottomRight, TopRight};
    Some(match accent {
        '\u{300}' => (Above, "-3,4 1,0"),
        ACUTE => (Above, "-1,0 3,4"),
        '\u{302}' => (Above, "-4,0 0,4 4,0"),
        '\u{303}' => (Above, "-5,1 -3,3 -2,3 2,1 3,1 5,3"),
        '\u{304}' => (Above, "-4,1 4,1"),
        '\u{306}' => (Above, "-4,4 -3,1.5 -1,0.5 1,0.5 3,1.5 4,4"),
        '\u{307}' => (Above, "0,1 -1,2 0,3 1,2 0,1"),
        '\u{308}' => (Above, "-3.5,1 -4.5,2 -3.5,3 -2.5,2 -3.5,1; 3.5,1 2.5,2 3.5,3 4.5,2 3.5,1"),
        '\u{309}' => (Above, "-2,4 0,5 2,4 2,3 0,1.5 0,0"),
        '\u{30a}' => (Above, "-1,0 -2.5,1.5 -2.5,3.5 -1,5 1,5 2.5,3.5 2.5,1.5 1,0 -1,0"),
        '\u{30b}' => (Above, "-3,0 0,4; 2,0 5,4"),
        CARON => (Above, "-4,4 0,0 4,4"),
        '\u{30f}' => (Above, "-5,4 -2,0; 0,4 3,0"),
        '\u{311}' => (Above, "-4,0 -3,2.5 -1,3.5 1,3.5 3,2.5 4,0"),
        '\u{31b}' => (TopRight, "-2,-2 1,-1 2,1 2,3"),
        '\u{323}' => (Below, "0,-3 -1,-4 0,-5 1,-4 0,-3"),
        COMMA_BELOW => (Below, "0.5,-3 0.5,-5 -1.5,-7"),
        CEDILLA => (Below, "0,0 -1,-3 2,-3.5 2.5,-5.5 1,-7 -2,-7"),
        '\u{328}' => (BottomRight, "0,0 -3,-3 -3,-5 -1,-6 1,-5"),
        '\u{331}' => (Below, "-4,-4 4,-4"),
        _ => return None,
    })
}

fn is_accent(character: char) -> bool {
    mark(character).is_some()
}

fn is_above(accent: char) -> bool {
    mark(accent).is_some_and(|(place, _)| place == MarkAnchor::Above)
}

/// Adds `accent` to `glyph`, which is `base` with any earlier accents.
fn add(glyph: &mut Glyph, base: char, accent: char, proportions: Proportions) {
    let Proportions { x_height, slant } = proportions;
    // Czech, Slovak and Latvian write some accents differently on some letters.
    let shape = match (base, accent) {
        ('d' | 'l' | 't', CARON) => {
            glyph.overlay(&Glyph::from_path(0.0, "0,22 0,19 -1,17"), [glyph.advance, 0.0]);
            glyph.advance += 2.0;
            None
        }
        ('Α'..='Ω', ACUTE) => {
            *glyph = Glyph::from_path(4.0, "4,22 2,17").fused(glyph, 0.0);
            None
        }
        ('L', CARON) => Some((MarkAnchor::Above, "1,-3 1,-6 0,-8")),
        ('g', CEDILLA) => Some((MarkAnchor::Above, "1.5,4 -0.5,2 -0.5,0")),
        ('G' | 'K' | 'k' | 'L' | 'l' | 'N' | 'n' | 'R' | 'r', CEDILLA) => mark(COMMA_BELOW),
        _ => mark(accent),
    };
    let Some((place, path)) = shape else { return };
    let furthest = |axis: usize| glyph.lines.iter().flatten().map(move |corner| corner[axis]);
    let (right, top) = (furthest(0).fold(0.0, f64::max), furthest(1).fold(x_height, f64::max));
    // On a leaning letter, a mark goes by the ink that it is next to.
    let is_next = |y: f64| if place == MarkAnchor::Above { y > 0.65 * top } else { y.abs() < 1.5 };
    let next = glyph.lines.iter().flatten().filter(|corner| slant > 0.0 && is_next(corner[1]));
    let height = if place == MarkAnchor::Above { top + GAP } else { 0.0 };
    let next = geom::bounds(next.map(|&[x, y]| -> Point { point(x + slant * (height - y), y) }));
    let middle = next.map_or(glyph.advance / 2.0, |ink| ink.center().x);
    let origin = match place {
        MarkAnchor::Above => [middle, top + GAP],
        MarkAnchor::Below => [middle, 0.0],
        MarkAnchor::TopRight => [right, top],
        MarkAnchor::BottomRight if slant > 0.0 => [next.map_or(right, |ink| ink.max.x), 0.0],
        MarkAnchor::BottomRight if matches!(base, 'U' | 'e' | 'O' | 'o') => [middle + 2.0, 0.0],
        MarkAnchor::BottomRight => [right, 0.0],
    };
    let size = (x_height / Proportions::PLAIN.x_height).sqrt();
    let mark = Glyph::from_path(0.0, path).scaled(size, size).mapped(|[x, y]| [x + slant * y, y]);
    glyph.overlay(&mark, origin);
}

/// Builds a letter from its base and its accents, or a ligature from its letters.
pub(super) fn composed(
    character: char,
    simple: &dyn Fn(char) -> Option<Glyph>,
    proportions: Proportions,
) -> Option<Glyph> {
    let mut whole = Glyph::default();
    let mut parts = character.nfkd().peekable();
    while let Some(base) = parts.next() {
        let mut glyph = simple(base)?;
        let marks = std::iter::from_fn(|| parts.next_if(|&next| is_accent(next)));
        let marks = Vec::from_iter(marks);
        if "ijіј".contains(base) && marks.iter().any(|&mark| is_above(mark)) {
            glyph = glyph.dotless(proportions);
        }
        marks.into_iter().for_each(|mark| add(&mut glyph, base, mark, proportions));
        whole = whole.fused(&glyph, 0.0);
    }
    Some(whole)
}
