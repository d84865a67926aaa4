//! Improves a tour by Lin-Kernighan moves, which include 2-opt and Or-opt, and by kicks.

use std::cmp::Reverse;
use std::collections::VecDeque;

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use super::ports::{MAX_CHOICES, Neighbor, Ports};
use super::tour::{Hop, Tour};
use crate::cost::Micros;
use crate::tuning::Moves;

/// How many steps from neighbor to neighbor lie between the hops that a kick cuts.
const KICK_STRIDE: usize = 10;

pub(super) struct TourSearch<'a> {
    ports: &'a Ports<'a>,
    tour: &'a mut Tour,
    moves: Moves,
    /// For each port, the cost of its hop.
    costs: Vec<Micros>,
    /// The ports around which a move may have become possible.
    queue: VecDeque<u32>,
    queued: Vec<bool>,
    /// Since the last kick: the change in cost, and the hops that each exchange replaced.
    change: Micros,
    replaced: Vec<Vec<Hop>>,
}

/// A chain of exchanges that is meant to be rid of the hop at `first`.
#[derive(Default)]
struct Exchanges {
    first: u32,
    /// The ports of the hops that earlier exchanges added. They are not cut again.
    settled: Vec<u32>,
    /// The exchange that is being put together.
    hops: Vec<Hop>,
    /// The exchange that loses least, to go on from if none saves anything, and what it loses.
    fallback: Vec<Hop>,
    fallback_loss: Micros,
}

impl<'a> TourSearch<'a> {
    pub(super) fn new(ports: &'a Ports, tour: &'a mut Tour, moves: Moves) -> Self {
        Self {
            costs: (0..ports.count()).map(|port| ports.cost(port, tour.mate(port))).collect(),
            queue: VecDeque::new(),
            queued: vec![false; ports.count() as usize],
            change: 0,
            replaced: Vec::new(),
            ports,
            tour,
            moves,
        }
    }

    /// Makes moves at these ports, and around each move that is made, until none saves time.
    pub(super) fn descend(&mut self, ports: impl IntoIterator<Item = u32>) {
        ports.into_iter().for_each(|port| self.wake(port));
        while let Some(port) = self.queue.pop_front() {
            self.queued[port as usize] = false;
            let before = self.replaced.len();
            if self.improve(self.tour.mate(port)) {
                for port in self.replaced[before..].concat().into_flattened() {
                    self.wake(port);
                }
            } else {
                self.undo(before);
            }
        }
    }

    /// Upsets the tour in one small place at a time, descends, and keeps the result if it is better.
    pub(super) fn kick(&mut self, kicks: usize, random: &mut Xoshiro256PlusPlus) {
        for _ in 0..kicks {
            self.change = 0;
            self.replaced.clear();
            if let Some(hops) = self.double_bridge(random) {
                self.exchange(&hops);
                self.descend(hops.into_iter().flatten());
            }
            if self.change > 0 {
                self.undo(0);
            }
        }
    }

    fn wake(&mut self, port: u32) {
        if !std::mem::replace(&mut self.queued[port as usize], true) {
            self.queue.push_back(port);
        }
    }

    /// Tells whether a move saved time. If not, its exchanges are left for the caller to undo.
    fn improve(&mut self, first: u32) -> bool {
        let mut attempt = Exchanges { first, ..Exchanges::default() };
        let change_before = self.change;
        for exchanges_left in (0..self.moves.exchanges).rev() {
            // The last exchange has no use for a fallback.
            attempt.fallback_loss = if exchanges_left > 0 { Micros::MAX } else { 0 };
            let gain = self.costs[first as usize] - (self.change - change_before);
            if self.extend(&mut attempt, self.tour.mate(first), gain) {
                return true;
            }
            if attempt.fallback.is_empty() {
                break;
            }
            self.exchange(&attempt.fallback);
            attempt.fallback.pop();
            attempt.settled.extend(attempt.fallback.drain(..).flatten());
        }
        false
    }

    /// Goes on with an exchange that has left the port `loose` without a hop, and that is `gain`
    /// ahead. Tells whether it was completed with a saving.
    fn extend(&mut self, attempt: &mut Exchanges, loose: u32, gain: Micros) -> bool {
        let Some(&breadth) = self.moves.breadths.get(attempt.hops.len()) else { return false };
        let (mut choices, count) = self.choices(attempt, loose, gain);
        choices[..count].sort_unstable_by_key(|&(gain, _)| Reverse(gain));
        for &(gain, next) in &choices[..count.min(breadth)] {
            let freed = self.tour.mate(next);
            let loss = self.ports.cost(freed, attempt.first) - gain;
            attempt.hops.extend([[loose, next], [freed, attempt.first]]);
            let can_go_on = self.ports.neighbors(freed).first().is_some_and(|hop| hop.1 < gain);
            if (loss < 0 || (can_go_on && loss < attempt.fallback_loss))
                && self.tour.allows(&attempt.hops)
            {
                if loss < 0 {
                    self.exchange(&attempt.hops);
                    return true;
                }
                attempt.fallback.clone_from(&attempt.hops);
                attempt.fallback_loss = loss;
            }
            attempt.hops.pop();
            if can_go_on && self.extend(attempt, freed, gain) {
                return true;
            }
            attempt.hops.pop();
        }
        false
    }

    /// The ports to which `loose` could hop, each with the gain once its own hop is cut.
    fn choices(
        &self,
        attempt: &Exchanges,
        loose: u32,
        gain: Micros,
    ) -> ([(Micros, u32); MAX_CHOICES], usize) {
        let (mut choices, mut count) = ([(0, 0); MAX_CHOICES], 0);
        let mut consider = |(next, cost): Neighbor| {
            let is_taken = next == attempt.first
                || next == self.tour.mate(loose)
                || attempt.hops.as_flattened().contains(&next)
                || attempt.settled.contains(&next);
            if !is_taken {
                choices[count] = (gain - cost + self.costs[next as usize], next);
                count += 1;
            }
        };
        let is_cheap = |hop: &Neighbor| hop.1 < gain;
        if attempt.hops.is_empty() {
            self.ports.ways_out(loose).filter(is_cheap).for_each(&mut consider);
        }
        self.ports.neighbors(loose).iter().copied().take_while(is_cheap).for_each(consider);
        (choices, count)
    }

    fn exchange(&mut self, hops: &[Hop]) {
        let old = hops.as_flattened().iter().map(|&port| [port, self.tour.mate(port)]);
        self.replaced.push(old.filter(|[a, b]| a < b).collect());
        self.apply(hops);
    }

    /// Takes back all but the first `kept` exchanges.
    fn undo(&mut self, kept: usize) {
        self.replaced.split_off(kept).iter().rev().for_each(|hops| self.apply(hops));
    }

    fn apply(&mut self, hops: &[Hop]) {
        let cut: Micros = hops.as_flattened().iter().map(|&port| self.costs[port as usize]).sum();
        self.change -= cut / 2;
        for &[a, b] in hops {
            let cost = self.ports.cost(a, b);
            (self.costs[a as usize], self.costs[b as usize]) = (cost, cost);
            self.change += cost;
        }
        self.tour.exchange(hops);
    }

    /// Cuts four hops near each other and crosses them over, which no one exchange can undo.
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
