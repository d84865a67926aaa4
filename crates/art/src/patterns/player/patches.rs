//! The theory of last resort: a picture, in which neighbors tend to match.
//!
//! A pattern's chance is proportional to a factor for each matching pair of
//! neighbors (a Potts model). Sweeping the cells in reading order, and remembering only the last
//! six, sums that exactly over all the patterns that fit the clues.

use std::sync::LazyLock;

use crate::patterns::grid::{Cell, Clues, Grid, Pattern, SIDE, Symbol};
use crate::rng::Rng;

/// How likely a Designer is to draw a picture.
const PRIOR: f64 = 0.15;

/// The newest shade in each column, packed into bits.
type Frontier = usize;

/// A picture in two or four shades.
#[derive(Clone)]
struct Shades {
    /// The symbol of each shade.
    symbols: Vec<Symbol>,
    /// The factor for a matching pair of neighbors.
    affinity: f64,
    /// Turns a sum of factors into a chance.
    scale: f64,
}

static STYLES: LazyLock<Vec<Shades>> = LazyLock::new(|| {
    let style = |symbols: Vec<Symbol>, affinity: f64, share: f64| {
        let style = Shades { symbols, affinity, scale: 1.0 };
        let total = Patches::new(&style, &Grid::filled(None)).weight();
        Shades { scale: PRIOR * share / total, ..style }
    };
    let pairs = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]];
    let pairs =
        pairs.map(|pair| style(pair.map(|index| Symbol::ALL[index]).into(), 2.0, 0.4 / 6.0));
    pairs.into_iter().chain([style(Symbol::ALL.into(), 3.0, 0.6)]).collect()
});

pub(super) struct Patches<'a> {
    style: &'a Shades,
    /// Before each cell and after the last, the summed factors of all the ways to each frontier.
    sums: Vec<Vec<f64>>,
    /// The running total of the last of `sums`.
    ends: Vec<f64>,
}

impl<'a> Patches<'a> {
    /// One for each style of picture.
    pub(super) fn all(clues: &Clues) -> Vec<Self> {
        STYLES.iter().map(|style| Self::new(style, clues)).collect()
    }

    fn new(style: &'a Shades, clues: &Clues) -> Self {
        let mut sums = vec![vec![1.0]];
        for cell in Cell::all() {
            let mut next = vec![0.0; style.symbols.len().pow(SIDE as u32)];
            for (shade, &symbol) in style.symbols.iter().enumerate() {
                if clues[cell].is_some_and(|clue| clue != symbol) {
                    continue;
                }
                for (frontier, &sum) in sums[cell.index()].iter().enumerate() {
                    if sum > 0.0 {
                        next[style.with(frontier, cell.column(), shade)] +=
                            sum * style.factor(frontier, cell, shade);
                    }
                }
            }
            sums.push(next);
        }
        let running = |total: &mut f64, sum: &f64| {
            *total += sum;
            Some(*total)
        };
        let ends = sums[sums.len() - 1].iter().scan(0.0, running).collect();
        Self { style, sums, ends }
    }

    /// The chance of a picture in this style together with the clues.
    pub(super) fn weight(&self) -> f64 {
        self.total() * self.style.scale
    }

    fn total(&self) -> f64 {
        self.ends.last().copied().unwrap_or(0.0)
    }

    /// Draws a bottom row, and then undoes the sweep one cell at a time.
    pub(super) fn imagine(&self, rng: &mut Rng) -> Pattern {
        let style = self.style;
        let target = rng.fraction() * self.total();
        let mut frontier = self.ends.partition_point(|&total| total <= target);
        let mut pattern = Grid::filled(Symbol::ALL[0]);
        for cell in Cell::all().rev() {
            let shade = style.at(frontier, cell.column());
            pattern[cell] = style.symbols[shade];
            let earlier = |above| style.with(frontier, cell.column(), above);
            let mut chances = [0.0; 4];
            for (above, chance) in chances[..style.symbols.len()].iter_mut().enumerate() {
                let sum = self.sums[cell.index()].get(earlier(above)).unwrap_or(&0.0);
                *chance = sum * style.factor(earlier(above), cell, shade);
            }
            frontier = earlier(rng.weighted(&chances));
        }
        pattern
    }
}

impl Shades {
    fn factor(&self, frontier: Frontier, cell: Cell, shade: usize) -> f64 {
        let column = cell.column();
        let pull = |matches: bool| if matches { self.affinity } else { 1.0 };
        pull(cell.row() > 0 && self.at(frontier, column) == shade)
            * pull(column > 0 && self.at(frontier, column - 1) == shade)
    }

    fn shift(&self, column: usize) -> usize {
        column * self.symbols.len().ilog2() as usize
    }

    fn at(&self, frontier: Frontier, column: usize) -> usize {
        frontier >> self.shift(column) & (self.symbols.len() - 1)
    }

    fn with(&self, frontier: Frontier, column: usize, shade: usize) -> Frontier {
        frontier ^ (self.at(frontier, column) ^ shade) << self.shift(column)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_of_a_cell_add_up_and_lean_toward_its_neighbor() {
        let weight = |clues: &Clues| Patches::all(clues).iter().map(Patches::weight).sum::<f64>();
        let mut clues = Grid::filled(None);
        assert!((weight(&clues) - PRIOR).abs() < 1e-12);
        clues[Cell::at(2, 2)] = Some(Symbol::ALL[1]);
        let chances = Symbol::ALL.map(|symbol| {
            let mut more = clues;
            more[Cell::at(3, 2)] = Some(symbol);
            weight(&more) / weight(&clues)
        });
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-12);
        assert!(chances[1] > 0.6, "{chances:?}");
    }
}
