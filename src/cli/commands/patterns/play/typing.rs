//! Takes what a player types.

use penwalk::ErrorKind;
use penwalk_art::patterns::{Clues, Symbols, TypedGrid};

use crate::cli::console::Console;
use crate::cli::{Result, Trouble};

/// The next line that is typed. It is an error if the input ends, or the person leaves.
pub(super) fn next_line(console: &Console, prompt: &str) -> Result<String> {
    let line = console.ask(prompt).ok_or_else(|| {
        let text = "the input ended before the game did; play at a terminal, or pipe in every move";
        Trouble::new(ErrorKind::NeedsAnswer, text)
    })?;
    if ["quit", "exit", "q"].contains(&line.to_lowercase().as_str()) {
        return Err(Trouble::new(ErrorKind::Interrupted, "the game was left unfinished"));
    }
    Ok(line)
}

/// Names the next row, and shows what is known of it.
pub(super) fn row_prompt(rows: &TypedGrid, known: &Clues, symbols: &Symbols) -> String {
    format!("Row {} [{}]>", rows.next_row() + 1, rows.next_row_text(known, symbols))
}
