//! The outline of every other region, as on a checkerboard.

use std::collections::{BTreeMap, VecDeque};

use crate::walker::figure::points_along;
use crate::walker::lattice::Spot;

/// A closed line is the outline already. An open one is closed by going back along itself the
/// shortest way, so that colors change only at drawn lines, and at as many of them as can be.
pub(super) fn closed(line: &[Spot]) -> Vec<Spot> {
    let &[start, .., end] = line else { return Vec::new() };
    if start == end {
        return line.to_vec();
    }
    let points: Vec<Spot> = points_along(line).collect();
    let mut neighbors: BTreeMap<Spot, Vec<Spot>> = BTreeMap::new();
    for edge in points.windows(2) {
        neighbors.entry(edge[0]).or_default().push(edge[1]);
        neighbors.entry(edge[1]).or_default().push(edge[0]);
    }
    let mut toward_start = BTreeMap::from([(start, None)]);
    let mut waiting = VecDeque::from([start]);
    while let Some(spot) = waiting.pop_front() {
        for next in neighbors.remove(&spot).unwrap_or_default() {
            toward_start.entry(next).or_insert(Some(spot));
            waiting.push_back(next);
        }
    }
    let way_back = std::iter::successors(Some(end), |spot| *toward_start.get(spot)?);
    line.iter().copied().chain(way_back.skip(1)).collect()
}
