//! AutoCAD's numbered colors, on white paper.

use penwalk_core::sheet::Color;

use super::tags::Fields;

const FIRST: [[u8; 3]; 9] = [
    [255, 0, 0],
    [255, 255, 0],
    [0, 255, 0],
    [0, 255, 255],
    [0, 0, 255],
    [255, 0, 255],
    [0; 3],
    [128; 3],
    [192; 3],
];
/// Numbers 10 to 249 go round 24 hues, each at these values, in full and then half saturation.
const VALUES: [f64; 5] = [255.0, 204.0, 153.0, 127.0, 76.0];
const GRAYS: [u8; 6] = [51, 91, 132, 173, 214, 255];

#[derive(Clone, Copy)]
pub(super) struct Ink(Color);

impl Ink {
    /// Number 7, which is white on a black screen.
    pub(super) const FOREGROUND: Self = Self(Color::BLACK);

    /// `None` if it is left to the layer or the block.
    pub(super) fn of(fields: Fields) -> Option<Self> {
        let true_color = fields.number(420).map(|bits| {
            let [.., red, green, blue] = (bits as i64).to_be_bytes();
            Self(Color([red, green, blue]))
        });
        true_color.or_else(|| Self::numbered(fields.whole(62).unsigned_abs() as usize))
    }

    pub(super) fn numbered(number: usize) -> Option<Self> {
        Some(Self(Color(match number {
            1..=9 => FIRST[number - 1],
            10..=249 => {
                let (sixths, value) = ((number / 10 - 1) as f64 / 4.0, VALUES[number % 10 / 2]);
                let saturation = if number.is_multiple_of(2) { 1.0 } else { 0.5 };
                [5.0, 3.0, 1.0].map(|phase: f64| {
                    let turn = (phase + sixths) % 6.0;
                    (value * (1.0 - saturation * turn.min(4.0 - turn).clamp(0.0, 1.0))) as u8
                })
            }
            250..=255 => [GRAYS[number - 250]; 3],
            _ => return None,
        })))
    }

    /// A white line was drawn on a black screen, and is meant to be seen.
    pub(super) fn for_lines(self) -> Color {
        if self.0.is_white_ink() { Color::BLACK } else { self.0 }
    }

    /// A white fill covers things up.
    pub(super) fn for_fills(self) -> Color {
        self.0
    }
}
