//! What each effort does. All limits count work and none reads a clock, so results repeat.

use super::options::Effort;

#[derive(Clone, Copy)]
pub(super) struct Tuning {
    /// Whether to look for partial overlaps, and for loops that cross other lines.
    pub(super) looks_between_vertices: bool,
    /// Among so many edges of a large layer, lines are looked for that only graze each other.
    pub(super) searched_edges: usize,
    /// Up to so many loose ends get a full search for a detour.
    pub(super) thorough_ends: usize,
    /// Whether to work out what retracing would save.
    pub(super) advises: bool,
    /// The share of the direct travel between two ends that joining them is expected to save.
    pub(super) travel_share: f64,
    /// How many pairs may be looked at to find a partner for one loose end.
    pub(super) matching_reach: usize,
    /// Up to so many strokes are ordered as a whole.
    pub(super) whole_strokes: usize,
    /// More are cut into districts of this size.
    pub(super) district_strokes: usize,
    pub(super) moves: Moves,
    /// A layer with more strokes than this is ordered with the moves of `Effort::Fast`.
    crowded_strokes: usize,
    pub(super) kicks_per_stroke: f64,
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
    searched_edges: 100_000,
    thorough_ends: 12_000,
    advises: true,
    travel_share: 0.3,
    matching_reach: 300,
    whole_strokes: 8000,
    district_strokes: 2500,
    moves: Moves { neighbors: 10, breadths: &[8, 4, 2], exchanges: 10 },
    crowded_strokes: 120_000,
    kicks_per_stroke: 0.25,
    most_kicks: 500.0,
};

const FAST: Tuning = Tuning {
    looks_between_vertices: false,
    advises: false,
    matching_reach: 30,
    whole_strokes: 2500,
    moves: Moves { neighbors: 6, breadths: &[5, 2], exchanges: 2 },
    kicks_per_stroke: 0.0,
    ..DEFAULT
};

const BEST: Tuning = Tuning {
    searched_edges: 2_000_000,
    thorough_ends: 100_000,
    matching_reach: 3000,
    district_strokes: 5000,
    moves: Moves { neighbors: 10, breadths: &[10, 5, 3], exchanges: 20 },
    crowded_strokes: 500_000,
    kicks_per_stroke: 3.0,
    most_kicks: 20_000.0,
    ..DEFAULT
};

impl Tuning {
    /// The ways of optimizing to try. The quickest plot is kept.
    pub(super) fn attempts(effort: Effort) -> &'static [Self] {
        match effort {
            Effort::Off => &[],
            Effort::Fast => &[FAST],
            Effort::Default => &[DEFAULT],
            Effort::Best => &[DEFAULT, Self { travel_share: 1.0, ..DEFAULT }, BEST],
        }
    }

    /// Roughly how long an attempt takes beside the others, for the progress bar.
    pub(super) fn work(&self) -> f64 {
        1.0 + 5.0 * self.kicks_per_stroke
    }

    /// The same tuning, with the work of ordering so many strokes kept within bounds.
    pub(super) fn for_ordering(self, strokes: usize) -> Self {
        Self {
            moves: if strokes > self.crowded_strokes { FAST.moves } else { self.moves },
            kicks_per_stroke: self.kicks_per_stroke.min(self.most_kicks / strokes.max(1) as f64),
            ..self
        }
    }
}
