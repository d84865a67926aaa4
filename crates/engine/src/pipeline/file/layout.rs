//! Puts a file's drawing on the paper: scaled, turned, centered or fitted, in that order.

use penwalk_core::geom::{self, Rect, Transform};
use penwalk_core::problem::Error;
use penwalk_core::sheet::Page;

use super::artwork::Artwork;
use super::shrinking;
use crate::pipeline::work::Work;

const FIT_MARGIN_MM: f64 = 10.0;

pub(super) fn degrees(work: &Work) -> f64 {
    work.request.layout.rotate.unwrap_or(0.0).rem_euclid(360.0)
}

/// The scale that a drawing which fills `page` would get.
pub(super) fn least_scale(page: Page, work: &Work) -> Result<f64, Error> {
    if !work.request.layout.fit {
        return Ok(scale(work));
    }
    let turned = turning(work).outer_transformed_box(&page.rect());
    Ok(geom::fit(turned, work.area(paper(page, work), FIT_MARGIN_MM)?).m11)
}

/// The scale from the file's own size to the paper.
pub(super) fn final_scale(artwork: &Artwork, work: &Work) -> Result<f64, Error> {
    Ok(artwork.scale * placement(artwork, work)?.determinant().sqrt())
}

pub(super) fn arrange(artwork: &mut Artwork, work: &Work) -> Result<(), Error> {
    let placement = placement(artwork, work)?;
    artwork.details.fitted_scale =
        work.request.layout.fit.then(|| artwork.scale * placement.determinant().sqrt());
    if work.request.layout.fit {
        warn_of_shrinking(artwork, work);
    }
    if placement != Transform::identity() {
        let strokes = artwork.layers.iter_mut().flat_map(|source| &mut source.layer.strokes);
        strokes.for_each(|stroke| stroke.transform(&placement));
    }
    (artwork.page, artwork.scale) = (paper(artwork.page, work), 1.0);
    Ok(())
}

fn warn_of_shrinking(artwork: &Artwork, work: &Work) {
    let Some(ink) = ink_under(artwork, &unfitted(artwork, work)) else { return };
    let scale_on = |page| work.area(page, FIT_MARGIN_MM).map_or(0.0, |it| geom::fit(ink, it).m11);
    let (own, used) = (own_page(artwork.page, work), paper(artwork.page, work));
    work.warn_all(shrinking::warning(ink, own, used, scale_on, work));
}

fn scale(work: &Work) -> f64 {
    work.request.layout.scale.unwrap_or(1.0)
}

fn turning(work: &Work) -> Transform {
    let (sin, cos) = degrees(work).to_radians().sin_cos();
    // Quarter turns are exact.
    let (sin, cos) =
        if degrees(work) % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
    Transform::new(cos, sin, -sin, cos, 0.0, 0.0)
}

/// The box round the file's page, once that is scaled and turned about its corner.
fn frame(page: Page, work: &Work) -> Rect {
    turning(work).then_scale(scale(work), scale(work)).outer_transformed_box(&page.rect())
}

fn own_page(page: Page, work: &Work) -> Page {
    Page::of_size(frame(page, work).size().to_array())
}

fn paper(page: Page, work: &Work) -> Page {
    let (layout, own) = (&work.request.layout, own_page(page, work));
    let keeps_own = match (layout.paper.is_some(), layout.fit && layout.area.is_none()) {
        (false, false) => true,
        (false, true) if layout.tile.is_some() => true,
        (true, true) => false,
        // Naming the paper that the file is already on should not stand it upright.
        _ => own.is_same_paper(work.page()),
    };
    match (keeps_own, layout.landscape) {
        (true, true) => own.landscape(),
        (true, false) => own,
        (false, _) => work.page(),
    }
}

/// Scales and turns the drawing, and keeps it on its own page.
fn unfitted(artwork: &Artwork, work: &Work) -> Transform {
    let (scale, corner) = (scale(work) / artwork.scale, frame(artwork.page, work).min.to_vector());
    turning(work).then_scale(scale, scale).then_translate(-corner)
}

fn ink_under(artwork: &Artwork, transform: &Transform) -> Option<Rect> {
    // Notes never count, so that a run with them lines up with one without.
    let layers = || artwork.layers.iter().map(|source| &source.layer);
    let are_all_notes = layers().all(|layer| layer.is_notes());
    let strokes = layers()
        .filter(|layer| are_all_notes || !layer.is_notes())
        .flat_map(|layer| &layer.strokes);
    geom::bounds(strokes.flat_map(|it| it.points()).map(|&at| transform.transform_point(at)))
}

fn placement(artwork: &Artwork, work: &Work) -> Result<Transform, Error> {
    let (layout, moved) = (&work.request.layout, unfitted(artwork, work));
    if !layout.fit && !layout.center {
        return Ok(moved);
    }
    let Some(ink) = ink_under(artwork, &moved) else { return Ok(moved) };
    let paper = paper(artwork.page, work);
    Ok(if layout.fit {
        moved.then(&geom::fit(ink, work.area(paper, FIT_MARGIN_MM)?))
    } else {
        moved.then_translate(paper.rect().center() - ink.center())
    })
}
