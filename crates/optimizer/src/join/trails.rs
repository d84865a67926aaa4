//! Strings the passes along the chains into the fewest trails, as straight as they can be.

use penwalk_core::geom::Vector;
use penwalk_core::motion::Model;
use penwalk_core::parallel;
use penwalk_core::sets::Sets;
use rayon::prelude::*;

use super::network::Network;
use crate::cost::corner_share;
use crate::lists::Lists;

/// Where more ends meet than this, not every pair of them is compared.
const MAX_COMPARED: usize = 16;

/// The ends of pass `p` are `2p` and `2p + 1`, the same way round as those of its chain.
struct Junctions<'a> {
    network: &'a Network,
    model: &'a Model,
    chain_of_pass: Vec<u32>,
    /// For each end, the one by which the pen goes on.
    partners: Vec<Option<u32>>,
}

/// Each trail as the chain ends by which the pen sets out, in order.
pub(super) fn trace(network: &Network, passes: &[u32], model: &Model) -> Vec<Vec<u32>> {
    let chain_of_pass: Vec<u32> =
        (0..).zip(passes).flat_map(|(chain, &count)| (0..count).map(move |_| chain)).collect();
    let nodes = chain_of_pass.iter().flat_map(|&chain| network.chains[chain as usize].nodes);
    let ends = Lists::new(network.nodes.len(), nodes.zip(0..));
    let partners = vec![None; 2 * chain_of_pass.len()];
    let mut junctions = Junctions { network, model, chain_of_pass, partners };
    for node in ends.keys() {
        junctions.pair_up(ends.of(node));
    }
    junctions.splice_loops(&ends);
    junctions.trails()
}

impl Junctions<'_> {
    fn chain_end(&self, end: u32) -> u32 {
        2 * self.chain_of_pass[end as usize / 2] + end % 2
    }

    fn heading(&self, end: u32) -> Vector {
        self.network.heading(self.chain_end(end))
    }

    fn may_join(&self, a: u32, b: u32) -> bool {
        !self.network.rules.directed || a % 2 != b % 2
    }

    fn join(&mut self, [a, b]: [Option<u32>; 2]) {
        for (end, partner) in [(a, b), (b, a)] {
            if let Some(end) = end {
                self.partners[end as usize] = partner;
            }
        }
    }

    /// Joins as many of a node's ends as can be, the straightest ways first.
    fn pair_up(&mut self, ends: &[u32]) {
        let pairs: Vec<[u32; 2]> = if ends.len() <= MAX_COMPARED {
            let mut pairs: Vec<_> = all_pairs(ends).filter(|&[a, b]| self.may_join(a, b)).collect();
            let bend = |&[a, b]: &[u32; 2]| self.heading(a).dot(self.heading(b));
            pairs.sort_by(|a, b| bend(a).total_cmp(&bend(b)));
            pairs
        } else {
            self.opposite_pairs(ends)
        };
        for pair in pairs {
            if pair.iter().all(|&end| self.partners[end as usize].is_none()) {
                self.join(pair.map(Some));
            }
        }
    }

    /// Pairs each end with the one that is halfway round the node from it.
    fn opposite_pairs(&self, ends: &[u32]) -> Vec<[u32; 2]> {
        let arrives = |end: u32| self.network.rules.directed && end % 2 == 1;
        let angle = |end: u32| {
            let heading = if arrives(end) { -self.heading(end) } else { self.heading(end) };
            (1.0 - heading.x).copysign(heading.y)
        };
        let mut ends = ends.to_vec();
        ends.sort_by(|&a, &b| arrives(a).cmp(&arrives(b)).then(angle(a).total_cmp(&angle(b))));
        let half = if self.network.rules.directed {
            ends.partition_point(|&end| !arrives(end))
        } else {
            ends.len() / 2
        };
        ends[..half].iter().zip(&ends[half..]).map(|(&a, &b)| [a, b]).collect()
    }

    /// The quicker way to exchange the partners of two ends at a node, and the delay that it adds.
    fn exchange(&self, [a, b]: [u32; 2]) -> (f64, [[Option<u32>; 2]; 2]) {
        let delay = |pairs: [[Option<u32>; 2]; 2]| -> f64 {
            let turns = pairs.map(|pair| match pair {
                [Some(a), Some(b)] if !self.may_join(a, b) => f64::INFINITY,
                [Some(a), Some(b)] => corner_share(self.model, -self.heading(a), self.heading(b)),
                _ => 0.0,
            });
            turns.iter().sum()
        };
        let (after_a, after_b) = (self.partners[a as usize], self.partners[b as usize]);
        let (a, b) = (Some(a), Some(b));
        let ways = [[[a, b], [after_a, after_b]], [[a, after_b], [after_a, b]]];
        let way = ways[usize::from(delay(ways[1]) < delay(ways[0]))];
        (delay(way) - delay([[a, after_a], [b, after_b]]), way)
    }

    /// Merges each closed trail into one that it touches, where that adds the gentlest corners.
    fn splice_loops(&mut self, ends: &Lists<u32>) {
        let mut trails = Sets::new(self.chain_of_pass.len());
        for (end, partner) in (0..).zip(&self.partners) {
            trails.merge(end / 2, partner.unwrap_or(end) / 2);
        }
        let trail_of = trails.into_labels();
        let mut is_open = vec![false; trail_of.len()];
        for (end, partner) in self.partners.iter().enumerate() {
            is_open[trail_of[end / 2] as usize] |= partner.is_none();
        }
        let splices_at = |node: u32| {
            let ends = ends.of(node);
            let compared = &ends[..ends.len().min(MAX_COMPARED)];
            let pairs =
                all_pairs(compared).chain(ends[compared.len()..].iter().map(|&end| [ends[0], end]));
            pairs
                .filter(|pair| {
                    let [a, b] = pair.map(|end| trail_of[end as usize / 2] as usize);
                    a != b && !(is_open[a] && is_open[b])
                })
                .map(|pair| (self.exchange(pair).0, pair))
        };
        let mut splices = parallel::flat_map(ends.keys().len(), |node| splices_at(node as u32));
        splices.par_sort_by(|a, b| a.0.total_cmp(&b.0));

        let mut merged = Sets::new(trail_of.len());
        for (_, pair) in splices {
            let [a, b] = pair.map(|end| merged.find(trail_of[end as usize / 2]));
            let open = [a, b].map(|trail| is_open[trail as usize]);
            if open != [true; 2] && merged.merge(a, b) {
                is_open[merged.find(a) as usize] = open != [false; 2];
                self.exchange(pair).1.into_iter().for_each(|pair| self.join(pair));
            }
        }
    }

    fn trails(&self) -> Vec<Vec<u32>> {
        let ends = (0..self.partners.len() as u32)
            .filter(|end| !self.network.rules.directed || end % 2 == 0);
        let loose = ends.clone().filter(|&end| self.partners[end as usize].is_none());
        let mut drawn = vec![false; self.chain_of_pass.len()];
        let trail_from = |first: u32| {
            std::iter::successors(Some(first), |&end| self.partners[end as usize ^ 1])
                .take_while(|&end| !std::mem::replace(&mut drawn[end as usize / 2], true))
                .map(|end| self.chain_end(end))
                .collect::<Vec<_>>()
        };
        loose.chain(ends).map(trail_from).filter(|trail| !trail.is_empty()).collect()
    }
}

fn all_pairs(ends: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    (0..ends.len()).flat_map(move |first| ends[first + 1..].iter().map(move |&b| [ends[first], b]))
}
