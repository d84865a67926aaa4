//! `penwalk patterns sheets`.

use std::ops::RangeInclusive;

use penwalk::pipeline::values::people;
use penwalk::pipeline::{Details, PatternsSheets, SetContents, SetPart, SetSettings};

use super::options::{SheetArgs, SymbolArgs, delivery};
use crate::cli::console::fields;
use crate::cli::delivery::Report;
use crate::cli::words::count;
use crate::cli::{Context, Result};

/// Make the rules, grids, Designers' sheets and tally for a whole match
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Names with commas between, or how many play; six at most to a table
    #[arg(long, value_name = "NAMES", alias = "names")]
    players: Option<String>,
    /// Games at each table [default: one for each of its people]
    #[arg(long, value_name = "N")]
    games: Option<u8>,
    /// Player sheets to a page: 1, 2, 4 or 6 [default: 4, or as many as fit]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,
    /// Make only some of: rules, player, designer, tally, lesson
    #[arg(
        long,
        value_name = "PARTS",
        value_delimiter = ',',
        ignore_case = true,
        hide_possible_values = true
    )]
    only: Vec<SetPart>,
    #[command(flatten)]
    symbols: SymbolArgs,
    #[command(flatten)]
    output: SheetArgs,
}

const EXAMPLES: &str = "Examples:
  penwalk patterns sheets -o sheets.pdf
  penwalk patterns sheets --players North,East,South,West --paper letter -o evening.pdf
  penwalk patterns sheets --players 28 --games 2 -o class.pdf
  penwalk patterns sheets --only player --per-page 6 --symbols suits -o six.svg";

pub(super) fn run(args: Args, context: &Context) -> Result {
    let mut set = SetSettings::default();
    if let Some((number, names)) = args.players.as_deref().map(people) {
        (set.players, set.names) = (Some(number), names);
    }
    set.games = args.games;
    (set.per_page, set.only, set.symbols) = (args.per_page, args.only, args.symbols.or_default());
    delivery(PatternsSheets::Set(set), &args.output, context)?.deliver(|plan| {
        match plan.details() {
            Details::PatternsSet(contents) => describe(contents),
            _ => Report::default(),
        }
    })
}

fn describe(contents: &SetContents) -> Report {
    let mut lines = Vec::new();
    for (number, table) in (1..).zip(&contents.tables).filter(|it| !it.1.parts.is_empty()) {
        if contents.tables.len() > 1 {
            let games = count(table.games, "game");
            lines.push(format!("Table {number}, for {} people and {games}:", table.players));
        }
        let parts = table.parts.iter().map(|(part, pages)| entry(*part, pages));
        lines.push(Vec::from_iter(parts).join(", "));
    }
    lines.extend(contents.lesson_page.map(|page| entry(SetPart::Lesson, &(page..=page))));
    let labels = ["Pages"].into_iter().chain(std::iter::repeat(""));
    Report { rows: labels.zip(lines).collect(), json: fields(contents), ..Report::default() }
}

fn entry(part: SetPart, pages: &RangeInclusive<usize>) -> String {
    let name = match part {
        SetPart::Rules => "rules",
        SetPart::Player => "grids",
        SetPart::Designer => "Designers' sheets",
        SetPart::Tally => "tally",
        SetPart::Lesson => "lesson",
        _ => "more",
    };
    match (pages.start(), pages.end()) {
        (first, last) if first == last => format!("{name} ({first})"),
        (first, last) => format!("{name} ({first}-{last})"),
    }
}
