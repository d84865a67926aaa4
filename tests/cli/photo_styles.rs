//! A photograph's styles and marks, on pages small enough to be quick.

use serde_json::{Value, json};

use crate::picture::Picture;
use crate::support::{Desk, svg_strokes};

const STYLES: [&str; 5] = ["engrave", "sketch", "stipple", "tour", "spiral"];
/// The pictures fill this page, with a pixel to each millimeter.
const PAGE: &str = "--paper 90x60 --margin 0 --seed 1";

type Line = Vec<[f64; 2]>;

/// A ramp from black to pale on the left, and a dark ring with a pupil on gray to the right.
fn desk() -> Desk {
    desk_with(|x, y| match (x < 45.0, (x - 68.0).hypot(y - 30.0)) {
        (true, _) => (x * 4.6) as u8,
        (_, ..3.0 | 10.0..12.0) => 10,
        _ => 170,
    })
}

fn desk_with(gray: impl Fn(f64, f64) -> u8) -> Desk {
    let desk = Desk::new();
    desk.write("in.png", Picture::new(90, 60, |x, y| [gray(x as f64, y as f64); 3]).png());
    desk
}

fn words(flags: &str) -> Vec<&str> {
    ["photo", "in.png"].into_iter().chain(PAGE.split(' ')).chain(flags.split(' ')).collect()
}

fn draw(desk: &Desk, flags: &str) -> (Value, Vec<Line>) {
    let json = desk.json(&words(&format!("{flags} -o out.svg -o out.png")));
    (json, svg_strokes(&desk.read("out.svg")))
}

/// The mean gray of the last preview in a square around a place, in millimeters.
fn gray(desk: &Desk, [x, y]: [usize; 2], side: usize) -> u8 {
    let page = desk.picture("out.png").gray();
    let pixels = |mm: usize| mm * page.width / 90;
    page.mean([x - side / 2, y - side / 2].map(pixels), [pixels(side); 2])[0]
}

fn crossings(line: &Line) -> usize {
    let side = |[a, b]: [[f64; 2]; 2], [x, y]: [f64; 2]| {
        (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])
    };
    let parts =
        |one: [[f64; 2]; 2], other: [[f64; 2]; 2]| side(one, other[0]) * side(one, other[1]) < 0.0;
    let mut sides = Vec::from_iter(
        line.windows(2).map(|it| if it[0][0] < it[1][0] { [it[0], it[1]] } else { [it[1], it[0]] }),
    );
    sides.sort_by(|a, b| a[0][0].total_cmp(&b[0][0]));
    let crossed = |(index, &one): (usize, &[[f64; 2]; 2])| {
        let near = sides[index + 1..].iter().take_while(|other| other[0][0] <= one[1][0]);
        near.filter(|&&other| parts(one, other) && parts(other, one)).count()
    };
    sides.iter().enumerate().map(crossed).sum()
}

#[test]
fn every_style_keeps_the_order_of_the_tones_and_the_small_details() {
    let desk = desk();
    for style in STYLES {
        let (json, lines) = draw(&desk, &format!("--style {style}"));
        assert_eq!((&json["style"], &json["warnings"]), (&json!(style), &json!([])));
        let ramp = [6, 22, 38].map(|x| gray(&desk, [x, 30], 10));
        assert!(ramp[0] + 30 < ramp[1] && ramp[1] + 30 < ramp[2], "{style}: {ramp:?}");
        let [pupil, around] = [[68, 30], [68, 23]].map(|at| gray(&desk, at, 4));
        assert!(pupil + 70 < around, "{style}: {pupil} in {around}");
        let is_inside =
            |[x, y]: [f64; 2]| (0.149..=89.851).contains(&x) && (0.149..=59.851).contains(&y);
        assert!(lines.concat().into_iter().all(is_inside), "{style}");
    }
}

