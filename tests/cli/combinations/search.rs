//! Makes combinations until every goal is covered, and judges each.

use std::collections::BTreeSet;

use penwalk::pipeline::Plan;
use penwalk::{Error, Warning};
use penwalk_engine::settings::{self, SourceKind};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::bench::Bench;
use super::combination::Combination;
use super::coverage::{Coverage, Goal};
use super::promises::{PROMISES, Trial};
use super::{refusals, samples};

/// So often a goal's settings are tried by themselves, before they count as refused.
const TRIES: usize = 40;
/// One setting can mask the effect of another, so small combinations are wanted too.
const SIZES: std::ops::Range<usize> = 8..34;
const MOST_FAULTS_OF_A_KIND: usize = 6;

pub(super) struct Search {
    pub(super) coverage: Coverage,
    pub(super) faults: Vec<String>,
    bench: Bench,
    rng: Xoshiro256PlusPlus,
    accepted: usize,
    refusals: BTreeSet<String>,
}

impl Search {
    pub(super) fn new(coverage: Coverage, seed: u64) -> Self {
        let (bench, rng) = (Bench::new(), Xoshiro256PlusPlus::seed_from_u64(seed));
        Self { coverage, faults: Vec::new(), bench, rng, accepted: 0, refusals: BTreeSet::new() }
    }

    pub(super) fn run(&mut self) {
        let mut goals = self.coverage.goals();
        goals.shuffle(&mut self.rng);
        // Those that leave the least choice go first, since they meet many others on the way.
        goals.sort_by_cached_key(|goal| (goal.sources().len() > 1, goal.machines().len()));
        for goal in goals {
            if self.coverage.is_open(goal) {
                self.cover(goal);
            }
        }
    }

    pub(super) fn report(&self) -> String {
        let (accepted, refusals) = (self.accepted, self.refusals.len());
        format!(
            "{accepted} combinations were drawn, and {refusals} different refusals judged.{}",
            self.coverage.report()
        )
    }

    fn cover(&mut self, goal: Goal) {
        let first = self.rng.random_range(0..goal.machines().len());
        for kind in goal.machines().iter().cycle().skip(first).take(TRIES) {
            let rng = &mut self.rng;
            // A file is the quickest to draw, and the other sources have goals of their own.
            let sources = goal.sources();
            let source = *sources
                .iter()
                .find(|&&it| it == SourceKind::File)
                .or(sources.choose(rng))
                .unwrap();
            let bare = Combination::new(source, kind.choose(rng).unwrap(), rng);
            let bare = goal.settings().fold(bare, |all, setting| all.with_sample(setting, rng));
            let grown = self.bench.pipeline(&bare).is_ok().then(|| self.grow(bare.clone()));
            let accepted = grown.and_then(|grown| self.settle(grown, goal));
            let Some((combination, plan)) = accepted.or_else(|| self.settle(bare, goal)) else {
                continue;
            };
            self.judge(&combination, &plan);
            self.accepted += 1;
            return self.coverage.accept(&combination);
        }
        self.coverage.refuse(goal);
    }

    /// Adds the settings that meet the most goals, unless they are refused at once.
    fn grow(&mut self, mut combination: Combination) -> Combination {
        let source = combination.source;
        let mut left = Vec::from_iter(settings::all().iter().filter(|setting| {
            setting.sources.contains(&source) && samples::why_left_out(setting).is_none()
        }));
        left.shuffle(&mut self.rng);
        let size = self.rng.random_range(SIZES);
        while combination.given.len() < size {
            left.retain(|setting| !combination.has(&setting.name));
            let best = (0..left.len()).max_by_key(|&at| self.coverage.gain(&combination, left[at]));
            let Some(best) = best else { break };
            let more = combination.with_sample(left.swap_remove(best), &mut self.rng);
            match self.bench.pipeline(&more) {
                Ok(_) => combination = more,
                // Only to judge the refusal, if it is a new one.
                Err(refusal) if self.refusals.contains(&refusal.to_string()) => {}
                Err(refusal) => drop(self.way_out(&more, &refusal, |_| true)),
            }
        }
        combination
    }

    /// Follows refusals until a combination is accepted. `None` if that would give up the goal.
    fn settle(&mut self, mut combination: Combination, goal: Goal) -> Option<(Combination, Plan)> {
        let mut outcome = self.bench.plan(&combination);
        for _ in SIZES {
            let refusal = match outcome {
                Ok(plan) => return Some((combination, plan)),
                Err(refusal) => refusal,
            };
            (combination, outcome) =
                self.way_out(&combination, &refusal, |it| goal.is_met_by(it))?;
        }
        None
    }

    /// A change to a setting that the refusal names, which lifts it. It is a fault if there is none.
    fn way_out(
        &mut self,
        combination: &Combination,
        refusal: &Error,
        will_do: impl Fn(&Combination) -> bool,
    ) -> Option<(Combination, Result<Plan, Error>)> {
        let is_new = self.refusals.insert(refusal.to_string());
        let mut ways = refusals::ways_out(combination, refusal);
        ways.sort_by_key(|way| !will_do(way));
        ways.retain(|way| is_new || will_do(way));
        let mut tried = ways.into_iter().map(|way| (self.bench.plan(&way), way));
        let found = tried.find(|(outcome, _)| refusals::is_lifted(refusal, outcome));
        if is_new {
            let offers =
                refusal.remedy().map(|it| refusals::check_offers(&self.bench, combination, it));
            let unnamed = found.is_none().then(|| "nothing that it names is at fault".into());
            if let Some(fault) = unnamed.or(offers.and_then(Result::err)) {
                report(&mut self.faults, format!("refusal: {fault}\n  {refusal}\n  {combination}"));
            }
        }
        found.map(|(outcome, way)| (way, outcome)).filter(|(way, _)| will_do(way))
    }

    fn judge(&mut self, combination: &Combination, plan: &Plan) {
        for remedy in plan.warnings().iter().filter_map(Warning::remedy) {
            if let Err(fault) = refusals::check_offers(&self.bench, combination, remedy) {
                report(&mut self.faults, format!("warning: {fault}\n  {remedy}\n  {combination}"));
            }
        }
        let trial = Trial::new(&self.bench, plan, plan);
        for (name, check) in PROMISES {
            let Err(mut fault) = check(&trial) else { continue };
            if self.faults.iter().filter(|it| it.starts_with(name)).count() >= MOST_FAULTS_OF_A_KIND
            {
                continue;
            }
            // The fewest settings that still break the promise are the ones to tell of.
            let mut least = combination.clone();
            for (setting, _) in &combination.given {
                let fewer = least.without(&setting.name);
                let Ok(plan) = &self.bench.plan(&fewer) else { continue };
                if let Err(still) = check(&Trial::new(&self.bench, plan, plan)) {
                    (least, fault) = (fewer, still);
                }
            }
            report(&mut self.faults, format!("{name}: {fault}\n  {least}"));
        }
    }
}

/// At once, so that a long run need not be waited for.
fn report(faults: &mut Vec<String>, fault: String) {
    println!("{fault}");
    faults.push(fault);
}
