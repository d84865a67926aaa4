//! Players' sheets: blank, marked, or drawn as the game goes on.

use super::Press;
use super::canvas::Canvas;
use super::card::Design;
use super::imposition::{DoesNotFit, Imposition};
use crate::drawing::Drawing;
use crate::geom::Transform;
use crate::patterns::grid::{Cell, Pattern, Symbol};
use crate::patterns::score::{Attempt, Entry};

impl Press {
    /// A blank sheet for each name, and nameless ones to fill the last page.
    pub(crate) fn player_sheets(
        &self,
        names: &[&str],
        per_page: Option<usize>,
    ) -> Result<Vec<Drawing>, DoesNotFit> {
        let imposition = Imposition::new(self.area, per_page)?;
        let count = names.len().next_multiple_of(imposition.per_page());
        Ok(self.impose(&imposition, count, |canvas, index| {
            imposition.design.draw_blank(canvas, names.get(index).unwrap_or(&""));
        }))
    }

    /// Each player's sheet, filled in and marked.
    pub(crate) fn marked_sheets(
        &self,
        attempts: &[(&str, Attempt)],
        master: &Pattern,
        per_page: Option<usize>,
    ) -> Result<Vec<Drawing>, DoesNotFit> {
        let imposition = match per_page {
            None if attempts.len() < 3 => Imposition::at_most(self.area, attempts.len().max(1))?,
            _ => Imposition::new(self.area, per_page)?,
        };
        Ok(self.impose(&imposition, attempts.len(), |canvas, index| {
            let (name, attempt) = &attempts[index];
            imposition.design.draw_marked(canvas, name, attempt, master);
        }))
    }

    pub(crate) fn live_sheet(&self) -> Result<LiveSheet<'_>, DoesNotFit> {
        let imposition = Imposition::new(self.area, Some(1))?;
        Ok(LiveSheet { press: self, design: imposition.design, placement: imposition.placement(0) })
    }
}

/// One player's sheet, drawn a little at a time as the game goes on.
pub(crate) struct LiveSheet<'a> {
    press: &'a Press,
    design: Design,
    placement: Transform,
}

impl LiveSheet<'_> {
    fn drawing(&self, draw: impl FnOnce(&mut Canvas)) -> Drawing {
        let mut canvas = self.press.canvas();
        draw(&mut canvas);
        self.press.print(canvas, &self.placement)
    }

    pub(crate) fn blank(&self) -> Drawing {
        self.drawing(|canvas| self.design.draw_blank(canvas, ""))
    }

    pub(crate) fn answer(&self, cell: Cell, symbol: Symbol) -> Drawing {
        self.drawing(|canvas| self.design.board().entry(canvas, cell, Entry::Asked(symbol)))
    }

    pub(crate) fn result(&self, attempt: &Attempt, master: &Pattern) -> Drawing {
        self.drawing(|canvas| self.design.draw_result(canvas, attempt, master))
    }

    /// The blank sheet, the answers and the result together.
    pub(crate) fn whole(&self, attempt: &Attempt, master: &Pattern) -> Drawing {
        self.drawing(|canvas| self.design.draw_marked(canvas, "", attempt, master))
    }
}
