//! Turns lines that overlap in part into exact doubles, by cutting each at the other's vertices.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use penwalk_core::geom::Point;
use penwalk_core::parallel;

use super::graph::{Edge, Graph, MAX_DRIFT_MM, SNAP_MM, merge_doubles};
use super::rows;
use crate::lists::Lists;
use crate::tree::{Site, Tree};

/// Lines that part more steeply than this cross each other and do not overlap.
const STEEPEST_SLOPE: f64 = 0.1;
/// Only so many edges are looked at where very many meet.
const MAX_EDGES: usize = 16;
/// Twice the depth of the largest tree.
const MAX_ROUNDS: usize = 64;
/// A large layer is judged in blocks of so many edges, by one edge in so many.
const BLOCK_EDGES: usize = 2048;
const SAMPLE_STEP: usize = 16;
/// A vertex that is meant to lie on a line is off it only by the rounding of coordinates.
const EXACT_MM: f32 = 0.0015;

/// Each round cuts an edge once, at the vertex nearest the root of the tree, and merges doubles.
/// Overlapping edges choose the same vertex, so n of them make n log n pieces and never n².
pub(super) fn split(graph: &mut Graph, most_edges: usize) {
    let sites = graph.points.iter().zip(0..).map(|(&at, id)| Site { at, id });
    let (tree, ends) = rayon::join(|| Tree::new(sites.collect()), || graph.ends_by_vertex());
    let mut whole = Vec::with_capacity(graph.edges.len());
    let starts = tree.items().iter().flat_map(|site| ends.of(site.id)).filter(|&end| end % 2 == 0);
    let mut pending: Vec<Edge> = starts.map(|&end| graph.edges[end as usize / 2]).collect();
    if pending.len() > most_edges {
        let cut = |edge: &Edge| find_cut(graph, &tree, &ends, edge);
        let worthwhile = worthwhile_blocks(&pending, most_edges, cut);
        let mut searched = Vec::new();
        for (block, is_worthwhile) in pending.chunks(BLOCK_EDGES).zip(worthwhile) {
            if is_worthwhile { &mut searched } else { &mut whole }.extend(block);
        }
        pending = searched;
    }
    for round in 0..MAX_ROUNDS {
        if pending.is_empty() {
            break;
        }
        let cuts: Vec<_> =
            parallel::flat_map(pending.len(), |at| [find_cut(graph, &tree, &ends, &pending[at])]);
        let mut pieces = Vec::new();
        for (edge, cut) in pending.into_iter().zip(cuts) {
            match cut {
                None => whole.push(edge),
                Some((vertex, drift)) => pieces.extend(
                    [[edge.ends[0], vertex], [vertex, edge.ends[1]]].map(|ends| Edge {
                        ends,
                        drift,
                        ..edge
                    }),
                ),
            }
        }
        // Only now, so that a drawing without overlaps pays nothing.
        if round == 0 {
            pieces = rows::split(graph, pieces);
        }
        merge_doubles(&mut pieces, graph.rules);
        pending = pieces;
    }
    whole.append(&mut pending);
    graph.edges = whole;
    graph.merge_doubles();
}

/// Which blocks of neighboring edges to search, judged by a sample of each.
///
/// Exact overlaps were drawn that way, so they are all followed up. Lines that merely graze each
/// other grow with the square of a drawing's density, so only the richest `most_edges` are.
fn worthwhile_blocks(
    edges: &[Edge],
    most_edges: usize,
    cut: impl Fn(&Edge) -> Option<(u32, f32)> + Sync,
) -> Vec<bool> {
    let sample = |block: &[Edge]| {
        let bends =
            block.iter().step_by(SAMPLE_STEP).filter_map(|edge| Some(cut(edge)?.1 - edge.drift));
        bends.fold((0, 0), |(all, exact), bend| (all + 1, exact + usize::from(bend < EXACT_MM)))
    };
    let found: Vec<(usize, usize)> = parallel::map(edges.chunks(BLOCK_EDGES), sample);
    let mut worthwhile: Vec<bool> = found.iter().map(|&(all, exact)| 2 * exact > all).collect();
    let mut richest: Vec<usize> = (0..found.len()).collect();
    richest.sort_by_key(|&block| Reverse(found[block].0));
    richest.iter().take(most_edges / BLOCK_EDGES).for_each(|&block| worthwhile[block] = true);
    worthwhile
}

/// A vertex inside `edge` from which another edge runs along it, and the drift of a cut there.
fn find_cut(
    graph: &Graph,
    tree: &Tree<Site>,
    ends: &Lists<u32>,
    edge: &Edge,
) -> Option<(u32, f32)> {
    let [from, to] = graph.line(edge);
    let length = from.distance_to(to);
    let direction = (to - from) / length;
    let place = |at: Point| ((at - from).dot(direction), direction.cross(at - from));
    let reach = SNAP_MM.min(MAX_DRIFT_MM - f64::from(edge.drift));
    tree.along([from, to], reach, |site| {
        let (along, aside) = place(site.at);
        let runs_along = |&end: &u32| {
            let (far_along, far_aside) = place(graph.point(graph.across(end)));
            let slope = (far_aside - aside) / (far_along - along);
            let shared = far_along.clamp(0.0, length) - along;
            slope.abs() <= STEEPEST_SLOPE && (aside + slope * shared).abs() <= SNAP_MM
        };
        let is_inside = along > SNAP_MM / 2.0 && along < length - SNAP_MM / 2.0;
        if is_inside
            && aside.abs() <= reach
            && ends.of(site.id).iter().take(MAX_EDGES).any(runs_along)
        {
            ControlFlow::Break((site.id, edge.drift + aside.abs() as f32))
        } else {
            ControlFlow::Continue(())
        }
    })
}
