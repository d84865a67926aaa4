//! Decides how often the pen passes along each chain.
//!
//! Every two loose ends cost a lift. Where the pen can get from one to the other more quickly on
//! the paper, along doubles, across gaps or by retracing, that detour is added and the lift goes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use penwalk_core::geom::{PageFrame, Vector};
use penwalk_core::motion::{Lifting, Model};
use penwalk_core::parallel;
use penwalk_core::sets::Sets;
use rayon::prelude::*;

use super::matching::{self, Offer};
use super::network::{Chain, Network};
use crate::cost::{Micros, corner_share, line_seconds, micros, stop_seconds};
use crate::simplify::roughly;

/// A search from a loose end stops after finding so many others.
const MAX_FOUND: usize = 8;
/// Only so many chains are looked at where very many meet.
const MAX_BRANCHES: usize = 24;
/// Only so many strokes that end at one node can be led on.
const MAX_ENDS_AT_A_NODE: u32 = 4;
/// A turn of fewer radians is likely to be simplified away.
const LASTING_TURN: f64 = 0.25;
/// Hardly any order of strokes makes its hops shorter than this.
const LEAST_HOP_MM: f64 = 1.0;
/// However many loose ends there are, each gets this much.
const FEWEST_NODES: usize = 8;
const LEAST_REACH: usize = 12;
/// Detours are best chosen on a low share of travel, but their saving is nearer to this one.
const REPORTED_TRAVEL_SHARE: f64 = 0.8;

#[derive(Clone, Copy)]
pub(super) struct DetourOptions {
    pub(super) retrace: bool,
    /// How far simplifying will be allowed to move a line.
    pub(super) tolerance_mm: f64,
    /// The share of the direct travel between two ends that joining them is expected to save.
    pub(super) travel_share: f64,
    /// How many pairs the matching may look at to find a partner for one end.
    pub(super) reach: usize,
    /// How often it tries that for each end.
    pub(super) rounds: usize,
    /// How many nodes a search from a loose end may visit.
    pub(super) most_nodes: usize,
    /// With more loose ends than this that have a way to go, each gets a smaller share of the work.
    pub(super) thorough_ends: usize,
}

impl DetourOptions {
    fn shared_among(self, ends: usize) -> Self {
        let share = |work: usize, least: usize| {
            (work.saturating_mul(self.thorough_ends) / ends.max(1)).clamp(least.min(work), work)
        };
        Self {
            reach: share(self.reach, LEAST_REACH),
            rounds: share(self.rounds, 1),
            most_nodes: share(self.most_nodes, FEWEST_NODES),
            ..self
        }
    }
}

pub(super) struct Detours {
    /// For each chain, how often to draw it.
    pub(super) passes: Vec<u32>,
    pub(super) seconds_saved: f64,
}

struct DetourPlanner<'a> {
    network: &'a Network,
    model: &'a Model,
    settings: DetourOptions,
    /// The time for `LEAST_HOP_MM`.
    least_travel: f64,
    /// For each chain that can take a further pass, its time apart from starting and stopping.
    seconds: Vec<Option<f64>>,
}

/// A node that a search has reached.
#[derive(Clone, Copy)]
struct Reached {
    node: u32,
    /// The visit before this one, and the chain end by which the pen left that.
    from: Option<(usize, u32)>,
    seconds: f64,
    length: f64,
}

struct Detour {
    start: u32,
    /// The chain ends by which the pen sets out along each chain.
    route: Vec<u32>,
    gain: Micros,
    seconds_saved: f64,
}

pub(super) fn plan(network: &Network, model: &Model, settings: DetourOptions) -> Detours {
    // A chain is timed from rest to rest, and where the machine's steps fall does not concern it.
    let bare = Model { lifting: Lifting::FIXED, line: None, step_mm: 0.0, ..model.clone() };
    let further_pass = |chain: &Chain| {
        (network.rules.required(chain.count) < most_passes(chain, settings)).then(|| {
            let seconds = match network.points(chain) {
                // Most of a fine curve's points will go, and each of them would cost a stop.
                points @ [_, _, _, ..] if model.stops_at_corners() => {
                    bare.stroke_seconds(&roughly(points, settings.tolerance_mm))
                }
                points => bare.stroke_seconds(points),
            };
            seconds - stop_seconds(model, chain.length)
        })
    };
    let seconds =
        parallel::flat_map(network.chains.len(), |at| [further_pass(&network.chains[at])]);
    let least_travel = model.travel(Vector::<PageFrame>::new(LEAST_HOP_MM, 0.0)).seconds();
    let mut planner = DetourPlanner { network, model, settings, least_travel, seconds };
    let mut passes = network.required_passes();
    let ends = (0..).zip(network.balances(&passes)).filter(|&(node, balance)| {
        network.rules.loose_ends(balance) > 0 && planner.has_a_way_from(node)
    });
    planner.settings = settings.shared_among(ends.count());
    let mut detours = planner.choose(&passes);
    detours.retain(|detour| planner.add(detour, &mut passes));
    planner.drop_needless(&mut detours, &mut passes);
    Detours { passes, seconds_saved: detours.iter().map(|detour| detour.seconds_saved).sum() }
}

