//! Takes a grid that is typed one row at a time.

use anyhow::{Result, anyhow, bail};

use crate::cli::Interrupted;
use crate::cli::console::Console;
use crate::patterns::grid::{Cell, Clues, Grid, Pattern, SIDE, Symbol};
use crate::patterns::notation::row;
use crate::patterns::symbols::Symbols;

/// The next line that is typed. It is an error if the input ends, or the person leaves.
pub(super) fn next_line(console: &Console, prompt: &str) -> Result<String> {
    let line = console.ask(prompt).ok_or_else(|| {
        anyhow!("the input ended before the game did; play at a terminal, or pipe in every move")
    })?;
    if ["quit", "exit", "q"].contains(&line.to_lowercase().as_str()) {
        bail!(Interrupted("the game was left unfinished".into()));
    }
    Ok(line)
}

/// The rows that have been typed so far.
#[derive(Default)]
pub(super) struct Rows(Vec<Symbol>);

impl Rows {
    /// The row that comes next, from 0.
    pub(super) fn next(&self) -> usize {
        self.0.len() / SIDE
    }

    pub(super) fn cells(&self) -> Clues {
        Grid::from_fn(|cell| self.0.get(cell.index()).copied())
    }

    pub(super) fn complete(&self) -> Option<Pattern> {
        self.cells().complete()
    }

    pub(super) fn take_back(&mut self) {
        self.0.truncate(self.0.len().saturating_sub(SIDE));
    }

    /// Adds a row, or all six, unless it is mistyped or contradicts what is `known`.
    /// A known cell may be given as `-`, and a row that is wholly known as an empty line.
    pub(super) fn add(
        &mut self,
        line: &str,
        known: &Clues,
        symbols: &Symbols,
    ) -> Result<(), String> {
        let line = if line.is_empty() { "- - - - - -" } else { line };
        let written = row::read(line, self.next(), symbols)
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

    /// Names the next row, and shows what is known of it.
    pub(super) fn prompt(&self, known: &Clues, symbols: &Symbols) -> String {
        let sign = |cell| known[cell].map_or("-", |symbol| symbols.sign(symbol));
        let signs: Vec<_> = Cell::in_row(self.next()).map(sign).collect();
        format!("Row {} [{}]>", self.next() + 1, signs.join(" "))
    }
}
