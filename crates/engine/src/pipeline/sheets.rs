//! A program's own sheets.

use std::ops::RangeInclusive;

use penwalk_core::geom::{FARTHEST_MM, rounded};
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind};
use penwalk_core::sheet::pens::SourceLayer;
use penwalk_core::sheet::{Control, Layer, Sheet, Stroke};
use penwalk_machine::device::Profile;

use super::Layers;
use super::frame::Frame;
use super::layered::{Layered, pens, placing};
use super::report::Reporter;
use super::source::{Draw, Drawn};
use crate::request::usage;

const TITLE: &str = "A program's drawing";

impl Draw for Vec<Sheet> {
    fn draw(&self, frame: &Frame, report: &Reporter) -> Result<Drawn> {
        let mut layers = Vec::new();
        for (index, sheet) in self.iter().enumerate() {
            for layer in &sheet.layers {
                let suits = frame.profile.map_or(Ok(()), |it| check_control(layer.control, it));
                suits.map_err(|error| error.within(place(index, layer)))?;
                // A transform may have made points repeat, which no later step expects.
                let strokes = layer.strokes.iter().filter_map(|it| Stroke::new(it.points().into()));
                let own = Layer { name: layer.name.clone(), strokes: strokes.collect(), ..*layer };
                let mut source = SourceLayer::on_sheet(index, own);
                source.is_notes = false;
                layers.push(source);
            }
        }
        // A program has chosen its paper, so a fit keeps to it.
        let page = self.first().map_or(frame.usual_page, |sheet| sheet.page);
        let frame = &Frame { usual_page: page, ..*frame };
        let mut drawing = Layered { noun: "drawing", page, scale: 1.0, layers, names_pens: true };
        placing::place(&mut drawing, frame, report)?;
        let Layers { layer, skip_layer, layer_speed, pens, .. } = frame.layers;
        let is_as_given = layer.len() + skip_layer.len() + layer_speed.len() + pens.len() == 0;
        let is_blank = self.iter().all(|sheet| sheet.strokes().next().is_none());
        if is_blank {
            report.warn(Warning::new(WarningKind::NotDrawn, "the drawing has no lines"));
        }
        let (page_numbers, sheets) = if is_as_given || is_blank {
            let mut sheets = vec![Sheet::new(drawing.page); self.len()];
            drawing.layers.into_iter().for_each(|it| sheets[it.sheet].layers.push(it.layer));
            (Vec::new(), sheets)
        } else {
            pens::choose(drawing, frame, report)?
        };
        let foreign_name = Some("the drawing".into());
        Ok(Drawn { page_numbers, foreign_name, ..Drawn::new(TITLE, sheets) })
    }
}

/// Refuses values that make no sense, whatever the device.
pub(super) fn check(sheets: &[Sheet]) -> Result<()> {
    let none = || Error::new(ErrorKind::NothingToDraw, "there is no sheet");
    let page = sheets.first().ok_or_else(none)?.page;
    in_range("the page's width", page.width, 0.001..=FARTHEST_MM, "mm")?;
    in_range("the page's height", page.height, 0.001..=FARTHEST_MM, "mm")?;
    // A page that was read from a file is off in its last digits.
    if sheets.iter().any(|it| it.page.size_mm().map(rounded) != page.size_mm().map(rounded)) {
        return Err(usage("the sheets differ in size", "plot each size by itself"));
    }
    for (index, sheet) in sheets.iter().enumerate() {
        for layer in &sheet.layers {
            check_layer(layer).map_err(|error| error.within(place(index, layer)))?;
        }
    }
    Ok(())
}

fn check_layer(layer: &Layer) -> Result<()> {
    if layer.pen == 0 {
        return Err(usage("its pen is 0", "pens are counted from 1"));
    }
    in_range("its width", layer.width_mm, 0.001..=100.0, "mm")?;
    layer.speed.map_or(Ok(()), |speed| in_range("its speed", speed, 0.1..=10_000.0, "mm/s"))?;
    in_range("its wait", layer.control.wait_seconds, 0.0..=1e7, "seconds")?;
    layer.strokes.iter().try_for_each(Stroke::check)
}

fn check_control(control: Control, profile: &Profile) -> Result<()> {
    if control.wait_seconds > 0.0 && !profile.abilities().can_wait {
        return Err(usage(format!("the {} cannot wait", profile.name), "leave the wait out"));
    }
    let Some(height) = control.pen_down else { return Ok(()) };
    let outcome = profile.clone().set_pen_heights(None, Some(height));
    outcome.map_err(|reason| usage(format!("its pen's height is {height}"), reason))
}

fn in_range(what: &str, value: f64, range: RangeInclusive<f64>, unit: &str) -> Result<()> {
    let remedy = || format!("it must be from {} to {} {unit}", range.start(), range.end());
    if range.contains(&value) { Ok(()) } else { Err(usage(format!("{what} is {value}"), remedy())) }
}

fn place(index: usize, layer: &Layer) -> String {
    format!("the layer {:?} of sheet {}", layer.name, index + 1)
}
