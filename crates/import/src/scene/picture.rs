//! A scene as a reader hands it over: its items, their paints and their clips.

use std::ops::Range;
use std::sync::Arc;

use penwalk_core::geom::{Dashes, FillRule, Transform};
use penwalk_core::sheet::{Color, Page};

use super::figures::Figures;
use super::tone;

pub(crate) struct Scene {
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
    pub(crate) groups: Vec<Group>,
    /// Whether a color stands for a pen, as in a plan, where layers sort things by their meaning.
    pub(crate) has_pens_by_color: bool,
}

/// Figures that are placed and painted alike.
#[derive(Clone, PartialEq)]
pub struct Item {
    pub figures: Range<usize>,
    /// From user space to millimeters on the page.
    pub transform: Transform,
    pub clip: Option<usize>,
    pub layer: Option<usize>,
    /// The innermost one that it is in.
    pub(crate) group: Option<usize>,
    pub line: Option<LineStyle>,
    pub fill: Option<Fill>,
}

/// Neighboring items that are painted by themselves, and then let what is behind them show through.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub(crate) opacity: f64,
    /// Whether it only darkens what is behind it.
    pub(crate) is_blended: bool,
    /// An earlier group.
    pub(crate) within: Option<usize>,
}

impl Scene {
    /// `group`, and then each that it is within.
    pub(super) fn groups_from(&self, group: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(group, |&group| self.groups[group].within)
    }

    /// The one of `names` that is the item's layer, or the color of its fill.
    pub(super) fn name_among<'a>(&self, names: &'a [String], item: &Item) -> Option<&'a String> {
        let layer = item.layer.and_then(|layer| self.layer_names.get(layer));
        let color = item.fill.filter(|_| !names.is_empty()).map(|fill| fill.color.to_string());
        names.iter().find(|&name| layer == Some(name) || color.as_ref() == Some(name))
    }
}

impl Item {
    /// It has no figures and no paint yet.
    pub(crate) fn placed(transform: Transform) -> Self {
        let (clip, layer, group) = (None, None, None);
        Self { figures: 0..0, transform, clip, layer, group, line: None, fill: None }
    }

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
#[derive(Clone, PartialEq)]
pub struct LineStyle {
    pub color: Color,
    pub width: f64,
    /// Whether its caps make a line of no length visible.
    pub(crate) makes_dots: bool,
    /// Which of the scene's patterns it has.
    pub dashes: Option<usize>,
    pub(crate) dash_offset: f64,
    pub(crate) is_opaque: bool,
    /// Whether the figure's own fill is painted over it.
    pub(crate) is_behind: bool,
}

impl LineStyle {
    pub(crate) fn solid(color: Color, width: f64) -> Self {
        let (dashes, dash_offset) = (None, 0.0);
        Self {
            color,
            width,
            makes_dots: true,
            dashes,
            dash_offset,
            is_opaque: true,
            is_behind: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Fill {
    pub color: Color,
    pub rule: FillRule,
    pub opacity: f64,
    /// Whether it only darkens what is behind it.
    pub(crate) is_blended: bool,
}

impl Fill {
    pub(crate) fn solid(color: Color, rule: FillRule) -> Self {
        Self { color, rule, opacity: 1.0, is_blended: false }
    }

    /// Within its group.
    pub(super) fn is_opaque(&self) -> bool {
        self.opacity == 1.0 && !self.is_blended
    }
}

/// The area that any of the parts fills, so far as it lies in the clip that it is `within`.
pub(crate) struct Clip {
    pub parts: Vec<Item>,
    pub within: Option<usize>,
}
