//! Which layers are to be drawn, and with which pens.

use penwalk_core::problem::Error;
use penwalk_core::sheet::pens::LayerChoices;

use super::only_pen::OnlyPen;
use super::refusals::parsed;
use crate::declare::*;

/// Which of a file's layers to draw, and how. A layer is meant by its name, number or color.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(transform = group(Topic::Layers, SourceKind::DRAWINGS))]
#[non_exhaustive]
pub struct Layers {
    /// Plot only this layer, by name, number or color.
    ///
    /// Several are plotted in the order given.
    #[schemars(transform = text("Layers", "LAYER").repeated().common())]
    pub layer: Vec<String>,
    /// Leave out this layer, or all lines of this color.
    #[schemars(transform = text("Layers", "LAYER").repeated())]
    pub skip_layer: Vec<String>,
    /// Draw a layer or a pen at its own speed, in mm/s, as in red=20 or pen2=20.
    #[schemars(transform = number("Speeds of layers", Unit::Speed).written("LAYER=SPEED").by_layer()
        .range(0.1, 10_000)
        .not_on_page("the page has one speed, which can be changed at each pen"))]
    pub layer_speed: Vec<(String, f64)>,
    /// Your pens in order, as in black,red,#1848c0; lines get the nearest.
    #[schemars(transform = setting("Your pens", Form::Color).list().written("COLORS").common()
        .hint("Each line gets the nearest").on(SourceKind::DRAWINGS).on(SourceKind::PATTERNS).on([SourceKind::Trace]))]
    pub pens: Vec<String>,
    /// Plot only what this pen draws; it keeps its number and carousel slot.
    #[schemars(transform = text("Only one pen", "N|COLOR").hint("By its number or color")
        .on(SourceKind::DRAWN).rare())]
    pub only_pen: Option<OnlyPen>,
    /// Make a layer of each color, even if the file has layers of its own.
    #[schemars(transform = switch("A layer for each color").on([SourceKind::File]).rare())]
    pub by_color: bool,
}

impl Layers {
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.only_pen.iter().try_for_each(OnlyPen::check)?;
        self.choices().map(drop)
    }

    pub(crate) fn choices(&self) -> Result<LayerChoices, Error> {
        Ok(LayerChoices {
            picked: self.layer.clone(),
            skipped: self.skip_layer.clone(),
            notes: Vec::new(),
            speeds: self.layer_speed.clone(),
            pen_speeds: Vec::new(),
            pens: self.pens.iter().map(|pen| parsed("pens", pen)).collect::<Result<_, _>>()?,
        })
    }
}
