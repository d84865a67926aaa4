//! Which sheets for Patterns are wanted.

use penwalk_art::patterns::sheets::{MAX_ON_A_TALLY, PER_PAGE};
use penwalk_art::patterns::{
    Attempt, Cell, Difficulty, Family, Game, MAX_PLAYERS, Pattern, Recipe, Symbol, Symbols,
};
use penwalk_core::problem::{Error, message};

use super::doodle::LONGEST_NAME;
use super::refusals::usage;
use crate::declare::*;

pub(crate) const USUAL_PEOPLE: usize = 6;
pub(crate) const USUAL_PUZZLES: u8 = 18;
const USUAL_DIFFICULTY: Difficulty = Difficulty::Medium;
const IN_A_GAME: &str = "the page makes a Master Pattern only for a game";

/// Something to print or plot for Patterns.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PatternsSheets {
    /// For each table the rules card, the players' and Designers' sheets and the tally; and a lesson.
    Set(SetSettings),
    /// A graded book of puzzles, with answers at the back.
    Puzzles(PuzzleSettings),
    /// A Designer's sheet that holds a Master Pattern.
    Master(MasterSettings),
    /// For each game the marked sheets and the Designer's, and for a match the tally.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    Scores {
        /// The games, in order.
        #[serde(skip)]
        games: Vec<Game>,
        /// Marked sheets to a page.
        per_page: Option<usize>,
    },
    /// The players' marked sheets of one game.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    Marked(#[serde(skip)] Box<Game>),
    /// Part of a player's sheet that is drawn as the game goes on.
    #[serde(skip_deserializing)]
    #[schemars(skip)]
    Live(#[serde(skip)] LiveMark, Symbols),
}

/// What goes into a set.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = group(Topic::Sheets, [SourceKind::Set]))]
#[non_exhaustive]
pub struct SetSettings {
    /// How many play, or their names; six at most to a table.
    #[schemars(transform = whole("Players").written("N|NAMES").range(2, MAX_PLAYERS as u32)
        .usual(USUAL_PEOPLE).or_else("names").idle_with(&["names"]).common())]
    pub players: Option<usize>,
    /// Everyone who plays, in the order of their seats; `players` takes names too.
    #[schemars(transform = text("Names", "NAMES").list().items(2, MAX_PLAYERS)
        .longest(LONGEST_NAME))]
    pub names: Vec<String>,
    /// Games at each table.
    #[schemars(transform = whole("Games at each table").range(1, MAX_ON_A_TALLY as u32)
        .usual("one for each of its people").common())]
    pub games: Option<u8>,
    /// Players' grids to a page: 1, 2, 4 or 6.
    #[schemars(transform = whole("Grids to a page").usual("4, or as many as fit").common())]
    pub per_page: Option<usize>,
    /// Make only some of: rules, player, designer, tally, lesson.
    #[schemars(transform = choice("Only these", "PARTS").list().common())]
    pub only: Vec<SetPart>,
    /// sackson, shapes, suits, or your own four: A,B,C,D.
    #[schemars(with = "String")]
    #[schemars(transform = symbols())]
    pub symbols: Symbols,
}

/// A part of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SetPart {
    /// The rules card
    Rules,
    /// The players' sheets
    #[serde(alias = "players")]
    Player,
    /// The Designers' sheets
    Designer,
    /// The tally of a match
    Tally,
    /// The lesson on induction
    Lesson,
}

/// Which Master Pattern to make.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = group(Topic::Sheets, [SourceKind::Master]))]
#[non_exhaustive]
pub struct MasterSettings {
    /// The same seed and settings give the same pattern.
    #[schemars(transform = whole("Seed").usual("random").common().not_on_page(IN_A_GAME))]
    pub seed: Option<u64>,
    /// What kind of pattern.
    pub recipe: RecipeSettings,
    /// sackson, shapes, suits, or your own four: A,B,C,D.
    #[schemars(with = "String")]
    #[schemars(transform = symbols().not_on_page(IN_A_GAME))]
    pub symbols: Symbols,
}

/// What kind of pattern to make.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = group(Topic::Sheets, [SourceKind::Master]))]
#[non_exhaustive]
pub struct RecipeSettings {
    /// easy, medium or hard.
    #[schemars(transform = choice("Grade", "LEVEL").usual(USUAL_DIFFICULTY).common()
        .not_on_page(IN_A_GAME))]
    pub difficulty: Option<Difficulty>,
    /// mirror, rotation, swap, bands, tiling, sequence or arithmetic.
    #[schemars(transform = choice("Family", "FAMILY").common().not_on_page(IN_A_GAME))]
    pub family: Option<Family>,
    /// Let one cell break the rule.
    #[schemars(transform = switch("Surprise").common().not_on_page(IN_A_GAME))]
    pub surprise: bool,
}

/// What goes into a book of puzzles.
#[skip_serializing_none]
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(transform = group(Topic::Sheets, [SourceKind::Puzzles]))]
#[non_exhaustive]
pub struct PuzzleSettings {
    /// How many puzzles, up to 120.
    #[schemars(transform = whole("Puzzles").range(1, 120).usual(USUAL_PUZZLES).common())]
    pub count: Option<u8>,
    /// Only easy, medium or hard ones.
    #[schemars(transform = choice("Grade", "LEVEL").usual("a third of each").common())]
    pub difficulty: Option<Difficulty>,
    /// sackson, shapes, suits, or your own four: A,B,C,D.
    #[schemars(with = "String")]
    #[schemars(transform = symbols())]
    pub symbols: Symbols,
    /// The same seed and settings give the same book.
    #[schemars(transform = whole("Book").usual("random").common())]
    pub seed: Option<u64>,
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

fn symbols() -> Setting {
    text("Symbols", "SET").usual(Symbols::default()).common()
}

impl SetSettings {
    pub(crate) fn people(&self) -> Option<usize> {
        Some(self.names.len()).filter(|&named| named > 0).or(self.players)
    }

    pub(crate) fn has(&self, part: SetPart) -> bool {
        self.only.is_empty() || self.only.contains(&part)
    }
}

impl RecipeSettings {
    /// With the usual difficulty, if none is given.
    pub fn recipe(&self) -> Recipe {
        let mut recipe = Recipe::new(self.difficulty.unwrap_or(USUAL_DIFFICULTY));
        (recipe.family, recipe.surprise) = (self.family, self.surprise);
        recipe
    }
}

impl PatternsSheets {
    pub(crate) fn check(&self) -> Result<(), Error> {
        let per_page = match self {
            Self::Set(SetSettings { per_page, .. }) | Self::Scores { per_page, .. } => *per_page,
            _ => None,
        };
        match per_page.filter(|count| !PER_PAGE.contains(count)) {
            Some(count) => Err(usage(message!("[per_page] is {}", count), "write 1, 2, 4 or 6")),
            None => Ok(()),
        }
    }
}
