//! `--tile`.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::{Ink, STEP_MM, moved, plotted, svg, words};
use crate::support::{Desk, assert_same_ink, length};

/// Lays the sheets on one another as the summary says.
fn assembled(json: &Value, sheets: &[Ink]) -> Ink {
    let tiles = json["tiles"]["sheets"].as_array().unwrap();
    assert_eq!((tiles.len(), &json["pages"]), (sheets.len(), &json!(sheets.len())));
    let laid = tiles.iter().zip(sheets).flat_map(|(tile, ink)| {
        let [left, top]: [f64; 2] = serde_json::from_value(tile["corner_mm"].clone()).unwrap();
        moved(ink, |[x, y]| [x + left, y + top])
    });
    laid.collect()
}

/// Scribbles and dots whose corners often lie on the poster's edges, halves, thirds and quarters,
/// where the seams are.
fn scribbles(rng: &mut Xoshiro256PlusPlus, size: [f64; 2]) -> Ink {
    let point = |rng: &mut Xoshiro256PlusPlus| {
        size.map(|side| match rng.random_bool(0.6) {
            true => side * f64::from(rng.random_range(0..=12)) / 12.0,
            false => rng.random_range(0.0..side),
        })
    };
    let mut ink = Vec::from_iter((0..8).map(|_| Vec::from_iter((0..5).map(|_| point(rng)))));
    ink.extend((0..8).map(|_| vec![point(rng); 2]));
    ink.push(vec![[size[0] / 2.0, 0.0], [size[0] / 2.0, size[1]]]);
    ink
}

#[test]
fn no_ink_is_lost_at_a_seam_and_without_overlap_none_is_doubled() {
    let desk = Desk::new();
    for seed in 0..12 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let size = [(); 2].map(|()| f64::from(rng.random_range(25..50)) * 12.0);
        let poster = scribbles(&mut rng, size);
        let paths = poster.iter().map(|stroke| {
            let points = Vec::from_iter(stroke.iter().map(|[x, y]| format!("{x} {y}")));
            format!(r#"<path stroke-linecap="round" d="M{}"/>"#, points.join("L"))
        });
        desk.write("in.svg", svg(size[0], size[1], &paths.collect::<String>()));
        let device = ["hp7475a", "axidraw", "grbl-servo"][seed as usize % 3];
        let (paper, overlap) = (["a4", "letter", "a5"][rng.random_range(0..3)], seed % 2 * 7);
        let line = format!("plot in.svg --tile {paper} --overlap {overlap} --device {device}");
        println!("seed {seed}: {line}");
        let (json, sheets) = plotted(&desk, &format!("{line} --optimize off"));
        assert_same_ink(&assembled(&json, &sheets), &poster, STEP_MM);
        let extra = json["pen_down_mm"].as_f64().unwrap() - length(&poster);
        assert!(if overlap == 0 { extra.abs() < 0.1 } else { extra > 7.0 }, "{extra}");
    }
}

#[test]
fn the_trim_marks_of_neighbors_meet_in_the_middle_of_the_overlap() {
    let desk = Desk::new();
    desk.write("in.svg", svg(340.0, 250.0, r#"<path d="M20 125H320"/>"#));
    let line = "plot in.svg --tile a4 --overlap 10 --marks --device hp7475a";
    let (json, sheets) = plotted(&desk, line);
    assert_eq!(json["tiles"]["sheets"][1]["label"], "1-2");
    let ticks = Vec::from_iter(sheets.iter().map(|ink| ink[..8].to_vec()));
    let is_upright = |tick: &&Vec<[f64; 2]>| (tick[0][0] - tick[1][0]).abs() < STEP_MM;
    let laid = assembled(&json, &ticks);
    let cuts = Vec::from_iter(laid.iter().filter(is_upright).map(|tick| tick[0][0].round()));
    assert_eq!(cuts, [0.0, 170.0, 170.0, 0.0, 170.0, 340.0, 340.0, 170.0]);
    // The labels lie above the poster, to be cut off.
    let labels = Vec::from_iter(sheets.iter().map(|ink| ink[8..ink.len() - 1].to_vec()));
    let labels = assembled(&json, &labels);
    assert!(labels.len() > 40 && labels.iter().flatten().all(|[_, y]| *y < 0.0));
}

#[test]
fn a_doodle_fills_its_poster_and_not_only_the_reach() {
    let desk = Desk::new();
    let line = "doodle --seed 7 --paper a2";
    let (json, sheets) = plotted(&desk, &format!("{line} --tile a4 --device hp7440a"));
    let whole = super::ink(&desk, &format!("{line} --device axidraw-a1"));
    assert_same_ink(&assembled(&json, &sheets), &whole, 2.0 * STEP_MM);
}

#[test]
fn a_pen_or_a_patch_keeps_its_sheets_and_their_labels() {
    let desk = Desk::new();
    let lines = r#"<path d="M9 9L411 585M9 585L411 9"/><path stroke="red" d="M300 500h9"/>"#;
    desk.write("in.svg", svg(420.0, 594.0, lines));
    let sheets = |flags: &str| {
        let line = format!("plot in.svg --tile a4 --margin 0 {flags}");
        let mut json = desk.json(&words(&line));
        let is_told = json["warnings"].to_string().contains("left out; load only 2-2");
        assert_eq!(is_told, !flags.is_empty());
        json["tiles"]["sheets"].take()
    };
    assert_eq!(sheets("").as_array().unwrap().len(), 4);
    for flags in ["--only-pen red", "--crop 290,490,30,30"] {
        assert_eq!(sheets(flags), json!([{ "label": "2-2", "corner_mm": [210.0, 297.0] }]));
    }
}

#[test]
fn senseless_tiles_are_refused() {
    let desk = Desk::new();
    for (flags, code, word) in [
        ("--tile 30x30", 2, "too little room"),
        ("--tile a4 --overlap 20cm", 2, "at most 95mm"),
        ("--tile a4 --marks --margin 2", 2, "--margin"),
        ("--tile a1 --device hp7475a", 1, "--tile"),
        ("--tile a6 --paper 90x90m", 1, "limit is 1000"),
    ] {
        desk.fails(&words(&format!("doodle --seed 7 {flags}")), code, &[word]);
    }
}
