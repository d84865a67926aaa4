//! Each kind of instruction, and each way that a file can be wrong.

mod gcode;
mod hpgl;

use penwalk_core::geom;

use super::{PlotFile, PlotLanguage, PlotOptions, detect, read};

fn file(text: impl AsRef<[u8]>, language: PlotLanguage) -> PlotFile {
    read(text.as_ref(), language, &PlotOptions::default()).unwrap()
}

#[track_caller]
fn assert_refused(text: impl AsRef<[u8]>, language: PlotLanguage, words: &str) {
    let error = read(text.as_ref(), language, &PlotOptions::default()).unwrap_err().to_string();
    assert!(error.contains(words), "{}: {error}", text.as_ref().escape_ascii());
}

fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

impl PlotFile {
    fn strokes(&self) -> impl Iterator<Item = &Vec<geom::Point<geom::BedFrame>>> {
        self.layers.iter().flat_map(|layer| &layer.strokes)
    }

    /// The strokes in millimeters, as in `0,0 10,0; 5,5`.
    fn picture(&self) -> String {
        let point = |at: &geom::Point<_>| format!("{},{}", rounded(at.x), rounded(at.y));
        let stroke = |points: &Vec<_>| points.iter().map(point).collect::<Vec<_>>().join(" ");
        self.strokes().map(stroke).collect::<Vec<_>>().join("; ")
    }

    #[track_caller]
    fn assert_measures(&self, bounds: [f64; 4], length: f64) {
        let ink = geom::bounds(self.strokes().flatten().copied()).unwrap();
        let found = [ink.min.x, ink.min.y, ink.max.x, ink.max.y];
        assert!(found.iter().zip(bounds).all(|(a, b)| (a - b).abs() < 0.05), "{found:?}");
        let found: f64 = self.strokes().map(|stroke| geom::path_length(stroke)).sum();
        assert!((found / length - 1.0).abs() < 0.002, "{found}");
    }
}

#[test]
fn content_decides_the_language_before_the_name_does() {
    for (text, extension, language) in [
        ("IN;SP1;PU0,0;PD10,10;", "txt", Some(PlotLanguage::Hpgl)),
        ("\u{feff}in\nsp1\npd 1 1\n", "nc", Some(PlotLanguage::Hpgl)),
        ("(a title)\nG21\nG0 X1\nY2\n", "plt", Some(PlotLanguage::Gcode)),
        ("", "GCODE", Some(PlotLanguage::Gcode)),
        ("Dear reader, in spring we part.", "txt", None),
        (" <svg/>", "hpgl", None),
    ] {
        assert_eq!(detect(text.as_bytes(), extension), language, "{text}");
    }
}

#[test]
fn files_of_other_kinds_are_named_as_such() {
    let noise: Vec<u8> =
        (0..5000_u32).map(|i| (i.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let prose = "Plotters draw with pens.\nPaper is cheap; spare pens are dear.\n".repeat(9);
    for language in [PlotLanguage::Hpgl, PlotLanguage::Gcode] {
        assert_refused(" \r\n", language, "it is empty");
        assert_refused(&noise, language, &format!("it is not {}", language.name()));
        assert_refused(&prose, language, &format!("it is not {}", language.name()));
    }
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    for (text, language) in [
        ("SP1\nPU40,40\nPD80,40\nPU\n", PlotLanguage::Hpgl),
        ("G0 X1 Y1\nM3\nG1 X2\nM5\n", PlotLanguage::Gcode),
    ] {
        for saved in [
            format!("\u{feff}{text}\x1a").into_bytes(),
            text.replace('\n', "\r").to_lowercase().into_bytes(),
            text.replace('\n', " \r\n\r\n").replace(' ', "\t").into_bytes(),
            text.trim_end().into(),
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            let file = file(&saved, language);
            assert_eq!((file.picture(), file.warnings), ("1,1 2,1".into(), vec![]));
        }
    }
}

#[test]
fn the_reach_includes_travel_and_names_its_lines() {
    for (text, language) in [
        ("PU40,40;\r\nPU-40,80;\r\nPD200,80;\r\nPU40,400;", PlotLanguage::Hpgl),
        ("G0X1Y1\r\nG0X-1Y2\r\nG1X5\r\nG0X1Y10\r\n", PlotLanguage::Gcode),
    ] {
        let reach = file(text, language).reach.unwrap();
        assert_eq!(reach.bounds, geom::Rect::new(geom::point(-1.0, 1.0), geom::point(5.0, 10.0)));
        assert_eq!(reach.lines, [2, 1, 3, 4]);
    }
}
