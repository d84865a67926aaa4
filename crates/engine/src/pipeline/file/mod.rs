//! A drawing from a file: read, put on the paper, and shared out among pens.

mod details;
mod page;
mod read;

pub use details::FileDetails;

use penwalk_core::geom::Transform;
use penwalk_core::problem::Result;
use penwalk_core::sheet::Color;

use super::frame::Frame;
use super::layered::{LayerInfo, Layered, pens, placing};
use super::report::Reporter;
use super::source::{Draw, Drawn};
use super::{Details, Input};
use crate::request::Reading;

pub(super) struct File<'a> {
    pub(super) input: &'a Input,
    pub(super) reading: &'a Reading,
}

impl Draw for File<'_> {
    fn draw(&self, frame: &Frame, report: &Reporter) -> Result<Drawn> {
        let (drawing, details) = self.placed(frame, report)?;
        let whole = placing::ink_under(&drawing, &Transform::identity());
        let has_chosen_pens = drawing.names_pens || !frame.layers.pens.is_empty();
        let (page_numbers, sheets) = pens::choose(drawing, frame, report)?;
        // White lines among a file's others are seldom meant for a pen, unless the user has one.
        let mut inks = sheets.iter().flat_map(|sheet| &sheet.layers).map(|layer| layer.color);
        let is_for_white_paper = !has_chosen_pens && !inks.all(Color::is_white_ink);
        let paper_color = details.paper.or(is_for_white_paper.then_some(Color::WHITE));
        let (details, foreign_name) = (Details::File(details), Some(self.input.name()));
        let drawn = Drawn::new(self.input.title(), sheets);
        Ok(Drawn { page_numbers, paper_color, details, whole, foreign_name, ..drawn })
    }
}

impl File<'_> {
    pub(super) fn layers(&self, frame: &Frame, report: &Reporter) -> Result<Vec<LayerInfo>> {
        pens::list(self.placed(frame, report)?.0, frame.layers, report)
    }

    fn placed(&self, frame: &Frame, report: &Reporter) -> Result<(Layered, FileDetails)> {
        let (mut drawing, details) = self.read(frame, report)?;
        report.cancel.check()?;
        let fitted_scale = placing::place(&mut drawing, frame, report)?;
        Ok((drawing, FileDetails { fitted_scale, ..details }))
    }
}
