//! `penwalk photo`, on pages small enough to be quick.

use std::sync::Mutex;

use penwalk::pipeline::{Input, PhotoSettings, Pipeline, Request, Source, Stage, Update};
use png::BitDepth;
use serde_json::{Value, json};

use crate::doodle::checker::{GROWN, corners};
use crate::picture::Picture;
use crate::support::{Desk, data, svg_strokes};

/// A picture of 3 : 2 fills this page.
const PAGE: &str = "--paper 48x32 --margin 0 --pen-width 0.5 --seed 1";
const RED_GREEN_WHITE_BLACK: [[u8; 3]; 4] = [[235, 50, 50], [50, 170, 50], [255; 3], [0; 3]];

/// Four patches of color, in reading order.
fn patches(colors: [[u8; 3]; 4]) -> Picture<3> {
    Picture::new(48, 32, |x, y| colors[x / 24 + y / 16 * 2])
}

fn desk_with<const N: usize>(picture: Picture<N>) -> Desk {
    let desk = Desk::new();
    desk.write("in.png", picture.png());
    desk
}

fn command(words: &str) -> Vec<&str> {
    ["photo"].into_iter().chain(words.split(' ')).collect()
}

/// Also checks that each pen draws one legal, closed line.
fn draw(desk: &Desk, words: &str) -> Value {
    let json = desk.json(&command(&format!("{words} {PAGE}")));
    let lines = json["lines"].as_array().unwrap();
    for line in lines {
        assert_eq!(GROWN.check(&[corners(&line["corners"])]), Ok(()));
    }
    assert_eq!(json["strokes"], lines.len());
    json
}

/// The mean color of the middle of each patch of the preview.
fn patch_colors(desk: &Desk, words: &str) -> [[u8; 3]; 4] {
    draw(desk, &format!("{words} -o out.png"));
    let page = desk.picture("out.png");
    let (width, height) = (page.width / 8, page.height / 8);
    [0, 1, 2, 3].map(|patch| {
        let (left, top) = ((patch % 2 * 4 + 1) * width, (patch / 2 * 4 + 1) * height);
        page.mean([left, top], [2 * width, 2 * height])
    })
}

#[track_caller]
fn assert_near(drawn: [[u8; 3]; 4], wanted: [[u8; 3]; 4], most: u8) {
    let mut pairs = drawn.as_flattened().iter().zip(wanted.as_flattened());
    assert!(pairs.all(|(a, b)| a.abs_diff(*b) <= most), "{drawn:?} is not {wanted:?}");
}

fn grays(levels: [u8; 4]) -> [[u8; 3]; 4] {
    levels.map(|level| [level; 3])
}

fn points(desk: &Desk) -> Vec<[f64; 2]> {
    svg_strokes(&desk.read("out.svg")).concat()
}

#[test]
fn one_pen_gives_true_blacks_clean_whites_and_the_grays_between() {
    let tones = grays([80, 170, 255, 0]);
    let desk = desk_with(patches(tones));
    let drawn = patch_colors(&desk, "in.png");
    assert_near(drawn, tones, 12);
    assert_eq!(drawn[2], [255; 3]);
    assert_near(patch_colors(&desk, "in.png --pens white"), tones, 14);
    assert_near(patch_colors(&desk, "in.png --brightness 1.4"), grays([120, 203, 255, 0]), 14);
    assert_near(patch_colors(&desk, "in.png --contrast 0.5"), grays([103, 148, 190, 63]), 14);
}

