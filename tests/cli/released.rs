//! What is released stays: commands, flags, JSON fields, requests, seeds, journals and Rust items.
//!
//! The files in `tests/data/released` were written from a release's binary. Only add to them.

use std::fs;
use std::path::Path;

use penwalk::pipeline::{Format, Pipeline};
use penwalk::store::Store;
use penwalk::{Drawing, Error};
use serde_json::Value;

use crate::support::{Desk, data};

fn pinned(name: &str) -> String {
    fs::read_to_string(data(&format!("released/{name}"))).unwrap()
}

fn desk_with_inputs() -> Desk {
    let desk = Desk::new();
    for input in [
        "flag.svg",
        "fills/tones.svg",
        "inputs/arcs.hpgl",
        "inputs/game.txt",
        "inputs/match.txt",
        "patterns/seed-7.txt",
        "../../plots/sources/portrait.png",
    ] {
        desk.write(input.rsplit('/').next().unwrap(), fs::read(data(input)).unwrap());
    }
    desk.write(".state/penwalk/old.journal", fs::read(data("formats/plot-1.journal")).unwrap());
    desk
}

#[test]
fn every_command_keeps_its_flags() {
    let desk = Desk::new();
    for line in pinned("flags.txt").lines() {
        let (command, flags) = line.split_once(": ").unwrap();
        let help = desk.ok(&Vec::from_iter(command.split(' ').skip(1).chain(["--help"]))).stdout;
        let terms = help.lines().map(str::trim_start).filter(|line| line.starts_with('-'));
        let offered = Vec::from_iter(terms.flat_map(|line| line.split([' ', ',']).take(3)));
        for flag in flags.split(' ') {
            assert!(offered.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn every_command_keeps_its_exit_status_and_its_json_fields() {
    let desk = desk_with_inputs();
    let text = pinned("fields.txt");
    for entry in Vec::from_iter(text.lines()).chunks(2) {
        let ran = desk.run(&Vec::from_iter(entry[0].split(' ').chain(["--json"])));
        let mut expected = entry[1].split_whitespace().skip(1);
        assert_eq!(ran.code, expected.next().unwrap().parse().ok(), "{}", entry[0]);
        let object: Value = serde_json::from_str(&ran.stdout).unwrap();
        for (pointer, kind) in expected.map(|field| field.split_once(':').unwrap()) {
            let found = match object.pointer(pointer) {
                None => "nothing",
                Some(Value::Null) => "null",
                Some(Value::Bool(_)) => "bool",
                Some(Value::Number(_)) => "number",
                Some(Value::String(_)) => "string",
                Some(Value::Array(_)) => "array",
                Some(Value::Object(_)) => "object",
            };
            assert_eq!(found, kind, "{}: {pointer}", entry[0]);
        }
    }
}

#[test]
fn every_seed_keeps_its_picture() {
    let desk = desk_with_inputs();
    for line in pinned("seeds.txt").lines() {
        let words = Vec::from_iter(line.split(' '));
        let picture = desk.json(&words[2..])[words[1]].to_string();
        assert_eq!(format!("{:08x}", crc32fast::hash(picture.as_bytes())), words[0], "{line}");
    }
}

#[test]
fn every_field_of_a_request_still_means_what_its_flag_means() {
    let desk = desk_with_inputs();
    let store = Store::new(desk.path("settings"), desk.path("state"));
    let text = pinned("requests.txt");
    for entry in Vec::from_iter(text.lines()).chunks(2) {
        let mut json = entry[0].to_owned();
        for name in ["flag.svg", "tones.svg", "arcs.hpgl", "portrait.png"] {
            json =
                json.replace(&format!("{name:?}"), &serde_json::json!(desk.path(name)).to_string());
        }
        let pipeline = Pipeline::new(&store, serde_json::from_str(&json).unwrap());
        let plan = pipeline.and_then(|it| it.run()).unwrap_or_else(|it| panic!("{json}: {it}"));
        let flags = entry[1].split_whitespace().chain(["-o", "same.pdf"]);
        let summary = desk.json(&Vec::from_iter(flags));
        assert_eq!(summary["seconds_all_copies"], plan.summary().seconds_all_copies, "{json}");
        // A file that is sent is called by its path.
        let same = fs::read(desk.path("same.pdf")).unwrap() == plan.to_bytes(Format::Pdf).unwrap();
        assert!(same || json.contains("verbatim"), "{json}");
    }
}

#[test]
fn a_plot_that_was_stopped_halfway_goes_on_from_there() {
    let desk = Desk::new();
    desk.write(".state/penwalk/old.journal", pinned("halfway.journal"));
    let waiting = &desk.json(&["status"])["plots"][0];
    assert_eq!((&waiting["state"], &waiting["title"]), (&"waiting".into(), &"Doodle 7".into()));
    assert_eq!(desk.json(&["resume"])["pen_down_mm"], 2250.007);
    desk.ok(&["resume", "--port", "sim", "-o", "rest.svg"]);
    let drawn = desk.json(&["plot", "rest.svg", "--optimize", "off"])["pen_down_mm"].as_f64();
    assert!((drawn.unwrap() - 2250.007).abs() < 2.0, "{drawn:?}");
}

/// The compiler makes most of this test.
#[test]
#[allow(clippy::type_complexity)]
fn the_rust_items_keep_their_signatures() {
    fn is_shareable<T: Send + Sync + std::fmt::Debug + 'static>() {}
    fn is_an_error<T: std::error::Error>() {}
    is_shareable::<Drawing>();
    is_shareable::<Error>();
    is_an_error::<Error>();
    let _: fn(&str) -> Result<Drawing, Error> = Drawing::new;
    let _: fn(u64) -> Result<Drawing, Error> = Drawing::doodle;
    let _: fn(&[u8]) -> Result<(Drawing, Vec<String>), Error> = Drawing::from_svg;
    let _: fn(&mut Drawing, &str) -> Result<(), Error> = Drawing::use_device;
    let _: fn(&mut Drawing, &str, &str) -> Result<(), Error> = Drawing::start_layer;
    let _: fn(&mut Drawing, Vec<(f64, f64)>) -> Result<(), Error> = Drawing::add_stroke;
    let _: fn(&mut Drawing, f64) -> Result<(), Error> = Drawing::fit;
    let _: fn(&mut Drawing) = Drawing::optimize;
    let _: fn(&Drawing) -> f64 = Drawing::seconds;
    let _: fn(&Drawing, &'static Path) -> Result<(), Error> = Drawing::save;
    let _: fn(&Drawing) -> Result<Drawing, Error> = Drawing::simulate;
    let _: fn(&Drawing, &str, fn(&str) -> bool) -> Result<(), Error> = Drawing::plot;
    let doodle = Drawing::doodle(7).unwrap();
    let strokes: Vec<Vec<[f64; 2]>> = doodle.clone().strokes().collect();
    assert_eq!(strokes, Vec::from_iter(doodle.strokes()));
}
