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

pub(crate) use area::Area;
pub(crate) use curve::{Arc, Flattener, PathCommand};
pub(crate) use dash::Dashes;
pub(crate) use frames::{
    BedFrame, PageFrame, Point, Polyline, Rect, TableFrame, Transform, Vector, point, vector,
};
pub(crate) use hatch::{MAX_HATCH_LINES, Rows, hatch};
pub use length::Length;
pub(crate) use length::{FARTHEST_MM, MM_PER_INCH, rounded};
pub(crate) use measure::{
    bounds, closed, corners, distance_to_segment, enclosing, fit, nearest_on_segment, path_length,
    ring_area, ring_edges, turn,
};
pub(crate) use region::{FillRule, ON_EDGE_MM, Region};
pub(crate) use spans::{Spans, cut};
pub(crate) use window::{polyline_in_rect, ring_in_rect, segment_in_rect, span_in_rect};
