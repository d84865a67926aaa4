//! DXF files that are written here, and one that ezdxf wrote in several ways.

use std::f64::consts::{PI, TAU};
use std::fs;

use serde_json::json;

use super::Plot;
use crate::support::{Desk, assert_same_ink, data};

const LINE: &str = "0 LINE 10 0 20 0 11 40 21 0";
const TABLES: &str = "0 LTYPE 2 DASHED 49 6 49 -4
    0 LAYER 2 Walls 62 7  0 LAYER 2 Doors 62 1 6 DASHED  0 LAYER 2 Off 62 -3
    0 LAYER 2 Frozen 62 3 70 1  0 LAYER 2 Notes 62 3 290 0";
const BLOCKS: &str = "0 BLOCK 2 Bar 10 5 20 0  0 LINE 8 0 62 0 10 5 20 0 11 15 21 0  0 ENDBLK
    0 BLOCK 2 Pair 0 INSERT 2 bar 62 0  0 INSERT 2 BAR 62 0 50 90  0 ENDBLK
    0 BLOCK 2 Loop 0 INSERT 2 Loop 0 ENDBLK
    0 BLOCK 2 *D1 0 LINE 10 0 20 5 11 40 21 5  0 POINT 8 Defpoints 10 0 20 -50  0 ENDBLK";

/// Every word gets a line, as codes and values have in a file.
fn file_in(units: &str, entities: &str) -> String {
    let sections =
        [("HEADER", units), ("TABLES", TABLES), ("BLOCKS", BLOCKS), ("ENTITIES", entities)];
    let words =
        sections.map(|(name, tags)| format!("0 SECTION 2 {name} {tags} 0 ENDSEC ")).concat()
            + "0 EOF";
    String::from_iter(words.split_whitespace().map(|word| format!("{word}\n")))
}

fn file(entities: &str) -> String {
    file_in("9 $INSUNITS 70 4", entities)
}

#[track_caller]
fn plot(entities: &str) -> Plot {
    Plot::of_file(file(entities), &[])
}

/// Where a plot's last stroke starts and ends, from the start of its first, with y up.
fn ends(plot: &Plot) -> [[f64; 2]; 2] {
    let ([x, y], last) = (plot.strokes[0][0], plot.strokes.last().unwrap());
    [last[0], last[last.len() - 1]]
        .map(|at| [at[0] - x, y - at[1]].map(|it| (it * 100.0).round() / 100.0))
}

#[test]
fn each_kind_of_entity_has_its_length_and_size() {
    let square = "10 0 20 0 10 20 20 0 10 20 20 20 10 0 20 20";
    for (entities, mm, [width, height]) in [
        (LINE.into(), 40.0, [40.0, 0.0]),
        ("0 CIRCLE 10 -500 20 900 40 10".into(), TAU * 10.0, [20.0, 20.0]),
        ("0 ARC 40 10 50 270 51 90".into(), PI * 10.0, [10.0, 20.0]),
        ("0 ELLIPSE 11 0 21 20 40 .5 41 0 42 6.283185307179586".into(), 96.884, [20.0, 40.0]),
        ("0 LWPOLYLINE 70 1 10 0 20 0 42 1 10 20 20 0".into(), 20.0 + PI * 10.0, [20.0, 10.0]),
        ("0 POLYLINE 0 VERTEX 10 0 20 0 42 -1 0 VERTEX 10 0 20 20 0 SEQEND".into(), PI * 10.0, [10.0, 20.0]),
        // With these weights, a spline is a quarter of a circle.
        (
            "0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 1 40 1 41 1 41 .70710678 41 1 10 20 20 0 10 20 20 20 10 0 20 20".into(),
            PI * 10.0,
            [20.0, 20.0],
        ),
        ("0 SPLINE 71 3 11 0 21 0 11 10 21 0 11 30 21 0".into(), 30.0, [30.0, 0.0]),
        ("0 SOLID 10 0 20 0 11 20 21 0 12 0 22 10 13 20 23 10".into(), 60.0, [20.0, 10.0]),
        ("0 LWPOLYLINE 43 4 10 0 20 0 10 30 20 0".into(), 68.0, [30.0, 4.0]),
        (format!("0 MESH 92 4 {square} 93 5 90 4 90 0 90 1 90 2 90 3 94 0 90 0"), 80.0, [20.0, 20.0]),
        (format!("0 HATCH 2 SOLID 70 1 91 1 92 2 72 0 73 1 93 4 {square} 97 0 75 0"), 80.0, [20.0, 20.0]),
        (
            format!("0 HATCH 2 ROWS 70 0 91 1 92 2 72 0 73 1 93 4 {square} 97 0 75 0 76 1 78 1 53 0 43 0 44 1 45 0 46 5 79 0"),
            80.0,
            [20.0, 15.0],
        ),
        ("0 DIMENSION 2 *D1".to_owned(), 40.0, [40.0, 0.0]),
    ] {
        println!("{entities}");
        plot(&entities).has_length(mm).has_bounds([10.0, 10.0, 10.0 + width, 10.0 + height]).warns(&[]);
    }
}

