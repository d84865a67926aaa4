//! The estimate counts all that happens between the strokes.

use crate::support::{Desk, data};

#[test]
fn stops_dips_copies_homing_and_a_slow_line_are_counted() {
    let (desk, drawing) = (Desk::new(), data("combinations/drawing.svg"));
    desk.ok(&["plot", &drawing, "--device", "hp7475a", "-o", "own.hpgl"]);
    desk.ok(&["plot", &drawing, "--device", "idraw-a4", "-o", "own.gcode"]);
    for line in [
        "plot --device hp7475a --reink 3cm",
        "plot --device marlin --reink 3cm",
        "plot --device cutter --copies 3",
        "doodle --device cutter --from 1 --paper a6 --ink-aware --pen-width 1.4",
        "plot --device idraw-a1 --copies 3",
        "plot --device idraw-a1 --at-origin",
        "plot --device idraw-a1 --travel-speed 30",
        "plot --device axidraw --reink 1cm --well 30,40 --quickest",
        "plot --device ender3 --reink 1cm --well 30,40 --quickest",
        "plot --device ender3 --pen-up 70",
        "plot --device fluidnc --pen-up 70 --travel-speed 30",
        "doodle --device marlin --from 1 --paper a6 --style rounded --accel 200",
        "plot --device klipper --hatch --keep-directions --travel-speed 30 --quickest",
        "plot --device axidraw --copies 20 --scale 0.1",
        "plot --device cutter --marks --layer-speed pen1=20 --handshake hardware --layer sky",
        "plot --device marlin --baud 19200",
        "send --device hp7475a --speed 15",
        "send --device idraw-a4",
        "chart --device eleksdraw --heights 80",
    ] {
        let file = match &line[..4] {
            "plot" => Some(&*drawing),
            "send" => Some(if line.contains("hp7475a") { "own.hpgl" } else { "own.gcode" }),
            _ => None,
        };
        let json = desk
            .json(&Vec::from_iter(line.split(' ').chain(file).chain(["--port", "sim", "--yes"])));
        let [estimate, clock] =
            ["seconds_all_copies", "plotted_seconds"].map(|it| json[it].as_f64().unwrap());
        // A cutter's estimate errs on the long side.
        let is_too_long = estimate > 1.03 * clock + 1.5 && !line.contains("cutter");
        assert!(clock <= 1.03 * estimate && !is_too_long, "{line}: {estimate}, {clock}");
    }
}

#[test]
fn a_slow_line_is_not_flooded_with_reports() {
    let line = "doodle --from 1 --worksheet --paper a6 --optimize fast --quickest";
    let machine = "--device grblhal --baud 19200 --port sim --yes";
    let json = Desk::new().json(&Vec::from_iter(line.split(' ').chain(machine.split(' '))));
    assert!(json["plotted_seconds"].as_f64().unwrap() <= 1.03 * json["seconds"].as_f64().unwrap());
}
