//! The tally of a match: a row for each person, and a column for each game.

use penwalk_core::geom::{Rect, point, vector};
use penwalk_core::sheet::Sheet;

use super::canvas::{Canvas, Ink};
use super::ornament::{figure, score_text};
use super::{SheetMaker, at_table, places, rect};
use crate::patterns::game::{Standing, Turn};
use crate::patterns::seating::Table;

/// More people, or more games, go on to a further page.
pub const MAX_ON_A_TALLY: usize = 12;
const TITLE: &str = "Match tally";
const HEADER: f64 = 9.0;
const ROW_HEIGHTS: std::ops::RangeInclusive<f64> = 11.0..=17.0;
const GAP: f64 = 9.0;

#[derive(Clone)]
struct TallyRow {
    name: String,
    /// For each game, what is written there and whether this person is its Designer.
    games: Vec<(String, bool)>,
    total: String,
}

impl SheetMaker {
    /// For a match that is yet to be played.
    pub fn blank_tally(&self, table: &Table) -> Sheet {
        let row = |(seat, name): (usize, &&str)| TallyRow {
            name: (*name).into(),
            games: (0..table.games)
                .map(|game| (String::new(), table.designer(game) == seat))
                .collect(),
            total: String::new(),
        };
        let rows = Vec::from_iter(table.names.iter().enumerate().map(row));
        self.tally(&at_table(TITLE, table.number), &rows, 0, usize::MAX)
    }

    pub fn filled_tallies(&self, standings: &[Standing]) -> Vec<Sheet> {
        let entry = |turn: &Option<Turn>| match *turn {
            Some(Turn::Designed(points)) => (figure(points), true),
            Some(Turn::Played(outcome)) => (score_text(outcome), false),
            None => (String::new(), false),
        };
        let mut pages = Vec::new();
        for people in standings.chunks(MAX_ON_A_TALLY) {
            for first in (0..people[0].turns.len()).step_by(MAX_ON_A_TALLY) {
                let row = |person: &Standing| TallyRow {
                    name: person.name.clone(),
                    games: person.turns[first..].iter().take(MAX_ON_A_TALLY).map(entry).collect(),
                    total: figure(person.total()),
                };
                pages.push(self.tally(
                    TITLE,
                    &people.iter().map(row).collect::<Vec<_>>(),
                    first,
                    1,
                ));
            }
        }
        pages
    }

    /// Draws the table as often as it fits, up to `copies` times.
    fn tally(&self, title: &str, rows: &[TallyRow], games_before: usize, copies: usize) -> Sheet {
        let mut canvas = self.canvas();
        let mut room = canvas.masthead(self.frame(), title);
        let note = "The role passes on with each game: a framed box is the Designer’s. \
                    The highest total wins.";
        canvas.text(Ink::Text.sized(2.6).within(room.width()), room.min + vector(0.0, 2.0), note);
        room = Rect::new(room.min + vector(0.3, 9.0), room.max - vector(0.3, 0.3));
        let count = rows.len() as f64;
        let fitting = (room.height() + GAP) / (HEADER + count * ROW_HEIGHTS.start() + GAP);
        for place in places(room, 1, (fitting as usize).clamp(1, copies), GAP) {
            let height = place.height().min(HEADER + count * ROW_HEIGHTS.end());
            draw_table(
                &mut canvas,
                rect(place.min.x, place.min.y, place.width(), height),
                rows,
                games_before,
            );
        }
        self.print_page(canvas)
    }
}

fn draw_table(canvas: &mut Canvas, table: Rect, rows: &[TallyRow], games_before: usize) {
    let Rect { min, max } = table;
    let games = rows.first().map_or(0, |row| row.games.len());
    let pitch = (table.width() * 0.77 / (games + 1) as f64).min(30.0);
    let column = |index: usize, line: Rect| {
        rect(max.x - pitch * (games + 1 - index) as f64, line.min.y, pitch, line.height())
    };
    let header = rect(min.x, min.y, table.width(), HEADER);
    let label = Ink::Text.sized(2.8);
    canvas.outline(Ink::Frame, table);
    canvas.across(Ink::Frame, min.x, max.x, header.max.y);
    canvas.text(label, min + vector(3.0, (HEADER + label.size) / 2.0), "Name");
    let prefix = if pitch > 17.0 { "Game " } else { "" };
    for game in 0..games {
        canvas.down(Ink::Fine, column(game, header).min.x, min.y, max.y);
        canvas.text_in(
            label,
            column(game, header),
            &format!("{prefix}{}", games_before + game + 1),
        );
    }
    canvas.down(Ink::Frame, column(games, header).min.x, min.y, max.y);
    canvas.text_in(Ink::Accent.sized(2.8), column(games, header), "TOTAL");
    let lines = places(Rect::new(point(min.x, header.max.y), max), 1, rows.len(), 0.0);
    for (index, (row, line)) in rows.iter().zip(lines).enumerate() {
        if index > 0 {
            canvas.across(Ink::Fine, min.x, max.x, line.min.y);
        }
        let name = Ink::Text.sized(3.8).within(column(0, line).min.x - min.x - 5.0);
        canvas.text(name, point(min.x + 3.0, line.center().y + name.size / 2.0), &row.name);
        for (game, (text, designs)) in row.games.iter().enumerate() {
            let place = column(game, line);
            if *designs {
                canvas.outline(Ink::Accent, place.inflate(-1.0, -1.0));
                canvas.text(Ink::Text.sized(1.7), place.min + vector(1.7, 3.7), "D");
            }
            canvas.text_in(Ink::Symbol.sized(4.0), place.inflate(-2.0, 0.0), text);
        }
        canvas.text_in(Ink::Frame.sized(4.5), column(games, line), &row.total);
    }
}
