//! Pictures of a drawing: SVG, PNG, PDF, a page that plays, and text for a terminal.

pub mod html;
pub mod pdf;
pub mod png;
mod samples;
pub mod svg;
pub mod text;

use penwalk_core::geom::Rect;
use penwalk_core::sheet::{Color, GUIDE_SUFFIX, Layer, Sheet, Stroke};

/// Layers that show where the pen goes while it is up, and how far it can reach.
pub(crate) fn guides(drawing: &Sheet, travel: bool, reach: Option<Rect>) -> Vec<Layer> {
    let guide = |name: &str, color, strokes| Layer {
        width_mm: 0.15,
        ..Layer::new(&format!("{name} {GUIDE_SUFFIX}"), 0, Color(color), strokes)
    };
    let mut guides = Vec::new();
    if travel {
        let hops = drawing.strokes().zip(drawing.strokes().skip(1));
        let hops = hops.map(|(before, after)| Stroke::line(before.end(), after.start()));
        guides.push(guide("Travel", [0xf0, 0x50, 0xb0], hops.collect()));
    }
    if let Some(reach) = reach {
        guides.push(guide("Reach", [0x20, 0xa0, 0xe0], vec![Stroke::outline(reach)]));
    }
    guides
}

/// Whether a layer of `drawing` must be blended so that it tints what is under it. The first layer
/// on white paper looks the same without.
fn tints(drawing: &Sheet, index: usize, paper: Color) -> bool {
    let color = drawing.layers[index].color;
    (index > 0 || paper != Color::WHITE) && color != Color::BLACK && !color.hides(paper)
}

/// A copy whose lines show in a picture so many pixels long, as far as they are sparse enough for that.
pub(crate) fn emboldened(drawing: &Sheet, pixels: f64) -> Sheet {
    const LINE_PIXELS: f64 = 1.5;
    const SPARSE_SHARE: f64 = 0.15;
    let length: f64 = drawing.strokes().map(Stroke::length).sum();
    let visible_mm = LINE_PIXELS * drawing.page.width.max(drawing.page.height) / pixels;
    let width_mm = visible_mm.min(SPARSE_SHARE * drawing.page.rect().area() / length);
    let mut bold = drawing.clone();
    bold.layers.iter_mut().for_each(|layer| layer.width_mm = layer.width_mm.max(width_mm));
    bold
}

/// Makes `text` safe as the content or an attribute of an XML or HTML element.
fn escape_markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            // XML has no way to write these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => escaped.push(' '),
            other => escaped.push(other),
        }
    }
    escaped
}
