//! `penwalk plot` with HP-GL and G-code files.

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Desk, can_run, data, svg_strokes};

type Strokes = Vec<Vec<[f64; 2]>>;

const THREE_PENS: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="210mm" height="297mm"
    viewBox="0 0 210 297" fill="none" stroke-linecap="round">
    <path stroke="black" d="M40 40H120V60M50 90v0"/><circle stroke="red" cx="90" cy="150" r="30"/>
    <path stroke="blue" d="M40 250L150 220"/></svg>"#;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// The farthest that a point of `from` lies from the lines of `to`.
fn farthest(from: &Strokes, to: &Strokes) -> f64 {
    let to_line = |[x, y]: [f64; 2], [ax, ay]: [f64; 2], [bx, by]: [f64; 2]| {
        let (dx, dy) = (bx - ax, by - ay);
        let along =
            (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(1e-12)).clamp(0.0, 1.0);
        (ax + along * dx - x).hypot(ay + along * dy - y)
    };
    let lines =
        || to.iter().flat_map(|line| line.iter().zip(line.iter().skip(1).chain(line.last())));
    let nearest = |&at| lines().map(|(&a, &b)| to_line(at, a, b)).fold(f64::MAX, f64::min);
    from.iter().flatten().map(nearest).fold(0.0, f64::max)
}

fn difference(a: &Strokes, b: &Strokes) -> f64 {
    farthest(a, b).max(farthest(b, a))
}

#[test]
fn each_sample_gives_its_listed_answer() {
    let desk = Desk::new();
    let answers: Value =
        serde_json::from_str(include_str!("../data/inputs/expected.json")).unwrap();
    let is_plot_file = |name: &str| name.ends_with(".hpgl") || name.ends_with(".gcode");
    let samples: Vec<_> =
        answers.as_object().unwrap().iter().filter(|(name, _)| is_plot_file(name)).collect();
    assert_eq!(samples.len(), 7);
    for (name, answer) in samples {
        let found = desk.json(&["plot", &data(&format!("inputs/{name}"))]);
        let ratio = number(&found["pen_down_mm"]) / number(&answer["length_mm"]);
        assert!((ratio - 1.0).abs() < 0.002, "{name}: {found}");
        for axis in 0..2 {
            let size = number(&found["bounds_mm"][axis + 2]) - number(&found["bounds_mm"][axis]);
            assert!((size - number(&answer["size_mm"][axis])).abs() < 0.1, "{name}: {found}");
        }
        assert_eq!(found["warnings"], json!([]), "{name}");
    }
}

#[test]
fn each_file_that_is_easily_misread_gives_its_listed_answer() {
    let desk = Desk::new();
    let answers: Value =
        serde_json::from_str(include_str!("../data/inputs/misread/expected.json")).unwrap();
    assert_eq!(answers.as_object().unwrap().len(), 25);
    for (name, answer) in answers.as_object().unwrap() {
        let file = data(&format!("inputs/misread/{name}"));
        let flags = answer["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let found = desk.json(&Vec::from_iter(["plot", &file].into_iter().chain(flags)));
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| number(&found["bounds_mm"][side]));
        let (measured, listed) = match answer.get("bbox_mm") {
            Some(bounds) => (vec![left, top, right, bottom], bounds),
            None => (vec![right - left, bottom - top], &answer["size_mm"]),
        };
        let listed = listed.as_array().unwrap().iter().chain([&answer["length_mm"]]).map(number);
        let measured = measured.into_iter().chain([number(&found["pen_down_mm"])]);
        assert!(measured.zip(listed).all(|(a, b)| (a - b).abs() < 0.1), "{name}: {found}");
        let layers = found["layers"].as_array().unwrap().len() as u64;
        assert_eq!(layers, answer["layers"].as_u64().unwrap_or(1), "{name}");
        let warned = [
            "no_lift_lead_in.gcode",
            "bare_points.gcode",
            "text_vertical.svg",
            "group_opacity.svg",
        ];
        assert_eq!(
            found["warnings"].as_array().unwrap().len(),
            usize::from(warned.contains(&name.as_str())),
            "{found}"
        );
    }
}

