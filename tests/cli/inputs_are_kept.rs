//! No output replaces an input, and no old sheet is left among new ones.

use std::fs;

use crate::support::{Desk, data};

const POSTER: [&str; 7] = ["--fit", "--tile", "a4", "--optimize", "off", "-o", "poster.svg"];

fn desk_with(input: &str, name: &str) -> Desk {
    let desk = Desk::new();
    desk.write(name, fs::read(data(input)).unwrap());
    desk
}

#[test]
fn no_output_replaces_an_input_under_any_name() {
    let poster = format!("plot poster-1.svg --paper a3 {}", POSTER.join(" "));
    let portrait = data("../../plots/sources/portrait.png");
    for (input, name, command) in [
        ("flag.svg", "poster-1.svg", poster.as_str()),
        ("flag.svg", "s.svg", "photo PORTRAIT --shape s.svg -o s.svg"),
        ("flag.svg", "s.svg", "doodle --shape s.svg -o ./s.svg"),
        ("flag.svg", "a.svg", "plot a.svg -o linked.svg"),
        ("flag.svg", "a.svg", "plot a.svg --port sim --log a.svg"),
        ("inputs/game.txt", "game.txt", "patterns score game.txt --format pdf -o game.txt"),
        ("inputs/game.txt", "game.txt", "patterns play --master game.txt --format pdf -o game.txt"),
        ("doodle/rules-version-1.toml", "r.toml", "doodle --rules r.toml --format svg -o r.toml"),
        ("formats/profile-1.toml", "p.toml", "doodle --device p.toml --format svg -o p.toml"),
    ] {
        let desk = desk_with(input, name);
        fs::hard_link(desk.path(name), desk.path("linked.svg")).unwrap();
        let words =
            command.split(' ').map(|word| if word == "PORTRAIT" { &portrait } else { word });
        desk.fails(&Vec::from_iter(words), 2, &["would replace", name]);
        assert!(fs::read(desk.path(name)).unwrap() == fs::read(data(input)).unwrap(), "{command}");
        assert!(!desk.path("poster-2.svg").exists());
    }
}

#[test]
fn nor_the_file_that_standard_input_comes_from() {
    let desk = desk_with("flag.svg", "a.svg");
    let mut command = desk.command(&["plot", "-", "-o", "a.svg"]);
    let ran = command.stdin(fs::File::open(desk.path("a.svg")).unwrap()).output().unwrap();
    assert_eq!(ran.status.code(), Some(2));
}

#[test]
fn sheets_of_an_earlier_run_are_set_apart_and_none_is_deleted() {
    let desk = desk_with("flag.svg", "flag.svg");
    desk.write("poster-2026.svg", "the user's own");
    let plot = |paper| desk.json(&[&["plot", "flag.svg", "--paper", paper], &POSTER[..]].concat());
    let named = |ending: &str| {
        let names = fs::read_dir(desk.path("")).unwrap().map(|it| it.unwrap().file_name());
        let names = names.map(|name| name.into_string().unwrap());
        names.filter(|name| name.starts_with("poster-") && name.ends_with(ending)).count()
    };
    let mut counts = Vec::new();
    // The first has two digits to a number, and the others one.
    for paper in ["a0", "a2", "a3"] {
        let summary = plot(paper);
        let sheets = summary["files"].as_array().unwrap().len();
        assert!(counts.iter().all(|&earlier| earlier > sheets));
        assert_eq!(named(".svg"), sheets + 1);
        assert_eq!(summary["warnings"].to_string().contains(".old"), !counts.is_empty());
        counts.push(sheets);
    }
    assert!(counts[0] > 9 && counts[1] < 10, "{counts:?}");
    assert_eq!(named(".old"), counts[0] + counts[1] - counts[2]);
    assert_eq!(desk.read("poster-2026.svg"), "the user's own");

    let lone = desk.ok(&["plot", "flag.svg", "-o", "poster.svg"]);
    assert!(lone.stderr.contains("not among the files"), "{}", lone.stderr);
    assert_eq!(named(".svg"), counts[2] + 1);
}
