//! How well one plan explains the clues, and which whole patterns it then allows.

use std::sync::LazyLock;

use crate::patterns::grid::{CELLS, Cell, Clues, Grid, Pattern, Symbol};
use crate::patterns::rule::{self, Role, Rule, RuleForm, Swap};
use crate::rng::Rng;

/// A number for each symbol.
type PerSymbol = [f64; 4];

/// How often a cell breaks its plan, and how likely a Designer is to work that way:
/// exactly, with a surprise or two, or only roughly.
const CARE: [(f64, f64); 3] = [(0.0, 0.72), (0.03, 0.22), (0.16, 0.06)];

/// How often a plan with up to four classes gives each a symbol of its own.
const DISTINCT: f64 = 0.85;

/// How often each symbol is used, and how likely a Designer is to use them so.
static PALETTES: LazyLock<Vec<(PerSymbol, f64)>> = LazyLock::new(|| {
    let evenly = (1..16_u32).filter(|used| used.count_ones() > 1).map(|used| {
        let count = used.count_ones();
        let palette = [0, 1, 2, 3].map(|bit| f64::from(used >> bit & 1) / f64::from(count));
        (palette, [0.15 / 6.0, 0.2 / 4.0, 0.55][count as usize - 2])
    });
    let on_a_background = (0..4).map(|background| {
        ([0, 1, 2, 3].map(|symbol| if symbol == background { 0.7 } else { 0.1 }), 0.1 / 4.0)
    });
    evenly.chain(on_a_background).collect()
});

static SWAPS: LazyLock<Vec<Swap>> = LazyLock::new(|| Swap::all().collect());

/// A plan that the player entertains.
pub(super) struct Theory {
    plan: RuleForm,
    roles: Grid<Role>,
    /// For each cell, the swap that leads back to the symbol of its class.
    unswaps: Grid<Swap>,
    classes: usize,
    may_be_distinct: bool,
    /// How likely the plan is before any clue. Simple plans are likelier.
    pub(super) prior: f64,
}

/// One way in which a theory may have been carried out.
#[derive(Clone, Copy)]
pub(super) struct Variant {
    stray_rate: f64,
    filling: Assignment,
}

#[derive(Clone, Copy)]
enum Assignment {
    /// Class 0 holds what the first symbol is swapped to, and so on.
    Distinct(Swap),
    /// Each class draws its symbol from these chances.
    Free(PerSymbol),
}

impl Assignment {
    fn chances(self, class: usize) -> PerSymbol {
        match self {
            Self::Distinct(swap) => {
                Symbol::ALL.map(|symbol| f64::from(symbol == swap.apply(Symbol::ALL[class])))
            }
            Self::Free(palette) => palette,
        }
    }
}

/// Whether cells may break the plan.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strays {
    Allowed,
    Forbidden,
}

impl Theory {
    pub(super) fn new(plan: RuleForm, prior: f64) -> Self {
        let roles = plan.roles();
        let classes = rule::class_count(&roles);
        let may_be_distinct = classes <= 4 && roles.values().all(|role| role.swap == Swap::NONE);
        let unswaps = roles.map(|role| role.swap.inverse());
        Self { plan, roles, unswaps, classes, may_be_distinct, prior }
    }

    pub(super) fn roles(&self) -> &Grid<Role> {
        &self.roles
    }

    pub(super) fn is_orderly(&self) -> bool {
        self.plan != RuleForm::Scatter
    }

    /// For each class, the chance of its clues if it held each symbol.
    fn fits(&self, clues: &[(Cell, Symbol)], stray_rate: f64) -> [PerSymbol; CELLS] {
        let mut fits = [[1.0; 4]; CELLS];
        for &(cell, symbol) in clues {
            let mut factors = [stray_rate / 3.0; 4];
            factors[self.unswaps[cell].apply(symbol).index()] = 1.0 - stray_rate;
            let fit = &mut fits[self.roles[cell].class];
            *fit = times(*fit, factors);
        }
        fits
    }

