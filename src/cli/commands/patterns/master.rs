//! `penwalk patterns master`.

use penwalk::patterns::{self, Difficulty, Family, Master, Recipe, Symbols};
use penwalk::pipeline::{PatternsSheets, fresh_seed};
use serde_json::{Map, Value, json};

use super::grids::grid_json;
use super::options::{SheetArgs, SymbolArgs, delivery};
use crate::cli::console::fields;
use crate::cli::delivery::Report;
use crate::cli::{Context, Result};

/// Make a Master Pattern, and state its rule
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    recipe: RecipeArgs,
    #[command(flatten)]
    symbols: SymbolArgs,
    #[command(flatten)]
    output: SheetArgs,
}

const EXAMPLES: &str = "Examples:
  penwalk patterns master --difficulty hard -o secret.pdf
  penwalk patterns master --seed 7 --family bands --surprise > game.txt";

#[derive(clap::Args)]
pub(super) struct RecipeArgs {
    /// The same seed and options give the same pattern [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// easy, medium or hard
    #[arg(
        long,
        value_name = "LEVEL",
        default_value = "medium",
        ignore_case = true,
        hide_possible_values = true
    )]
    difficulty: Difficulty,
    /// mirror, rotation, swap, bands, tiling, sequence or arithmetic
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    family: Option<Family>,
    /// Let one cell break the rule
    #[arg(long)]
    surprise: bool,
}

/// A Master Pattern, and how to make it again.
pub(super) struct Made {
    pub(super) seed: u64,
    recipe: Recipe,
    pub(super) master: Master,
}

impl RecipeArgs {
    pub(super) fn picks_a_pattern(&self) -> bool {
        self.seed.is_some() || self.family.is_some() || self.surprise
    }

    pub(super) fn make(&self) -> Result<Made> {
        let seed = self.seed.map_or_else(fresh_seed, Ok)?;
        let mut recipe = Recipe::new(self.difficulty);
        (recipe.family, recipe.surprise) = (self.family, self.surprise);
        Ok(Made { seed, recipe, master: recipe.make(seed) })
    }
}

impl Made {
    pub(super) fn json(&self, symbols: &Symbols) -> Map<String, Value> {
        let Master { family, rule, .. } = &self.master;
        fields(json!({
            "seed": self.seed,
            "difficulty": self.recipe.difficulty,
            "family": family,
            "rule": rule.words(symbols),
            "surprise": rule.surprise().map(|cell| cell.to_string()),
            "pattern": grid_json(&rule.pattern().map(Some), symbols),
        }))
    }
}

pub(super) fn run(args: Args, context: &Context) -> Result {
    let (console, symbols) = (&context.console, args.symbols.or_default());
    let made = args.recipe.make()?;
    let Made { seed, recipe, ref master } = made;
    let delivery = delivery(
        PatternsSheets::Master { seed, recipe, symbols: symbols.clone() },
        &args.output,
        context,
    )?;
    let remarks = [
        ("Seed", seed.to_string()),
        ("Difficulty", recipe.difficulty.to_string()),
        ("Family", master.family.to_string()),
        ("Rule", master.rule.words(&symbols)),
    ];
    console.say(&patterns::pattern_file(&master.rule.pattern(), &symbols, &remarks));
    // With nothing more said, the output can be saved as the start of a game file.
    if !args.output.has_destination() && !console.wants_json() {
        return Ok(());
    }
    console.say("");
    delivery.deliver(|_| Report { json: made.json(&symbols), ..Report::default() })
}
