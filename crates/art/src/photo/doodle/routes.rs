//! One line must visit all of a pen's patches of ink. This plans the ways between them where they
//! show least, and gives up the patches that are not worth the way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::plane::Plane;

const NONE: u32 = u32::MAX;
/// A step costs this much more where the way bends, since a pair of lines must tie a knot there.
const BEND: f32 = 2.0;

#[derive(Default)]
pub(super) struct Routes {
    /// The points on the ways.
    pub(super) ways: Vec<usize>,
    /// The points of the patches that are given up.
    pub(super) abandoned: Vec<usize>,
}

/// `worth` is what ink gains at each point, and is 0 between the patches. `toll` is what a way
/// costs there, and is infinite all around the edge.
pub(super) fn plan(worth: &Plane, toll: &Plane) -> Routes {
    let mut land = Land::new(worth, toll);
    let crossings = land.crossings();
    let (order, parents) = spanning_tree(&land.worths, &crossings);

    // A patch stays if it, with all that is reached through it, is worth the way to it.
    let mut gains = land.worths.clone();
    for &patch in order.iter().rev() {
        if let Some((parent, crossing)) = parents[patch] {
            gains[patch] -= crossings[crossing].cost;
            gains[parent] += gains[patch].max(0.0);
        }
    }
    let mut is_kept = vec![false; gains.len()];
    let mut ways = Vec::new();
    for &patch in &order {
        is_kept[patch] =
            parents[patch].is_none_or(|(parent, _)| is_kept[parent] && gains[patch] > 0.0);
        if let (true, Some((_, crossing))) = (is_kept[patch], parents[patch]) {
            ways.extend(crossings[crossing].ends.into_iter().flat_map(|end| land.way_back(end)));
        }
    }
    let is_abandoned = |&at: &usize| worth.values[at] > 0.0 && !is_kept[land.owners[at] as usize];
    Routes { ways, abandoned: (0..worth.values.len()).filter(is_abandoned).collect() }
}

/// The patches, and the cheapest way from every other point to one of them.
struct Land<'a> {
    toll: &'a Plane,
    /// For each patch.
    worths: Vec<f32>,
    /// For each point: the patch that is nearest, the next point toward it, and the cost.
    owners: Vec<u32>,
    previous: Vec<u32>,
    costs: Vec<f32>,
}

/// The way between two patches, by the neighboring points at which their surroundings meet.
struct Crossing {
    patches: [usize; 2],
    ends: [usize; 2],
    cost: f32,
}

impl<'a> Land<'a> {
    fn new(worth: &Plane, toll: &'a Plane) -> Self {
        let size = worth.values.len();
        let mut land = Self {
            toll,
            worths: Vec::new(),
            owners: vec![NONE; size],
            previous: vec![NONE; size],
            costs: vec![f32::INFINITY; size],
        };
        for first in (0..size).filter(|&at| worth.values[at] > 0.0) {
            if land.owners[first] != NONE {
                continue;
            }
            let (mut total, mut waiting) = (0.0, vec![first]);
            land.owners[first] = land.worths.len() as u32;
            while let Some(at) = waiting.pop() {
                total += f64::from(worth.values[at]);
                land.costs[at] = 0.0;
                for next in land.neighbors(at) {
                    if worth.values[next] > 0.0 && land.owners[next] == NONE {
                        land.owners[next] = land.owners[first];
                        waiting.push(next);
                    }
                }
            }
            land.worths.push(total as f32);
        }
        land
    }

    fn neighbors(&self, at: usize) -> [usize; 4] {
        [at - self.toll.width, at + 1, at + self.toll.width, at - 1]
    }

    /// Spreads out from all patches at once, and lists the places where they meet.
    fn crossings(&mut self) -> Vec<Crossing> {
        let is_shore = |&at: &usize| {
            let is_foreign = |&next: &usize| self.owners[next] == NONE;
            self.owners[at] != NONE && self.neighbors(at).iter().any(is_foreign)
        };
        // The bits of positive numbers are in the numbers' order.
        let shore = (0..self.owners.len()).filter(is_shore);
        let mut waiting = BinaryHeap::from_iter(shore.map(|at| Reverse((0, at))));
        let mut crossings = Vec::new();
        while let Some(Reverse((bits, at))) = waiting.pop().filter(|_| self.worths.len() > 1) {
            let so_far = f32::from_bits(bits);
            if so_far > self.costs[at] {
                continue;
            }
            for next in self.neighbors(at) {
                let is_straight = [NONE as usize, (2 * at).wrapping_sub(next)]
                    .contains(&(self.previous[at] as usize));
                let cost = so_far + self.toll.values[next] * if is_straight { 1.0 } else { BEND };
                if cost < self.costs[next] {
                    (self.owners[next], self.previous[next]) = (self.owners[at], at as u32);
                    self.costs[next] = cost;
                    waiting.push(Reverse((cost.to_bits(), next)));
                } else if self.costs[next] <= so_far && self.owners[next] != self.owners[at] {
                    let patches = [at, next].map(|end| self.owners[end] as usize);
                    crossings.push(Crossing {
                        patches,
                        ends: [at, next],
                        cost: so_far + self.costs[next],
                    });
                }
            }
        }
        crossings
    }

    fn way_back(&self, from: usize) -> impl Iterator<Item = usize> {
        let back = |&at: &usize| Some(self.previous[at]).filter(|&to| to != NONE);
        std::iter::successors(Some(from), move |at| back(at).map(|to| to as usize))
    }
}

/// A patch's parent in a tree, and the crossing to it.
type Parent = Option<(usize, usize)>;

/// The cheapest tree, grown from the patch that is worth most: its patches, parents first.
fn spanning_tree(worths: &[f32], crossings: &[Crossing]) -> (Vec<usize>, Vec<Parent>) {
    let mut exits = vec![Vec::new(); worths.len()];
    for (index, crossing) in crossings.iter().enumerate() {
        crossing.patches.iter().for_each(|&patch| exits[patch].push(index));
    }
    let root = (0..worths.len()).max_by(|&a, &b| worths[a].total_cmp(&worths[b]));
    let mut waiting = BinaryHeap::from_iter(root.map(|root| Reverse((0, root, None))));
    let (mut order, mut parents) = (Vec::new(), vec![None; worths.len()]);
    let mut is_reached = vec![false; worths.len()];
    while let Some(Reverse((_, patch, parent))) = waiting.pop() {
        if std::mem::replace(&mut is_reached[patch], true) {
            continue;
        }
        order.push(patch);
        parents[patch] = parent;
        for &index in &exits[patch] {
            let Crossing { patches, cost, .. } = crossings[index];
            let beyond = patches.into_iter().filter(|&other| !is_reached[other]);
            waiting
                .extend(beyond.map(|other| Reverse((cost.to_bits(), other, Some((patch, index))))));
        }
    }
    (order, parents)
}
