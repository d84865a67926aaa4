//! What each effort does. All limits count work and none reads a clock, so results repeat.

use super::{Effort, TOLERANCE_MM};

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// Whether to look for partial overlaps, and for loops that cross other lines.
    pub(super) looks_between_vertices: bool,
    /// Whether to work out what retracing would save.
    pub(super) advises: bool,
    /// How far the result may be from the input.
    pub(super) tolerance_mm: f64,
    /// The share of the direct travel between two ends that joining them is expected to save.
    pub(super) travel_share: f64,
    /// How many pairs may be looked at to find a partner for one loose end.
    pub(super) matching_reach: usize,
    pub(super) district_strokes: usize,
    /// How many neighbors a move tries for each hop that it adds.
    pub(super) breadths: &'static [usize],
    kicks_per_stroke: f64,
    most_kicks: f64,
}

impl Tuning {
    /// The ways of optimizing to try. The quickest plot is kept.
    pub(super) fn attempts(effort: Effort) -> Vec<Self> {
        let default = Self {
            looks_between_vertices: true,
            advises: true,
            tolerance_mm: TOLERANCE_MM,
            travel_share: 0.7,
            matching_reach: 300,
            district_strokes: 4000,
            breadths: &[7, 5, 3, 2, 1],
            kicks_per_stroke: 0.5,
            most_kicks: 4000.0,
        };
        let fast = Self {
            looks_between_vertices: false,
            matching_reach: 30,
            district_strokes: 2000,
            breadths: &[5, 3],
            kicks_per_stroke: 0.0,
            ..default
        };
        let best = Self {
            matching_reach: 3000,
            district_strokes: 8000,
            kicks_per_stroke: 10.0,
            most_kicks: 100_000.0,
            ..default
        };
        match effort {
            Effort::Off => vec![],
            Effort::Fast => vec![fast],
            Effort::Default => vec![default],
            Effort::Best => vec![default, best, Self { travel_share: 1.2, ..best }],
        }
    }

    pub(super) fn kicks_per_stroke(&self, strokes: usize) -> f64 {
        self.kicks_per_stroke.min(self.most_kicks / strokes.max(1) as f64)
    }
}
