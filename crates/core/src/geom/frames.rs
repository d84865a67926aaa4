//! The coordinate frames, and the points, boxes and lines in them.

use lyon_geom::euclid;

/// The page as it is read: origin at the top left, x to the right, y down.
pub enum PageFrame {}

/// The machine as it is seen from the front: origin at its zero, x to the right, y to the back.
pub enum TableFrame {}

/// The machine's own axes, whichever way they are wired.
pub enum BedFrame {}

/// A place, with the fields `x` and `y`. It converts from and to arrays and pairs.
pub type Point<Frame = PageFrame> = euclid::Point2D<f64, Frame>;
pub type Vector<Frame = PageFrame> = euclid::Vector2D<f64, Frame>;
/// A rectangle from its corner `min` to its corner `max`.
pub type Rect<Frame = PageFrame> = euclid::Box2D<f64, Frame>;
/// An affine map, such as `Transform::scale(-1.0, 1.0)`.
pub type Transform<From = PageFrame, To = PageFrame> = euclid::Transform2D<f64, From, To>;

pub use euclid::{point2 as point, vec2 as vector};

/// A flattened subpath of two points or more. If it is closed, its last point repeats its first.
pub type Polyline = Vec<Point>;
