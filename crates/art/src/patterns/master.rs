//! Makes Master Patterns from a seed.

use super::grid::{Cell, SIDE, Symbol};
use super::rule::{self, Difficulty, Family, Rule, RuleForm, repertoire};
use crate::rng::Rng;

/// What kind of pattern to make.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// How hard it should be.
    pub difficulty: Difficulty,
    /// Any family, if `None`.
    pub family: Option<Family>,
    /// Lets one cell break the rule.
    pub surprise: bool,
}

/// A Master Pattern, by the rule that makes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Master {
    /// The kind of idea behind it.
    pub family: Family,
    /// The rule.
    pub rule: Rule,
}

impl Recipe {
    /// Of any family, and with no surprise.
    pub fn new(difficulty: Difficulty) -> Self {
        Self { difficulty, family: None, surprise: false }
    }

    /// The same seed and recipe always give the same pattern.
    pub fn make(self, seed: u64) -> Master {
        self.roll(&mut Rng::new(seed))
    }

    pub(super) fn roll(self, rng: &mut Rng) -> Master {
        // Rolled even if unused, so that naming the family that a seed gave gives the same pattern.
        let any_family = *rng.pick(&Family::ALL);
        let family = self.family.unwrap_or(any_family);
        let ideas = repertoire::ideas(family, self.difficulty);
        let idea = rng.pick(&ideas);
        let plan = rng.pick(idea).clone();
        let symbols = fill(&plan, rng);
        let mut rule = Rule { plan, symbols, surprises: Vec::new() };
        if self.surprise {
            rule.surprises.push(surprise(&rule, rng));
        }
        Master { family, rule }
    }
}

/// Chooses a symbol for each class. They are dealt as from a pack, so that all four are used about
/// equally, and dealt again if they merely repeat a shorter sequence.
fn fill(plan: &RuleForm, rng: &mut Rng) -> Vec<Symbol> {
    let count = rule::class_count(&plan.roles());
    loop {
        let suits = rng.shuffled(Symbol::ALL);
        let mut pack: Vec<Symbol> = suits.into_iter().cycle().take(count).collect();
        let dealt: Vec<_> = (0..count).map(|_| pack.swap_remove(rng.below(pack.len()))).collect();
        if !(1..=count / 2).any(|period| dealt[period..] == dealt[..count - period]) {
            return dealt;
        }
    }
}

/// A cell that breaks the rule, with a symbol that is otherwise unused if there is one.
fn surprise(rule: &Rule, rng: &mut Rng) -> (Cell, Symbol) {
    let (pattern, roles) = (rule.pattern(), rule.plan.roles());
    // A cell that is alone in its class could hold anything, and so would surprise nobody.
    let has_company =
        |cell: Cell| roles.values().filter(|role| role.class == roles[cell].class).count() > 1;
    let cell = loop {
        let cell = Cell::at(rng.below(SIDE), rng.below(SIDE));
        if has_company(cell) {
            break cell;
        }
    };
    let others: Vec<_> = Symbol::ALL.into_iter().filter(|&other| other != pattern[cell]).collect();
    let unused = others.iter().find(|&&other| pattern.values().all(|used| used != other));
    (cell, *unused.unwrap_or_else(|| rng.pick(&others)))
}
