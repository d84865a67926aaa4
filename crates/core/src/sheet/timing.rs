//! A drawing's distances and times under a motion model.

use super::{Sheet, Stroke};
use crate::motion::{Model, Totals};

#[doc(hidden)]
impl Sheet {
    /// One entry for each layer. The travel to a layer's first stroke counts as that layer's.
    pub fn layer_totals(&self, model: &Model) -> Vec<Totals> {
        let mut pen_at = None;
        let totals = self.layers.iter().map(|layer| {
            let from = pen_at;
            pen_at = layer.strokes.last().map(Stroke::end).or(pen_at);
            Totals::of(&model.at_speed(layer.speed), from, layer.strokes.iter().map(Stroke::points))
        });
        let with_wait = |(mut totals, layer): (Totals, &super::Layer)| {
            totals.lift_seconds += layer.control.wait_seconds;
            totals
        };
        totals.zip(&self.layers).map(with_wait).collect()
    }

    pub fn totals(&self, model: &Model) -> Totals {
        self.layer_totals(model).into_iter().sum()
    }
}
