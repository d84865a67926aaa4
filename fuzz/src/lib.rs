//! What must hold for any input. The readers are private, so their source is included by path.
#![allow(dead_code, unused_imports)]

#[path = "../../src/drawing/mod.rs"]
mod drawing;
#[path = "../../src/geom/mod.rs"]
mod geom;
#[path = "../../src/import"]
mod import {
    pub(crate) mod plot_file;
}
#[path = "../../src/interpret/mod.rs"]
mod interpret;
#[path = "../../src/motion.rs"]
mod motion;

use import::plot_file::{self, Language, Options};

pub fn hpgl(bytes: &[u8]) {
    check(bytes, Language::Hpgl);
    let mut end = 0;
    for piece in plot_file::instructions(bytes) {
        assert!(end <= piece.range.start && !piece.range.is_empty(), "pieces are in order");
        end = piece.range.end;
    }
    assert!(end <= bytes.len());
}

pub fn gcode(bytes: &[u8]) {
    check(bytes, Language::Gcode);
}

fn check(bytes: &[u8], language: Language) {
    plot_file::detect(bytes, "");
    let Ok(file) = plot_file::trace(bytes, language, &Options::default()) else { return };
    for stroke in file.layers.iter().flat_map(|layer| &layer.strokes) {
        let reach = file.reach.expect("ink needs movement").bounds;
        assert!(!stroke.is_empty() && stroke.iter().all(|&at| reach.contains_inclusive(at)));
        assert!(stroke.windows(2).all(|pair| pair[0] != pair[1]), "no point is repeated");
    }
}
