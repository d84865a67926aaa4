//! Where the pen really is and what it really draws, whatever the firmware believes.

use std::time::Duration;

use penwalk_core::geom::{BedFrame, Point, Rect, TableFrame, Transform, Vector};

/// How far past its nominal travel a carriage gets before it meets the frame.
const CLEARANCE_MM: f64 = 1.0;
/// The pen is on the paper in this lowest share of the stroke that its lift was built for.
pub(super) const TOUCHING_SHARE: f64 = 0.2;

/// Where the pen of a lift that was built for these two heights meets the paper.
pub(super) fn touching(down: f64, up: f64) -> f64 {
    down + (up - down) * TOUCHING_SHARE
}

/// What the pen left on the paper between touching it and leaving it.
#[derive(Clone, Debug, PartialEq)]
pub struct InkStroke {
    /// The pen from the carousel, or 1.
    pub pen: u32,
    pub start: Duration,
    /// Millimeters from where the carriage stood at power-on, or from an HP plotter's zero.
    pub points: Vec<Point<TableFrame>>,
}

#[derive(Default)]
pub(super) struct Flatbed {
    axes: Transform<BedFrame, TableFrame>,
    frame: Option<Rect<TableFrame>>,
    /// Where the motors' zero lies. Reboots, lost steps and hands move it.
    zero: Vector<TableFrame>,
    position: Point<TableFrame>,
    is_down: bool,
    /// 0 while the holder is empty.
    pen: u32,
    ink: Vec<InkStroke>,
    /// Whether the newest point lies in mid-line, so that the next one replaces it.
    is_mid_line: bool,
}

impl Flatbed {
    pub(super) fn new(
        axes: Transform<BedFrame, TableFrame>,
        travel: Option<Rect<TableFrame>>,
        pen: u32,
    ) -> Self {
        Self {
            axes,
            frame: travel.map(|travel| travel.inflate(CLEARANCE_MM, CLEARANCE_MM)),
            pen,
            ..Self::default()
        }
    }

    pub(super) fn position(&self) -> Point<TableFrame> {
        self.position
    }

    pub(super) fn pen_is_down(&self) -> bool {
        self.is_down
    }

    pub(super) fn pen(&self) -> u32 {
        self.pen
    }

    pub(super) fn ink(&self) -> &[InkStroke] {
        &self.ink
    }

    pub(super) fn take_ink(&mut self, now: Duration) -> Vec<InkStroke> {
        let ink = std::mem::take(&mut self.ink);
        self.begin_stroke(now);
        ink
    }

    /// Returns false if the frame was in the way, which costs the motors steps.
    pub(super) fn carry(&mut self, to: Point<BedFrame>, is_corner: bool) -> bool {
        let wanted = self.axes.transform_point(to) + self.zero;
        let reached = self.frame.map_or(wanted, |frame| wanted.clamp(frame.min, frame.max));
        let is_free = (reached - wanted).square_length() < 1e-12;
        self.zero += reached - wanted;
        if (reached - self.position).square_length() > 1e-18 {
            self.position = reached;
            let is_inking = self.is_down && self.pen != 0;
            if let Some(stroke) = self.ink.last_mut().filter(|_| is_inking) {
                if self.is_mid_line {
                    stroke.points.pop();
                }
                stroke.points.push(reached);
                self.is_mid_line = true;
            }
        }
        self.is_mid_line &= is_free && !is_corner;
        is_free
    }

    pub(super) fn set_pen(&mut self, is_down: bool, now: Duration) {
        if std::mem::replace(&mut self.is_down, is_down) != is_down {
            self.begin_stroke(now);
        }
    }

    pub(super) fn change_pen(&mut self, pen: u32) {
        (self.pen, self.is_down) = (pen, false);
    }

    /// The motors now call the place where the carriage stands `here`.
    pub(super) fn renumber(&mut self, here: Point<BedFrame>) {
        self.zero = self.position - self.axes.transform_point(here);
        self.is_mid_line = false;
    }

    /// Lifts the pen and moves it to the power-on position, unnoticed by the motors.
    pub(super) fn push_to_origin(&mut self) {
        self.is_down = false;
        self.zero -= self.position.to_vector();
        self.position = Point::zero();
    }

    /// Moves the carriage a little way, unnoticed by the motors.
    pub(super) fn slip(&mut self) {
        let shove = Vector::new(0.7, 0.4);
        self.zero += shove;
        self.position += shove;
    }

    /// Where the motors would have to go to bring the pen to the power-on position.
    pub(super) fn origin_for_motors(&self) -> Point<BedFrame> {
        self.axes.inverse().unwrap_or_default().transform_point((-self.zero).to_point())
    }

    /// The ends of the carriage's travel, as the motors now count.
    pub(super) fn travel_for_motors(&self) -> Rect<BedFrame> {
        let travel = self.frame.unwrap_or_default().inflate(-CLEARANCE_MM, -CLEARANCE_MM);
        self.axes.inverse().unwrap_or_default().outer_transformed_box(&travel.translate(-self.zero))
    }

    fn begin_stroke(&mut self, start: Duration) {
        self.is_mid_line = false;
        if self.is_down && self.pen != 0 {
            self.ink.push(InkStroke { pen: self.pen, start, points: vec![self.position] });
        }
    }
}
