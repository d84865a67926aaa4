use std::f64::consts::PI;

use super::{assert_refused, file};
use crate::plot_file::{PlotFile, PlotLanguage::Gcode, PlotOptions, read};

/// A `|` stands for the end of a line.
fn lines(text: &str) -> PlotFile {
    file(text.replace('|', "\n") + "\n", Gcode)
}

const TWO_LINES_AND_A_DOT: &str = "1,1 2,1; 3,3 3,4; 5,5";

#[test]
fn the_pen_lift_is_detected() {
    for (start, down, up, end) in [
        ("", "G1 Z-1", "G0 Z2", ""),
        ("G0 Z15", "G1 Z0", "G0 Z1", "G0 Z15"),
        ("M3 S9000", "G1 Z-1", "G0 Z0", "M5|G28"),
        ("", "G1 Z3", "G1 Z8", "G0 X0 Y0"),
        ("", "G0 Z-20", "G0 Z-15", ""),
        ("", "G1 Z5", "G1 Z0", ""),
        ("", "M3", "M5", ""),
        ("", "M3 S1000|G4 P0.15", "M5|G4 P0.15", "M2"),
        ("", "M3 S30", "M3 S20", "M5"),
        ("", "M03 S30", "M03 S90", "M05"),
        ("M3", "S255", "S0", "M5"),
        ("", "M5", "M3 S255", ""),
        ("G0 Z10", "M400|M280 P0 S30|G4 S1", "M280 P0 S90", "M84 X Y"),
        ("", "M300 S50", "M300 S30", "M300 S255"),
        ("", "M106", "M107", ""),
        ("", "M106 P0 S200", "M106 S0", ""),
        ("", "M107", "M106 S255", ""),
        ("G0 Z15|G0 X9 Y9", "G1 Z0", "G1 Z5", "G0 Z15|G0 X0 Y0"),
        ("G28 G91 Z0|G90|G0 X7 Y7", "G1 Z-1", "G0 Z3", "G28 G91 Z0|G90|G0 X0 Y0"),
        ("G28", "G1 Z0", "G0 Z1", "G28"),
    ] {
        for travel in ["G0", "G1"] {
            let text = format!(
                "{start}|{up}|{travel} X1 Y1|{down}|G1 X2|{up}|{travel} X3 Y3|{down}|G1 Y4|{up}|\
                 {travel} X5 Y5|{down}|{up}|{end}"
            );
            let file = lines(&text);
            assert_eq!((&*file.picture(), file.warnings), (TWO_LINES_AND_A_DOT, vec![]), "{text}");
        }
    }
}

/// Every mixture of habits is read rightly or refused, and any with a shape to go by is read.
#[test]
fn the_travel_is_never_taken_for_the_picture() {
    let pairs = [
        ["Z0", "Z5"],
        ["Z-1", "Z2"],
        ["M5", "M3 S70"],
        ["M3 S30", "M3 S90"],
        ["M107", "M106 S255"],
        ["M280 P0 S20", "M280 P0 S90"],
    ];
    let shapes: &[&[&str]] =
        &[&["1,1", "9,1", "9,5", "1,1"], &["20,1", "25,4", "20,9"], &["3,30", "5,35", "9,31"]];
    let hatching: &[&[&str]] = &[&["1,1", "50,1"], &["50,2", "1,2"], &["1,3", "50,3"]];
    let dots: &[&[&str]] = &[&["1,1"], &["7,2"], &["3,9"]];
    for ([down, up], strokes) in pairs
        .into_iter()
        .flat_map(|[a, b]| [[a, b], [b, a]])
        .flat_map(|pair| [shapes, hatching, dots].map(|it| (pair, it)))
    {
        let picture = Vec::from_iter(strokes.iter().map(|it| it.join(" "))).join("; ");
        for habit in 0..24 {
            let [travel, draw] = [["G0", "G1"], ["G1", "G1"], ["G0", "G0"]][habit % 3];
            let (starts_up, ending) = (habit / 3 % 2 == 0, habit / 6);
            let go = |word: &str, at: &str| format!("{word} X{}\n", at.replace(',', " Y"));
            let mut text = String::new();
            for (index, stroke) in strokes.iter().enumerate() {
                text += &if index > 0 || starts_up { format!("{up}\n") } else { String::new() };
                text += &format!("{}{down}\n", go(travel, stroke[0]));
                text.extend(stroke[1..].iter().map(|at| go(draw, at)));
            }
            text += &match ending {
                0 => format!("{up}\n"),
                1 => format!("{up}\n{}", go(travel, "0,0")),
                2 => format!("{up}\n{}", go(travel, "0,99")),
                _ if strokes == dots => continue,
                _ => String::new(),
            };
            match read(text.as_bytes(), Gcode, &PlotOptions::default()) {
                Ok(file) => assert_eq!(file.picture(), picture, "{text}"),
                Err(error) => {
                    let is_plain = strokes == shapes || travel != draw || (starts_up && ending < 2);
                    assert!(!is_plain && error.to_string().contains("whether"), "{text}{error}");
                }
            }
        }
    }
}

