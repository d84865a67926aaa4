//! A player's sheet, in three designs. At their smallest, all have cells of 12 mm.

use penwalk_core::geom::{Point, Rect, point, vector};

use super::board::PrintedGrid;
use super::canvas::{Canvas, Ink};
use super::ornament::score_text;
use super::rect;
use crate::patterns::grid::{Pattern, Symbol};
use crate::patterns::score::{Attempt, Entry, Outcome};

const SMALLEST_CELL_MM: f64 = 12.0;
const BOXES: [&str; 3] = ["Right", "Wrong", "Score"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Design {
    Tall,
    Wide,
    /// Without the key, for where the others would make the cells too small.
    Compact,
}

impl Design {
    pub(super) fn rect(self) -> Rect {
        match self {
            Self::Tall => rect(0.0, 0.0, 78.0, 122.0),
            Self::Wide => rect(0.0, 0.0, 126.0, 78.0),
            Self::Compact => rect(0.0, 0.0, 91.0, 83.0),
        }
    }

    pub(super) fn board(self) -> PrintedGrid {
        let corner = match self {
            Self::Tall => point(5.5, 25.5),
            Self::Wide => point(4.0, 5.0),
            Self::Compact => point(3.7, 10.7),
        };
        PrintedGrid { corner, cell_size: SMALLEST_CELL_MM }
    }

    /// The box for one of [`BOXES`].
    fn score_box(self, index: usize) -> Rect {
        let step = index as f64;
        match self {
            Self::Tall => rect(5.5 + 26.5 * step, 112.7, 19.0, 9.0),
            Self::Wide => rect(83.0 + 15.5 * step, 68.0, 11.7, 9.0),
            Self::Compact => rect(78.2, 42.7 + 15.5 * step, 12.5, 9.0),
        }
    }

    pub(super) fn draw_blank(self, canvas: &mut Canvas, name: &str) {
        self.board().draw(canvas);
        match self {
            Self::Tall => {
                canvas.capitals(Ink::Title.sized(4.4), point(-0.3, 5.2), "Patterns");
                canvas.four_symbols(point(53.5, 3.0), 4.8, 7.2);
                canvas.double_rule(0.3, 77.5, 7.8);
                canvas.blank(2.5, point(0.0, 17.5), 77.5, "Name", name);
                key(canvas, point(5.5, 100.3), 26.5);
            }
            Self::Wide => {
                canvas.centered_capitals(Ink::Title.sized(4.4), point(104.3, 9.5), "Patterns");
                canvas.double_rule(83.0, 125.7, 12.3);
                canvas.four_symbols(point(88.6, 20.5), 6.2, 10.5);
                canvas.blank(2.3, point(82.7, 38.0), 43.0, "Name", name);
                key(canvas, point(83.0, 47.5), 15.5);
            }
            Self::Compact => {
                canvas.capitals(Ink::Symbol.sized(3.0), point(3.2, 4.6), "Patterns");
                canvas.blank(2.2, point(34.0, 4.6), 56.7, "Name", name);
                for symbol in Symbol::ALL {
                    let center = point(84.45, 13.0 + 6.6 * symbol.index() as f64);
                    canvas.symbol(Ink::Accent, symbol, center, 4.5);
                }
            }
        }
        for (index, label) in BOXES.into_iter().enumerate() {
            let place = self.score_box(index);
            canvas.outline(if label == "Score" { Ink::Frame } else { Ink::Fine }, place);
            let above = point(place.center().x, place.min.y - 1.5);
            canvas.text(Ink::Text.sized(2.1).centered(), above, label);
            if let (Some(sign), Self::Tall | Self::Wide) = (["−", "="].get(index), self) {
                let gap = Rect::new(
                    point(place.max.x, place.min.y),
                    self.score_box(index + 1).min + vector(0.0, place.height()),
                );
                canvas.text_in(Ink::Text.sized(2.6), gap, sign);
            }
        }
    }

    /// The guesses, their marks and the score.
    pub(super) fn draw_result(self, canvas: &mut Canvas, attempt: &Attempt, master: &Pattern) {
        for (cell, entry) in attempt.entries().known() {
            if matches!(entry, Entry::Guessed(_)) {
                self.board().entry(canvas, cell, entry);
            }
        }
        self.board().mark(canvas, attempt, master);
        let (counts, outcome) = (attempt.counts(master), attempt.outcome(master));
        let count = |count: usize| match outcome {
            Outcome::Scored(_) => count.to_string(),
            Outcome::Dropout => String::new(),
        };
        let figures = [count(counts.right), count(counts.wrong), score_text(outcome)];
        for (index, ink) in [Ink::Right, Ink::Wrong, Ink::Symbol].into_iter().enumerate() {
            canvas.text_in(ink.sized(4.5), self.score_box(index), &figures[index]);
        }
    }

    pub(super) fn draw_marked(
        self,
        canvas: &mut Canvas,
        name: &str,
        attempt: &Attempt,
        master: &Pattern,
    ) {
        self.draw_blank(canvas, name);
        for (cell, entry) in attempt.entries().known() {
            if matches!(entry, Entry::Asked(_)) {
                self.board().entry(canvas, cell, entry);
            }
        }
        self.draw_result(canvas, attempt, master);
    }
}

/// Three sample cells, `pitch` apart. Their captions go beside them if there is room.
fn key(canvas: &mut Canvas, corner: Point, pitch: f64) {
    let symbol = Symbol::ALL[0];
    let samples = [
        ("ask", None),
        ("answer", Some(Entry::Asked(symbol))),
        ("guess", Some(Entry::Guessed(symbol))),
    ];
    for (index, (caption, entry)) in samples.into_iter().enumerate() {
        let corner = corner + vector(pitch * index as f64, 0.0);
        let style = Ink::Text.sized(1.9);
        if pitch > 20.0 {
            PrintedGrid { corner, cell_size: 6.0 }.sample(canvas, entry);
            canvas.text(style, corner + vector(7.3, 3.8), caption);
        } else {
            PrintedGrid { corner: corner + vector(2.35, 0.0), cell_size: 7.0 }
                .sample(canvas, entry);
            canvas.text(style.centered(), corner + vector(5.85, 10.2), caption);
        }
    }
}
