//! Spreads a poster over sheets, in equal pieces that the pen can reach.

use penwalk_core::cancel::Cancel;
use penwalk_core::geom::{Length, Rect, point, rounded};
use penwalk_core::problem::{Error, ErrorKind, Message, Result, Warning, WarningKind, message};
use penwalk_core::sheet::{Bulk, Page, Sheet};
use penwalk_machine::device::{Placement, Profile};
use serde::Serialize;

use super::marks::{BAND_MM, Marks};
use crate::pipeline::Layout;
use crate::request::usage;

/// Round each piece, unless the margin is less.
const BORDER_MM: f64 = 10.0;
const SMALLEST_PIECE_MM: f64 = 20.0;
const MAX_SHEETS: f64 = 1000.0;
/// Seams are moved off round figures by this much, so that a line along one is drawn once.
const NUDGE_MM: f64 = 1e-7;
const MAX_TITLE_IN_A_LABEL: usize = 30;

/// How a poster is spread over sheets.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tiles {
    /// The whole poster's size.
    #[serde(rename = "poster_mm")]
    pub poster: Page,
    /// How many pieces lie side by side.
    pub columns: usize,
    /// How many lie one above another.
    pub rows: usize,
    /// How much of the poster neighbors share.
    pub overlap_mm: f64,
    /// Whether the sheets have trim marks and labels.
    #[serde(skip)]
    pub are_marked: bool,
    /// The sheets, in the order of plotting. Pieces with nothing to draw are left out.
    pub sheets: Vec<Tile>,
}

/// One sheet of a poster.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tile {
    /// Its row and its column, as in `2-3`. If there are several posters, the poster's number
    /// comes first, as in `4/2-3`.
    pub label: String,
    /// Where the sheet's top left corner lies on the poster.
    pub corner_mm: [f64; 2],
}

/// One side of the poster, cut into equal pieces.
#[derive(Clone, Copy)]
struct PosterSide {
    length: f64,
    pieces: f64,
    overlap: f64,
}

impl PosterSide {
    fn new(length: f64, longest_piece: f64, overlap: f64) -> Self {
        let pieces = ((length - overlap) / (longest_piece - overlap) - 1e-9).ceil().max(1.0);
        Self { length, pieces, overlap }
    }

    fn count(self) -> usize {
        self.pieces as usize
    }

    /// Where a piece begins and ends.
    fn piece(self, index: usize) -> [f64; 2] {
        let step = (self.length - self.overlap) / self.pieces;
        [step * index as f64, step * (index + 1) as f64 + self.overlap]
    }

    /// The same, with its seams moved `inward` and the poster's own edges moved `outward`.
    fn adjusted(self, index: usize, inward: f64, outward: f64) -> [f64; 2] {
        let [start, end] = self.piece(index);
        let shift = |is_edge| if is_edge { -outward } else { inward };
        [start + shift(index == 0), end - shift(index + 1 == self.count())]
    }

    /// All whose ink a piece takes. Ink may pass the poster's edge a little.
    fn catchment(self, index: usize) -> [f64; 2] {
        self.adjusted(index, 0.0, 1.0).map(|at| at - NUDGE_MM)
    }

    /// How many seams a line crosses, near enough.
    fn seams_between(self, from: f64, to: f64) -> usize {
        let step = (self.length - self.overlap) / self.pieces;
        let index = |at: f64| ((at / step) as usize).min(self.count() - 1);
        index(from).abs_diff(index(to))
    }

    /// Where a piece is cut: in the middle of the overlap.
    fn cut(self, index: usize) -> [f64; 2] {
        self.adjusted(index, self.overlap / 2.0, 0.0)
    }
}

fn rect([left, right]: [f64; 2], [top, bottom]: [f64; 2]) -> Rect {
    Rect::new(point(left, top), point(right, bottom))
}

fn check_bulk(bulk: Bulk) -> Result<()> {
    let remedy = message!("give [tile] a larger paper, or plot a part at a time with [crop]");
    bulk.check(message!("cut up by [tile], the poster"), remedy)
}

/// `fitting` is the setting that the drawing needs to grow with its paper, if it needs one.
pub(super) fn idle_warning(poster: Page, paper: Page, fitting: Option<Message>) -> Option<Warning> {
    let cause = format!("the poster ({poster}) is no larger than one sheet");
    let remedy = message!("[paper] is the poster's size, so give a larger one");
    let remedy = fitting.into_iter().fold(remedy, |all, more| all.then(", with ").then(more));
    paper.holds(poster).then(|| Warning::new(WarningKind::IdleSetting, cause).with_remedy(remedy))
}

pub(super) struct TileGrid {
    poster: Page,
    sheet: Page,
    /// The part of a sheet that may hold a piece.
    window: Rect,
    across: PosterSide,
    down: PosterSide,
}

