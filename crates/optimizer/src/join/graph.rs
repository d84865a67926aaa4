//! A layer as a graph: points that nearly coincide are one vertex, and doubles are one edge.

use penwalk_core::geom::Point;
use penwalk_core::sets::Sets;
use penwalk_core::sheet::Stroke;
use rayon::prelude::*;

use crate::lists::Lists;
use crate::options::Options;
use crate::tree::{Segment, Site, Tree};

/// Points this close are taken to be meant as one. Shared borders on maps need about this much.
pub(super) const SNAP_MM: f64 = 0.02;
/// No edge is bent further from the input than this, which leaves a little for simplifying.
pub(super) const MAX_DRIFT_MM: f64 = 0.04;

#[derive(Clone)]
pub(super) struct Graph {
    pub(super) points: Vec<Point>,
    pub(super) edges: Vec<Edge>,
    pub(super) rules: Passing,
}

/// How often, and which way, the pen must pass along an edge.
#[derive(Clone, Copy)]
pub(super) struct Passing {
    pub(super) directed: bool,
    keep_doubles: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) ends: [u32; 2],
    /// How often the input draws this line. It is zero for a gap that the pen may cross.
    pub(super) count: u32,
    /// The furthest that this edge is from the lines it stands for, in mm.
    pub(super) drift: f32,
}

impl Passing {
    /// The passes that are needed along a line that the input draws `count` times.
    pub(super) fn required(self, count: u32) -> u32 {
        if self.keep_doubles { count } else { count.min(1) }
    }

    /// How many strokes must end at a vertex that passes leave `balance` more often than they reach.
    pub(super) fn loose_ends(self, balance: i32) -> u32 {
        balance.unsigned_abs() % if self.directed { u32::MAX } else { 2 }
    }
}

impl Graph {
    /// The graph of the lines in `strokes`, and the dots among them.
    pub(super) fn new(strokes: &[Stroke], options: &Options) -> (Self, Vec<Point>) {
        let (points, vertex_of) = snap(strokes);
        let mut edges = Vec::with_capacity(vertex_of.len() - strokes.len());
        let (mut dots, mut specks) = (Vec::new(), Vec::new());
        let mut rest = &vertex_of[..];
        for stroke in strokes {
            let (vertices, later) = rest.split_at(stroke.points().len());
            rest = later;
            if stroke.is_dot() {
                dots.push(stroke.start());
                continue;
            }
            let edges_before = edges.len();
            for pair in vertices.windows(2).filter(|pair| pair[0].0 != pair[1].0) {
                edges.push(Edge { ends: [pair[0].0, pair[1].0], count: 1, drift: 0.0 });
            }
            if edges.len() == edges_before {
                specks.push(vertices[0].0);
            }
        }
        let rules =
            Passing { directed: options.keep_directions, keep_doubles: options.keep_doubles };
        let mut graph = Self { points, edges, rules };
        graph.merge_doubles();
        graph.note_drift(&vertex_of);
        dots.extend(graph.bare_points(&specks));
        if !options.keep_doubles {
            dots.par_sort_unstable_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
            dots.dedup();
        }
        (graph, dots)
    }

    /// An edge answers for every point that was moved to one of its ends.
    fn note_drift(&mut self, vertex_of: &[(u32, f32)]) {
        let mut spread = vec![0.0_f32; self.points.len()];
        for &(vertex, moved) in vertex_of.iter().filter(|(_, moved)| *moved > 0.0) {
            spread[vertex as usize] = spread[vertex as usize].max(moved);
        }
        for edge in &mut self.edges {
            edge.drift = spread[edge.ends[0] as usize].max(spread[edge.ends[1] as usize]);
        }
    }

    /// Where those of `vertices` are that no edge reaches.
    fn bare_points(&self, vertices: &[u32]) -> Vec<Point> {
        let mut inked = vec![false; self.points.len()];
        self.edges.iter().flat_map(|edge| edge.ends).for_each(|end| inked[end as usize] = true);
        let bare = vertices.iter().filter(|&&vertex| !inked[vertex as usize]);
        bare.map(|&vertex| self.point(vertex)).collect()
    }

    pub(super) fn point(&self, vertex: u32) -> Point {
        self.points[vertex as usize]
    }

    pub(super) fn line(&self, edge: &Edge) -> [Point; 2] {
        edge.ends.map(|end| self.point(end))
    }

    pub(super) fn add_point(&mut self, at: Point) -> u32 {
        self.points.push(at);
        self.points.len() as u32 - 1
    }

    pub(super) fn merge_doubles(&mut self) {
        merge_doubles(&mut self.edges, self.rules);
    }

