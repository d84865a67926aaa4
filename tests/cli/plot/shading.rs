//! `--fill`, judged by where the ink lies.

use super::{Plot, page};
use crate::support::{Desk, data, svg_strokes};

const KINDS: [&str; 4] = ["hatch", "cross", "concentric", "doodle"];
const PEN: f64 = 0.3;

type Strokes = [Vec<[f64; 2]>];

/// The share of a rectangle (left, top, right, bottom) that the ink covers.
fn tone(strokes: &Strokes, [left, top, right, bottom]: [f64; 4]) -> f64 {
    const STEP: f64 = 0.047;
    let [columns, rows] = [right - left, bottom - top].map(|side| (side / STEP) as usize);
    let mut inked = vec![false; columns * rows];
    for ends in strokes.iter().flat_map(|stroke| stroke.windows(2)) {
        let ([x0, y0], [x1, y1]) = (ends[0], ends[1]);
        let cells = |a: f64, b: f64, origin: f64, count: usize| {
            let cell = |at: f64| (((at - origin) / STEP) as usize).min(count);
            cell(a.min(b) - PEN)..cell(a.max(b) + PEN)
        };
        let (dx, dy) = (x1 - x0, y1 - y0);
        for row in cells(y0, y1, top, rows) {
            for column in cells(x0, x1, left, columns) {
                let (x, y) = (left + column as f64 * STEP - x0, top + row as f64 * STEP - y0);
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1e-12)).clamp(0.0, 1.0);
                let distance = (x - along * dx).powi(2) + (y - along * dy).powi(2);
                inked[row * columns + column] |= distance <= PEN * PEN / 4.0;
            }
        }
    }
    inked.iter().filter(|&&it| it).count() as f64 / inked.len() as f64
}

#[track_caller]
fn assert_tone(strokes: &Strokes, rect: [f64; 4], wanted: f64) {
    let found = tone(strokes, rect);
    let slack = if wanted == 0.0 { 0.0 } else { 0.02 + 0.06 * wanted };
    assert!((found - wanted).abs() <= slack, "{rect:?} is {found}, not {wanted}");
}

/// The directions of the long segments, in whole degrees counterclockwise from level.
fn angles(strokes: &Strokes, is_wanted: impl Fn([f64; 2]) -> bool) -> Vec<i32> {
    let segments = strokes.iter().flat_map(|stroke| stroke.windows(2));
    let steps =
        segments.filter(|it| is_wanted(it[0])).map(|it| (it[1][0] - it[0][0], it[0][1] - it[1][1]));
    let long = steps.filter(|(x, y)| x.hypot(*y) > 5.0);
    let mut angles =
        Vec::from_iter(long.map(|(x, y)| (y.atan2(x).to_degrees().round() as i32).rem_euclid(180)));
    angles.sort_unstable();
    angles.dedup();
    angles
}

