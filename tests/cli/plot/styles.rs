//! Today's CSS. The tables of colors, at-rules and transforms hold the answers that Chromium gives.

use std::process::Command;

use super::{Plot, page};
use crate::picture::Picture;
use crate::support::{Desk, can_run};

const LINE: &str = r#"d="M10 10H30V20""#;

#[test]
fn colors_are_read_and_what_cannot_be_gives_way() {
    for (style, color, is_unreadable) in [
        ("stroke:light-dark(rgb(0, 0, 255), var(--dark, #fff))", "#0000ff", false),
        ("stroke:rgb(255 128 0 / 50%)", "#ff8000", false),
        ("stroke:HSL(0.5turn 100% 25%)", "#008080", false),
        ("stroke:hwb(240 0% 0%)", "#0000ff", false),
        ("stroke:oklch(0.628 0.2577 29.23)", "#ff0000", false),
        ("stroke:#00f;stroke:color(display-p3 1 0 0)", "#ff0000", false),
        ("stroke:color-mix(in srgb, red 20%, blue)", "#3300cc", false),
        ("color:lab(0 0 0);stroke:color-mix(in srgb, currentColor 80%, white)", "#333333", false),
        ("stroke:CanvasText", "#000000", false),
        ("stroke:bleu;stroke:blue", "#0000ff", false),
        ("stroke:blue;stroke:bleu", "#0000ff", true),
        ("stroke:bleu!important", "#008000", true),
        ("stroke:#12345", "#008000", true),
        ("stroke:var(--missing)", "#000000", true),
        ("stroke-width:-1;stroke-dasharray:dotted", "#008000", true),
        ("display:nothing;visibility:shown;opacity:full;transform:up(3)", "#008000", true),
    ] {
        println!("{style}");
        let plot = Plot::of(&format!(r#"<path {LINE} stroke="green" style="{style}"/>"#), &[]);
        plot.has_length(30.0).warns(&["cannot be read"][..usize::from(is_unreadable)]);
        assert_eq!(plot.layers("color"), color);
    }
}

#[test]
fn at_rules_apply_as_on_a_light_screen() {
    for sheet in [
        "@layer a{#p{stroke:blue}} @layer b{path{stroke:red}}",
        "@layer b,a; @layer a{path{stroke:red}} @layer b{path{stroke:blue}}",
        "path{stroke:red} @layer{#p{stroke:blue}}",
        "@layer a{path{stroke:red} @layer b{#p{stroke:blue}}} @layer a.b{#p{stroke:blue}}",
        "@layer a{path{stroke:red!important}} #p{stroke:blue!important}",
        "@media (prefers-color-scheme:light){path{stroke:red}} @media (prefers-color-scheme: dark){path{stroke:blue}}",
        "@MEDIA not print{@media only screen and (min-width:300px) and (orientation:landscape){path{stroke:red}}}",
        "@media print,(300px < width <= 25em){path{stroke:red}} @media (max-width:300px){path{stroke:blue}}",
        "@supports (color:light-dark(red,blue)) and (not (no-such:thing)){path{stroke:red}}",
        "@supports (stroke:bleu) or (display:grid){path{stroke:red}} @supports (stroke:bleu){path{stroke:blue}}",
        "path{stroke:blue; @media screen{stroke:red} fill:none}",
        "@charset 'utf-8'; @keyframes unused{to{stroke:blue}} path{stroke:red}",
    ] {
        println!("{sheet}");
        let plot =
            Plot::of(&format!(r#"<style><![CDATA[{sheet}]]></style><path id="p" {LINE}/>"#), &[]);
        assert_eq!(plot.warns(&[]).layers("color"), "#ff0000");
    }
}

#[test]
fn transform_properties_and_rem_place_a_shape() {
    for (style, bounds) in [
        ("translate:10%", [20.0, 10.0, 40.0, 20.0]),
        ("scale:200% 1", [20.0, 10.0, 60.0, 20.0]),
        ("rotate:z 0.25turn;translate:50px 0", [30.0, 10.0, 40.0, 30.0]),
        ("transform:translate(5px);scale:2;translate:1px 2px", [31.0, 22.0, 71.0, 42.0]),
        ("rotate:90deg;transform-box:fill-box;transform-origin:center", [15.0, 5.0, 25.0, 25.0]),
        ("translate:50% 100%;transform-box:fill-box", [20.0, 20.0, 40.0, 30.0]),
        ("rotate:x 60deg", [10.0, 5.0, 30.0, 10.0]),
        ("font-size:50px;transform:translate(2rem,.5rem)", [18.0, 12.0, 38.0, 22.0]),
    ] {
        println!("{style}");
        let file =
            page(&format!(r#"<style>svg{{font-size:4px}}</style><path {LINE} style="{style}"/>"#));
        Plot::of_file(file, &[]).has_bounds(bounds).warns(&[]);
    }
}

#[test]
fn all_that_is_unseen_counts_in_a_clips_box_and_is_not_drawn() {
    for unseen in
        [r#"opacity="0""#, r#"visibility="hidden""#, r#"stroke="none""#, r#"stroke="transparent""#]
    {
        let body = format!(
            r#"<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="1"/></clipPath>
            <g clip-path="url(#c)"><g {unseen}><rect width="80" height="60"/></g><path d="M20 30H60"/></g>"#
        );
        Plot::of(&body, &[]).has_length(20.0).warns(&[]);
    }
}

#[test]
fn what_could_change_the_picture_and_is_not_applied_is_named() {
    for (body, name) in [
        (r#"<g style="offset-path:path('M0 0h9')"/>"#, "offset-path (line 2)"),
        (r#"<g style="zoom:2"/>"#, "zoom"),
        (r#"<g style="mask-image:url(#m)"/>"#, "mask-image"),
        (r#"<g style="brand-new:1"/>"#, "brand-new"),
        (r#"<g style="scale:2;transform-box:fill-box"/>"#, "transform-box"),
        (r#"<g font-variant="small-caps"><text y="9" font-size="5">a</text></g>"#, "font-variant"),
        ("<style>path{animation:spin 2s}</style>", "animation"),
        ("<style>@container (width>1px){path{stroke:red}}</style>", "@container"),
        ("<style>@media (scan:interlace){path{stroke:red}}</style>", "@media (scan:interlace)"),
    ] {
        Plot::of(&format!("{body}<path {LINE}/>"), &[]).warns(&[name]);
    }
    let idle = "zoom:2;zoom:normal;font-variant:small-caps;paint-order:stroke;-inkscape-stroke:none;cursor:wait";
    Plot::of(&format!(r#"<style>rect{{zoom:2}}</style><path {LINE} style="{idle}"/>"#), &[])
        .warns(&[]);
}

#[test]
fn every_named_color_is_read_as_rsvg_convert_paints_it() {
    if !can_run("rsvg-convert", &["--version"]) {
        return;
    }
    let names = Vec::from_iter(include_str!("../../data/svg/color-names.txt").split_whitespace());
    assert_eq!(names.len(), 148);
    let line = |(row, name): (usize, &&str)| {
        // A color can be given in three places, and in any letter case.
        let paint = match row % 3 {
            0 => format!(r#"stroke="{name}""#),
            1 => format!(r#"style="stroke:{}""#, name.to_uppercase()),
            _ => format!(r#"color="{name}" stroke="currentColor""#),
        };
        format!(
            r#"<g inkscape:groupmode="layer" inkscape:label="{name}"><path d="M10 {}h9" {paint}/></g>"#,
            0.25 + row as f64 / 2.0
        )
    };
    let file = page(&format!(
        r#"<g stroke-width=".5">{}</g>"#,
        String::from_iter(names.iter().enumerate().map(line))
    ));
    let desk = Desk::new();
    desk.write("in.svg", &file);
    let png = Command::new("rsvg-convert")
        .args(["-w", "1000", "-h", "800"])
        .arg(desk.path("in.svg"))
        .output();
    let (theirs, ours) = (Picture::decode(png.unwrap().stdout), Plot::of_file(&file, &[]));
    let layers = ours.json["layers"].as_array().unwrap();
    for (row, name) in names.into_iter().enumerate() {
        let [red, green, blue] = theirs.at(150, 5 * row + 2);
        let layer = layers.iter().find(|layer| layer["name"] == name).expect(name);
        assert_eq!(layer["color"], format!("#{red:02x}{green:02x}{blue:02x}"), "{name}");
    }
}

#[test]
fn selectors_match_and_weigh_as_in_a_browser() {
    for (css, color) in [
        (":is(#none, .a) path{stroke:red} g path.b{stroke:blue}", "#ff0000"),
        (":where(.a) :where(.b){stroke:red} path{stroke:blue}", "#0000ff"),
        ("g:has(> .b){stroke:red}", "#ff0000"),
        ("g:has(circle){stroke:red}", "#000000"),
        ("path:not(.c, .d):nth-child(1 of .b){stroke:red}", "#ff0000"),
        ("[class~='B' i]{stroke:red}", "#ff0000"),
        (".a{stroke:blue; & > path{stroke:red}}", "#ff0000"),
        (".a{circle{stroke:red} stroke:blue}", "#0000ff"),
        (r".\62 {stroke:/* ; */red}", "#ff0000"),
    ] {
        let css = css.replace('&', "&amp;");
        let body = format!(r#"<style>{css}</style><g class="a"><path class="b" {LINE}/></g>"#);
        assert_eq!(Plot::of(&body, &[]).warns(&[]).layers("color"), color, "{css}");
    }
}