#[test]
fn blocks_and_mirrored_entities_lie_where_a_cad_program_shows_them() {
    for (entity, wanted) in [
        ("0 INSERT 2 Bar 10 7 20 9", [[7.0, 9.0], [17.0, 9.0]]),
        ("0 INSERT 2 Bar 10 7 20 9 41 -2 50 90", [[7.0, 9.0], [7.0, -11.0]]),
        ("0 INSERT 2 Pair 10 7 20 9 42 3", [[7.0, 9.0], [7.0, 39.0]]),
        ("0 INSERT 2 Bar 70 2 71 3 44 20 45 5", [[20.0, 10.0], [30.0, 10.0]]),
        ("0 INSERT 2 Bar 10 7 20 9 230 -1", [[-7.0, 9.0], [-17.0, 9.0]]),
        ("0 ARC 10 20 20 5 40 10 50 0 51 90 210 0 220 0 230 -1", [[-30.0, 5.0], [-20.0, 15.0]]),
        ("0 LWPOLYLINE 10 5 20 5 10 9 20 7 230 -1", [[-5.0, 5.0], [-9.0, 7.0]]),
        // A line's points are the world's, whichever way it faces.
        ("0 LINE 10 5 20 5 11 9 21 7 230 -1", [[5.0, 5.0], [9.0, 7.0]]),
    ] {
        assert_eq!(ends(&plot(&format!("{LINE} {entity}"))), wanted, "{entity}");
    }
}

#[test]
fn layers_give_colors_line_types_and_visibility() {
    let on = |layer: &str, y: u32| format!("0 LINE 8 {layer} 10 0 20 {y} 11 50 21 {y} ");
    let all = ["Walls", "Doors", "Off", "Frozen", "Notes", "Defpoints"].iter().zip(0..);
    let plot = plot(&String::from_iter(all.map(|(layer, y)| on(layer, 5 * y))));
    assert_eq!(plot.has_length(50.0 + 30.0).layers("name"), "Walls Doors");
    assert_eq!(plot.layers("color"), "#000000 #ff0000");
    for (entity, color) in [
        ("0 CIRCLE 8 Walls 62 5 40 9", "#0000ff"),
        ("0 CIRCLE 62 5 420 1193046 40 9", "#123456"),
        ("0 INSERT 2 Pair 62 3", "#00ff00"),
    ] {
        assert_eq!(self::plot(entity).layers("color"), color, "{entity}");
    }
}

#[test]
fn text_has_its_height_and_alignment_and_loses_its_codes() {
    let text = plot(&format!("{LINE} 0 TEXT 1 HIH 40 8 72 2 10 0 20 0 11 40 21 5"));
    text.has_bounds([10.0, 10.0, 50.0, 23.0]);
    let letters = text.strokes.iter().flatten().filter(|at| at[1] < 19.0);
    let left = letters.map(|at| at[0]).fold(f64::MAX, f64::min);
    assert!((28.0..36.0).contains(&left), "{left}");
    let same =
        |one: &str, other: &str| assert_same_ink(&plot(one).strokes, &plot(other).strokes, 0.01);
    same(r"0 MTEXT 40 5 1 {\fArial|b0;A}\U+00C9", "0 TEXT 40 5 1 AÉ");
    same("0 TEXT 40 5 1 %%c9%%d", "0 TEXT 40 5 1 ⌀9°");
    assert!(plot(r"0 MTEXT 40 5 1 H\PH").bounds()[3] > 22.0);
}

