//! What it costs to get from the end of one stroke to the start of another.

use penwalk_core::geom::Point;
use penwalk_core::motion::Model;

use crate::cost::{hop_seconds, line_seconds};
use crate::task::Task;

pub(super) struct Pricing<'a> {
    pub(super) model: &'a Model,
    bridge_mm: f64,
}

impl<'a> Pricing<'a> {
    pub(super) fn new(task: &'a Task) -> Self {
        Self { model: &task.model, bridge_mm: task.options.bridge_mm }
    }

    /// The time in seconds, with a toll on distance. `None` is anywhere.
    ///
    /// A hop's time grows more slowly than its length, so on time alone the search clings to long
    /// hops. With the toll it finds orders that are both shorter and quicker.
    pub(super) fn price(&self, from: Option<Point>, to: Option<Point>) -> f64 {
        let (Some(from), Some(to)) = (from, to) else { return self.model.lift_seconds() };
        let toll = from.distance_to(to) / self.model.travel_speed;
        toll + self.bridging_seconds(from, to).unwrap_or_else(|| hop_seconds(self.model, to - from))
    }

    /// The time to draw across a gap, if that is allowed and quicker than lifting.
    pub(super) fn bridging_seconds(&self, from: Point, to: Point) -> Option<f64> {
        let gap = to - from;
        (self.bridge_mm > 0.0 && gap.square_length() <= self.bridge_mm * self.bridge_mm)
            .then(|| line_seconds(self.model, gap.length()))
            .filter(|&seconds| seconds < hop_seconds(self.model, gap))
    }
}
