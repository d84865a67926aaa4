use std::f64::consts::PI;

use super::{assert_refused, file};
use crate::plot_file::{PlotFile, PlotLanguage::Hpgl, instructions};

/// Reads `text` with a millimeter as the user unit, and P1 to P2 measuring 80 by 60.
fn scaled(text: &str) -> PlotFile {
    file(format!("IN;IP0,0,3200,2400;SC0,80,0,60;{text};PU;"), Hpgl)
}

#[test]
fn instructions_draw_what_the_manual_says() {
    for (text, picture) in [
        ("PA1,1;PD;PU;PD2.5,1", "1,1; 1,1 2.5,1"),
        ("PD+1+2-3-4 .5.5", "0,0 1,2 -3,-4 0.5,0.5"),
        ("PR;PD1,0;DF;PD40,80", "0,0 1,0 1,2"),
        ("PA1,1;EA3,2;PD0,0", "1,1 3,1 3,2 1,2 1,1; 1,1 0,0"),
        ("PA1,1;ER2,1", "1,1 3,1 3,2 1,2 1,1"),
        ("PA5,5;CI1,90", "6,5 5,6 4,5 5,4 6,5"),
        ("PA2,0;PD;AR-2,0,-180,90", "2,0 0,-2 -2,0"),
        ("EW2,90,90,90", "0,0 0,2 -2,0 0,0"),
        ("SC10,0,10,0;PD10,10,0,5", "0,0 80,30"),
        ("SC0,10,0,10,1;PU0,0;PD10,10", "10,0 70,60"),
        ("SC5,80,0,40,2;PU5,0;PD6,1", "0,0 2,1"),
        ("IP400,400;PU0,0;PD1,0", "10,10 11,10"),
        ("IW1,1,3,3;PU0,2;PD4,2,2,4,2,2", "1,2 3,2; 2,3 2,2"),
        ("IW400,400,800,800;PU0,15;PD30,15", "10,15 20,15"),
        ("SP0;PD1,0;SP1;PD2,0;SP0;PD3,0", "0,0 1,0; 1,0 2,0"),
        ("RO90;PU0,0;PD10,0,10,6", "276,0 276,10 270,10"),
        ("LT2,4;PD5,0,5,4;LT;PD9,4", "0,0 2,0; 4,0 5,0 5,1; 5,3 5,4 9,4"),
        ("LT4,10;PD10,0", "0,0 8,0; 9,0"),
        ("LT-2,4,1;PD8.4,0", "0,0 1.05,0; 3.15,0 5.25,0; 7.35,0 8.4,0"),
        ("LT0;PU1,0;PD2,0,3,0", "1,0; 2,0; 3,0"),
        ("FT3,1;RA3,2", "0,0.5 3,0.5; 3,1.5 0,1.5"),
        ("PM0;PD2,0,2,2;PM2;PU;EP", "0,0 2,0 2,2 0,0"),
        ("PA1,1;TL10;XT", "1,7 1,1"),
        ("SI.4,.8;UC0,8,99,4,0;PD", "0,8 4,8; 6,0"),
        ("SI.2,.3;CP2,-1;PD", "6,-6"),
        ("PE7<=ac_k>a_j;", "1,2 1,8 1,5.5"),
    ] {
        assert_eq!(scaled(text).picture(), picture, "{text}");
    }
}

#[test]
fn arcs_and_curves_have_their_true_size() {
    scaled("PA20,20;CI10").assert_measures([10.0, 10.0, 30.0, 30.0], 20.0 * PI);
    scaled("PD;AT10,10,20,0").assert_measures([0.0, 0.0, 20.0, 10.0], 10.0 * PI);
    scaled("PD;RT10,-10,20,0").assert_measures([0.0, -10.0, 20.0, 0.0], 10.0 * PI);
    scaled("PD;BZ0,10,10,10,10,0").assert_measures([0.0, 0.0, 10.0, 7.5], 20.0);
    scaled("SC0,40,0,60;CI10").assert_measures([-20.0, -10.0, 20.0, 10.0], 96.88);
}

#[test]
fn a_solid_fill_is_hatched_at_the_pens_thickness() {
    scaled("PT.5;RA10,10").assert_measures([0.0, 0.25, 10.0, 9.75], 200.0);
    let ring = "PT.5;PM0;PD10,0,10,10,0,10;PM1;PU2,2;PD8,2,8,8,2,8;PM2;PU;FP";
    scaled(ring).assert_measures([0.0, 0.25, 10.0, 9.75], 128.0);
}

#[test]
fn labels_have_their_size_direction_and_place() {
    // An I is one upright line, in the middle of its width.
    for (text, picture) in [
        ("LBI I\x03", "1,4 1,0; 7,4 7,0"),
        ("DI0,1;LBI\x03", "-4,1 0,1"),
        ("SL.5;LBI\x03", "3,4 1,0"),
        ("PA9,0;LBI\r\nI\x03", "10,4 10,0; 10,-4 10,-8"),
        ("LO5;LBI\x03PD", "0,2 0,-2; 0,0"),
        ("DT#,1;LBI#PD", "1,4 1,0; 3,0"),
        ("SMI;PU5,5", "5,7 5,3"),
    ] {
        assert_eq!(scaled(&format!("SI.2,.4;{text}")).picture(), picture, "{text}");
    }
    let reach = scaled("SI.2,.4;LB;PD70,70;\x03").reach.unwrap();
    assert!(reach.bounds.max.y <= 4.01, "a label's text is not obeyed");
    assert!(scaled("LB雪\x03").warnings[0].to_string().contains('雪'));
}

