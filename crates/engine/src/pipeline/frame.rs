//! What a drawing is made for: the paper, the pens and the machine.

use penwalk_core::geom::{Length, Rect};
use penwalk_core::motion::Model;
use penwalk_core::problem::{Result, message};
use penwalk_core::sheet::Page;
use penwalk_machine::device::{Placement, Profile};

use super::{Layers, Layout};
use crate::request::usage;

pub(super) struct Frame<'a> {
    pub(super) layout: &'a Layout,
    /// The user's pens, and the layers that they are to draw.
    pub(super) layers: &'a Layers,
    /// The paper, unless the layout names one.
    pub(super) usual_page: Page,
    pub(super) profile: Option<&'a Profile>,
    pub(super) pen_width_mm: f64,
}

impl Frame<'_> {
    /// The page that the request or the defaults ask for, else A4.
    pub(super) fn page(&self) -> Page {
        let page = self.layout.paper.unwrap_or(self.usual_page);
        if self.layout.landscape { page.landscape() } else { page }
    }

    /// The part of `page` that lies inside the margin and that the pen can reach.
    pub(super) fn area(&self, page: Page, usual_margin_mm: f64) -> Result<Rect> {
        // The ink must lie there once it has been mirrored.
        let mirroring = self.layout.mirroring(page);
        if let Some(area) = self.layout.area {
            return Ok(mirroring.outer_transformed_box(&area.rect()));
        }
        let margin = self.layout.margin.map_or(usual_margin_mm, Length::mm);
        // A poster's sheets are within reach, whatever its own size.
        let profile = self.profile.filter(|_| self.layout.tile.is_none());
        let area = drawable_area(page, margin, profile)?;
        Ok(mirroring.outer_transformed_box(&area))
    }

    pub(super) fn model(&self) -> Model {
        Profile::model_or_typical(self.profile)
    }
}

pub(super) fn drawable_area(page: Page, margin_mm: f64, profile: Option<&Profile>) -> Result<Rect> {
    let inside = page.inside(margin_mm);
    let reach = profile.map_or(inside, |profile| Placement::new(profile, page).reach_on_page());
    inside.intersection(&reach).filter(|_| margin_mm >= 0.0).ok_or_else(|| {
        let cause = format!("a margin of {margin_mm} mm leaves no room on {page}");
        usage(cause, message!("give a smaller [margin]"))
    })
}
