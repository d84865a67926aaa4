//! Everything that is printed or plotted: the boxed set, marked sheets and puzzle books.

mod board;
mod book;
mod canvas;
mod card;
mod designer;
mod icons;
mod lesson;
mod ornament;
mod per_page;
mod player;
mod rules;
mod tally;

use std::cell::RefCell;

pub use super::game::standings;
pub use super::puzzle::book as make_puzzles;
pub use super::seating::{Table, seat};
pub use designer::DesignerSheet;
pub use per_page::{DoesNotFit, PER_PAGE};
pub use tally::MAX_ON_A_TALLY;

use penwalk_core::geom::{self, Rect, Transform, point};
use penwalk_core::problem::Warning;
use penwalk_core::sheet::{Page, Sheet, font};

use super::grid::{Clues, Grid, Pattern};
use super::symbols::Symbols;
use canvas::Canvas;

/// Whole pages are designed for at least this room, which A4 and letter both have, and scaled.
const SHORT_SIDE: f64 = 190.0;
const LONG_SIDE: f64 = 259.0;

/// Makes sheets for one paper and one set of symbols.
pub struct SheetMaker {
    page: Page,
    /// The part of the page that may be drawn on.
    area: Rect,
    symbols: Symbols,
    missing: RefCell<Vec<char>>,
}

impl SheetMaker {
    pub fn new(page: Page, area: Rect, symbols: Symbols) -> Self {
        Self { page, area, symbols, missing: RefCell::default() }
    }

    /// What there is to say about the sheets made so far.
    pub fn warnings(&self) -> Vec<Warning> {
        font::missing_warning(self.missing.borrow().iter().copied()).into_iter().collect()
    }

    /// The room that a whole page has, in the units of its design.
    fn frame(&self) -> Rect {
        let (width, height) = (self.area.width(), self.area.height());
        let scale = (width.min(height) / SHORT_SIDE).min(width.max(height) / LONG_SIDE);
        Rect::new(point(0.0, 0.0), point(width / scale, height / scale))
    }

    fn is_wide(&self) -> bool {
        self.area.width() > self.area.height()
    }

    fn canvas(&self) -> Canvas<'_> {
        Canvas::new(&self.symbols)
    }

    /// Prints what was drawn in [`Self::frame`].
    fn print_page(&self, canvas: Canvas) -> Sheet {
        self.print(canvas, &geom::fit(self.frame(), self.area))
    }

    fn print(&self, canvas: Canvas, placement: &Transform) -> Sheet {
        let mut sheet = self.canvas();
        sheet.paste(canvas, placement);
        self.finish(sheet, libm::hypot(placement.m11, placement.m12))
    }

    /// `scale` is how much the design was enlarged, which the widths of lines follow.
    fn finish(&self, sheet: Canvas, scale: f64) -> Sheet {
        let (layers, missing) = sheet.into_layers(libm::pow(scale, 0.7));
        self.missing.borrow_mut().extend(missing);
        Sheet { page: self.page, layers }
    }
}

/// Adds the table's number to a page's subtitle, if there are several tables.
fn at_table(subtitle: &str, table: Option<usize>) -> String {
    table.map_or(subtitle.into(), |number| format!("Table {number}: {subtitle}"))
}

/// What the player in an example is told about the cells of these names.
fn answers(master: &Pattern, asked: &[&str]) -> Clues {
    Grid::from_fn(|cell| asked.contains(&&*cell.to_string()).then_some(master[cell]))
}

fn rect(left: f64, top: f64, width: f64, height: f64) -> Rect {
    Rect::new(point(left, top), point(left + width, top + height))
}

/// Cuts `area` into equal places with gaps between them, in reading order.
fn places(area: Rect, columns: usize, rows: usize, gap: f64) -> Vec<Rect> {
    let width = (area.width() + gap) / columns as f64;
    let height = (area.height() + gap) / rows as f64;
    let place = |index: usize| {
        let (column, row) = ((index % columns) as f64, (index / columns) as f64);
        rect(area.min.x + column * width, area.min.y + row * height, width - gap, height - gap)
    };
    (0..columns * rows).map(place).collect()
}
