//! Reads a plan's files back. Only plotters' languages are left to penwalk's own reader.

use std::io::Read;

use penwalk::pipeline::{Effort, Format, Input, Pipeline, Plan, Request, Source};
use penwalk::{Color, Error, Page, Point, Profile, Rect, Sheet, Stroke};
use penwalk_core::geom;
use serde_json::Value;

use super::bench::store_with;
use crate::picture::Picture;
use crate::support::svg_strokes;

const MM_PER_POINT: f64 = 25.4 / 72.0;

fn between<'a>(text: &'a str, before: &str, after: &'a str) -> impl Iterator<Item = &'a str> {
    let pieces = Vec::from_iter(text.split(before).skip(1));
    pieces.into_iter().map(move |rest| rest.split(after).next().unwrap())
}

fn numbers(text: &str) -> Vec<f64> {
    text.split_whitespace().filter_map(|word| word.parse().ok()).collect()
}

fn sheet(size: [f64; 2], lines: Vec<Vec<[f64; 2]>>) -> Sheet {
    Sheet::in_black(
        Page::of_size(size),
        "",
        lines.into_iter().filter_map(Stroke::through).collect(),
    )
}

/// A file for each sheet.
pub(super) fn of(plan: &Plan, format: Format) -> Result<Vec<Vec<u8>>, Error> {
    (1..=plan.sheets().len()).map(|number| plan.sheet_to_bytes(number, format)).collect()
}

pub(super) fn svg(bytes: &[u8]) -> Sheet {
    let text = str::from_utf8(bytes).unwrap();
    let side = |name| between(text, name, "mm").next().unwrap().parse().unwrap();
    sheet([side(" width=\""), side(" height=\"")], svg_strokes(text))
}

pub(super) fn pdf(bytes: &[u8]) -> Vec<Sheet> {
    let text = String::from_utf8_lossy(bytes);
    let sizes = between(&text, "/MediaBox [", "]").map(numbers);
    let opening = b">>\nstream\n";
    let streams = (0..bytes.len()).filter_map(|at| bytes[at..].strip_prefix(opening));
    let page = |(size, stream): (Vec<f64>, &[u8])| {
        let (mut content, mut lines) = (String::new(), Vec::<Vec<_>>::new());
        flate2::read::ZlibDecoder::new(stream).read_to_string(&mut content).unwrap();
        let matrix = numbers(content.lines().next().unwrap());
        for line in content.lines().filter(|line| line.ends_with(" m") || line.ends_with(" l")) {
            lines.extend(line.ends_with('m').then(Vec::new));
            let at = numbers(line);
            let [x, y] = [0, 1].map(|axis| matrix[3 * axis] * at[axis] + matrix[4 + axis]);
            lines.last_mut().unwrap().push([x, size[3] - y].map(|it| it * MM_PER_POINT));
        }
        sheet([size[2], size[3]].map(|it| it * MM_PER_POINT), lines)
    };
    sizes.zip(streams).map(page).collect()
}

/// Each sheet's page, the bounds of its ink, and its paper's color.
pub(super) fn html(bytes: &[u8]) -> Vec<(Page, Option<Rect>, Color)> {
    let text = str::from_utf8(bytes).unwrap();
    let plot = &text[text.find("{\"after\":").unwrap()..];
    let plot: Value = serde_json::from_str(plot.split("</script>").next().unwrap()).unwrap();
    let rect = |sides: &Value| {
        let corner = |x: &str, y: &str| Some(Point::new(sides[x].as_f64()?, sides[y].as_f64()?));
        Some(Rect::new(corner("left", "top")?, corner("right", "bottom")?))
    };
    let sheet = |sheet: &Value| {
        let page = Page::of_size(rect(&sheet["paper"]).unwrap().max.to_array());
        (page, rect(&sheet["ink"]), sheet["paperColor"].as_str().unwrap().parse().unwrap())
    };
    plot["sheets"].as_array().unwrap().iter().map(sheet).collect()
}

/// The page, the bounds of all that differs from `paper`, and a pixel's size, for a page so wide.
pub(super) fn png(bytes: Vec<u8>, width_mm: f64, paper: Color) -> (Page, Option<Rect>, f64) {
    let picture = Picture::decode(bytes);
    let pixel = width_mm / picture.width as f64;
    let rows = picture.pixels.chunks(picture.width).zip(0..).flat_map(|(row, y)| {
        let is_inked = |pixel: &[u8; 3]| *pixel != paper.0;
        let ends = [row.iter().position(is_inked), row.iter().rposition(is_inked)];
        ends.into_iter()
            .flatten()
            .map(move |x| Point::new(x as f64 + 0.5, f64::from(y) + 0.5) * pixel)
    });
    (Page::of_size([width_mm, picture.height as f64 * pixel]), geom::bounds(rows), pixel)
}

/// As someone reads it who has that plotter, and whose usual paper is `page`.
pub(super) fn for_plotter(
    bytes: Vec<u8>,
    profile: &Profile,
    device: &str,
    page: Page,
) -> Result<Sheet, String> {
    let name = if profile.gcode().is_some() { "back.gcode" } else { "back.hpgl" };
    let mut request =
        Request::new(Source::File(Input::Bytes { name: name.into(), bytes: bytes.into() }));
    (request.optimizing.optimize, request.device.device) = (Effort::Off, Some(device.into()));
    let store = store_with(&format!("{}x{}", page.width, page.height));
    let plan = Pipeline::new(&store, request).and_then(|pipeline| pipeline.run());
    Ok(plan.map_err(|error| error.to_string())?.sheets()[0].clone())
}
