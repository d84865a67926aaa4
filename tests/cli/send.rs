//! `penwalk send`, against the simulators.

use serde_json::{Value, json};

use crate::support::{Desk, data, svg_strokes};

/// Sends a file to a simulator, checks that it drew what was foreseen, and returns the report.
#[track_caller]
fn send(desk: &Desk, file: &str, device: &str) -> Value {
    desk.ok(&["send", file, "--device", device, "-o", "meant.svg"]);
    let report =
        desk.json(&["send", file, "--device", device, "--port", "sim", "--yes", "-o", "drawn.svg"]);
    let [meant, drawn] = ["meant.svg", "drawn.svg"].map(|name| svg_strokes(&desk.read(name)));
    assert_eq!(meant.len(), drawn.len(), "{file} on {device}");
    for (meant, drawn) in meant.iter().zip(&drawn) {
        let is_near = |a: &[f64; 2], b: &[f64; 2]| (a[0] - b[0]).hypot(a[1] - b[1]) < 0.05;
        assert!(meant.iter().all(|a| drawn.iter().any(|b| is_near(a, b))), "{file} on {device}");
    }
    report
}

#[test]
fn the_samples_are_drawn_as_they_are() {
    let desk = Desk::new();
    for (name, device) in [
        ("long_pd.hpgl", "hp7440a"),
        ("long_pd.hpgl", "cutter"),
        ("arcs.hpgl", "hp7475a"),
        ("loose_syntax.hpgl", "hp7470a"),
        ("relative.hpgl", "dxy"),
        ("comments.gcode", "grbl-z"),
        ("relative.gcode", "grbl-z"),
        ("arcs.gcode", "grbl-z"),
    ] {
        let report = send(&desk, &data(&format!("inputs/{name}")), device);
        assert!(!report["warnings"].to_string().contains("simulator"), "{name}: {report}");
        assert_eq!(report["seconds_before_optimizing"], report["seconds"], "{name}");
    }
}

#[test]
fn labels_pass_whole_and_handshake_instructions_are_left_out() {
    let desk = Desk::new();
    let label = "I;".repeat(40);
    desk.write(
        "old.plt",
        format!("\x1b.(\x1b.I81;;17:IN;OI;SP2;SI.1,.2;PU400,400;LB{label}\x03PD0,0"),
    );
    desk.fails(&["send", "old.plt"], 1, &["old.plt", "cut short"]);
    desk.write("old.plt", desk.read("old.plt") + ";");
    let report = desk.json(&["send", "old.plt", "--device", "hp7440a", "--port", "sim"]);
    assert_eq!(report["warnings"].as_array().unwrap().len(), 1, "{report}");
    assert!(report["warnings"][0].as_str().unwrap().contains("left out 3 instructions"));
    assert_eq!(report["layers"][0]["pen"], 2);
}

#[test]
fn comments_numbers_and_stops_never_reach_the_machine() {
    let desk = Desk::new();
    for (device, down, up) in [
        ("grbl-servo", "M3 S1000\r\nG4 P0.15", "M5\r\nG4 P0.15"),
        ("marlin", "M400\r\nM280 P0 S30", "M400\r\nM280 P0 S90"),
    ] {
        let stroke =
            |y| format!("N7 G0 X10 Y{y} F3000*1\r\n{down}\r\ng1 x40 (Ärger?!)\r\n{up}\r\n");
        desk.write(
            "two.nc",
            format!("%\r\n{up}\r\n{}M0 ; next pen!\r\n{}M2\r\n%\r\n", stroke(10), stroke(20)),
        );
        let report = send(&desk, "two.nc", device);
        assert_eq!((&report["strokes"], &report["warnings"]), (&json!(2), &json!([])));
    }
}

#[test]
fn a_refusal_names_the_line_of_the_file() {
    let desk = Desk::new();
    desk.write("odd.hpgl", "IN;SP1;\nPD400,400;\n\nZZ1;\nPU;\n");
    desk.fails(&["send", "odd.hpgl", "--port", "sim"], 1, &["line 4", "unknown instruction"]);
    desk.write("odd.gcode", "G21\r\n(note)\r\nG0 X1\r\nG64\r\nG0 X2\r\n");
    desk.fails(&["send", "odd.gcode", "--device", "grbl-z", "--port", "sim"], 1, &["line 4"]);
}

#[test]
fn what_would_do_harm_is_refused_before_anything_moves() {
    let desk = Desk::new();
    for (name, content, words) in [
        ("far.gcode", "G0 X1\nG0 X-2.5\nG0 X0\n", "line 2 takes the pen 2.5 mm beyond the least X"),
        ("shifted.gcode", "G92 X50\nG0 X10\n", "line 2 takes the pen 40.0 mm"),
        ("far.hpgl", "PU0,0;\nPU0,30000;", "line 2 takes the pen"),
        ("hold.gcode", "G0 X1\nM117 stop!\n", "line 2 holds '!'"),
        ("long.gcode", &format!("G0 X1.{}\n", "0".repeat(80)), "line 1 is longer"),
        ("drawing.svg", "<svg/>", "penwalk plot"),
    ] {
        desk.write(name, content);
        desk.fails(&["send", name], 1, &[name, words]);
    }
    desk.fails(&["send", "far.hpgl", "--device", "axidraw"], 2, &["penwalk plot"]);
}
