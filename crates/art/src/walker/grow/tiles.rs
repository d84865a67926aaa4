//! Annealing on all cores. The mesh is cut into tiles, each of which is copied, annealed with dice
//! of its own, and put back. So the result does not depend on how many cores there are.

use penwalk_core::parallel;

use super::anneal::{Annealer, Heat};
use super::loops::{Loops, SCRAP_EDGES};
use super::mesh::{Junction, Mesh};
use super::tone::{Eye, Tone};
use crate::plane::Plane;

/// A tile's side in points. All of its data fit into a core's cache.
const SIDE: usize = 128;
/// The points between tiles that stay as they are, so that two tiles do not mend one fault twice.
const SEAM: usize = 2;
/// What is copied around a tile: as far as a line is followed to see whether it is a scrap.
const MARGIN: usize = SCRAP_EDGES + 2;
const COPY_SIDE: usize = SIDE + 2 * MARGIN;

/// Longer flips are seldom made, and are slow to try.
const LONGEST_SIDE: usize = 32;
/// How often, in 256 sweeps, flips are tried at a point that is no corner.
const CHANCE: u8 = 16;

/// Where a copy lies in the mesh: its top left point, which may be outside.
#[derive(Clone, Copy)]
struct MeshTile {
    left: isize,
    top: isize,
    mesh_size: [usize; 2],
}

impl MeshTile {
    /// For each row of the copy that lies in the mesh: its start there and here, and its length.
    fn rows(self, inset: usize) -> impl Iterator<Item = (usize, usize, usize)> {
        let span = |start: isize, size: usize| {
            let [first, end] = [inset, COPY_SIDE - inset].map(|place| start + place as isize);
            first.max(0)..end.min(size as isize)
        };
        let [width, height] = self.mesh_size;
        let columns = span(self.left, width);
        let (first, length) = (columns.start, columns.len());
        span(self.top, height).filter(move |_| length > 0).map(move |row| {
            let here = (row - self.top) as usize * COPY_SIDE + (first - self.left) as usize;
            (row as usize * width + first as usize, here, length)
        })
    }

    fn copy<T: Copy>(self, whole: &[T], inset: usize, blank: T) -> Vec<T> {
        let mut copy = vec![blank; COPY_SIDE * COPY_SIDE];
        for (there, here, length) in self.rows(inset) {
            copy[here..][..length].copy_from_slice(&whole[there..][..length]);
        }
        copy
    }

    /// The edges that are open and lie wholly in the tile.
    fn open_edges(self, mesh: &Mesh) -> Vec<u8> {
        let mut open = self.copy(&mesh.open, MARGIN, 0);
        let (first, last) = (MARGIN, MARGIN + SIDE - 1);
        for along in first..=last {
            let rim = [(along, first), (last, along), (along, last), (first, along)];
            for (heading, (column, row)) in rim.into_iter().enumerate() {
                open[row * COPY_SIDE + column] &= !(1 << heading);
            }
        }
        open
    }
}

impl Annealer {
    /// Makes one sweep for each temperature and cost of a loop. The tiles lie elsewhere each time.
    /// Two tiles may join the same two loops, which parts them again.
    pub(super) fn sweep_tiles(
        &mut self,
        eye: Eye,
        felt_error: &Plane,
        sweeps: &[Heat],
        may_tangle: bool,
    ) {
        self.survey();
        let mesh_size = [felt_error.width, felt_error.height()];
        let [lefts, tops] = mesh_size.map(|size| {
            let first = -((MARGIN + self.random_below(SIDE)) as isize);
            (first..size as isize - MARGIN as isize).step_by(SIDE + SEAM)
        });
        let tiles =
            tops.flat_map(|top| lefts.clone().map(move |left| MeshTile { left, top, mesh_size }));
        let tiles = Vec::from_iter(tiles.map(|tile| (tile, self.random_below(1 << 31) as u64)));
        let anneal = |&(tile, seed): &(MeshTile, u64)| {
            let open = tile.open_edges(&self.mesh);
            let points = Vec::from_iter((0..open.len()).filter(|&at| open[at] != 0));
            if points.is_empty() || self.cancel.is_canceled() {
                return None;
            }
            let mut mesh =
                Mesh::with_lines(COPY_SIDE, tile.copy(&self.mesh.cells, 0, Junction::EMPTY), open);
            mesh.longest_side = LONGEST_SIDE;
            let loops = Loops::inherited(tile.copy(&self.loops.labels, MARGIN, [0; 2]));
            let felt_error = tile.copy(&felt_error.values, MARGIN, 0.0);
            let mut tone = Tone::from_felt_error(eye, COPY_SIDE, felt_error);
            let mut annealer = Annealer::with_loops(loops, mesh, seed, &self.cancel);
            sweeps.iter().for_each(|&heat| {
                annealer.sweep_corners(&points, CHANCE, &mut tone, heat, may_tangle)
            });
            Some((tile, annealer.mesh.cells))
        };
        for (tile, cells) in parallel::map(&tiles, anneal).into_iter().flatten() {
            for (there, here, length) in tile.rows(MARGIN) {
                self.mesh.cells[there..][..length].copy_from_slice(&cells[here..][..length]);
            }
        }
    }
}