fn most_passes(chain: &Chain, settings: DetourOptions) -> u32 {
    if settings.retrace { u32::MAX } else { chain.count.max(1) }
}

impl DetourPlanner<'_> {
    fn choose(&self, passes: &[u32]) -> Vec<Detour> {
        let rules = self.network.rules;
        let balances = self.network.balances(passes);
        // The node of each loose end, in order.
        let loose: Vec<u32> = (0..)
            .zip(&balances)
            .flat_map(|(node, &balance)| {
                (0..rules.loose_ends(balance).min(MAX_ENDS_AT_A_NODE)).map(move |_| node)
            })
            .collect();
        let is_goal = |node: u32| {
            let balance = balances[node as usize];
            rules.loose_ends(balance) > 0 && (!rules.directed || balance > 0)
        };
        let offers_from = |(member, &start): (usize, &u32)| {
            let mut offers = Vec::new();
            if rules.directed && is_goal(start) {
                return offers;
            }
            self.search(start, |visit| {
                let gain = self.gain(start, visit);
                if gain > 0 && is_goal(visit.node) {
                    let first = loose.partition_point(|&node| node < visit.node);
                    let others =
                        (first..loose.len()).take_while(|&other| loose[other] == visit.node);
                    offers.extend(
                        others.map(|other| Offer { pair: [member as u32, other as u32], gain }),
                    );
                }
                offers.len() >= MAX_FOUND
            });
            offers
        };
        let mut offers: Vec<Offer> =
            parallel::flat_map(loose.len(), |member| offers_from((member, &loose[member])));
        let members =
            |offer: &Offer| (offer.pair[0].min(offer.pair[1]), offer.pair[0].max(offer.pair[1]));
        offers.par_sort_by_key(|offer| (members(offer), Reverse(offer.gain)));
        offers.dedup_by_key(|offer| members(offer));
        // Searching again takes less than keeping the route of every offer would.
        let detour = |index: usize| {
            let Offer { pair, gain } = offers[index];
            let [start, goal] = pair.map(|member| loose[member as usize]);
            let visits = self.search(start, |visit| visit.node == goal);
            let last = visits.last().and_then(|visit| visit.from);
            let route = std::iter::successors(last, |&(before, _)| visits[before].from);
            let hop = self.network.nodes[goal as usize] - self.network.nodes[start as usize];
            let unpriced = REPORTED_TRAVEL_SHARE - self.settings.travel_share;
            let seconds_saved = gain as f64 / 1e6 + unpriced * self.model.travel(hop).seconds();
            Detour { start, route: route.map(|(_, end)| end).collect(), gain, seconds_saved }
        };
        let chosen =
            matching::choose(loose.len(), &offers, self.settings.reach, self.settings.rounds);
        parallel::map(chosen, detour)
    }

    /// What getting from `start` to a visited node on the paper saves over lifting.
    fn gain(&self, start: u32, visit: &Reached) -> Micros {
        let hop = self.network.nodes[visit.node as usize] - self.network.nodes[start as usize];
        let travel = self.model.travel(hop).seconds();
        let saved = (self.settings.travel_share * travel).max(travel.min(self.least_travel));
        let lifting = self.model.lift_seconds() + saved;
        micros(lifting - visit.seconds - stop_seconds(self.model, visit.length))
    }

    fn has_a_way_from(&self, node: u32) -> bool {
        self.network.ends.of(node).iter().any(|&end| self.seconds[end as usize / 2].is_some())
    }

    /// Visits the nodes around `start`, the quickest to reach first, until `is_done` says so.
    fn search(&self, start: u32, mut is_done: impl FnMut(&Reached) -> bool) -> Vec<Reached> {
        let network = self.network;
        if !self.has_a_way_from(start) {
            return Vec::new();
        }
        let mut visits: Vec<Reached> = Vec::new();
        let mut seen = vec![Reached { node: start, from: None, seconds: 0.0, length: 0.0 }];
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, index))) = open.pop() {
            let visit = seen[index];
            if visits.iter().any(|earlier| earlier.node == visit.node) {
                continue;
            }
            visits.push(visit);
            if (visit.from.is_some() && is_done(&visit)) || visits.len() == self.settings.most_nodes
            {
                break;
            }
            for &end in network.ends.of(visit.node).iter().take(MAX_BRANCHES) {
                let Some(seconds) = self.seconds[end as usize / 2] else { continue };
                let arrival = visit.from.map(|(_, end)| end ^ 1);
                if arrival == Some(end) || (network.rules.directed && end % 2 == 1) {
                    continue;
                }
                let length = visit.length + network.chain_of(end).length;
                let turn = arrival.map_or(0.0, |arrival| {
                    let (before, after) = (-network.heading(arrival), network.heading(end));
                    let share = corner_share(self.model, before, after);
                    match self.model.stops_at_corners() {
                        true => share.min((after - before).length() / LASTING_TURN),
                        false => share,
                    }
                });
                let next = Reached {
                    node: network.node_at(end ^ 1),
                    from: Some((visits.len() - 1, end)),
                    seconds: visit.seconds + seconds + turn * stop_seconds(self.model, length),
                    length,
                };
                if self.gain(start, &next) > 0 {
                    open.push(Reverse((micros(next.seconds), seen.len())));
                    seen.push(next);
                }
            }
        }
        visits
    }

    /// Adds a pass to each chain of the detour, and tells whether that was allowed.
    fn add(&self, detour: &Detour, passes: &mut [u32]) -> bool {
        if !self.network.rules.directed {
            self.toggle(detour, passes);
            return true;
        }
        let has_room = |&end: &u32| {
            passes[end as usize / 2] < most_passes(self.network.chain_of(end), self.settings)
        };
        let fits = detour.route.iter().all(has_room);
        detour.route.iter().for_each(|&end| passes[end as usize / 2] += u32::from(fits));
        fits
    }

    fn remove(&self, detour: &Detour, passes: &mut [u32]) {
        if self.network.rules.directed {
            detour.route.iter().for_each(|&end| passes[end as usize / 2] -= 1);
        } else {
            self.toggle(detour, passes);
        }
    }

    /// Two detours along one chain cancel out there, for their ends can swap partners.
    fn toggle(&self, detour: &Detour, passes: &mut [u32]) {
        for &end in &detour.route {
            let required = self.network.rules.required(self.network.chain_of(end).count);
            let passes = &mut passes[end as usize / 2];
            *passes = required + (*passes - required + 1) % 2;
        }
    }

    /// A figure needs one stroke however many of its ends are joined. So one without loose ends is
    /// hung on a neighbor or else loses its slowest detour.
    fn drop_needless(&self, detours: &mut Vec<Detour>, passes: &mut [u32]) {
        let network = self.network;
        let mut figures = Sets::new(network.nodes.len());
        for (chain, _) in network.chains.iter().zip(&*passes).filter(|(_, passes)| **passes > 0) {
            figures.merge(chain.nodes[0], chain.nodes[1]);
        }
        let mut is_open = vec![false; network.nodes.len()];
        for (node, balance) in (0..).zip(network.balances(passes)) {
            is_open[figures.find(node) as usize] |= network.rules.loose_ends(balance) > 0;
        }
        if self.settings.retrace && !network.rules.directed {
            let mut gaps: Vec<usize> =
                (0..passes.len()).filter(|&chain| passes[chain] == 0).collect();
            gaps.sort_by(|&a, &b| network.chains[a].length.total_cmp(&network.chains[b].length));
            for gap in gaps {
                let Chain { nodes, length, .. } = network.chains[gap];
                let [a, b] = nodes.map(|node| figures.find(node));
                let open = [a, b].map(|figure| is_open[figure as usize]);
                let pays = 2.0 * line_seconds(self.model, length)
                    < self.model.lift_seconds() + self.least_travel;
                if pays && open != [true; 2] && figures.merge(a, b) {
                    passes[gap] = 2;
                    is_open[figures.find(a) as usize] = open != [false; 2];
                }
            }
        }
        detours.sort_by_key(|detour| detour.gain);
        detours.retain(|detour| {
            let is_needed =
                std::mem::replace(&mut is_open[figures.find(detour.start) as usize], true);
            if !is_needed {
                self.remove(detour, passes);
            }
            is_needed
        });
    }
}
