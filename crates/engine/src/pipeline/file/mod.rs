//! A drawing from a file: read, put on the paper, and shared out among pens.

mod details;
mod page;
mod read;

pub use details::FileDetails;

use penwalk_core::geom::Transform;
use penwalk_core::problem::Result;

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
        let sheets = pens::choose(drawing, frame, report)?;
        let (details, foreign_name) = (Details::File(details), Some(self.input.name()));
        Ok(Drawn { details, whole, foreign_name, ..Drawn::new(self.input.title(), sheets) })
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
