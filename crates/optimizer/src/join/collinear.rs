//! Finds long edges that lie nearly on one straight line, by sorting and not by searching.
//!
//! Piled hatching has hundreds of such edges on each line, and a search for each would be slow.

use penwalk_core::geom::{Vector, degrees_of, distance_to_segment, vector};
use penwalk_core::parallel;
use rayon::prelude::*;

use super::graph::{Edge, Graph, MAX_DRIFT_MM};
use super::sweep::{End, Lineup};

/// Edges are grouped by their direction and by their distance from the origin, in these steps.
const ANGLE_DEGREES: f64 = 0.01;
const OFFSET_MM: f64 = 0.01;
/// The search is quick enough for shorter edges.
const SHORTEST_MM: f64 = 3.0;
/// A group is taken for one line if all its ends are this near to one.
const STRAIGHT_MM: f64 = 0.002;

pub(super) fn split(graph: &mut Graph) {
    if graph.rules.directed {
        return;
    }
    let keyed = |edge: &Edge| {
        let [from, to] = graph.line(edge);
        let degrees = degrees_of(to - from);
        let steps_around = (180.0 / ANGLE_DEGREES).round() as i32;
        let angle = ((degrees / ANGLE_DEGREES).round() as i32).rem_euclid(steps_around);
        let offset = direction(angle).cross(from.to_vector());
        ((angle, (offset / OFFSET_MM).round() as i64), *edge)
    };
    let is_long = |edge: &&Edge| {
        let [from, to] = graph.line(edge);
        (to - from).square_length() >= SHORTEST_MM * SHORTEST_MM
    };
    let mut edges = parallel::flat_map(graph.edges.len(), |at| {
        Some(&graph.edges[at]).filter(is_long).map(keyed)
    });
    if edges.is_empty() {
        return;
    }
    edges.par_sort_by_key(|(key, _)| *key);
    let mut pieces = Vec::from_iter(graph.edges.iter().filter(|edge| !is_long(edge)).copied());
    for group in edges.chunk_by(|a, b| a.0 == b.0) {
        let edges = group.iter().map(|(_, edge)| *edge);
        let cut =
            (group.len() > 1).then(|| stretches(graph, direction(group[0].0.0), edges.clone()));
        match cut.flatten() {
            Some(cut) => pieces.extend(cut),
            None => pieces.extend(edges),
        }
    }
    graph.edges = pieces;
    graph.merge_doubles();
}

fn direction(angle: i32) -> Vector {
    let (sin, cos) = libm::sincos((f64::from(angle) * ANGLE_DEGREES).to_radians());
    vector(cos, sin)
}

/// The edges cut at each other's ends, if they are near enough to one line.
fn stretches(graph: &Graph, along: Vector, edges: impl Iterator<Item = Edge>) -> Option<Vec<Edge>> {
    let place = |vertex: u32| graph.point(vertex).to_vector().dot(along);
    let end = |vertex, change| End { place: place(vertex), vertex, change };
    let (mut ends, mut drift) = (Vec::new(), 0.0_f32);
    for Edge { ends: [a, b], count, drift: own } in edges {
        let change = i64::from(count) * if place(a) < place(b) { 1 } else { -1 };
        ends.extend([end(a, change), end(b, -change)]);
        drift = drift.max(own + 2.0 * STRAIGHT_MM as f32);
    }
    let sweep = Lineup::new(ends);
    let ends = sweep.ends();
    let [first, last] = [ends.first()?, ends.last()?].map(|end| graph.point(end.vertex));
    let is_near =
        |end: &End| distance_to_segment(graph.point(end.vertex), first, last) <= STRAIGHT_MM;
    (f64::from(drift) <= MAX_DRIFT_MM && ends.iter().all(is_near)).then(|| sweep.stretches(drift))
}