    /// For each vertex, the edge ends there. The ends of edge `e` are `2e` and `2e + 1`.
    pub(super) fn ends_by_vertex(&self) -> Lists<u32> {
        Lists::new(self.points.len(), self.edges.iter().flat_map(|edge| edge.ends).zip(0..))
    }

    /// The vertex at the other end of an edge.
    pub(super) fn across(&self, end: u32) -> u32 {
        self.edges[end as usize / 2].ends[1 - end as usize % 2]
    }

    /// For each vertex, how many more of the required passes leave it than reach it.
    pub(super) fn balances(&self) -> Vec<i32> {
        let passes = self.edges.iter().map(|edge| (edge.ends, self.rules.required(edge.count)));
        balances(self.points.len(), passes)
    }

    /// The vertices at which a stroke has to start or stop.
    pub(super) fn loose_ends(&self, balances: &[i32]) -> Vec<Site> {
        let loose = (0..).zip(balances).filter(|&(_, &balance)| self.rules.loose_ends(balance) > 0);
        loose.map(|(id, _)| Site { at: self.point(id), id }).collect()
    }

    /// For each vertex, a label that it shares with all that are connected to it.
    pub(super) fn components(&self) -> Vec<u32> {
        let mut sets = Sets::new(self.points.len());
        for edge in &self.edges {
            sets.merge(edge.ends[0], edge.ends[1]);
        }
        sets.into_labels()
    }

    pub(super) fn edge_tree(&self) -> Tree<Segment> {
        let segments = self.edges.iter().zip(0..).map(|(edge, id)| {
            let [from, to] = self.line(edge);
            Segment { from, to, id }
        });
        Tree::new(segments.collect())
    }
}

/// For each of so many places, how many more passes leave it than reach it.
pub(super) fn balances(places: usize, passes: impl Iterator<Item = ([u32; 2], u32)>) -> Vec<i32> {
    let mut balances = vec![0; places];
    for ([from, to], count) in passes {
        balances[from as usize] += count as i32;
        balances[to as usize] -= count as i32;
    }
    balances
}

/// Sorts the edges, and makes one of all that join the same two vertices.
pub(super) fn merge_doubles(edges: &mut Vec<Edge>, rules: Passing) {
    if !rules.directed {
        edges.iter_mut().for_each(|Edge { ends: [a, b], .. }| (*a, *b) = (*a.min(b), *a.max(b)));
    }
    edges.par_sort_unstable_by_key(|edge| u64::from(edge.ends[0]) << 32 | u64::from(edge.ends[1]));
    edges.dedup_by(|double, kept| {
        let same = double.ends == kept.ends;
        if same {
            kept.count += double.count;
            kept.drift = kept.drift.max(double.drift);
        }
        same
    });
}

/// The vertices, and for each point of each stroke its vertex and how far off that is.
///
/// Points are swept in rows as high as the snapping distance. Each one that is still free becomes
/// a vertex and claims the free points around it, so no point moves twice.
fn snap(strokes: &[Stroke]) -> (Vec<Point>, Vec<(u32, f32)>) {
    let points = strokes.iter().flat_map(Stroke::points);
    let mut sites = Vec::with_capacity(points.clone().count());
    sites.extend(points.zip(0_u32..).map(|(&at, id)| ((at.y / SNAP_MM).floor() as i32, id, at)));
    sites.par_sort_unstable_by(|a, b| {
        a.0.cmp(&b.0).then_with(|| a.2.x.total_cmp(&b.2.x)).then(a.1.cmp(&b.1))
    });

    let mut vertices = Vec::new();
    let mut vertex_of = vec![(0, 0.0); sites.len()];
    let mut claimed = vec![false; sites.len()];
    let mut below = 0;
    for (index, &(row, _, at)) in sites.iter().enumerate() {
        if claimed[index] {
            continue;
        }
        while sites.get(below).is_some_and(|site| (site.0, site.2.x) < (row + 1, at.x - SNAP_MM)) {
            below += 1;
        }
        for (first, row) in [(index, row), (below, row + 1)] {
            let window = (first..).zip(&sites[first..]);
            for (other, &(_, id, other_at)) in
                window.take_while(|(_, site)| site.0 == row && site.2.x <= at.x + SNAP_MM)
            {
                let moved = other_at.distance_to(at);
                if !claimed[other] && moved <= SNAP_MM {
                    claimed[other] = true;
                    vertex_of[id as usize] = (vertices.len() as u32, moved as f32);
                }
            }
        }
        vertices.push(at);
    }
    (vertices, vertex_of)
}
