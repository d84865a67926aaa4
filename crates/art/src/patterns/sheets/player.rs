//! Players' sheets: blank, marked, or drawn as the game goes on.

use penwalk_core::geom::Transform;
use penwalk_core::sheet::Sheet;

use super::SheetMaker;
use super::canvas::Canvas;
use super::card::Design;
use super::per_page::{DoesNotFit, Imposition};
use crate::patterns::grid::{Cell, Pattern, Symbol};
use crate::patterns::score::{Attempt, Entry};

impl SheetMaker {
    /// A blank sheet for each name, and nameless ones to fill the last page.
    pub fn player_sheets(
        &self,
        names: &[&str],
        per_page: Option<usize>,
    ) -> Result<Vec<Sheet>, DoesNotFit> {
        let per_page = Imposition::new(self.area, per_page)?;
        let count = names.len().next_multiple_of(per_page.per_page());
        Ok(self.impose(&per_page, count, |canvas, index| {
            per_page.design.draw_blank(canvas, names.get(index).unwrap_or(&""));
        }))
    }

    /// Each player's sheet, filled in and marked.
    pub fn marked_sheets(
        &self,
        attempts: &[(&str, Attempt)],
        master: &Pattern,
        per_page: Option<usize>,
    ) -> Result<Vec<Sheet>, DoesNotFit> {
        let per_page = match per_page {
            None if attempts.len() < 3 => Imposition::at_most(self.area, attempts.len().max(1))?,
            _ => Imposition::new(self.area, per_page)?,
        };
        Ok(self.impose(&per_page, attempts.len(), |canvas, index| {
            let (name, attempt) = &attempts[index];
            per_page.design.draw_marked(canvas, name, attempt, master);
        }))
    }

    pub fn live_sheet(&self) -> Result<LiveSheet<'_>, DoesNotFit> {
        let per_page = Imposition::new(self.area, Some(1))?;
        Ok(LiveSheet { maker: self, design: per_page.design, placement: per_page.placement(0) })
    }
}

/// One player's sheet, drawn a little at a time as the game goes on.
pub struct LiveSheet<'a> {
    maker: &'a SheetMaker,
    design: Design,
    placement: Transform,
}

impl LiveSheet<'_> {
    fn drawing(&self, draw: impl FnOnce(&mut Canvas)) -> Sheet {
        let mut canvas = self.maker.canvas();
        draw(&mut canvas);
        self.maker.print(canvas, &self.placement)
    }

    pub fn blank(&self) -> Sheet {
        self.drawing(|canvas| self.design.draw_blank(canvas, ""))
    }

    pub fn answer(&self, cell: Cell, symbol: Symbol) -> Sheet {
        self.drawing(|canvas| self.design.board().entry(canvas, cell, Entry::Asked(symbol)))
    }

    pub fn result(&self, attempt: &Attempt, master: &Pattern) -> Sheet {
        self.drawing(|canvas| self.design.draw_result(canvas, attempt, master))
    }

    /// The blank sheet, the answers and the result together.
    pub fn whole(&self, attempt: &Attempt, master: &Pattern) -> Sheet {
        self.drawing(|canvas| self.design.draw_marked(canvas, "", attempt, master))
    }
}
