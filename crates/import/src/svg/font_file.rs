//! Reads an SVG font, whose glyphs are taken as single lines.

use std::collections::HashMap;
use std::sync::Arc;

use penwalk_core::geom::{Flattener, Polyline};
use penwalk_core::limits::Limit;
use penwalk_core::problem::{Error, Result};
use penwalk_core::sheet::font::{EM, Font, Glyph, LoadedFont};
use usvg::roxmltree::{Document, Node};

use super::{skeleton, xml};
use crate::refusal::{bad_drawing, bad_line};
use crate::stack::on_large_stack;

/// In the units of glyphs: a hundredth of a millimeter at a font size of 30 mm.
const TOLERANCE: f64 = 0.01;

/// Kerning is by groups of glyphs, whose pairs multiply. Any beyond these are passed over.
const MAX_KERNING_PAIRS: usize = 1_000_000;

const WHERE_TO_FIND_ONE: &str = "give an SVG font, such as those of Inkscape's Hershey Text";

pub fn read_font(bytes: Vec<u8>) -> Result<Font> {
    if [&b"\0\x01\0\0"[..], b"OTTO", b"wOF", b"ttcf", b"true"]
        .iter()
        .any(|it| bytes.starts_with(it))
    {
        return Err(bad_drawing("it is a TrueType or OpenType font", WHERE_TO_FIND_ONE));
    }
    let bytes = crate::unpack(bytes)?;
    let (font, _) = on_large_stack(super::parser_failure(), move || xml::parse(bytes, font_in))?;
    Ok(Font::Loaded(Arc::new(font)))
}

fn font_in(document: &Document) -> Result<LoadedFont> {
    let Some(element) = document.descendants().find(|it| it.has_tag_name("font")) else {
        return Err(bad_drawing("it has no <font> element", WHERE_TO_FIND_ONE));
    };
    let children = |tag| element.children().filter(move |it| it.has_tag_name(tag));
    let mut scale = EM / 1000.0;
    if let Some(face) = children("font-face").next()
        && let Some(units) = number(face, "units-per-em")?
    {
        if units < 1e-3 {
            return Err(mistake(face, "units-per-em is not above 0"));
        }
        scale = EM / units;
    }
    let usual_advance = number(element, "horiz-adv-x")?.unwrap_or(0.0);
    let points_left = Limit::AreaPoints.most();
    let mut flattener = Flattener { tolerance: TOLERANCE / scale, window: None, points_left };
    let (mut font, mut names) = (LoadedFont::default(), HashMap::new());
    for node in children("glyph") {
        // Ligatures and alternative forms are left out.
        let Some(character) = xml::attribute(node, "unicode").and_then(single) else { continue };
        let data = [node].into_iter().chain(node.children()).find_map(|it| xml::attribute(it, "d"));
        let Some(steps) = skeleton::path_steps(data.unwrap_or_default()) else {
            return Err(mistake(node, &format!("the path of {character:?} cannot be read")));
        };
        let lines = flattener.flatten(steps.into_iter()).ok_or(Limit::Points)?;
        let scaled = |line: Polyline| line.into_iter().map(|at| (at * scale).to_array()).collect();
        let advance = scale * number(node, "horiz-adv-x")?.unwrap_or(usual_advance);
        // Some fonts list characters that they do not draw.
        if !lines.is_empty() || character.is_whitespace() {
            let glyph = Glyph { advance, lines: lines.into_iter().map(scaled).collect() };
            font.glyphs.entry(character).or_insert(glyph);
            names.extend(xml::attribute(node, "glyph-name").map(|name| (name, character)));
        }
    }
    if font.glyphs.values().all(|glyph| glyph.lines.is_empty()) {
        return Err(bad_drawing("its font has no glyphs", WHERE_TO_FIND_ONE));
    }
    let mut pairs_left = MAX_KERNING_PAIRS;
    for node in children("hkern") {
        let nearer = scale * number(node, "k")?.unwrap_or(0.0);
        let [firsts, seconds] = [["u1", "g1"], ["u2", "g2"]].map(|[by_character, by_name]| {
            let list = |name| xml::attribute(node, name).unwrap_or_default();
            let characters = list(by_character).split(',').chain([list(by_character)]);
            let named = list(by_name).split(',').filter_map(|name| names.get(name.trim()).copied());
            Vec::from_iter(characters.filter_map(single).chain(named))
        });
        let pairs = firsts.iter().flat_map(|&first| seconds.iter().map(move |&it| [first, it]));
        for pair in pairs.take(pairs_left) {
            font.kerning.entry(pair).or_insert(nearer);
            pairs_left -= 1;
        }
    }
    Ok(font)
}

fn single(text: &str) -> Option<char> {
    text.parse().ok()
}

fn number(node: Node, name: &str) -> Result<Option<f64>> {
    let Some(text) = xml::attribute(node, name) else { return Ok(None) };
    match text.trim().parse::<f64>() {
        Ok(number) if number.abs() < 1e9 => Ok(Some(number)),
        _ => Err(mistake(node, &format!("its {name} of {text:?} is no number"))),
    }
}

fn mistake(node: Node, cause: &str) -> Error {
    bad_line(xml::line(node) as usize, cause, "mend the font, or download it again")
}