#[test]
fn a_file_that_reads_both_ways_is_refused_with_the_setting_for_each() {
    let text = b"M300 S30\nG1 X1\nM300 S50\nG1 Y1\nM300 S30\nG1 X2\nM300 S50\nG1 Y2\n";
    assert_refused(
        text,
        Gcode,
        "`pen_lift = servo:30,50` for servo 30, or `pen_lift = servo:50,30`",
    );
    let options =
        PlotOptions { pen: Some("servo:50,30".parse().unwrap()), ..PlotOptions::default() };
    assert_eq!(read(text, Gcode, &options).unwrap().picture(), "1,0 1,1; 2,1 2,2");
    assert!(crate::plot_file::trace(text, Gcode, &PlotOptions::default()).is_ok());
}

#[test]
fn a_file_that_never_lifts_starts_at_its_first_point() {
    for (text, picture) in [
        ("G28|G1 X5 Y5|X9|Y9", "5,5 9,5 9,9"),
        ("X5 Y5|X9 Y5", "5,5 9,5"),
        ("G0 X5 Y5|G0 X9 Y5", "5,5 9,5"),
        ("G1 Z0|X5 Y5|X9", "5,5 9,5"),
        ("G1 X0 Y0|X5 Y5", "0,0 5,5"),
        ("G91 G1 X5 Y5|X1", "0,0 5,5 6,5"),
        ("G1 X5 Y0|X0 Y5|X0 Y0", "0,0 5,0 0,5 0,0"),
    ] {
        assert_eq!(lines(text).picture(), picture, "{text}");
    }
}

#[test]
fn a_stop_between_strokes_starts_a_layer() {
    for (text, layers) in [
        ("M0 Red pen|~|M0 (Blue pen)|~|~|M0", "1 Red pen, 2 Blue pen"),
        ("~|M1|M0|~|M6|~|M600|~", "1 Pen 1, 2 Pen 2, 3 Pen 3, 4 Pen 4"),
        ("T1 M6|~|M0|T2 M6|M0|~|T2 M6|~", "1 Pen 1, 2 Pen 2"),
        ("T1|~|G0 X0 M0 ; green|~|T2|~", "1 Pen 1, 3 green, 2 Pen 2"),
        ("~|M0 2nd pen|~|M25|~", "1 Pen 1, 2 2nd pen, 3 Pen 3"),
        ("~|M0 S5|~", "1 Pen 1"),
        ("; pen 1: Ink|~|M0|~", "1 Ink"),
    ] {
        let file = lines(&text.replace('~', "G0 X1 Y1|M3|G1 X2|M5"));
        let found = Vec::from_iter(file.layers.iter().map(|it| format!("{} {}", it.pen, it.name)));
        assert_eq!((&*found.join(", "), file.warnings), (layers, vec![]), "{text}");
    }
    let file = lines(&"G0 X1 Y1|M3|G1 X2|M5|M0|".repeat(51));
    assert!(file.layers.len() == 1 && file.warnings[0].to_string().contains("51 stops"));
}

