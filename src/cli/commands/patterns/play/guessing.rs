//! The dialog with a person who is looking for the pattern.

use penwalk_art::patterns::{
    Attempt, Cell, Clues, Entry, Grid, Symbol, Symbols, TypedGrid, grid_text, means_dropout,
};

use super::typing::{next_line, row_prompt};
use crate::cli::Result;
use crate::cli::console::Console;

const HELP: &str = "  B3       ask about a cell, or several: a1 b2 c3
  guess    fill in the grid, a row at a time; the sixth row hands it in
  back     take back the last row
  drop     drop out, for a score of 0
  show, help, quit
Each right guess wins a point, each wrong one loses a point, and a cell you ask about scores nothing.";

struct Dialog<'a> {
    console: &'a Console,
    symbols: &'a Symbols,
    clues: Clues,
    /// Present once the person has begun to guess.
    guesses: Option<TypedGrid>,
}

/// Plays until the sheet is handed in. `answer` is the Designer.
pub(super) fn play(
    console: &Console,
    symbols: &Symbols,
    mut answer: impl FnMut(Cell) -> Result<Symbol>,
) -> Result<Attempt> {
    let mut dialog = Dialog { console, symbols, clues: Grid::filled(None), guesses: None };
    dialog.help();
    dialog.show_at_terminal();
    loop {
        let guesses = dialog.guesses.as_ref();
        if let Some(theory) = guesses.and_then(TypedGrid::complete).or(dialog.clues.complete()) {
            return Ok(Attempt::guessing(&dialog.clues, &theory));
        }
        let prompt =
            guesses.map_or("Your move>".into(), |rows| row_prompt(rows, &dialog.clues, symbols));
        let line = next_line(console, &prompt)?;
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
        match verb.to_lowercase().trim_end_matches(':') {
            _ if means_dropout(&line) => return Ok(Attempt::DroppedOut(dialog.clues)),
            "help" | "?" if rest.is_empty() => dialog.help(),
            "show" => dialog.show(),
            "back" | "undo" => dialog.back(),
            "guess" | "g" if rest.is_empty() => _ = dialog.guesses.get_or_insert_default(),
            "guess" => dialog.guess(rest),
            "ask" => dialog.ask(rest, &mut answer)?,
            "" if dialog.guesses.is_none() => {}
            _ if dialog.is_row(&line) => dialog.guess(&line),
            _ => dialog.ask(&line, &mut answer)?,
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || ",;?".contains(c)).filter(|word| !word.is_empty())
}

impl Dialog<'_> {
    fn help(&self) {
        self.console.say_prose(&format!("{HELP}\nThe symbols: {}.", self.symbols.legend()));
    }

    fn show(&self) {
        let guesses = self.guesses.as_ref().map_or(Grid::filled(None), TypedGrid::cells);
        let entry = |cell| self.clues[cell].map(Entry::Asked).or(guesses[cell].map(Entry::Guessed));
        self.console.say(&format!("\n{}\n", grid_text(&Grid::from_fn(entry), self.symbols)));
    }

    fn show_at_terminal(&self) {
        if self.console.is_terminal() {
            self.show();
        }
    }

    fn is_row(&self, line: &str) -> bool {
        !words(line).any(|word| Cell::named(word).is_some())
            && (self.guesses.is_some() || TypedGrid::looks_like_a_row(line, self.symbols))
    }

    fn back(&mut self) {
        match &mut self.guesses {
            Some(rows) if rows.next_row() > 0 => rows.take_back(),
            Some(_) => self.guesses = None,
            None => self.console.note("There is no row to take back, and a question stays asked."),
        }
    }

    fn guess(&mut self, line: &str) {
        if let Err(problem) =
            self.guesses.get_or_insert_default().add(line, &self.clues, self.symbols)
        {
            self.console.note(&format!("{problem}. Try again."));
        }
    }

    /// One mistyped cell voids the whole line, since a question cannot be taken back.
    fn ask(&mut self, line: &str, answer: &mut impl FnMut(Cell) -> Result<Symbol>) -> Result {
        if let Some(word) = words(line).find(|word| Cell::named(word).is_none()) {
            let hint = "Name a cell from A1 to F6, or type guess, drop or help";
            self.console.note(&format!("{word:?} is no cell, so nothing was asked. {hint}."));
            return Ok(());
        }
        for cell in words(line).filter_map(Cell::named) {
            let (symbol, again) = match self.clues[cell] {
                Some(symbol) => (symbol, ", as you know"),
                None => (answer(cell)?, ""),
            };
            self.clues[cell] = Some(symbol);
            self.console.say(&format!("{cell}: {}{again}", self.symbols.name(symbol)));
        }
        self.show_at_terminal();
        Ok(())
    }
}
