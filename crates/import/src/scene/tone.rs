//! Which ink shades a color, and how much of the paper it must cover.

use penwalk_core::sheet::{Color, pens};

/// How much red, green and blue each add to the lightness that the eye sees.
const LUMA: [f64; 3] = [0.299, 0.587, 0.114];

/// A color whose channels differ by no more than this is a gray.
const GRAY_SPREAD: u8 = 16;

/// A color with this much of every channel is a tint: some stronger ink, and paper.
const TINT: u8 = 96;

/// Tints whose inks are this near in every channel share a pen.
const SAME_INK: u8 = 48;

/// So many inks are remembered, which is more than anyone has pens.
const MAX_INKS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct InkShare {
    pub(super) ink: Color,
    pub(super) coverage: f64,
}

/// White, or too near it to show on paper.
pub(crate) fn is_white(color: Color) -> bool {
    color.0.iter().all(|&channel| channel >= 250)
}

/// From 0 for white to 1 for black.
pub(super) fn darkness(color: Color) -> f64 {
    likeness(color, Color::BLACK)
}

/// How much light two colors both take away.
fn likeness(first: Color, second: Color) -> f64 {
    let taken = |color: Color, channel: usize| 1.0 - f64::from(color.0[channel]) / 255.0;
    (0..3).map(|channel| LUMA[channel] * taken(first, channel) * taken(second, channel)).sum()
}

pub(super) struct Palette {
    pens: Vec<Color>,
    /// With no pens: the inks that have been chosen so far.
    inks: Vec<Color>,
}

impl Palette {
    /// With no `pens`, a tint takes one of the drawing's `colors` for its ink if it can.
    pub(super) fn new(pens: &[Color], colors: impl IntoIterator<Item = Color>) -> Self {
        let pens = pens.iter().copied().filter(|&pen| !is_white(pen)).collect();
        let mut palette = Self { pens, inks: Vec::new() };
        for color in colors.into_iter().filter(|color| color.0.iter().any(|&it| it < TINT)) {
            palette.ink(color);
        }
        palette
    }

    /// `None` for white.
    pub(super) fn tone(&mut self, color: Color) -> Option<InkShare> {
        if is_white(color) {
            return None;
        }
        let tone = match self.pens.get(pens::nearest(self.pens.iter().copied(), color)) {
            Some(&ink) => InkShare { ink, coverage: likeness(color, ink) / likeness(ink, ink) },
            None => InkShare { ink: self.ink(color), coverage: darkness(color) },
        };
        Some(InkShare { coverage: tone.coverage.min(1.0), ..tone })
    }

    /// Sparse lines make a color pale, so a pale pen would do it twice over.
    fn ink(&mut self, color: Color) -> Color {
        let [red, green, blue] = color.0;
        let (least, most) = (red.min(green).min(blue), red.max(green).max(blue));
        if most - least <= GRAY_SPREAD {
            return Color::BLACK;
        }
        let mut ink = color;
        if least >= TINT {
            ink = full_strength(color);
            let is_alike = |known: &Color| {
                let pairs = full_strength(*known).0.into_iter().zip(ink.0);
                pairs.into_iter().all(|(a, b)| a.abs_diff(b) <= SAME_INK)
            };
            ink = self.inks.iter().copied().find(is_alike).unwrap_or(ink);
        }
        if self.inks.len() < MAX_INKS && !self.inks.contains(&ink) {
            self.inks.push(ink);
        }
        ink
    }
}

/// The color with all the white taken out.
fn full_strength(color: Color) -> Color {
    let white = f64::from(color.0.into_iter().min().unwrap_or(0));
    Color(color.0.map(|it| ((f64::from(it) - white) * 255.0 / (255.0 - white)).round() as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_color_is_an_ink_and_a_share_of_the_paper() {
        let color = |name: &str| name.parse::<Color>().unwrap();
        for (pens, fill, ink, coverage) in [
            (&[][..], "#999", "black", 0.4),
            (&[], "red", "red", 0.7),
            (&[], "#ff8080", "red", 0.35),
            (&["black"], "yellow", "black", 0.11),
            (&["black", "yellow"], "yellow", "yellow", 1.0),
            (&["white", "black", "red"], "#ff8080", "red", 0.5),
            (&["gray"], "black", "gray", 1.0),
        ] {
            let pens = Vec::from_iter(pens.iter().copied().map(color));
            let tone = Palette::new(&pens, []).tone(color(fill)).unwrap();
            assert!(tone.ink == color(ink) && (tone.coverage - coverage).abs() < 0.01, "{tone:?}");
        }
    }
}
