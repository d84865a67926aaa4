//! What must hold for any input: it is refused or read, with no panic and no ink off the page.

use penwalk::pipeline::{Effort, Input, Pipeline, Plan, Request, Source};
use penwalk::store::Store;
use penwalk_art::raster::Raster;

pub fn svg(bytes: &[u8]) {
    painted(bytes, "svg");
}

pub fn pdf(bytes: &[u8]) {
    painted(bytes, "pdf");
}

pub fn dxf(bytes: &[u8]) {
    painted(bytes, "dxf");
}

pub fn picture(bytes: &[u8]) {
    if let Ok(raster) = Raster::decode(bytes) {
        let [width, height] = raster.size();
        raster.pixel(width - 1, height - 1);
    }
}

fn painted(bytes: &[u8], extension: &str) {
    let mut request = Request::new(Source::File(input(bytes, extension)));
    // The length chooses among the ways to trace, so that every input is a plain file.
    request.reading.remove_hidden = bytes.len() % 3 == 1;
    request.layout.fit = bytes.len() % 3 == 2;
    plot(request);
}

pub fn hpgl(bytes: &[u8]) {
    plot_and_send(input(bytes, "hpgl"));
}

pub fn gcode(bytes: &[u8]) {
    plot_and_send(input(bytes, "gcode"));
}

fn input(bytes: &[u8], extension: &str) -> Input {
    Input::Bytes { name: format!("fuzzed.{extension}"), bytes: bytes.into() }
}

fn plot_and_send(input: Input) {
    plot(Request::new(Source::File(input.clone())));
    run(Request::new(Source::Verbatim(input)));
}

fn plot(mut request: Request) {
    request.optimizing.optimize = Effort::Off;
    let Some(plan) = run(request) else { return };
    let summary = plan.summary();
    let [left, top, right, bottom] = summary.bounds_mm.expect("a plot has ink");
    let [width, height] = summary.page.expect("a plot has a page").size_mm();
    let overhang = [-left, -top, right - width, bottom - height];
    assert!(overhang.iter().all(|&mm| mm < 0.1), "the ink is on the page: {overhang:?}");
}

/// With no port and no output, nothing is moved or written.
fn run(request: Request) -> Option<Plan> {
    let store = Store::new("no-settings", "no-state");
    let plan = Pipeline::new(&store, request).ok()?.run().ok()?;
    let totals = &plan.summary().totals;
    assert!([totals.pen_down_mm, totals.pen_up_mm, totals.seconds].iter().all(|it| it.is_finite()));
    Some(plan)
}