#[test]
fn an_engraving_and_a_stipple_have_true_tones_in_black_and_in_white_ink() {
    let levels = [35, 90, 150, 200];
    let desk = desk_with(|x, _| if x < 88.0 { levels[x as usize / 22] } else { 255 });
    for flags in ["engrave", "stipple", "engrave --pens white", "stipple --pens cmyk"] {
        draw(&desk, &format!("--style {flags}"));
        let drawn = [11, 33, 55, 77].map(|x| gray(&desk, [x, 30], 14));
        assert!(drawn.iter().zip(levels).all(|(a, b)| a.abs_diff(b) <= 18), "{flags}: {drawn:?}");
    }
}

#[test]
fn a_tour_is_one_closed_line_that_never_crosses_itself_and_reaches_every_blot() {
    let blots = [[8.0, 9.0], [80.0, 12.0], [40.0, 50.0]];
    let is_near = |[x, y]: [f64; 2], [cx, cy]: [f64; 2]| (x - cx).hypot(y - cy) < 5.0;
    let apart =
        desk_with(|x, y| if blots.iter().any(|&it| is_near([x, y], it)) { 30 } else { 255 });
    for (desk, flags) in [
        (&desk(), "--quickest --device axidraw"),
        (&desk(), "--shape heart"),
        (&apart, "--optimize best"),
    ] {
        let (_, lines) = draw(desk, &format!("--style tour {flags}"));
        let [line] = &lines[..] else { panic!("{flags}: {} lines", lines.len()) };
        assert!(line.len() > 500 && line.first() == line.last());
        assert_eq!(crossings(line), 0, "{flags}");
    }
    let points = svg_strokes(&apart.read("out.svg")).concat();
    assert!(blots.iter().all(|&blot| points.iter().filter(|&&at| is_near(at, blot)).count() > 300));
    assert_eq!(crossings(&vec![[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]]), 1);
}

#[test]
fn a_spiral_is_one_line_from_the_middle_outward() {
    let desk = desk();
    for flags in ["--quickest --device axidraw", "--shape circle"] {
        let (_, lines) = draw(&desk, &format!("--style spiral {flags}"));
        let [line] = &lines[..] else { panic!("{flags}: {} lines", lines.len()) };
        let mut farthest = 0.0_f64;
        for radius in
            line.iter().map(|[x, y]| (x - 45.0).hypot(y - 30.0)).take_while(|&it| it < 28.0)
        {
            assert!(
                (farthest - 3.0..farthest + 3.0).contains(&radius),
                "{radius} after {farthest}"
            );
            farthest = farthest.max(radius);
        }
        assert!(farthest > 27.0);
    }
}

#[test]
fn a_stipple_s_dots_are_even_and_stop_at_an_edge() {
    let desk = desk_with(|x, _| if x < 30.0 { 215 } else { 255 });
    let dots =
        Vec::from_iter(draw(&desk, "--style stipple --pitch 0.3").1.into_iter().map(|it| it[0]));
    assert!(dots.iter().all(|dot| dot[0] < 30.5));
    let inner = Vec::from_iter(
        dots.iter().filter(|[x, y]| (3.0..25.0).contains(x) && (3.0..57.0).contains(y)),
    );
    let to_nearest = |&&[x, y]: &&[f64; 2]| {
        let others = dots.iter().map(|it| [it[0] - x, it[1] - y]).filter(|it| *it != [0.0; 2]);
        others.min_by(|a, b| a[0].hypot(a[1]).total_cmp(&b[0].hypot(b[1]))).unwrap()
    };
    let nearest = Vec::from_iter(inner.iter().map(to_nearest));
    let usual = (22.0 * 54.0 / inner.len() as f64).sqrt();
    assert!(nearest.iter().all(|it| it[0].hypot(it[1]) > 0.5 * usual), "some clump");
    // In rows, whether square or six-sided, the nearest dot lies in the same few directions.
    for sides in [4.0, 6.0] {
        let angles = nearest.iter().map(|it| (sides * it[1].atan2(it[0])).sin_cos());
        let (sin, cos) = angles.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        assert!(f64::hypot(sin, cos) < 0.15 * inner.len() as f64, "rows of {sides}");
    }
}