#[test]
fn a_pen_on_any_pin_axis_or_macro_draws_the_same_lines() {
    let (desk, lines) = (Desk::new(), include_str!("../data/inputs/misread/klipper_pen.gcode"));
    for (up, down) in [
        ("_PENUP", "_PENDOWN"),
        ("lift_pen", "lower_pen"),
        ("SET_PIN PIN=pen VALUE=0", "SET_PIN PIN=pen VALUE=1"),
        ("SET_SERVO SERVO=pen ANGLE=90", "SET_SERVO SERVO=pen ANGLE=20"),
        ("MANUAL_STEPPER STEPPER=lift MOVE=4", "MANUAL_STEPPER STEPPER=lift MOVE=0"),
        ("M42 P5 S0", "M42 P5 S255"),
        ("M63 P1", "M62 P1"),
        ("M65 P0", "M64 P0"),
        ("M9", "M7"),
        ("G1 A5", "G1 A0"),
        ("G0 W3", "G0 W-0.5"),
    ] {
        desk.write("in.gcode", lines.replace("PEN_UP", up).replace("PEN_DOWN", down));
        let found = desk.json(&["plot", "in.gcode"]);
        assert_eq!((&found["pen_down_mm"], &found["strokes"]), (&json!(210.0), &json!(3)), "{up}");
    }
}

#[test]
fn splines_go_on_smoothly_and_may_be_quadratic() {
    let desk = Desk::new();
    for (moves, height) in [
        // Without I and J, a curve leaves in the direction in which the last one arrived.
        ("G5 I0 J20 P0 Q20 X30 Y0\nG5 P0 Q-20 X60 Y0", 30.0),
        ("G5.1 I30 J40 X60 Y0", 20.0),
        ("G91\nG5 I0 J20 P0 Q20 X60 Y0", 15.0),
    ] {
        desk.write("in.gcode", format!("G21\nG90\nM5\nG0 X0 Y0\nM3 S1000\n{moves}\nM5\n"));
        let found = desk.json(&["plot", "in.gcode"]);
        let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| number(&found["bounds_mm"][side]));
        let misses = [right - left - 60.0, bottom - top - height];
        assert!(misses.iter().all(|mm| mm.abs() < 0.05), "{moves}: {found}");
    }
}

#[test]
fn sending_reads_the_pen_as_plotting_does_and_the_device_settles_a_doubt() {
    let desk = Desk::new();
    let send = |file: &str, device| {
        let found = desk.json(&["send", file, "--device", device]);
        (number(&found["pen_down_mm"]), found["warnings"].as_array().unwrap().len())
    };
    assert_eq!(send(&data("inputs/misread/pen_all_rapids.gcode"), "marlin"), (275.0, 0));
    assert_eq!(send(&data("inputs/misread/pause_for_pen.gcode"), "marlin"), (275.0, 0));
    // This device lowers its pen with M3, and the file lifts with it.
    assert_eq!(send(&data("inputs/misread/pen_reversed.gcode"), "grbl-servo"), (275.0, 1));
    let moves =
        "M280 P0 S30\nG1 X10 F900\nM280 P0 S90\nG1 Y7\nM280 P0 S30\nG1 X20\nM280 P0 S90\nG1 Y14\n";
    desk.write("either.gcode", moves);
    desk.fails(&["plot", "either.gcode"], 1, &["--pen-lift servo:30,90", "--pen-lift servo:90,30"]);
    assert_eq!(send("either.gcode", "marlin"), (20.0, 0));
}

#[test]
fn stops_for_ink_in_our_own_gcode_start_no_layers() {
    let desk = Desk::new();
    desk.write("pens.svg", THREE_PENS);
    desk.ok(&["plot", "pens.svg", "--device", "grbl-servo", "--reink", "50mm", "-o", "out.gcode"]);
    assert!(desk.read("out.gcode").matches("M0").count() > 2);
    assert_eq!(desk.json(&["plot", "out.gcode"])["layers"].as_array().unwrap().len(), 3);
}