    /// Calls `visit` with each reading, and the chance of that reading together with the clues.
    pub(super) fn weigh(
        &self,
        clues: &[(Cell, Symbol)],
        strays: Strays,
        mut visit: impl FnMut(Variant, f64),
    ) {
        let levels = if strays == Strays::Allowed { &CARE[..] } else { &CARE[..1] };
        for &(stray_rate, care) in levels {
            let fits = self.fits(clues, stray_rate);
            if fits[..self.classes].contains(&[0.0; 4]) {
                continue;
            }
            let mut share = self.prior * care;
            if self.may_be_distinct {
                let each = share * DISTINCT / SWAPS.len() as f64;
                for &swap in SWAPS.iter() {
                    let fit = |class: usize| fits[class][swap.apply(Symbol::ALL[class]).index()];
                    let weight = each * fit(0) * fit(1) * fit(2) * fit(3);
                    visit(Variant { stray_rate, filling: Assignment::Distinct(swap) }, weight);
                }
                share *= 1.0 - DISTINCT;
            }
            for &(palette, chance) in PALETTES.iter() {
                let mut weight = share * chance;
                for fit in &fits[..self.classes] {
                    weight *= dot(fit, &palette);
                }
                visit(Variant { stray_rate, filling: Assignment::Free(palette) }, weight);
            }
        }
    }

    /// The chance of this theory together with the clues.
    pub(super) fn weight(&self, clues: &[(Cell, Symbol)], strays: Strays) -> f64 {
        let mut total = 0.0;
        self.weigh(clues, strays, |_, weight| total += weight);
        total
    }

    /// Endless guesses at the open cells, each as likely as `reading` and the clues make it.
    pub(super) fn imagine(
        &self,
        reading: Variant,
        clues: &[(Cell, Symbol)],
        rng: &mut Rng,
    ) -> impl Iterator<Item = Pattern> {
        let fits = self.fits(clues, reading.stray_rate);
        std::iter::repeat_with(move || {
            let mut symbols = [Symbol::ALL[0]; CELLS];
            for (class, symbol) in symbols[..self.classes].iter_mut().enumerate() {
                let chances = times(fits[class], reading.filling.chances(class));
                *symbol = Symbol::ALL[rng.weighted(&chances)];
            }
            self.roles.map(|role| {
                let planned = role.swap.apply(symbols[role.class]);
                if reading.stray_rate > 0.0 && rng.fraction() < reading.stray_rate {
                    Symbol::ALL[(planned.index() + 1 + rng.below(3)) % 4]
                } else {
                    planned
                }
            })
        })
    }

    /// The rule that agrees with the most clues, with the others as its surprises.
    pub(super) fn rule(&self, clues: &Clues) -> Rule {
        let mut votes = vec![[0; 4]; self.classes];
        for (cell, symbol) in clues.known() {
            votes[self.roles[cell].class][self.unswaps[cell].apply(symbol).index()] += 1;
        }
        let symbols = votes.iter().map(|&votes| commonest(votes).0).collect();
        let mut rule = Rule { plan: self.plan.clone(), symbols, surprises: Vec::new() };
        let planned = rule.pattern();
        rule.surprises = clues.known().filter(|&(cell, symbol)| planned[cell] != symbol).collect();
        rule
    }
}

/// The symbol with the highest count, and that count.
pub(super) fn commonest(counts: [u32; 4]) -> (Symbol, u32) {
    let counted = Symbol::ALL.map(|symbol| (symbol, counts[symbol.index()]));
    counted.into_iter().fold(counted[0], |best, next| if next.1 > best.1 { next } else { best })
}

fn times(one: PerSymbol, other: PerSymbol) -> PerSymbol {
    [one[0] * other[0], one[1] * other[1], one[2] * other[2], one[3] * other[3]]
}

fn dot(one: &PerSymbol, other: &PerSymbol) -> f64 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2] + one[3] * other[3]
}
