//! Chooses pairs for nearly the greatest total gain, with nobody in more than one pair.
//!
//! It starts greedily, and then follows alternating paths: take a partner, and find the one who is
//! left a new partner in turn. Odd cycles are not contracted, so this is quick but not exact.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::cost::Micros;
use crate::lists::Lists;

/// How many pairs a search looks at before it settles for a gain that it has found.
const PATIENCE: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub(super) pair: [u32; 2],
    pub(super) gain: Micros,
}

/// A partner, and the index of the offer that names it.
type Partner = (u32, u32);

struct Matcher<'a> {
    offers: &'a [Offer],
    choices: Lists<Partner>,
    partners: Vec<Option<Partner>>,
    /// For each member, the last search that met it.
    met_in: Vec<u32>,
    search: u32,
}

/// One link of an alternating path: `taker` takes `partner`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct PathLink {
    gain: Micros,
    /// Among equal gains, the path that was found first is followed first.
    previous: Reverse<Option<usize>>,
    taker: u32,
    partner: Partner,
}

/// The indices of the chosen offers. In each round, a search from each member looks at no more
/// than `reach` pairs.
pub(super) fn choose(members: usize, offers: &[Offer], reach: usize, rounds: usize) -> Vec<usize> {
    let both_ways = offers
        .iter()
        .zip(0..)
        .flat_map(|(&Offer { pair: [a, b], .. }, index)| [(a, (b, index)), (b, (a, index))]);
    let mut matcher = Matcher {
        offers,
        choices: Lists::new(members, both_ways),
        partners: vec![None; members],
        met_in: vec![0; members],
        search: 0,
    };
    let mut best_first: Vec<u32> = (0..offers.len() as u32).collect();
    best_first.sort_by_key(|&index| Reverse(offers[index as usize].gain));
    for index in best_first {
        let [a, b] = offers[index as usize].pair;
        if matcher.partners[a as usize].is_none() && matcher.partners[b as usize].is_none() {
            matcher.pair(a, (b, index));
        }
    }
    for _ in 0..rounds {
        if (0..members as u32).filter(|&member| matcher.improve(member, reach)).count() == 0 {
            break;
        }
    }
    let chosen = matcher.partners.iter().zip(0..).filter_map(|(&partner, member)| {
        partner.filter(|partner| partner.0 > member).map(|partner| partner.1 as usize)
    });
    chosen.collect()
}

impl Matcher<'_> {
    fn gain(&self, partner: Partner) -> Micros {
        self.offers[partner.1 as usize].gain
    }

    fn pair(&mut self, member: u32, partner: Partner) {
        self.part(member);
        self.part(partner.0);
        self.partners[member as usize] = Some(partner);
        self.partners[partner.0 as usize] = Some((member, partner.1));
    }

    fn part(&mut self, member: u32) -> Option<Partner> {
        let partner = self.partners[member as usize].take()?;
        self.partners[partner.0 as usize] = None;
        Some(partner)
    }

    /// Looks for a better partner for `start`, and tells whether it found one.
    fn improve(&mut self, start: u32, reach: usize) -> bool {
        let former = self.part(start);
        let (stake, reach) = former.map_or((0, reach), |partner| (self.gain(partner), PATIENCE));
        let path = self.best_path(start, -stake, reach);
        for step in &path {
            self.pair(step.taker, step.partner);
        }
        if let (true, Some(former)) = (path.is_empty(), former) {
            self.pair(start, former);
        }
        !path.is_empty()
    }

    /// The steps of an alternating path that brings `gain` above zero, if one is found.
    fn best_path(&mut self, start: u32, gain: Micros, reach: usize) -> Vec<PathLink> {
        self.search += 1;
        let mut taken: Vec<PathLink> = Vec::new();
        let mut open = BinaryHeap::new();
        let mut best: Option<PathLink> = None;
        let (mut taker, mut gain) = (start, gain);
        loop {
            self.met_in[taker as usize] = self.search;
            let previous = Reverse(taken.len().checked_sub(1));
            for &partner in self.choices.of(taker) {
                if self.met_in[partner.0 as usize] == self.search {
                    continue;
                }
                let rival = self.partners[partner.0 as usize];
                let gain = gain + self.gain(partner) - rival.map_or(0, |rival| self.gain(rival));
                let step = PathLink { gain, previous, taker, partner };
                if gain > best.map_or(0, |best| best.gain) {
                    best = Some(step);
                }
                open.extend(rival.map(|rival| (step, rival.0)));
            }
            if taken.len() >= if best.is_some() { PATIENCE } else { reach } {
                break;
            }
            let mut steps = std::iter::from_fn(|| open.pop());
            let Some((step, rival)) =
                steps.find(|(step, _)| self.met_in[step.partner.0 as usize] != self.search)
            else {
                break;
            };
            self.met_in[step.partner.0 as usize] = self.search;
            taken.push(step);
            (taker, gain) = (rival, step.gain);
        }
        std::iter::successors(best, |step| step.previous.0.map(|index| taken[index])).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_alternating_path_undoes_the_greedy_choice() {
        let row: Vec<_> =
            (0..41).map(|a| Offer { pair: [a, a + 1], gain: 100 + i64::from(a % 2) }).collect();
        assert_eq!(choose(42, &row, 50, 0).len(), 20);
        assert_eq!(choose(42, &row, 50, 4), (0..41).step_by(2).collect::<Vec<_>>());
    }

    #[test]
    fn two_pairs_swap_partners() {
        let offers = [([0, 1], 10), ([2, 3], 5), ([1, 2], 9), ([0, 3], 9)]
            .map(|(pair, gain)| Offer { pair, gain });
        assert_eq!(choose(4, &offers, 50, 4), [3, 2]);
    }
}
