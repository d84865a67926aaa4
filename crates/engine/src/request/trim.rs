//! What is cut off a picture's sides.

use penwalk_core::geom::{Rect, point};
use penwalk_core::problem::{Error, message};

use super::refusals::usage;
use crate::declare::*;

const SIDES: [&str; 4] = ["left", "top", "right", "bottom"];

/// The shares, from 0 to 1, to cut off a picture's left, top, right and bottom.
///
/// In JSON it may also be text, in percentages: one for all sides, two for the sides and the ends, or four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "SharesOrText")]
pub struct Trim(pub [f64; 4]);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected four shares, such as [0.2, 0, 0.2, 0.35]")]
enum SharesOrText {
    Shares([f64; 4]),
    Text(String),
}

impl Trim {
    pub(super) fn setting() -> Setting {
        setting("Trim", Form::Shares(SIDES.map(String::from).into()))
            .written("L,T,R,B")
            .common()
            .rare()
    }

    pub(super) fn check(self) -> Result<(), Error> {
        let Self(sides @ [left, top, right, bottom]) = self;
        if !(sides.iter().all(|&side| side >= 0.0) && left + right < 0.99 && top + bottom < 0.99) {
            let remedy =
                "give how much to cut off the left, top, right and bottom, not where the edges lie";
            return Err(usage(message!("[trim] leaves nothing of the picture"), remedy));
        }
        Ok(())
    }

    /// The pixels that are left of a picture of this size.
    pub(crate) fn of(self, size: [usize; 2]) -> Rect {
        let (Self([left, top, right, bottom]), [width, height]) =
            (self, size.map(|side| side as f64));
        Rect::new(
            point(left * width, top * height),
            point((1.0 - right) * width, (1.0 - bottom) * height),
        )
    }
}

impl TryFrom<SharesOrText> for Trim {
    type Error = String;

    fn try_from(value: SharesOrText) -> Result<Self, String> {
        let text = match value {
            SharesOrText::Shares(shares) => return Ok(Self(shares)),
            SharesOrText::Text(text) => text,
        };
        // Dividing by 100 would round.
        let share = |part: &str| format!("{}e-2", part.trim().trim_end_matches('%')).parse().ok();
        match Option::<Vec<f64>>::from_iter(text.split(',').map(share)).as_deref() {
            Some(&[all]) => Ok(Self([all; 4])),
            Some(&[sides, ends]) => Ok(Self([sides, ends, sides, ends])),
            Some(&[left, top, right, bottom]) => Ok(Self([left, top, right, bottom])),
            _ => Err("write the percentages to cut off the left, top, right and bottom, such as 20,0,20,35".into()),
        }
    }
}
