//! Ink colors.

use std::{fmt, str::FromStr};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An sRGB color. It is parsed from a CSS color, and shown as `#rrggbb`, in JSON too.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(try_from = "String", into = "String")]
pub struct Color(pub [u8; 3]);

impl Color {
    /// The usual ink.
    pub const BLACK: Self = Self([0, 0, 0]);
    /// The usual paper.
    pub const WHITE: Self = Self([255; 3]);
}

#[doc(hidden)]
impl Color {
    pub const GRAY: Self = Self([0x80; 3]);

    /// From 0 for black to 255,000 for white.
    pub fn lightness(self) -> u32 {
        let [red, green, blue] = self.0.map(u32::from);
        299 * red + 587 * green + 114 * blue
    }

    /// Whether this ink hides what is under it. Most inks only tint, like colored glass, but one
    /// that is lighter than its paper can be seen only if it is opaque.
    pub fn hides(self, paper: Self) -> bool {
        self.lightness() > paper.lightness()
    }

    /// Whoever has a white pen has black paper, or gray paper if there is a black pen too.
    pub fn paper_for(inks: impl Iterator<Item = Self> + Clone) -> Self {
        let has = |is_such: fn(Self) -> bool| inks.clone().any(is_such);
        match (has(Self::is_white_ink), has(|ink| ink.0.iter().all(|&light| light <= 0x30))) {
            (true, true) => Self::GRAY,
            (true, false) => Self::BLACK,
            (false, _) => Self::WHITE,
        }
    }

    /// Whether it is too light to be meant for white paper.
    pub fn is_white_ink(self) -> bool {
        self.0.iter().all(|&light| light >= 0xf0)
    }

    /// A color to show a pen that is known only by its number, in the order of a usual carousel.
    pub fn of_pen(number: u32) -> Self {
        const CAROUSEL: [[u8; 3]; 8] = [
            [0x00, 0x00, 0x00],
            [0xd0, 0x20, 0x20],
            [0x10, 0x88, 0x40],
            [0x18, 0x48, 0xc0],
            [0x80, 0x30, 0xa8],
            [0xe8, 0x78, 0x10],
            [0x10, 0x98, 0xa8],
            [0x80, 0x50, 0x28],
        ];
        Self(CAROUSEL[number.saturating_sub(1) as usize % CAROUSEL.len()])
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let color = svgtypes::Color::from_str(text.trim())
            .map_err(|_| format!("{text:?} is no color; write a name such as red, or #c03020"))?;
        Ok(Self([color.red, color.green, color.blue]))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}
