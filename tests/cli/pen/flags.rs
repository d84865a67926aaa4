//! Speeds, heights and other keys of a profile, as flags.

use super::*;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("a.svg", layered(&[("ink", "M40 50H140M140 150H40")]));
    desk
}

#[test]
fn the_machine_s_own_clock_shows_each_speed() {
    let desk = desk();
    for (device, flags) in [
        ("axidraw", ["--speed", "10"]),
        ("grbl-servo", ["--speed", "10"]),
        ("marlin", ["--speed", "10"]),
        ("hp7475a", ["--speed", "10mm/s"]),
        ("axidraw", ["--travel-speed", "10"]),
        ("grbl-z", ["--travel-speed", "10"]),
        ("axidraw", ["--accel", "5"]),
        ("marlin", ["--accel", "5"]),
    ] {
        let (usual, ink) = (simulate(&desk, device, &[]), desk.read("ink.svg"));
        let slow = simulate(&desk, device, &flags);
        assert_same_ink(&svg_strokes(&ink), &svg_strokes(&desk.read("ink.svg")), 0.03);
        let [expected, taken] =
            ["seconds", "plotted_seconds"].map(|it| number(&slow, it) - number(&usual, it));
        assert!(
            expected > 5.0 && (0.9..1.1).contains(&(taken / expected)),
            "{device} {flags:?}: {expected}, {taken}"
        );
        assert_eq!(slow["warnings"], serde_json::json!([]), "{device} {flags:?}");
    }
}

#[test]
fn heights_and_keys_reach_the_machine_in_its_own_terms() {
    let desk = desk();
    for (device, flags, words) in [
        (
            "grbl-servo",
            &["--pen-up", "20", "--pen-down", "900"][..],
            &["M3S20\\n", "M3S900\\n"][..],
        ),
        ("grbl-z", &["--pen-down", "-0.4"], &["Z-0.4"]),
        // 40 percent of the way from 9855 to 27831.
        ("axidraw", &["--pen-down", "40"], &["SC,5,17045"]),
        (
            "grbl-servo",
            &["--set", "PEN.lower_seconds=0.35", "--set", "gcode.pen_down=M3 S850"],
            &["G4P0.35", "M3S850"],
        ),
    ] {
        std::fs::remove_file(desk.path("wire")).ok();
        simulate(&desk, device, &[flags, &["--log", "wire"]].concat());
        let wire = desk.read("wire");
        assert!(words.iter().all(|word| wire.contains(word)), "{device}: {wire}");
        assert_eq!(svg_strokes(&desk.read("ink.svg")).len(), 2, "{device}");
    }
}

#[test]
fn the_simulator_says_why_its_sheet_is_blank_or_scribbled_on() {
    let desk = desk();
    for (device, flag, height, words, strokes) in [
        ("axidraw", "--pen-down", "50", "at 42, so it draws nothing", 0),
        ("axidraw", "--pen-up", "35", "at 42, so it drags", 1),
        ("grbl-servo", "--pen-down", "300", "at 800, so it draws nothing", 0),
    ] {
        let report = simulate(&desk, device, &[flag, height]);
        assert!(report["warnings"].to_string().contains(words), "{report}");
        assert_eq!(svg_strokes(&desk.read("ink.svg")).len(), strokes, "{device} {flag}");
    }
}

#[test]
fn quick_lifts_in_a_file_never_travel_under_the_paper() {
    let desk = Desk::new();
    desk.write("a.svg", layered(&[("ink", "M40 50H60M62 52H90M92 50H99M40 90H60")]));
    for (device, height) in [
        ("grbl-z", "--pen-down=-2"),
        ("grbl-z", "--pen-up=0.5"),
        ("grbl-z", "--set=gcode.pen_down=G1 Z-1.5 F1500"),
        ("ender3", "--pen-down=-2"),
    ] {
        let quick = ["--low-lifts", "--overlap-lifts", "--paper", "a5", "--fit", "-o", "z.gcode"];
        desk.ok(&[&["plot", "a.svg", "--device", device, height][..], &quick].concat());
        let text = desk.read("z.gcode");
        let heights = text.split('Z').skip(1).filter_map(|it| it.split_whitespace().next());
        let heights = Vec::from_iter(heights.map(|z| z.parse::<f64>().unwrap()));
        let lowest = heights.iter().copied().fold(0.0, f64::min);
        assert!(lowest < 0.0 && heights.iter().all(|&z| z == lowest || z >= 0.5), "{heights:?}");
    }
}

