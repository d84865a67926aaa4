//! Paper, scale, turn and fit.

use super::{Plot, page};
use crate::support::Desk;

const BOX: &str = r#"<rect x="10" y="10" width="40" height="20"/>"#;

#[test]
fn the_flags_put_the_ink_where_they_say() {
    for (flags, bounds) in [
        ("--paper a4", [10.0, 10.0, 50.0, 30.0]),
        ("--scale 200%", [20.0, 20.0, 100.0, 60.0]),
        ("--center", [30.0, 30.0, 70.0, 50.0]),
        ("--rotate 90", [50.0, 10.0, 70.0, 50.0]),
        ("--rotate -90", [10.0, 50.0, 30.0, 90.0]),
        ("--paper a4 --landscape --scale 2 --center", [108.5, 85.0, 188.5, 125.0]),
        ("--fit", [10.0, 101.0, 200.0, 196.0]),
        ("--fit --paper 100x200 --margin 1in --rotate 90", [25.4, 50.8, 74.6, 149.2]),
    ] {
        println!("{flags}");
        Plot::of(BOX, &flags.split(' ').collect::<Vec<_>>()).has_bounds(bounds).warns(&[]);
    }
    Plot::of(BOX, &["--rotate", "30"]).has_length(120.0);
    Plot::of(BOX, &["--margin", "12"])
        .warns(&["margin by 2.0 mm on the left and 2.0 mm at the top"]);
}

#[test]
fn curves_that_are_fitted_to_the_reach_stay_within_it_once_optimized() {
    let desk = Desk::new();
    desk.write("in.svg", page(r#"<circle cx="40" cy="40" r="30"/>"#));
    for drawing in [&["plot", "in.svg", "--fit"][..], &["doodle", "--seed=107", "--style=rounded"]]
    {
        let bounds = |effort| {
            let flags = ["--margin=0", "--device=hp7475a", "--optimize", effort, "-o", "out.hpgl"];
            let bounds = desk.json(&[drawing, &flags].concat())["bounds_mm"].take();
            serde_json::from_value::<[f64; 4]>(bounds).unwrap()
        };
        for (fitted, optimized) in bounds("off").into_iter().zip(bounds("default")) {
            assert!((fitted - optimized).abs() <= 0.05, "{fitted} became {optimized}");
        }
    }
}

#[test]
fn ink_off_the_paper_or_out_of_reach_is_refused_with_the_remedy() {
    let desk = Desk::new();
    desk.write("in.svg", page(BOX));
    desk.fails(
        &["plot", "in.svg", "--paper", "45x45"],
        1,
        &["in.svg", "5.0 mm on the right", "--center"],
    );
    desk.fails(&["plot", "in.svg", "--scale", "9", "-o", "out.hpgl"], 1, &[" mm", "--fit"]);
    desk.fails(&["plot", "in.svg", "--scale", "2", "--fit"], 2, &["--scale", "--fit"]);
    desk.fails(&["plot", "in.svg", "--scale", "0"], 2, &["must be from"]);
    assert!(!desk.path("out.hpgl").exists());
}