#[test]
fn names_that_nearly_match_get_a_warning() {
    let found = Desk::new().json(&["patterns", "score", &data("inputs/misread/near_names.txt")]);
    let warning = found["warnings"][0].as_str().unwrap();
    assert!(warning.starts_with(r#""Dörte" in game 1 and "Dorte" in game 2"#), "{warning}");
}

#[test]
fn penwalks_own_output_reads_back_to_the_same_drawing() {
    let desk = Desk::new();
    desk.write("pens.svg", THREE_PENS);
    for (device, file) in [
        ("hp7475a", "out.hpgl"),
        ("draftmaster", "out.plt"),
        ("grbl-servo", "out.gcode"),
        ("grbl-z", "out.nc"),
        ("marlin", "out.gcode"),
    ] {
        let before =
            desk.json(&["plot", "pens.svg", "--device", device, "-o", file, "-o", "before.svg"]);
        let after = desk.json(&["plot", file, "--device", device, "-o", "after.svg"]);
        let [meant, read] = ["before.svg", "after.svg"].map(|name| svg_strokes(&desk.read(name)));
        assert!(difference(&meant, &read) < 0.03, "{device}");
        let layers = |report: &Value| -> Vec<_> {
            let layers = report["layers"].as_array().unwrap().iter();
            layers.map(|layer| (layer["pen"].clone(), layer["strokes"].clone())).collect()
        };
        assert_eq!(layers(&after), layers(&before), "{device}");
        assert_eq!(
            (&after["page_mm"], &after["warnings"]),
            (&before["page_mm"], &json!([])),
            "{device}"
        );
    }
}

/// Moves a picture so that its bounds start at 0,0.
fn in_the_corner(strokes: Strokes) -> Strokes {
    let [left, top] =
        [0, 1].map(|axis| strokes.iter().flatten().map(|at| at[axis]).fold(f64::MAX, f64::min));
    strokes.iter().map(|line| line.iter().map(|[x, y]| [x - left, y - top]).collect()).collect()
}

/// hp2xx's picture of a file, in millimeters with y down.
fn by_hp2xx(desk: &Desk, file: &str) -> Strokes {
    let mut hp2xx = Command::new("hp2xx");
    hp2xx.args(["-q", "-t", "-m", "gpt", "-f", "hp2xx.txt", file]).current_dir(desk.path(""));
    assert!(hp2xx.output().unwrap().status.success());
    let point = |line: &str| {
        let mut numbers = line.split_whitespace().map(str::parse::<f64>);
        Some([numbers.next()?.ok()?, -numbers.next()?.ok()?])
    };
    let text = desk.read("hp2xx.txt");
    let strokes =
        text.split("#PU").map(|stroke| stroke.lines().filter_map(point).collect::<Vec<_>>());
    strokes.filter(|stroke| stroke.len() > 1).collect()
}

#[test]
fn hp2xx_sees_the_same_picture() {
    if !can_run("hp2xx", &[]) {
        return;
    }
    let desk = Desk::new();
    let mut files = ["arcs", "long_pd", "loose_syntax", "relative"]
        .map(|name| data(&format!("inputs/{name}.hpgl")))
        .to_vec();
    for (name, text) in [
        ("scaled", "IP1000,1000,5000,3000;SC-10,10,0,5;PU-10,0;PD10,0,0,5;PR-2,-1;"),
        ("rectangles", "PU500,500;EA2500,1500;PU3000,800;ER900,2000;"),
        ("wedge", "PU2000,2000;EW1500,30,100;CI400,45;"),
        ("relative-arc", "PU2000,500;PD;AR0,800,-200;PR300,0;"),
        ("window", "PU0,0;PD200,0;PU;IW500,500,3000,2000;PU0,0;PD4000,3000,2000,0,2000,4000;"),
        ("polygon", "PU500,500;PM0;PD2500,500,900,1900;PM2;PU;EP;"),
        ("encoded", "PE7<=?~?~?~__O~;"),
    ] {
        files.push(format!("{name}.hpgl"));
        desk.write(&format!("{name}.hpgl"), format!("IN;SP1;{text}PU;SP0;"));
    }
    for file in files {
        desk.ok(&["plot", &file, "-o", "ours.svg"]);
        let ours = in_the_corner(svg_strokes(&desk.read("ours.svg")));
        let apart = difference(&ours, &in_the_corner(by_hp2xx(&desk, &file)));
        assert!(apart < 0.1, "{file}: {apart} mm");
    }
}

#[test]
fn the_pen_lift_is_named_and_can_be_overruled() {
    let desk = Desk::new();
    desk.write("plot.nc", "G1 Z0\nX10\nZ5\nY30\nZ0\nX0\nZ5\nM2\n");
    assert!(desk.ok(&["plot", "plot.nc"]).stdout.contains("down at Z0, up at Z5"));
    assert_eq!(desk.json(&["plot", "plot.nc", "--pen-lift", "z:5,0"])["pen_down_mm"], 30.0);
    desk.fails(
        &["plot", "plot.nc", "--pen-lift", "laser"],
        2,
        &["z, spindle, servo, pin, axis or moves"],
    );
}

#[test]
fn each_page_of_an_hpgl_file_is_a_sheet() {
    let desk = Desk::new();
    desk.write("two.plt", "IN;SP1;PU400,400;PD800,400;PU;PG;PU400,400;PD400,1200;PU;PG;");
    assert_eq!(desk.json(&["plot", "two.plt"])["pages"], 2);
}

#[test]
fn a_bad_file_is_named_and_the_old_output_stays() {
    let desk = Desk::new();
    desk.write("out.svg", "old");
    for (name, content, cause) in [
        ("empty.hpgl", "", "empty"),
        ("cut.hpgl", "IN;SP1;PU0,0;PD400,400,80", "cut short"),
        ("blank.gcode", "G21\nG90\nM2\n", "nothing to draw"),
        ("letter.nc", "Dear reader,\nthis is no plot.\n", "not G-code"),
    ] {
        desk.write(name, content);
        desk.fails(&["plot", name, "-o", "out.svg"], 1, &[name, cause]);
        assert_eq!(desk.read("out.svg"), "old");
    }
}

#[test]
fn penwalk_s_own_g_code_is_read_back_whatever_its_heights() {
    let (desk, drawing) = (Desk::new(), data("combinations/drawing.svg"));
    for (source, machine) in [
        (&["chart"][..], &["--device", "idraw-a4"][..]),
        (&["chart"], &["--device", "eleksdraw"]),
        (&["plot", &drawing], &["--device", "grblhal", "--low-lifts", "--travel-speed", "30"]),
        (&["plot", &drawing], &["--device", "grbl-z", "--quickest", "--travel-speed", "30"]),
    ] {
        let written = desk.json(&[source, machine, &["-o", "own.gcode"]].concat());
        let read = desk.json(&["plot", "own.gcode", "--optimize", "off"]);
        assert_eq!(read["strokes"], written["strokes"], "{machine:?}");
        let length = |json: &Value| json["pen_down_mm"].as_f64().unwrap();
        assert!((length(&read) - length(&written)).abs() < 2.0, "{machine:?}");
    }
}

#[test]
fn one_machine_s_heights_are_not_written_for_another() {
    let desk = Desk::new();
    desk.ok(&[
        "chart",
        "--device",
        "axidraw",
        "--heights",
        "5,8",
        "--write-for",
        "grbl-z",
        "-o",
        "a.gcode",
    ]);
    let gcode = desk.read("a.gcode");
    let is_its_own = |line: &str| ["G0 Z2", "G1 Z-0.5 F1500"].contains(&line);
    assert!(gcode.lines().filter(|line| line.contains('Z')).all(is_its_own));
}

#[test]
fn a_layer_that_presses_harder_still_clears_the_paper() {
    let desk = Desk::new();
    let chart = "chart --device grbl-z --heights=-3 --speeds 20 --low-lifts -o a.svg";
    let strokes = |more: &[&str]| {
        desk.ok(&Vec::from_iter(chart.split(' ').chain(more.iter().copied())));
        svg_strokes(&desk.read("a.svg"))
    };
    crate::support::assert_same_ink(&strokes(&["--port", "sim", "--yes"]), &strokes(&[]), 0.1);
}
