//! A photograph's time limit holds for the whole plot.

use serde_json::Value;

use crate::picture::Picture;
use crate::support::Desk;

const PHOTO: &str = "photo in.png --seed 1 --paper 120x90 --pens red,blue --device axidraw";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("in.png", Picture::new(30, 20, |x, y| [8 * x as u8, 40, 12 * y as u8]).png());
    desk
}

fn run(desk: &Desk, flags: &str) -> Value {
    desk.json(&Vec::from_iter(PHOTO.split(' ').chain(flags.split(' '))))
}

#[test]
fn dips_marks_tiles_trips_and_copies_are_counted() {
    let desk = desk();
    for flags in [
        "--reink 20cm --well 130,50",
        "--reink 8cm",
        "--marks",
        "--tile 90x70 --marks",
        "--offset 14,14 --travel-speed 3",
        "--copies 2",
    ] {
        let json = run(&desk, &format!("--within 6min --port sim --yes {flags}"));
        for field in ["seconds_all_copies", "plotted_seconds"] {
            let seconds = json[field].as_f64().unwrap();
            assert!((250.0..=360.0).contains(&seconds), "{flags}: {field} is {seconds}");
        }
    }
}

#[test]
fn a_pen_or_a_patch_is_a_part_of_the_same_picture() {
    let desk = desk();
    let whole = run(&desk, "--within 3min");
    for part in ["--only-pen 1", "--only-pen 2 --offset 0.4,-0.2", "--crop 40,40,20,10"] {
        let found = run(&desk, &format!("--within 3min {part}"));
        assert_eq!(found["lines"][1]["corners"], whole["lines"][1]["corners"], "{part}");
    }
}

#[test]
fn a_time_that_cannot_be_kept_is_refused_as_it_was_given() {
    let desk = desk();
    for (flags, words) in [
        ("--within 1min --speed 1", &["more than 1min;", "--within"]),
        ("--within 3min --crop 0,17,120,56 --set pen.lower_seconds=5", &["--crop", "3min"]),
    ] {
        desk.fails(&Vec::from_iter(PHOTO.split(' ').chain(flags.split(' '))), 2, words);
    }
}
