//! A whole plot's distances and times.

use super::Model;
use crate::geom::{Point, Vector};

/// The figures of a plot. Travel from and to the home position is not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub strokes: usize,
    pub pen_down_mm: f64,
    pub pen_up_mm: f64,
    pub draw_seconds: f64,
    pub travel_seconds: f64,
    pub lift_seconds: f64,
}

/// Follows a pen from stroke to stroke.
pub struct Timer<'a, Frame> {
    model: &'a Model,
    at: Option<Point<Frame>>,
    /// How far the serial line is ahead of the pen, in seconds.
    lead: f64,
    pub totals: Totals,
}

impl<'a, Frame> Timer<'a, Frame> {
    /// The pen comes from `from`, if that is known.
    pub fn new(model: &'a Model, from: Option<Point<Frame>>) -> Self {
        Self { model, at: from, lead: 0.0, totals: Totals::default() }
    }

    /// Adds a stroke, and tells `inks` each of its points and the second at which the pen is there.
    pub fn add(&mut self, points: &[Point<Frame>], mut inks: impl FnMut(Point<Frame>, f64)) {
        let (Some(&start), Some(&end), model) = (points.first(), points.last(), self.model) else {
            return;
        };
        let hop = self.at.replace(end).map(|from| start - from);
        let travel = hop.map_or(0.0, |hop| model.travel(hop).seconds());
        let lift = model.lifting_seconds(hop, points);
        let seconds = self.paced(hop.unwrap_or_default(), travel + lift);
        let travel = travel * (1.0 + model.overhead);
        self.totals.strokes += 1;
        self.totals.pen_up_mm += hop.map_or(0.0, Vector::length);
        self.totals.travel_seconds += travel;
        self.totals.lift_seconds += seconds - travel;
        // The first stroke's lift includes the raise that ends the plot.
        inks(start, self.totals.seconds() - model.raise_seconds);
        for (pair, trapezoid) in points.windows(2).zip(model.plan(points)) {
            self.totals.pen_down_mm += pair[0].distance_to(pair[1]);
            self.totals.draw_seconds += self.paced(pair[1] - pair[0], trapezoid.seconds());
            inks(pair[1], self.totals.seconds() - model.raise_seconds);
        }
    }

    /// The time of a move, with any wait for it to arrive.
    fn paced(&mut self, step: Vector<Frame>, seconds: f64) -> f64 {
        let waited = self.model.line.map_or(0.0, |line| {
            let sending = line.seconds(step, self.model.step_mm);
            let lead = self.lead + seconds - sending;
            self.lead = lead.clamp(0.0, line.moves_ahead * sending);
            (-lead).max(0.0)
        });
        (seconds + waited) * (1.0 + self.model.overhead)
    }
}

impl Totals {
    /// Adds up strokes that are drawn in this order, the pen coming from `from` if it is known.
    pub fn of<'a, Frame: 'a>(
        model: &Model,
        from: Option<Point<Frame>>,
        strokes: impl IntoIterator<Item = &'a [Point<Frame>]>,
    ) -> Self {
        let mut timer = Timer::new(model, from);
        strokes.into_iter().for_each(|points| timer.add(points, |_, _| {}));
        timer.totals
    }

    pub fn seconds(&self) -> f64 {
        self.draw_seconds + self.travel_seconds + self.lift_seconds
    }
}

impl std::iter::Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self {
            strokes: sum.strokes + part.strokes,
            pen_down_mm: sum.pen_down_mm + part.pen_down_mm,
            pen_up_mm: sum.pen_up_mm + part.pen_up_mm,
            draw_seconds: sum.draw_seconds + part.draw_seconds,
            travel_seconds: sum.travel_seconds + part.travel_seconds,
            lift_seconds: sum.lift_seconds + part.lift_seconds,
        })
    }
}
