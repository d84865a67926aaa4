//! Files that were made for an AxiDraw plot as their authors meant.

use serde_json::json;

use super::*;

fn field(report: &Value, name: &str) -> Value {
    report["layers"].as_array().unwrap().iter().map(|layer| layer[name].clone()).collect()
}

#[test]
fn notes_are_left_out_and_numbers_speeds_heights_and_waits_apply() {
    let desk = Desk::new();
    desk.write("a.svg", std::fs::read(data("layers/axidraw.svg")).unwrap());
    let report = simulate(&desk, "axidraw", &["--log", "wire"]);
    assert_eq!(
        (field(&report, "pen"), &report["warning_kinds"]),
        (json!([1, 1, 2]), &json!(["not_drawn"]))
    );
    assert_eq!(svg_strokes(&desk.read("ink.svg")).len(), 3);
    // A circle of 251 mm at a tenth of 201 mm/s, and one of half that at 50 mm/s after 5 s.
    let seconds = |layer: usize| number(&report["layers"][layer], "seconds");
    assert!((12.5..13.3).contains(&seconds(0)) && (7.5..8.8).contains(&seconds(1)), "{report}");
    let plotted = number(&report, "plotted_seconds");
    assert!((plotted / number(&report, "seconds") - 1.0).abs() < 0.02, "{report}");
    assert!(plotted > seconds(0) + seconds(1), "{report}");
    let wire = desk.read("wire");
    let heights = Vec::from_iter(wire.split("SC,5,").skip(1).map(|rest| &rest[..5]));
    assert!(heights.windows(2).any(|pair| pair == ["17045", "15248"]), "{heights:?}");
}

#[test]
fn notes_are_drawn_on_request_and_never_move_the_rest() {
    let desk = Desk::new();
    desk.write(
        "a.svg",
        layered(&[("% guide", "M60 60H70"), ("ink", "M50 50L100 100"), (" %far", "M1 1H290")]),
    );
    for more in [&[][..], &["--by-color"], &["--pens", "red"]] {
        assert_eq!(desk.json(&[&["plot", "a.svg"], more].concat())["strokes"], 1, "{more:?}");
    }
    let bounds = |more: &[&str]| {
        desk.json(&[&["plot", "a.svg", "--fit"], more].concat())["bounds_mm"].clone()
    };
    assert_eq!(bounds(&[]), bounds(&["--layer", "ink", "--layer", "1"]));
    assert_eq!(desk.json(&["plot", "a.svg", "--layer", "% guide"])["pen_down_mm"], 10.0);
    assert_eq!(
        penwalk::Drawing::from_svg(desk.read("a.svg").as_bytes()).unwrap().0.strokes().count(),
        1
    );
}

#[test]
fn notes_leave_no_holes_in_the_drawing_but_a_layer_that_is_left_out_does() {
    let desk = Desk::new();
    let layer = |name: &str, body: &str| {
        format!(r#"<g inkscape:groupmode="layer" inkscape:label="{name}">{body}</g>"#)
    };
    let ink = layer("ink", r#"<rect x="20" y="20" width="40" height="40" stroke="black"/>"#);
    let report = |above: &str, flags: &[&str]| {
        let size = r#"width="100mm" height="100mm" viewBox="0 0 100 100""#;
        desk.write("a.svg", format!("<svg {size}>{ink}{above}</svg>"));
        desk.json(&[&["plot", "a.svg"], flags].concat())
    };
    let length = |above: &str, flags: &[&str]| number(&report(above, flags), "pen_down_mm");
    let cover = r#"<rect x="40" y="10" width="40" height="60" fill="red"/>"#;
    for flags in [&["--fill", "hatch"][..], &["--remove-hidden"]] {
        let alone = length("", flags);
        for notes in [
            cover,
            r#"<rect width="100" height="100" fill="white"/>"#,
            r#"<rect width="40" height="90" fill="red" opacity="0.5"/>"#,
            r#"<text x="22" y="40" font-size="9">notes</text>"#,
            r#"<path d="M0 40H90" stroke="white" stroke-width="9"/>"#,
        ] {
            assert_eq!(length(&layer("% notes", notes), flags), alone, "{notes} {flags:?}");
        }
        let only = |name| [flags, &["--layer", name]].concat();
        assert!(length(&layer("later", cover), &only("ink")) < 0.7 * alone, "{flags:?}");
        assert_eq!(
            length(&layer("% notes", cover), &only("% notes")),
            length(&layer("later", cover), &only("later"))
        );
    }
}

#[test]
fn a_stop_and_a_wait_count_even_on_a_layer_that_draws_nothing() {
    let desk = Desk::new();
    let layers = [
        ("!1 a", "M9 9H20"),
        ("+D2500", ""),
        ("1 b", "M9 19H20"),
        ("!dry", ""),
        ("1 c", "M9 29H20"),
    ];
    desk.write("a.svg", layered(&layers));
    for more in [&[][..], &["--pens", "black"]] {
        desk.ok(&[&["plot", "a.svg", "--device", "grbl-z", "-o", "a.gcode"], more].concat());
        let gcode = desk.read("a.gcode");
        let pauses = gcode.lines().filter(|line| line.starts_with("G4") || *line == "M0");
        assert_eq!(Vec::from_iter(pauses), ["G4 P1", "G4 P1", "G4 P0.5", "M0"], "{gcode}");
    }
    let waited = |device| number(&simulate(&desk, device, &[]), "plotted_seconds");
    let with = ["marlin", "axidraw"].map(waited);
    desk.write("a.svg", layered(&layers).replace("+D2500", "empty"));
    for (with, without) in with.into_iter().zip(["marlin", "axidraw"].map(waited)) {
        assert!((with - without - 2.5).abs() < 0.2, "{with}, {without}");
    }
}

#[test]
fn what_cannot_be_done_and_a_number_that_may_be_mistaken_get_warnings() {
    let desk = Desk::new();
    desk.write("a.svg", layered(&[("2+H40+D100-red", "M50 50H60"), ("1+S999-black", "M50 60H60")]));
    let ran = desk.ok(&["plot", "a.svg", "--device", "hp7475a"]);
    assert!(
        ["+H is ignored", "+D is ignored", "+S takes"].iter().all(|it| ran.stderr.contains(it)),
        "{}",
        ran.stderr
    );
    let picked = desk.json(&["plot", "a.svg", "--layer", "1"]);
    assert_eq!(field(&picked, "name"), json!(["2+H40+D100-red"]));
    assert!(picked["warnings"][0].as_str().unwrap().contains("--layer 1+S999-black"), "{picked}");
}
