//! Tries many seeds, on all cores, and keeps the best. The result never depends on the cores.

use penwalk_core::limits::too_large;
use penwalk_core::monitor::Monitor;
use penwalk_core::parallel;
use penwalk_core::problem::{Result, message};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::Rules;
use super::walk::{Doodle, Ending, MAX_TRIAL_MOVES};

/// Batches start small, since a few seeds are often enough, and double up to this.
const LARGEST_BATCH: u64 = 256;
/// In all the doodles that are kept. Only a rule file with a huge field comes near it.
const MAX_MOVES: usize = 2_000_000;
/// Several times what any built-in rules need.
const TRIAL_MOVES_PER_SEED: u64 = 100_000;

/// What a doodle must be to count as handsome.
#[derive(Clone, Copy, Debug)]
pub struct Filter {
    pub ending: Option<Ending>,
    pub min_moves: usize,
}

/// What a search for a doodle looks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Merit {
    /// The most moves
    Length,
    /// A line that ends where it began
    Closure,
    /// The most points of the field touched
    Coverage,
    /// The most evenly spread ink
    Balance,
}

pub struct Search {
    pub first_seed: u64,
    pub tries: u64,
    pub filter: Filter,
    /// Without one, the first doodles that pass the filter are taken.
    pub merit: Option<Merit>,
    pub keep: usize,
}

pub struct Found {
    /// Seeds and their doodles, best first. Those that fail the filter come last.
    pub doodles: Vec<(u64, Doodle)>,
    pub tried: u64,
    /// Whether it stopped early because the rules make each walk slow.
    pub gave_up: bool,
}

impl Filter {
    pub fn passes(&self, doodle: &Doodle) -> bool {
        self.likes_ending(doodle) && doodle.figure.moves() >= self.min_moves
    }

    fn likes_ending(&self, doodle: &Doodle) -> bool {
        self.ending.is_none_or(|ending| doodle.ending == ending)
    }
}

impl Search {
    pub fn run(&self, rules: &Rules, monitor: Monitor) -> Result<Found> {
        let mut best: Vec<([f64; 3], u64, Doodle)> = Vec::new();
        let (mut tried, mut trial_moves) = (0, 0);
        let mut gave_up = false;
        while tried < self.tries && !gave_up {
            monitor.cancel.check()?;
            let batch = tried.clamp(2, LARGEST_BATCH).min(self.tries - tried);
            let walks = parallel::map(tried..tried + batch, |offset| {
                let seed = self.first_seed.wrapping_add(offset);
                let doodle = Doodle::of_seed(rules, seed);
                (self.rank(&doodle), seed, doodle)
            });
            trial_moves += walks.iter().map(|(.., doodle)| doodle.trial_moves).sum::<u64>();
            tried += batch;
            best.extend(walks);
            best.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap_or(std::cmp::Ordering::Equal));
            best.truncate(self.keep);
            if best.iter().map(|(.., doodle)| doodle.figure.moves()).sum::<usize>() > MAX_MOVES {
                let cause = message!(
                    "by these [rules], the doodles would be over the limit of 2 million moves"
                );
                return Err(too_large(
                    cause,
                    MAX_MOVES,
                    message!("give a smaller [sheet], or fewer [pupils]"),
                ));
            }
            monitor.tell(tried as f64 / self.tries as f64);
            let passing = best.iter().filter(|(.., doodle)| self.filter.passes(doodle)).count();
            if self.merit.is_none() && passing == self.keep {
                break;
            }
            let allowance = MAX_TRIAL_MOVES + tried * TRIAL_MOVES_PER_SEED;
            gave_up = tried < self.tries && tried >= self.keep as u64 && trial_moves > allowance;
        }
        let doodles = best.into_iter().map(|(_, seed, doodle)| (seed, doodle)).collect();
        Ok(Found { doodles, tried, gave_up })
    }

    /// Higher is better, and the earlier seed wins a tie.
    fn rank(&self, doodle: &Doodle) -> [f64; 3] {
        let moves = doodle.figure.moves() as f64;
        if !self.filter.passes(doodle) {
            return [0.0, f64::from(self.filter.likes_ending(doodle)), moves];
        }
        let score = match self.merit {
            None => return [1.0, 0.0, 0.0],
            Some(Merit::Length) => moves,
            Some(Merit::Closure) => {
                f64::from(doodle.ending == Ending::Closed) + f64::from(doodle.closes_in_step)
            }
            Some(Merit::Coverage) => doodle.coverage,
            Some(Merit::Balance) => doodle.figure.balance(),
        };
        [1.0, score, moves]
    }
}
