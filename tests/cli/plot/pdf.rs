//! PDF files that are written here, step by step.

use std::io::Write;
use std::process::Command;

use flate2::{Compression, write::ZlibEncoder};
use serde_json::json;

use super::Plot;
use crate::support::{Desk, assert_same_ink, can_run, data, svg_strokes};

/// Makes the unit a millimeter. The page is 100 × 80 mm, and y goes up.
const IN_MM: &str = "2.8346457 0 0 2.8346457 0 0 cm .3 w ";
const HELVETICA: &str = "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";

fn stream(entries: &str, data: impl AsRef<[u8]>) -> Vec<u8> {
    let head = format!("<<{entries}/Length {}>>\nstream\n", data.as_ref().len());
    [head.as_bytes(), data.as_ref(), b"\nendstream"].concat()
}

fn packed(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

/// Each page has more entries and its stream. `others` are the objects from number 3 on.
fn file(catalog: &str, pages: &[(&str, Vec<u8>)], others: &[Vec<u8>]) -> Vec<u8> {
    let number = |page| 3 + others.len() + 2 * page;
    let kids = String::from_iter((0..pages.len()).map(|page| format!("{} 0 R ", number(page))));
    let mut objects = vec![
        format!("<</Type/Catalog/Pages 2 0 R{catalog}>>").into_bytes(),
        format!(
            "<</Type/Pages/MediaBox[0 0 283.46457 226.77165]/Kids[{kids}]/Count {}>>",
            pages.len()
        )
        .into(),
    ];
    objects.extend_from_slice(others);
    for (page, (entries, content)) in pages.iter().enumerate() {
        let own = format!("<</Type/Page/Parent 2 0 R/Contents {} 0 R{entries}>>", number(page) + 1);
        objects.extend([own.into(), content.clone()]);
    }
    let (mut bytes, size) = (b"%PDF-1.6\n".to_vec(), objects.len() + 1);
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", bytes.len());
        bytes.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    table += &format!("trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n", bytes.len());
    [bytes, table.into()].concat()
}

fn in_mm(content: &str) -> Vec<u8> {
    stream("", format!("{IN_MM}{content}"))
}

#[track_caller]
fn plot(entries: &str, content: &str, others: &[Vec<u8>], flags: &[&str]) -> Plot {
    Plot::of_file(file("", &[(entries, in_mm(content))], others), flags)
}

#[test]
fn a_page_has_its_true_size_box_and_rotation() {
    for (entries, page, bounds) in [
        ("", [100.0, 80.0], [20.0, 50.0, 50.0, 60.0]),
        ("/Rotate 90", [80.0, 100.0], [20.0, 20.0, 30.0, 50.0]),
        ("/Rotate -180", [100.0, 80.0], [50.0, 20.0, 80.0, 30.0]),
        (
            "/CropBox[28.346457 28.346457 198.4252 141.73228]",
            [60.0, 40.0],
            [10.0, 20.0, 40.0, 30.0],
        ),
        ("/UserUnit 2", [200.0, 160.0], [40.0, 100.0, 100.0, 120.0]),
    ] {
        let plot = plot(entries, "20 30 m 20 20 l 50 20 l S", &[], &[]);
        assert_eq!(plot.has_bounds(bounds).warns(&[]).json["page_mm"], json!(page), "{entries}");
    }
}

#[test]
fn pages_are_sheets_and_can_be_chosen() {
    let pages = [10, 20, 40].map(|mm| ("", in_mm(&format!("10 10 m {} 10 l S", 10 + mm))));
    let desk = Desk::new();
    desk.write("three.ai", file("", &pages, &[]));
    for (choice, sheets, mm) in [("1-3", 3, 70.0), ("3", 1, 40.0), ("1,3", 2, 50.0)] {
        let found = desk.json(&["plot", "three.ai", "--page", choice]);
        assert_eq!((&found["pages"], &found["pen_down_mm"]), (&json!(sheets), &json!(mm)));
    }
    assert_eq!(desk.json(&["plot", "three.ai"])["pages"], 3);
    desk.fails(&["plot", "three.ai", "--page", "4"], 1, &["--page", "3 pages"]);
}

#[test]
fn what_many_pages_lose_is_told_once() {
    let pages = [1, 2].map(|count| {
        ("", in_mm(&format!("9 9 m 19 9 l S 1 g {}", "30 30 9 9 re f ".repeat(count))))
    });
    let desk = Desk::new();
    desk.write("two.pdf", file("", &pages, &[]));
    let told = desk.ok(&["plot", "two.pdf"]).stderr;
    assert!(told.contains("(3 places)") && told.matches("white fills").count() == 1, "{told}");
}

#[test]
fn clips_dashes_forms_and_patterns_give_their_lines() {
    let resources = "/Resources<</XObject<</X 3 0 R>>/Pattern<</P 4 0 R/Q 5 0 R>>>>";
    let others = [
        stream("/Subtype/Form/BBox[0 -1 10 1]/Matrix[2 0 0 2 0 0]", "0 0 m 99 0 l S"),
        stream(
            "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 5 5]/XStep 5/YStep 5/Resources<<>>\
            /Matrix[2.8346457 0 0 2.8346457 0 0]",
            ".3 w 0 2 m 5 2 l S",
        ),
        stream(
            "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 5 5]/XStep 5/YStep 5/Resources<<>>\
            /Matrix[2.8346457 0 0 2.8346457 0 0]",
            ".6 g 0 0 5 5 re f .3 w 0 2 m 5 2 l S",
        ),
    ];
    for (content, mm) in [
        ("20 20 30 30 re W n 0 30 m 100 30 l S", 30.0),
        ("10 10 m 50 10 l 10 50 l h W n 0 30 m 100 30 l S", 20.0),
        ("10 10 60 60 re 30 20 20 40 re W* n 0 30 m 100 30 l S", 40.0),
        ("[6 4] 0 d 10 10 m 60 10 l S", 30.0),
        ("[6 4] 3 d 10 10 m 25 10 l S", 9.0),
        ("1 0 0 1 10 10 cm /X Do 1 0 0 1 0 10 cm /X Do", 40.0),
        ("/Pattern cs /P scn 10 10 20 20 re f", 80.0),
        // The tiles' ground has one outline, and no seams.
        ("/Pattern cs /Q scn 10 10 20 20 re f", 160.0),
        // A rule, as office programs draw one.
        ("10 10 70 .2 re f", 70.0),
        ("10 10 30 20 re B", 100.0),
    ] {
        println!("{content}");
        plot(resources, content, &others, &[]).has_length(mm).warns(&[]);
    }
}

#[test]
fn colors_of_every_space_choose_the_pens() {
    let lines = ["1 0 0 RG", "0 G", "0 0 0 1 K", "0 0 1 RG"].iter().zip(1..);
    let content =
        String::from_iter(lines.map(|(color, row)| format!("{color} 9 {row}0 m 19 {row}0 l S ")));
    assert_eq!(
        plot("", &content, &[], &[]).has_length(40.0).layers("color"),
        "#ff0000 #000000 #0000ff"
    );
}

#[test]
fn fills_are_shaded_and_hide_as_those_of_svg_do() {
    let flags = ["--remove-hidden"];
    plot("", "0 30 m 100 30 l S 1 g 20 20 30 30 re f", &[], &flags).has_length(70.0);
    // A thin white bar is a gap, and no line.
    plot("", "0 30 m 100 30 l S 1 g 20 20 .5 30 re f", &[], &flags).has_length(99.5);
    plot("", "10 10 40 40 re f", &[], &["--hatch", "--pen-width", "0.5"])
        .has_length(160.0 + 3200.0);
}

#[test]
fn optional_content_gives_layers_and_what_is_switched_off_is_not_drawn() {
    let group = |name| format!("<</Type/OCG/Name({name})>>").into_bytes();
    let form = stream("/Subtype/Form/BBox[0 0 99 99]/OC 5 0 R", "9 50 m 49 50 l S");
    let entries = "/Resources<</Properties<</A 3 0 R/B 4 0 R>>/XObject<</X 6 0 R>>>>";
    let content = in_mm("/OC/A BDC 9 9 m 19 9 l S EMC /OC/B BDC 9 20 m 29 20 l S EMC /X Do");
    let bytes = file(
        "/OCProperties<</OCGs[3 0 R 4 0 R 5 0 R]/D<</OFF[4 0 R]>>>>",
        &[(entries, content)],
        &[group("Walls"), group("Off"), group("Doors"), form],
    );
    assert_eq!(Plot::of_file(&bytes, &[]).has_length(50.0).layers("name"), "Walls Doors");
    Plot::of_file(&bytes, &["--layer", "Doors"]).has_length(40.0);
}

#[test]
fn text_is_written_in_single_lines_where_the_file_has_it_or_as_outlines() {
    let write = |mode, flags| {
        plot(
            HELVETICA,
            &format!("BT /F 20 Tf {mode} 10 30 Td (HILL) Tj ET 0 9 m 0 9.01 l S"),
            &[],
            flags,
        )
    };
    let (lines, outlines) = (write("", &[]), write("", &["--outline-text"]));
    lines.warns(&["--outline-text"]);
    outlines.warns(&[]);
    assert!((1.8..2.5).contains(&(outlines.length() / lines.length())));
    let sides = lines.bounds().into_iter().zip(outlines.bounds());
    assert!(sides.clone().all(|(one, other)| (one - other).abs() < 2.0), "{sides:?}");
    // A scanner's recognized text lies unseen over its picture.
    assert!(write("3 Tr", &[]).length() < 0.1);
}

#[test]
fn what_is_not_drawn_is_named() {
    let shading = "/Resources<</Shading<</S<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 9 0]\
        /Function<</FunctionType 2/Domain[0 1]/N 1>>/Extend[true true]>>>>>>";
    for (entries, content, word) in [
        ("", "BI /W 1/H 1/BPC 8/CS/G ID A EI", "images"),
        (shading, "q 0 0 9 9 re W n /S sh Q", "gradients"),
        (
            "/Annots[<</Subtype/Square/Rect[9 9 99 99]>><</Subtype/Link/Rect[0 0 9 9]>>]",
            "",
            "lines are not drawn: Square",
        ),
    ] {
        plot(entries, &format!("20 20 m 30 20 l S {content}"), &[], &[]).warns(&[word]);
    }
    let desk = Desk::new();
    desk.write("scan.pdf", file("", &[("", in_mm("BI /W 1/H 1/BPC 8/CS/G ID A EI"))], &[]));
    desk.fails(&["plot", "scan.pdf"], 1, &["scan.pdf", "nothing to draw", "penwalk trace"]);
}

#[test]
fn our_own_pdf_reads_back_unchanged() {
    let desk = Desk::new();
    desk.ok(&["plot", &data("inputs/three_pens_mixed.svg"), "-o", "own.pdf", "-o", "own.svg"]);
    desk.ok(&["plot", "own.pdf", "--optimize", "off", "-o", "again.svg"]);
    assert_same_ink(
        &svg_strokes(&desk.read("own.svg")),
        &svg_strokes(&desk.read("again.svg")),
        0.01,
    );
}

#[test]
fn a_file_from_cairo_gives_the_lines_of_the_svg_that_it_was_made_from() {
    if !can_run("rsvg-convert", &["--version"]) {
        return;
    }
    for name in ["clip_circle", "closed_subpaths", "dashes", "use_symbol"] {
        let source = data(&format!("inputs/{name}.svg"));
        let pdf =
            Command::new("rsvg-convert").args(["-f", "pdf", &source]).output().unwrap().stdout;
        let svg = Plot::of_file(std::fs::read(&source).unwrap(), &[]);
        assert_same_ink(
            &Plot::of_file(pdf, &[]).has_length(svg.length()).strokes,
            &svg.strokes,
            0.1,
        );
    }
}

#[test]
fn damaged_and_oversized_files_are_refused() {
    let lines = format!(
        "{IN_MM}{}",
        String::from_iter((0..999).map(|it| format!("9 9 m 19 9.{it} l S\n")))
    );
    let with = |filters, data: Vec<u8>| {
        file("", &[("", stream(&format!("/Filter[{filters}]"), data))], &[])
    };
    let in_hex =
        |data: Vec<u8>| String::from_iter(data.iter().map(|it| format!("{it:02x}"))).into_bytes();
    let (whole, mut flipped) =
        (with("/FlateDecode", packed(lines.as_bytes())), packed(lines.as_bytes()));
    flipped[900] ^= 0x10;
    let bomb = packed(&vec![b' '; 257 << 20]);
    let doubling = (3..40).map(|it| {
        stream(
            &format!("/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X {} 0 R>>>>", it + 1),
            "/X Do /X Do",
        )
    });
    let forms = "/Resources<</XObject<</X 3 0 R>>>>";
    let desk = Desk::new();
    desk.write("whole.pdf", with("/AHx/Fl", in_hex(packed(lines.as_bytes()))));
    desk.ok(&["plot", "whole.pdf", "--optimize", "off"]);
    for (bytes, words) in [
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (b"%PDF-1.4\nnothing\n%%EOF".to_vec(), "damaged"),
        (with("/FlateDecode", flipped.clone()), "page 1: its content is damaged"),
        (with("/AHx/Fl", in_hex(flipped)), "page 1: its content is damaged"),
        (with("/FlateDecode", bomb.clone()), "limit of 256 MB"),
        (with("/Fl/Fl", packed(&bomb)), "limit of 256 MB"),
        (with("/ASCIIHexDecode/FlateDecode", in_hex(bomb)), "limit of 256 MB"),
        (with("/Fl/RL", packed(&[129, b' '].repeat(3 << 20))), "limit of 256 MB"),
        (
            with("/Fl", packed(format!("BT ({}) Tj ET", "W ".repeat(3 << 20)).as_bytes())),
            "one string",
        ),
        (with("/Fl", packed(&b"q ".repeat(3 << 20))), "saved states"),
        (file("", &[(forms, in_mm("/X Do"))], &Vec::from_iter(doubling)), "limit of 10 million"),
    ] {
        desk.write("bad.pdf", bytes);
        desk.fails(&["plot", "bad.pdf", "-o", "out.svg"], 1, &["bad.pdf", words]);
    }
    assert!(!desk.path("out.svg").exists());
}

#[test]
fn an_encrypted_file_is_read_only_if_it_needs_no_password() {
    if !can_run("qpdf", &["--version"]) {
        return;
    }
    let desk = Desk::new();
    desk.write("plain.pdf", file("", &[("", in_mm("9 9 m 39 9 l S"))], &[]));
    for (name, password) in [("open.pdf", ""), ("locked.pdf", "secret")] {
        let words = ["--encrypt", password, "owner", "256", "--", "plain.pdf", name];
        assert!(desk.command_with("qpdf".into(), &words).status().unwrap().success());
    }
    assert_eq!(desk.json(&["plot", "open.pdf"])["pen_down_mm"], 30.0);
    desk.fails(&["plot", "locked.pdf"], 1, &["locked.pdf", "password"]);
}
