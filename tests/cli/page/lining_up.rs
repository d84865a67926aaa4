//! One pen, one patch, marks, offsets, mirrors and copies.

use penwalk::pipeline::Request;
use serde_json::json;

use super::{Ink, STEP_MM, ink, moved, plotted, svg, words};
use crate::support::{Desk, assert_same_ink, data};

const THREE_PENS: &str = "plot in.svg --pens black,red,blue";

fn desk() -> Desk {
    let desk = Desk::new();
    let lines = r##"<path d="M30 30H200V60"/><path stroke="#e11" d="M40 90H240"/>
        <path stroke="darkred" d="M100 70V170"/><path stroke="navy" d="M60 150l50 20"/>"##;
    desk.write("in.svg", svg(297.0, 210.0, lines));
    desk
}

#[test]
fn pens_plotted_on_separate_nights_make_the_whole_drawing() {
    let desk = desk();
    for (drawing, pens) in [
        ("plot in.svg --pens black,red,blue --fit --landscape", ["1", "RED", "#00f"]),
        ("doodle --seed 7 --pens 3", ["black", "red", "3"]),
    ] {
        let line = format!("{drawing} --device hp7475a");
        let parts = pens.map(|pen| ink(&desk, &format!("{line} --only-pen {pen}")));
        assert_same_ink(&parts.concat(), &ink(&desk, &line), STEP_MM);
    }
}

#[test]
fn a_pen_keeps_its_number_and_its_slot() {
    let desk = desk();
    let json = desk.json(&words(&format!("{THREE_PENS} --only-pen blue -o out.hpgl")));
    assert_eq!((&json["layers"][0]["pen"], &json["strokes"]), (&json!(3), &json!(1)));
    let hpgl = desk.read("out.hpgl");
    assert!(hpgl.contains("SP3;") && !hpgl.contains("SP1;"), "{hpgl}");
    for pen in ["4", "green"] {
        let line = format!("{THREE_PENS} --only-pen {pen}");
        desk.fails(&words(&line), 1, &["1 (black), 2 (red), 3 (blue)"]);
    }
}

#[test]
fn the_list_and_the_speeds_know_the_pens() {
    let desk = desk();
    let listed = desk.ok(&words(&format!("{THREE_PENS} --list-layers --skip-layer navy"))).stdout;
    let endings = Vec::from_iter(listed.lines().filter_map(|line| line.split(": ").nth(1)));
    assert_eq!(endings, ["pen 1 (black)", "pen 2 (red)", "pen 2 (red)", "not plotted"]);
    for pen in ["red", "pen2"] {
        let json = desk.json(&words(&format!("{THREE_PENS} --layer-speed {pen}=2")));
        let seconds = |layer: usize| json["layers"][layer]["seconds"].as_f64().unwrap();
        assert!(seconds(1) > 300.0 / 2.0 && seconds(0) < 20.0 && seconds(2) < 20.0, "{json}");
    }
    desk.fails(&words(&format!("{THREE_PENS} --layer-speed pen4=2")), 1, &["pen4"]);
}

#[test]
fn a_mirror_and_an_offset_move_every_kind_of_drawing_exactly() {
    let desk = desk();
    for drawing in
        ["plot in.svg", "doodle --seed 7 --landscape", "patterns sheets --only tally --landscape"]
    {
        let line = format!("{drawing} --device axidraw");
        let wanted = moved(&ink(&desk, &line), |[x, y]| [297.0 - x - 2.5, y + 5.0]);
        let found = ink(&desk, &format!("{line} --offset -2.5,0.5cm --mirror"));
        assert_same_ink(&found, &wanted, 2.0 * STEP_MM);
    }
}

#[test]
fn a_mirrored_fit_stays_within_a_lopsided_reach() {
    let (json, _) = plotted(&desk(), "plot in.svg --fit --landscape --mirror --device hp7440a");
    assert_eq!(json["bounds_mm"][0], 15.0);
}

#[test]
fn a_patch_is_drawn_where_it_was() {
    let found = ink(&desk(), "plot in.svg --offset 1,0 --crop 90,80,30,20 --device grbl-servo");
    let wanted = [vec![[90.0, 90.0], [120.0, 90.0]], vec![[101.0, 80.0], [101.0, 100.0]]];
    assert_same_ink(&found, &wanted, STEP_MM);
    // The black line only touches this one.
    desk().fails(&words("plot in.svg --crop 200,60,9,9"), 1, &["no ink", "from 30.0 to 240.0 mm"]);
}

#[test]
fn marks_come_first_and_are_the_same_whatever_is_chosen() {
    let desk = desk();
    let marks = |flags: &str| -> Ink {
        ink(&desk, &format!("{THREE_PENS} --device hp7475a --marks {flags}"))[..8].into()
    };
    let first = marks("");
    for flags in ["--only-pen 3", "--crop 90,80,30,20", "--layer navy", "--mirror"] {
        assert_same_ink(&marks(flags), &first, 0.001);
    }
    let corrected = moved(&first, |[x, y]| [x + 0.4, y - 1.0]);
    assert_same_ink(&marks("--only-pen 2 --offset 0.4,-1"), &corrected, STEP_MM);
    // The crosses on the right would be out of reach.
    let far = moved(&first, |[x, y]| [if x < 100.0 { x + 22.0 } else { x + 2.0 }, y]);
    assert_same_ink(&marks("--offset 22,0"), &far, STEP_MM);
    let layers = &desk.json(&words(&format!("{THREE_PENS} --marks")))["layers"];
    assert_eq!([0, 1, 2].map(|layer| layers[layer]["strokes"].as_u64().unwrap()), [9, 10, 9]);
}

