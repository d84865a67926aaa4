//! The theory of last resort: a picture, in which neighbors tend to match.
//!
//! A pattern's chance is the product of a factor for each symbol and one for each matching pair of
//! neighbors (a Potts model). Sweeping the cells in reading order, and remembering only the last
//! six, sums that exactly over all the patterns that fit the clues.

use std::sync::LazyLock;

use super::theory::PerSymbol;
use crate::patterns::dice::Dice;
use crate::patterns::grid::{Cell, Clues, Grid, Pattern, SIDE, Symbol};

/// How likely a Designer is to draw a picture.
const PRIOR: f64 = 0.08;

/// The newest symbol in each column, two bits to a column.
type Frontier = usize;

#[derive(Clone, Copy)]
struct Style {
    palette: PerSymbol,
    /// The factor for a matching pair of neighbors.
    affinity: f64,
    /// Turns a sum of factors into a chance.
    scale: f64,
}

static STYLES: LazyLock<Vec<Style>> = LazyLock::new(|| {
    let style = |used: u32| {
        let palette = [0, 1, 2, 3].map(|bit| f64::from(used >> bit & 1));
        let (affinity, share) = if used == 15 { (3.0, 0.6) } else { (2.0, 0.4 / 6.0) };
        let style = Style { palette, affinity, scale: 1.0 };
        let total = Patches::new(style, &Grid::filled(None)).weight();
        Style { scale: PRIOR * share / total, ..style }
    };
    (0..16_u32).filter(|used| matches!(used.count_ones(), 2 | 4)).map(style).collect()
});

pub(super) struct Patches {
    style: Style,
    /// Before each cell and after the last, the summed factors of all the ways to each frontier.
    sums: Vec<Vec<f64>>,
    /// The running total of the last of `sums`.
    ends: Vec<f64>,
}

impl Patches {
    /// One for each style of picture that could hold the clues.
    pub(super) fn all(clues: &Clues) -> Vec<Self> {
        let fits =
            |style: &&Style| clues.known().all(|(_, clue)| style.palette[clue.index()] > 0.0);
        STYLES.iter().filter(fits).map(|&style| Self::new(style, clues)).collect()
    }

    fn new(style: Style, clues: &Clues) -> Self {
        let mut sums = vec![vec![1.0]];
        for cell in Cell::all() {
            let mut next = vec![0.0; 1 << (2 * SIDE)];
            let allowed = clues[cell].as_ref().map_or(&Symbol::ALL[..], std::slice::from_ref);
            for (frontier, &sum) in sums[cell.index()].iter().enumerate() {
                if sum > 0.0 {
                    for symbol in allowed {
                        next[with(frontier, cell.column(), symbol.index())] +=
                            sum * style.factor(frontier, cell, symbol.index());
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
    pub(super) fn imagine(&self, dice: &mut Dice) -> Pattern {
        let target = dice.fraction() * self.total();
        let mut frontier = self.ends.partition_point(|&total| total <= target);
        let mut pattern = Grid::filled(Symbol::ALL[0]);
        for cell in Cell::all().rev() {
            let symbol = at(frontier, cell.column());
            pattern[cell] = Symbol::ALL[symbol];
            let earlier = [0, 1, 2, 3].map(|above| with(frontier, cell.column(), above));
            let chances = earlier.map(|earlier| {
                let sum = self.sums[cell.index()].get(earlier).unwrap_or(&0.0);
                sum * self.style.factor(earlier, cell, symbol)
            });
            frontier = earlier[dice.weighted(&chances)];
        }
        pattern
    }
}

impl Style {
    fn factor(&self, frontier: Frontier, cell: Cell, symbol: usize) -> f64 {
        let column = cell.column();
        let pull = |matches: bool| if matches { self.affinity } else { 1.0 };
        self.palette[symbol]
            * pull(cell.row() > 0 && at(frontier, column) == symbol)
            * pull(column > 0 && at(frontier, column - 1) == symbol)
    }
}

fn at(frontier: Frontier, column: usize) -> usize {
    frontier >> (2 * column) & 3
}

fn with(frontier: Frontier, column: usize, symbol: usize) -> Frontier {
    frontier & !(3 << (2 * column)) | symbol << (2 * column)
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
