//! `penwalk patterns`: one module for each of its commands, and what they share.

mod master;
mod play;
mod puzzles;
mod rate;
mod score;
mod sheets;

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use serde_json::{Value, json};

use crate::cli::Usage;
use crate::cli::console::Console;
use crate::cli::output::{Output, Report};
use crate::drawing::Drawing;
use crate::files;
use crate::patterns::grid::{Clues, Pattern};
use crate::patterns::notation;
use crate::patterns::sheets::{DoesNotFit, PER_PAGE, Press};
use crate::patterns::symbols::Symbols;

/// More than home printers need.
const MARGIN_MM: f64 = 10.0;

/// Print, score and play Sid Sackson's game of Patterns
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, arg_required_else_help = true)]
pub(in crate::cli) struct Args {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  penwalk patterns sheets -o sheets.pdf
  penwalk patterns score --scores 12,7,drop
  penwalk patterns play";

#[derive(clap::Subcommand)]
enum Command {
    Sheets(sheets::Args),
    Master(master::Args),
    Puzzles(puzzles::Args),
    Rate(rate::Args),
    Score(score::Args),
    Play(play::Args),
}

pub(super) fn run(args: Args, console: &Console) -> Result<()> {
    match args.command {
        Command::Sheets(args) => sheets::run(args, console),
        Command::Master(args) => master::run(args, console),
        Command::Puzzles(args) => puzzles::run(args, console),
        Command::Rate(args) => rate::run(args, console),
        Command::Score(args) => score::run(args, console),
        Command::Play(args) => play::run(args, console),
    }
}

#[derive(clap::Args)]
struct SymbolArgs {
    /// sackson (the default), shapes, suits, or your own four: A,B,C,D
    #[arg(long, value_name = "SET")]
    symbols: Option<Symbols>,
}

impl SymbolArgs {
    fn or(&self, usual: &Symbols) -> Symbols {
        self.symbols.as_ref().unwrap_or(usual).clone()
    }

    fn or_default(&self) -> Symbols {
        self.or(&Symbols::default())
    }
}

fn per_page(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|count| PER_PAGE.contains(count)).ok_or("write 1, 2, 4 or 6")
}

fn press(output: &Output, symbols: Symbols) -> Result<Press> {
    let page = output.page();
    Ok(Press::new(page, output.area(page, MARGIN_MM)?, symbols))
}

fn unfit(output: &Output, error: DoesNotFit) -> Usage {
    Usage(format!("on {}, {error}", output.page()))
}

/// Ends a command whose result is in words, and which draws only for `-o` or `--port`.
fn deliver_if_asked(
    sheets: Vec<Drawing>,
    report: Report,
    output: &Output,
    console: &Console,
) -> Result<()> {
    if output.has_destination() {
        console.say("");
        return output.deliver(sheets, report);
    }
    console.json(&Value::Object(report.json));
    Ok(())
}

/// Reads the Master Pattern of one game in a file. `game` counts from 1, and is needed for a match.
fn read_pattern(path: &Path, game: Option<usize>) -> Result<(Pattern, Symbols)> {
    let patterns = notation::read_patterns(&files::read_text(path)?).context(files::name(path))?;
    let (name, count) = (files::name(path), patterns.len());
    let chosen = game.or((count == 1).then_some(1));
    let pattern = chosen.and_then(|game| patterns.into_iter().nth(game.checked_sub(1)?));
    pattern.ok_or_else(|| match count {
        1 => anyhow!(Usage(format!("{name} holds one game; leave out --game"))),
        _ => anyhow!(Usage(format!("{name} holds {count} games; give --game 1 to {count}"))),
    })
}

/// Six lists of six names, with null for an open cell.
fn grid_json(clues: &Clues, symbols: &Symbols) -> Value {
    json!(clues.map(|clue| clue.map(|symbol| symbols.name(symbol))).rows().collect::<Vec<_>>())
}

/// Lays out a table: the first column flush left, the others flush right.
fn columns(rows: &[Vec<String>]) -> String {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|text| text.chars().count()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (text, &width))| match column {
                0 => format!("{text:width$}"),
                _ => format!("  {text:>width$}"),
            });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
