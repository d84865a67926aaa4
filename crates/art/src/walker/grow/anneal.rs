//! Simulated annealing: flips that raise the cost a little are allowed at first, and later not.

use penwalk_core::cancel::Cancel;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::loops::{Loop, Loops};
use super::mesh::{Change, Effect, Flip, Junction, Mesh};

const SWEEPS_BETWEEN_SURVEYS: usize = 16;
const LUCK_BITS: u32 = 10;

pub(super) trait Cost {
    /// What the changes would add to the cost. Any answer above `limit` is as good as another.
    fn of(&self, changes: &[Change], limit: f32) -> f32;

    fn commit(&mut self, _changes: &[Change]) {}
}

/// A temperature, and the cost of a loop.
pub(super) type Heat = [f32; 2];

/// Each pair is a value at the first sweep and at the last.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    /// How often each point is tried.
    pub(super) sweeps: usize,
    temperature: [f32; 2],
    cost_of_a_loop: [f32; 2],
}

/// Grows lines on one island of a mesh.
pub(super) struct Annealer {
    pub(super) mesh: Mesh,
    pub(super) island: Vec<usize>,
    /// Once it is canceled, all annealing ends at once and leaves the loops as they are.
    pub(super) cancel: Cancel,
    pub(super) loops: Loops,
    random: Xoshiro256PlusPlus,
    /// Evenly likely values of an exponential distribution.
    luck: Vec<f32>,
    flip: Flip,
    /// What an attempt has done, so that it can be taken back.
    journal: Option<UndoLog>,
}

#[derive(Default)]
struct UndoLog {
    old_points: Vec<(usize, Junction, [u32; 2])>,
    loops_gained: i32,
    cost: f32,
}

impl Annealer {
    pub(super) fn new(mesh: Mesh, seed: u64, cancel: &Cancel) -> Self {
        Self::with_loops(Loops::new(mesh.cells.len()), mesh, seed, cancel)
    }

    pub(super) fn with_loops(loops: Loops, mesh: Mesh, seed: u64, cancel: &Cancel) -> Self {
        // Sums of reciprocals stand in for logarithms, which differ from one platform to the next.
        let luck = (1..=1 << LUCK_BITS).rev().scan(0.0, |sum, n| {
            *sum += 1.0 / n as f32;
            Some(*sum)
        });
        Self {
            loops,
            mesh,
            island: Vec::new(),
            cancel: cancel.clone(),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            luck: luck.collect(),
            flip: Flip::default(),
            journal: None,
        }
    }

    pub(super) fn random_below(&mut self, bound: usize) -> usize {
        (self.random.next_u64() % bound as u64) as usize
    }

    /// The island's loops, longest first.
    pub(super) fn survey(&mut self) -> Vec<Loop> {
        self.loops.survey(&self.mesh, &self.island)
    }

    /// Anneals with every kind of flip. It is the quickest way to a low cost, but loops may come apart.
    pub(super) fn rough_in(
        &mut self,
        points: &[usize],
        cost: &mut impl Cost,
        schedule: Schedule,
        progress: &dyn Fn(f64),
    ) {
        self.anneal(points, cost, schedule, true, progress);
        self.survey();
    }

    /// Anneals without ever parting long loops that are joined.
    pub(super) fn refine(
        &mut self,
        points: &[usize],
        cost: &mut impl Cost,
        schedule: Schedule,
        progress: &dyn Fn(f64),
    ) {
        self.anneal(points, cost, schedule, false, progress);
    }

    /// Refines, but takes it all back if that added a loop or raised the cost, which must keep no state.
    pub(super) fn attempt(&mut self, points: &[usize], mut cost: impl Cost, schedule: Schedule) {
        self.journal = Some(UndoLog::default());
        self.refine(points, &mut cost, schedule, &|_| ());
        let journal = self.journal.take().unwrap_or_default();
        if journal.loops_gained > 0 || journal.cost > 0.0 {
            for (at, cell, labels) in journal.old_points.into_iter().rev() {
                (self.mesh.cells[at], self.loops.labels[at]) = (cell, labels);
            }
        }
    }

