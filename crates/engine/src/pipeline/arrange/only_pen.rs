//! Keeps what one pen draws.

use std::collections::BTreeSet;

use penwalk_core::problem::{Error, ErrorKind, message};
use penwalk_core::sheet::{Color, Layer, Sheet, pens};

use crate::request::{Meant, OnlyPen};

const MAX_PENS_IN_A_MESSAGE: usize = 12;

/// What people call a pen, whatever its exact shade.
const PLAIN_COLORS: [&str; 9] =
    ["black", "red", "orange", "yellow", "green", "cyan", "blue", "purple", "magenta"];

impl OnlyPen {
    /// The pen keeps its number, and so its place in a carousel. `owned` are the user's pens.
    pub(super) fn keep_in(&self, sheets: &mut [Sheet], owned: &[String]) -> Result<(), Error> {
        let layers = sheets.iter().flat_map(|sheet| &sheet.layers);
        let layers = Vec::from_iter(layers.filter(|layer| !layer.strokes.is_empty()));
        let pens_where = |test: &dyn Fn(&Layer) -> bool| {
            BTreeSet::from_iter(layers.iter().filter(|it| test(it)).map(|layer| layer.pen))
        };
        let found = match self.meant()? {
            Meant::Number(number) => pens_where(&|layer| layer.pen == number),
            Meant::Color(color) => {
                let exact = pens_where(&|layer| layer.color == color);
                // One of the user's own pens that has nothing to draw must not stand for another.
                let is_owned = owned.iter().any(|pen| pen.parse() == Ok(color));
                if exact.is_empty() && !is_owned {
                    let near = pens_where(&|layer| plain_name(layer.color) == self.text());
                    if near.len() == 1 { near } else { exact }
                } else {
                    exact
                }
            }
        };
        if found.is_empty() {
            let cause = format!("the drawing has nothing for pen {}", self.text());
            let remedy = message!("give [only_pen] one of these numbers: {}", listed(&layers));
            return Err(Error::new(ErrorKind::UnknownLayer, cause).with_remedy(remedy));
        }
        for sheet in sheets {
            sheet.layers.retain(|layer| found.contains(&layer.pen) && !layer.strokes.is_empty());
        }
        Ok(())
    }
}

fn plain_name(color: Color) -> &'static str {
    PLAIN_COLORS[pens::nearest(PLAIN_COLORS.iter().filter_map(|name| name.parse().ok()), color)]
}

fn listed(layers: &[&Layer]) -> String {
    let mut layers = layers.to_vec();
    layers.sort_by_key(|layer| layer.pen);
    layers.dedup_by_key(|layer| layer.pen);
    let more = if layers.len() > MAX_PENS_IN_A_MESSAGE { " and more" } else { "" };
    let pens = layers.iter().take(MAX_PENS_IN_A_MESSAGE);
    Vec::from_iter(pens.map(|layer| format!("{} ({})", layer.pen, layer.name))).join(", ") + more
}