#[test]
fn every_style_fills_its_time_and_its_pitch_and_seed_give_the_lines_again() {
    let desk = desk();
    for style in STYLES {
        let flags = format!("--style {style} --device axidraw");
        let (json, lines) = draw(&desk, &format!("{flags} --within 3min"));
        let seconds = json["seconds"].as_f64().unwrap();
        assert!((150.0..=180.0).contains(&seconds), "{style}: {seconds}");
        let again = format!("{flags} --pitch {} -o again.svg", json["pitch_mm"]);
        let mut one_core = desk.command(&words(&again));
        assert!(one_core.env("RAYON_NUM_THREADS", "1").output().unwrap().status.success());
        assert!(svg_strokes(&desk.read("again.svg")) == lines, "{style}");
        desk.ok(&words(&again)
            .into_iter()
            .map(|it| if it == "1" { "2" } else { it })
            .collect::<Vec<_>>());
        assert!(svg_strokes(&desk.read("again.svg")) != lines, "{style} with another seed");
        let advises = json["warnings"].to_string().contains("wider pen");
        assert_eq!(advises, style == "stipple");
        desk.fails(&words(&format!("{flags} --within 1s")), 2, &["--within"]);
    }
}

#[test]
fn a_broad_dark_gives_up_its_ink_before_an_eye_does() {
    let desk =
        desk_with(|x, y| if x < 35.0 || (x - 62.0).hypot(y - 28.0) < 3.0 { 10 } else { 190 });
    for style in ["engrave", "tour", "doodle"] {
        let paling = |at| {
            let [full, quick] = ["0.3", "0.55"].map(|pitch| {
                draw(&desk, &format!("--style {style} --pitch {pitch}"));
                i32::from(gray(&desk, at, 4))
            });
            quick - full
        };
        let (suit, eye) = (paling([14, 30]), paling([62, 28]));
        assert!(suit > eye + 15, "{style}: {suit} and {eye}");
    }
}

#[test]
fn a_mask_or_paint_leaves_paper_bare_and_favors_what_matters() {
    let desk = desk_with(|_, _| 60);
    desk.write("mask.png", Picture::new(45, 30, |x, _| [[0], [128], [255]][x / 15]).png());
    let paint = "--paint bare,16.7,16.7,-50,16.7,150 --paint FOCUS,16.7%,83.3,-50,83.3,150";
    for style in STYLES.into_iter().chain(["doodle"]) {
        for marks in ["--mask mask.png", paint] {
            let (_, lines) = draw(&desk, &format!("--style {style} {marks}"));
            assert!(lines.concat().iter().all(|at| at[0] > 28.0), "{style} {marks}");
            let [usual, favored] = [45, 76].map(|x| gray(&desk, [x, 30], 16));
            assert!(favored + 10 < usual, "{style} {marks}: {favored} and {usual}");
        }
    }
    // The marks stay on the picture when it is trimmed.
    let (_, lines) = draw(&desk, &format!("--style engrave --trim 0,0,50,0 --keep-page {paint}"));
    assert!(lines.concat().iter().all(|at| (50.0..68.0).contains(&at[0])));
}

#[test]
fn a_mask_with_no_gray_only_cuts_the_subject_out() {
    let desk = desk();
    let is_in = |x: usize| (10..80).contains(&x);
    desk.write("plain.png", Picture::new(90, 60, |x, _| [255 * u8::from(is_in(x))]).png());
    // As a background remover leaves it: the subject keeps its own darks.
    let removed = |x: usize, y: usize| [(4 * y) as u8, 20, 20, 255 * u8::from(is_in(x))];
    desk.write("removed.png", Picture::new(90, 60, removed).png());
    let grays = |marks: &str| {
        draw(&desk, &format!("--style engrave {marks}"));
        [[4, 30], [20, 8], [20, 50]].map(|at| gray(&desk, at, 6))
    };
    let (plain, removed) = (grays("--mask plain.png"), grays("--mask removed.png"));
    assert!(plain[0] == 255 && plain[1] < 130, "{plain:?}");
    assert!(plain.iter().zip(removed).all(|(a, b)| a.abs_diff(b) < 6), "{plain:?} {removed:?}");
    let [_, favored, rest] = grays("--mask plain.png --paint focus,12,22,12");
    assert!(favored + 10 < rest, "{favored} and {rest}");
}