#[test]
fn pens_and_pages_become_layers() {
    let file = scaled("PG;PC2,0,0,255;SP2;PD1,0;PU;SP1;PD2,0;PU;SP2;PD3,0;PU;PG;SP1;PD4,0;PU;PG");
    let layers: Vec<_> = file.layers.iter().map(|it| (it.page, it.pen, it.strokes.len())).collect();
    assert_eq!(layers, [(0, 2, 2), (0, 1, 1), (1, 1, 1)]);
    assert_eq!(file.layers[0].color.to_string(), "#0000ff");
}

#[test]
fn each_color_that_one_pen_is_given_has_a_layer() {
    let file = scaled("SP1;PD1,0;PC1,255,0,0;PD2,0;PU;PC1;PD3,0;PU;SP2;PD4,0;PU;PC2,0,255,0");
    let layers = Vec::from_iter(file.layers.iter().map(|it| (it.pen, it.strokes.len())));
    assert_eq!(layers, [(1, 2), (3, 1), (2, 1)]);
    assert_eq!(file.layers[1].color.to_string(), "#ff0000");
}

#[test]
fn escapes_and_printer_commands_are_passed_over() {
    let text = "\x1b%-12345X@PJL ENTER LANGUAGE=HPGL2\r\n\x1bE\x1b&l1O\x1b%0B\x1b.(\x1b.I81;;17:\
        BP1,\"PD9,9\";PD4\x1b.B0,0;PU\x1b%0A\x1bE";
    let file = file(text, Hpgl);
    assert_eq!((file.picture(), file.warnings), ("0,0 1,0".into(), vec![]));
}

#[test]
fn what_a_printer_prints_is_not_taken_for_instructions() {
    let text = "\x1b%0BPD40,0;PU\x1b%1APD or PU 9,9\x1b*b7W\x1b%0BPD;\x0c\x1b%0BPD80,0;PU\x1bE";
    let file = file(text, Hpgl);
    assert_eq!(file.picture(), "0,0 1,0; 1,0 2,0");
    assert_eq!(file.layers[1].page, 1);
    assert!(matches!(&file.warnings[..], [only] if only.to_string().contains("PCL")));
}

#[test]
fn plot_sizes_own_line_types_and_fonts_are_followed() {
    for (text, picture) in [
        ("PS4000,8000;SC0,1,0,1;PD1,1", "0,0 200,100"),
        ("PS8000,4000;IN;IR50,50,100,100;SC0,1,0,1;PU0,0;PD1,1", "100,50 200,100"),
        ("RO90;PS8000,4000;SC0,1,0,1;PU0,0;PD1,1", "200,0 0,100"),
        ("PS0;SC0,1,0,1;PU0,0;PD1,0", "4.25,15.05 384.25,15.05"),
        ("UL1,1,1,2;LT1,4,1;PD240,0", "0,0 1,0; 2,0 4,0 5,0"),
        ("LT2,4,1;UL2,3,1;PD160,0", "0,0 3,0"),
        ("UL2,3,1;UL2;LT2,4,1;LT;LT99;PD160,0", "0,0 2,0"),
        ("SD2,1,4,72;LBI\x03", "4.23,16.93 4.23,0"),
        ("SD4,72;SI.2,.4;LBI\x03", "1,4 1,0"),
    ] {
        let file = file(format!("{text};PU;"), Hpgl);
        assert_eq!((&*file.picture(), file.warnings), (picture, vec![]), "{text}");
    }
}

#[test]
fn what_is_not_understood_is_counted() {
    let file = scaled("ZZ1;\nZZ;XQ;PD1,1,2");
    assert_eq!(file.picture(), "0,0 1,1");
    assert!(file.warnings[0].to_string().ends_with(
        "3 instructions that penwalk does not understand: ZZ (2 times, first on line 1), XQ (line 2)"
    ));
    assert!(
        file.warnings[1].to_string().contains("wrong parameters, wholly or in part: PD (line 2)")
    );
}

#[test]
fn bad_files_are_refused() {
    for (text, words) in [
        ("PD400,400,80", "cut short"),
        ("PD400,400;PU80,", "cut short"),
        ("PD400,400;PU;P", "cut short"),
        ("PD400,400;LBthe end", "cut short"),
        ("IN;SP1;SP0;", "never moves"),
        ("IN;PU400,400;", "never lowers"),
        ("IN;\nPD99999999,0;", "line 2: the pen goes more than 100 m"),
        ("LT2,0.0001;PD3999999,0;", "one PD instruction is over the limit"),
        ("FT3,1;RA3999999,3999999;", "one RA instruction is over the limit"),
    ] {
        assert_refused(text, Hpgl, words);
    }
}

#[test]
fn a_file_splits_into_whole_instructions() {
    let text = "\x1b.I81;;17:IN\r\nPU1,2PD3,\x1b.B4; DT#;LBa;b#SMx;SP0";
    let pieces: Vec<_> =
        instructions(text.as_bytes()).map(|it| (&text[it.range], it.line)).collect();
    let expected =
        ["\x1b.I81;;17:", "IN\r\n", "PU1,2", "PD3,\x1b.B4;", "DT#;", "LBa;b#", "SMx;", "SP0"];
    assert_eq!(pieces, expected.into_iter().zip([1, 1, 2, 2, 2, 2, 2, 2]).collect::<Vec<_>>());
}

#[test]
fn an_escape_between_two_letters_is_part_of_their_instruction() {
    let ranges: Vec<_> = instructions(b"P\x1b.BU;SP;").map(|piece| piece.range).collect();
    assert_eq!(ranges, [0..6, 6..9]);
}
