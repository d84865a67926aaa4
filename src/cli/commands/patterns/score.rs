//! `penwalk patterns score`.

use std::path::PathBuf;

use penwalk::pipeline::{PatternsSheets, Source};
use penwalk_art::patterns::{Counts, Game, Match, Outcome, Participant, Standing, Turn};
use penwalk_engine::settings::{Setting, SourceKind};
use serde_json::{Map, Value, json};

use super::delivery::{deliver_if_asked, delivery};
use crate::cli::console::fields;
use crate::cli::flags::{Flags, Takes};
use crate::cli::{Context, Result};

/// Score a game or a match, and draw the marked sheets
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("record").required(true))]
pub(super) struct Args {
    /// A game file; - is standard input
    #[arg(group = "record")]
    file: Option<PathBuf>,
    /// The players' scores, such as 12,-3,drop
    #[arg(long, value_name = "LIST", group = "record", allow_hyphen_values = true)]
    scores: Option<String>,
    #[command(flatten)]
    flags: Flags<Self>,
}

impl Takes for Args {
    const SOURCE: SourceKind = SourceKind::Set;

    /// Marked sheets are laid out as a set's blank ones are.
    fn takes(setting: &Setting) -> bool {
        let is_for = |source| setting.sources.contains(&source);
        is_for(SourceKind::Game)
            || is_for(Self::SOURCE) && ["per_page", "symbols"].contains(&&*setting.name)
    }
}

const EXAMPLES: &str = "A game file has the line \"Master:\" and six rows such as \"o + * : o +\". Then, for each player,
come \"Player: NAME\" and six rows with the guesses in parentheses, or \"Player: NAME, dropped out\".

Examples:
  penwalk patterns score --scores 12,7,drop
  penwalk patterns score game.txt -o marked.pdf";

pub(super) fn run(args: Args, context: &Context) -> Result {
    let console = &context.console;
    let record = match &args.file {
        Some(path) => Match::read(path)?,
        None => Match::from_scores(args.scores.as_deref().unwrap_or_default())?,
    };
    let (mut games, mut per_page, mut request) =
        (record.games.clone(), None, args.flags.request()?);
    request.outputs.inputs.extend(args.file.clone());
    if let Source::Patterns(PatternsSheets::Set(set)) = &request.source {
        let redrawn = games.iter_mut().filter(|_| args.flags.values.has("symbols"));
        redrawn.for_each(|game| game.symbols = set.symbols.clone());
        per_page = set.per_page;
    }
    let delivery = delivery(PatternsSheets::Scores { games, per_page }, &request, context)?;
    record.warnings().iter().for_each(|warning| console.warn(warning));

    let (games, standings, mut json) = (&record.games, record.standings(), Map::new());
    if let [game] = &games[..] {
        console.say(&game_text(game));
        json = game_json(game);
    } else {
        for (game, number) in games.iter().zip(1..) {
            console.say(&format!("Game {number}\n{}\n", game_text(game)));
        }
        console.say(&match_text(&standings, games.len()));
    }
    let total = |person: &Standing| json!({ "name": person.name, "total": person.total() });
    json.insert("games".into(), games.iter().map(game_json).collect());
    json.insert("totals".into(), standings.iter().map(total).collect());
    deliver_if_asked(&delivery, &request, json, context)
}

fn counts(player: &Participant, game: &Game) -> Option<Counts> {
    Some(player.attempt?.counts(&game.master?))
}

pub(super) fn game_text(game: &Game) -> String {
    let mut rows = Vec::new();
    let has_counts = game.players.iter().any(|player| player.attempt.is_some());
    if has_counts {
        rows.push(["", "asked", "right", "wrong", "score"].map(String::from).to_vec());
    }
    let mut row = |name: String, counts: Option<Counts>, score: i32| {
        let figures = counts.map(|c| [c.asked, c.right, c.wrong].map(|count| count.to_string()));
        let figures = figures.unwrap_or_default().into_iter().filter(|_| has_counts);
        rows.push([name].into_iter().chain(figures).chain([score.to_string()]).collect());
    };
    for player in &game.players {
        let name = match player.outcome {
            Outcome::Dropout => format!("{} (dropped out)", player.name),
            Outcome::Scored(_) => player.name.clone(),
        };
        row(name, counts(player, game), player.outcome.points());
    }
    let score = game.designer_score();
    let designer =
        game.designer.as_ref().map_or("Designer".into(), |name| format!("{name} (Designer)"));
    row(designer, None, score.points());
    format!("{}  = {score}", columns(&rows))
}

fn match_text(standings: &[Standing], games: usize) -> String {
    let numbers = (1..=games).map(|number| format!("game {number}"));
    let mut rows =
        vec![["Match".into()].into_iter().chain(numbers).chain(["total".into()]).collect()];
    for person in standings {
        let turns = person.turns.iter().map(|turn| match turn {
            Some(Turn::Designed(points)) => format!("D {points}"),
            Some(Turn::Played(Outcome::Scored(points))) => points.to_string(),
            Some(Turn::Played(Outcome::Dropout)) => "out".into(),
            None => String::new(),
        });
        rows.push(
            [person.name.clone()]
                .into_iter()
                .chain(turns)
                .chain([person.total().to_string()])
                .collect(),
        );
    }
    columns(&rows)
}

pub(super) fn game_json(game: &Game) -> Map<String, Value> {
    let player = |player: &Participant| {
        let counts = counts(player, game);
        let wrong_cells = player.attempt.zip(game.master).map(|(attempt, master)| {
            attempt.wrong_cells(&master).iter().map(ToString::to_string).collect::<Vec<_>>()
        });
        json!({
            "name": player.name,
            "score": player.outcome.points(),
            "dropped_out": player.outcome == Outcome::Dropout,
            "asked": counts.map(|counts| counts.asked),
            "right": counts.map(|counts| counts.right),
            "wrong": counts.map(|counts| counts.wrong),
            "wrong_cells": wrong_cells,
        })
    };
    let score = game.designer_score();
    fields(json!({
        "designer": score.points(),
        "designer_name": game.designer,
        "best": score.best,
        "worst": score.worst,
        "dropouts": score.dropouts,
        "players": Vec::from_iter(game.players.iter().map(player)),
    }))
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
