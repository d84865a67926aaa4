//! Outlines, hatching and hidden lines.

use super::Plot;

const FRAME: &str = r#"d="M10 10h40v40h-40zM20 20h20v20h-20z" fill="red" stroke="none""#;

#[test]
fn a_fill_is_outlined_in_its_color_and_closed() {
    let plot = Plot::of(
        r#"<g stroke="none" fill="blue"><path d="M10 10h30v40"/><path d="M5 70h80"/></g>"#,
        &[],
    );
    assert_eq!(plot.has_length(120.0).layers("color"), "#0000ff");
    let bordered = r#"<rect x="9" y="9" width="9" height="9" fill="red" stroke="white"/>"#;
    assert_eq!(Plot::of(bordered, &[]).layers("color"), "#ff0000");
}

#[test]
fn backgrounds_of_any_color_and_white_fills_are_skipped_with_a_notice() {
    for (shape, word) in [
        (r#"<rect width="100%" height="100%" fill="linen"/>"#, "background"),
        (r#"<path d="M-9-9H200V200H-9z" fill="white"/>"#, "white background"),
        (r##"<circle cx="9" cy="9" r="5" fill="#fefefe"/>"##, "white fills"),
    ] {
        let body = format!(r#"<g stroke="none">{shape}</g><path d="M20 20h9"/>"#);
        Plot::of(&body, &["--hatch"]).has_length(9.0).warns(&[word]);
    }
}

#[test]
fn a_fill_that_floods_its_clip_takes_the_shape_of_the_clip() {
    let body = r#"<clipPath id="c"><rect x="10" y="10" width="20" height="10"/></clipPath>
        <linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>
        <rect width="100" height="80" fill="url(#g)" stroke="none" clip-path="url(#c)"/>"#;
    assert_eq!(
        Plot::of(body, &[]).has_length(60.0).warns(&["gradients"]).layers("color"),
        "#7f007f"
    );
}

#[test]
fn hatching_covers_the_area_at_the_pen_width_by_the_fill_rule() {
    for (rule, area) in [("nonzero", 1600.0), ("evenodd", 1200.0)] {
        let body = format!(r#"<path {FRAME} fill-rule="{rule}"/>"#);
        Plot::of(&body, &["--hatch", "--pen-width", "0.5mm"]).has_length(240.0 + area / 0.5);
    }
}

#[test]
fn the_spacing_and_angle_of_hatching_hold_on_the_paper() {
    let flags = "--hatch-angle 0 --hatch-spacing 2 --rotate 90 --fit --paper 100x100 --margin 10";
    let plot = Plot::of(&format!("<path {FRAME}/>"), &flags.split(' ').collect::<Vec<_>>());
    let lines: Vec<_> = plot.strokes.iter().filter(|stroke| stroke.len() == 2).collect();
    assert_eq!(lines.len(), 40);
    assert!(lines.iter().all(|line| line[0][1] == line[1][1]));
}

#[test]
fn only_opaque_shapes_in_front_hide_lines_and_only_on_request() {
    let line = r#"<path d="M0 40H100"/>"#;
    let cover = |more| {
        format!(r#"<rect x="20" y="20" width="30" height="40" fill="white" stroke="none" {more}/>"#)
    };
    let clip = r#"<clipPath id="c"><rect width="30" height="80"/></clipPath>"#;
    for (body, length) in [
        (format!("{line}{}", cover("")), 70.0),
        (format!("{}{line}", cover("")), 100.0),
        (format!("{line}{}", cover(r#"opacity=".5""#)), 100.0),
        (format!("{clip}{line}{}", cover(r#"clip-path="url(#c)""#)), 90.0),
        (format!("{line}{}", cover(r#"transform="translate(0 20)""#)), 100.0),
    ] {
        println!("{body}");
        Plot::of(&body, &["--remove-hidden"]).has_length(length);
        Plot::of(&body, &[]).has_length(100.0);
    }
    let disks = |radii: [u32; 3]| {
        radii.map(|r| format!(r#"<circle cx="50" cy="40" r="{r}" fill="white"/>"#)).concat()
    };
    let turn = std::f64::consts::TAU;
    Plot::of(&format!("{line}{}", disks([30, 20, 10])), &["--remove-hidden"])
        .has_length(40.0 + 60.0 * turn);
    Plot::of(&disks([30, 10, 20]), &["--remove-hidden"]).has_length(50.0 * turn);
    // The second shape lies within the first one's edge, but covers its hole.
    let lidded = format!(
        r#"<path d="M0 30H100"/><path {FRAME} fill-rule="evenodd"/><rect x="15" y="15" width="30" height="30" fill="red"/>"#
    );
    Plot::of(&lidded, &["--remove-hidden"]).has_length(60.0 + 160.0 + 120.0);
    let cards = r#"<g fill="white"><rect x="10" y="10" width="20" height="20"/><rect x="20" y="20" width="20" height="20"/></g>"#;
    Plot::of(cards, &["--remove-hidden"]).has_length(140.0);
}
