//! Doodles grown to fill a shape.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::Value;

use super::checker::{GROWN, Point, corners, points};
use super::{cases, checksum, command, doodle, drawn, list, number};
use crate::support::Desk;

fn desk_with_shape(body: &str) -> Desk {
    let desk = Desk::new();
    let size = r#"width="210mm" height="297mm" viewBox="0 0 210 297""#;
    desk.write(
        "shape.svg",
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>"#),
    );
    desk
}

fn islands(json: &Value) -> Vec<Vec<Point>> {
    list(&json["islands"]).iter().map(corners).collect()
}

fn on_page(json: &Value, [x, y]: [f64; 2]) -> [f64; 2] {
    let (origin, pitch) = (&json["origin_mm"], number(&json["pitch_mm"]));
    [number(&origin[0]) + x * pitch, number(&origin[1]) - y * pitch]
}

/// Checks that the lines are legal and inside, and returns the share of the points inside that they touch.
#[track_caller]
fn judge(json: &Value, is_inside: impl Fn([f64; 2]) -> bool) -> f64 {
    assert_eq!(GROWN.check(&islands(json)), Ok(()));
    assert_eq!(json["corners"], json["islands"][0]);
    assert_eq!(number(&json["strokes"]), islands(json).len() as f64);
    let mut touched = BTreeSet::new();
    for line in islands(json) {
        for edge in points(&line).windows(2) {
            let along = |tenths| {
                [0, 1].map(|i| {
                    edge[0][i] as f64 + (edge[1][i] - edge[0][i]) as f64 * f64::from(tenths) / 10.0
                })
            };
            assert!(
                (0..10).all(|tenths| is_inside(on_page(json, along(tenths)))),
                "{edge:?} is outside"
            );
            touched.insert(edge[0]);
        }
    }
    let lattice = (-5..300).flat_map(|x| (-5..300).map(move |y| [x, y].map(f64::from)));
    touched.len() as f64 / lattice.filter(|&point| is_inside(on_page(json, point))).count() as f64
}

proptest! {
    #![proptest_config(cases(5))]

    #[test]
    fn a_disk_with_a_hole_is_filled_by_one_legal_line(seed in any::<u64>(), hole in 2.0..16.0, shift in -6.0..6.0_f64, pitch in 1.8..2.6) {
        let desk = desk_with_shape(&format!(
            r#"<circle cx="100" cy="100" r="50"/><circle cx="{}" cy="100" r="{hole}" fill="white"/>"#, 100.0 + shift
        ));
        let json = desk.json(&command(&format!("--shape shape.svg --true-size --pitch {pitch} --seed {seed}")));
        let coverage = judge(&json, |[x, y]| (x - 100.0).hypot(y - 100.0) <= 50.0 && (x - 100.0 - shift).hypot(y - 100.0) >= hole);
        prop_assert_eq!(islands(&json).len(), 1);
        prop_assert!(coverage >= 0.95 && (coverage - number(&json["coverage"])).abs() < 0.02, "{coverage}");
        prop_assert_eq!(list(&json["warnings"]).len(), 0);
    }
}