impl TileGrid {
    /// The sheets lie whichever way takes fewer.
    pub(super) fn new(
        poster: Page,
        posters: usize,
        paper: Page,
        layout: &Layout,
        profile: Option<&Profile>,
    ) -> Result<Self> {
        let border = layout.margin.map_or(BORDER_MM, |margin| margin.mm().min(BORDER_MM));
        if layout.marks && border < BAND_MM {
            let cause = message!("[marks] need a border of {} mm round each piece", BAND_MM);
            return Err(usage(cause, message!("give a wider [margin]")));
        }
        let overlap = layout.overlap.map_or(0.0, Length::mm);
        let given = Self::on(poster, paper, [border, overlap], profile)?;
        let turned = Self::on(poster, paper.turned(), [border, overlap], profile).ok();
        let grid = turned.filter(|turned| turned.sheets() < given.sheets()).unwrap_or(given);
        let sheets = grid.sheets() * posters as f64;
        if sheets > MAX_SHEETS {
            let cause =
                format!("the poster would take {sheets} sheets, and the limit is {MAX_SHEETS}");
            return Err(Error::new(ErrorKind::TooLarge, cause)
                .with_remedy(message!("give [tile] a larger paper"))
                .with_number("limit", MAX_SHEETS));
        }
        Ok(grid)
    }

    fn on(
        poster: Page,
        sheet: Page,
        [border, overlap]: [f64; 2],
        profile: Option<&Profile>,
    ) -> Result<Self> {
        let (inside, band) = (sheet.inside(border), border.min(BAND_MM));
        // The band stays free even without marks, so that runs with and without them agree.
        let reach = profile.map_or(inside, |profile| {
            Placement::new(profile, sheet).reach_on_page().inflate(-band, -band)
        });
        let window = inside.intersection(&reach).unwrap_or_default();
        let room = window.size();
        let least = room.width.min(room.height);
        if least < SMALLEST_PIECE_MM {
            let cause = format!("a sheet of {sheet} has too little room inside its border");
            return Err(usage(cause, message!("give [tile] a larger paper")));
        }
        if overlap > least / 2.0 {
            let cause = message!("[overlap] is more than half of what a sheet holds");
            return Err(usage(cause, format!("give at most {}mm", (least / 2.0).floor())));
        }
        let across = PosterSide::new(poster.width, room.width, overlap);
        let down = PosterSide::new(poster.height, room.height, overlap);
        Ok(Self { poster, sheet, window, across, down })
    }

    fn sheets(&self) -> f64 {
        self.across.pieces * self.down.pieces
    }

    /// What the posters come to once they are cut at the seams, if those did not overlap.
    fn bulk_when_cut(&self, posters: &[Sheet]) -> Bulk {
        let strokes = || posters.iter().flat_map(Sheet::strokes);
        let cuts = strokes().flat_map(|stroke| stroke.points().windows(2)).map(|ends| {
            self.across.seams_between(ends[0].x, ends[1].x)
                + self.down.seams_between(ends[0].y, ends[1].y)
        });
        Bulk::of(strokes()) + cuts.map(Bulk::of_cuts).sum()
    }

    /// How many sheets the posters take. If they are too large to cut up at once, every piece counts.
    pub(super) fn count(&self, posters: &[Sheet], cancel: &Cancel) -> usize {
        let spread = self.spread(posters, "", false, cancel);
        spread.map_or(self.sheets() as usize * posters.len(), |(sheets, ..)| sheets.len())
    }

    /// Gives the sheets, the marks for each if any are wanted, and how they make up the posters.
    pub(super) fn spread(
        &self,
        posters: &[Sheet],
        title: &str,
        are_marked: bool,
        cancel: &Cancel,
    ) -> Result<(Vec<Sheet>, Vec<Marks>, Tiles)> {
        check_bulk(self.bulk_when_cut(posters))?;
        let Self { across, down, .. } = *self;
        let mut bulk = Bulk::default();
        let (columns, rows) = (across.count(), down.count());
        let title = String::from_iter(title.chars().take(MAX_TITLE_IN_A_LABEL));
        let (mut sheets, mut marks, mut tiles) = (Vec::new(), Vec::new(), Vec::new());
        for (number, poster) in (1..).zip(posters) {
            let prefix = if posters.len() > 1 { format!("{number}/") } else { String::new() };
            for row in 0..rows {
                cancel.check()?;
                // Cutting a strip first spares each piece the whole poster's ink.
                let strip = poster.cropped(rect([-1.0, across.length + 1.0], down.catchment(row)));
                for column in 0..columns {
                    let catchment = rect(across.catchment(column), down.catchment(row));
                    let mut sheet = Sheet { page: self.sheet, ..strip.cropped(catchment) };
                    if sheet.layers.is_empty() {
                        continue;
                    }
                    bulk = bulk + Bulk::of_sheet(&sheet);
                    check_bulk(bulk)?;
                    let piece = rect(across.piece(column), down.piece(row));
                    let shift = self.window.center() - piece.center();
                    sheet.translate(shift.x, shift.y);
                    sheets.push(sheet);
                    let label = format!("{prefix}{}-{}", row + 1, column + 1);
                    if are_marked {
                        let cut = rect(across.cut(column), down.cut(row)).translate(shift);
                        let (row, column) = (row + 1, column + 1);
                        let words = format!(
                            "{label}   row {row} of {rows}, column {column} of {columns}   {title}"
                        );
                        marks.push(Marks::for_trimming(piece.translate(shift), cut, &words));
                    }
                    tiles.push(Tile { label, corner_mm: (-shift).to_array().map(rounded) });
                }
            }
        }
        let (poster, overlap_mm) = (self.poster, rounded(across.overlap));
        let tiles = Tiles { poster, columns, rows, overlap_mm, are_marked, sheets: tiles };
        Ok((sheets, marks, tiles))
    }
}
