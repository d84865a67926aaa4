//! `penwalk plot` on SVG, PDF and DXF files.

mod bad_input;
mod dxf;
mod fills;
mod inputs;
mod layers;
mod layout;
mod lines;
mod pdf;
mod pictures;
mod shading;
mod styles;
mod text;
mod text_at_edges;

use serde_json::Value;

use crate::support::{Desk, svg_strokes};

/// A page of 100 × 80 mm with one unit to the millimeter, and thin black lines by default.
fn page(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
        width="100mm" height="80mm" viewBox="0 0 100 80" fill="none" stroke="black" stroke-width="0.3">{body}</svg>"#
    )
}

/// What `plot` made of a file, with the optimizer off.
struct Plot {
    json: Value,
    strokes: Vec<Vec<[f64; 2]>>,
}

impl Plot {
    #[track_caller]
    fn of_file(content: impl AsRef<[u8]>, flags: &[&str]) -> Self {
        let desk = Desk::new();
        desk.write("in.svg", content);
        let json =
            desk.json(&[&["plot", "in.svg", "--optimize", "off", "-o", "out.svg"], flags].concat());
        Self { json, strokes: svg_strokes(&desk.read("out.svg")) }
    }

    #[track_caller]
    fn of(body: &str, flags: &[&str]) -> Self {
        Self::of_file(page(body), flags)
    }

    fn length(&self) -> f64 {
        self.json["pen_down_mm"].as_f64().unwrap()
    }

    fn bounds(&self) -> [f64; 4] {
        serde_json::from_value(self.json["bounds_mm"].clone()).unwrap()
    }

    fn dots(&self) -> usize {
        self.strokes.iter().filter(|stroke| stroke.iter().all(|at| *at == stroke[0])).count()
    }

    /// One field of each layer, joined by spaces.
    fn layers(&self, field: &str) -> String {
        let values = self.json["layers"].as_array().unwrap().iter().map(|layer| &layer[field]);
        values.map(|value| value.to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn has_length(&self, mm: f64) -> &Self {
        assert!((self.length() - mm).abs() <= 0.002 * mm, "{}, not {mm}", self.length());
        self
    }

    #[track_caller]
    fn has_bounds(&self, wanted: [f64; 4]) -> &Self {
        let bounds = self.bounds();
        let agree = bounds.iter().zip(wanted).all(|(side, wanted)| (side - wanted).abs() <= 0.02);
        assert!(agree, "{bounds:?}, not {wanted:?}");
        self
    }

    /// There are as many warnings as `words`, and each holds its own.
    #[track_caller]
    fn warns(&self, words: &[&str]) -> &Self {
        let warnings = self.json["warnings"].as_array().unwrap();
        let agree =
            warnings.iter().zip(words).all(|(it, word)| it.as_str().unwrap().contains(word));
        assert!(agree && warnings.len() == words.len(), "{warnings:?}, not {words:?}");
        self
    }
}
