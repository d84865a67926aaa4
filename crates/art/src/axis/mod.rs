//! The middle lines of an area.
//!
//! The largest disks that fit in an area have their centers on its medial axis. They are found as the
//! circles round the Delaunay triangles of points on its edge, which lie about a pixel apart.

mod corners;
mod junctions;

pub(crate) use corners::tidied;

use crate::path::{Path, Spot, length, spot};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(crate) struct Disk {
    pub(crate) at: Spot,
    pub(crate) radius: f32,
}

pub(crate) struct Axis {
    pub(crate) disks: Vec<Disk>,
    /// The neighbors of each disk that is left.
    links: Vec<[u32; 3]>,
    is_left: Vec<bool>,
    /// Each disk that was pruned, in turn, and the neighbor that stands for it.
    pruned: Vec<[u32; 2]>,
}

/// A middle line. A dot has one point.
pub(crate) struct Line {
    pub(crate) path: Path,
    /// Half its usual width.
    pub(crate) radius: f32,
    /// Whether it meets no other.
    pub(crate) is_alone: bool,
}

/// How far a bump on the edge may stand out from a disk, and still be only roughness or a corner.
fn roughness(radius: f32) -> f32 {
    0.8 + 0.45 * radius
}

impl Axis {
    pub(crate) fn of(edge: impl Iterator<Item = Spot>, is_inside: impl Fn(Spot) -> bool) -> Self {
        let points =
            Vec::from_iter(edge.map(|at| delaunator::Point { x: at.x.into(), y: at.y.into() }));
        let mesh = delaunator::triangulate(&points);
        let (mut disks, mut numbers) = (Vec::new(), Vec::new());
        for corners in mesh.triangles.as_chunks::<3>().0 {
            let disk = circle(corners.map(|it| [points[it].x, points[it].y]));
            let is_kept = disk.radius.is_finite() && is_inside(disk.at);
            numbers.push(if is_kept { disks.len() as u32 } else { NONE });
            disks.extend(is_kept.then_some(disk));
        }
        let sides =
            mesh.halfedges.as_chunks::<3>().0.iter().zip(&numbers).filter(|it| *it.1 != NONE);
        let links = sides
            .map(|(sides, _)| sides.map(|side| numbers.get(side / 3).copied().unwrap_or(NONE)));
        let mut axis = Self {
            links: links.collect(),
            is_left: vec![true; disks.len()],
            disks,
            pruned: Vec::new(),
        };
        axis.prune_roughness();
        (0..2).for_each(|_| axis.prune_whiskers());
        axis
    }

    fn neighbors(&self, disk: usize) -> impl Iterator<Item = usize> + use<> {
        self.links[disk].into_iter().filter(|&it| it != NONE).map(|it| it as usize)
    }

    fn degree(&self, disk: usize) -> usize {
        self.neighbors(disk).count()
    }

    fn remove(&mut self, disk: usize) {
        for neighbor in self.neighbors(disk) {
            self.links[neighbor]
                .iter_mut()
                .filter(|it| **it == disk as u32)
                .for_each(|it| *it = NONE);
        }
        (self.links[disk], self.is_left[disk]) = ([NONE; 3], false);
    }

    /// Takes away a disk at a loose end, and gives its neighbor.
    fn prune(&mut self, disk: usize) -> Option<usize> {
        let neighbor = self.neighbors(disk).next().filter(|_| self.degree(disk) == 1)?;
        self.remove(disk);
        self.pruned.push([disk as u32, neighbor as u32]);
        Some(neighbor)
    }

    /// Eats the axis away from its ends, for as long as all that is lost lies close round the next disk.
    fn prune_roughness(&mut self) {
        let mut reach = Vec::from_iter(self.disks.iter().map(|disk| disk.radius));
        for first in 0..self.disks.len() {
            let mut disk = first;
            while let Some(next) = self.neighbors(disk).next() {
                let Disk { at, radius } = self.disks[next];
                let own = self.disks[disk].radius;
                if reach[disk] - own > roughness(own) || self.prune(disk).is_none() {
                    break;
                }
                reach[next] =
                    reach[next].max(radius).max(reach[disk] + (self.disks[disk].at - at).length());
                disk = next;
            }
        }
    }

