//! Cuts up heaps of edges that lie exactly on one line, as the hatching of piled shapes does.
//!
//! One sweep does what would take a search for each piece in each of many rounds.

use penwalk_core::geom::Vector;
use penwalk_core::parallel;
use rayon::prelude::*;

use super::graph::{Edge, Graph};
use super::sweep::{End, Lineup};

/// Fewer edges than this are cut as quickly by searching.
const FEWEST_IN_A_ROW: usize = 32;
/// How far apart two lines may be and still count as one.
const WIDTH_MM: f64 = 1e-4;
const DIRECTION_STEP: f64 = 1e-8;

/// Replaces the edges of each crowded row by the stretches between its neighboring vertices.
pub(super) fn split(graph: &Graph, edges: Vec<Edge>) -> Vec<Edge> {
    let mut keyed: Vec<_> = edges.into_par_iter().map(|edge| keyed_by_row(graph, edge)).collect();
    keyed.par_sort_unstable_by_key(|(row, edge)| (*row, edge.ends));
    let rows = Vec::from_iter(keyed.chunk_by(|a, b| a.0 == b.0));
    parallel::flat_map(rows.len(), |at| {
        let row = Vec::from_iter(rows[at].iter().map(|(_, edge)| *edge));
        stretches(graph, &row).unwrap_or(row)
    })
}

/// Where direction does not matter, the edge is turned to point as the others in its row do.
fn keyed_by_row(graph: &Graph, mut edge: Edge) -> ([i64; 3], Edge) {
    let steps = |edge: &Edge| (heading(graph, edge) / DIRECTION_STEP).round().to_array();
    if !graph.rules.directed && steps(&edge) < [0.0, 0.0] {
        edge.ends.reverse();
    }
    let [x, y] = steps(&edge);
    let offset = heading(graph, &edge).cross(graph.point(edge.ends[0]).to_vector());
    ([x as i64, y as i64, (offset / WIDTH_MM).round() as i64], edge)
}

fn heading(graph: &Graph, edge: &Edge) -> Vector {
    let [from, to] = graph.line(edge);
    (to - from).normalize()
}

fn stretches(graph: &Graph, row: &[Edge]) -> Option<Vec<Edge>> {
    let first = row.first().filter(|_| row.len() >= FEWEST_IN_A_ROW)?;
    let (start, heading) = (graph.point(first.ends[0]), heading(graph, first));
    let mut drift = 0.0_f32;
    let mut ends = Vec::with_capacity(2 * row.len());
    for edge in row {
        for (vertex, sign) in edge.ends.into_iter().zip([1, -1]) {
            let from_start = graph.point(vertex) - start;
            let aside = Some(heading.cross(from_start).abs()).filter(|&mm| mm <= WIDTH_MM)?;
            drift = drift.max(edge.drift + 2.0 * aside as f32);
            let change = sign * i64::from(edge.count);
            ends.push(End { place: heading.dot(from_start), vertex, change });
        }
    }
    Some(Lineup::new(ends).stretches(drift))
}
