//! What each effort does. All limits count work and none reads a clock, so results repeat.

use super::Effort;

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// Whether to look for partial overlaps, and for loops that cross other lines.
    pub(super) looks_between_vertices: bool,
    /// The share of the direct travel between two ends that joining them is expected to save.
    pub(super) travel_share: f64,
    /// How many pairs may be looked at to find a partner for one loose end.
    pub(super) matching_reach: usize,
    /// Up to so many strokes are ordered as a whole. More are cut into districts of the second size.
    pub(super) whole_strokes: usize,
    pub(super) district_strokes: usize,
    pub(super) moves: Moves,
    kicks_per_stroke: f64,
    most_kicks: f64,
}

/// How far the search for a better order looks.
#[derive(Clone, Copy)]
pub(super) struct Moves {
    /// How many of the nearest ports each port may hop to.
    pub(super) neighbors: usize,
    /// How many of those an exchange tries, for each hop that it adds.
    pub(super) breadths: &'static [usize],
    /// How many exchanges one move may chain.
    pub(super) exchanges: usize,
}

const DEFAULT: Tuning = Tuning {
    looks_between_vertices: true,
    travel_share: 0.7,
    matching_reach: 300,
    whole_strokes: 8000,
    district_strokes: 2500,
    moves: Moves { neighbors: 10, breadths: &[8, 4, 2], exchanges: 10 },
    kicks_per_stroke: 0.25,
    most_kicks: 500.0,
};

const FAST: Tuning = Tuning {
    looks_between_vertices: false,
    matching_reach: 30,
    whole_strokes: 2500,
    moves: Moves { neighbors: 6, breadths: &[5, 2], exchanges: 2 },
    kicks_per_stroke: 0.0,
    ..DEFAULT
};

const BEST: Tuning = Tuning {
    matching_reach: 3000,
    district_strokes: 5000,
    moves: Moves { neighbors: 10, breadths: &[10, 5, 3], exchanges: 20 },
    kicks_per_stroke: 3.0,
    most_kicks: 30_000.0,
    ..DEFAULT
};

impl Tuning {
    /// The ways of optimizing to try. The quickest plot is kept.
    pub(super) fn attempts(effort: Effort) -> &'static [Self] {
        match effort {
            Effort::Off => &[],
            Effort::Fast => &[FAST],
            Effort::Default => &[DEFAULT],
            Effort::Best => &[DEFAULT, BEST, Self { travel_share: 1.2, ..BEST }],
        }
    }

    pub(super) fn kicks_per_stroke(&self, strokes: usize) -> f64 {
        self.kicks_per_stroke.min(self.most_kicks / strokes.max(1) as f64)
    }
}
