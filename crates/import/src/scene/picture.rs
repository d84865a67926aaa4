//! A scene as a reader hands it over: its items, their paints and their clips.

use std::ops::Range;
use std::sync::Arc;

use penwalk_core::geom::{Dashes, FillRule, Transform};
use penwalk_core::sheet::{Color, Page};

use super::figures::Figures;
use super::tone;

pub struct Scene {
    pub page: Page,
    /// The color behind it all, if that is not white.
    pub(crate) ground: Option<Color>,
    /// Whether there are other pages, on which ink beyond this one may lie.
    pub(crate) has_neighbors: bool,
    /// How much of the page the picture takes up, in square millimeters.
    pub(crate) view_area: f64,
    /// The unit of lines that do not scale with their figure.
    pub(crate) mm_per_pixel: f64,
    pub figures: Arc<Figures>,
    pub layer_names: Vec<String>,
    pub(crate) dash_patterns: Vec<Dashes>,
    pub items: Vec<Item>,
    pub clips: Vec<Clip>,
}

/// Figures that are placed and painted alike.
#[derive(Clone)]
pub struct Item {
    pub figures: Range<usize>,
    /// From user space to millimeters on the page.
    pub transform: Transform,
    pub clip: Option<usize>,
    pub layer: Option<usize>,
    pub line: Option<LineStyle>,
    pub fill: Option<Fill>,
}

impl Item {
    /// Those of its fill and its stroke.
    pub(super) fn colors(&self) -> impl Iterator<Item = Color> {
        let line = self.line.as_ref().map(|line| line.color);
        self.fill.map(|fill| fill.color).into_iter().chain(line)
    }

    /// The color in which a pen letters it, unless it is all white.
    pub(super) fn letter_color(&self) -> Option<Color> {
        self.colors().find(|&color| !tone::is_white(color))
    }

    /// Every figure of `items`, from the back.
    pub(crate) fn figures_of(items: &[Self]) -> impl Iterator<Item = (&Self, usize)> {
        items.iter().flat_map(|item| item.figures.clone().map(move |figure| (item, figure)))
    }
}

/// A figure's stroke, in user units.
#[derive(Clone)]
pub struct LineStyle {
    pub color: Color,
    pub width: f64,
    /// Whether its caps make a line of no length visible.
    pub(crate) makes_dots: bool,
    /// Which of the scene's patterns it has.
    pub dashes: Option<usize>,
    pub(crate) dash_offset: f64,
}

#[derive(Clone, Copy)]
pub struct Fill {
    pub color: Color,
    pub rule: FillRule,
    /// With that of its groups.
    pub opacity: f64,
    /// Whether it only darkens what is behind it.
    pub(crate) is_blended: bool,
}

impl Fill {
    pub(super) fn is_opaque(&self) -> bool {
        self.opacity == 1.0 && !self.is_blended
    }
}

/// The area that any of the parts fills, so far as it lies in the clip that it is `within`.
pub struct Clip {
    pub parts: Vec<Item>,
    pub within: Option<usize>,
}
