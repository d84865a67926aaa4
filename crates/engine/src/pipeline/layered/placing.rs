//! Puts a drawing on the paper: scaled, turned, centered or fitted, in that order.

use penwalk_core::geom::{self, Rect, Transform};
use penwalk_core::problem::{Result, Warning};
use penwalk_core::sheet::Page;

use super::{Layered, shrinking};
use crate::pipeline::Layout;
use crate::pipeline::frame::Frame;
use crate::pipeline::report::Reporter;

const FIT_MARGIN_MM: f64 = 10.0;

pub(in crate::pipeline) fn degrees(layout: &Layout) -> f64 {
    layout.rotate.unwrap_or(0.0).rem_euclid(360.0)
}

/// The scale that a drawing which fills `page` would get.
pub(in crate::pipeline) fn least_scale(page: Page, frame: &Frame) -> Result<f64> {
    if !frame.layout.is_fitted() {
        return Ok(scale(frame.layout));
    }
    let turned = turning(frame.layout).outer_transformed_box(&page.rect());
    Ok(geom::fit(turned, frame.area(paper(page, frame), FIT_MARGIN_MM)?).m11)
}

/// The scale from the file's own size to the paper.
pub(in crate::pipeline) fn final_scale(drawing: &Layered, frame: &Frame) -> Result<f64> {
    Ok(drawing.scale * placement(drawing, frame)?.determinant().sqrt())
}

/// Gives the final scale, if a fit chose it.
pub(in crate::pipeline) fn place(
    drawing: &mut Layered,
    frame: &Frame,
    report: &Reporter,
) -> Result<Option<f64>> {
    let placement = placement(drawing, frame)?;
    let fitted_scale =
        frame.layout.is_fitted().then(|| drawing.scale * placement.determinant().sqrt());
    if frame.layout.is_fitted() {
        report.warn_all(shrinking_warning(drawing, frame));
    }
    if placement != Transform::identity() {
        drawing.layers.iter_mut().for_each(|source| source.layer.transform(&placement));
    }
    (drawing.page, drawing.scale) = (paper(drawing.page, frame), 1.0);
    Ok(fitted_scale)
}

fn shrinking_warning(drawing: &Layered, frame: &Frame) -> Option<Warning> {
    let ink = ink_under(drawing, &unfitted(drawing, frame.layout))?;
    let scale_on = |page| frame.area(page, FIT_MARGIN_MM).map_or(0.0, |it| geom::fit(ink, it).m11);
    let (own, used) = (own_page(drawing.page, frame.layout), paper(drawing.page, frame));
    shrinking::warning(ink, own, used, scale_on, frame)
}

fn scale(layout: &Layout) -> f64 {
    layout.scale.unwrap_or(1.0)
}

fn turning(layout: &Layout) -> Transform {
    geom::turning(degrees(layout))
}

/// The box round the drawing's page, once that is scaled and turned about its corner.
fn page_box(page: Page, layout: &Layout) -> Rect {
    turning(layout).then_scale(scale(layout), scale(layout)).outer_transformed_box(&page.rect())
}

fn own_page(page: Page, layout: &Layout) -> Page {
    Page::of_size(page_box(page, layout).size().to_array())
}

fn paper(page: Page, frame: &Frame) -> Page {
    let (layout, own) = (frame.layout, own_page(page, frame.layout));
    let keeps_own = match (layout.paper.is_some(), layout.fit && layout.area.is_none()) {
        (false, false) => true,
        (false, true) if layout.tile.is_some() => true,
        (true, true) => false,
        // Naming the paper that the file is already on should not stand it upright.
        _ => own.is_same_paper(frame.page()),
    };
    match (keeps_own, layout.landscape) {
        (true, true) => own.landscape(),
        (true, false) => own,
        (false, _) => frame.page(),
    }
}

/// Scales and turns the drawing, and keeps it on its own page.
fn unfitted(drawing: &Layered, layout: &Layout) -> Transform {
    let (scale, corner) =
        (scale(layout) / drawing.scale, page_box(drawing.page, layout).min.to_vector());
    turning(layout).then_scale(scale, scale).then_translate(-corner)
}

pub(in crate::pipeline) fn ink_under(drawing: &Layered, transform: &Transform) -> Option<Rect> {
    // Notes never count, so that a run with them lines up with one without.
    let are_all_notes = drawing.layers.iter().all(|source| source.is_notes);
    let layers = drawing.layers.iter().filter(|source| are_all_notes || !source.is_notes);
    let strokes = layers.flat_map(|source| &source.layer.strokes);
    geom::bounds(strokes.flat_map(|it| it.points()).map(|&at| transform.transform_point(at)))
}

fn placement(drawing: &Layered, frame: &Frame) -> Result<Transform> {
    let (layout, moved) = (frame.layout, unfitted(drawing, frame.layout));
    if !layout.is_fitted() && !layout.center {
        return Ok(moved);
    }
    let Some(ink) = ink_under(drawing, &moved) else { return Ok(moved) };
    let paper = paper(drawing.page, frame);
    Ok(if layout.is_fitted() {
        moved.then(&geom::fit(ink, frame.area(paper, FIT_MARGIN_MM)?))
    } else {
        moved.then_translate(paper.rect().center() - ink.center())
    })
}
