//! Puts a file's drawing on the paper: scaled, turned, centered or fitted, in that order.

use std::path::Path;

use anyhow::{Result, bail};

use super::Artwork;
use crate::cli::Usage;
use crate::cli::output::{Output, Report};
use crate::drawing::{Drawing, Page};
use crate::files;
use crate::geom::{self, Rect, Transform};

const FIT_MARGIN_MM: f64 = 10.0;

/// Ink may pass an edge by this much, since files round the size of their paper.
const SLACK_MM: f64 = 0.05;

#[derive(clap::Args)]
pub(super) struct LayoutArgs {
    /// Enlarge or shrink the drawing: 2, 0.5 or 50%
    #[arg(long, value_name = "FACTOR", value_parser = factor)]
    scale: Option<f64>,
    /// Turn the drawing clockwise
    #[arg(long, value_name = "DEGREES", value_parser = super::degrees, allow_negative_numbers = true)]
    rotate: Option<f64>,
    /// Move the ink to the middle of the paper
    #[arg(long, alias = "centre")]
    center: bool,
}

fn factor(text: &str) -> Result<f64, String> {
    match text.trim().strip_suffix('%') {
        Some(percent) => Ok(super::number_within(percent, 0.01, 1e6)? / 100.0),
        None => super::number_within(text, 1e-4, 1e4),
    }
}

impl LayoutArgs {
    pub(super) fn check(&self, output: &Output) -> Result<()> {
        if self.scale.is_some() && output.page_args().fit {
            bail!(Usage("--scale and --fit both set the size; give one of them".into()));
        }
        Ok(())
    }

    pub(super) fn degrees(&self) -> f64 {
        self.rotate.unwrap_or(0.0).rem_euclid(360.0)
    }

    /// The scale that a drawing which fills `page` would get.
    pub(super) fn least_scale(&self, page: Page, output: &Output) -> Result<f64> {
        if !output.page_args().fit {
            return Ok(self.scale.unwrap_or(1.0));
        }
        let turned = self.turning().outer_transformed_box(&page.rect());
        Ok(geom::fit(turned, output.area(self.paper(page, output), FIT_MARGIN_MM)?).m11)
    }

    /// The scale from the file's own size to the paper.
    pub(super) fn final_scale(&self, artwork: &Artwork, output: &Output) -> Result<f64> {
        Ok(artwork.scale * self.placement(artwork, output)?.determinant().sqrt())
    }

    pub(super) fn arrange(
        &self,
        artwork: &mut Artwork,
        output: &Output,
        report: &mut Report,
    ) -> Result<()> {
        let placement = self.placement(artwork, output)?;
        if output.page_args().fit {
            let percent = 100.0 * artwork.scale * placement.determinant().sqrt();
            report.rows.push(("Scale", format!("{percent:.1}% of the file's size")));
        }
        if placement != Transform::identity() {
            let strokes = artwork.layers.iter_mut().flat_map(|tinted| &mut tinted.layer.strokes);
            strokes.for_each(|stroke| stroke.transform(&placement));
        }
        (artwork.page, artwork.scale) = (self.paper(artwork.page, output), 1.0);
        Ok(())
    }

    fn turning(&self) -> Transform {
        let (sin, cos) = self.degrees().to_radians().sin_cos();
        // Quarter turns are exact.
        let (sin, cos) =
            if self.degrees() % 90.0 == 0.0 { (sin.round(), cos.round()) } else { (sin, cos) };
        Transform::new(cos, sin, -sin, cos, 0.0, 0.0)
    }

    /// The box round the file's page, once that is scaled and turned about its corner.
    fn frame(&self, page: Page) -> Rect {
        let scale = self.scale.unwrap_or(1.0);
        self.turning().then_scale(scale, scale).outer_transformed_box(&page.rect())
    }

    fn paper(&self, page: Page, output: &Output) -> Page {
        let flags = output.page_args();
        let frame = self.frame(page);
        let own = Page { width: frame.width(), height: frame.height() };
        let keeps_own = match (flags.paper.is_some(), flags.fit) {
            (false, false) => true,
            (true, true) => false,
            // Naming the paper that the file is already on should not stand it upright.
            _ => own.is_same_paper(output.page()),
        };
        match (keeps_own, flags.landscape) {
            (true, true) => own.landscape(),
            (true, false) => own,
            (false, _) => output.page(),
        }
    }

    fn placement(&self, artwork: &Artwork, output: &Output) -> Result<Transform> {
        let scale = self.scale.unwrap_or(1.0) / artwork.scale;
        let corner = self.frame(artwork.page).min.to_vector();
        let moved = self.turning().then_scale(scale, scale).then_translate(-corner);
        if !output.page_args().fit && !self.center {
            return Ok(moved);
        }
        let strokes = artwork.layers.iter().flat_map(|tinted| &tinted.layer.strokes);
        let points =
            strokes.flat_map(|stroke| stroke.points()).map(|&at| moved.transform_point(at));
        let Some(ink) = geom::bounds(points) else { return Ok(moved) };
        let paper = self.paper(artwork.page, output);
        Ok(if output.page_args().fit {
            moved.then(&geom::fit(ink, output.area(paper, FIT_MARGIN_MM)?))
        } else {
            moved.then_translate(paper.rect().center() - ink.center())
        })
    }
}

/// Ink off the paper is an error, and ink in a margin that was asked for is a warning.
pub(super) fn check_on_paper(
    sheets: &[Drawing],
    path: &Path,
    output: &Output,
    report: &mut Report,
) -> Result<()> {
    let corners = sheets.iter().filter_map(Drawing::bounds).flat_map(|ink| [ink.min, ink.max]);
    let (Some(ink), Some(&Drawing { page, .. })) = (geom::bounds(corners), sheets.first()) else {
        return Ok(());
    };
    if let Some(excess) = excess(ink, page.rect()) {
        let fits = |page: Page| ink.width() <= page.width && ink.height() <= page.height;
        let remedy = match (fits(page), fits(page.turned())) {
            (true, _) => "--center or --fit",
            (false, true) => "--rotate 90 --center, or --fit",
            (false, false) => "--fit, or a larger --paper",
        };
        bail!("{} runs off the paper ({page}) by {excess}; add {remedy}", files::name(path));
    }
    if let Some(margin) = output.page_args().margin
        && let Some(excess) = excess(ink, page.rect().inflate(-margin.mm(), -margin.mm()))
    {
        report.warnings.push(format!("the drawing runs into the margin by {excess}; add --fit"));
    }
    Ok(())
}

fn excess(ink: Rect, area: Rect) -> Option<String> {
    let sides = [
        (area.min.x - ink.min.x, "on the left"),
        (ink.max.x - area.max.x, "on the right"),
        (area.min.y - ink.min.y, "at the top"),
        (ink.max.y - area.max.y, "at the bottom"),
    ];
    let over = sides.iter().filter(|side| side.0 > SLACK_MM);
    let over: Vec<String> = over.map(|(mm, side)| format!("{mm:.1} mm {side}")).collect();
    (!over.is_empty()).then(|| over.join(" and "))
}
