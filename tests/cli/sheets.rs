//! A program's own sheets: built, combined, and planned as a file is.

use penwalk::pipeline::{Pipeline, Plan, Request, Source};
use penwalk::{Color, Drawing, Error, ErrorKind, Layer, Page, Rect, Sheet, Stroke};
use serde_json::{Value, json};

use crate::support::Desk;

const RED: Color = Color([255, 0, 0]);
const BLUE: Color = Color([0, 0, 255]);

/// A line for each pen, one below another.
fn lines(pens: &[(u32, Color)]) -> Sheet {
    let mut sheet = Sheet::new("a5".parse().unwrap());
    for (&(pen, color), y) in pens.iter().zip([20.0, 40.0, 60.0]) {
        let layer = sheet.add_layer(&color.to_string(), color);
        layer.push([[20.0, y], [60.0, y]]);
        layer.pen = pen;
    }
    sheet
}

fn plan(source: Source, settings: Value) -> Result<Plan, Error> {
    let mut request: Request = serde_json::from_value(settings).unwrap();
    request.source = source;
    Pipeline::for_profile(request, None)?.run()
}

#[test]
fn a_sheet_is_moved_and_cropped() {
    let rect = |min: [f64; 2], max: [f64; 2]| Rect::new(min.into(), max.into());
    let mut sheet = lines(&[(1, RED), (2, BLUE)]);
    sheet.scale(2.0);
    sheet.translate(-10.0, 5.0);
    assert_eq!(sheet.bounds(), Some(rect([30.0, 45.0], [110.0, 85.0])));
    sheet.rotate(90.0);
    assert_eq!(sheet.bounds(), Some(rect([94.0, 61.0], [134.0, 141.0])));
    let [patch] = &sheet.cropped(rect([0.0, 0.0], [100.0, 100.0])).layers[..] else { panic!() };
    assert_eq!((patch.color, patch.length()), (BLUE, 39.0));
}

#[test]
fn merged_sheets_share_pens_of_one_color_and_no_others() {
    for (own, other, merged) in [
        (&[(1, RED), (2, BLUE)][..], &[(1, BLUE), (2, RED)][..], &[1, 1, 2, 2][..]),
        (&[(1, RED)], &[(1, BLUE), (2, Color::BLACK)], &[1, 3, 2]),
        (&[(2, RED)], &[(1, RED), (2, RED)], &[2, 2, 1]),
        (&[(1, RED)], &[(4, RED), (5, RED)], &[1, 1, 5]),
    ] {
        let mut sheet = lines(own);
        sheet.merge(lines(other));
        assert_eq!(Vec::from_iter(sheet.layers.iter().map(|layer| layer.pen)), merged);
        assert!(sheet.layers.iter().all(|layer| sheet.pens()[&layer.pen] == layer.color));
    }
}

#[test]
fn with_no_setting_sheets_stay_as_they_are() {
    let mut first = lines(&[(7, RED), (3, BLUE)]);
    first.layers[0] = Layer { name: "% +S0".into(), width_mm: 2.0, ..first.layers[0].clone() };
    first.add_layer("Empty", RED).speed = Some(5.0);
    let sheets = vec![first.clone(), Sheet::new(first.page), first];
    let plan = plan(Source::Sheets(sheets.clone()), json!({ "optimize": "off" })).unwrap();
    assert_eq!((plan.sheets(), plan.warnings()), (&sheets[..], &[][..]));
}

