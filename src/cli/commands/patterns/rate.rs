//! `penwalk patterns rate`.

use std::path::PathBuf;

use penwalk_art::patterns::{self, Group, MAX_PLAYERS, Outcome, Player};
use serde_json::json;

use super::grids::read_pattern;
use crate::cli::words::{self, count};
use crate::cli::{Context, Result, numbers};
use penwalk_core::geom::rounded;

/// Tell how hard a pattern is, and how widely it will spread the scores
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Six rows of six symbols, or a game file; - is standard input
    file: PathBuf,
    /// How many play against the Designer
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = numbers::whole::<u8>(1, MAX_PLAYERS as u64))]
    players: u8,
    /// Which game to take from a match
    #[arg(long, value_name = "N", value_parser = numbers::game_number)]
    game: Option<usize>,
}

const EXAMPLES: &str = "Examples:
  penwalk patterns rate pattern.txt
  penwalk patterns master --seed 7 | penwalk patterns rate - --players 3";

pub(super) fn run(args: Args, Context { console, .. }: &Context) -> Result {
    let (pattern, symbols) = read_pattern(&args.file, args.game)?;
    let rating = patterns::rate(&pattern, args.players);
    let rule = patterns::explain(&pattern.map(Some)).map(|rule| rule.words(&symbols));
    let computer = Player::BEST.play(|cell| pattern[cell]).outcome(&pattern);
    let difficulty = rating.difficulty.map_or("too hard".into(), |level| level.to_string());
    let table = count(args.players.into(), "player");
    let mut rows = vec![
        ("Difficulty", difficulty.clone()),
        ("Rule", rule.clone().unwrap_or("none that the computer knows".into())),
        (
            "Spread",
            format!("about {:.0} points between the best and the worst of {table}", rating.spread),
        ),
        ("Designer", format!("can expect about {}", rating.designer.round() + 0.0)),
    ];
    rows.extend(
        ["Novices", "Regulars", "Experts"].into_iter().zip(rating.groups.iter().map(group_text)),
    );
    rows.extend([("Computer", computer.to_string()), ("Advice", rating.advice().into())]);
    console.say(&words::table(&rows));
    let group_json = |group: &Group| {
        let scores: Vec<_> = group.outcomes.iter().map(|outcome| outcome.points()).collect();
        let skill = group.skill.to_string().to_lowercase();
        json!({ "skill": skill, "mean": rounded(group.mean()), "scores": scores, "dropouts": dropouts(group) })
    };
    console.json(json!({
        "difficulty": difficulty,
        "rule": rule,
        "players": args.players,
        "spread": rounded(rating.spread),
        "designer": rounded(rating.designer),
        "computer": computer.points(),
        "panel": rating.groups.each_ref().map(group_json),
    }));
    Ok(())
}

fn dropouts(group: &Group) -> usize {
    group.outcomes.iter().filter(|&&outcome| outcome == Outcome::Dropout).count()
}

fn group_text(group: &Group) -> String {
    let points = || group.outcomes.iter().map(|outcome| outcome.points());
    let (least, most) = (points().min().unwrap_or(0), points().max().unwrap_or(0));
    let scores = format!("average {:.1}, from {least} to {most}", group.mean());
    match dropouts(group) {
        0 => scores,
        dropouts => format!("{scores}; {dropouts} of {} drop out", group.outcomes.len()),
    }
}
