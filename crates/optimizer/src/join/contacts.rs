//! Makes junctions where lines cross or touch, so that the pen can change lines there.

use std::ops::ControlFlow;

use penwalk_core::geom::Point;
use penwalk_core::parallel;
use rayon::prelude::*;

use super::gaps::Gaps;
use super::graph::{Edge, Graph, MAX_DRIFT_MM, SNAP_MM};
use crate::tree::Segment;

/// Dense drawings have far more crossings than are of use. Each edge gets its share of these.
const MAX_CONTACTS: usize = 1_000_000;
/// A cut that is nearer than this to the end of an edge is not made.
const SHORTEST_PIECE_MM: f64 = 0.002;
/// A loose end is offered this many lines to step onto, of the first that are found.
const LANDINGS: (usize, usize) = (2, 32);

enum Contact {
    Crossing { edges: [u32; 2], at: Point },
    Touch { edge: u32, vertex: u32 },
}

/// Connects each closed figure to the lines that it meets, which saves the lift that it would need.
pub(super) fn connect_loops(graph: &mut Graph) {
    let component = graph.components();
    let mut is_open = vec![false; component.len()];
    for site in graph.loose_ends(&graph.balances()) {
        is_open[component[site.id as usize] as usize] = true;
    }
    let component_of = |edge: &Edge| component[edge.ends[0] as usize];
    if graph.edges.windows(2).any(|pair| component_of(&pair[0]) != component_of(&pair[1])) {
        connect(
            graph,
            |edge| !is_open[component_of(edge) as usize],
            |a, b| component_of(a) != component_of(b),
        );
    }
}

/// Connects all lines that meet, which opens more ways to retrace.
pub(super) fn connect_all(graph: &mut Graph) {
    connect(graph, |_| true, |a, b| a.ends.iter().all(|end| !b.ends.contains(end)));
}

fn connect(
    graph: &mut Graph,
    seeks: impl Fn(&Edge) -> bool + Sync,
    may_meet: impl Fn(&Edge, &Edge) -> bool + Sync,
) {
    let seekers: Vec<u32> =
        (0..).zip(&graph.edges).filter(|(_, edge)| seeks(edge)).map(|(id, _)| id).collect();
    if seekers.is_empty() {
        return;
    }
    let tree = graph.edge_tree();
    let share = (MAX_CONTACTS / seekers.len()).clamp(1, 64);
    let contacts_of = |&id: &u32| {
        let edge = &graph.edges[id as usize];
        let mut found = Vec::new();
        tree.along(graph.line(edge), SNAP_MM, |segment| {
            let other = &graph.edges[segment.id as usize];
            // Of two edges that both seek, the later one finds the contact.
            if (segment.id < id || !seeks(other)) && may_meet(edge, other) {
                found.extend(contact(graph, [id, segment.id]));
            }
            if found.len() < share { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        found
    };
    let mut contacts = parallel::flat_map(seekers.len(), |at| contacts_of(&seekers[at]));
    // With millions of edges, even one for each would take too much memory.
    contacts.truncate(MAX_CONTACTS * 3 / 2);
    let mut cuts = Vec::new();
    for contact in contacts {
        match contact {
            Contact::Touch { edge, vertex } => cuts.push((edge, vertex)),
            Contact::Crossing { edges, at } => {
                let vertex = graph.add_point(at);
                cuts.extend(edges.map(|edge| (edge, vertex)));
            }
        }
    }
    cut(graph, cuts);
}

fn contact(graph: &Graph, ids: [u32; 2]) -> Option<Contact> {
    let edges = ids.map(|id| &graph.edges[id as usize]);
    let [[a, b], [c, d]] = edges.map(|edge| graph.line(edge));
    let fraction = (c - a).cross(d - c) / (b - a).cross(d - c);
    let at = a.lerp(b, fraction);
    if foot(at, [a, b]).is_some() && foot(at, [c, d]).is_some() {
        return Some(Contact::Crossing { edges: ids, at });
    }
    [(0, 1), (1, 0)].into_iter().find_map(|(touched, touching)| {
        let reach = SNAP_MM.min(MAX_DRIFT_MM - f64::from(edges[touched].drift));
        let vertex = edges[touching].ends.into_iter().find(|&vertex| {
            let at = graph.point(vertex);
            foot(at, graph.line(edges[touched])).is_some_and(|foot| foot.distance_to(at) <= reach)
        })?;
        Some(Contact::Touch { edge: ids[touched], vertex })
    })
}

/// The point of a line that is nearest to `at`, unless that is at one of its ends.
fn foot(at: Point, [from, to]: [Point; 2]) -> Option<Point> {
    let length = from.distance_to(to);
    let along = (at - from).dot(to - from) / length;
    (along > SHORTEST_PIECE_MM && along < length - SHORTEST_PIECE_MM)
        .then(|| from.lerp(to, along / length))
}

/// Offers each loose end a way across a gap onto the side of a line, along which it can retrace.
pub(super) fn add_landings(graph: &mut Graph, gaps: &Gaps) {
    let tree = graph.edge_tree();
    let reach = gaps.sideways_reach();
    let ends = graph.loose_ends(&graph.balances());
    let landings = parallel::flat_map(ends.len(), |end| {
        let site = &ends[end];
        let mut found = Vec::new();
        tree.along([site.at; 2], reach, |&Segment { from, to, id }| {
            let landing = foot(site.at, [from, to])
                .filter(|foot| (SNAP_MM..=reach).contains(&foot.distance_to(site.at)));
            found.extend(landing.map(|at| (site.id, id, at)));
            if found.len() < LANDINGS.1 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        found.sort_by(|a, b| a.2.distance_to(site.at).total_cmp(&b.2.distance_to(site.at)));
        found.into_iter().take(LANDINGS.0).filter(|landing| gaps.may_cross(site.at, landing.2))
    });
    let mut cuts = Vec::new();
    for (end, edge, at) in landings {
        let vertex = graph.add_point(at);
        cuts.push((edge, vertex));
        graph.edges.push(Gaps::link(graph, [end, vertex]));
    }
    cut(graph, cuts);
}

/// Leads each edge through the vertices that are paired with it.
fn cut(graph: &mut Graph, mut cuts: Vec<(u32, u32)>) {
    cuts.par_sort_unstable();
    cuts.dedup();
    for cuts in cuts.chunk_by_mut(|a, b| a.0 == b.0) {
        let id = cuts[0].0 as usize;
        let edge = graph.edges[id];
        let [from, to] = graph.line(&edge);
        let direction = (to - from).normalize();
        let offset = |cut: &(u32, u32)| graph.point(cut.1) - from;
        cuts.sort_by(|a, b| offset(a).dot(direction).total_cmp(&offset(b).dot(direction)));
        let bend = cuts.iter().map(|cut| offset(cut).cross(direction).abs()).fold(0.0, f64::max);
        let drift = edge.drift + bend as f32;
        let mut start = edge.ends[0];
        for &mut (_, vertex) in cuts {
            graph.edges.push(Edge { ends: [start, vertex], drift, ..edge });
            start = vertex;
        }
        graph.edges[id] = Edge { ends: [start, edge.ends[1]], drift, ..edge };
    }
    graph.merge_doubles();
}
