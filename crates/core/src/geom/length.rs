//! Lengths as people type them.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub const MM_PER_INCH: f64 = 25.4;

/// No plotter is larger, and the bound keeps all later arithmetic finite.
pub const FARTHEST_MM: f64 = 100_000.0;

const UNITS: [(&str, f64); 7] = [
    ("mm", 1.0),
    ("cm", 10.0),
    ("in", MM_PER_INCH),
    ("\"", MM_PER_INCH),
    ("pt", MM_PER_INCH / 72.0),
    ("px", MM_PER_INCH / 96.0),
    ("m", 1000.0),
];

/// A finite length that is not negative. A bare number is millimeters.
///
/// In JSON it is a number, or text with a unit such as `"1.5cm"`.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "NumberOrText")]
pub struct Length(f64);

impl Length {
    /// In millimeters.
    pub const fn mm(self) -> f64 {
        self.0
    }

    /// Reads a length that may be negative, such as an offset, in millimeters.
    #[doc(hidden)]
    pub fn parse_signed(text: &str) -> Result<f64, String> {
        let lower = text.trim().to_ascii_lowercase();
        let (number, scale) = UNITS
            .iter()
            .find_map(|&(unit, scale)| Some((lower.strip_suffix(unit)?, scale)))
            .unwrap_or((&lower, 1.0));
        match number.trim().parse::<f64>().map(|value| value * scale) {
            Ok(mm) if mm.abs() <= FARTHEST_MM => Ok(mm),
            Ok(mm) if mm.is_finite() => Err("a length can be at most 100 m".into()),
            _ => {
                Err("write a length such as 15mm, 1.5cm or 0.5in, with a point for decimals".into())
            }
        }
    }
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Self::parse_signed(text)? {
            mm if mm < 0.0 => Err("this length cannot be negative".into()),
            mm => Ok(Self(mm.abs())),
        }
    }
}

/// From millimeters.
impl TryFrom<f64> for Length {
    type Error = String;

    fn try_from(mm: f64) -> Result<Self, String> {
        mm.to_string().parse()
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a length, such as 15 or \"1.5cm\"")]
enum NumberOrText {
    Number(f64),
    Text(String),
}

impl TryFrom<NumberOrText> for Length {
    type Error = String;

    fn try_from(value: NumberOrText) -> Result<Self, String> {
        match value {
            NumberOrText::Number(mm) => mm.try_into(),
            NumberOrText::Text(text) => text.parse(),
        }
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} mm", rounded(self.0))
    }
}

/// To three decimals, which is finer than any plotter, and never a negative zero.
pub fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_unit_in_any_case() {
        for (text, mm) in [
            ("15", 15.0),
            ("15MM", 15.0),
            ("1.5 cm", 15.0),
            ("0.5in", 12.7),
            ("72pt", 25.4),
            ("2m", 2000.0),
        ] {
            assert!((text.parse::<Length>().unwrap().mm() - mm).abs() < 1e-9, "{text}");
        }
    }

    #[test]
    fn refuses_what_is_no_length() {
        for text in ["", "mm", "1,5mm", "-1", "nan", "inf", "1e9", "3ft"] {
            assert!(text.parse::<Length>().is_err(), "{text}");
        }
    }
}
