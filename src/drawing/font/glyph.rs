//! The shape of one character, in font units: x from the left edge, y up from the baseline.

use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use super::{accents, extras};

pub(super) const CAP_HEIGHT: f64 = 21.0;

/// The printable ASCII characters in order, one to a line. See `NOTICE` for the terms.
const HERSHEY: &str = include_str!("futural.jhf");

static ASCII: LazyLock<Vec<Glyph>> =
    LazyLock::new(|| HERSHEY.lines().filter_map(Glyph::from_hershey).collect());

#[derive(Clone, Debug, Default)]
pub(super) struct Glyph {
    pub(super) advance: f64,
    pub(super) lines: Vec<Vec<[f64; 2]>>,
}

impl Glyph {
    pub(super) fn of(character: char) -> Option<Self> {
        Self::simple(character).or_else(|| Self::composed(character))
    }

    pub(super) fn placeholder() -> Self {
        Self::from_path(18.0, "4,0 4,21 14,21 14,0 4,0")
    }

    /// Reads lines such as `0,0 4,21; 2,7 6,7`.
    pub(super) fn from_path(advance: f64, path: &str) -> Self {
        let corner = |text: &str| {
            let (x, y) = text.split_once(',')?;
            Some([x.parse().ok()?, y.parse().ok()?])
        };
        let lines = path.split_terminator(';');
        Self {
            advance,
            lines: lines.map(|line| line.split(' ').filter_map(corner).collect()).collect(),
        }
    }

    pub(super) fn hershey(character: char) -> Option<Self> {
        (' '..='~').position(|ascii| ascii == character).and_then(|at| ASCII.get(at).cloned())
    }

    /// Adds the lines of `other`, moved by `[right, up]`.
    pub(super) fn overlay(&mut self, other: &Self, [right, up]: [f64; 2]) {
        let moved = |line: &Vec<[f64; 2]>| line.iter().map(|[x, y]| [x + right, y + up]).collect();
        self.lines.extend(other.lines.iter().map(moved));
    }

    fn simple(character: char) -> Option<Self> {
        let character = if character.is_whitespace() { ' ' } else { character };
        extras::glyph(character).or_else(|| Self::hershey(character))
    }

    /// Builds a letter from its base and its accents, or a ligature from its letters.
    fn composed(character: char) -> Option<Self> {
        let mut whole = Self::default();
        let mut parts = character.nfkd().peekable();
        while let Some(base) = parts.next() {
            let mut glyph = Self::simple(base)?;
            while let Some(accent) = parts.next_if(|&next| accents::is_accent(next)) {
                accents::add(&mut glyph, base, accent);
            }
            whole.overlay(&glyph, [whole.advance, 0.0]);
            whole.advance += glyph.advance;
        }
        Some(whole)
    }

    /// Reads a line of Hurt's format: eight columns of numbers, then pairs of letters that count
    /// from `R`. The first pair holds the left and right edges, and ` R` lifts the pen.
    fn from_hershey(line: &str) -> Option<Self> {
        const BASELINE: f64 = 9.0;
        let value = |byte: u8| f64::from(byte) - f64::from(b'R');
        let (pairs, _) = line.as_bytes().get(8..)?.as_chunks();
        let (&[left, right], corners) = pairs.split_first()?;
        let corner = |&[x, y]: &[u8; 2]| [value(x) - value(left), BASELINE - value(y)];
        let lines = corners.split(|pair| pair == b" R");
        Some(Self {
            advance: value(right) - value(left),
            lines: lines.map(|line| line.iter().map(corner).collect()).collect(),
        })
    }
}
