//! Places several player sheets on a page, with marks to cut them apart.

use penwalk_core::geom::{self, Rect, Transform, point};
use penwalk_core::problem::{Error, message};
use penwalk_core::sheet::{Page, Sheet};

use super::canvas::{Canvas, Ink};
use super::card::Design;
use super::{SheetMaker, places};

pub const PER_PAGE: [usize; 4] = [1, 2, 4, 6];
const USUAL_PER_PAGE: usize = 4;

/// The space between sheets, in millimeters, with and without room to spare.
const GUTTERS: [f64; 2] = [10.0, 4.0];
const CUT_MARK_MM: f64 = 5.0;

#[derive(Debug)]
pub struct DoesNotFit {
    /// How many would fit.
    most: usize,
}

impl DoesNotFit {
    pub fn on(self, page: Page) -> Error {
        let (cause, remedy) = match self.most {
            0 => (
                "a player's sheet with cells of 12 mm does not fit",
                message!("use larger paper or a smaller [margin]"),
            ),
            most => (
                "so many sheets would have cells under 12 mm",
                message!("use larger paper, or [per_page {}]", most),
            ),
        };
        Error::usage(format!("on {page}, {cause}")).with_remedy(remedy)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Imposition {
    area: Rect,
    pub(super) design: Design,
    columns: usize,
    rows: usize,
    gutter: f64,
    /// Whether the sheets lie on their sides.
    turned: bool,
}

impl Imposition {
    pub(super) fn new(area: Rect, per_page: Option<usize>) -> Result<Self, DoesNotFit> {
        let wanted = per_page.unwrap_or(USUAL_PER_PAGE);
        let fitting = Self::at_most(area, wanted)?;
        match fitting.per_page() {
            most if per_page.is_some() && most < wanted => Err(DoesNotFit { most }),
            _ => Ok(fitting),
        }
    }

    pub(super) fn at_most(area: Rect, limit: usize) -> Result<Self, DoesNotFit> {
        let counts = PER_PAGE.into_iter().rev().filter(|&count| count <= limit);
        counts.into_iter().find_map(|count| Self::best(area, count)).ok_or(DoesNotFit { most: 0 })
    }

    /// Prefers upright sheets, then the full designs, and then large cells.
    fn best(area: Rect, count: usize) -> Option<Self> {
        let full = [Design::Tall, Design::Wide];
        let choices = [(&full[..], GUTTERS[0]), (&[Design::Compact][..], GUTTERS[1])];
        [false, true]
            .into_iter()
            .flat_map(|turned| choices.map(|choice| (turned, choice)))
            .find_map(|(turned, (designs, gutter))| {
                let splits = (1..=count).filter(|&columns| count.is_multiple_of(columns));
                let layouts = splits.flat_map(|columns| {
                    let rows = count / columns;
                    designs.iter().map(move |&design| Self {
                        area,
                        design,
                        columns,
                        rows,
                        gutter,
                        turned,
                    })
                });
                layouts
                    .filter(|layout| layout.scale() >= 1.0)
                    .max_by(|a, b| a.scale().total_cmp(&b.scale()))
            })
    }

    pub(super) fn per_page(&self) -> usize {
        self.columns * self.rows
    }

    fn scale(&self) -> f64 {
        let placement = self.placement(0);
        placement.m11 - placement.m12
    }

    /// Takes a design to its place on the page.
    pub(super) fn placement(&self, index: usize) -> Transform {
        let turn = match self.turned {
            true => Transform::new(0.0, -1.0, 1.0, 0.0, 0.0, 0.0),
            false => Transform::identity(),
        };
        let place = places(self.area, self.columns, self.rows, self.gutter)[index];
        turn.then(&geom::fit(turn.outer_transformed_box(&self.design.rect()), place))
    }

    /// Marks both ends of every cut, and each place where two cross.
    fn cut_marks(&self, canvas: &mut Canvas) {
        let Rect { min, max } = self.area;
        let cuts = |from: f64, to: f64, count: usize| {
            let pitch = (to - from + self.gutter) / count as f64;
            (1..count).map(|cut| from + pitch * cut as f64 - self.gutter / 2.0).collect::<Vec<_>>()
        };
        let (xs, ys) = (cuts(min.x, max.x, self.columns), cuts(min.y, max.y, self.rows));
        let marks = |from: f64, to: f64, crossings: &[f64]| {
            let middles =
                crossings.iter().map(|at| [at - CUT_MARK_MM / 2.0, at + CUT_MARK_MM / 2.0]);
            middles.chain([[from, from + CUT_MARK_MM], [to - CUT_MARK_MM, to]]).collect::<Vec<_>>()
        };
        for &x in &xs {
            for ends in marks(min.y, max.y, &ys) {
                canvas.path(Ink::Fine, ends.map(|y| point(x, y)));
            }
        }
        for &y in &ys {
            for ends in marks(min.x, max.x, &xs) {
                canvas.path(Ink::Fine, ends.map(|x| point(x, y)));
            }
        }
    }
}

impl SheetMaker {
    /// Lays out `count` sheets, each of which `draw` makes from its number.
    pub(super) fn impose(
        &self,
        imposition: &Imposition,
        count: usize,
        draw: impl Fn(&mut Canvas, usize),
    ) -> Vec<Sheet> {
        let page = |first: usize| {
            let mut page = self.canvas();
            imposition.cut_marks(&mut page);
            for index in first..count.min(first + imposition.per_page()) {
                let mut card = self.canvas();
                draw(&mut card, index);
                page.paste(card, &imposition.placement(index - first));
            }
            self.finish(page, imposition.scale())
        };
        (0..count).step_by(imposition.per_page()).map(page).collect()
    }
}
