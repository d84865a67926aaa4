//! Places on the page, as people type them: lengths with commas between.

use std::str::FromStr;

use penwalk_core::geom::{Length, Rect, Vector, point, vector};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How far to move a drawing to the right and down.
///
/// It is parsed from text such as `0.4,-1mm`. In JSON it is that text, or a list of two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "ListOrText")]
pub struct Offset([f64; 2]);

/// A rectangle of the page: its distances from the left and the top, its width and its height.
///
/// It is parsed from text such as `20,30,5cm,4cm`. In JSON it is that text, or a list of four.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "ListOrText")]
pub struct Area([f64; 4]);

impl Offset {
    pub(crate) fn vector(self) -> Vector {
        self.0.into()
    }
}

impl Area {
    pub(crate) fn shorter_side(self) -> f64 {
        let [.., width, height] = self.0;
        width.min(height)
    }

    pub(crate) fn rect(self) -> Rect {
        let [x, y, width, height] = self.0;
        Rect::new(point(x, y), point(x, y) + vector(width, height))
    }
}

fn lengths<const N: usize>(text: &str, form: &str) -> Result<[f64; N], String> {
    let parts: [&str; N] = Vec::from_iter(text.split(','))
        .try_into()
        .map_err(|_| format!("write {form}, with a point for decimals"))?;
    let mut all = [0.0; N];
    for (mm, part) in all.iter_mut().zip(parts) {
        *mm = Length::parse_signed(part)?;
    }
    Ok(all)
}

impl FromStr for Offset {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        lengths(text, "how far to the right and how far down, as in 0.5,-2mm").map(Self)
    }
}

impl FromStr for Area {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match lengths(text, "the left, the top, the width and the height, as in 20,30,50,40")? {
            all @ [_, _, width, height] if width > 0.0 && height > 0.0 => Ok(Self(all)),
            _ => Err("the width and the height must be more than 0".into()),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected lengths, such as [5, -2] or \"5mm,-2mm\"")]
enum ListOrText {
    List(Vec<Item>),
    Text(String),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Item {
    Number(f64),
    Text(String),
}

impl ListOrText {
    fn parse<T: FromStr>(self) -> Result<T, T::Err> {
        let text = |item| match item {
            Item::Number(mm) => mm.to_string(),
            Item::Text(text) => text,
        };
        match self {
            Self::List(all) => Vec::from_iter(all.into_iter().map(text)).join(",").parse(),
            Self::Text(text) => text.parse(),
        }
    }
}

impl TryFrom<ListOrText> for Offset {
    type Error = String;

    fn try_from(value: ListOrText) -> Result<Self, String> {
        value.parse()
    }
}

impl TryFrom<ListOrText> for Area {
    type Error = String;

    fn try_from(value: ListOrText) -> Result<Self, String> {
        value.parse()
    }
}
