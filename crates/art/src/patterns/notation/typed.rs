//! Takes a grid that is typed one row at a time.

use super::row;
use crate::patterns::grid::{Cell, Clues, Grid, Pattern, SIDE, Symbol};
use crate::patterns::symbols::Symbols;

/// The rows of a grid that have been typed so far.
#[derive(Clone, Debug, Default)]
pub struct TypedGrid(Vec<Symbol>);

impl TypedGrid {
    /// The row that comes next, from 0.
    pub fn next_row(&self) -> usize {
        self.0.len() / SIDE
    }

    /// The cells of those rows.
    pub fn cells(&self) -> Clues {
        Grid::from_fn(|cell| self.0.get(cell.index()).copied())
    }

    /// The whole grid, once all six are there.
    pub fn complete(&self) -> Option<Pattern> {
        self.cells().complete()
    }

    /// Removes the last row.
    pub fn take_back(&mut self) {
        self.0.truncate(self.0.len().saturating_sub(SIDE));
    }

    /// Adds a row, or all six, unless it is mistyped or contradicts what is `known`.
    /// A known cell may be given as `-`, and a row that is wholly known as an empty line.
    pub fn add(&mut self, line: &str, known: &Clues, symbols: &Symbols) -> Result<(), String> {
        if self.next_row() == SIDE {
            return Err("the grid is full".into());
        }
        let line = if line.is_empty() { "- - - - - -" } else { line };
        let written = row::read(line, self.next_row(), symbols)
            .map_err(|(cell, problem)| format!("{cell}: {problem}"))?;
        let cells = Cell::all().skip(self.0.len()).zip(written);
        let row = cells.map(|(cell, written)| match (written.symbol(), known[cell]) {
            (Some(typed), Some(truth)) if typed != truth => Err(format!(
                "{cell} is known to be {}, not {}",
                symbols.name(truth),
                symbols.name(typed)
            )),
            (typed, truth) => typed.or(truth).ok_or(format!("{cell} needs a symbol")),
        });
        let row = row.collect::<Result<Vec<_>, _>>()?;
        self.0.extend(row);
        Ok(())
    }

    /// What is `known` of the next row, with `-` for each open cell.
    pub fn next_row_text(&self, known: &Clues, symbols: &Symbols) -> String {
        let sign = |cell| known[cell].map_or("-", |symbol| symbols.sign(symbol));
        Vec::from_iter(Cell::in_row(self.next_row()).map(sign)).join(" ")
    }

    /// Whether `line` has enough symbols to be meant as a row.
    pub fn looks_like_a_row(line: &str, symbols: &Symbols) -> bool {
        row::readable(line, symbols).0 >= 4
    }
}
