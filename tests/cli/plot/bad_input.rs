//! Files that are broken, of another kind, or past a limit.

use std::fs;
use std::io::Write;

use super::page;
use crate::support::{Desk, data};

const LINE: &str = r#"<path d="M9 9h50"/>"#;

/// The refusal names the file and the cause, and leaves the old output alone.
#[track_caller]
fn check_refused(content: impl AsRef<[u8]>, flags: &[&str], cause: &str) {
    let desk = Desk::new();
    desk.write("bad.svg", content);
    desk.write("old.svg", "kept");
    desk.fails(&[&["plot", "bad.svg", "-o", "old.svg"], flags].concat(), 1, &["bad.svg", cause]);
    assert_eq!(desk.read("old.svg"), "kept");
}

#[test]
fn broken_files_and_other_kinds_are_refused() {
    let zipped = fs::read(data("inputs/compressed.svgz")).unwrap();
    for (content, cause) in [
        (&b""[..], "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (&zipped[..80], "cut short"),
        (b"\x89PNG\r\n\x1a\n", "PNG"),
        (b"%PDF-1.7", "PDF"),
        (b"Dear Sir, here is the drawing.", "not SVG, PDF, DXF, HP-GL or G-code"),
        (b"<!DOCTYPE html><p>Not found", "web page"),
        (b"<gpx/>", "XML but not SVG"),
        (b"<svg>\n<g></svg>", "2:4"),
        (b"<svg width='0' height='9'/>", "its page is"),
        (b"<svg width='21,5cm'/>", "no length"),
        (page("").as_bytes(), "nothing to draw"),
        (page("<image/>").as_bytes(), "nothing to draw: images"),
        (page(r#"<path d="M200 9h9"/>"#).as_bytes(), "nothing to draw: what lies beyond"),
    ] {
        check_refused(content, &[], cause);
    }
}

#[test]
fn a_file_cut_anywhere_is_called_cut_short() {
    let file = fs::read(data("inputs/doctype_entities.svg")).unwrap();
    (1..file.len() - 1).step_by(13).for_each(|end| check_refused(&file[..end], &[], "cut short"));
}

#[test]
fn no_other_file_is_opened() {
    let desk = Desk::new();
    desk.write("other.svg", page(r#"<path id="p" d="M9 70h80"/>"#));
    desk.write("other.css", "path{display:none}");
    let links = r#"<style>@import "other.css";</style><use href="other.svg#p"/><image href="other.svg" width="99" height="99"/>"#;
    desk.write("in.svg", page(&format!("{links}{LINE}")));
    assert_eq!(desk.json(&["plot", "in.svg"])["pen_down_mm"], 50.0);
    desk.write(
        "in.svg",
        format!(r#"<!DOCTYPE svg [<!ENTITY e SYSTEM "other.svg">]>{}"#, page("&e;")),
    );
    desk.fails(&["plot", "in.svg"], 1, &["&e; is not defined in the file itself"]);
}

/// Twelve levels, each of which holds the one before it ten times.
fn tower(level: impl Fn(usize) -> (String, String, &'static str)) -> String {
    (1..=12).map(level).map(|(open, part, close)| open + &part.repeat(10) + close).collect()
}

#[test]
fn small_files_that_unfold_without_end_are_refused() {
    let entities = tower(|n| (format!("<!ENTITY e{n} \""), format!("&e{};", n - 1), "\">"));
    let entities = format!(r#"<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]>{}"#, page("&e12;"));
    check_refused(entities, &[], "limit of 32 MB of text from entities");

    let zigzag = format!(r#"d="M9 9{}""#, "h9v9h-9".repeat(100));
    let copies =
        tower(|n| (format!(r#"<g id="u{n}">"#), format!(r##"<use href="#u{}"/>"##, n - 1), "</g>"));
    let markers = tower(|n| {
        (
            format!(r#"<marker id="m{n}">"#),
            format!(r#"<path {zigzag} marker-mid="url(#m{})"/>"#, n - 1),
            "</marker>",
        )
    });
    let clips = tower(|n| {
        (
            format!(r#"<clipPath id="c{n}">"#),
            format!(r#"<circle r="9" clip-path="url(#c{})"/>"#, n - 1),
            "</clipPath>",
        )
    });
    for (body, limit) in [
        (format!(r#"<path id="u0" {zigzag}/>{copies}"#), "20 million points"),
        (format!(r#"{markers}<path {zigzag} marker-end="url(#m12)"/>"#), "limit of"),
        (format!(r#"{clips}<g clip-path="url(#c12)">{LINE}</g>"#), "limit of 1 million"),
        (r#"<path d="M9 9h50" stroke-dasharray="1e-9"/>"#.into(), "2 million dashes"),
        (format!("{}{LINE}{}", "<g>".repeat(50_000), "</g>".repeat(50_000)), "1,000 levels"),
        ("<g/>".repeat(3_000_001), "3 million elements"),
        (
            format!("<g {}/>", (0..501).map(|n| format!("a{n}='' ")).collect::<String>()),
            "500 attributes",
        ),
    ] {
        check_refused(page(&body), &[], limit);
    }
    let disk = page(r#"<circle cx="40" cy="40" r="30" fill="red"/>"#);
    check_refused(disk, &["--hatch-spacing", "0.000001"], "2 million hatch lines");
}

#[test]
fn the_size_limit_holds_after_unzipping() {
    let mut megabyte = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    megabyte.write_all(&[b' '; 1 << 20]).unwrap();
    check_refused(megabyte.finish().unwrap().repeat(257), &[], "limit of 256 MB");
}

#[test]
fn nesting_just_below_the_limit_is_read() {
    let nested = format!("{}{LINE}{}", r#"<svg opacity=".99">"#.repeat(990), "</svg>".repeat(990));
    super::Plot::of(&nested, &[]).has_length(50.0);
}

#[test]
fn a_scribble_is_refused_as_a_clip_path() {
    let corner = |index: u64| format!("{},{} ", index * index % 997, index * index * index % 991);
    let points: String = (0..20_000).map(corner).collect();
    let clip = format!(r#"<clipPath id="c"><polygon points="{points}"/></clipPath>"#);
    let line = r#"<path d="M0 0L900 900" stroke="red" clip-path="url(#c)"/>"#;
    check_refused(
        format!(r#"<svg width="999" height="999">{clip}{line}</svg>"#),
        &[],
        "a million times",
    );
}
