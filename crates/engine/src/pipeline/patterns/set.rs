//! A set for Patterns: all that each table needs for its match.

use std::ops::RangeInclusive;

use penwalk_art::patterns::sheets::{DesignerSheet, DoesNotFit, SheetMaker, Table, seat};
use penwalk_core::sheet::Sheet;
use serde::Serialize;

use crate::request::{SetPart, SetSettings, USUAL_PEOPLE};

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

pub(super) fn sheets(
    settings: &SetSettings,
    maker: &SheetMaker,
) -> Result<(Vec<Sheet>, SetContents), DoesNotFit> {
    let (people, games) = (settings.people(), settings.games.map(usize::from));
    // Someone who names parts but no match wants one page of each, to copy or to plot.
    let is_sample = people.is_none() && games.is_none() && !settings.only.is_empty();
    let (mut sheets, mut contents) = (Vec::new(), SetContents::default());
    for table in seat(people.unwrap_or(USUAL_PEOPLE), &settings.names, games) {
        let mut parts = Vec::new();
        for part in [SetPart::Rules, SetPart::Player, SetPart::Designer, SetPart::Tally] {
            let pages = match part {
                _ if !settings.has(part) => continue,
                SetPart::Player if is_sample => maker.player_sheets(&[""], settings.per_page)?,
                SetPart::Designer if is_sample => {
                    vec![maker.designer_sheet(&DesignerSheet::default())]
                }
                SetPart::Player => {
                    let names = (0..table.games).flat_map(|game| table.players(game));
                    maker.player_sheets(&Vec::from_iter(names), settings.per_page)?
                }
                SetPart::Designer => designers_sheets(&table, maker),
                SetPart::Tally => vec![maker.blank_tally(&table)],
                _ => vec![maker.rules_card(table.number)],
            };
            parts.push((part, sheets.len() + 1..=sheets.len() + pages.len()));
            sheets.extend(pages);
        }
        contents.tables.push(SetTable { players: table.names.len(), games: table.games, parts });
    }
    if settings.has(SetPart::Lesson) {
        sheets.push(maker.lesson());
        contents.lesson_page = Some(sheets.len());
    }
    Ok((sheets, contents))
}

fn designers_sheets(table: &Table, maker: &SheetMaker) -> Vec<Sheet> {
    let sheet = |game: usize| {
        maker.designer_sheet(&DesignerSheet {
            name: table.names[table.designer(game)],
            game: &(game + 1).to_string(),
            table: table.number,
            seated: &table.players(game),
            ..DesignerSheet::default()
        })
    };
    (0..table.games).map(sheet).collect()
}
