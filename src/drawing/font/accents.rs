//! Puts Unicode's combining marks on letters.

use super::glyph::Glyph;

const X_HEIGHT: f64 = 14.0;
const GAP: f64 = 3.0;
const CARON: char = '\u{30c}';
const CEDILLA: char = '\u{327}';
const COMMA_BELOW: char = '\u{326}';

/// The point of the letter from which a mark's path is measured.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Above,
    Below,
    TopRight,
    BottomRight,
}

fn mark(accent: char) -> Option<(Place, &'static str)> {
    use Place::{Above, Below, BottomRight, TopRight};
    Some(match accent {
        '\u{300}' => (Above, "-3,4 1,0"),
        '\u{301}' => (Above, "-1,0 3,4"),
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

pub(super) fn is_accent(character: char) -> bool {
    mark(character).is_some()
}

/// Adds `accent` to `glyph`, which is `base` with any earlier accents.
pub(super) fn add(glyph: &mut Glyph, base: char, accent: char) {
    // Czech, Slovak and Latvian write some accents differently on some letters.
    let shape = match (base, accent) {
        ('d' | 'l' | 't', CARON) => {
            glyph.overlay(&Glyph::from_path(0.0, "0,22 0,19 -1,17"), [glyph.advance, 0.0]);
            glyph.advance += 2.0;
            None
        }
        ('L', CARON) => Some((Place::Above, "1,-3 1,-6 0,-8")),
        ('g', CEDILLA) => Some((Place::Above, "1.5,4 -0.5,2 -0.5,0")),
        ('G' | 'K' | 'k' | 'L' | 'l' | 'N' | 'n' | 'R' | 'r', CEDILLA) => mark(COMMA_BELOW),
        _ => mark(accent),
    };
    let Some((place, path)) = shape else { return };
    if place == Place::Above && matches!(base, 'i' | 'j') {
        let is_dot = |line: &Vec<[f64; 2]>| line.first() == line.last() && line[0][1] > 20.0;
        glyph.lines.retain(|line| line.is_empty() || !is_dot(line));
    }
    let furthest = |axis: usize| glyph.lines.iter().flatten().map(move |corner| corner[axis]);
    let (right, top) = (furthest(0).fold(0.0, f64::max), furthest(1).fold(X_HEIGHT, f64::max));
    let middle = glyph.advance / 2.0;
    let origin = match place {
        Place::Above => [middle, top + GAP],
        Place::Below => [middle, 0.0],
        Place::TopRight => [right, top],
        Place::BottomRight if matches!(base, 'U' | 'e' | 'O' | 'o') => [middle + 2.0, 0.0],
        Place::BottomRight => [right, 0.0],
    };
    glyph.overlay(&Glyph::from_path(0.0, path), origin);
}
