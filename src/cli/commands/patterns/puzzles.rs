//! `penwalk patterns puzzles`.

use penwalk::pipeline::{Details, PatternsSheets, Source};
use penwalk_art::patterns::{Difficulty, Puzzle, Symbols};
use penwalk_engine::settings::SourceKind;
use serde_json::json;

use super::grids::grid_json;
use crate::cli::console::fields;
use crate::cli::delivery::{Delivery, Report};
use crate::cli::flags::{Flags, Takes};
use crate::cli::{Context, Result};

/// Make a graded book of puzzles, with answers at the back
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    flags: Flags<Self>,
}

impl Takes for Args {
    const SOURCE: SourceKind = SourceKind::Puzzles;
}

const EXAMPLES: &str = "Examples:
  penwalk patterns puzzles -o puzzles.pdf
  penwalk patterns puzzles --count 6 --difficulty easy --seed 1 --paper a5 -o starter.pdf";

pub(super) fn run(args: Args, context: &Context) -> Result {
    Delivery::new(args.flags.request()?, context)?.deliver(|plan| {
        match (plan.details(), &plan.request().source) {
            (Details::Puzzles(seed, puzzles), Source::Patterns(PatternsSheets::Puzzles(book))) => {
                describe(*seed, puzzles, &book.symbols)
            }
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
