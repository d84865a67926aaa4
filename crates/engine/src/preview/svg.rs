//! SVG that can itself be plotted: millimeters, no transforms, one path for each stroke.

use std::collections::HashMap;
use std::io::{self, Write};

use penwalk_core::geom::rounded;
use penwalk_core::sheet::{Color, GUIDE_SUFFIX, PEN_ATTRIBUTE, Sheet, Stroke};

use super::{escape_markup, tints};

pub fn write(drawing: &Sheet, paper: Color, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = (rounded(drawing.page.width), rounded(drawing.page.height));
    // A rectangle would be plotted.
    let ground = match paper {
        Color::WHITE => String::new(),
        _ => format!(r#" style="background:{paper}""#),
    };
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"{ground}>"#
    )?;
    // A reader numbers the layers in turn, and would otherwise ask for the wrong pens.
    let drawn = drawing.layers.iter().filter(|layer| !layer.name.ends_with(GUIDE_SUFFIX));
    let is_in_turn = (1..).zip(drawn).all(|(turn, layer)| layer.pen == turn);
    let mut line = Vec::new();
    for (index, (layer, label)) in
        drawing.layers.iter().zip(labels(drawing, is_in_turn)).enumerate()
    {
        writeln!(
            out,
            r#"<g id="layer{}" inkscape:groupmode="layer" inkscape:label="{}" fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round" stroke-linejoin="round"{}{}>"#,
            index + 1,
            escape_markup(&label),
            layer.color,
            rounded(layer.width_mm),
            if tints(drawing, index, paper) { r#" style="mix-blend-mode:multiply""# } else { "" },
            if is_in_turn { String::new() } else { format!(r#" {PEN_ATTRIBUTE}="{}""#, layer.pen) },
        )?;
        for stroke in &layer.strokes {
            line.clear();
            push_path(&mut line, stroke);
            out.write_all(&line)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

/// A reader gives one pen to layers that it cannot tell apart. It looks a stated pen up by the name
/// alone, and otherwise goes by the color too.
fn labels(drawing: &Sheet, is_in_turn: bool) -> impl Iterator<Item = String> {
    let mut first_pens = HashMap::new();
    drawing.layers.iter().map(move |layer| {
        let key = (&layer.name, is_in_turn.then_some(layer.color));
        let is_clear = *first_pens.entry(key).or_insert(layer.pen) == layer.pen;
        match is_clear || layer.name.ends_with(GUIDE_SUFFIX) {
            true => layer.name.clone(),
            false => format!("{} (pen {})", layer.name, layer.pen),
        }
    })
}

fn push_path(line: &mut Vec<u8>, stroke: &Stroke) {
    line.extend_from_slice(b"<path d=\"");
    // A dot needs a line of no length, or nothing is drawn.
    let dot = stroke.is_dot().then(|| stroke.start());
    for (index, point) in stroke.points().iter().chain(&dot).enumerate() {
        line.extend_from_slice(if index == 0 { b"M" } else { b" L" });
        push_number(line, point.x);
        line.push(b' ');
        push_number(line, point.y);
    }
    line.extend_from_slice(b"\"/>\n");
}

/// Writes `mm` to a thousandth. On large drawings the standard formatter took most of the time.
fn push_number(line: &mut Vec<u8>, mm: f64) {
    let microns = (mm * 1000.0).round() as i64;
    if microns < 0 {
        line.push(b'-');
    }
    let (mut digits, mut decimals) = (microns.unsigned_abs(), 3);
    while decimals > 0 && digits % 10 == 0 {
        digits /= 10;
        decimals -= 1;
    }
    let start = line.len();
    for place in 0.. {
        if place == decimals && place > 0 {
            line.push(b'.');
        }
        line.push(b'0' + (digits % 10) as u8);
        digits /= 10;
        if digits == 0 && place >= decimals {
            break;
        }
    }
    line[start..].reverse();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_match_the_standard_formatter() {
        for mm in [0.0, -0.0001, 0.001, -0.05, 0.1, 1.0, 10.0, 100.2504, -297.9996, 12345.678] {
            let mut line = Vec::new();
            push_number(&mut line, mm);
            assert_eq!(String::from_utf8(line).unwrap(), (rounded(mm) + 0.0).to_string());
        }
    }
}