#[test]
fn any_pens_mix_the_colors_and_the_lightest_is_plotted_first() {
    let colors = [[200, 140, 110], [70, 120, 180], [255; 3], [30; 3]];
    let desk = desk_with(patches(colors));
    assert_near(patch_colors(&desk, "in.png --pens cmyk"), colors, 18);
    assert_near(
        patch_colors(&desk, "in.png --pens black,orangered,royalblue,gold,teal"),
        colors,
        18,
    );
    let gray = patch_colors(&desk, "in.png --pens CMYK --saturation 0");
    assert_near(gray, grays([155, 112, 255, 30]), 18);

    let json = draw(&desk, "in.png --pens cmyk -o out.svg");
    let pens =
        |list: &str| Vec::from_iter(json[list].as_array().unwrap().iter().map(|it| &it["pen"]));
    assert_eq!(pens("lines"), [3, 1, 2, 4]);
    assert_eq!(pens("layers"), pens("lines"));
    assert_eq!(json["picture_mm"], json!([0.0, 0.0, 48.0, 32.0]));
    let is_inside =
        |[x, y]: [f64; 2]| (0.249..=47.751).contains(&x) && (0.249..=31.751).contains(&y);
    assert!(points(&desk).into_iter().all(is_inside));
    assert_eq!(desk.read("out.svg").matches("mix-blend-mode:multiply").count(), 2);
}

#[test]
fn the_seed_alone_decides_the_lines() {
    let desk = desk_with(patches(RED_GREEN_WHITE_BLACK));
    let lines = |seed: &str, cores: &str| {
        let words = format!("in.png --json --pens cmyk --paper 60x40 --margin 0 --seed {seed}");
        let output = desk.command(&command(&words)).env("RAYON_NUM_THREADS", cores).output();
        let json: Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
        json["lines"].as_array().unwrap().clone()
    };
    let first = lines("1", "1");
    assert!(first == lines("1", "5") && first != lines("2", "5"));
}

#[test]
fn things_that_stand_apart_are_joined_where_it_shows_least() {
    // The short way from one blot to the other is bare. The long way is dark, but not black.
    let picture = Picture::new(48, 32, |x, y| match (x, y) {
        (..16 | 32.., ..16) => [0, 0, 0, 255],
        (..16 | 32.., _) | (_, 22..) => [200, 0, 0, 255],
        _ => [0; 4],
    });
    let desk = desk_with(picture);
    let json = draw(&desk, "in.png --pens black,red -o out.svg");
    assert_eq!(json["warnings"], json!([]));
    for line in svg_strokes(&desk.read("out.svg")) {
        assert!(line.iter().any(|at| at[0] < 8.0) && line.iter().any(|at| at[0] > 40.0));
        let is_astray = |ends: &[[f64; 2]]| {
            let [x, y] = [0, 1].map(|axis| (ends[0][axis] + ends[1][axis]) / 2.0);
            (19.0..29.0).contains(&x) && y < 19.0
        };
        assert!(!line.windows(2).any(is_astray));
    }
}

#[test]
fn one_line_reaches_every_blot_on_bare_paper() {
    let blots = [[7.0, 7.0], [41.0, 9.0], [22.0, 25.0]];
    let is_near = |[x, y]: [f64; 2], [cx, cy]: [f64; 2]| (x - cx).hypot(y - cy) < 6.0;
    let desk = desk_with(Picture::new(48, 32, |x, y| {
        [if blots.iter().any(|&blot| is_near([x as f64, y as f64], blot)) { 40 } else { 255 }; 3]
    }));
    let json = draw(&desk, "in.png -o out.svg");
    for blot in blots {
        assert!(points(&desk).into_iter().filter(|&at| is_near(at, blot)).count() > 15, "{blot:?}");
    }
    assert!(json["pen_down_mm"].as_f64().unwrap() < 950.0, "{}", json["pen_down_mm"]);
}

