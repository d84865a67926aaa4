//! Gradients and patterns, as far as their mean color depends on them.

use penwalk_core::geom::{Point, Rect, Transform, Vector, vector};

use crate::scene::Tint;

/// What a `url(…)` paint names.
pub(super) enum Server {
    Gradient(Gradient),
    /// Its content goes through usvg.
    Pattern(Tile),
}

pub(super) struct Gradient {
    /// With their offsets, in order. There is at least one.
    pub(super) stops: Vec<(f64, Tint)>,
    pub(super) course: Course,
    pub(super) spread: Spread,
    /// From the space that it is measured in to its own.
    pub(super) inverse: Transform,
    /// Whether it is measured in shares of its shape's box.
    pub(super) is_of_box: bool,
}

pub(super) enum Course {
    Linear { from: Point, to: Point },
    Radial { center: Point, radius: f64, focus: Point },
}

/// What lies beyond the first and the last stop.
#[derive(Clone, Copy)]
pub(super) enum Spread {
    Pad,
    Repeat,
    Reflect,
}

pub(super) struct Tile {
    pub(super) size: Vector,
    pub(super) is_size_of_box: bool,
    pub(super) is_content_of_box: bool,
    pub(super) view: Option<Rect>,
}

impl Gradient {
    /// `bounds` are those of the shape that it paints.
    pub(super) fn tint_at(&self, mut at: Point, bounds: Rect) -> Tint {
        if self.is_of_box {
            let size = bounds.size().to_vector().max(Vector::splat(f64::MIN_POSITIVE));
            at = (at - bounds.min).component_div(size).to_point();
        }
        let along = self.course.share_at(self.inverse.transform_point(at));
        let offset = match self.spread {
            _ if !along.is_finite() => 1.0,
            Spread::Pad => along,
            Spread::Repeat => along.rem_euclid(1.0),
            Spread::Reflect => 1.0 - (along.rem_euclid(2.0) - 1.0).abs(),
        };
        let next = self.stops.partition_point(|stop| stop.0 <= offset);
        let [(from, first), (to, second)] =
            [next.saturating_sub(1), next.min(self.stops.len() - 1)].map(|at| self.stops[at]);
        if to > from { first.mixed(second, (offset - from) / (to - from)) } else { first }
    }
}

impl Course {
    fn share_at(&self, at: Point) -> f64 {
        match *self {
            Self::Linear { from, to } => (at - from).dot(to - from) / (to - from).square_length(),
            Self::Radial { center, radius, focus } => {
                // The circle through the point, among those that grow from the focus to the rim.
                let (offset, drift) =
                    (at - focus, (center - focus).with_max_length(0.999 * radius));
                let (room, along) = (radius * radius - drift.square_length(), offset.dot(drift));
                ((along * along + room * offset.square_length()).sqrt() - along) / room
            }
        }
    }
}

impl Tile {
    /// The part of its content that repeats, in a shape of this size.
    pub(super) fn window(&self, shape: Vector) -> Rect {
        let unit = |is_of_box| if is_of_box { shape } else { vector(1.0, 1.0) };
        let size = self.size.component_mul(unit(self.is_size_of_box));
        let Some(view) = self.view else {
            return Rect::from_size(size.component_div(unit(self.is_content_of_box)).to_size());
        };
        let scale = (view.width() / size.x).max(view.height() / size.y);
        Rect::new(view.center() - size * scale / 2.0, view.center() + size * scale / 2.0)
    }
}
