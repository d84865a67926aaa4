//! The pen as it is commanded: its place, its line type, and the lines that it hands to the carriage.

use super::carriage::Carriage;
use super::frame::UnitFrame;
use super::line_type::LineType;
use super::polygon::Polygon;
use super::{Dialect, Spot, UNITS_PER_MM};

const USUAL_PATTERN: (f64, bool) = (4.0, false);

pub(super) struct HpglPen {
    pub(super) dialect: Dialect,
    pub(super) frame: UnitFrame,
    pub(super) carriage: Carriage,
    /// Where it was told to be, in rotated plotter units.
    pub(super) at: Spot,
    /// Where a carriage return in a label leads.
    pub(super) line_start: Spot,
    pub(super) is_down: bool,
    pub(super) line_type: LineType,
    /// The length of a line type's pattern, and whether that is millimeters or percent.
    pub(super) pattern: (f64, bool),
    pub(super) polygon: Polygon,
}

impl HpglPen {
    pub(super) fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            frame: UnitFrame::new(dialect.sheet),
            carriage: Carriage::new(dialect.widest_window()),
            at: Spot::zero(),
            line_start: Spot::zero(),
            is_down: false,
            line_type: LineType::Solid,
            pattern: USUAL_PATTERN,
            polygon: Polygon::default(),
        }
    }

    /// Its share of `DF`.
    pub(super) fn set_defaults(&mut self) {
        self.frame.scaling = None;
        (self.line_type, self.pattern) = (LineType::Solid, USUAL_PATTERN);
        self.polygon = Polygon::default();
        self.carriage.window = self.dialect.widest_window();
    }

    pub(super) fn target(&self, x: f64, y: f64, is_relative: bool) -> Spot {
        let cuts = self.dialect.is_machine && self.frame.scaling.is_none();
        let (x, y) = if cuts { (x.floor(), y.floor()) } else { (x, y) };
        if is_relative { self.at + self.frame.offset(x, y) } else { self.frame.place(x, y) }
    }

    pub(super) fn set_down(&mut self, is_down: bool) {
        self.is_down = is_down;
        if !is_down {
            self.carriage.lift();
            self.line_type.restart();
        } else if !self.polygon.is_open {
            self.plot(self.at);
        }
    }

    /// Moves the pen, up or down as it is.
    pub(super) fn plot(&mut self, to: Spot) {
        let from = std::mem::replace(&mut self.at, to);
        self.line_start = to;
        if self.polygon.is_open {
            self.carriage.effort += 1;
            self.polygon.push(to, self.is_down);
        } else if self.is_down {
            let mut line_type = self.line_type;
            self.line(from, to, &mut line_type);
            self.line_type = line_type;
        } else {
            self.come_back();
        }
    }

    pub(super) fn line(&mut self, from: Spot, to: Spot, line_type: &mut LineType) {
        let [from, to] = [from, to].map(|spot| self.frame.rotation.transform_point(spot));
        let (length, is_mm) = self.pattern;
        let unit = if is_mm { UNITS_PER_MM } else { self.frame.span().length() / 100.0 };
        line_type.draw(from, to, length * unit, &mut self.carriage);
    }

    /// Draws a path of its own, apart from the pen's course.
    pub(super) fn stroke(&mut self, path: &[Spot], mut line_type: LineType) {
        self.carriage.lift();
        line_type.restart();
        if let &[dot] = path {
            self.line(dot, dot, &mut line_type);
        }
        path.windows(2).for_each(|pair| self.line(pair[0], pair[1], &mut line_type));
    }

    /// Lifts the real pen and brings it to where it was told to be. It drops again when it draws.
    pub(super) fn come_back(&mut self) {
        self.carriage.travel(self.frame.rotation.transform_point(self.at));
    }
}