#[test]
fn what_a_machine_cannot_be_told_gets_a_warning_and_changes_no_estimate() {
    let desk = desk();
    for (device, flag) in
        [("grbl-servo", "--accel"), ("hp7475a", "--travel-speed"), ("hp7475a", "--pen-down")]
    {
        let [usual, told] = [&[][..], &[flag, "20"]].map(|more| simulate(&desk, device, more));
        assert!(told["warnings"][0].as_str().unwrap().starts_with(flag), "{told}");
        assert_eq!(usual["seconds"], told["seconds"]);
    }
}

#[test]
fn a_senseless_value_is_refused_before_anything_moves() {
    let desk = desk();
    for (device, flag, value, words) in [
        ("axidraw", "--speed", "0", "0.5"),
        ("hp7475a", "--speed", "900", "draws at"),
        ("axidraw", "--accel", "0", "from 1"),
        ("axidraw", "--pen-down", "70", "would not lift"),
        ("axidraw", "--pen-up", "101", "0 to 100"),
        ("grbl-z", "--pen-down", "-30", "it must be from"),
        ("grbl-z", "--pen-up", "-1", "would not lift"),
        ("grbl-z", "--pen-up", "-0.2", "would drag"),
        ("grbl-z", "--set", "gcode.pen_down=G1 Z-50 F1500", "into the paper"),
        ("grbl-z", "--set", "gcode.pen_up=G0 Z-3", "would not lift"),
        ("axidraw", "--set", "ebb.up_percent=20", "would not lift"),
        ("grbl-servo", "--set", "pen.lower=1", "unknown key"),
        ("grbl-servo", "--set", "motion.draw_speed=fast", "draw_speed"),
        ("grbl-servo", "--set", "gcode.pen_up=M5 !", "holds"),
        ("grbl-servo", "--set", "name", "KEY=VALUE"),
        ("none", "--speed", "20", "--device"),
    ] {
        desk.fails(&["plot", "a.svg", "--device", device, flag, value], 2, &[words]);
    }
}

#[test]
fn a_chart_draws_each_sample_at_its_own_speed_and_height() {
    let desk = Desk::new();
    let chart = [
        "chart",
        "--device",
        "axidraw",
        "--speeds",
        "5,100",
        "--heights",
        "40,20",
        "--log",
        "wire",
    ];
    let report = desk.json(&[&chart[..], &["--port", "sim", "-o", "ink.svg"]].concat());
    let seconds = |layer: usize| number(&report["layers"][layer], "seconds");
    assert!(seconds(1) > 2.0 * seconds(2) && report["layers"][4]["name"] == "100 mm/s, height 20");
    assert!((number(&report, "plotted_seconds") / number(&report, "seconds") - 1.0).abs() < 0.15);
    assert!(["SC,5,17045", "SC,5,13450"].iter().all(|height| desk.read("wire").contains(height)));
    desk.ok(&[&chart[..], &["-o", "plan.svg"]].concat());
    assert_same_ink(
        &svg_strokes(&desk.read("ink.svg")),
        &svg_strokes(&desk.read("plan.svg")),
        0.05,
    );
    for device in ["hp7475a", "grbl-servo", "grbl-z", "axidraw-minikit"] {
        assert!(
            desk.json(&["chart", "--device", device])["layers"].as_array().unwrap().len() > 3,
            "{device}"
        );
    }
}
