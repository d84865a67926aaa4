//! From painted figures to layers of lines, at the size that they will have on the paper.

use penwalk_art::fill::FillKind;
use penwalk_core::geom::Length;
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::{Result, Warning, WarningKind, message};
use penwalk_core::sheet::Page;
use penwalk_import::scene::{Document, Filling, Traced, Tracing};

use super::{Layered, pens, placing};
use crate::pipeline::FileDetails;
use crate::pipeline::frame::Frame;
use crate::pipeline::report::{Reporter, Stage};
use crate::request::{Reading, pairs};

/// For a drawing that is yet to be placed, and is taken to have this `page`.
pub(in crate::pipeline) fn scaled_lines(
    document: &Document,
    page: Page,
    reading: &Reading,
    frame: &Frame,
    report: &Reporter,
) -> Result<(Layered, FileDetails)> {
    let mut tracing = tracing(reading, frame, report);
    tracing.scale = placing::least_scale(document.page(), frame)?;
    // How much a fit enlarges depends on where the ink is, which takes a trial to learn.
    if frame.layout.is_fitted() && (document.has_curves() || reading.shades()) {
        let rough =
            Tracing { filling: tracing.filling.as_ref().map(Filling::rough), ..tracing.clone() };
        let (trial, ..) = layered(document, &rough, Monitor::silent(report.cancel))?;
        tracing.scale = placing::final_scale(&Layered { page, ..trial }, frame)?;
    }
    let (mut drawing, mut details, mut warnings) =
        report.during(Stage::Tracing, |monitor| layered(document, &tracing, monitor))?;
    let may_have_holes =
        details.fills_hide && (reading.close_holes || !frame.layers.skip_layer.is_empty());
    let left_out =
        if may_have_holes { pens::left_out(&drawing, frame.layers)? } else { Vec::new() };
    match document.covering(&left_out) {
        names if names.is_empty() => {}
        apart if reading.close_holes => {
            let tracing = Tracing { apart, ..tracing };
            (drawing, details, warnings) =
                report.during(Stage::Tracing, |monitor| layered(document, &tracing, monitor))?;
        }
        names => {
            let names =
                Vec::from_iter(names.iter().take(12).map(|name| format!("{name:?}"))).join(", ");
            let cause = format!(
                "what is skipped still hides what lies behind it, which leaves a hole under {names}"
            );
            let remedy = message!("unless another run is to fill that, add [close_holes]");
            warnings.push(Warning::new(WarningKind::NotDrawn, cause).with_remedy(remedy));
        }
    }
    report.warn_all(warnings);
    Ok((Layered { page, ..drawing }, details))
}

/// For one that lies on its paper already.
pub(in crate::pipeline) fn lines(
    document: &Document,
    reading: &Reading,
    frame: &Frame,
    report: &Reporter,
) -> Result<Layered> {
    let tracing = tracing(reading, frame, report);
    let (drawing, _, warnings) =
        report.during(Stage::Tracing, |monitor| layered(document, &tracing, monitor))?;
    report.warn_all(warnings);
    Ok(drawing)
}

fn tracing(reading: &Reading, frame: &Frame, report: &Reporter) -> Tracing {
    let (filling, hides, by_color) =
        (filling(reading, frame, report), reading.remove_hidden, frame.layers.by_color);
    Tracing { scale: 1.0, filling, hides, by_color, apart: Vec::new() }
}

fn layered(
    document: &Document,
    tracing: &Tracing,
    monitor: Monitor,
) -> Result<(Layered, FileDetails, Vec<Warning>)> {
    let Traced { mut layers, fills, names_pens, paper, warnings } =
        document.trace(tracing, monitor)?;
    let filling = tracing.filling.as_ref();
    if let Some(filling) = filling {
        // Previews should show how dense the hatching will be.
        layers.iter_mut().for_each(|source| source.layer.width_mm = filling.pen_width_mm);
    }
    let fills_by_tone = filling.is_some_and(|filling| !filling.kinds.is_empty());
    let details = FileDetails {
        hatch_spacing_mm: filling.map(|filling| filling.spacing_mm),
        fills_hide: tracing.hides || fills_by_tone,
        fills_by_tone,
        fills,
        paper,
        ..FileDetails::default()
    };
    Ok((
        Layered { noun: "file", page: document.page(), scale: tracing.scale, layers, names_pens },
        details,
        warnings,
    ))
}

/// `None` if fills are only outlined.
fn filling(reading: &Reading, frame: &Frame, report: &Reporter) -> Option<Filling> {
    let kinds = pairs(&reading.fill);
    let has_no_angle =
        |(_, kind): &(_, FillKind)| !matches!(kind, FillKind::Hatch | FillKind::Cross);
    if !kinds.is_empty() && kinds.iter().all(has_no_angle) && !reading.hatch_angle.is_empty() {
        let cause = message!("[hatch_angle] turns only [fill hatch] and [fill cross]");
        report.warn(Warning::new(WarningKind::IdleSetting, cause));
    }
    reading.shades().then(|| Filling {
        kinds,
        angles: pairs(&reading.hatch_angle),
        turn_degrees: placing::degrees(frame.layout),
        pen_width_mm: frame.pen_width_mm,
        spacing_mm: reading.hatch_spacing.map_or(frame.pen_width_mm, Length::mm),
        // They have been checked.
        pens: frame.layers.pens.iter().filter_map(|pen| pen.parse().ok()).collect(),
    })
}
