//! The ends of the strokes to be ordered, what hops between them cost, and a first order.

use penwalk_core::geom::Point;
use penwalk_core::sets::Sets;
use penwalk_core::sheet::Stroke;

use super::districts::Leg;
use super::pricing::Pricing;
use super::tour::Tour;
use crate::cost::{Micros, micros};
use crate::lists::Lists;
use crate::task::Task;
use crate::tree::{Site, Tree};

/// Each end of a long hop may also hop to so many other such ends.
const FAR_NEIGHBORS: usize = 6;
/// Room for the near and far neighbors of one port, and for the two ways out.
pub(super) const MAX_CHOICES: usize = 20;

/// A port, and the cost of the hop to it.
pub(super) type Neighbor = (u32, Micros);

/// One more stroke than there are closes the round trip. It ends where the pen comes from, and
/// starts where the pen is to go.
pub(super) struct Ports<'a> {
    /// `None` where the pen may come from, or go to, anywhere.
    places: Vec<Option<Point>>,
    /// For each port, the cheapest hops from it, in order.
    neighbors: Lists<Neighbor>,
    pricing: &'a Pricing<'a>,
    directed: bool,
    near_count: usize,
}

impl<'a> Ports<'a> {
    pub(super) fn new(strokes: &[Stroke], leg: Leg, pricing: &'a Pricing, task: &Task) -> Self {
        let ends = strokes.iter().flat_map(|stroke| [stroke.start(), stroke.end()]);
        let mut ports = Self {
            places: ends.map(Some).chain([leg.to, leg.from]).collect(),
            neighbors: Lists::new(0, std::iter::empty()),
            pricing,
            directed: task.options.keep_directions,
            near_count: task.tuning.moves.neighbors,
        };
        let all: Vec<u32> = (0..ports.count()).collect();
        ports.set_neighbors(&ports.hops_among(&all, ports.near_count));
        ports
    }

    /// Makes neighbors of the ports whose hops are long, and returns them. Without this, no move
    /// would lead from one cluster of strokes to another.
    pub(super) fn add_far_neighbors(&mut self, tour: &Tour) -> Vec<u32> {
        let near = |port: u32| self.neighbors(port).iter().take(self.near_count);
        let far: Vec<u32> = (0..self.count())
            .filter(|&port| near(port).all(|hop| hop.0 != tour.mate(port)))
            .collect();
        let mut hops = self.hops_among(&far, FAR_NEIGHBORS);
        hops.retain(|(port, hop)| !near(*port).any(|known| known == hop));
        let known = (0..self.count()).flat_map(|port| near(port).map(move |&hop| (port, hop)));
        let hops: Vec<_> = known.chain(hops).collect();
        self.set_neighbors(&hops);
        far
    }

    fn set_neighbors(&mut self, hops: &[(u32, Neighbor)]) {
        self.neighbors = Lists::new(self.places.len(), hops.iter().copied());
    }

    /// For each of `ports`, the hops to the nearest `count` of the others, cheapest first.
    fn hops_among(&self, ports: &[u32], count: usize) -> Vec<(u32, Neighbor)> {
        let sites = ports.iter().filter_map(|&id| Some(Site { at: self.places[id as usize]?, id }));
        let side = |port: u32| if self.directed { port % 2 } else { 0 };
        let trees = [0, 1].map(|wanted| {
            Tree::new(sites.clone().filter(|site| side(site.id) == wanted).collect())
        });
        let mut hops = Vec::with_capacity(count * ports.len());
        for Site { at, id } in sites {
            let first = hops.len();
            let near = trees[side(id ^ 1) as usize].nearest(at, count + 2, f64::INFINITY);
            let near = near.filter(|&other| self.may_join(id, other)).take(count);
            hops.extend(near.map(|other| (id, (other, self.cost(id, other)))));
            hops[first..].sort_by_key(|&(_, (_, cost))| cost);
        }
        hops
    }

    pub(super) fn count(&self) -> u32 {
        self.places.len() as u32
    }

    /// The port from which the pen sets out.
    pub(super) fn origin(&self) -> u32 {
        self.count() - 1
    }

    pub(super) fn neighbors(&self, port: u32) -> &[Neighbor] {
        self.neighbors.of(port)
    }

    /// The hops from `port` that would make it the first or last of an order that may end anywhere.
    pub(super) fn ways_out(&self, port: u32) -> impl Iterator<Item = Neighbor> {
        [self.origin() ^ 1, self.origin()]
            .into_iter()
            .filter(move |&out| self.places[out as usize].is_none() && self.may_join(port, out))
            .map(move |out| (out, self.cost(port, out)))
    }

    pub(super) fn cost(&self, a: u32, b: u32) -> Micros {
        micros(self.pricing.price(self.places[a as usize], self.places[b as usize]))
    }

    fn may_join(&self, a: u32, b: u32) -> bool {
        a / 2 != b / 2 && (!self.directed || a % 2 != b % 2)
    }

    pub(super) fn tour_as_given(&self) -> Tour {
        Tour::new((0..self.count()).step_by(2).collect())
    }

    /// Takes the cheapest hops between neighbors first, and then goes from each of the runs that
    /// they make to the nearest that is left.
    pub(super) fn greedy_tour(&self) -> Tour {
        let mates = self.cheapest_hops();
        let run_from =
            |first: u32| std::iter::successors(Some(first), |&entry| mates[entry as usize ^ 1]);
        let mut first = self.origin() ^ 1;
        while let Some(before) = mates[first as usize] {
            first = before ^ 1;
        }
        let mut free: Vec<u32> =
            (0..self.count()).filter(|&port| mates[port as usize].is_none()).collect();
        let mut entries = Vec::with_capacity(self.places.len() / 2);
        loop {
            entries.extend(run_from(first));
            let last = entries[entries.len() - 1] ^ 1;
            free.retain(|&port| port != first && port != last && (!self.directed || port % 2 == 0));
            let distance2 =
                |port: u32| match (self.places[last as usize], self.places[port as usize]) {
                    (Some(from), Some(to)) => (to - from).square_length().to_bits(),
                    _ => 0,
                };
            match free.iter().min_by_key(|&&port| distance2(port)) {
                Some(&nearest) => first = nearest,
                None => return Tour::new(entries),
            }
        }
    }

    fn cheapest_hops(&self) -> Vec<Option<u32>> {
        let mut hops: Vec<_> = (0..self.count())
            .flat_map(|a| {
                self.neighbors(a).iter().map(move |&(b, cost)| (cost, a.min(b), a.max(b)))
            })
            .collect();
        hops.sort_unstable();
        let mut mates = vec![None; self.places.len()];
        let mut runs = Sets::new(self.places.len() / 2);
        for (_, a, b) in hops {
            if mates[a as usize].is_none()
                && mates[b as usize].is_none()
                && runs.merge(a / 2, b / 2)
            {
                (mates[a as usize], mates[b as usize]) = (Some(b), Some(a));
            }
        }
        mates
    }
}
