//! Improves a tour by Lin-Kernighan moves, which include 2-opt and Or-opt, and by kicks.

use std::collections::VecDeque;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::ports::Ports;
use super::tour::{Hop, MOST_HOPS, Tour};
use crate::optimizer::cost::Micros;

/// How many steps from neighbor to neighbor lie between the hops that a kick cuts.
const KICK_STRIDE: usize = 3;

pub(super) struct Search<'a> {
    ports: &'a Ports<'a>,
    pub(super) tour: Tour,
    /// How many neighbors a move tries for each hop that it adds.
    breadths: &'a [usize],
    /// For each port, the cost of its hop.
    costs: Vec<Micros>,
    /// The ports around which a move may have become possible.
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    /// Since the last kick: the change in cost, and the hops that each exchange replaced.
    change: Micros,
    replaced: Vec<Vec<Hop>>,
}

impl<'a> Search<'a> {
    pub(super) fn new(ports: &'a Ports, tour: Tour, breadths: &'a [usize]) -> Self {
        debug_assert!(breadths.len() < MOST_HOPS);
        Self {
            costs: (0..ports.count()).map(|port| ports.cost(port, tour.mate(port))).collect(),
            queue: (0..ports.count()).collect(),
            queued: vec![true; ports.count() as usize],
            change: 0,
            replaced: Vec::new(),
            ports,
            tour,
            breadths,
        }
    }

    /// Makes moves until none is left that saves time.
    pub(super) fn descend(&mut self) {
        let mut hops = Vec::with_capacity(MOST_HOPS);
        while let Some(port) = self.queue.pop_front() {
            self.queued[port as usize] = false;
            hops.clear();
            self.extend(self.tour.mate(port), port, self.costs[port as usize], &mut hops);
        }
    }

    /// Upsets the tour in one small place at a time, descends, and keeps the result if it is better.
    pub(super) fn kick(&mut self, kicks: usize, random: &mut Xoshiro256PlusPlus) {
        for _ in 0..kicks {
            self.change = 0;
            self.replaced.clear();
            if let Some(hops) = self.double_bridge(random) {
                self.exchange(&hops);
                self.descend();
            }
            if self.change > 0 {
                while let Some(hops) = self.replaced.pop() {
                    self.tour.exchange(&hops);
                    self.note_costs(&hops);
                }
            }
        }
    }

    /// Goes on with a move that has left the ports `first` and `loose` without a hop, and that is
    /// `gain` ahead. Tells whether it was completed.
    fn extend(&mut self, first: u32, loose: u32, gain: Micros, hops: &mut Vec<Hop>) -> bool {
        let ports = self.ports;
        let Some(&breadth) = self.breadths.get(hops.len()) else { return false };
        let ways_out = hops.is_empty().then(|| ports.ways_out(loose)).into_iter().flatten();
        let mut tried = 0;
        for (next, cost) in ways_out.chain(ports.neighbors(loose).iter().copied()) {
            if cost >= gain || tried == breadth {
                break;
            }
            let freed = self.tour.mate(next);
            if next == first || hops.as_flattened().contains(&next) {
                continue;
            }
            tried += 1;
            let gain = gain - cost + self.costs[next as usize];
            hops.push([loose, next]);
            if gain > ports.cost(freed, first) {
                hops.push([freed, first]);
                if self.exchange(hops) {
                    return true;
                }
                hops.pop();
            }
            if self.extend(first, freed, gain, hops) {
                return true;
            }
            hops.pop();
        }
        false
    }

    fn exchange(&mut self, hops: &[Hop]) -> bool {
        let ports = hops.as_flattened();
        let mut old = [[0; 2]; 2 * MOST_HOPS];
        old.iter_mut().zip(ports).for_each(|(hop, &port)| *hop = [port, self.tour.mate(port)]);
        if !self.tour.exchange(hops) {
            return false;
        }
        self.replaced.push(old.into_iter().filter(|[a, b]| a < b).collect());
        self.note_costs(hops);
        for &port in ports {
            if !std::mem::replace(&mut self.queued[port as usize], true) {
                self.queue.push_back(port);
            }
        }
        true
    }

    fn note_costs(&mut self, hops: &[Hop]) {
        for &[a, b] in hops {
            let cost = self.ports.cost(a, b);
            for port in [a, b] {
                self.change += cost - std::mem::replace(&mut self.costs[port as usize], cost);
            }
        }
    }

    /// Cuts four hops near each other and crosses them over, which no one move can undo.
    fn double_bridge(&self, random: &mut Xoshiro256PlusPlus) -> Option<[Hop; 4]> {
        let mut below = |count: usize| (random.next_u64() % count.max(1) as u64) as usize;
        let mut port = below(self.ports.count() as usize) as u32;
        let mut exits = Vec::with_capacity(4);
        for _ in 0..8 {
            for _ in 0..KICK_STRIDE {
                let neighbors = self.ports.neighbors(port);
                port = neighbors.get(below(neighbors.len()))?.0;
            }
            let exit = if self.tour.slot(port) % 2 == 1 { port } else { self.tour.mate(port) };
            if !exits.contains(&exit) {
                exits.push(exit);
            }
            if exits.len() == 4 {
                exits.sort_by_key(|&exit| self.tour.slot(exit));
                return Some([0, 1, 2, 3].map(|cut| [exits[cut], self.tour.mate(exits[cut ^ 2])]));
            }
        }
        None
    }
}
