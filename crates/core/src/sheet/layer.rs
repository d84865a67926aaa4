//! What one pen draws in one go.

use super::{Color, Control, Stroke};
use crate::geom::Transform;

/// The width of a common fineliner, used when nothing says otherwise.
pub const DEFAULT_PEN_WIDTH_MM: f64 = 0.3;

/// Ends the name of a layer of guides in a preview, which is left out when that is read again.
pub const GUIDE_SUFFIX: &str = "(not to be plotted)";

/// Gives a layer's pen in an SVG file of penwalk's own.
pub const PEN_ATTRIBUTE: &str = "data-penwalk-pen";

/// Strokes that share a pen and a speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// What it is called in summaries, files and questions.
    pub name: String,
    /// Counted from 1. The pen is changed only where this differs from the layer before.
    pub pen: u32,
    /// The pen's ink.
    pub color: Color,
    /// The width of the pen's line.
    pub width_mm: f64,
    /// Millimeters a second with the pen down, if not the device's own.
    pub speed: Option<f64>,
    /// Any stop or wait before it, and the pen's height.
    pub control: Control,
    /// In the order of plotting.
    pub strokes: Vec<Stroke>,
}

impl Layer {
    /// A layer for a pen 0.3 mm wide, at the device's own speed.
    pub fn new(name: &str, pen: u32, color: Color, strokes: Vec<Stroke>) -> Self {
        let (name, control) = (name.to_owned(), Control::default());
        Self { name, pen, color, width_mm: DEFAULT_PEN_WIDTH_MM, speed: None, control, strokes }
    }

    /// Adds a line through `points`. One point is a dot, and none is nothing.
    pub fn push(&mut self, points: impl IntoIterator<Item = impl Into<[f64; 2]>>) {
        self.strokes.extend(Stroke::through(points));
    }

    /// How far the pen draws.
    pub fn length(&self) -> f64 {
        self.strokes.iter().map(Stroke::length).sum()
    }

    /// Moves every point.
    pub fn transform(&mut self, transform: &Transform) {
        self.strokes.iter_mut().for_each(|stroke| stroke.transform(transform));
    }
}