fn square(x: u32, more: &str) -> String {
    format!(r#"<rect x="{x}" y="10" width="20" height="20" {more}/>"#)
}

fn shaded(body: &str, flags: &str) -> Plot {
    Plot::of(&format!(r#"<g stroke="none">{body}</g>"#), &Vec::from_iter(flags.split(' ')))
}

#[test]
fn the_simulated_pen_covers_as_much_as_each_square_is_dark_and_stays_inside() {
    for kind in KINDS {
        let (desk, file) = (Desk::new(), data("fills/tones.svg"));
        let machine = ["--device", "hp7475a", "--port", "sim", "--yes", "-o", "ink.svg"];
        desk.ok(&[&["plot", &file, "--fill", kind, "--pens", "black", "--center"], &machine[..]]
            .concat());
        let plan = desk.json(&["plot", &file, "--fill", kind, "--pens", "black"]);
        let mut ink = svg_strokes(&desk.read("ink.svg"));
        // The ink is moved back to where the file has it.
        for axis in 0..2 {
            let least = ink.iter().flatten().map(|at| at[axis]).fold(f64::MAX, f64::min);
            let shift = plan["bounds_mm"][axis].as_f64().unwrap() - least;
            ink.iter_mut().flatten().for_each(|at| at[axis] += shift);
        }
        let squares = [(110.0, 0.05), (10.0, 0.1), (35.0, 0.4), (60.0, 0.73), (85.0, 1.0)];
        let mut lighter = 0.0;
        for (x, darkness) in squares {
            let found = tone(&ink, [x, 10.0, x + 20.0, 30.0]);
            assert!(found > lighter, "{kind} at {x}");
            lighter = found;
            // A doodle's darker tones are lightened, so that its line shows.
            let lightening =
                if kind == "doodle" { 0.55 * (darkness - 0.35_f64).max(0.0) } else { 0.0 };
            assert_tone(&ink, [x, 10.0, x + 20.0, 30.0], darkness - lightening);
            assert_tone(&ink, [x + 20.08, 5.0, x + 24.92, 35.0], 0.0);
        }
        assert_tone(&ink, [5.0, 5.0, 140.0, 9.92], 0.0);
        assert_tone(&ink, [70.08, 55.08, 84.92, 69.92], 0.0);
    }
}

#[test]
fn what_is_white_or_covered_stays_bare() {
    let ground = r#"<path d="M0 20H100" stroke="red"/><rect x="5" y="5" width="80" height="30" fill="black"/>"#;
    let body = format!(
        r#"{ground}{}<path d="M40 0V40" stroke="white" stroke-width="2"/>
        <text x="50" y="30" font-size="30" fill="white">L</text>"#,
        square(10, r#"fill="white""#)
    );
    for kind in KINDS {
        let plot = shaded(&body, &format!("--fill {kind}"));
        assert_eq!(plot.warns(&[]).layers("color"), "#ff0000 #000000");
        for bare in
            [[10.02, 10.02, 29.98, 29.98], [39.02, 0.0, 40.98, 40.0], [52.5, 10.0, 54.5, 30.0]]
        {
            assert_tone(&plot.strokes, bare, 0.0);
        }
        assert!(tone(&plot.strokes, [68.0, 6.0, 84.0, 34.0]) > 0.5, "{kind}");
    }
}

#[test]
fn a_light_line_is_kept_clear_of_a_dark_fill_if_its_pen_is_light() {
    let body =
        square(10, r#"fill="black""#) + r#"<path d="M20 0V40" stroke="yellow" stroke-width="2"/>"#;
    for (pens, beside_the_line) in [("black,yellow", 0.0), ("black", 1.0)] {
        let plot = shaded(&body, &format!("--fill hatch --pens {pens}"));
        assert_tone(&plot.strokes, [20.2, 11.0, 20.95, 29.0], beside_the_line);
    }
}

#[test]
fn a_dark_background_is_shaded_only_to_show_what_is_white_on_it() {
    let on_black =
        |more| format!(r#"<rect width="100" height="80" fill="black"/>{}"#, square(10, more));
    let plot = shaded(&on_black(r#"fill="white""#), "--fill hatch");
    assert_tone(&plot.warns(&[]).strokes, [40.0, 40.0, 44.0, 44.0], 1.0);
    shaded(&on_black(r#"stroke="red""#), "--fill hatch").warns(&["background"]).has_length(80.0);
}

#[test]
fn translucent_shapes_add_up_and_veil_what_is_behind() {
    let body = format!(
        r#"<g fill="black" fill-opacity=".4">{}{}</g>{}<g opacity=".5">{}</g>"#,
        square(10, ""),
        square(20, ""),
        square(50, r#"fill="black""#),
        square(60, r#"fill="white""#)
    );
    let plot = shaded(&body, "--fill hatch");
    for (x, wanted) in
        [(10.0, 0.4), (20.0, 0.64), (30.0, 0.4), (50.0, 1.0), (60.0, 0.5), (70.0, 0.0)]
    {
        assert_tone(&plot.strokes, [x + 1.0, 11.0, x + 9.0, 29.0], wanted);
    }
    let veiled = square(10, r#"fill="black""#)
        + r#"<path d="M20 0V40" stroke="white" stroke-width="2"/>"#
        + &square(10, r#"fill="black" opacity=".05""#);
    assert_tone(&shaded(&veiled, "--fill hatch").strokes, [19.1, 11.0, 20.9, 29.0], 0.0);
    let heap = square(10, r#"fill="black" opacity=".05""#).repeat(20);
    assert_tone(&shaded(&heap, "--fill hatch").strokes, [11.0, 11.0, 29.0, 29.0], 0.64);
}

#[test]
fn a_clip_and_the_page_cut_the_shading() {
    let body = format!(
        r#"<clipPath id="c">{}</clipPath><circle r="25" fill="black" clip-path="url(#c)"/>{}"#,
        square(10, ""),
        square(90, r#"fill="black""#)
    );
    shaded(&body, "--fill hatch").has_bounds([10.15, 10.15, 99.85, 29.85]).warns(&["cut off"]);
}

#[test]
fn lines_are_joined_only_where_ink_hides_it() {
    let count = |more: &str| shaded(&square(10, more), "--fill hatch").strokes.len();
    assert!(count(r#"fill="black""#) <= 3);
    assert!(count(r##"fill="#bbb" stroke="black""##) <= 3);
    for more in [r##"fill="#bbb""##, r##"fill="#bbb" stroke="red""##] {
        assert!(count(more) >= 24, "{more}");
    }
}

#[test]
fn the_kind_and_angle_go_by_layer_color_or_pen() {
    let layer = r#"<g inkscape:groupmode="layer" inkscape:label="Sky">"#;
    let body = [
        layer,
        &square(5, r#"fill="gray""#),
        "</g>",
        &square(30, r#"fill="pink""#),
        &square(55, r#"fill="gray""#),
    ]
    .concat();
    let flags =
        "--fill hatch --fill sky=cross --hatch-angle 10 --hatch-angle red=-20 --pens black,red";
    let plot = shaded(&body, flags);
    for (x, wanted) in [(5.0, &[10, 100][..]), (30.0, &[160]), (55.0, &[10])] {
        assert_eq!(angles(&plot.strokes, |at| (x..x + 20.0).contains(&at[0])), wanted);
    }
    assert_eq!(angles(&shaded(&body, "--fill pink=hatch").strokes, |at| at[0] > 52.0), [0, 90]);
}

#[test]
fn each_angle_that_is_given_is_drawn() {
    let body = square(10, r##"fill="#999""##);
    let angles_of = |plot: &Plot| angles(&plot.strokes, |_| true);
    assert_eq!(angles_of(&shaded(&body, "--hatch-angle 30 --hatch-angle 120")), [0, 30, 90, 120]);
    let plot = shaded(&body, "--fill hatch --hatch-angle 30 --hatch-angle 70 --hatch-angle 210");
    assert_eq!(angles_of(&plot), [30, 70]);
    shaded(&body, "--fill concentric --hatch-angle 30").warns(&["--hatch-angle"]);
    assert_tone(&plot.strokes, [11.0, 11.0, 29.0, 29.0], 0.4);
}

#[test]
fn tones_and_angles_hold_on_the_paper() {
    let flags = "--fill hatch --hatch-angle 30 --rotate 90 --fit --paper 100x100 --margin 10";
    let plot = shaded(&square(10, r##"fill="#999""##), flags);
    assert_eq!(angles(&plot.strokes, |_| true), [30]);
    assert_tone(&plot.strokes, [40.0, 40.0, 60.0, 60.0], 0.4);
}

#[test]
fn a_shape_too_small_for_the_pen_is_not_lost_in_silence() {
    let rule = r#"<rect x="10" y="10" width="40" height="0.1" fill="black"/>"#;
    shaded(rule, "--fill hatch")
        .warns(&["thinner than the pen"])
        .has_bounds([10.04, 10.04, 49.96, 10.06]);
    let speck = r##"<rect x="40" y="41" width="1" height="1" fill="#f4f4f4"/>"##;
    shaded(&(square(10, r#"fill="black""#) + speck), "--fill hatch").warns(&["small and pale"]);
}

#[test]
fn a_doodle_is_the_same_on_every_run() {
    let body = square(10, r#"fill="gray""#) + &square(40, r#"fill="gray""#);
    assert_eq!(shaded(&body, "--fill doodle").strokes, shaded(&body, "--fill doodle").strokes);
}

#[test]
fn senseless_fills_are_refused() {
    let desk = Desk::new();
    desk.write("a.svg", page(&square(10, r#"fill="red""#)));
    for (flags, code, word) in [
        ("--fill dots", 2, "concentric"),
        ("--fill hatch --hatch", 2, "one of them"),
        ("--hatch-angle red=nan", 2, "number"),
        ("--fill sea=hatch", 1, "#ff0000"),
        ("--fill concentric --hatch-spacing 0.000001", 1, "--hatch-spacing"),
        ("--fill hatch --hatch-spacing 0.000001", 1, "--hatch-spacing"),
        ("--fill doodle --hatch-spacing 0.000001", 1, "--hatch-spacing"),
    ] {
        desk.fails(
            &Vec::from_iter(["plot", "a.svg"].into_iter().chain(flags.split(' '))),
            code,
            &[word],
        );
    }
}

#[test]
fn limbs_and_necks_too_thin_for_a_fill_still_get_a_line() {
    let tail = r#"<path fill="black" d="M10 10h20v19.9h55v.2H30V50H10z"/>"#;
    let neck = r##"<path fill="#999" d="M5 5H30V16.5H70V5H95V30H70V18.5H30V30H5z"/>"##;
    for kind in KINDS {
        let flags = format!("--fill {kind}");
        let (tail, neck) = (shaded(tail, &flags), shaded(neck, &flags));
        for left in (32..80).step_by(4).map(f64::from) {
            assert!(tone(&tail.strokes, [left, 29.9, left + 4.0, 30.1]) > 0.9, "{kind} at {left}");
        }
        for left in (32..66).step_by(4).map(f64::from) {
            assert!(tone(&neck.strokes, [left, 16.3, left + 4.0, 18.7]) > 0.1, "{kind} at {left}");
        }
    }
}

#[test]
fn a_group_fades_as_a_whole() {
    let body = format!(r#"<g opacity=".4" fill="black">{}{}</g>"#, square(10, ""), square(20, ""));
    let plot = shaded(&body, "--fill hatch");
    for left in [11.0, 21.0, 31.0] {
        assert_tone(&plot.strokes, [left, 11.0, left + 8.0, 29.0], 0.4);
    }
}

#[test]
fn like_shapes_that_each_have_an_opacity_add_up_and_hide_nothing() {
    let pair = |more| square(10, more) + &square(20, more);
    let plot = shaded(&pair(r#"fill="black" opacity=".4""#), "--fill hatch");
    assert_tone(&plot.strokes, [21.0, 11.0, 29.0, 29.0], 0.64);
    for more in [r#"fill="red" opacity=".4""#, r#"fill="red" style="mix-blend-mode:multiply""#] {
        shaded(&pair(more), "--remove-hidden").has_length(160.0);
    }
}

#[test]
fn a_white_line_rubs_out_what_is_behind_it_but_not_a_fill_painted_over_it() {
    for (order, inside) in [("normal", 0.0), ("stroke", 1.0)] {
        let body = format!(
            r##"<rect x="5" y="5" width="70" height="60" fill="#999"/><rect x="30" y="20" width="30" height="30"
            fill="black" stroke="white" stroke-width="14" paint-order="{order}"/>"##
        );
        let plot = shaded(&body, "--fill hatch");
        assert_tone(&plot.strokes, [7.0, 7.0, 21.0, 60.0], 0.4);
        assert_tone(&plot.strokes, [23.5, 20.0, 29.5, 50.0], 0.0);
        assert_tone(&plot.strokes, [30.5, 21.0, 36.5, 49.0], inside);
    }
}

#[test]
fn gradients_and_patterns_get_the_tone_that_they_have_on_average() {
    for (server, wanted) in [
        (
            r#"<linearGradient id="p"><stop/><stop offset=".4" stop-color="white"/></linearGradient>"#,
            0.2,
        ),
        (
            r#"<linearGradient id="p"><stop offset=".6"/><stop offset="1" stop-color="white"/></linearGradient>"#,
            0.8,
        ),
        // A cone fills a third of its cylinder, and the circle π/4 of its square.
        (
            r#"<radialGradient id="p"><stop/><stop offset="1" stop-color="white"/></radialGradient>"#,
            0.262,
        ),
        (
            r#"<pattern id="p" width=".1" height=".1"><rect width=".6" height="2" fill="black" stroke="none"/></pattern>"#,
            0.3,
        ),
    ] {
        let plot = shaded(&format!("{server}{}", square(10, r#"fill="url(#p)""#)), "--fill hatch");
        assert_tone(&plot.strokes, [11.0, 11.0, 29.0, 29.0], wanted);
    }
}

#[test]
fn the_hole_under_a_skipped_layer_is_named_and_can_be_closed() {
    let layer =
        |name, body| format!(r#"<g inkscape:groupmode="layer" inkscape:label="{name}">{body}</g>"#);
    let body = layer("art", r##"<rect x="5" y="5" width="50" height="40" fill="#999"/>"##.into())
        + &layer("guide", square(20, r#"fill="red""#));
    let open = shaded(&body, "--fill hatch --skip-layer guide");
    assert_tone(&open.warns(&["--close-holes"]).strokes, [21.0, 11.0, 39.0, 29.0], 0.0);
    let closed = shaded(&body, "--fill hatch --skip-layer guide --close-holes");
    assert_tone(&closed.warns(&[]).strokes, [21.0, 11.0, 39.0, 29.0], 0.4);
}
