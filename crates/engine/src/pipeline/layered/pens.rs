//! Lists a drawing's layers, chooses among them, and gives them pens.

use std::collections::{BTreeMap, BTreeSet};

use penwalk_core::geom::rounded;
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, message};
use penwalk_core::sheet::pens::{self, SourceLayer};
use penwalk_core::sheet::{Color, Layer, Sheet};
use serde::Serialize;

use super::{Layered, codes};
use crate::pipeline::frame::Frame;
use crate::pipeline::report::Reporter;
use crate::pipeline::{Layers, left_out};

/// No common carousel holds more.
const MANY_PENS: u32 = 8;
const MAX_NAMES_IN_A_MESSAGE: usize = 12;

/// One of a file's layers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LayerInfo {
    /// Its place in the file, counted from 1.
    pub number: usize,
    /// Its own name, or else its color's.
    pub name: String,
    /// What to give `layer` or `skip_layer`, to mean this layer and no other.
    pub key: String,
    /// Whether it is drawn only if it is picked, since its name starts with %.
    pub is_notes: bool,
    /// The color with the longest lines.
    pub color: Color,
    /// Whether it has lines of other colors too.
    pub has_other_colors: bool,
    /// How many lines it has.
    pub strokes: usize,
    /// How long they are together.
    pub pen_down_mm: f64,
    /// The pens that would draw it. There are none if it is not picked.
    pub pens: Vec<PenShare>,
}

/// What one pen draws of a layer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PenShare {
    /// The pen's number, counted from 1.
    pub pen: u32,
    /// What the user calls it, or else the layer's name.
    pub name: String,
    /// How many lines it draws.
    pub strokes: usize,
    /// How long they are together.
    pub pen_down_mm: f64,
}

/// Gives the numbers of the pages that have ink, and a sheet for each.
pub(in crate::pipeline) fn choose(
    drawing: Layered,
    frame: &Frame,
    report: &Reporter,
) -> Result<(Vec<usize>, Vec<Sheet>)> {
    let Layered { noun, page, mut layers, names_pens, .. } = drawing;
    let mut choices = frame.layers.choices()?;
    choices.notes = codes::skipped_notes(&layers, &choices.picked, report);
    let drawn = layers.iter().filter(|source| !source.is_notes);
    let mut pages = BTreeSet::from_iter(drawn.map(|source| source.sheet));
    let known = format!("the {noun} has {}", names(layers.iter()));
    choices.pick(&mut layers).map_err(|error| error.with_remedy(&*known))?;
    if layers.is_empty() {
        let cause = match choices.skipped.is_empty() {
            true => "only notes are left to draw".into(),
            false => message!("[skip_layer] leaves nothing to draw"),
        };
        return Err(Error::new(ErrorKind::NothingToDraw, cause).with_remedy(known));
    }
    layers
        .iter_mut()
        .for_each(|source| codes::suit_to_plotter(&mut source.layer, frame.profile, report));
    if !names_pens {
        pens::renumber(&mut layers);
    }
    if choices.pens.is_empty() {
        warn_of_colors(&layers, names_pens, report);
    }
    let mut sheets: BTreeMap<usize, Vec<SourceLayer>> = BTreeMap::new();
    layers.into_iter().for_each(|source| sheets.entry(source.sheet).or_default().push(source));
    pages.extend(sheets.keys());
    let kept = (1..).zip(&pages).filter(|(_, index)| sheets.contains_key(index));
    report.warn_all(left_out::warning(pages.len(), kept.map(|(number, _): (usize, _)| number)));
    let sheet = |(index, layers)| (index + 1, Sheet { page, layers: choices.share_out(layers) });
    Ok(sheets.into_iter().map(sheet).unzip())
}

/// The names of the layers that are not plotted, and the colors that are skipped.
pub(super) fn left_out(drawing: &Layered, wanted: &Layers) -> Result<Vec<String>> {
    let sample = |source: &SourceLayer| {
        let Layer { name, pen, color, strokes, .. } = &source.layer;
        SourceLayer::on_sheet(source.sheet, Layer::new(name, *pen, *color, strokes[..1].into()))
    };
    let mut kept = Vec::from_iter(drawing.layers.iter().map(sample));
    // A name that is unknown is refused later.
    wanted.choices()?.pick(&mut kept).ok();
    let kept = BTreeSet::from_iter(kept.iter().map(|source| &source.layer.name));
    let layers = drawing.layers.iter().filter(|it| !it.is_notes && !kept.contains(&it.layer.name));
    let colors =
        wanted.skip_layer.iter().filter_map(|name| Some(name.parse::<Color>().ok()?.to_string()));
    Ok(layers.map(|source| source.layer.name.clone()).chain(colors).collect())
}

fn warn_of_colors(layers: &[SourceLayer], names_pens: bool, report: &Reporter) {
    let warn =
        |cause, remedy| report.warn(Warning::new(WarningKind::Pens, cause).with_remedy(remedy));
    let mixed = names(layers.iter().filter(|source| source.has_several_colors()));
    if !mixed.is_empty() {
        let remedy = message!("to part them, add [by_color] or [pens]");
        warn(format!("one pen draws all the colors in {mixed}"), remedy);
    }
    let pens = layers.iter().map(|source| source.layer.pen).max().unwrap_or(0);
    if pens > MANY_PENS && !names_pens {
        let remedy = message!("to use fewer, name yours, as in [pens black,red,blue]");
        warn(format!("the drawing takes {pens} pens"), remedy);
    }
}

fn names<'a>(mut layers: impl Iterator<Item = &'a SourceLayer>) -> String {
    let listed = layers.by_ref().take(MAX_NAMES_IN_A_MESSAGE);
    let listed = Vec::from_iter(listed.map(|source| format!("{:?}", source.layer.name))).join(", ");
    match layers.count() {
        0 => listed,
        more => format!("{listed} and {more} more"),
    }
}

pub(in crate::pipeline) fn list(
    drawing: Layered,
    wanted: &Layers,
    report: &Reporter,
) -> Result<Vec<LayerInfo>> {
    let Layered { mut layers, names_pens, .. } = drawing;
    let info = |((number, source), key): ((usize, &SourceLayer), String)| LayerInfo {
        number,
        key,
        is_notes: source.is_notes,
        name: source.layer.name.clone(),
        color: source.layer.color,
        has_other_colors: source.has_several_colors(),
        strokes: source.layer.strokes.len(),
        pen_down_mm: rounded(source.layer.length()),
        pens: Vec::new(),
    };
    let mut list = Vec::from_iter((1..).zip(&layers).zip(pens::keys(&layers)).map(info));
    let mut choices = wanted.choices()?;
    choices.notes = codes::skipped_notes(&layers, &choices.picked, report);
    // The list is what someone who has mistyped a layer's name needs.
    choices.pick(&mut layers).ok();
    if !names_pens {
        pens::renumber(&mut layers);
    }
    for source in layers {
        let info = &mut list[source.number - 1];
        info.pens.extend(choices.share_out(vec![source]).into_iter().map(|layer| PenShare {
            pen: layer.pen,
            strokes: layer.strokes.len(),
            pen_down_mm: rounded(layer.length()),
            name: layer.name,
        }));
    }
    Ok(list)
}
