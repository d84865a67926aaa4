//! Tells which lettering belongs to a text that lies on a page, if only in part.

use std::ops::Range;

use penwalk_core::geom::{self, Rect, Transform};

use super::Figures;

/// A text has a figure for each of its spans, and they are asked about one after another.
#[derive(Default)]
pub(super) struct TextBounds {
    last: Option<(Range<usize>, Transform, Option<Rect>)>,
}

impl TextBounds {
    /// The box round the whole text that `figure` is a part of.
    pub(super) fn of(&mut self, figures: &Figures, figure: usize, to: &Transform) -> Option<Rect> {
        if let Some((spans, transform, bounds)) = &self.last
            && spans.contains(&figure)
            && transform == to
        {
            return *bounds;
        }
        let begins = |&figure: &usize| !figures.traits(figure).continues_text;
        let first = (0..=figure).rfind(begins).unwrap_or(figure);
        let end = (figure + 1..figures.count()).find(begins).unwrap_or(figures.count());
        let bounds = (first..end).filter_map(|it| figures.extent(it, to)).reduce(geom::enclosing);
        self.last = Some((first..end, *to, bounds));
        bounds
    }
}
