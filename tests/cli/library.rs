//! The public API, used as a generative artist would.

use penwalk::Drawing;

use crate::support::{Desk, assert_same_ink};

fn loose_square(device: &str) -> Drawing {
    let mut drawing = Drawing::new("a4").unwrap();
    drawing.use_device(device).unwrap();
    let corners = [(50.0, 50.0), (90.0, 50.0), (90.0, 90.0), (50.0, 90.0)];
    for side in [0, 2, 1, 3] {
        drawing.add_stroke([corners[side], corners[(side + 1) % 4]]).unwrap();
    }
    drawing
}

#[test]
fn a_drawing_is_optimized_simulated_and_saved() {
    let mut drawing = loose_square("axidraw");
    let before = drawing.seconds();
    drawing.start_layer("Dot", "red").unwrap();
    drawing.add_stroke([[70.0, 70.0]]).unwrap();
    drawing.optimize();
    assert_eq!(drawing.strokes().map(|stroke| stroke.len()).collect::<Vec<_>>(), [5, 1]);
    assert!(drawing.seconds() < before);

    let desk = Desk::new();
    drawing.simulate().unwrap().save(desk.path("ink.svg")).unwrap();
    let read_back = desk.json(&["plot", "ink.svg", "--optimize", "off"]);
    assert!((read_back["pen_down_mm"].as_f64().unwrap() - 160.0).abs() < 0.5);
    assert_eq!(read_back["layers"][1]["name"], "Dot");
}

#[test]
fn mistakes_are_errors_with_remedies() {
    let message = |result: Result<(), penwalk::Error>| result.unwrap_err().to_string();
    let desk = Desk::new();
    let mut drawing = loose_square("hp7475a");
    assert!(message(drawing.add_stroke([[f64::NAN, 0.0]])).contains("millimeters"));
    assert!(message(drawing.fit(f64::NAN)).contains("margin"));
    assert!(message(drawing.save(desk.path("square.gcode"))).contains("language"));
    assert!(
        message(drawing.plot(desk.path("no-port").to_str().unwrap(), |_| true))
            .contains("no such port")
    );
    drawing.add_stroke([[0.0, 0.0]]).unwrap();
    assert!(message(drawing.save(desk.path("square.hpgl"))).contains("beyond the reach"));
    drawing.fit(0.0).unwrap();
    drawing.save(desk.path("square.hpgl")).unwrap();
}

#[test]
fn doodles_and_svg_files_are_those_of_the_command_line() {
    let desk = Desk::new();
    desk.ok(&["doodle", "--seed", "7", "-o", "doodle.svg"]);
    let (read, warnings) = Drawing::from_svg(desk.read("doodle.svg").as_bytes()).unwrap();
    assert_eq!(warnings, [""; 0]);
    let strokes = |drawing: Drawing| drawing.strokes().collect::<Vec<_>>();
    assert_same_ink(&strokes(read), &strokes(Drawing::doodle(7).unwrap()), 0.01);
}
