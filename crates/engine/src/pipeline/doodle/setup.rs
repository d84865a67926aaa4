//! Where and how a doodle is drawn.

use penwalk_art::walker::Figure;
use penwalk_art::walker::style::{Style, Touch};
use penwalk_core::geom::{Rect, Transform};
use penwalk_core::problem::{Result, message};
use penwalk_core::sheet::{Layer, Page, Sheet};

use crate::pipeline::frame::Frame;
use crate::pipeline::report::Reporter;
use crate::request::{DoodleSettings, MAX_PENS, usage};

const MARGIN_MM: f64 = 15.0;

pub(super) struct DoodleSetup<'a> {
    pub(super) settings: &'a DoodleSettings,
    pub(super) report: &'a Reporter<'a>,
    pub(super) page: Page,
    pub(super) area: Rect,
    pub(super) style: Style,
}

impl<'a> DoodleSetup<'a> {
    pub(super) fn new(
        settings: &'a DoodleSettings,
        frame: &Frame,
        report: &'a Reporter,
    ) -> Result<Self> {
        let for_hatching = u32::from(settings.style.contains(&Touch::Checker));
        let colors = settings.colors.len() as u32;
        let pens = settings.pens.unwrap_or(colors.saturating_sub(for_hatching).clamp(1, MAX_PENS));
        if colors > pens + for_hatching {
            let cause =
                message!("[colors] names {} colors for only {} pens", colors, pens + for_hatching);
            return Err(usage(cause, "name fewer"));
        }
        let (touches, colors) = (settings.style.clone(), settings.colors.clone());
        let style = Style { touches, pens, colors, pen_width_mm: frame.pen_width_mm };
        let page = frame.page();
        Ok(Self { settings, report, page, area: frame.area(page, MARGIN_MM)?, style })
    }

    pub(super) fn draw(&self, figure: &Figure, placement: &Transform) -> Result<Sheet> {
        Ok(self.sheet(self.style.draw(figure, placement)?))
    }

    pub(super) fn sheet(&self, mut layers: Vec<Layer>) -> Sheet {
        layers.retain(|layer| !layer.strokes.is_empty());
        Sheet { page: self.page, layers }
    }
}