#[test]
fn a_saved_picture_is_read_back_with_its_own_pens_and_paper() {
    let desk = desk();
    let flags = "--style engrave --pens black,white --paper-color steelblue --pen-width 0.6";
    desk.ok(&words(&format!("{flags} --write-for grbl-servo -o out.svg -o out.gcode")));
    for file in ["out.svg", "out.gcode"] {
        for (pen, name) in [("1", "black"), ("white", "white")] {
            let json = desk.json(&["plot", file, "--only-pen", pen]);
            assert_eq!(json["layers"][0]["name"], name, "{file}");
        }
    }
    let json = desk.json(&["plot", "out.svg", "-o", "again.svg"]);
    assert!(!json["warnings"].to_string().contains("skip-layer"), "{json}");
    assert!(desk.read("again.svg").contains("background:#4682b4"));
}

#[test]
fn every_style_stays_inside_a_shape() {
    let desk = desk();
    for style in STYLES {
        let (_, lines) = draw(&desk, &format!("--style {style} --shape circle --pens red,blue"));
        let farthest =
            lines.concat().iter().map(|[x, y]| (x - 45.0).hypot(y - 30.0)).fold(0.0, f64::max);
        assert!((28.5..30.3).contains(&farthest), "{style}: {farthest}");
    }
}

#[test]
fn a_contact_sheet_gives_each_style_s_own_time_and_is_not_plotted() {
    let desk = desk();
    let flags = "--pens navy,orange --pen-width 0.6 --device axidraw";
    let (sheet, _) = draw(&desk, &format!("--style all {flags}"));
    assert!(["#000080", "#ffa500"].iter().all(|ink| desk.read("out.svg").contains(ink)));
    let samples = sheet["styles"].as_array().unwrap();
    assert_eq!(samples.len(), 6);
    for sample in samples {
        let (alone, _) =
            draw(&desk, &format!("--style {} {flags}", sample["style"].as_str().unwrap()));
        assert_eq!(sample["seconds"], alone["seconds"], "{sample}");
    }
    for plot in ["--port sim", "-o out.hpgl"] {
        desk.fails(
            &words(&format!("--style all --pen-width 1 {plot}")),
            2,
            &["reduced", "--style"],
        );
    }
}

#[test]
fn what_will_not_do_is_refused_with_a_remedy() {
    let desk = desk();
    desk.write("square.png", Picture::new(9, 9, |_, _| [255]).png());
    desk.write("black.png", Picture::new(9, 6, |_, _| [0]).png());
    desk.write("part.png", Picture::new(45, 30, |_, _| [255]).png());
    for (flags, code, hint) in [
        ("--mask part.png --trim 25", 2, "cuts both"),
        ("--style all --crop 0,0,50,50", 2, "compares the styles"),
        ("--style etch", 2, "engrave"),
        ("--style tour --lifts", 2, "for the doodle"),
        ("--mask square.png", 2, "proportions"),
        ("--mask black.png --style sketch", 1, "black in --mask"),
        ("--mask black.png -o black.png", 2, "black.png"),
        ("--paint face,5,50,50", 2, "focus, usual or bare"),
        ("--paint focus,5,50", 2, "an X and a Y"),
        ("--paint focus,5,640,480", 2, "percentages"),
        ("--paint focus,nan,6,4", 2, "percentages"),
        ("--style spiral --pen-width 6", 1, "no room"),
    ] {
        desk.fails(&words(flags), code, &[hint]);
    }
    desk.fails(
        &["photo", "in.png", "--style", "tour", "--paper", "a0"],
        1,
        &["million", "--pen-width"],
    );
}
