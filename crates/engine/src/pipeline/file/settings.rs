//! How a file is to be read, and which of its layers are to be drawn.

use std::path::Path;

use penwalk_art::fill::FillKind;
use penwalk_core::geom::Length;
use penwalk_core::problem::{Error, message};
use penwalk_core::sheet::font::Font;
use penwalk_core::sheet::pens::Choices;
use penwalk_import::plot_file::PenRule;
use serde::{Deserialize, Serialize};

use super::by_layer::{self, ByLayer, pairs};
use crate::pipeline::limits::{in_range, parsed, usage};
use crate::pipeline::{Input, OnlyPen};

/// Each angle is another pass over every fill.
const MAX_ANGLES: usize = 1000;

/// How to read a file.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Reading {
    /// Shades filled shapes as densely as their color is dark, and leaves out what they hide.
    #[serde(deserialize_with = "by_layer::one_or_many")]
    pub fill: Vec<ByLayer<FillKind>>,
    /// Outlines filled shapes, and hatches them evenly whatever their tone.
    pub hatch: bool,
    /// Hatches at so many degrees counterclockwise from level, not at 45. Each angle adds its lines.
    #[serde(deserialize_with = "by_layer::one_or_many")]
    pub hatch_angle: Vec<ByLayer<f64>>,
    /// Hatches, or shades black, with lines this far apart, not a pen's width.
    pub hatch_spacing: Option<Length>,
    /// Sets all text in the built-in font of this name.
    pub font: Option<String>,
    /// Sets all text in this SVG font instead. It is never read from JSON, which may come from a stranger.
    #[serde(skip)]
    pub font_file: Option<Input>,
    /// Leaves out lines that are hidden behind filled shapes.
    pub remove_hidden: bool,
    /// Pixels to the inch in an SVG file that gives no real size, if not 96.
    pub dpi: Option<f64>,
    /// How G-code lifts the pen, if that is not to be detected: `z`, `spindle`, `fan`, `servo` or
    /// `moves`. `z:5,0` is down at 5 and up at 0.
    pub pen_lift: Option<String>,
}

/// Which of a file's layers to draw, and how. A layer is meant by its name, number or color.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Layers {
    /// If there are any, only these, in this order.
    pub layer: Vec<String>,
    /// Leaves out these layers, or all lines of these colors.
    pub skip_layer: Vec<String>,
    /// Layers or pens with speeds of their own, in millimeters a second. A pen is meant by its
    /// color in `pens`, or as in `pen 2`.
    pub layer_speed: Vec<(String, f64)>,
    /// The colors of the user's pens, in order. Each line gets the nearest.
    pub pens: Vec<String>,
    /// Keeps only what this pen draws, of any source. It keeps its number and its slot.
    pub only_pen: Option<OnlyPen>,
    /// Makes a layer of each color, even if the file has layers of its own.
    pub by_color: bool,
}

impl Reading {
    /// The values that [`Self::font`] takes.
    pub fn font_names() -> impl Iterator<Item = &'static str> {
        Font::names()
    }

    /// Sets [`Self::font_file`] if this is no built-in font and looks like a path, and else [`Self::font`].
    pub fn set_font(&mut self, name_or_path: &Path) {
        let name = name_or_path.to_string_lossy();
        let is_path = name.contains(['.', '/', '\\']) || name_or_path.is_file();
        (self.font, self.font_file) = match is_path && !Font::names().any(|it| it == name) {
            true => (None, Some(Input::Path(name_or_path.to_owned()))),
            false => (Some(name.into_owned()), None),
        };
    }

    pub(super) fn named_font(&self) -> Result<Option<Font>, Error> {
        let Some(name) = &self.font else { return Ok(None) };
        Font::named(name).map(Some).ok_or_else(|| {
            let names = Vec::from_iter(Font::names()).join(", ");
            usage(
                format!("no font is called {name:?}"),
                format!("give {names}, or an SVG font's file"),
            )
        })
    }

    pub(in crate::pipeline) fn check(&self) -> Result<(), Error> {
        self.check_fills()?;
        in_range("dpi", self.dpi, 1.0..=100_000.0)?;
        self.named_font()?;
        self.pen_rule().map(drop)
    }

    pub(super) fn pen_rule(&self) -> Result<Option<PenRule>, Error> {
        self.pen_lift.as_deref().map(|how| parsed("pen_lift", how)).transpose()
    }

    fn check_fills(&self) -> Result<(), Error> {
        for (_, degrees) in pairs(&self.hatch_angle) {
            in_range("hatch_angle", Some(degrees), -1e9..=1e9)?;
        }
        if self.hatch_angle.len().max(self.fill.len()) > MAX_ANGLES {
            let cause = message!("[fill] or [hatch_angle] is given over {} times", MAX_ANGLES);
            return Err(usage(cause, "gather the shapes into layers"));
        }
        if self.hatch_spacing.is_some_and(|spacing| spacing.mm() == 0.0) {
            return Err(usage(message!("[hatch_spacing] is 0"), "the spacing must be more than 0"));
        }
        if self.hatch && !self.fill.is_empty() {
            return Err(usage(message!("[hatch] and [fill] both shade fills"), "give one of them"));
        }
        Ok(())
    }

    pub(super) fn shades(&self) -> bool {
        self.hatch || self.hatch_spacing.is_some() || self.hatch_angle.len() + self.fill.len() > 0
    }
}

impl Layers {
    pub(in crate::pipeline) fn check(&self) -> Result<(), Error> {
        self.only_pen.iter().try_for_each(OnlyPen::check)?;
        for &(_, speed) in &self.layer_speed {
            in_range("layer_speed", Some(speed), 0.1..=10_000.0)?;
        }
        self.choices().map(drop)
    }

    pub(in crate::pipeline) fn choices(&self) -> Result<Choices, Error> {
        Ok(Choices {
            picked: self.layer.clone(),
            skipped: self.skip_layer.clone(),
            notes: Vec::new(),
            speeds: self.layer_speed.clone(),
            pen_speeds: Vec::new(),
            pens: self.pens.iter().map(|pen| parsed("pens", pen)).collect::<Result<_, _>>()?,
        })
    }
}
