//! The dialog with a person who has hidden a pattern from the computer.

use penwalk_art::patterns::{
    self, Attempt, Cell, Clues, Grid, Move, Pattern, Player, Symbols, TypedGrid, grid_text,
};

use super::typing::{next_line, row_prompt};
use crate::cli::Result;
use crate::cli::console::Console;
use crate::cli::words::count;

/// Has the computer play. The pattern is `filed`, or typed before the game, or typed after it.
pub(super) fn play(
    console: &Console,
    symbols: &Symbols,
    filed: Option<Pattern>,
) -> Result<(Pattern, Attempt)> {
    let dialog = Dialog { console, symbols };
    if let Some(master) =
        filed.map_or_else(|| dialog.pattern_in_advance(), |filed| Ok(Some(filed)))?
    {
        let attempt = Player::BEST.play(|cell| {
            console.say(&format!("{cell}? {}", symbols.name(master[cell])));
            master[cell]
        });
        dialog.announce(&attempt);
        return Ok((master, attempt));
    }
    let attempt = dialog.interview()?;
    let clues = attempt.clues();
    dialog.announce(&attempt);
    if let Some(master) = clues.complete() {
        return Ok((master, attempt));
    }
    console.say(&format!(
        "\n{}\n\nNow show me the Master Pattern.",
        grid_text(&attempt.entries(), symbols)
    ));
    Ok((dialog.pattern(TypedGrid::default(), &clues)?, attempt))
}

struct Dialog<'a> {
    console: &'a Console,
    symbols: &'a Symbols,
}

impl Dialog<'_> {
    /// `None` if the person would rather keep the pattern on paper.
    fn pattern_in_advance(&self) -> Result<Option<Pattern>> {
        self.console.say_prose(&format!(
            "Type your Master Pattern, a row of six symbols at a time; the computer player sees only \
             the cells it asks about. Or keep it on paper, press Enter, and answer each question \
             yourself.\nThe symbols: {}. To take back a row or an answer, type back.",
            self.symbols.legend()
        ));
        let (mut rows, nothing) = (TypedGrid::default(), Grid::filled(None));
        while rows.next_row() == 0 {
            match next_line(self.console, "Row 1, or Enter>")?.as_str() {
                "" => return Ok(None),
                line => self.take_row(&mut rows, line, &nothing),
            }
        }
        self.pattern(rows, &nothing).map(Some)
    }

    fn pattern(&self, mut rows: TypedGrid, known: &Clues) -> Result<Pattern> {
        loop {
            if let Some(pattern) = rows.complete() {
                return Ok(pattern);
            }
            let line = next_line(self.console, &row_prompt(&rows, known, self.symbols))?;
            self.take_row(&mut rows, &line, known);
        }
    }

    fn take_row(&self, rows: &mut TypedGrid, line: &str, known: &Clues) {
        if means_back(line) {
            rows.take_back();
        } else if let Err(problem) = rows.add(line, known, self.symbols) {
            self.console.note(&format!("{problem}. Try again."));
        }
    }

    /// Puts the computer's questions to the person.
    fn interview(&self) -> Result<Attempt> {
        let mut clues = Grid::filled(None);
        let mut asked: Vec<Cell> = Vec::new();
        loop {
            let cell = match Player::BEST.next_move(&clues) {
                Move::Ask(cell) => cell,
                Move::HandIn(attempt) => return Ok(attempt),
            };
            let line = next_line(self.console, &format!("What is in {cell}?"))?;
            if let Some(symbol) = self.symbols.read(&line) {
                clues[cell] = Some(symbol);
                asked.push(cell);
            } else if let Some(last) = asked.pop_if(|_| means_back(&line)) {
                clues[last] = None;
            } else {
                self.console
                    .note(&format!("{line:?} is no symbol. Type {}.", self.symbols.legend()));
            }
        }
    }

    fn announce(&self, attempt: &Attempt) {
        let questions = count(attempt.clues().known().count(), "question");
        self.console.say_prose(&match (attempt, patterns::explain_attempt(attempt)) {
            (Attempt::DroppedOut(_), _) => {
                format!("After {questions} I see no order, and drop out.")
            }
            (_, None) => format!("After {questions} I have no rule, but I hand in my sheet."),
            (_, Some(rule)) => {
                format!("After {questions}, my theory: {}", rule.words(self.symbols))
            }
        });
    }
}

fn means_back(line: &str) -> bool {
    ["back", "undo"].iter().any(|word| word.eq_ignore_ascii_case(line))
}
