//! Cuts edges that lie on one straight line at each other's ends, in one pass along it.

use super::graph::Edge;

/// Where an edge begins or ends.
pub(super) struct End {
    /// How far along the line that is.
    pub(super) place: f64,
    pub(super) vertex: u32,
    /// How many more passes there are from here on.
    pub(super) change: i64,
}

/// Ends in their order along the line.
pub(super) struct Lineup(Vec<End>);

impl Lineup {
    pub(super) fn new(mut ends: Vec<End>) -> Self {
        ends.sort_unstable_by(|a, b| a.place.total_cmp(&b.place).then(a.vertex.cmp(&b.vertex)));
        Self(ends)
    }

    pub(super) fn ends(&self) -> &[End] {
        &self.0
    }

    /// The stretches between neighboring ends, each counted as often as the edges draw it.
    pub(super) fn stretches(&self, drift: f32) -> Vec<Edge> {
        let mut passes = 0;
        let stretches = self.0.windows(2).filter_map(|pair| {
            passes += pair[0].change;
            let count = u32::try_from(passes).ok().filter(|&count| count > 0)?;
            let ends = [pair[0].vertex, pair[1].vertex];
            (ends[0] != ends[1]).then_some(Edge { ends, count, drift })
        });
        stretches.collect()
    }
}