#[test]
fn a_far_speck_and_all_of_a_thin_ring_are_drawn_and_lifts_leave_out_the_joins() {
    let from_middle = |[x, y]: [f64; 2]| (x - 16.0).hypot(y - 16.0);
    let from_speck = |[x, y]: [f64; 2]| (x - 45.0).hypot(y - 3.0);
    let desk = desk_with(Picture::new(480, 320, |x, y| {
        let at = [x as f64 / 10.0, y as f64 / 10.0];
        [if (from_middle(at) - 14.0).abs() < 0.35 || from_speck(at) < 1.5 { 0 } else { 255 }]
    }));
    for flags in ["", " --lifts", " --pens cmyk"] {
        let json = desk.json(&command(&format!("in.png {PAGE}{flags} -o out.png")));
        assert!(!json["warnings"].to_string().contains("left out"), "{json}");
        let page = desk.picture("out.png").gray();
        let has_ink = |[x, y]: [f64; 2]| {
            let pixels = |mm: f64| (mm * page.width as f64 / 48.0) as usize;
            page.mean([x - 1.5, y - 1.5].map(pixels), [pixels(3.0); 2])[0] < 245
        };
        let ring = (0..63).map(|step| (f64::from(step) / 10.0).sin_cos());
        assert!(
            ring.map(|(sin, cos)| [16.0 + 14.0 * cos, 16.0 + 14.0 * sin]).all(has_ink),
            "{flags}"
        );
        assert!(has_ink([45.0, 3.0]), "{flags}");
        let is_joined = (2..30).any(|y| has_ink([37.0, f64::from(y)]));
        assert_eq!(is_joined, flags != " --lifts");
    }
}

#[test]
fn the_picture_can_be_trimmed_masked_and_faded_and_the_page_turns_to_suit_it() {
    let desk = desk_with(patches(grays([0, 255, 100, 180])));
    assert_near(patch_colors(&desk, "in.png --trim 0,50,50%,0"), grays([100; 4]), 12);
    let upright = draw(&desk, "in.png --trim 30,0");
    assert_eq!(upright["page_mm"], json!([32.0, 48.0]));
    assert_eq!(draw(&desk, "in.png --trim 30,0 --keep-page")["page_mm"], json!([48.0, 32.0]));

    let farthest = |words: &str, [across, down]: [f64; 2]| {
        draw(&desk, &format!("in.png --contrast 0 {words} -o out.svg"));
        let out = |[x, y]: [f64; 2]| ((x - 24.0) / across).hypot((y - 16.0) / down);
        points(&desk).into_iter().map(out).fold(0.0, f64::max)
    };
    assert!((0.93..0.99).contains(&farthest("--shape circle", [16.0, 16.0])));
    assert!((0.75..1.0).contains(&farthest("--vignette 50%", [24.0, 16.0])));
}

#[test]
fn within_fills_the_time_that_it_is_given() {
    let desk = desk_with(patches(grays([60, 120, 180, 20])));
    let seconds = |json: &Value| json["seconds"].as_f64().unwrap();
    let finest = draw(&desk, "in.png --device axidraw --within 1h30min");
    assert_eq!(finest["pitch_mm"], 0.5);
    let time = (0.6 * seconds(&finest)).round();
    let quick = draw(&desk, &format!("in.png --device axidraw --within {time}s"));
    assert!((0.85 * time..=time).contains(&seconds(&quick)), "{} of {time}", seconds(&quick));
    let again = draw(&desk, &format!("in.png --pitch {}", quick["pitch_mm"]));
    assert_eq!(again["lines"], quick["lines"]);
    desk.fails(&command(&format!("in.png --within 1s {PAGE}")), 2, &["--within"]);
}