#[test]
fn other_habits_give_the_picture_that_was_meant() {
    for (text, picture) in [
        ("M4 S500|G0 X1 Y1|G1 X2|G0 X3 Y3|G1 Y4|M5", "1,1 2,1; 3,3 3,4"),
        ("M4 S0|G0 X1|G1 X2 S300|X3 S0|X4 S900|X5 S100|M5", "1,0 2,0; 3,0 4,0 5,0"),
        ("M3 S300|G0 X1|G1 X2|G0 X3|G1 X4|S900|G0 X5|G1 X6|M5", "1,0 2,0; 3,0 4,0; 5,0 6,0"),
        ("G0 X1|G1 X2 S0.5|G1 X3 S0|G1 X4 S0.8|G1 S0", "1,0 2,0; 3,0 4,0"),
        ("M3 I|G0 X1|G1 X2 S90|G1 X3 S0|M5 I", "1,0 2,0"),
        ("#1 = 0.5|#<up> = [1 + 2 * #1]|G0 Z#<up>|X[#1*2]|G1 Z-#1|X[[9 - 1]/2]|Z2", "1,0 4,0"),
        (
            "M280 S90|G0 X1|M280 S30|M280 S50|G0 X2|M280 S30|M280 S90|G0 X9|M280 S30|M280 S90",
            "1,0; 2,0; 9,0",
        ),
        ("G0 Z0|X1|G1 Z5|X2|G0 Z4|X3 Z3|X4 Z2|X5 Z1|X6 Z4|G1 Z5|X7|G0 Z0", "1,0 2,0; 6,0 7,0"),
        ("G0 Z5|X1|G1 Z-1|X2|Z-2|X1|G0 Z5", "1,0 2,0 1,0"),
        ("G0 Z1|G1 X2 Z-1|X3|G0 X9 Z1", "1,0 2,0 3,0"),
        ("G0 Z1|G0 X1|G0 Z0|G0 X2|G0 Z1", "1,0 2,0"),
        ("G0 X1|G1 Z-1|G1 X2|G0 Z1", "1,0 2,0"),
        ("G0 Z1|G0 X1|G1 Z-1|G0 Z1|G0 X2|G1 Z-1|G0 Z1", "1,0; 2,0"),
        ("G20|G0 X1|M3|G91 G1 Y.5|M5", "25.4,0 25.4,12.7"),
        ("G92 X5 Y5|M3|G1 X6|G92 X0|X1|G92.1|X9|M5", "5,5 6,5 7,5 9,5"),
        ("G10 L2 P2 X10|G55 G0 X1|M3|G1 X2|G53 X0|M5", "11,0 12,0 0,0"),
        ("$H|O100|N1 M3*7|/N2 G1X1Y1*99|M117 X9 done!|M203 X500|M5", "0,0 1,1"),
    ] {
        let file = lines(text);
        assert_eq!((&*file.picture(), file.warnings), (picture, vec![]), "{text}");
    }
}

#[test]
fn the_detection_can_be_overruled() {
    let text = b"G1 Z0\nX1\nZ5\nX2\nZ0\nG0 X3\nG1 X4\nZ5\n";
    for (rule, picture) in [
        ("z", "0,0 1,0; 2,0 3,0 4,0"),
        ("Z:5,0", "1,0 2,0; 4,0"),
        ("moves", "0,0 1,0 2,0; 3,0 4,0"),
    ] {
        let options = PlotOptions { pen: Some(rule.parse().unwrap()), ..PlotOptions::default() };
        assert_eq!(read(text, Gcode, &options).unwrap().picture(), picture, "{rule}");
    }
    let options = PlotOptions { pen: Some("servo".parse().unwrap()), ..PlotOptions::default() };
    assert!(read(text, Gcode, &options).unwrap_err().to_string().contains("pen_lift"));
    for wrong in ["", "laser", "z:1", "z:1,1", "z:nan,0", "moves:1,0"] {
        assert!(wrong.parse::<crate::plot_file::PenRule>().is_err(), "{wrong}");
    }
}