    /// Takes away the side branches that stand out by less than their line is wide.
    fn prune_whiskers(&mut self) {
        let mut whiskers = Vec::new();
        for mut chain in self.chains() {
            if self.degree(chain[0]) != 1 {
                chain.reverse();
            }
            let [tip, root] = [chain[0], chain[chain.len() - 1]].map(|it| self.disks[it].radius);
            let excess = self.length(&chain) + tip + roughness(tip) - 2.6 * root;
            whiskers
                .extend((self.degree(chain[0]) == 1 && excess < 0.5).then_some((excess, chain)));
        }
        whiskers.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, chain) in whiskers {
            if self.degree(chain[chain.len() - 1]) == 3 {
                chain[..chain.len() - 1].iter().for_each(|&disk| _ = self.prune(disk));
            }
        }
    }

    /// The runs of disks from one end or fork to the next, and the rings, which end where they begin.
    fn chains(&self) -> Vec<Vec<usize>> {
        let (mut chains, mut is_seen) = (Vec::new(), vec![false; self.disks.len()]);
        for are_rings in [false, true] {
            for start in (0..self.disks.len())
                .filter(|&it| self.is_left[it] && (self.degree(it) == 2) == are_rings)
            {
                chains.extend((self.degree(start) == 0).then(|| vec![start]));
                is_seen[start] = true;
                for second in self.neighbors(start) {
                    let mut chain = vec![start, second];
                    if is_seen[second] {
                        continue;
                    }
                    while let [.., before, last] = chain[..]
                        && self.degree(last) == 2
                        && !std::mem::replace(&mut is_seen[last], true)
                    {
                        chain.extend(self.neighbors(last).find(|&it| it != before));
                    }
                    chains.push(chain);
                }
            }
        }
        chains
    }

    fn length(&self, chain: &[usize]) -> f32 {
        length(&Path::from_iter(chain.iter().map(|&it| self.disks[it].at)))
    }

    /// Disks along a chain, about a pixel apart.
    fn evenly(&self, chain: &[usize]) -> Vec<Disk> {
        let total = self.length(chain);
        let (step, mut ahead) = (total / total.round().max(1.0), 0.0);
        let mut even = Vec::new();
        for pair in chain.windows(2).filter(|_| step > 1e-3) {
            let [from, to] = [pair[0], pair[1]].map(|it| self.disks[it]);
            let distance = (to.at - from.at).length();
            while ahead < distance && (even.len() as f32 + 0.5) * step < total {
                let share = ahead / distance;
                even.push(Disk {
                    at: from.at.lerp(to.at, share),
                    radius: from.radius + (to.radius - from.radius) * share,
                });
                ahead += step;
            }
            ahead -= distance;
        }
        even.push(self.disks[chain[chain.len() - 1]]);
        even
    }

    /// Half the width that most of its length has.
    pub(crate) fn usual_radius(&self) -> f32 {
        median(self.chains().iter().flat_map(|chain| self.evenly(chain)).map(|disk| disk.radius))
    }

    /// Takes away the parts that are wider than a disk of `radius`, with their narrower corners and
    /// waists, and gives the disks that cover them.
    pub(crate) fn take_solids(&mut self, radius: f32) -> Vec<Disk> {
        let mut is_solid = vec![false; self.disks.len()];
        let mut pending = Vec::from_iter(
            (0..self.disks.len()).filter(|&it| self.is_left[it] && self.disks[it].radius > radius),
        );
        while let Some(disk) = pending.pop() {
            if !std::mem::replace(&mut is_solid[disk], true) {
                pending.extend(
                    self.neighbors(disk).filter(|&it| self.disks[it].radius > 0.55 * radius),
                );
            }
        }
        let chains = self.chains();
        for chain in chains.iter().chain(&chains) {
            let runs = Vec::from_iter(
                chain.chunk_by(|&a, &b| is_solid[a] == is_solid[b]).map(<[usize]>::to_vec),
            );
            for (index, run) in runs.iter().enumerate().filter(|_| runs.len() > 1) {
                let touches = [index > 0, index + 1 < runs.len()];
                self.solid_ends(run, touches).into_iter().for_each(|disk| is_solid[disk] = true);
            }
        }
        self.pruned
            .iter()
            .rev()
            .for_each(|&[disk, heir]| is_solid[disk as usize] = is_solid[heir as usize]);
        let solids = Vec::from_iter((0..self.disks.len()).filter(|&it| is_solid[it]));
        solids.iter().for_each(|&disk| self.remove(disk));
        solids.into_iter().map(|disk| self.disks[disk]).collect()
    }

    /// What belongs to a solid of a run of disks, whose start and end may touch one.
    fn solid_ends(&self, run: &[usize], touches: [bool; 2]) -> Vec<usize> {
        let usual = median(self.evenly(run).into_iter().map(|disk| disk.radius));
        let ends = [run[0], run[run.len() - 1]];
        let mouth = ends.map(|it| self.disks[it].radius).into_iter().fold(0.0, f32::max);
        // A corner narrows steadily to its tip, and a line keeps its width.
        let is_tip = |end: usize| self.degree(end) == 1 && self.disks[end].radius < 0.6 * usual;
        let is_corner =
            ends.into_iter().any(is_tip) && usual > 0.3 * mouth && self.length(run) < 25.0 * mouth;
        if is_corner || self.length(run) < 2.5 * mouth {
            return run.to_vec();
        }
        let is_wide = |disk: &&usize| self.disks[**disk].radius > 1.3 * usual;
        let head = run.iter().take_while(|it| touches[0] && is_wide(it));
        head.chain(run.iter().rev().take_while(|it| touches[1] && is_wide(it))).copied().collect()
    }
}

pub(crate) fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f32::total_cmp).1 }
}

fn circle([a, b, c]: [[f64; 2]; 3]) -> Disk {
    let [[bx, by], [cx, cy]] = [b, c].map(|it| [it[0] - a[0], it[1] - a[1]]);
    let (first, second, twice) = (bx * bx + by * by, cx * cx + cy * cy, 2.0 * (bx * cy - by * cx));
    let (x, y) = ((cy * first - by * second) / twice, (bx * second - cx * first) / twice);
    Disk { at: spot((a[0] + x) as f32, (a[1] + y) as f32), radius: (x * x + y * y).sqrt() as f32 }
}
