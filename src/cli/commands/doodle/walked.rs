//! Doodles that are walked by rules and digits.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde_json::{Map, Value, json};

use super::choose::Chosen;
use crate::cli::Usage;
use crate::cli::output::Report;
use crate::cli::summary::{count, fields, rounded};
use crate::files;
use crate::walker::rules::{BUILT_IN, MAX_LOOKAHEAD};
use crate::walker::{Ending, Rules};

#[derive(clap::Args)]
pub(super) struct WalkArgs {
    /// Built-in rules (see --list-rules) or a rule file [default: monro]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<String>,
    /// Moves to look ahead; 0 is Monro's main rules alone [default: 5]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=i64::from(MAX_LOOKAHEAD)))]
    lookahead: Option<u8>,
}

impl WalkArgs {
    pub(super) fn rules(&self) -> Result<Rules> {
        let name = self.rules.as_deref().unwrap_or(BUILT_IN[0].0);
        let mut rules = Rules::parse(&rule_text(name)?).with_context(|| name.to_owned())?;
        rules.lookahead = self.lookahead.unwrap_or(rules.lookahead);
        Ok(rules)
    }
}

fn rule_text(name: &str) -> Result<String> {
    if let Some((_, text)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
        return Ok((*text).to_owned());
    }
    if !name.contains(['.', '/', '\\']) && name != "-" && !Path::new(name).exists() {
        let names: Vec<_> = BUILT_IN.iter().map(|&(name, _)| name).collect();
        bail!(Usage(format!("no rules are called {name:?}; give a file, or {}", names.join(", "))));
    }
    files::read_text(Path::new(name))
}

fn json_fields(Chosen { seed, doodle }: &Chosen) -> Map<String, Value> {
    fields([
        ("seed", json!(seed)),
        ("digits", json!(doodle.digits())),
        ("ending", json!(doodle.ending.name())),
        ("moves", json!(doodle.figure.moves())),
        ("lattice", json!(doodle.figure.lattice)),
        ("corners", json!(doodle.figure.lines.first())),
        ("coverage", json!(rounded(doodle.coverage))),
        ("balance", json!(rounded(doodle.balance()))),
    ])
}

pub(super) fn describe(chosen: &Chosen, report: &mut Report) {
    let doodle = &chosen.doodle;
    let ending = match doodle.ending {
        Ending::Digits => "until the digits ran out",
        ending => ending.name(),
    };
    report.title = chosen.seed.map_or("Doodle".into(), |seed| format!("Doodle {seed}"));
    report.rows.extend(chosen.seed.map(|seed| ("Seed", seed.to_string())));
    report.rows.push(("Doodle", format!("{}, {ending}", count(doodle.figure.moves(), "move"))));
    report.json.extend(json_fields(chosen));
}
