//! Rules that make patterns. A [`RuleForm`] says which cells go together, and a [`Rule`] fills it in.

mod bands;
mod echo;
mod evidence;
mod numbers;
mod path;
pub(super) mod repertoire;
mod role;
mod swap;
mod words;

pub(super) use bands::{Bands, GridCorner, Shape};
pub(super) use echo::{Echo, Mapping};
pub(super) use numbers::{Numbering, Sorting};
pub(super) use path::Path;
pub use repertoire::{Difficulty, Family};
pub(super) use role::{Role, class_count};
pub(super) use swap::Swap;

use super::grid::{Cell, Grid, Pattern, Symbol};

/// The form of a pattern, without its symbols.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum RuleForm {
    /// One part of the grid repeats another: symmetries, with or without a change of symbols.
    Echoes(Vec<Echo>),
    Bands(Bands),
    /// Two sets of bands, one laid over the other.
    Overlay(Bands, Bands),
    /// Each course of tiles lies `slide` cells to the right of the one above.
    Tiles {
        rows: usize,
        columns: usize,
        slide: usize,
    },
    /// Plain blocks, which run through `period` symbols like a checkerboard or are all unrelated.
    Blocks {
        rows: usize,
        columns: usize,
        period: Option<usize>,
    },
    Sequence {
        path: Path,
        run: Run,
        period: usize,
    },
    Numbers(Numbering, Sorting),
    /// No cell depends on another.
    Scatter,
}

/// How many cells each symbol of a sequence takes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Run {
    Steady(usize),
    /// One, then two, then three, and so on.
    Growing,
}

impl RuleForm {
    pub(super) fn roles(&self) -> Grid<Role> {
        let classes = |class: &dyn Fn(Cell) -> usize| {
            Grid::from_fn(|cell| Role { class: class(cell), swap: Swap::NONE })
        };
        match *self {
            Self::Echoes(ref echoes) => echo::roles(echoes),
            Self::Bands(bands) => classes(&|cell| bands.class(cell)),
            Self::Overlay(under, over) => {
                let pair = |cell| (under.class(cell), over.class(cell));
                let mut pairs: Vec<_> = Cell::all().map(pair).collect();
                pairs.sort_unstable();
                pairs.dedup();
                classes(&|cell| pairs.partition_point(|&other| other < pair(cell)))
            }
            Self::Tiles { rows, columns, slide } => classes(&|cell| {
                let moved = cell.row() / rows * slide % columns;
                cell.row() % rows * columns + (cell.column() + columns - moved) % columns
            }),
            Self::Blocks { rows, columns, period } => classes(&|cell| {
                let (down, across) = (cell.row() / rows, cell.column() / columns);
                period.map_or(Cell::at(down, 0).index() / columns + across, |n| (down + across) % n)
            }),
            Self::Sequence { path, run, period } => {
                let steps = path.steps();
                classes(&|cell| run.count_before(steps[cell]) % period)
            }
            Self::Numbers(numbering, sorting) => {
                let numbers = numbering.numbers();
                classes(&|cell| sorting.class(numbers[cell]))
            }
            Self::Scatter => classes(&Cell::index),
        }
    }
}

impl Run {
    /// How many runs have ended before `step`.
    fn count_before(self, step: usize) -> usize {
        match self {
            Self::Steady(length) => step / length,
            Self::Growing => ((8 * step + 1).isqrt() - 1) / 2,
        }
    }
}

/// Everything needed to write out a pattern, or to state it in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub(super) plan: RuleForm,
    /// One for each class of the plan.
    pub(super) symbols: Vec<Symbol>,
    /// The cells that break the plan.
    pub(super) surprises: Vec<(Cell, Symbol)>,
}

impl Rule {
    /// The first cell that breaks the plan, if any does.
    pub fn surprise(&self) -> Option<Cell> {
        self.surprises.first().map(|&(cell, _)| cell)
    }

    /// The pattern that it makes.
    pub fn pattern(&self) -> Pattern {
        let mut pattern = self.plan.roles().map(|role| role.swap.apply(self.symbols[role.class]));
        for &(cell, symbol) in &self.surprises {
            pattern[cell] = symbol;
        }
        pattern
    }
}
