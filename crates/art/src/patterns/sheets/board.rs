//! A grid on paper, and what is written in its cells.

use penwalk_core::geom::{Point, Rect, vector};

use super::canvas::{Canvas, Ink};
use super::{icons, rect};
use crate::patterns::grid::{Cell, Clues, Pattern, SIDE, Symbol};
use crate::patterns::score::{Attempt, Entry};

#[derive(Clone, Copy)]
pub(super) struct PrintedGrid {
    /// The top left corner of A1. Labels lie outside it.
    pub(super) corner: Point,
    pub(super) cell_size: f64,
}

impl PrintedGrid {
    pub(super) fn rect(self) -> Rect {
        let side = self.cell_size * SIDE as f64;
        rect(self.corner.x, self.corner.y, side, side)
    }

    /// The point that lies these fractions of a cell from the middle of `cell`.
    fn at(self, cell: Cell, [right, down]: [f64; 2]) -> Point {
        let cells = vector(cell.column() as f64 + 0.5 + right, cell.row() as f64 + 0.5 + down);
        self.corner + cells * self.cell_size
    }

    pub(super) fn draw(self, canvas: &mut Canvas) {
        let Rect { min, max } = self.rect();
        for line in 1..SIDE {
            let offset = line as f64 * self.cell_size;
            canvas.across(Ink::Fine, min.x, max.x, min.y + offset);
            canvas.down(Ink::Fine, min.x + offset, min.y, max.y);
        }
        canvas.outline(Ink::Frame, self.rect());
        let size = (self.cell_size * 0.19).clamp(1.8, 3.0);
        let label = Ink::Text.sized(size).centered();
        for line in 0..SIDE {
            let (top, left) = (Cell::at(0, line), Cell::at(line, 0));
            let above = self.at(top, [0.0, -0.5]) - vector(0.0, size * 0.65);
            let beside = self.at(left, [-0.5, 0.0]) + vector(-size * 1.1, size / 2.0);
            canvas.text(label, above, &top.column_letter().to_string());
            canvas.text(label, beside, &(line + 1).to_string());
        }
    }

    pub(super) fn fill(self, canvas: &mut Canvas, ink: Ink, clues: &Clues) {
        for (cell, symbol) in clues.known() {
            self.symbol(canvas, ink, cell, symbol);
        }
    }

    pub(super) fn symbol(self, canvas: &mut Canvas, ink: Ink, cell: Cell, symbol: Symbol) {
        canvas.symbol(ink, symbol, self.at(cell, [0.0, 0.0]), self.cell_size * 0.5);
    }

    /// What a theory expects in a cell.
    pub(super) fn prediction(self, canvas: &mut Canvas, cell: Cell, symbol: Symbol) {
        canvas.symbol(Ink::Fine, symbol, self.at(cell, [0.0, 0.0]), self.cell_size * 0.28);
    }

    pub(super) fn question_stroke(self, canvas: &mut Canvas, cell: Cell) {
        canvas.path(Ink::Symbol, [self.at(cell, [-0.41, 0.42]), self.at(cell, [-0.29, 0.26])]);
    }

    pub(super) fn entry(self, canvas: &mut Canvas, cell: Cell, entry: Entry) {
        match entry {
            Entry::Asked(symbol) => {
                self.question_stroke(canvas, cell);
                self.symbol(canvas, Ink::Symbol, cell, symbol);
            }
            Entry::Guessed(symbol) => {
                canvas.symbol(Ink::Symbol, symbol, self.at(cell, [0.0, 0.0]), self.cell_size * 0.4);
                for side in [-1.0, 1.0] {
                    let curve = icons::arc(vector(-0.11, 0.0), 0.45, 0.16, 0.34).into_iter();
                    canvas.path(Ink::Text, curve.map(|at| self.at(cell, [at.x * side, at.y])));
                }
            }
        }
    }

    /// Writes in every answer and guess, and marks the guesses.
    pub(super) fn fill_and_mark(self, canvas: &mut Canvas, attempt: &Attempt, master: &Pattern) {
        attempt.entries().known().for_each(|(cell, entry)| self.entry(canvas, cell, entry));
        self.mark(canvas, attempt, master);
    }

    /// Ticks each right guess. A wrong one is struck out, with the true symbol in the corner.
    pub(super) fn mark(self, canvas: &mut Canvas, attempt: &Attempt, master: &Pattern) {
        for (cell, entry) in attempt.entries().known() {
            let line = |corners: &[[f64; 2]]| -> Vec<Point> {
                corners.iter().map(|&corner| self.at(cell, corner)).collect()
            };
            match entry {
                Entry::Asked(_) => {}
                Entry::Guessed(guess) if guess == master[cell] => {
                    canvas.path(Ink::Right, line(&[[0.22, 0.35], [0.29, 0.43], [0.43, 0.25]]));
                }
                Entry::Guessed(_) => {
                    canvas.path(Ink::Wrong, line(&[[-0.34, 0.34], [0.34, -0.34]]));
                    let corner = self.at(cell, [0.32, 0.34]);
                    canvas.symbol(Ink::Wrong, master[cell], corner, self.cell_size * 0.22);
                }
            }
        }
    }

    /// Draws a single cell, at A1, as a sample.
    pub(super) fn sample(self, canvas: &mut Canvas, entry: Option<Entry>) {
        canvas
            .outline(Ink::Fine, rect(self.corner.x, self.corner.y, self.cell_size, self.cell_size));
        match entry {
            Some(entry) => self.entry(canvas, Cell::at(0, 0), entry),
            None => self.question_stroke(canvas, Cell::at(0, 0)),
        }
    }
}