#[test]
fn without_pen_commands_rapids_travel_and_a_warning_says_so() {
    let file = lines("G0 X1|G1 X2|G0 X3|G1 X4");
    assert_eq!(file.picture(), "1,0 2,0; 3,0 4,0");
    assert!(file.warnings[0].to_string().contains("pen_lift"));
}

#[test]
fn arcs_turn_the_right_way() {
    for (arc, bounds, turns) in [
        ("G2 X20 I10", [0.0, 0.0, 20.0, 10.0], 0.5),
        ("G3 X20 R10", [0.0, -10.0, 20.0, 0.0], 0.5),
        ("G2 X10 Y10 R10", [0.0, 0.0, 10.0, 10.0], 0.25),
        ("G2 X10 Y10 R-10", [-10.0, 0.0, 10.0, 20.0], 0.75),
        ("G3 J10", [-10.0, 0.0, 10.0, 20.0], 1.0),
        ("G0 X5|G90.1 G2 X25 I15 J0", [5.0, 0.0, 25.0, 10.0], 0.5),
        ("G91 G2 X20 I10|X20 I10", [0.0, 0.0, 40.0, 10.0], 1.0),
    ] {
        lines(arc).assert_measures(bounds, turns * 20.0 * PI);
    }
}

#[test]
fn tools_and_pen_comments_become_layers() {
    let stroke = "M3|G91 G1 X1|M5";
    for (text, names) in [
        (format!("T0|{stroke}|T1|{stroke}"), ["Pen 1", "Pen 2"]),
        (format!("T3 M6|{stroke}|M6 T1|{stroke}|T0 M6"), ["Pen 3", "Pen 1"]),
        (format!("; pen 1: Sky|{stroke}|; pen 2: Rosé: dark|M0|{stroke}"), ["Sky", "Rosé: dark"]),
    ] {
        assert_eq!(lines(&text).layers.iter().map(|it| &it.name).collect::<Vec<_>>(), names);
    }
}

#[test]
fn what_is_not_understood_is_counted() {
    let file = lines("My plot|M3|G1 X1|G6 X9 Y9|G1 X2 A90|M5");
    assert_eq!(file.picture(), "0,0 1,0 2,0");
    assert!(
        file.warnings[0]
            .to_string()
            .ends_with("\"My plot\" (line 1), G6 (line 4), A words (line 5)")
    );
}

#[test]
fn bad_files_are_refused() {
    for (text, words) in [
        ("M3\nG1 X1\nG1 X2 Y", "cut short"),
        ("M5\nG0 X1\nM3\nG1 X2 Y1", "cut short"),
        ("%\nM3\nG1 X1\nM5\n", "cut short"),
        ("G21\nG1 X1,5 Y2\n", "line 2: a comma"),
        ("G1 X1e-05 Y2\n", "no exponents"),
        ("G1 X#1\n", "variable is not set"),
        ("#1=1\n#1=[SIN[3]]\nG1 X#1\n", "line 2"),
        ("#1=1\nO1 WHILE [#1 LT 9]\n", "loops"),
        ("G1 X1 X2\n", "X is given twice"),
        ("G2 X10 I1\n", "do not lie on its circle"),
        ("G2 X10 R1\n", "radius is too small"),
        ("G1 X1000000\n", "more than 100 m"),
        ("G21\nM2\n", "never moves"),
        ("G0 X5\n", "never seems to go down"),
    ] {
        assert_refused(text, Gcode, words);
    }
}
