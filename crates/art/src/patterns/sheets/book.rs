//! A puzzle book: a cover, the puzzles, and the answers at the back.

use penwalk_core::geom::{Rect, point, vector};
use penwalk_core::sheet::Sheet;

use super::board::PrintedGrid;
use super::canvas::{Canvas, Ink};
use super::{SheetMaker, places};
use crate::patterns::grid::{Grid, SIDE, Symbol};
use crate::patterns::puzzle::Puzzle;

const HOW_TO_SOLVE: &str = "Each grid follows one rule, and no cell breaks it. Find the simplest \
    rule that fits the symbols shown, and fill in the rest. Look for mirrors and turns, symbols \
    that trade places, stripes and rings, tiles, a sequence that winds through the grid, or the \
    numbers of the cells. The answers are at the back.";

impl SheetMaker {
    pub fn puzzle_book(&self, puzzles: &[Puzzle], seed: u64) -> Vec<Sheet> {
        let mut pages = vec![self.cover(puzzles, seed)];
        let (puzzle_grid, answer_grid) =
            if self.is_wide() { ((3, 2), (3, 3)) } else { ((2, 3), (2, 5)) };
        self.add_pages(&mut pages, "Puzzles", puzzle_grid, puzzles, draw_puzzle);
        self.add_pages(&mut pages, "Answers", answer_grid, puzzles, draw_answer);
        pages
    }

    fn add_pages(
        &self,
        pages: &mut Vec<Sheet>,
        subtitle: &str,
        (columns, rows): (usize, usize),
        puzzles: &[Puzzle],
        draw: fn(&mut Canvas, Rect, usize, &Puzzle),
    ) {
        let numbered: Vec<_> = (1..).zip(puzzles).collect();
        for on_page in numbered.chunks(columns * rows) {
            let mut canvas = self.canvas();
            let mut room = canvas.masthead(self.frame(), subtitle);
            let foot = point(room.center().x, room.max.y - 0.3);
            canvas.text(Ink::Text.sized(2.4).centered(), foot, &(pages.len() + 1).to_string());
            room.max.y -= 6.0;
            for (&(number, puzzle), place) in on_page.iter().zip(places(room, columns, rows, 6.5)) {
                draw(&mut canvas, place, number, puzzle);
            }
            pages.push(self.print_page(canvas));
        }
    }

    fn cover(&self, puzzles: &[Puzzle], seed: u64) -> Sheet {
        let mut canvas = self.canvas();
        let inside = canvas.border(self.frame());
        let at = |share: f64| point(inside.center().x, inside.min.y + inside.height() * share);
        canvas.centered_capitals(Ink::Title.sized(15.0), at(0.14), "Patterns");
        let grades = match (puzzles.first(), puzzles.last()) {
            (Some(first), Some(last)) if first.difficulty != last.difficulty => {
                format!("{} puzzles, {} to {}", puzzles.len(), first.difficulty, last.difficulty)
            }
            (Some(only), _) if puzzles.len() == 1 => format!("one {} puzzle", only.difficulty),
            (Some(first), _) => format!("{} {} puzzles", puzzles.len(), first.difficulty),
            (None, _) => String::new(),
        };
        canvas.centered_capitals(Ink::Accent.sized(4.2), at(0.21), &grades);
        let side = inside.height() * 0.42;
        let board = PrintedGrid {
            corner: at(0.3) - vector(side / 2.0, 0.0),
            cell_size: side / SIDE as f64,
        };
        board.draw(&mut canvas);
        let stripes = Grid::from_fn(|cell| {
            let stripe = cell.row() + cell.column();
            (stripe < 7 || cell.index() % 5 == 0).then_some(Symbol::ALL[stripe % 4])
        });
        board.fill(&mut canvas, Ink::Frame, &stripes);
        let width = inside.width() * 0.84;
        canvas.paragraph(
            Ink::Text.sized(2.9),
            at(0.78) - vector(width / 2.0, 0.0),
            width,
            HOW_TO_SOLVE,
        );
        let credit = format!("After Sid Sackson’s game of Patterns · Book {seed}");
        canvas.text(Ink::Text.sized(2.2).centered(), at(1.0), &credit);
        self.print_page(canvas)
    }
}

fn draw_puzzle(canvas: &mut Canvas, place: Rect, number: usize, puzzle: &Puzzle) {
    const SIDEBAR: f64 = 18.0;
    const LABELS: f64 = 4.0;
    let side = (place.width() - SIDEBAR).min(place.height() - LABELS) - 0.3;
    let left = place.center().x - (side + SIDEBAR) / 2.0;
    let board = PrintedGrid {
        corner: point(left + SIDEBAR, place.min.y + LABELS),
        cell_size: side / SIDE as f64,
    };
    board.draw(canvas);
    board.fill(canvas, Ink::Symbol, &puzzle.clues);
    let top = point(left + 6.0, board.corner.y);
    canvas.text(
        Ink::Title.sized(6.0).centered().within(12.0),
        top + vector(0.0, 6.0),
        &number.to_string(),
    );
    let grade = puzzle.difficulty.to_string();
    canvas.text(Ink::Text.sized(2.0).centered().within(12.0), top + vector(0.0, 11.0), &grade);
}

/// The cells that were blank are in the accent color.
fn draw_answer(canvas: &mut Canvas, place: Rect, number: usize, puzzle: &Puzzle) {
    let side = (place.height() - 3.5).min(place.width() * 0.44);
    let board = PrintedGrid { corner: place.min + vector(3.0, 3.0), cell_size: side / SIDE as f64 };
    let pattern = puzzle.rule.pattern();
    board.draw(canvas);
    board.fill(canvas, Ink::Text, &puzzle.clues);
    let hidden = Grid::from_fn(|cell| puzzle.clues[cell].is_none().then_some(pattern[cell]));
    board.fill(canvas, Ink::Accent, &hidden);
    let corner = point(board.rect().max.x + 3.0, board.corner.y);
    canvas.text(Ink::Frame.sized(4.0), corner + vector(0.0, 4.0), &number.to_string());
    let words = puzzle.rule.words(canvas.symbols);
    canvas.passage(Ink::Text.sized(2.1), Rect::new(corner + vector(0.0, 7.0), place.max), &words);
}
