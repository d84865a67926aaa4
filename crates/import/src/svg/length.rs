//! Lengths and font sizes in the units of CSS, and what they are measured against.

use penwalk_core::geom::{MM_PER_INCH, Vector};
use svgtypes::{Length, LengthUnit};

pub const CSS_DPI: f64 = 96.0;

/// A browser's `medium`, in pixels.
pub(super) const FONT_SIZE: f64 = 16.0;

/// What lengths are measured against, in user units.
#[derive(Clone, Copy)]
pub(super) struct Measures {
    pub(super) inch: f64,
    pub(super) font_size: f64,
    pub(super) viewport: Vector,
}

/// Which size of the viewport a percentage is of.
#[derive(Clone, Copy)]
pub(super) enum PercentOf {
    Across,
    Down,
    Diagonal,
}

impl Measures {
    /// Those of a root element before its size is known.
    pub(super) const UNSIZED: Self =
        Self { inch: CSS_DPI, font_size: FONT_SIZE, viewport: Vector::new(0.0, 0.0) };

    pub(super) fn resolve(&self, length: Length, axis: PercentOf) -> f64 {
        let unit = match (length.unit, axis) {
            (LengthUnit::None | LengthUnit::Px, _) => 1.0,
            (LengthUnit::Em, _) => self.font_size,
            (LengthUnit::Ex, _) => self.font_size / 2.0,
            (LengthUnit::In, _) => self.inch,
            (LengthUnit::Cm, _) => self.inch / MM_PER_INCH * 10.0,
            (LengthUnit::Mm, _) => self.inch / MM_PER_INCH,
            (LengthUnit::Pt, _) => self.inch / 72.0,
            (LengthUnit::Pc, _) => self.inch / 6.0,
            (LengthUnit::Percent, PercentOf::Across) => self.viewport.x / 100.0,
            (LengthUnit::Percent, PercentOf::Down) => self.viewport.y / 100.0,
            (LengthUnit::Percent, PercentOf::Diagonal) => {
                self.viewport.length() / 2_f64.sqrt() / 100.0
            }
        };
        length.number * unit
    }
}

/// Reads a length in any letter case, and in the units that svgtypes lacks.
pub(super) fn parse_length(text: &str) -> Option<Length> {
    if let Ok(length) = text.parse() {
        return Some(length);
    }
    let text = text.trim().to_ascii_lowercase();
    let rare = [
        ("rem", FONT_SIZE, LengthUnit::Px),
        ("ch", 0.5, LengthUnit::Em),
        ("q", 0.25, LengthUnit::Mm),
        ("vw", 1.0, LengthUnit::Percent),
        ("vh", 1.0, LengthUnit::Percent),
    ];
    let rare = rare.iter().find_map(|&(suffix, factor, unit)| {
        Some(Length::new(text.strip_suffix(suffix)?.parse::<f64>().ok()? * factor, unit))
    });
    rare.or_else(|| text.parse().ok()).filter(|length| length.number.is_finite())
}

pub(super) fn font_size(text: &str, parent: Measures) -> Option<f64> {
    let size = match &*text.to_ascii_lowercase() {
        "xx-small" => 9.0,
        "x-small" => 10.0,
        "small" => 13.0,
        "medium" => FONT_SIZE,
        "large" => 18.0,
        "x-large" => 24.0,
        "xx-large" => 32.0,
        "xxx-large" => 48.0,
        "smaller" => parent.font_size / 1.2,
        "larger" => parent.font_size * 1.2,
        _ => Measures { viewport: Vector::splat(parent.font_size), ..parent }
            .resolve(parse_length(text)?, PercentOf::Across),
    };
    (size >= 0.0).then_some(size)
}

/// Rewrites each length in `rem`, wherever it stands in a value.
pub(super) fn in_pixels(value: &str, rem: f64) -> String {
    let rewrite = |piece: &str| {
        let text = piece.strip_suffix("rem")?;
        let before = text.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.');
        Some(format!("{before}{}px", text[before.len()..].parse::<f64>().ok()? * rem))
    };
    value
        .split_inclusive("rem")
        .map(|piece| rewrite(piece).unwrap_or_else(|| piece.into()))
        .collect()
}
