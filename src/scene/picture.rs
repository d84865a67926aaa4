//! A scene as a reader hands it over: its items, their paints and their clips.

use std::ops::Range;
use std::sync::Arc;

use super::figures::Figures;
use super::tone;
use crate::drawing::{Color, Page};
use crate::geom::{Dashes, FillRule, Transform};

pub(crate) struct Scene {
    pub(crate) page: Page,
    /// Whether there are other pages, on which ink beyond this one may lie.
    pub(crate) has_neighbors: bool,
    /// How much of the page the picture takes up, in square millimeters.
    pub(crate) view_area: f64,
    /// The unit of lines that do not scale with their figure.
    pub(crate) mm_per_pixel: f64,
    pub(crate) figures: Arc<Figures>,
    pub(crate) layer_names: Vec<String>,
    pub(crate) dash_patterns: Vec<Dashes>,
    pub(crate) items: Vec<Item>,
    pub(crate) clips: Vec<Clip>,
}

/// Figures that are placed and painted alike.
#[derive(Clone)]
pub(crate) struct Item {
    pub(crate) figures: Range<usize>,
    /// From user space to millimeters on the page.
    pub(crate) transform: Transform,
    pub(crate) clip: Option<usize>,
    pub(crate) layer: Option<usize>,
    pub(crate) line: Option<Line>,
    pub(crate) fill: Option<Fill>,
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
pub(crate) struct Line {
    pub(crate) color: Color,
    pub(crate) width: f64,
    /// Whether its caps make a line of no length visible.
    pub(crate) makes_dots: bool,
    /// Which of the scene's patterns it has.
    pub(crate) dashes: Option<usize>,
    pub(crate) dash_offset: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Fill {
    pub(crate) color: Color,
    pub(crate) rule: FillRule,
    /// With that of its groups.
    pub(crate) opacity: f64,
    /// Whether it only darkens what is behind it.
    pub(crate) is_blended: bool,
}

impl Fill {
    pub(super) fn is_opaque(&self) -> bool {
        self.opacity == 1.0 && !self.is_blended
    }
}

/// The area that any of the parts fills, so far as it lies in the clip that it is `within`.
pub(crate) struct Clip {
    pub(crate) parts: Vec<Item>,
    pub(crate) within: Option<usize>,
}
