//! Printers' firmware: files that Klipper runs by itself, and what Marlin on a wall refuses.

use crate::support::{Desk, assert_same_ink, svg_strokes};

const TWO_PENS: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="100mm"
    viewBox="0 0 100 100" fill="none"><path d="M10 80H30V60M31 59L33 57" stroke="black"/>
    <path d="M10 70H25" stroke="red"/></svg>"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("two.svg", TWO_PENS);
    desk
}

#[test]
fn a_file_is_refused_without_a_height_that_the_printer_can_reach() {
    let desk = desk();
    let plot = ["plot", "two.svg", "--device", "klipper", "-o", "two.gcode"];
    desk.fails(&plot, 2, &["paper's height", "--pen-down and --pen-up", "gcode.paper_z"]);
    let too_low = [&plot[..], &["--set", "gcode.paper_z=0.2"]].concat();
    desk.fails(&too_low, 1, &["Z-0.3", "clamp the pen"]);
    assert!(!desk.path("two.gcode").exists());

    desk.ok(&[&plot[..], &["--set", "gcode.paper_z=5"]].concat());
    let file = desk.read("two.gcode");
    let count = |line| file.lines().filter(|it| *it == line).count();
    assert_eq!([count("G1 Z4.5 F300"), count("PAUSE"), count("M0")], [3, 1, 0], "{file}");
    assert!(!file.contains("G92") && !file.contains("Z-"), "{file}");
}

#[test]
fn a_wall_plotter_is_refused_what_its_firmware_would_not_do() {
    let (desk, plot) = (desk(), ["plot", "two.svg", "--device", "makelangelo", "--port", "sim"]);
    desk.fails(&[&plot[..], &["--at-origin"]].concat(), 2, &["homed", "--at-origin"]);
    desk.fails(&[&plot[..], &["--accel", "200"]].concat(), 2, &["100 mm/s²", "top_acceleration"]);
    desk.ok(&[&plot[..], &["--accel", "200", "--set", "motion.top_acceleration=300"]].concat());
}

#[test]
fn its_own_files_are_read_back_and_sent() {
    let pulses = [
        "gcode.pen_up=SET_SERVO SERVO=Pen WIDTH=0.0011",
        "gcode.pen_down=SET_SERVO SERVO=Pen WIDTH=0.0014",
    ];
    let pins = ["gcode.pen_up=SET_PIN PIN=coil VALUE=0", "gcode.pen_down=SET_PIN PIN=coil VALUE=1"];
    for (device, [first, second], more) in [
        ("klipper", ["gcode.paper_z=5", "gcode.pen_offset=[-20, -10]"], &["--quickest"][..]),
        ("klipper-servo", ["gcode.pen_offset=[-20, -10]"; 2], &["--low-lifts"]),
        ("klipper-servo", pulses, &[]),
        ("klipper-macro", ["gcode.homing=true"; 2], &[]),
        ("klipper-macro", pins, &[]),
    ] {
        let desk = desk();
        let machine = ["--device", device, "--set", first, "--set", second];
        let run = |words: &[&str]| desk.json(&[words, &machine].concat());
        run(&[&["plot", "two.svg", "-o", "two.gcode", "-o", "meant.svg"][..], more].concat());
        let meant = svg_strokes(&desk.read("meant.svg"));

        let read = desk.json(&["plot", "two.gcode", "-o", "read.svg"]);
        assert_eq!(read["layers"].as_array().unwrap().len(), 2, "{first}: {read}");
        assert_eq!(read["warnings"].as_array().unwrap().len(), 0, "{first}: {read}");
        assert_same_ink(&meant, &svg_strokes(&desk.read("read.svg")), 0.1);

        // The simulated printer has no such pin.
        if first != pins[0] {
            let sent = run(&["send", "two.gcode", "--port", "sim", "--yes", "-o", "sent.svg"]);
            assert_eq!(sent["warnings"].as_array().unwrap().len(), 0, "{first}: {sent}");
            assert_same_ink(&meant, &svg_strokes(&desk.read("sent.svg")), 0.1);
        }
    }
}

#[test]
fn slips_in_heights_keys_and_addresses_are_named() {
    let desk = Desk::new();
    let words = |line: &'static str| Vec::from_iter(line.split(' '));
    let swapped = desk.json(&words("doodle --device axidraw --pen-down 60 --pen-up 30"));
    assert!(swapped["warnings"].to_string().contains("look swapped"));
    desk.fails(&words("doodle --device klipper --set pen_up=5"), 2, &["gcode.pen_up"]);
    desk.fails(&words("defaults --port 127.0.0.1:9"), 2, &["--port tcp://127.0.0.1:9"]);
    desk.fails(&words("defaults --port 127.0.0.1"), 2, &["--port tcp://127.0.0.1:23"]);
}