#[test]
fn sheets_are_laid_out_and_given_pens_as_their_file_is() {
    let (desk, sheet) = (Desk::new(), lines(&[(1, RED), (2, BLUE)]));
    Drawing::from(sheet.clone()).save(desk.path("lines.svg")).unwrap();
    let file: Source = serde_json::from_value(json!({ "file": desk.path("lines.svg") })).unwrap();
    for settings in [
        json!({ "fit": true, "paper": "a3", "rotate": 30, "pens": ["blue", "red"] }),
        json!({ "scale": 2, "center": true, "skip_layer": ["blue"] }),
        json!({ "area": [10, 10, 50, 50], "layer_speed": [["red", 5]], "device": "axidraw" }),
    ] {
        let summary = |source| json!(plan(source, settings.clone()).unwrap().summary());
        assert_eq!(summary(Source::Sheets(vec![sheet.clone()])), summary(file.clone()));
    }
    let fitted = plan(Source::Sheets(vec![sheet.clone()]), json!({ "fit": true })).unwrap();
    assert_eq!(fitted.sheets()[0].page, sheet.page);
}

#[test]
fn senseless_sheets_are_refused() {
    let refusal =
        |sheets| plan(Source::Sheets(sheets), json!({ "device": "axidraw" })).unwrap_err();
    assert_eq!(refusal(Vec::new()).kind(), ErrorKind::NothingToDraw);
    for (words, spoil) in [
        ("NaN", (|sheet| sheet.scale(f64::NAN)) as fn(&mut Sheet)),
        ("not on any page", |sheet| sheet.scale(1e300)),
        ("pen is 0", |sheet| sheet.layers[0].pen = 0),
        ("width is -1", |sheet| sheet.layers[0].width_mm = -1.0),
        ("speed is 0", |sheet| sheet.layers[0].speed = Some(0.0)),
        ("height is 900", |sheet| sheet.layers[0].control.pen_down = Some(900.0)),
        ("page's height", |sheet| sheet.page = Page { height: f64::NAN, ..Page::A4 }),
        ("runs off the paper (A5) by 10.0 mm on the left", |sheet| sheet.translate(-30.0, 0.0)),
    ] {
        let mut sheet = lines(&[(1, RED)]);
        spoil(&mut sheet);
        let error = refusal(vec![sheet]).to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_drawing_with_ink_off_its_page_is_optimized_and_shown_but_not_plotted() {
    let (desk, mut sheet) = (Desk::new(), lines(&[(1, RED)]));
    sheet.layers[0].strokes.extend(Stroke::through([(60.0, 20.0), (900.0, 20.0)]));
    let mut drawing = Drawing::from(sheet);
    drawing.use_device("hp7475a").unwrap();
    drawing.optimize();
    assert_eq!(drawing.strokes().count(), 1);
    drawing.save(desk.path("far out.html")).unwrap();
    assert!(desk.read("far out.html").contains("<title>far out"));
    assert_eq!(drawing.simulate().unwrap_err().kind(), ErrorKind::OffPaper);
}

#[test]
fn a_blank_drawing_is_no_mistake() {
    let (desk, mut drawing) = (Desk::new(), Drawing::new("a3").unwrap());
    drawing.use_device("hp7475a").unwrap();
    drawing.fit(10.0).unwrap();
    drawing.optimize();
    drawing.save(desk.path("blank.svg")).unwrap();
    assert!(desk.read("blank.svg").contains(r#"viewBox="0 0 297 420""#));
}

#[test]
fn only_one_page_of_svg_becomes_a_drawing() {
    let pages = r#"<svg width="50mm" height="50mm" viewBox="0 0 50 50" stroke="red">
        <sodipodi:namedview><inkscape:page x="0" y="0" width="50" height="50"/>
        <inkscape:page x="60" y="0" width="50" height="50"/></sodipodi:namedview>
        <path d="M5 5h9"/><path d="M65 5h9"/></svg>"#;
    let (drawing, warnings) = Drawing::from_svg(pages.as_bytes()).unwrap();
    assert_eq!(drawing.strokes().count(), 1);
    assert_eq!(warnings, ["only the file's first page is read"]);
    let error = Drawing::from_svg(b"G0 Z5\nG0 X5 Y5\nG1 Z0 F500\nG1 X9\nG0 Z5\n").unwrap_err();
    assert!(error.to_string().contains("it is not SVG"), "{error}");
}
