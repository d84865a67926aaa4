//! The one picture type that every source makes and every output takes.

mod color;
mod control;
pub mod font;
mod page;
pub mod pens;
mod timing;

pub use color::Color;
pub use control::{Control, LayerName};
pub use page::Page;

use crate::geom::{self, Point, Rect, Transform};

/// The width of a common fineliner, used when nothing says otherwise.
pub const DEFAULT_PEN_WIDTH_MM: f64 = 0.3;

/// Ends the name of a layer of guides in a preview, which is left out when that is read again.
pub const GUIDE_SUFFIX: &str = "(not to be plotted)";

/// One sheet. Layers, and the strokes in them, are plotted in order.
///
/// To read or save it, turn it into a [`Drawing`](crate::Drawing).
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub page: Page,
    pub layers: Vec<Layer>,
}

/// Strokes that share a pen and a speed.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub name: String,
    /// Counted from 1. The pen is changed only where this differs from the layer before.
    pub pen: u32,
    pub color: Color,
    pub width_mm: f64,
    /// Millimeters a second with the pen down, if not the device's own.
    pub speed: Option<f64>,
    pub control: Control,
    pub strokes: Vec<Stroke>,
}

/// What the pen draws between one lowering and the next lift. It has at least one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke(Vec<Point>);

impl Sheet {
    /// A drawing for one black pen.
    pub fn in_black(page: Page, name: &str, strokes: Vec<Stroke>) -> Self {
        Self { page, layers: vec![Layer::new(name, 1, Color::BLACK, strokes)] }
    }

    pub fn strokes(&self) -> impl Iterator<Item = &Stroke> {
        self.layers.iter().flat_map(|layer| &layer.strokes)
    }

    /// The bounds of the pen's path, if there is any ink.
    pub fn bounds(&self) -> Option<Rect> {
        geom::bounds(self.strokes().flat_map(|stroke| stroke.points().iter().copied()))
    }

    pub fn transform(&mut self, transform: &Transform) {
        for stroke in self.layers.iter_mut().flat_map(|layer| &mut layer.strokes) {
            stroke.transform(transform);
        }
    }

    /// Scales the ink to fill `area`, centered.
    pub fn fit_into(&mut self, area: Rect) {
        if let Some(bounds) = self.bounds() {
            self.transform(&geom::fit(bounds, area));
        }
    }
}

impl Layer {
    pub fn new(name: &str, pen: u32, color: Color, strokes: Vec<Stroke>) -> Self {
        Self {
            name: name.to_owned(),
            pen,
            color,
            width_mm: DEFAULT_PEN_WIDTH_MM,
            speed: None,
            control: Control::default(),
            strokes,
        }
    }

    pub fn is_notes(&self) -> bool {
        LayerName::parse(&self.name).is_notes
    }
}

impl Stroke {
    /// Drops repeated points, so that a dot always has exactly one. `None` if there are no points.
    pub fn new(mut points: Vec<Point>) -> Option<Self> {
        points.dedup();
        (!points.is_empty()).then_some(Self(points))
    }

    pub fn line(from: Point, to: Point) -> Self {
        Self(if from == to { vec![from] } else { vec![from, to] })
    }

    pub fn dot(at: Point) -> Self {
        Self(vec![at])
    }

    pub fn outline(rect: Rect) -> Self {
        let mut corners = geom::closed(&geom::corners(rect));
        corners.dedup();
        Self(corners)
    }

    pub fn points(&self) -> &[Point] {
        &self.0
    }

    pub fn into_points(self) -> Vec<Point> {
        self.0
    }

    pub fn start(&self) -> Point {
        self.0[0]
    }

    pub fn end(&self) -> Point {
        self.0[self.0.len() - 1]
    }

    pub fn is_dot(&self) -> bool {
        self.0.len() == 1
    }

    pub fn length(&self) -> f64 {
        geom::path_length(&self.0)
    }

    pub fn transform(&mut self, transform: &Transform) {
        for point in &mut self.0 {
            *point = transform.transform_point(*point);
        }
    }
}
