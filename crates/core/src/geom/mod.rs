//! Plane geometry in f64 millimeters. Each coordinate frame is its own type.

mod area;
mod curve;
mod dash;
mod frames;
mod hatch;
mod length;
mod measure;
mod region;
mod spans;
mod window;

pub use area::Area;
pub use curve::{Arc, Flattener, PathCommand};
pub use dash::Dashes;
pub use frames::{
    BedFrame, PageFrame, Point, Polyline, Rect, TableFrame, Transform, Vector, point, vector,
};
pub use hatch::{MAX_HATCH_LINES, Rows, hatch};
pub use length::{FARTHEST_MM, Length, MM_PER_INCH, rounded};
pub use measure::{
    bounds, closed, corners, degrees_of, distance_to_segment, enclosing, fit, nearest_on_segment,
    path_length, ring_area, ring_edges, turn, turning,
};
pub use region::{FillRule, ON_EDGE_MM, Region};
pub use spans::{Spans, cut};
pub(crate) use window::segment_in_rect;
pub use window::{polyline_in_rect, ring_in_rect, span_in_rect};
