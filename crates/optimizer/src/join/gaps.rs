//! The gaps that the pen may cross without lifting.

use penwalk_core::geom::Point;
use penwalk_core::parallel;

use super::graph::{Edge, Graph};
use crate::ink::DrawnInk;
use crate::options::TOLERANCE_MM;
use crate::tree::Tree;

/// How many other ends each loose end is offered.
const CHOICES: usize = 8;
/// A gap that is typed as exactly the limit must not fail by rounding.
const ROUNDING_MM: f64 = 1e-4;

pub(crate) struct Gaps<'a> {
    /// Any gap up to this length may be crossed.
    bridge_mm: f64,
    /// So may a longer one that this ink hides.
    ink: Option<&'a DrawnInk>,
}

impl<'a> Gaps<'a> {
    pub(crate) fn new(bridge_mm: f64, ink: Option<&'a DrawnInk>) -> Self {
        Self { bridge_mm: bridge_mm.max(TOLERANCE_MM) + ROUNDING_MM, ink }
    }

    /// Whether a gap is so short that closing it leaves the picture as it is.
    pub(super) fn is_negligible(length: f64) -> bool {
        length <= TOLERANCE_MM + ROUNDING_MM
    }

    pub(super) fn may_cross(&self, from: Point, to: Point) -> bool {
        from.distance_to(to) <= self.bridge_mm || self.ink.is_some_and(|ink| ink.hides(from, to))
    }

    /// How far from a loose end to look for the side of a line.
    pub(super) fn sideways_reach(&self) -> f64 {
        self.bridge_mm.max(self.ink.map_or(0.0, DrawnInk::longest_step))
    }

    /// An edge that need not be drawn.
    pub(super) fn link(graph: &Graph, ends: [u32; 2]) -> Edge {
        let length = graph.point(ends[0]).distance_to(graph.point(ends[1]));
        Edge { ends, count: 0, drift: (length.min(TOLERANCE_MM) / 2.0) as f32 }
    }

    /// Links loose ends that are near each other.
    pub(super) fn link_ends(&self, graph: &mut Graph) {
        let balances = graph.balances();
        let ends = graph.loose_ends(&balances);
        let tree = Tree::new(ends.clone());
        let reach = self.bridge_mm.max(self.ink.map_or(0.0, DrawnInk::longest_gap));
        let leads_on = |from: u32, to: u32| {
            !graph.rules.directed || (balances[from as usize] < 0 && balances[to as usize] > 0)
        };
        let mut links = parallel::flat_map(ends.len(), |at| {
            let end = &ends[at];
            tree.nearest(end.at, CHOICES + 1, reach)
                .filter(|&other| other != end.id && leads_on(end.id, other))
                .map(|other| Self::link(graph, [end.id, other]))
        });
        super::graph::merge_doubles(&mut links, graph.rules);
        // A link beside an edge would draw that line again.
        let is_new = |link: &Edge| {
            let [from, to] = link.ends;
            [[from, to], [to, from]]
                .iter()
                .all(|ends| graph.edges.binary_search_by_key(ends, |edge| edge.ends).is_err())
        };
        let links = parallel::flat_map(links.len(), |at| {
            let [from, to] = graph.line(&links[at]);
            (is_new(&links[at]) && self.may_cross(from, to)).then_some(links[at])
        });
        graph.edges.extend(links);
    }
}