#[test]
fn a_mark_on_the_drawing_gets_a_warning_with_a_margin_that_clears_it() {
    let desk = Desk::new();
    desk.write("in.svg", svg(297.0, 210.0, r#"<path d="M5 5L292 205M5 205L292 5"/>"#));
    let line = "plot in.svg --fit --landscape --marks --device hp7475a";
    let warning = desk.json(&words(line))["warnings"][0].to_string();
    let margin = warning.trim_matches('"').split_once("--margin").unwrap().1;
    assert_eq!(desk.json(&words(&format!("{line} --margin {margin}")))["warnings"], json!([]));
}

#[test]
fn senseless_values_and_ink_out_of_reach_are_refused() {
    let desk = desk();
    for (flags, code, word) in [
        ("--offset 5", 2, "how far down"),
        ("--offset 1,5,2,5", 2, "point for decimals"),
        ("--offset nan,0", 2, "length"),
        ("--crop 1,1,0,5", 2, "more than 0"),
        ("--only-pen 0", 2, "counted from 1"),
        ("--only-pen reddish", 2, "color"),
        ("--overlap 5", 2, "--tile"),
        ("--copies 0", 2, "from 1"),
        ("--offset 50,0 --device hp7475a", 1, "--offset"),
        ("--offset 0,-31", 1, "1.0 mm at the top"),
    ] {
        desk.fails(&words(&format!("plot in.svg -o out.svg {flags}")), code, &[word]);
    }
    desk.fails(&words("doodle --seed 7 --offset 100,0 -o out.svg"), 1, &["off the paper"]);
    assert!(!desk.path("out.svg").exists());
}

#[test]
fn copies_have_a_dry_run_that_leaves_the_figures_of_one_alone() {
    let desk = desk();
    let [one, four] = ["", "--copies 4"].map(|it| desk.json(&words(&format!("plot in.svg {it}"))));
    for field in ["seconds", "pages", "strokes", "pen_down_mm"] {
        assert_eq!(one[field], four[field]);
    }
    let all = four["seconds_all_copies"].as_f64().unwrap();
    assert!((all - 4.0 * one["seconds"].as_f64().unwrap()).abs() < 0.01);
    assert!(desk.ok(&words("plot in.svg --copies 4")).stdout.contains("4, on 4 sheets"));
}

#[test]
fn a_request_takes_numbers_or_text_and_refuses_what_the_flags_refuse() {
    let read = |json| serde_json::from_value::<Request>(json).map(|it| json!(it));
    let numbers = read(json!({ "offset": [10, -2], "crop": [0, 0, 25.4, 5], "only_pen": 2 }));
    let text = read(json!({ "offset": "1cm,-2", "crop": "0,0,1in,5", "only_pen": 2 }));
    assert_eq!(numbers.unwrap(), text.unwrap());
    assert!(read(json!({ "crop": [0, 0, -1, 5] })).is_err());
}

#[test]
fn a_crop_keeps_the_lines_on_all_four_sides() {
    let (desk, grid) = (Desk::new(), data("inputs/crop_on_line.svg"));
    for flags in [
        "--crop 30,30,80,80",
        "--crop 100,30,80,80 --mirror",
        "--crop 30.1,30,80,80 --offset 0.1,0",
    ] {
        let json = desk.json(&[&["plot", &grid, "--optimize", "off"], &words(flags)[..]].concat());
        assert_eq!(
            (&json["pen_down_mm"], &json["strokes"]),
            (&json!(800.0), &json!(10)),
            "{flags}"
        );
    }
}

#[test]
fn one_pen_s_part_is_never_left_to_chance() {
    let desk = desk();
    std::fs::copy(data("photo/cmyk.jpg"), desk.path("in.jpg")).unwrap();
    for (line, setting) in [
        ("doodle --pens 2", "--seed"),
        ("doodle --pens 2 --shape heart --pitch 9", "--seed"),
        ("doodle --pens 2 --search 3", "--from"),
        ("photo in.jpg --pitch 4", "--seed"),
        ("patterns master", "--seed"),
        ("patterns puzzles --count 1 --difficulty easy", "--seed"),
    ] {
        desk.fails(&words(&format!("{line} --only-pen 1 -o out.pdf")), 2, &["--only-pen", setting]);
        desk.ok(&words(&format!("{line} --only-pen 1 -o out.pdf {setting} 5")));
    }
    desk.ok(&words("doodle --digits 72031145 --only-pen 1"));
}

#[test]
fn pages_that_a_choice_of_layers_leaves_blank_are_named() {
    let json = Desk::new().json(&["plot", &data("combinations/pages.svg"), "--layer", "sky"]);
    assert_eq!(json["pages"], 1);
    assert!(json["warnings"][0].as_str().unwrap().ends_with("left out; load only 1"), "{json}");
}

#[test]
fn white_ink_is_shown_on_dark_paper() {
    let (desk, tones) = (desk(), data("fills/tones.svg"));
    desk.write("white.svg", svg(50.0, 50.0, r#"<path stroke="white" d="M9 9H40"/>"#));
    for (line, paper) in [
        (format!("plot {tones} --fill hatch --pens white"), "#000000"),
        ("plot white.svg".into(), "#000000"),
        ("doodle --seed 7 --colors white,black --only-pen 2".into(), "#808080"),
    ] {
        desk.ok(&words(&format!("{line} -o out.svg")));
        assert!(desk.read("out.svg").contains(&format!("background:{paper}")), "{line}");
    }
}
