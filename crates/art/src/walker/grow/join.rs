//! Joins stray loops, by annealing just the places where they come closest to others.

use std::collections::VecDeque;

use super::anneal::{Annealer, Schedule};
use super::coverage::Coverage;
use super::loops::Loop;

/// Some necks are too thin to cross, so the effort is bounded: in rounds, and in tries for each
/// point of the island.
const MAX_ROUNDS: usize = 40;
const MAX_TRIES_PER_POINT: usize = 3000;

const NOWHERE: u32 = u32::MAX;

/// How a point is reached from the loop nearest to it.
#[derive(Clone, Copy)]
struct Route {
    owner: u32,
    previous: u32,
    distance: u32,
}

impl Annealer {
    /// Erases the loops that `is_unwanted` picks, but never the longest, and returns the others.
    pub(super) fn erase(&mut self, is_unwanted: impl Fn(&Loop) -> bool) -> Vec<Loop> {
        for stray in self.survey().into_iter().skip(1).filter(is_unwanted) {
            self.mesh.erase_loop(stray.edge);
        }
        self.survey()
    }

    /// Erases all loops but the longest. Also returns how much ink there was, not counting scraps.
    pub(super) fn keep_longest(&mut self) -> (Option<Loop>, usize) {
        let ink = self.erase(Loop::is_scrap).iter().map(|found| found.length).sum();
        (self.erase(|_| true).first().copied(), ink)
    }

    /// Fills the gaps between loops with ink until they join. Returns the points that it worked on.
    pub(super) fn bridge_gaps(&mut self) -> Vec<usize> {
        let (mut worked, mut tries) = (Vec::new(), 0);
        for round in 0..MAX_ROUNDS {
            let gaps = self.gaps(3 + round % 4);
            let is_spent = tries > MAX_TRIES_PER_POINT * self.island.len();
            if gaps.is_empty() || is_spent || self.cancel.is_canceled() {
                break;
            }
            let heat = [2.0, 4.0, 1.0][round % 3];
            let schedule = Schedule::new(400 + 50 * round, [heat, 0.3], [2.0 * heat, 5.0]);
            self.refine(&gaps, &mut { Coverage::PLAIN }, schedule, &|_| ());
            tries += gaps.len() * schedule.sweeps;
            worked.extend(gaps);
        }
        worked
    }

    /// The points within `width` of a short way from each stray loop to another loop.
    /// It is empty once there is one loop, not counting scraps.
    pub(super) fn gaps(&mut self, width: usize) -> Vec<usize> {
        let mut loops = self.survey();
        loops.retain(|found| !found.is_scrap());
        let (Some(&first), true) = (self.island.first(), loops.len() > 1) else {
            return Vec::new();
        };
        let routes = self.routes(&loops, first);
        let mut closest = vec![(usize::MAX, [first; 2]); loops.len()];
        for at in self.island.clone() {
            for next in self.mesh.neighbors(at).collect::<Vec<_>>() {
                let (here, there) = (routes[at - first], routes[next - first]);
                if here.owner != there.owner {
                    // Chance decides between places that are about as close, so that a second try differs.
                    let gap =
                        (here.distance + there.distance) as usize * 100 + self.random_below(400);
                    let best = &mut closest[here.owner as usize];
                    *best = (*best).min((gap, [at, next]));
                }
            }
        }
        let back = |&at: &usize| Some(routes[at - first].previous).filter(|&to| to != NOWHERE);
        let ways: Vec<usize> = (closest.iter().skip(1).flat_map(|&(_, ends)| ends))
            .flat_map(|end| std::iter::successors(Some(end), |at| back(at).map(|to| to as usize)))
            .collect();
        self.mesh.around(&ways, width)
    }

    /// A route for each point of the island, counted from the point `first`.
    fn routes(&self, loops: &[Loop], first: usize) -> Vec<Route> {
        let span = self.island.last().map_or(0, |last| last + 1 - first);
        let mut routes = vec![Route { owner: NOWHERE, previous: NOWHERE, distance: 0 }; span];
        let mut waiting = VecDeque::new();
        for (owner, found) in (0..).zip(loops) {
            for (at, _) in self.mesh.trace(found.edge) {
                routes[at - first].owner = owner;
                waiting.push_back(at);
            }
        }
        while let Some(at) = waiting.pop_front() {
            let Route { owner, distance, .. } = routes[at - first];
            for next in self.mesh.neighbors(at) {
                if routes[next - first].owner == NOWHERE {
                    routes[next - first] =
                        Route { owner, previous: at as u32, distance: distance + 1 };
                    waiting.push_back(next);
                }
            }
        }
        routes
    }
}
