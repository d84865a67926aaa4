//! Reads a file, whichever kind it is.

use anyhow::{Context, Result};
use penwalk_art::fill::FillKind;
use penwalk_core::geom::{self, Length};
use penwalk_core::problem::{Error, ErrorKind, OrKind, Warning, WarningKind, message};
use penwalk_core::sheet::font::Font;
use penwalk_core::sheet::pens::SourceLayer;
use penwalk_core::sheet::{Layer, Stroke};
use penwalk_import as import;
use penwalk_import::plot_file::{self, Language};
use penwalk_import::scene::{Filling, Traced, Tracing};
use penwalk_import::svg::Svg;

use super::artwork::{Artwork, FileDetails};
use super::by_layer::pairs;
use super::layout;
use crate::pipeline::Input;
use crate::pipeline::work::{Stage, Work};

pub(super) fn read(input: &Input, work: &Work) -> Result<Artwork, Error> {
    let font = chosen_font(work)?;
    let read = |bytes| {
        let bytes = import::unpack(bytes)?;
        if import::is_markup(&bytes) {
            return svg(&Svg::parse(bytes, work.request.reading.dpi, font)?, work);
        }
        let language = plot_file::detect(&bytes, &input.extension())
            .context("it is not SVG, HP-GL or G-code; export the drawing as SVG")?;
        plot_file(&bytes, language, work)
    };
    let artwork = read(input.read()?).with_context(|| format!("cannot plot {}", input.name()));
    artwork.or_kind(ErrorKind::BadDrawing)
}

fn svg(svg: &Svg, work: &Work) -> Result<Artwork> {
    let (reading, by_color) = (&work.request.reading, work.request.layers.by_color);
    let filling = filling(work);
    let trace = |scale, filling: Option<Filling>, progress: &(dyn Fn(f64) + Sync)| -> Result<_> {
        let tracing = Tracing { scale, filling, hides: reading.remove_hidden, by_color };
        let Traced { layers, fills, warnings } = svg.trace(&tracing, progress, work.cancel)?;
        let details = FileDetails {
            fills,
            hatch_spacing_mm: tracing.filling.map(|filling| filling.spacing_mm),
            fills_by_tone: !reading.fill.is_empty(),
            fills_hide: tracing.hides || !reading.fill.is_empty(),
            ..FileDetails::default()
        };
        Ok((Artwork { page: svg.page(), scale, layers, names_pens: false, details }, warnings))
    };
    let mut scale = layout::least_scale(svg.page(), work)?;
    // How much a fit enlarges depends on where the ink is, which takes a trial to learn.
    if work.request.layout.fit && (svg.has_curves() || reading.shades()) {
        let (rough, _) = trace(scale, filling.as_ref().map(Filling::rough), &|_| {})?;
        scale = layout::final_scale(&rough, work)?;
    }
    let (mut artwork, warnings) = trace(scale, filling, &work.progress(Stage::Tracing))?;
    if reading.shades() {
        // Previews should show how dense the hatching will be.
        artwork.layers.iter_mut().for_each(|source| source.layer.width_mm = work.pen_width_mm());
    }
    work.warn_all(warnings);
    Ok(artwork)
}

fn plot_file(bytes: &[u8], language: Language, work: &Work) -> Result<Artwork> {
    let reading = &work.request.reading;
    let options = plot_file::Options {
        hpgl_units_per_mm: work.hpgl_units_per_mm(),
        pen: reading.pen_rule()?,
    };
    let file = plot_file::read(bytes, language, &options)?;
    work.warn_all(file.warnings);
    if reading.shades() || reading.font.is_some() || reading.remove_hidden || reading.dpi.is_some()
    {
        let cause =
            message!("[fill], [font], [hatch], [remove_hidden] and [dpi] apply only to SVG files");
        work.warn(Warning::new(WarningKind::IdleSetting, cause));
    }
    let points = file.layers.iter().flat_map(|layer| &layer.strokes).flatten();
    let ink = geom::bounds(points.copied()).unwrap_or_default();
    let (page, to_page) = work.page_for_plot_file(bytes, language == Language::Hpgl, ink);
    let layers = file.layers.into_iter().map(|layer| {
        let strokes = layer.strokes.into_iter().filter_map(|points| {
            Stroke::new(points.into_iter().map(|at| to_page.transform_point(at)).collect())
        });
        let on_page = Layer::new(&layer.name, layer.pen, layer.color, strokes.collect());
        SourceLayer::on_sheet(layer.page, on_page)
    });
    let details = FileDetails { pen_lift: file.pen_lift, ..FileDetails::default() };
    Ok(Artwork { page, scale: 1.0, layers: layers.collect(), names_pens: true, details })
}

/// The font for all text, if one is chosen.
fn chosen_font(work: &Work) -> Result<Option<Font>, Error> {
    let reading = &work.request.reading;
    let named = reading.named_font();
    let Some(file) = reading.font.as_ref().filter(|_| named.is_none()) else { return Ok(named) };
    let font = import::svg::read_font(file.read()?).or_kind(ErrorKind::BadDrawing);
    font.map(Some)
        .map_err(|error| error.within(format_args!("cannot use {} as a font", file.name())))
}

/// `None` if fills are only outlined.
fn filling(work: &Work) -> Option<Filling> {
    let reading = &work.request.reading;
    let kinds = pairs(&reading.fill);
    let has_no_angle =
        |(_, kind): &(_, FillKind)| !matches!(kind, FillKind::Hatch | FillKind::Cross);
    if !kinds.is_empty() && kinds.iter().all(has_no_angle) && !reading.hatch_angle.is_empty() {
        let cause = message!("[hatch_angle] turns only [fill hatch] and [fill cross]");
        work.warn(Warning::new(WarningKind::IdleSetting, cause));
    }
    reading.shades().then(|| Filling {
        kinds,
        angles: pairs(&reading.hatch_angle),
        turn_degrees: layout::degrees(work),
        pen_width_mm: work.pen_width_mm(),
        spacing_mm: reading.hatch_spacing.map_or(work.pen_width_mm(), Length::mm),
        // They have been checked.
        pens: work.request.layers.pens.iter().filter_map(|pen| pen.parse().ok()).collect(),
    })
}
