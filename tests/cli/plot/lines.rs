//! Curves, dashes, clips, references and styles.

use super::Plot;

/// Each case is a body and the length of line that it draws, with no warning.
#[track_caller]
fn check_lengths(cases: &[(&str, f64)]) {
    for (body, length) in cases {
        println!("{body}");
        Plot::of(body, &[]).has_length(*length).warns(&[]);
    }
}

#[test]
fn circles_and_arcs_are_true_to_a_hundredth_at_the_final_scale() {
    for body in [
        r#"<circle cx="5" cy="5" r=".5"/>"#,
        r#"<path d="M4.5 5a.5 .5 0 0 0 1 0a.5 .5 0 0 0-1 0"/>"#,
    ] {
        let plot = Plot::of(body, &["--fit", "--paper", "800x800", "--margin", "0"]);
        for pair in plot.strokes[0].windows(2) {
            let middle = [0, 1].map(|axis| f64::midpoint(pair[0][axis], pair[1][axis]));
            for [x, y] in [pair[0], middle] {
                assert!(((x - 400.0).hypot(y - 400.0) - 400.0).abs() <= 0.01, "{x} {y}");
            }
        }
    }
}

#[test]
fn every_path_command_and_shape_has_its_form() {
    for (body, bounds) in [
        (r#"<path d="M10 40q10-40 20 0t20 0"/>"#, [10.0, 20.0, 50.0, 60.0]),
        (r#"<path d="M10 40c0-40 20-40 20 0s20 40 20 0"/>"#, [10.0, 10.0, 50.0, 70.0]),
        (r#"<path d="M10 40A1 2 0 0 1 40 40"/>"#, [10.0, 10.0, 40.0, 40.0]),
        (r#"<path d="M50 20A20 10 90 1 0 50 60"/>"#, [40.0, 20.0, 50.0, 60.0]),
        (
            r#"<ellipse cx="50%" cy="50%" rx="10%" ry="1em" font-size="5"/>"#,
            [40.0, 35.0, 60.0, 45.0],
        ),
        (r#"<rect x="5" y="5" width="20" height="10" rx="99"/>"#, [5.0, 5.0, 25.0, 15.0]),
        (r#"<circle style="cx:20px;cy:20px;r:5px"/>"#, [15.0, 15.0, 25.0, 25.0]),
        (
            r#"<path d="M0 0h9" style="transform:translateX(10%) rotate(.25turn)"/>"#,
            [10.0, 0.0, 10.0, 9.0],
        ),
        (
            r#"<path d="M10 20h20" style="transform:rotate(90deg);transform-box:fill-box;transform-origin:center"/>"#,
            [20.0, 10.0, 20.0, 30.0],
        ),
    ] {
        println!("{body}");
        Plot::of(body, &[]).has_bounds(bounds).warns(&[]);
    }
}

#[test]
fn dashes_follow_the_user_space_and_start_afresh_in_each_subpath() {
    check_lengths(&[
        (r#"<path d="M0 9h10" stroke-dasharray="3,1" transform="scale(5 1)"/>"#, 40.0),
        (r#"<path d="M0 9h7M0 19h7" stroke-dasharray="5"/>"#, 10.0),
        (r#"<path d="M0 9h12" stroke-dasharray="1 2 3"/>"#, 6.0),
        (r#"<path d="M0 9h80" stroke-dasharray="1 9" pathLength="4"/>"#, 20.0),
        (r#"<path d="M0 9h7" stroke-dasharray="5" stroke-dashoffset="-4"/>"#, 3.0),
        (r#"<path d="M0 9h30" stroke-dasharray="0 0"/>"#, 30.0),
        (r#"<g stroke-dasharray="1"><path d="M0 9h30" stroke-dasharray="none"/></g>"#, 30.0),
    ]);
    let dotted = r#"<path d="M9 9h42" stroke-dasharray="0 5" stroke-linecap="round"/>"#;
    assert_eq!(Plot::of(dotted, &[]).dots(), 9);
}

#[test]
fn clips_cut_by_either_rule_and_nest() {
    let clipped = |clips: &str| format!(r#"{clips}<path d="M0 40H100" clip-path="url(#c)"/>"#);
    let frame = r#"d="M10 10H90V70H10zM30 30H70V50H30z""#;
    let half = r#"<clipPath id="h"><rect width="50" height="80"/></clipPath>"#;
    for (clips, length) in [
        (format!(r#"<clipPath id="c"><path {frame}/></clipPath>"#), 80.0),
        (format!(r#"<clipPath id="c" clip-rule="evenodd"><path {frame}/></clipPath>"#), 40.0),
        (format!(r#"{half}<clipPath id="c" clip-path="url(#h)"><path {frame}/></clipPath>"#), 40.0),
        (format!(r#"{half}<clipPath id="c"><path {frame} clip-path="url(#h)"/><circle cx="80" cy="40" r="5"/></clipPath>"#), 50.0),
        (format!(r##"<defs><path id="p" {frame}/></defs><clipPath id="c"><use href="#p" x="30"/></clipPath>"##), 60.0),
        (r#"<clipPath id="c" transform="scale(2)"><circle cx="20" cy="20" r="9"/><circle cx="25" cy="20" r="9"/></clipPath>"#.into(), 46.0),
        (r#"<clipPath id="c"><rect x="20" y="40" width="30" height="9"/></clipPath>"#.into(), 30.0),
    ] {
        check_lengths(&[(&clipped(&clips), length)]);
    }
    check_lengths(&[
        (
            &format!(
                r#"{half}<g clip-path="url(#h)">{}</g>"#,
                clipped(&format!(r#"<clipPath id="c"><path {frame}/></clipPath>"#))
            ),
            40.0,
        ),
        (
            r#"<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath><path d="M20 20h40v30" clip-path="url(#c)"/>"#,
            20.0,
        ),
        (
            r#"<svg x="10" width="20" height="20" viewBox="0 0 10 10"><path d="M-99 5H99"/></svg>"#,
            20.0,
        ),
        (
            r##"<symbol id="s"><path d="M0 5H99"/></symbol><use href="#s" width="15" height="9"/>"##,
            15.0,
        ),
        (r#"<clipPath id="c"/><path d="M0 9h50" clip-path="url(#c)"/><path d="M0 5h7"/>"#, 7.0),
    ]);
}

#[test]
fn dots_survive_clips_and_far_lines_are_cut_exactly() {
    let dots = r#"<clipPath id="c"><rect width="50" height="80"/></clipPath>
        <path d="M9 9h0M50 9h0M60 9h0M-9 9h0" stroke-linecap="round" clip-path="url(#c)"/>"#;
    assert_eq!(Plot::of(dots, &[]).dots(), 2);
    Plot::of(r#"<path d="M-1e30 9H1e30"/>"#, &[])
        .has_length(100.0)
        .warns(&["edge of the file's page"]);
    Plot::of(r#"<rect width="100" height="80"/>"#, &[]).has_length(360.0).warns(&[]);
}

#[test]
fn markers_sit_on_the_corners_and_only_there() {
    let tick = r#"<marker id="m" markerUnits="userSpaceOnUse" orient="auto" overflow="visible">
        <path d="M0 0v-2" stroke="context-stroke"/></marker>"#;
    let plot = Plot::of(
        &format!(
            r#"{tick}<path d="M10 40a20 20 0 0 1 40 0h9" stroke="red" style="marker:url(#m)"/>"#
        ),
        &[],
    );
    assert_eq!((plot.strokes.len(), &*plot.layers("color")), (4, "#ff0000"));
    assert_eq!(plot.strokes[1], [[10.0, 40.0], [8.0, 40.0]]);
}

#[test]
fn the_cascade_picks_the_color_that_a_browser_would() {
    for css in [
        "#p{stroke:red} .a{stroke:blue}",
        ".a{stroke:red!important} #p{stroke:blue}",
        "g>path.a.b{stroke:RED} svg path{stroke:blue}",
        ":root{--ink:red} path{stroke:var(--ink, blue)}",
        "path{stroke:currentcolor} g{color:hsl(0,100%,50%)}",
        "/* {;} */ path:nth-child(2n):not([id^=q]){stroke:red} path:hover{stroke:blue}",
        "@media screen{title+*{stroke:red}} @media print{path{stroke:blue!important}}",
    ] {
        let body =
            format!(r#"<style>{css}</style><g><title/><path id="p" class="b a" d="M9 9h9"/></g>"#);
        assert_eq!(Plot::of(&body, &[]).warns(&[]).layers("color"), "#ff0000", "{css}");
    }
}

#[test]
fn what_cannot_be_drawn_is_named_and_the_rest_is_drawn() {
    for (body, word) in [
        (r#"<image href="photo.png" width="9" height="9"/>"#, "images"),
        (r#"<g filter="url(#f)"/>"#, "filters"),
        (r#"<g style="mask:url(#m)"/>"#, "masks"),
        (r#"<foreignObject/>"#, "HTML"),
        (r#"<path d="M1 1L"/>"#, "up to the mistake (line 2)"),
        (r#"<polyline points="1,1 2"/>"#, "up to the mistake"),
        (r#"<g stroke="bleu"/>"#, "cannot be read"),
        (r##"<g id="a"><use href="#a"/></g>"##, "in a circle"),
        (r#"<style>a:nonesuch(b){fill:red}</style>"#, "selectors"),
    ] {
        Plot::of(&format!(r#"{body}<path d="M9 9h9"/>"#), &[]).has_length(9.0).warns(&[word]);
    }
    Plot::of(r#"<path d="M9 9h9" stroke-width="8"/>"#, &[]).warns(&["wide lines"]);
    let unseen = r#"<defs><image href="a.png"/></defs><image display="none"/><path d="M9 9h9"/>"#;
    Plot::of(unseen, &[]).warns(&[]);
}
