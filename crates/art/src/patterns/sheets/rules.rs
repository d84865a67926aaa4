//! The rules card.

use penwalk_core::geom::{Rect, Transform, point, vector};
use penwalk_core::sheet::Sheet;

use super::board::PrintedGrid;
use super::canvas::{Canvas, Ink};
use super::{SheetMaker, answers, at_table, places};
use crate::patterns::grid::{Cell, Grid, Pattern, SIDE, Symbol};
use crate::patterns::score::Attempt;

/// The text is as large as the page allows, up to this.
const LARGEST_TEXT: f64 = 3.4;
const LEAST_GAP: f64 = 4.0;

#[derive(Clone, Copy)]
enum CardPart {
    Text(&'static str, &'static str),
    Example,
}

const IDEA: CardPart = CardPart::Text(
    "The idea",
    "One of you, the Designer, hides a pattern. The others work it out from as few clues as they \
     dare. Three to six make a good table, and each needs a sheet and a pencil.",
);
const DESIGN: CardPart = CardPart::Text(
    "1  Design",
    "Out of sight, the Designer puts one of the four symbols in each of the 36 cells. This is the \
     Master Pattern. It may have any kind of order, and may leave symbols out.",
);
const ASK: CardPart = CardPart::Text(
    "2  Ask",
    "Make a short slanted stroke in the lower left corner of any cell, and pass your sheet face \
     down to the Designer, who writes in the true symbol. Nobody waits for a turn. Ask as often as \
     you like.",
);
const GUESS: CardPart = CardPart::Text(
    "3  Guess",
    "Think you have it? Fill all your empty cells, putting each guess in parentheses. If you are \
     stumped, you may drop out. When all are done, the Designer shows the pattern.",
);
const PLAYERS: CardPart = CardPart::Text(
    "The players score",
    "A right guess wins a point, and a wrong one loses a point. Cells you asked about count for \
     nothing. A dropout scores 0. So does asking about every cell, but that is not dropping out.",
);
const DESIGNER: CardPart = CardPart::Text(
    "The Designer scores",
    "Double the gap between the best score and the worst, with a dropout as 0. Take off 5 for one \
     dropout and 10 more for each further one. So 12, 7 and a dropout give 24 − 5 = 19. Aim for a \
     pattern that only some will see!",
);
const MATCH: CardPart =
    CardPart::Text("A match", "Everyone designs once, and the highest total wins.");

const CREDIT: &str =
    "Invented by Sid Sackson, and published as Patterns II in A Gamut of Games (1969).";

impl SheetMaker {
    pub fn rules_card(&self, table: Option<usize>) -> Sheet {
        let mut canvas = self.canvas();
        let inside = canvas.border(self.frame());
        let middle = inside.center().x;
        let title = if self.is_wide() { 9.0 } else { 13.0 };
        let baseline = inside.min.y + title + 1.0;
        canvas.centered_capitals(Ink::Title.sized(title), point(middle, baseline), "Patterns");
        let motto = &at_table("Sid Sackson’s game of hunches and experiments", table);
        canvas.text(Ink::Text.sized(3.2).centered(), point(middle, baseline + 8.0), motto);
        canvas.double_rule(inside.min.x, inside.max.x, baseline + 12.5);
        canvas.text(Ink::Text.sized(2.1).centered(), point(middle, inside.max.y + 1.5), CREDIT);
        let body = Rect::new(point(inside.min.x, baseline + 19.0), inside.max - vector(0.0, 5.0));
        let columns: &[&[CardPart]] = match self.is_wide() {
            true => {
                &[&[IDEA, DESIGN, ASK], &[GUESS, CardPart::Example], &[PLAYERS, DESIGNER, MATCH]]
            }
            false => &[&[IDEA, DESIGN, ASK, GUESS], &[CardPart::Example, PLAYERS, DESIGNER, MATCH]],
        };
        let columns: Vec<_> = columns.iter().zip(places(body, columns.len(), 1, 8.0)).collect();
        let overflows = |size| {
            columns.iter().any(|(parts, place)| self.column(parts, *place, size).1 < LEAST_GAP)
        };
        let mut size = LARGEST_TEXT;
        while overflows(size) && size > 1.0 {
            size -= 0.1;
        }
        for (parts, place) in &columns {
            let offset = Transform::translation(place.min.x, place.min.y);
            canvas.paste(self.column(parts, *place, size).0, &offset);
        }
        self.print_page(canvas)
    }

    /// Spreads the parts over the height of `place`. Also returns the gap between them.
    fn column(&self, parts: &[CardPart], place: Rect, size: f64) -> (Canvas<'_>, f64) {
        let block = |part: &CardPart| {
            let mut block = self.canvas();
            let height = match *part {
                CardPart::Text(heading, text) => {
                    block.heading(point(0.0, 0.0), place.width(), heading);
                    6.5 + block.paragraph(
                        Ink::Text.sized(size),
                        point(0.0, 6.5),
                        place.width(),
                        text,
                    )
                }
                CardPart::Example => draw_example(&mut block, place.width(), size),
            };
            (block, height)
        };
        let blocks: Vec<_> = parts.iter().map(block).collect();
        let spare = place.height() - blocks.iter().map(|(_, height)| height).sum::<f64>();
        let gap = spare / (parts.len() - 1) as f64;
        let (mut column, mut top) = (self.canvas(), 0.0);
        for (block, height) in blocks {
            column.paste(block, &Transform::translation(0.0, top));
            top += height + gap;
        }
        (column, gap)
    }
}

/// A marked sheet: rings with one surprise, which the player missed. Returns its height.
fn draw_example(canvas: &mut Canvas, width: f64, text_size: f64) -> f64 {
    let ring = |line: usize| line.min(SIDE - 1 - line);
    let theory: Pattern =
        Grid::from_fn(|cell| Symbol::ALL[[0, 1, 3][ring(cell.row()).min(ring(cell.column()))]]);
    let mut master = theory;
    master[Cell::at(4, 4)] = Symbol::ALL[2];
    let asked =
        ["A1", "C1", "F1", "B2", "D2", "A3", "C3", "E3", "D4", "F4", "B5", "A6", "D6", "F6"];
    let attempt = Attempt::guessing(&answers(&master, &asked), &theory);
    let cell_size = 3.3 * text_size;
    let board =
        PrintedGrid { corner: point((width - cell_size * SIDE as f64) / 2.0, 3.0), cell_size };
    board.draw(canvas);
    board.fill_and_mark(canvas, &attempt, &master);
    let counts = attempt.counts(&master);
    let caption =
        format!("{} right − {} wrong = {}", counts.right, counts.wrong, attempt.outcome(&master));
    let below = point(width / 2.0, board.rect().max.y + 5.0);
    canvas.text(Ink::Text.sized(text_size).centered(), below, &caption);
    below.y + 2.0
}