#[test]
fn a_picture_is_the_same_however_it_was_saved() {
    let picture = patches(RED_GREEN_WHITE_BLACK);
    let desk = desk_with(patches(RED_GREEN_WHITE_BLACK));
    let lines = |name: &str| draw(&desk, &format!("{name} --pitch 2 --pens cmy"))["lines"].clone();
    let plain = lines("in.png");
    let deep = Picture::new(48, 32, |x, y| {
        let [red, green, blue] = picture.at(x, y);
        [red, green, blue, 255]
    });
    desk.write("deep.png", deep.png_with(BitDepth::Sixteen, None));
    assert_eq!(lines("deep.png"), plain);

    // Each is what Exif's codes 2 to 8 ask a viewer to undo.
    let stored = [
        Picture::new(48, 32, |x, y| picture.at(47 - x, y)),
        Picture::new(48, 32, |x, y| picture.at(47 - x, 31 - y)),
        Picture::new(48, 32, |x, y| picture.at(x, 31 - y)),
        Picture::new(32, 48, |x, y| picture.at(y, x)),
        Picture::new(32, 48, |x, y| picture.at(47 - y, x)),
        Picture::new(32, 48, |x, y| picture.at(47 - y, 31 - x)),
        Picture::new(32, 48, |x, y| picture.at(y, 31 - x)),
    ];
    for (code, stored) in (2..).zip(stored) {
        let exif = [&b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"[..], &[code, 0, 0, 0]];
        desk.write("turned.png", stored.png_with(BitDepth::Eight, Some(&exif.concat())));
        assert!(lines("turned.png") == plain, "orientation {code}");
    }

    std::fs::copy(data("photo/cmyk.jpg"), desk.path("cmyk.jpg")).unwrap();
    let drawn = patch_colors(&desk, "cmyk.jpg --pens red,lime,yellow,black");
    assert_near(drawn, [[235, 50, 50], [50, 235, 50], [255; 3], [0; 3]], 30);
}

#[test]
fn what_cannot_be_drawn_is_refused_with_a_remedy() {
    let desk = desk_with(patches(grays([255; 4])));
    desk.write("phone.jpg", b"\0\0\0\x18ftypheic\0\0\0\0");
    desk.fails(&command("phone.jpg"), 1, &["phone.jpg", "HEIC", "export it as JPEG"]);
    desk.fails(&command(&format!("in.png {PAGE}")), 1, &["in.png", "blank"]);
    desk.fails(&command("in.png --pitch 0.05 --paper a0"), 1, &["million", "--pitch"]);
    desk.fails(&command("in.png --pitch 50"), 1, &["no room", "--pitch"]);
    for (words, hint) in [
        ("--pens red,blurple", "blurple"),
        ("--pens cmyk,black", "twice"),
        ("--pens cmyk,red,green,blue,tan,gray", "at most 8"),
        ("--trim 60,0,50,0", "--trim"),
        ("--within soon", "45min"),
        ("--within 1h --pitch 1", "one of them"),
        ("--vignette 2", "0 to 1"),
    ] {
        desk.fails(&command(&format!("in.png {words}")), 2, &[hint]);
    }
}

#[test]
fn a_program_sees_progress_and_can_cancel() {
    let desk = desk_with(patches(RED_GREEN_WHITE_BLACK));
    let request = Request::new(Source::Photo(PhotoSettings::new(Input::Path(desk.path("in.png")))));
    let store = penwalk::store::Store::new(desk.path("settings"), desk.path("state"));
    let (cancel, heard) = (penwalk::Cancel::default(), Mutex::new(Vec::new()));
    let outcome = Pipeline::new(&store, request).unwrap().run_watched(&cancel, |update| {
        if let Update::Progress(Stage::Growing, done) = update {
            heard.lock().unwrap().push(done);
            cancel.cancel();
        }
    });
    assert_eq!(outcome.unwrap_err().kind(), penwalk::ErrorKind::Interrupted);
    assert!(matches!(heard.into_inner().unwrap()[..], [done] if done > 0.0 && done < 0.1));
}

#[test]
fn a_png_shows_no_pattern_that_close_lines_do_not_have() {
    let desk = Desk::new();
    for (pitch, darkness) in [(0.3, 255.0), (0.375, 204.0), (0.39, 196.0), (0.6, 127.5)] {
        let lines = (1..100).map(|line| format!("M5 {} h30", 5.0 + pitch * f64::from(line)));
        let path = format!(
            r#"<path stroke="black" stroke-width="0.3" d="{}"/>"#,
            String::from_iter(lines)
        );
        desk.write(
            "in.svg",
            format!(r#"<svg width="200mm" height="70mm" viewBox="0 0 200 70">{path}</svg>"#),
        );
        desk.ok(&["plot", "in.svg", "-o", "out.png"]);
        let page = desk.picture("out.png").gray();
        for y in 70..240 {
            let seen = 255.0 - page.blurred_at(104, y, 4.0);
            assert!((seen - darkness).abs() < 4.0, "{seen} at a pitch of {pitch}");
        }
    }
}
