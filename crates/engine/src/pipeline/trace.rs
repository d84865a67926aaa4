//! A scanned or photographed drawing: placed as a photograph is, and then given pens as a file is.

use penwalk_art::trace::{self, Scan};
use penwalk_core::geom::{Length, rounded};
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, message};
use penwalk_core::sheet::Color;
use serde::Serialize;

use super::bounds::sides;
use super::frame::Frame;
use super::layered::{painted, pens};
use super::report::{Reporter, Stage};
use super::source::{Draw, Drawn};
use super::{Details, picture};
use crate::request::{Reading, TraceSettings};

/// A picture that was traced.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TraceDetails {
    /// The least and greatest x and y on the page of all of the picture that is not trimmed off.
    pub picture_mm: [f64; 4],
    /// How many center lines were found.
    pub center_lines: usize,
    /// How many outlines the solid areas have.
    pub outlines: usize,
    /// How many small or pale marks were taken for dirt.
    pub specks: usize,
    /// Ink that is wider than this was taken as a solid area.
    pub widest_line_mm: f64,
}

pub(super) struct Trace<'a> {
    pub(super) settings: &'a TraceSettings,
    pub(super) reading: &'a Reading,
}

impl Draw for Trace<'_> {
    fn draw(&self, frame: &Frame, report: &Reporter) -> Result<Drawn> {
        let (settings, raster) =
            (self.settings, &picture::decode(&self.settings.file).map_err(toward_plot)?);
        let cannot_trace =
            |error: Error| error.within(format!("cannot trace {}", settings.file.name()));
        let part = settings.trim.unwrap_or_default().of(raster.size());
        let (page, place) = picture::place(part, settings.keep_page, frame)?;
        let (faintest, widest_line_mm) =
            (settings.faintest(), settings.widest_line.map(Length::mm));
        let scan = Scan { raster, part, frame: place, faintest, widest_line_mm };
        let found = report
            .during(Stage::Tracing, |monitor| trace::trace(&scan, monitor))
            .map_err(cannot_trace)?;
        let details = TraceDetails {
            picture_mm: sides(frame.layout.movement(page).outer_transformed_box(&place)),
            center_lines: found.lines.len(),
            outlines: found.solids.iter().map(|solid| solid.1.len()).sum(),
            specks: found.specks,
            widest_line_mm: rounded(found.widest_line_mm),
        };
        if details.center_lines + details.outlines == 0 {
            let error = Error::new(ErrorKind::NothingToDraw, "no lines stand out from its paper");
            return Err(cannot_trace(
                error.with_remedy(message!("lower [faintest], or take it again in better light")),
            ));
        }
        if found.has_surroundings {
            let cause =
                "the picture's dark border is taken for what the paper lies on, and is left out";
            report.warn(
                Warning::new(WarningKind::NotDrawn, cause)
                    .with_remedy(message!("[trim] cuts it off")),
            );
        }
        let document = penwalk_import::scan(&found, page)?;
        let drawing =
            painted::lines(&document, self.reading, frame, report).map_err(cannot_trace)?;
        let (_, sheets) = pens::choose(drawing, frame, report)?;
        let paper_color = frame.layers.pens.is_empty().then_some(Color::WHITE);
        let drawn = Drawn::new(settings.file.title(), sheets);
        Ok(Drawn { details: Details::Trace(details), whole: Some(place), paper_color, ..drawn })
    }
}

/// A drawing that is no picture can be a photograph's shape, but here it needs no tracing.
fn toward_plot(error: Error) -> Error {
    match error.remedy().is_some_and(|remedy| remedy.mentions("shape")) {
        true => error.with_remedy(message!(
            "give an SVG, PDF or DXF file to <plot>, and export a scan as PNG"
        )),
        false => error,
    }
}
