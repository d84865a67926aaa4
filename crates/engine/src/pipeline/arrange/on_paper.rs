//! Refuses ink off the paper, and warns of ink in a margin that was asked for.

use penwalk_core::geom::Rect;
use penwalk_core::problem::{ErrorKind, Problem, Result, Warning, WarningKind, message};
use penwalk_core::sheet::{Page, Sheet};

use crate::pipeline::Layout;
use crate::pipeline::bounds::ink_bounds;

/// Ink may pass an edge by this much, since files round the size of their paper.
const SLACK_MM: f64 = 0.05;

pub(super) fn check(sheets: &[Sheet], name: &str, layout: &Layout) -> Result<Option<Warning>> {
    let (Some(ink), Some(&Sheet { page, .. })) = (ink_bounds(sheets), sheets.first()) else {
        return Ok(None);
    };
    let off_paper = format!("{name} runs off the paper ({page})");
    if let Some(error) = excess(ErrorKind::OffPaper, &off_paper, ink, page.rect()) {
        let fits = |page: Page| ink.width() <= page.width && ink.height() <= page.height;
        return Err(error.with_remedy(match (fits(page), fits(page.turned())) {
            (true, _) => message!("add [center] or [fit]"),
            (false, true) => message!("add [rotate 90] [center], or [fit]"),
            (false, false) => message!("add [fit], or a larger [paper]"),
        }));
    }
    // An offset is meant to use the margin.
    let margin = layout.margin.filter(|_| layout.offset.is_none() && layout.tile.is_none());
    let warning: Option<Warning> = margin.and_then(|margin| {
        let inside = page.inside(margin.mm());
        excess(WarningKind::InMargin, "the drawing runs into the margin", ink, inside)
    });
    Ok(warning.map(|warning| warning.with_remedy(message!("add [fit]"))))
}

/// Says by how much `ink` passes each side of `area`, if it does.
fn excess<Kind: Copy>(kind: Kind, what: &str, ink: Rect, area: Rect) -> Option<Problem<Kind>> {
    let mut sides = vec![
        (area.min.x - ink.min.x, "on the left", "left_mm"),
        (ink.max.x - area.max.x, "on the right", "right_mm"),
        (area.min.y - ink.min.y, "at the top", "top_mm"),
        (ink.max.y - area.max.y, "at the bottom", "bottom_mm"),
    ];
    sides.retain(|side| side.0 > SLACK_MM);
    let over = Vec::from_iter(sides.iter().map(|(mm, side, _)| format!("{mm:.1} mm {side}")));
    let problem = Problem::new(kind, format!("{what} by {}", over.join(" and ")));
    let numbered = sides.iter().fold(problem, |problem, side| problem.with_number(side.2, side.0));
    (!sides.is_empty()).then_some(numbered)
}