#[test]
fn units_and_the_scale_give_the_size_on_paper() {
    for (units, flags, mm) in [
        ("9 $INSUNITS 70 5", "--scale 1:4", 100.0),
        ("9 $INSUNITS 70 6", "--scale 1:500", 80.0),
        ("9 $INSUNITS 70 1", "--scale 10%", 101.6),
        ("9 $INSUNITS 70 0", "--units cm --scale 1:2", 200.0),
        ("", "--units mm", 40.0),
        ("", "--fit", 190.0),
    ] {
        let flags = Vec::from_iter(flags.split(' '));
        Plot::of_file(file_in(units, LINE), &flags).has_length(mm);
    }
    let in_meters = Plot::of_file(file_in("9 $INSUNITS 70 6", LINE), &[]);
    in_meters.has_length(40_000.0).warns(&["--scale 1:200"]);
    Plot::of_file(file_in("9 $INSUNITS 70 6", LINE), &["--fit"]).warns(&["to 1:211"]);
    let overruled = Plot::of_file(file(LINE), &["--units", "in"]);
    assert_eq!(
        overruled
            .has_length(40.0)
            .warns(&["millimeters; if that is wrong, the --scale that you mean is 25.4"])
            .json["page_mm"],
        json!([210.0, 297.0])
    );
    Plot::of_file(file(LINE), &["--scale", "1:500"]).warns(&["is 2 for meters"]);
    let in_area = Plot::of_file(file_in("9 $INSUNITS 70 6", LINE), &["--area", "20,20,50,10"]);
    assert_eq!(in_area.has_bounds([20.0, 25.0, 70.0, 25.0]).json["page_mm"], json!([210.0, 297.0]));
    let desk = Desk::new();
    desk.write("plan.dxf", file_in("", LINE));
    desk.fails(&["plot", "plan.dxf"], 1, &["plan.dxf", "which unit", "--units mm", "--fit"]);
}

#[test]
fn a_plan_that_fits_is_not_asked_to_give_up_its_scale() {
    let desk = Desk::new();
    desk.write("plan.dxf", file("0 LINE 11 16500 21 11000"));
    let plan = |flags: &'static str| {
        Vec::from_iter("plot plan.dxf --scale 1:50".split(' ').chain(flags.split(' ')))
    };
    desk.fails(&plan("--paper a3"), 1, &["--rotate 90 --center"]);
    desk.ok(&plan("--paper a3 --rotate 90 --center"));
    desk.fails(&plan("--paper a3 --landscape --device hp7475a"), 1, &["add --center"]);
    desk.ok(&plan("--paper a3 --landscape --device hp7475a --center"));
    assert_eq!(desk.json(&plan("--tile a4"))["warnings"], json!([]));
}

#[test]
fn a_file_is_the_same_however_it_was_saved() {
    let clean = file(&format!("0 CIRCLE 8 Doors 40 9.5 {LINE}"));
    let wanted = Plot::of_file(&clean, &[]).strokes;
    let in_two = file(&format!("0 CIRCLE 8 Doors 40 9.5 0 ENDSEC 0 SECTION 2 ENTITIES {LINE}"));
    for bytes in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("999\nA title\n{clean}\n\n").into(),
        clean.replace("9.5", "9,5").to_lowercase().into(),
        clean.replace("0\nEOF\n", "").into(),
        in_two.into(),
    ] {
        assert_eq!(Plot::of_file(bytes, &[]).strokes, wanted);
    }
    let of = |name| {
        Plot::of_file(fs::read(data(&format!("dxf/{name}.dxf"))).unwrap(), &["--units", "mm"])
    };
    let (text, length) = (of("r12"), 180.0 + 2.0 * TAU * 5.0 + PI * 10.0);
    assert_eq!(text.has_length(length).layers("name"), "Wände Türen");
    for name in ["r12-binary", "r2018-binary"] {
        assert_eq!(
            (of(name).strokes, of(name).layers("name")),
            (text.strokes.clone(), text.layers("name"))
        );
    }
}

#[test]
fn what_is_not_drawn_is_named() {
    for (entity, words) in [
        ("0 3DSOLID 0 IMAGE 0 IMAGE", "3DSOLID, IMAGE (3 places)"),
        ("0 INSERT 2 Missing", "Missing"),
        ("0 CIRCLE 67 1 40 9", "layouts"),
        ("0 DIMENSION 10 5 20 5", "dimensions"),
    ] {
        plot(&format!("{LINE} {entity}")).has_length(40.0).warns(&[words]);
    }
}

#[test]
fn damaged_and_oversized_files_are_refused() {
    let (desk, whole) = (Desk::new(), file(LINE));
    let binary = fs::read(data("dxf/r12-binary.dxf")).unwrap();
    for (bytes, words) in [
        (whole[..whole.len() - 22].into(), "cut short"),
        (binary[..binary.len() - 60].into(), "cut short"),
        (file("0 CIRCLE 40 wide").into_bytes(), "\"wide\""),
        (file("0 INSERT 2 Loop").into(), "blocks"),
        (file("0 INSERT 2 Pair 70 30000 71 30000 44 1 45 1").into(), "limit"),
        (file(&format!("0 TEXT 1 {}", "W".repeat(11_000_000))).into(), "limit"),
        (file("0 LINE 11 1e300 21 1e300").into(), "limit"),
        (b"AC1032\0\0\0\0\0\x01\x03".into(), "DWG"),
    ] {
        desk.write("bad.dxf", bytes);
        desk.fails(&["plot", "bad.dxf", "--units", "mm", "-o", "out.svg"], 1, &["bad.dxf", words]);
    }
    assert!(!desk.path("out.svg").exists());
}
