//! Where a figure lies on the page and in the pile, as a box that a tree can look up.

use penwalk_core::geom::{Rect, point};
use rstar::AABB;

const NO_HOLDER: f64 = -1.0;

/// Beyond the height of any figure.
const TOP: f64 = 1e12;

/// The dimensions are x, y, the height (a figure's place in the scene, from the back), and the height
/// of its holder: an opaque shape further back that has all of it inside.
///
/// What lies behind the holder need not ask about the figure, since the holder hides more. That keeps
/// a stack of shapes within shapes, such as a contour map, from taking the square of their number.
#[derive(Clone, Copy)]
pub(super) struct Extent(pub(super) AABB<[f64; 4]>);

impl Extent {
    pub(super) fn new(rect: Rect, height: usize) -> Self {
        Self::spanning(rect, [height as f64; 2], [NO_HOLDER; 2])
    }

    pub(super) fn held_by(self, holder: Option<usize>) -> Self {
        let holder = holder.map_or(NO_HOLDER, |height| height as f64);
        Self::spanning(self.rect(), [self.0.upper()[2]; 2], [holder; 2])
    }

    /// Meets enough of the figures in front of `height` to cover all that they cover in `rect`.
    pub(super) fn above(rect: Rect, height: usize) -> Self {
        Self::spanning(rect, [height as f64 + 0.5, TOP], [NO_HOLDER, height as f64])
    }

    pub(super) fn level_or_above(rect: Rect, height: usize) -> Self {
        Self::spanning(rect, [height as f64, TOP], [NO_HOLDER, TOP])
    }

    pub(super) fn below(rect: Rect, height: usize) -> Self {
        Self::spanning(rect, [-1.0, height as f64 - 0.5], [NO_HOLDER, TOP])
    }

    pub(super) fn rect(&self) -> Rect {
        let ([left, top, ..], [right, bottom, ..]) = (self.0.lower(), self.0.upper());
        Rect::new(point(left, top), point(right, bottom))
    }

    /// The height of the foremost figure in it.
    pub(super) fn height(&self) -> usize {
        self.0.upper()[2] as usize
    }

    /// Whether it may hold a figure that [`Self::above`] would meet.
    pub(super) fn may_hide(&self, height: usize) -> bool {
        self.height() > height && self.0.lower()[3] <= height as f64
    }

    fn spanning(Rect { min, max }: Rect, heights: [f64; 2], holders: [f64; 2]) -> Self {
        Self(AABB::from_corners(
            [min.x, min.y, heights[0], holders[0]],
            [max.x, max.y, heights[1], holders[1]],
        ))
    }
}
