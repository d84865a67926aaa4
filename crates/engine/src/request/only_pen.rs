//! A pen, as people name it.

use penwalk_core::problem::{Error, message};
use penwalk_core::sheet::Color;

use super::refusals::usage;
use crate::declare::*;

/// One of a drawing's pens. In JSON it is a number or text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a pen's number or color, such as 2 or \"red\"")]
#[non_exhaustive]
pub enum OnlyPen {
    /// Counted from 1.
    Number(u32),
    /// Its color, or its number as text.
    Text(String),
}

pub(crate) enum Meant {
    Number(u32),
    Color(Color),
}

impl OnlyPen {
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.meant().map(drop)
    }

    pub(crate) fn text(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.trim().to_lowercase(),
        }
    }

    pub(crate) fn meant(&self) -> Result<Meant, Error> {
        match (self.text().parse(), self.text().parse()) {
            (Ok(number @ 1..), _) => Ok(Meant::Number(number)),
            (_, Ok(color)) => Ok(Meant::Color(color)),
            _ => Err(usage(
                message!("[only_pen] cannot be {}", format!("{:?}", self.text())),
                "write a pen's number, counted from 1, or a color such as red or #c03020",
            )),
        }
    }
}
