//! The graph with only its junctions left as nodes, and the lines between them as chains.

use std::ops::Range;

use penwalk_core::geom::{self, Point, Vector};

use super::graph::{Graph, Passing, balances};
use crate::cost::heading;
use crate::lists::Lists;

/// Snapping makes the first hair's breadth of a chain a poor guide to its direction.
const HEADING_BASE_MM: f64 = 0.05;

pub(super) struct Network {
    pub(super) nodes: Vec<Point>,
    pub(super) chains: Vec<Chain>,
    /// For each node, the chain ends there. The ends of chain `c` are `2c` and `2c + 1`.
    pub(super) ends: Lists<u32>,
    pub(super) rules: Passing,
    points: Vec<Point>,
    /// For each of `points`, the drift of the edges beside it.
    drifts: Vec<f32>,
}

pub(super) struct Chain {
    pub(super) nodes: [u32; 2],
    /// How often the input draws it. It is zero for a gap.
    pub(super) count: u32,
    pub(super) length: f64,
    /// The unit direction in which it leaves each of its nodes.
    headings: [Vector; 2],
    span: Range<usize>,
}

impl Network {
    pub(super) fn new(graph: &Graph) -> Self {
        let ends_at = graph.ends_by_vertex();
        let edge_of = |end: u32| &graph.edges[end as usize / 2];
        let passes_through = |vertex: u32| match *ends_at.of(vertex) {
            [a, b] => {
                edge_of(a).count == edge_of(b).count && (!graph.rules.directed || a % 2 != b % 2)
            }
            _ => false,
        };
        let mut nodes = Vec::new();
        let mut node_of = vec![None; graph.points.len()];
        let mut node = |vertex: u32| {
            *node_of[vertex as usize].get_or_insert_with(|| {
                nodes.push(graph.point(vertex));
                nodes.len() as u32 - 1
            })
        };
        let (mut chains, mut points, mut drifts) = (Vec::new(), Vec::new(), Vec::new());
        let mut walked = vec![false; graph.edges.len()];
        // What the walks from the junctions leave over are loops without a junction.
        for start in ends_at.keys().filter(|&vertex| !passes_through(vertex)).chain(ends_at.keys())
        {
            for &first in ends_at.of(start) {
                if walked[first as usize / 2] || (graph.rules.directed && first % 2 == 1) {
                    continue;
                }
                let begin = points.len();
                let (mut end, mut vertex, mut drift) = (first, start, 0.0_f32);
                loop {
                    walked[end as usize / 2] = true;
                    points.push(graph.point(vertex));
                    drifts.push(drift.max(edge_of(end).drift));
                    (vertex, drift) = (graph.across(end), edge_of(end).drift);
                    if vertex == start || !passes_through(vertex) {
                        break;
                    }
                    let both = ends_at.of(vertex);
                    end = if both[0] == end ^ 1 { both[1] } else { both[0] };
                }
                points.push(graph.point(vertex));
                drifts.push(drift);
                let line = &points[begin..];
                chains.push(Chain {
                    nodes: [node(start), node(vertex)],
                    count: edge_of(first).count,
                    length: geom::path_length(line),
                    headings: [first_heading(line.iter()), first_heading(line.iter().rev())],
                    span: begin..points.len(),
                });
            }
        }
        let ends = Lists::new(nodes.len(), chains.iter().flat_map(|chain| chain.nodes).zip(0..));
        Self { nodes, chains, ends, rules: graph.rules, points, drifts }
    }

    pub(super) fn chain_of(&self, end: u32) -> &Chain {
        &self.chains[end as usize / 2]
    }

    pub(super) fn node_at(&self, end: u32) -> u32 {
        self.chain_of(end).nodes[end as usize % 2]
    }

    /// The direction in which a chain leaves the node at this end.
    pub(super) fn heading(&self, end: u32) -> Vector {
        self.chain_of(end).headings[end as usize % 2]
    }

    pub(super) fn points(&self, chain: &Chain) -> &[Point] {
        &self.points[chain.span.clone()]
    }

    /// The points of a chain with their drifts, starting from this end.
    pub(super) fn walk(&self, end: u32) -> impl Iterator<Item = (Point, f32)> {
        let span = self.chain_of(end).span.clone();
        span.clone().map(move |index| {
            let index =
                if end.is_multiple_of(2) { index } else { span.end - 1 - (index - span.start) };
            (self.points[index], self.drifts[index])
        })
    }

    /// For each node, how many more passes leave it than reach it.
    pub(super) fn balances(&self, passes: &[u32]) -> Vec<i32> {
        let ends = self.chains.iter().map(|chain| chain.nodes);
        balances(self.nodes.len(), ends.zip(passes.iter().copied()))
    }

    pub(super) fn required_passes(&self) -> Vec<u32> {
        self.chains.iter().map(|chain| self.rules.required(chain.count)).collect()
    }
}

fn first_heading<'a>(mut line: impl Iterator<Item = &'a Point>) -> Vector {
    let Some(&start) = line.next() else { return Vector::zero() };
    let mut ahead = start;
    for &at in line {
        ahead = at;
        if at.distance_to(start) >= HEADING_BASE_MM {
            break;
        }
    }
    heading(start, ahead)
}
