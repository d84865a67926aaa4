//! Reads a file, whichever kind it is.

use penwalk_art::fill::FillKind;
use penwalk_core::geom::{self, Length};
use penwalk_core::monitor::Monitor;
use penwalk_core::problem::{Error, Result, Warning, WarningKind, message};
use penwalk_core::sheet::font::Font;
use penwalk_core::sheet::pens::SourceLayer;
use penwalk_core::sheet::{Layer, Stroke};
use penwalk_import::plot_file::{PlotFile, PlotLanguage, PlotOptions};
use penwalk_import::scene::{Document, Filling, Traced, Tracing};
use penwalk_import::{self as import, FileContents, ReadOptions};

use super::{File, FileDetails, Reading, page};
use crate::pipeline::frame::Frame;
use crate::pipeline::layered::{Layered, placing};
use crate::pipeline::report::{Reporter, Stage};
use crate::request::pairs;

type Read = (Layered, FileDetails);

impl File<'_> {
    pub(super) fn read(&self, frame: &Frame, report: &Reporter) -> Result<Read> {
        let &Self { input, reading } = self;
        let hpgl_units_per_mm = page::hpgl_units_per_mm(frame.profile);
        let plot = PlotOptions { hpgl_units_per_mm, pen: reading.pen_rule()? };
        let options = ReadOptions { dpi: reading.dpi, font: chosen_font(reading)?, plot };
        let cannot_plot = |error: Error| error.within(format!("cannot plot {}", input.name()));
        match import::read(input.read()?, &input.extension(), &options).map_err(cannot_plot)? {
            FileContents::Picture(document, format) => {
                let (drawing, details) =
                    self.trace(&document, frame, report).map_err(cannot_plot)?;
                Ok((drawing, FileDetails { format, ..details }))
            }
            FileContents::Moves(mut file, language, bytes) => {
                report.warn_all(file.warnings.drain(..));
                let has_options = options.font.is_some() || options.dpi.is_some();
                if has_options || reading.shades() || reading.remove_hidden {
                    let cause = message!(
                        "[fill], [font], [hatch], [remove_hidden] and [dpi] apply only to SVG files"
                    );
                    report.warn(Warning::new(WarningKind::IdleSetting, cause));
                }
                let (format, pen_lift) = (language.name(), file.pen_lift.take());
                let details =
                    FileDetails { format, pen_lift, has_no_page: true, ..FileDetails::default() };
                Ok((on_a_page(*file, language, &bytes, frame), details))
            }
        }
    }

    fn trace(&self, document: &Document, frame: &Frame, report: &Reporter) -> Result<Read> {
        let (reading, page) = (self.reading, document.page());
        let filling = filling(reading, frame, report);
        let trace = |scale, filling: Option<Filling>, monitor: Monitor| -> Result<_> {
            let (hides, by_color) = (reading.remove_hidden, frame.layers.by_color);
            let tracing = Tracing { scale, filling, hides, by_color };
            let Traced { layers, fills, names_pens, paper, warnings } =
                document.trace(&tracing, monitor)?;
            Ok((Layered { noun: "file", page, scale, layers, names_pens }, fills, paper, warnings))
        };
        let mut scale = placing::least_scale(page, frame)?;
        // How much a fit enlarges depends on where the ink is, which takes a trial to learn.
        if frame.layout.is_fitted() && (document.has_curves() || reading.shades()) {
            let rough = filling.as_ref().map(Filling::rough);
            let (trial, ..) = trace(scale, rough, Monitor::silent(report.cancel))?;
            scale = placing::final_scale(&trial, frame)?;
        }
        let details = FileDetails {
            hatch_spacing_mm: filling.as_ref().map(|filling| filling.spacing_mm),
            fills_by_tone: !reading.fill.is_empty(),
            fills_hide: reading.remove_hidden || !reading.fill.is_empty(),
            ..FileDetails::default()
        };
        let (mut drawing, fills, paper, warnings) =
            report.during(Stage::Tracing, |monitor| trace(scale, filling, monitor))?;
        if reading.shades() {
            // Previews should show how dense the hatching will be.
            drawing.layers.iter_mut().for_each(|source| source.layer.width_mm = frame.pen_width_mm);
        }
        report.warn_all(warnings);
        Ok((drawing, FileDetails { fills, paper, ..details }))
    }
}

fn on_a_page(file: PlotFile, language: PlotLanguage, bytes: &[u8], frame: &Frame) -> Layered {
    let points = file.layers.iter().flat_map(|layer| &layer.strokes).flatten();
    let ink = geom::bounds(points.copied()).unwrap_or_default();
    let (page, to_page) = page::find(bytes, language == PlotLanguage::Hpgl, ink, frame);
    let layers = file.layers.into_iter().map(|layer| {
        let strokes = layer.strokes.into_iter().filter_map(|points| {
            Stroke::new(points.into_iter().map(|at| to_page.transform_point(at)).collect())
        });
        let on_page = Layer::new(&layer.name, layer.pen, layer.color, strokes.collect());
        SourceLayer::on_sheet(layer.page, on_page)
    });
    Layered { noun: "file", page, scale: 1.0, layers: layers.collect(), names_pens: true }
}

/// The font for all text, if one is chosen.
fn chosen_font(reading: &Reading) -> Result<Option<Font>> {
    let named = reading.named_font();
    let Some(file) = reading.font.as_ref().filter(|_| named.is_none()) else { return Ok(named) };
    let font = import::read_font(file.read()?).map(Some);
    font.map_err(|error| error.within(format_args!("cannot use {} as a font", file.name())))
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
