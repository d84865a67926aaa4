//! `penwalk patterns puzzles`.

use penwalk::patterns::{Difficulty, Puzzle, Symbols};
use penwalk::pipeline::{Details, PatternsSheets, PuzzleSettings};
use serde_json::json;

use super::grids::grid_json;
use super::options::{SheetArgs, SymbolArgs, delivery};
use crate::cli::console::fields;
use crate::cli::delivery::Report;
use crate::cli::{Context, Result};

/// Make a graded book of puzzles, with answers at the back
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// How many puzzles, up to 120 [default: 18]
    #[arg(long, value_name = "N")]
    count: Option<u8>,
    /// Only easy, medium or hard ones [default: a third of each]
    #[arg(long, value_name = "LEVEL", ignore_case = true, hide_possible_values = true)]
    difficulty: Option<Difficulty>,
    /// The same seed and options give the same book [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    symbols: SymbolArgs,
    #[command(flatten)]
    output: SheetArgs,
}

const EXAMPLES: &str = "Examples:
  penwalk patterns puzzles -o puzzles.pdf
  penwalk patterns puzzles --count 6 --difficulty easy --seed 1 --paper a5 -o starter.pdf";

pub(super) fn run(args: Args, context: &Context) -> Result {
    let (mut book, symbols) = (PuzzleSettings::default(), args.symbols.or_default());
    (book.count, book.difficulty, book.seed) = (args.count, args.difficulty, args.seed);
    book.symbols = symbols.clone();
    delivery(PatternsSheets::Puzzles(book), &args.output, context)?.deliver(|plan| {
        match plan.details() {
            Details::Puzzles(seed, puzzles) => describe(*seed, puzzles, &symbols),
            _ => Report::default(),
        }
    })
}

fn describe(seed: u64, puzzles: &[Puzzle], symbols: &Symbols) -> Report {
    let grades = Difficulty::ALL.into_iter().filter_map(|grade| {
        let count = puzzles.iter().filter(|puzzle| puzzle.difficulty == grade).count();
        (count > 0).then(|| format!("{count} {grade}"))
    });
    let as_json = |Puzzle { difficulty, clues, rule, .. }: &Puzzle| {
        json!({
            "difficulty": difficulty,
            "shown": grid_json(clues, symbols),
            "pattern": grid_json(&rule.pattern().map(Some), symbols),
            "rule": rule.words(symbols),
        })
    };
    Report {
        rows: vec![("Seed", seed.to_string()), ("Puzzles", Vec::from_iter(grades).join(", "))],
        json: fields(
            json!({ "seed": seed, "puzzles": Vec::from_iter(puzzles.iter().map(as_json)) }),
        ),
        ..Report::default()
    }
}
