//! Messages speak the user's language, and what they offer can be taken.

use serde_json::json;

use crate::support::{Desk, data};

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn desk() -> Desk {
    let desk = Desk::new();
    let svg = |body: &str| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="297mm" height="210mm" viewBox="0 0 297 210">{body}</svg>"#
        )
    };
    desk.write("cross.svg", svg(r#"<path stroke="black" d="M1 1L296 209M1 209L296 1M1 6H296"/>"#));
    desk.write("white.svg", svg(r#"<path stroke="white" d="M9 9H90"/>"#));
    desk.write(
        "pale.svg",
        svg(r##"<path stroke="#fdfdfd" d="M9 9H90"/><path stroke="red" d="M9 19H90"/>"##),
    );
    desk
}

#[test]
fn the_flags_that_a_warning_offers_can_be_given() {
    let desk = desk();
    for (line, replaced) in [
        ("plot cross.svg --paper a1 --device axidraw --marks", ""),
        ("plot cross.svg --marks", "--scale 1"),
        ("plot cross.svg --marks", "--area 0,0,297,210"),
        ("doodle --seed 7 --shape page --pitch 4 --marks", "--margin 1"),
        ("plot pale.svg", ""),
    ] {
        let warnings = desk.json(&words(&format!("{line} {replaced}")))["warnings"].take();
        let warning = warnings[0].as_str().unwrap_or_else(|| panic!("{line} has no warning"));
        let offer = warning[warning.find(" --").unwrap()..].replace(" in place of --scale", "");
        let after =
            desk.json(&words(&format!("{line} {}", offer.replace('\'', ""))))["warnings"].take();
        // The file still has its white lines, and says so.
        assert!(
            line.contains("pale") || !after.to_string().contains(&warning[..20]),
            "{line}: {warning}"
        );
    }
    assert_eq!(desk.json(&words("plot white.svg"))["warnings"], json!(["white lines are drawn"]));
}

#[test]
fn misplaced_ink_gets_a_remedy_that_goes_with_the_layout() {
    let desk = desk();
    for (line, remedy) in [
        ("plot cross.svg --paper a4 --scale 2", "--fit in its place"),
        ("plot cross.svg --scale 2 --device axidraw", "--fit in its place"),
        ("plot cross.svg --paper 297x220 --rotate 90", "--rotate 180 --center"),
        ("doodle --seed 7 --area 100,0,200,200", "another --area"),
        ("doodle --seed 7 --offset 1,1 --device axidraw --reink 9cm --well 900,0", "it reaches"),
    ] {
        desk.fails(&words(line), 1, &[remedy]);
    }
}

#[test]
fn no_message_shows_the_program_s_insides() {
    let (desk, game) = (desk(), data("inputs/match.txt"));
    desk.write("own.toml", "version = 1\nbase = 'axidraw'\n[pen]\ncount = 'one'");
    let plot = "plot cross.svg --device axidraw";
    for (line, told) in [
        (
            format!("{plot} --set pen.count=-1"),
            "in pen.count=-1: write a whole number, from 0 up, not -1",
        ),
        (
            format!("{plot} --set name=a --set motion.draw_speed=x"),
            "in motion.draw_speed=x: write a number",
        ),
        (format!("{plot} --set bed=3"), "write a group of keys"),
        (format!("{plot} --set bed.reach=3"), "write a list"),
        (format!("{plot} --set bed.origin=x"), "unknown word `x`"),
        (format!("{plot} --set pen.cont=1"), "in pen.cont=1: unknown key"),
        (format!("{plot} --speed 0.1"), "--speed will not do; it must be from 0.5"),
        (format!("{plot} --accel 0"), "--accel will not do; it must be from 1"),
        (
            format!("{plot} --pen-down 20 --pen-up 200"),
            "--pen-up will not do; it must be from 0 to 100",
        ),
        (format!("{plot} --baud 99999999999"), "it must be from 75 to 4000000"),
        ("sim --baud 1e9".into(), "from 75 to 4000000"),
        ("patterns sheets --games 300".into(), "from 1 to 12"),
        (format!("patterns rate {game} --players 300"), "a whole number from 1 to 60"),
        (format!("patterns rate {game} --game 1.5"), "a whole number, from 1 up"),
    ] {
        let said = desk.fails(&words(&line), 2, &[told]).stderr;
        assert!(
            !["line ", "..=", "u32", "f64", "struct"].iter().any(|it| said.contains(it)),
            "{said}"
        );
    }
    desk.fails(&words("plot cross.svg --device own.toml"), 1, &["line 4", "write a whole number"]);
    desk.write(".config/penwalk/defaults.toml", "device = 3");
    desk.fails(&words("plot cross.svg"), 1, &["write text in quotes, not 3"]);
}

#[test]
fn a_refusal_or_a_warning_names_the_setting_that_it_is_about() {
    let (desk, drawing) = (desk(), data("combinations/drawing.svg"));
    for flags in ["--layer sea", "--skip-layer sea", "--layer-speed sea=9", "--fill sea=hatch"] {
        desk.fails(&[&["plot", &drawing], &words(flags)[..]].concat(), 1, &words(flags)[..1]);
    }
    let too_large =
        "plot cross.svg --fit --paper a1 --device axidraw-a1 --write-for hp7475a -o a.hpgl";
    desk.fails(&words(too_large), 1, &["in place of --write-for"]);
    let warnings = |flags: &str| {
        let line = format!("doodle --seed 7 --pens 3 --device axidraw -o a.hpgl {flags}");
        desk.json(&words(&line))["warnings"].to_string()
    };
    assert_eq!(warnings("--write-for draftmaster"), "[]");
    assert!(warnings("--write-for cutter").contains("pens past 1"));
    assert!(warnings("--write-for draftmaster --reink 1m").contains("cannot stop for ink"));
}