    /// Each sweep tries one flip at each point.
    fn anneal(
        &mut self,
        points: &[usize],
        cost: &mut impl Cost,
        schedule: Schedule,
        may_tangle: bool,
        progress: &dyn Fn(f64),
    ) {
        for sweep in 0..schedule.sweeps {
            if self.cancel.is_canceled() {
                return;
            }
            // Tangles split loops unnoticed.
            if may_tangle && sweep % SWEEPS_BETWEEN_SURVEYS == 0 {
                self.survey();
            }
            let heat = schedule.at(sweep);
            for &at in points {
                let dice = self.random.next_u64();
                self.try_flip(at, dice, cost, heat, may_tangle);
            }
            progress(sweep as f64 / schedule.sweeps as f64);
        }
    }

    /// Tries flips at every corner, where most of the good ones start, and at other points with
    /// a `chance` in 256.
    pub(super) fn sweep_corners(
        &mut self,
        points: &[usize],
        chance: u8,
        cost: &mut impl Cost,
        heat: Heat,
        may_tangle: bool,
    ) {
        let mut chosen = [0; 64];
        for batch in points.chunks(chosen.len()) {
            // Choosing takes no branch, since a processor could not foresee it.
            let mut count = 0;
            for eight in batch.chunks(8) {
                for (&at, luck) in eight.iter().zip(self.random.next_u64().to_le_bytes()) {
                    let cell = self.mesh.cells[at];
                    chosen[count] = at;
                    count += usize::from(cell.is_corner() | (luck < chance));
                }
            }
            for &at in &chosen[..count] {
                for opening in self.mesh.cells[at].openings() {
                    let dice = self.random.next_u64();
                    self.try_flip(at, dice & !7 | opening, cost, heat, may_tangle);
                }
            }
        }
    }

    fn try_flip(
        &mut self,
        at: usize,
        dice: u64,
        cost: &mut impl Cost,
        [temperature, cost_of_a_loop]: Heat,
        may_tangle: bool,
    ) {
        if self.mesh.propose(at, dice, &mut self.flip)
            && (may_tangle || self.flip.effect != Effect::Tangles)
        {
            let allowance = temperature * self.luck[(dice >> (64 - LUCK_BITS)) as usize];
            self.consider(cost, allowance, cost_of_a_loop);
        }
    }

    /// Makes the proposed flip if it costs no more than `allowance`.
    fn consider(&mut self, cost: &mut impl Cost, allowance: f32, cost_of_a_loop: f32) {
        let Self { mesh, loops, flip, .. } = self;
        let limit = |loops_gained: i32| allowance - cost_of_a_loop * loops_gained as f32;
        let least_gain = loops.least_gain(mesh, flip);
        let added = cost.of(&flip.changes, limit(least_gain));
        if added > limit(least_gain) {
            return;
        }
        mesh.apply(flip);
        let Some(gain) = loops.gain(mesh, flip, least_gain).filter(|&gain| added <= limit(gain))
        else {
            return mesh.undo(flip);
        };
        if let Some(journal) = &mut self.journal {
            journal.loops_gained += gain;
            journal.cost += added;
            let outline = flip.changes.iter().map(|change| (change.at, change.before));
            let scraps = loops.scrap_points(mesh).map(|at| (at, mesh.cells[at]));
            // The outline comes first, so that it is put back last.
            let old = outline.chain(scraps).map(|(at, cell)| (at, cell, loops.labels[at]));
            journal.old_points.extend(old);
        }
        loops.record(mesh, flip);
        cost.commit(&flip.changes);
    }
}

impl Schedule {
    pub(super) const fn new(
        sweeps: usize,
        temperature: [f32; 2],
        cost_of_a_loop: [f32; 2],
    ) -> Self {
        Self { sweeps, temperature, cost_of_a_loop }
    }

    pub(super) const fn with_sweeps(self, sweeps: usize) -> Self {
        Self { sweeps, ..self }
    }

    /// The temperature and the cost of a loop. Both linger at the low end of their range.
    pub(super) fn at(&self, sweep: usize) -> Heat {
        let done = sweep as f32 / self.sweeps as f32;
        [self.temperature, self.cost_of_a_loop].map(|[first, last]| {
            let root = first.sqrt().sqrt() * (1.0 - done) + last.sqrt().sqrt() * done;
            root * root * root * root
        })
    }
}
