//! What the open cells may hold: a sample of whole patterns, drawn as the clues make them likely.

use super::patches::Patches;
use super::theory::{self, Strays, Theory};
use crate::patterns::grid::{Cell, Clues, Grid, Pattern, Symbol};
use crate::rng::Rng;

const WORDS: usize = 32;
const SAMPLES: usize = 64 * WORDS;

/// One bit for each pattern of the sample.
type Subset = [u64; WORDS];

pub(super) struct Forecast {
    /// For each cell and symbol, the patterns that have that symbol there.
    holding: Box<Grid<[Subset; 4]>>,
    drawn: usize,
    /// The chance that there is any order to find.
    pub(super) chance_of_order: f64,
}

/// Hands out the sample in proportion to weights that come one at a time.
struct Allotment {
    per_weight: f64,
    owed: f64,
}

impl Allotment {
    fn take(&mut self, weight: f64) -> usize {
        self.owed += weight * self.per_weight;
        let whole = self.owed as usize;
        self.owed -= whole as f64;
        whole
    }

    fn would_give_any(&self, weight: f64) -> bool {
        self.owed + weight * self.per_weight >= 1.0
    }
}

impl Forecast {
    pub(super) fn new(theories: &[Theory], clues: &Clues, rng: &mut Rng) -> Self {
        let known: Vec<_> = clues.known().collect();
        let weights: Vec<_> =
            theories.iter().map(|theory| theory.weight(&known, Strays::Allowed)).collect();
        let pictures = Patches::all(clues);
        let total =
            weights.iter().copied().chain(pictures.iter().map(Patches::weight)).sum::<f64>();
        let mut allotment = Allotment { per_weight: SAMPLES as f64 / total, owed: 0.5 };
        let holding = Box::new(Grid::filled([[0; WORDS]; 4]));
        let mut forecast = Self { holding, drawn: 0, chance_of_order: 1.0 };
        for (theory, weight) in theories.iter().zip(weights) {
            if !theory.is_orderly() {
                forecast.chance_of_order -= weight / total;
            }
            if !allotment.would_give_any(weight) {
                allotment.take(weight);
                continue;
            }
            theory.weigh(&known, Strays::Allowed, |reading, weight| {
                if let count @ 1.. = allotment.take(weight) {
                    theory.imagine(reading, &known, rng).take(count).for_each(|p| forecast.add(&p));
                }
            });
        }
        for picture in &pictures {
            for _ in 0..allotment.take(picture.weight()) {
                forecast.add(&picture.imagine(rng));
            }
        }
        forecast
    }

    fn add(&mut self, pattern: &Pattern) {
        let (word, bit) = (self.drawn / 64 % WORDS, self.drawn % 64);
        for cell in Cell::all() {
            self.holding[cell][pattern[cell].index()][word] |= 1 << bit;
        }
        self.drawn += 1;
    }

    /// The best guess for an open cell, and its chance of being right.
    pub(super) fn best_guess(&self, cell: Cell) -> (Symbol, f64) {
        let (symbol, count) = theory::commonest(self.counts(cell, &[u64::MAX; WORDS]));
        (symbol, f64::from(count) / SAMPLES as f64)
    }

    /// How much surer the answer at `asked` is expected to make the cell `other`:
    /// the rise in the chance that two patterns of the sample agree there.
    pub(super) fn information(&self, asked: Cell, other: Cell) -> f64 {
        let agreement = |among: &Subset| {
            let counts = self.counts(other, among);
            let squares: u32 = counts.iter().map(|count| count * count).sum();
            f64::from(squares) / f64::from(counts.iter().sum::<u32>().max(1)) / SAMPLES as f64
        };
        self.holding[asked].iter().map(agreement).sum::<f64>() - agreement(&[u64::MAX; WORDS])
    }

    fn counts(&self, cell: Cell, among: &Subset) -> [u32; 4] {
        self.holding[cell].each_ref().map(|holding| {
            holding.iter().zip(among).map(|(one, other)| (one & other).count_ones()).sum()
        })
    }
}