#[test]
fn each_island_has_a_stroke_and_no_line_crosses_a_slit() {
    let desk =
        desk_with_shape(r#"<path d="M20 20h40v40h-40z M60.2 20h30v40h-30z M20 80h20v20h-20z"/>"#);
    let json = desk.json(&command("--shape shape.svg --true-size --seed 1"));
    let coverage = judge(&json, |[x, y]| {
        let across = if y < 70.0 { x < 60.0 || (60.2..90.2).contains(&x) } else { x < 40.0 };
        x > 20.0 && across && ((20.0..60.0).contains(&y) || (80.0..100.0).contains(&y))
    });
    assert!(islands(&json).len() == 3 && coverage > 0.93, "{coverage}");
}

#[test]
fn the_shape_is_what_shows_as_filled_or_else_what_is_enclosed() {
    let square = |side: u32, more: &str| {
        format!(r#"<rect x="10" y="10" width="{side}" height="{side}" {more}/>"#)
    };
    let (white, line) = (r#"fill="white""#, r#"fill="none" stroke="red""#);
    let ground = r#"<rect width="100" height="100" fill="linen"/>"#;
    let clip = format!(r#"<clipPath id="c">{}</clipPath>"#, square(5, ""));
    let notes = |shapes: String| {
        format!(r#"<g inkscape:groupmode="layer" inkscape:label="% notes">{shapes}</g>"#)
    };
    let desk = Desk::new();
    let write = |body: &str| {
        let size = r#"width="100mm" height="100mm" viewBox="0 0 100 100""#;
        desk.write("shape.svg", format!("<svg {size}>{body}</svg>"));
    };
    // Each point of the lattice stands for a square millimeter.
    let fill = command("--shape shape.svg --true-size --pitch 1 --seed 1");
    for (body, expected) in [
        (square(20, "") + &square(10, ""), 400.0),
        (square(20, "") + &square(10, white) + &square(5, ""), 325.0),
        (ground.to_owned() + &square(20, "") + &square(50, line), 400.0),
        (square(20, line) + &square(10, line), 300.0),
        (clip + &square(20, r#"clip-path="url(#c)""#), 25.0),
        (square(20, "") + &notes(square(10, white) + &square(50, "")), 400.0),
        (notes(square(20, "")), 400.0),
        (square(500, ""), 8100.0),
        (ground.to_owned(), 10_000.0),
    ] {
        write(&body);
        assert_eq!(number(&desk.json(&fill)["points"]), expected, "{body}");
    }
    write(r#"<path d="M9 9h9v9" fill="none" stroke="red"/>"#);
    desk.fails(&fill, 1, &["shape.svg"]);
}

#[test]
fn a_narrow_neck_is_crossed() {
    let desk =
        desk_with_shape(r#"<path d="M20 20h30v30h-30z M110 20h30v30h-30z M49 33h62v4.5h-62z"/>"#);
    assert_eq!(islands(&desk.json(&command("--shape shape.svg --true-size --seed 1"))).len(), 1);
}

#[test]
fn thin_parts_are_reported_and_not_counted() {
    let desk = desk_with_shape(r#"<path d="M20 20h40v40h-40z M60 40h100v2h-100z"/>"#);
    let json = desk.json(&command("--shape shape.svg --true-size --seed 1"));
    assert!(json["warnings"][0].as_str().unwrap().contains("too thin for a pitch of 2 mm"));
    assert_eq!((number(&json["points"]), number(&json["thin_points"])), (400.0, 50.0));
    assert!(number(&json["coverage"]) >= 0.95);
    desk.fails(&command("--shape shape.svg --pitch 20 --true-size"), 1, &["--pitch"]);
}

#[test]
fn a_shape_is_fitted_to_the_page_and_drawn_where_the_json_says() {
    let desk = desk_with_shape(r#"<path d="M1 1h4l-4 4z"/>"#);
    let (json, strokes) = drawn(&desk, "--shape shape.svg --pitch 5 --seed 1 --optimize off");
    assert_eq!(json["shape_mm"], serde_json::json!([15.0, 58.5, 195.0, 238.5]));
    judge(&json, |[x, y]| x > 15.0 && y > 58.5 && x + y < 253.5);
    let expected = corners(&json["corners"])
        .into_iter()
        .map(|corner| on_page(&json, corner.map(|c| c as f64)));
    assert_eq!(strokes, [expected.collect::<Vec<_>>()]);
}

#[test]
fn the_page_shows_no_grain_and_no_tile() {
    let json = doodle("--shape page --seed 1");
    assert!(
        judge(&json, |[x, y]| (15.0..195.0).contains(&x) && (15.0..282.0).contains(&y)) >= 0.95
    );
    let path = points(&corners(&json["corners"]));
    let level: BTreeSet<Point> = path
        .windows(2)
        .filter(|edge| edge[0][1] == edge[1][1])
        .map(|edge| edge[0].min(edge[1]))
        .collect();
    assert!((level.len() as f64 / path.len() as f64 - 0.5).abs() < 0.02);
    // A tile would make the edges at some distance foretell each other.
    let share = level.len() as f64 / number(&json["points"]);
    let shifts = (0..20).flat_map(|x| (-20..20).map(move |y| [x, y]));
    for [dx, dy] in shifts.filter(|&[x, y]: &Point| x.max(y.abs()) > 5) {
        let starts: Vec<_> =
            level.iter().filter(|[x, y]| *x < 68 && (20..113).contains(y)).collect();
        let repeats = starts.iter().filter(|[x, y]| level.contains(&[x + dx, y + dy])).count();
        assert!((repeats as f64 / starts.len() as f64 - share).abs() < 0.05, "{dx}, {dy}");
    }
}

#[test]
fn built_in_shapes_keep_their_doodles() {
    let grown = ["--shape Heart", "--shape circle", "--word Hi"]
        .map(|shape| doodle(&format!("{shape} --paper a6 --seed 1")));
    for (json, strokes) in grown.iter().zip([1, 1, 3]) {
        assert_eq!((GROWN.check(&islands(json)), islands(json).len()), (Ok(()), strokes));
        assert!(number(&json["coverage"]) >= 0.95);
    }
    assert_eq!(grown.each_ref().map(checksum), [235124426, 1735320946, 950356206]);
    assert_ne!(checksum(&doodle("--shape heart --paper a6 --seed 2")), checksum(&grown[0]));
}

#[test]
fn mistakes_are_explained() {
    let desk = Desk::new();
    desk.fails(&command("--shape hart"), 2, &["heart"]);
    desk.fails(&command("--shape gone.svg"), 1, &["gone.svg"]);
    desk.fails(&command("--shape page --pitch 0.05"), 1, &["million", "--pitch"]);
    desk.fails(&["doodle", "--word", " "], 2, &["--word"]);
    for flags in
        ["--pitch 2", "--shape page --pitch 0", "--shape page --digits 7", "--shape page --invert"]
    {
        desk.fails(&command(flags), 2, &[]);
    }
}
