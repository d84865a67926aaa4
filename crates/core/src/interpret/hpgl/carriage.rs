//! The real pen, which follows the commanded one only inside the window.

use lyon_geom::LineSegment;

use super::{Action, Spot, Units};
use crate::geom::Rect;

/// The square of a distance that is only an error of rounding.
const SAME_PLACE: f64 = 1e-12;
/// The most lines that one token may come to.
const MAX_AT_ONCE: u64 = 2_000_000;

pub(super) struct Carriage {
    pub(super) actions: Vec<Action>,
    pub(super) at: Spot,
    pub(super) window: Rect<Units>,
    /// Lines handled so far, the clipped ones included.
    pub(super) effort: u64,
    most_effort: u64,
    is_down: bool,
}

impl Carriage {
    pub(super) fn new(window: Rect<Units>) -> Self {
        Self {
            actions: Vec::new(),
            at: Spot::zero(),
            window,
            effort: 0,
            most_effort: 0,
            is_down: false,
        }
    }

    pub(super) fn renew(&mut self) {
        self.most_effort = self.effort + MAX_AT_ONCE;
    }

    pub(super) fn is_exhausted(&self) -> bool {
        self.effort > self.most_effort
    }

    pub(super) fn exhaust(&mut self) {
        self.effort = self.most_effort + 1;
    }

    pub(super) fn lift(&mut self) {
        if std::mem::take(&mut self.is_down) {
            self.actions.push(Action::Lift);
        }
    }

    pub(super) fn travel(&mut self, to: Spot) {
        self.effort += 1;
        self.lift();
        if self.window.contains_inclusive(to) {
            self.go(to);
        }
    }

    /// Draws the part of a line that lies in the window. A line of no length is a dot.
    pub(super) fn draw(&mut self, from: Spot, to: Spot) {
        self.effort += 1;
        let Some((start, end)) = self.clip(from, to).filter(|_| !self.is_exhausted()) else {
            return self.lift();
        };
        if (start - self.at).square_length() > SAME_PLACE {
            self.lift();
            self.go(start);
        }
        if !std::mem::replace(&mut self.is_down, true) {
            self.actions.push(Action::Lower);
        }
        self.go(end);
        if end != to {
            self.lift();
        }
    }

    fn clip(&self, from: Spot, to: Spot) -> Option<(Spot, Spot)> {
        if self.window.contains_inclusive(from) && self.window.contains_inclusive(to) {
            return Some((from, to));
        }
        if self.window.is_negative() || !from.is_finite() || !to.is_finite() {
            return None;
        }
        let line = LineSegment { from: from.cast_unit(), to: to.cast_unit() };
        let inside = line.clipped(&self.window.cast_unit())?;
        (inside.length() > 0.0).then(|| (inside.from.cast_unit(), inside.to.cast_unit()))
    }

    fn go(&mut self, to: Spot) {
        if (to - self.at).square_length() > SAME_PLACE {
            self.at = to;
            self.actions.push(Action::Move(to));
        }
    }
}
