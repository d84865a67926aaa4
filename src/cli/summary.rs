//! The figures of a plot, for people and as JSON.

use serde_json::{Map, Value, json};

use crate::drawing::Drawing;
pub(super) use crate::geom::rounded;
use crate::geom::{self, Rect};
use crate::motion::{Model, Totals};

pub(super) struct Summary<'a> {
    sheets: &'a [Drawing],
    /// For each sheet, the totals of each layer.
    layers: Vec<Vec<Totals>>,
    totals: Totals,
    bounds: Option<Rect>,
}

impl<'a> Summary<'a> {
    pub(super) fn new(sheets: &'a [Drawing], model: &Model) -> Self {
        let layers: Vec<_> = sheets.iter().map(|sheet| sheet.layer_totals(model)).collect();
        let totals = layers.iter().flatten().copied().sum();
        let bounds = geom::bounds(
            sheets.iter().filter_map(Drawing::bounds).flat_map(|rect| [rect.min, rect.max]),
        );
        Self { sheets, layers, totals, bounds }
    }

    pub(super) fn json(&self) -> Map<String, Value> {
        let mut layers = Vec::new();
        for (index, (sheet, totals)) in self.sheets.iter().zip(&self.layers).enumerate() {
            for (layer, totals) in sheet.layers.iter().zip(totals) {
                let mut object = totals_json(totals);
                object.extend(fields([
                    ("name", json!(layer.name)),
                    ("pen", json!(layer.pen)),
                    ("color", json!(layer.color.to_string())),
                    ("page", json!(index + 1)),
                ]));
                layers.push(object);
            }
        }
        let mut object = totals_json(&self.totals);
        object.extend(fields([
            (
                "bounds_mm",
                json!(
                    self.bounds
                        .map(|rect| [rect.min.x, rect.min.y, rect.max.x, rect.max.y].map(rounded))
                ),
            ),
            (
                "page_mm",
                json!(
                    self.sheets
                        .first()
                        .map(|sheet| [sheet.page.width, sheet.page.height].map(rounded))
                ),
            ),
            ("pages", json!(self.sheets.len())),
            ("layers", json!(layers)),
        ]));
        object
    }

    /// `seconds_before` is the time that the drawing would have taken as it was given.
    pub(super) fn rows(
        &self,
        device: Option<&str>,
        seconds_before: f64,
    ) -> Vec<(&'static str, String)> {
        let mut rows = Vec::new();
        if let (Some(bounds), Some(first)) = (self.bounds, self.sheets.first()) {
            let pages = if self.sheets.len() > 1 {
                format!(", {} pages", self.sheets.len())
            } else {
                String::new()
            };
            rows.push((
                "Size",
                format!(
                    "{:.1} × {:.1} mm on {}{pages}",
                    bounds.width(),
                    bounds.height(),
                    first.page
                ),
            ));
        }
        let Totals { strokes, pen_down_mm, pen_up_mm, .. } = self.totals;
        rows.push((
            "Strokes",
            format!(
                "{strokes}: {} with the pen down, {} with it up",
                distance(pen_down_mm),
                distance(pen_up_mm)
            ),
        ));
        if let ([sheet], [totals]) = (self.sheets, &self.layers[..])
            && (2..=12).contains(&totals.len())
        {
            for (layer, totals) in sheet.layers.iter().zip(totals) {
                rows.push((
                    "",
                    format!(
                        "pen {}, {}: {}, {}",
                        layer.pen,
                        layer.name,
                        count(totals.strokes, "stroke"),
                        duration(totals.seconds())
                    ),
                ));
            }
        }
        let mut time = format!(
            "about {} on {}",
            duration(self.totals.seconds()),
            device.unwrap_or("a typical plotter")
        );
        if seconds_before > self.totals.seconds() * 1.02 + 1.0 {
            time += &format!(" ({} before optimizing)", duration(seconds_before));
        }
        rows.push(("Time", time));
        rows
    }
}

fn totals_json(totals: &Totals) -> Map<String, Value> {
    fields([
        ("strokes", json!(totals.strokes)),
        ("pen_down_mm", json!(rounded(totals.pen_down_mm))),
        ("pen_up_mm", json!(rounded(totals.pen_up_mm))),
        ("seconds", json!(rounded(totals.seconds()))),
    ])
}

pub(super) fn fields<const N: usize>(pairs: [(&str, Value); N]) -> Map<String, Value> {
    pairs.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

/// Lays out labeled rows, one to a line.
pub(super) fn table(rows: &[(&str, String)]) -> String {
    let width = rows.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
    rows.iter()
        .map(|(label, text)| format!("{label:width$}  {text}"))
        .collect::<Vec<_>>()
        .join("\n")
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub(super) fn distance(mm: f64) -> String {
    if mm < 999.5 { format!("{mm:.0} mm") } else { format!("{:.2} m", mm / 1000.0) }
}

pub(super) fn duration(seconds: f64) -> String {
    match seconds.round() as u64 {
        seconds @ ..60 => format!("{seconds} s"),
        seconds @ ..3600 => format!("{} min {} s", seconds / 60, seconds % 60),
        seconds => format!("{} h {} min", seconds / 3600, seconds / 60 % 60),
    }
}
