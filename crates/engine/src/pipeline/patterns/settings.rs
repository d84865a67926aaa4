//! Which sheets for Patterns are wanted.

use penwalk_art::patterns::sheets::PER_PAGE;
use penwalk_art::patterns::{Attempt, Cell, Difficulty, Game, Pattern, Recipe, Symbol, Symbols};
use penwalk_core::problem::{Error, message};
use serde::{Deserialize, Serialize};

use super::set::SetSettings;
use crate::pipeline::limits::{in_range, usage};

/// Something to print or plot for Patterns.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PatternsSheets {
    /// For each table the rules card, the players' and Designers' sheets and the tally; and a lesson.
    Set(SetSettings),
    /// A graded book of puzzles, with answers at the back.
    Puzzles(PuzzleSettings),
    /// A Designer's sheet that holds the pattern which `recipe` makes from `seed`.
    Master {
        /// Which pattern.
        seed: u64,
        /// What kind of pattern.
        recipe: Recipe,
        /// How it is drawn.
        symbols: Symbols,
    },
    /// For each game the marked sheets and the Designer's, and for a match the tally.
    #[serde(skip)]
    Scores {
        /// The games, in order.
        games: Vec<Game>,
        /// Marked sheets to a page.
        per_page: Option<usize>,
    },
    /// The players' marked sheets of one game.
    #[serde(skip)]
    Marked(Box<Game>),
    /// Part of a player's sheet that is drawn as the game goes on.
    #[serde(skip)]
    Live(LiveMark, Symbols),
}

/// What goes into a book of puzzles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PuzzleSettings {
    /// How many puzzles, if not 18.
    pub count: Option<u8>,
    /// Only puzzles of this grade, not a third of each.
    pub difficulty: Option<Difficulty>,
    /// The same seed and settings give the same book.
    pub seed: Option<u64>,
    /// The four symbols.
    pub symbols: Symbols,
}

/// What is added to a player's sheet. A session draws all but `Whole` on the same paper.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum LiveMark {
    /// The empty sheet.
    Blank,
    /// The answer to a question.
    Answer(Cell, Symbol),
    /// The guesses, marked against the Master Pattern.
    Result(Attempt, Pattern),
    /// The sheet as it is at the end.
    Whole(Attempt, Pattern),
}

impl PatternsSheets {
    pub(in crate::pipeline) fn check(&self) -> Result<(), Error> {
        let per_page = match self {
            Self::Set(set) => set.check().map(|()| set.per_page)?,
            Self::Puzzles(book) => return in_range("count", book.count, 1.0..=120.0),
            Self::Scores { per_page, .. } => *per_page,
            _ => None,
        };
        match per_page.filter(|count| !PER_PAGE.contains(count)) {
            Some(count) => Err(usage(message!("[per_page] is {}", count), "write 1, 2, 4 or 6")),
            None => Ok(()),
        }
    }
}
