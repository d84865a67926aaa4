//! A set for Patterns: all that each table needs for its match.

use std::ops::RangeInclusive;

use penwalk_art::patterns::Symbols;
use penwalk_art::patterns::game::MAX_PLAYERS;
use penwalk_art::patterns::seating::{self, Table};
use penwalk_art::patterns::sheets::{DesignerSheet, DoesNotFit, MAX_ON_A_TALLY, Press};
use penwalk_core::problem::Error;
use penwalk_core::sheet::Sheet;
use serde::{Deserialize, Serialize};

use crate::pipeline::limits::{in_range, people};

const USUAL_PEOPLE: usize = 6;

/// What goes into a set.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SetSettings {
    /// How many play, if their names are not known. The usual is six. More get several tables.
    pub players: Option<usize>,
    /// Everyone who plays, in the order of their seats.
    pub names: Vec<String>,
    /// How many games each table plays, if not one for each of its people.
    pub games: Option<u8>,
    /// Players' sheets to a page: 1, 2, 4 or 6.
    pub per_page: Option<usize>,
    /// If there are any, only these parts.
    pub only: Vec<SetPart>,
    /// The four symbols.
    pub symbols: Symbols,
}

/// A part of a set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[derive(clap::ValueEnum)]
#[non_exhaustive]
pub enum SetPart {
    /// The rules card
    Rules,
    /// The players' sheets
    #[value(alias = "players")]
    Player,
    /// The Designers' sheets
    Designer,
    /// The tally of a match
    Tally,
    /// The lesson on induction
    Lesson,
}

/// What is on which pages of a set. Pages are counted from 1.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct SetContents {
    /// The tables, in order.
    pub tables: Vec<SetTable>,
    /// The lesson comes once, after them all.
    pub lesson_page: Option<usize>,
}

/// One table's share of a set.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SetTable {
    /// How many sit at it.
    pub players: usize,
    /// How many games they play.
    pub games: usize,
    /// Its parts, each with its pages.
    #[serde(skip)]
    pub parts: Vec<(SetPart, RangeInclusive<usize>)>,
}

impl SetSettings {
    fn people(&self) -> Result<Option<usize>, Error> {
        people("players", self.players, &self.names, 2..=MAX_PLAYERS)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        in_range("games", self.games, 1.0..=MAX_ON_A_TALLY as f64)?;
        self.people().map(drop)
    }

    fn has(&self, part: SetPart) -> bool {
        self.only.is_empty() || self.only.contains(&part)
    }
}

pub(super) fn sheets(
    settings: &SetSettings,
    press: &Press,
) -> Result<(Vec<Sheet>, SetContents), DoesNotFit> {
    let (people, games) = (settings.people().unwrap_or_default(), settings.games.map(usize::from));
    // Someone who names parts but no match wants one page of each, to copy or to plot.
    let is_sample = people.is_none() && games.is_none() && !settings.only.is_empty();
    let (mut sheets, mut contents) = (Vec::new(), SetContents::default());
    for table in seating::seat(people.unwrap_or(USUAL_PEOPLE), &settings.names, games) {
        let mut parts = Vec::new();
        for part in [SetPart::Rules, SetPart::Player, SetPart::Designer, SetPart::Tally] {
            let pages = match part {
                _ if !settings.has(part) => continue,
                SetPart::Player if is_sample => press.player_sheets(&[""], settings.per_page)?,
                SetPart::Designer if is_sample => {
                    vec![press.designer_sheet(&DesignerSheet::default())]
                }
                SetPart::Player => {
                    let names = (0..table.games).flat_map(|game| table.players(game));
                    press.player_sheets(&Vec::from_iter(names), settings.per_page)?
                }
                SetPart::Designer => designers_sheets(&table, press),
                SetPart::Tally => vec![press.blank_tally(&table)],
                _ => vec![press.rules_card(table.number)],
            };
            parts.push((part, sheets.len() + 1..=sheets.len() + pages.len()));
            sheets.extend(pages);
        }
        contents.tables.push(SetTable { players: table.names.len(), games: table.games, parts });
    }
    if settings.has(SetPart::Lesson) {
        sheets.push(press.lesson());
        contents.lesson_page = Some(sheets.len());
    }
    Ok((sheets, contents))
}

fn designers_sheets(table: &Table, press: &Press) -> Vec<Sheet> {
    let sheet = |game: usize| {
        press.designer_sheet(&DesignerSheet {
            name: table.names[table.designer(game)],
            game: &(game + 1).to_string(),
            table: table.number,
            seated: &table.players(game),
            ..DesignerSheet::default()
        })
    };
    (0..table.games).map(sheet).collect()
}
