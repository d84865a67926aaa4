//! Which loop each edge belongs to, kept up to date as flips join and split them.
//!
//! Joining is a union of two labels. Splitting means relabeling one part, so only a *scrap*, a loop
//! of a few edges, may be split off. That also means that what has been joined stays joined.

use penwalk_core::sets::Sets;

use super::mesh::{Effect, Flip, Mesh, MeshEdge};

/// The most edges that a scrap has.
pub(super) const SCRAP_EDGES: usize = 24;
const UNLABELED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Loop {
    pub(super) edge: MeshEdge,
    pub(super) length: usize,
}

impl Loop {
    pub(super) fn is_scrap(&self) -> bool {
        self.length <= SCRAP_EDGES
    }
}

pub(super) struct Loops {
    /// For each point, the labels of the upright and the level edge that leave it.
    pub(super) labels: Vec<[u32; 2]>,
    joined: Sets,
    /// The loops that the flip in hand cuts into, and an edge of each scrap that it leaves.
    cut: Vec<u32>,
    scraps: Vec<MeshEdge>,
}

impl Loops {
    pub(super) fn new(points: usize) -> Self {
        let labels = vec![[UNLABELED; 2]; points];
        Self { labels, joined: Sets::new(0), cut: Vec::new(), scraps: Vec::new() }
    }

    /// Takes over labels from a larger mesh, which may have very many. Loops that come to share one
    /// merely miss a chance to join.
    pub(super) fn inherited(mut labels: Vec<[u32; 2]>) -> Self {
        const KEPT: u32 = 4096;
        labels.as_flattened_mut().iter_mut().for_each(|label| *label %= KEPT);
        Self { labels, joined: Sets::new(KEPT as usize), cut: Vec::new(), scraps: Vec::new() }
    }

    /// Labels the loops of an island afresh, and lists them, longest first.
    pub(super) fn survey(&mut self, mesh: &Mesh, island: &[usize]) -> Vec<Loop> {
        self.joined = Sets::new(0);
        island.iter().for_each(|&at| self.labels[at] = [UNLABELED; 2]);
        let mut loops = Vec::new();
        for edge in mesh.edges_leaving(island) {
            if self.labels[edge.0][edge.1 % 2] == UNLABELED {
                loops.push(Loop { edge, length: self.relabel(mesh, edge) });
            }
        }
        loops.sort_by_key(|found| std::cmp::Reverse(found.length));
        loops
    }

    /// Gives a loop a new label, and returns its length.
    fn relabel(&mut self, mesh: &Mesh, edge: MeshEdge) -> usize {
        let label = self.joined.add();
        mesh.trace(edge).map(|(at, heading)| self.labels[at][heading % 2] = label).count()
    }

    /// Before a flip: the least that it can add to the number of loops.
    pub(super) fn least_gain(&mut self, mesh: &Mesh, flip: &Flip) -> i32 {
        self.cut.clear();
        for (at, heading) in mesh.edges_leaving(&flip.vertices) {
            let root = self.joined.find(self.labels[at][heading % 2]);
            if !self.cut.contains(&root) {
                self.cut.push(root);
            }
        }
        match flip.effect {
            Effect::RemovesLoop => -1,
            Effect::Reconnects if self.cut.len() == 1 => 1,
            _ => 1 - self.cut.len() as i32,
        }
    }

    /// After the flip: how many loops it added, or `None` if it split a loop into two long ones.
    /// A flip that tangles can do that unnoticed, until the next survey.
    pub(super) fn gain(&mut self, mesh: &Mesh, flip: &Flip, least_gain: i32) -> Option<i32> {
        self.scraps.clear();
        let splits = flip.effect == Effect::Reconnects && least_gain == 1;
        if !splits && flip.effect != Effect::Tangles {
            return Some(least_gain);
        }
        let mut leaves_long_loop = false;
        for edge in mesh.edges_leaving(&flip.vertices) {
            if mesh.trace(edge).nth(SCRAP_EDGES).is_some() {
                leaves_long_loop = true;
            } else {
                let first = mesh.trace(edge).min().filter(|first| !self.scraps.contains(first));
                self.scraps.extend(first);
            }
        }
        let gain = self.scraps.len() as i32 + i32::from(leaves_long_loop) - self.cut.len() as i32;
        (gain >= least_gain).then_some(gain)
    }

    /// The points that `record` will relabel, besides the flip's own.
    pub(super) fn scrap_points(&self, mesh: &Mesh) -> impl Iterator<Item = usize> {
        self.scraps.iter().flat_map(|&edge| mesh.trace(edge)).map(|(at, _)| at)
    }

    /// Once the flip is to stay: labels what it drew.
    pub(super) fn record(&mut self, mesh: &Mesh, flip: &Flip) {
        let label = self.cut.iter().copied().min().unwrap_or_else(|| self.joined.add());
        for &root in &self.cut {
            self.joined.merge(root, label);
        }
        for change in &flip.changes {
            for heading in change.after.ways_out().filter(|&way| !change.before.leaves(way)) {
                self.labels[change.at][heading % 2] = label;
            }
        }
        while let Some(scrap) = self.scraps.pop() {
            self.relabel(mesh, scrap);
        }
    }
}
