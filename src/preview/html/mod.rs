//! One self-contained page that plays the plot.

mod track;

use std::io::{self, Write};

use serde_json::{Value, json};

use super::escape_markup;
use crate::drawing::Drawing;
use crate::geom::Rect;
use crate::motion::{Model, Totals};

/// Each `{{name}}` in it is filled in by [`write`].
const MARKUP: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
/// Each module comes after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("script/format.js"),
    include_str!("script/track.js"),
    include_str!("script/player.js"),
    include_str!("script/view.js"),
    include_str!("script/ink.js"),
    include_str!("script/stage.js"),
    include_str!("script/panels.js"),
    include_str!("script/input.js"),
    include_str!("script/main.js"),
];

/// What the page shows.
pub(crate) struct Playback<'a> {
    pub(crate) title: &'a str,
    pub(crate) sheets: &'a [Drawing],
    pub(crate) model: &'a Model,
    /// The device's name and the part of the page that its pen reaches.
    pub(crate) device: Option<(&'a str, Rect)>,
    pub(crate) before_optimizing: Totals,
    pub(crate) warnings: &'a [String],
    /// Whether the switch for travel is on at first.
    pub(crate) show_travel: bool,
}

pub(crate) fn write(playback: &Playback<'_>, out: &mut dyn Write) -> io::Result<()> {
    for piece in MARKUP.split("{{") {
        let (slot, markup) = piece.split_once("}}").unwrap_or(("", piece));
        match slot {
            "title" => out.write_all(escape_markup(playback.title).as_bytes())?,
            "style" => out.write_all(STYLE.as_bytes())?,
            // Inside a script element only `<` means anything to HTML.
            "plot" => {
                out.write_all(describe(playback).to_string().replace('<', r"\u003c").as_bytes())?
            }
            "track" => track::write(playback.sheets, playback.model, out)?,
            "script" => write_script(out)?,
            _ => {}
        }
        out.write_all(markup.as_bytes())?;
    }
    Ok(())
}

/// Joins the modules into one, which has no need of their imports.
fn write_script(out: &mut dyn Write) -> io::Result<()> {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).try_for_each(|line| writeln!(out, "{line}"))
}

/// Everything but the points. `Plot` in `script/track.js` is the type of this object.
fn describe(playback: &Playback<'_>) -> Value {
    let model = playback.model;
    let totals: Vec<_> = playback.sheets.iter().map(|sheet| sheet.layer_totals(model)).collect();
    let sheets = playback.sheets.iter().zip(&totals);
    json!({
        "sheets": sheets.map(|(sheet, totals)| describe_sheet(sheet, totals)).collect::<Value>(),
        "device": playback.device.map(|(name, reach)| json!({ "name": name, "reach": edges(reach) })),
        "lowerSeconds": model.lower_seconds,
        "raiseSeconds": model.raise_seconds,
        "before": describe_totals(&playback.before_optimizing),
        "after": describe_totals(&totals.into_iter().flatten().sum()),
        "warnings": playback.warnings,
        "showTravel": playback.show_travel,
    })
}

fn describe_sheet(sheet: &Drawing, totals: &[Totals]) -> Value {
    let paper = sheet.page.rect();
    let layers = sheet.layers.iter().zip(totals).map(|(layer, totals)| {
        json!({
            "name": layer.name,
            "pen": layer.pen,
            "color": layer.color.to_string(),
            "width": layer.width_mm,
            "points": layer.strokes.iter().map(|stroke| stroke.points().len()).sum::<usize>(),
            "seconds": totals.seconds(),
        })
    });
    let extent = sheet
        .bounds()
        .map_or(paper, |ink| Rect::new(paper.min.min(ink.min), paper.max.max(ink.max)));
    json!({
        "paperName": sheet.page.to_string(),
        "paper": edges(paper),
        "extent": edges(extent),
        "layers": layers.collect::<Value>(),
    })
}

fn describe_totals(totals: &Totals) -> Value {
    json!({
        "strokes": totals.strokes,
        "penDownMm": totals.pen_down_mm,
        "penUpMm": totals.pen_up_mm,
        "drawSeconds": totals.draw_seconds,
        "travelSeconds": totals.travel_seconds,
        "liftSeconds": totals.lift_seconds,
        "seconds": totals.seconds(),
    })
}

fn edges(rect: Rect) -> Value {
    json!({ "left": rect.min.x, "top": rect.min.y, "right": rect.max.x, "bottom": rect.max.y })
}
