//! What is done to the sheets of any source, once they are laid out: they are mirrored, moved,
//! cut down to a pen and a patch, spread over tiles and marked, in that order.
//!
//! No step looks at the ink to decide where something goes, so separate runs line up.

mod crop;
mod marks;
mod on_paper;
mod only_pen;
mod remedies;
mod tiles;

pub(super) use marks::Marks;
pub(super) use remedies::blame_layout;
pub use tiles::{Tile, Tiles};

use penwalk_core::geom::Transform;
use penwalk_core::problem::Result;
use penwalk_core::sheet::Sheet;

use super::frame::Frame;
use super::left_out;
use super::report::Reporter;
use tiles::TileGrid;

/// Sheets as they will lie on the machine.
pub(super) struct Arranged {
    pub(super) sheets: Vec<Sheet>,
    /// One for each sheet, if marks are wanted.
    pub(super) marks: Vec<Marks>,
    pub(super) tiles: Option<Tiles>,
}

/// How to speak of a drawing.
pub(super) struct Names<'a> {
    pub(super) title: &'a str,
    /// That of a drawing that was not made for the frame.
    pub(super) foreign: Option<&'a str>,
    /// The number of each sheet in its file, if it has one.
    pub(super) pages: &'a [usize],
}

pub(super) fn apply(
    mut sheets: Vec<Sheet>,
    names: &Names,
    frame: &Frame,
    report: &Reporter,
) -> Result<Arranged> {
    let &Frame { layout, layers, profile, .. } = frame;
    let page = sheets.first().map_or(frame.page(), |sheet| sheet.page);
    let movement = layout.movement(page);
    if movement != Transform::identity() {
        sheets.iter_mut().for_each(|sheet| sheet.transform(&movement));
    }
    let crosses = (layout.marks && layout.tile.is_none())
        .then(|| Marks::crosses(&sheets, page, names.foreign.is_some(), frame, report))
        .transpose()?;
    let grid = layout.tile.map(|paper| TileGrid::new(page, sheets.len(), paper, layout, profile));
    let grid = grid.transpose()?;
    let only_pen = layers.only_pen.as_ref();
    let is_a_part = only_pen.is_some() || layout.crop.is_some();
    let all_tiles = grid.as_ref().filter(|_| is_a_part).map(|it| it.count(&sheets, report.cancel));
    only_pen.map_or(Ok(()), |pen| pen.keep_in(&mut sheets, &layers.pens))?;
    if let Some(crop) = layout.crop {
        sheets = crop::apply(sheets, crop.rect())?;
    }
    report.warn_all(report.allow_misplaced(on_paper::check(&sheets, names, layout))?.flatten());
    if let Some((grid, paper)) = grid.zip(layout.tile) {
        let fitting = names.foreign.map(|_| remedies::fitting(layout));
        report.warn_all(tiles::idle_warning(page, paper, fitting));
        let (sheets, marks, tiles) =
            grid.spread(&sheets, names.title, layout.marks, report.cancel)?;
        let labels = tiles.sheets.iter().map(|tile| &tile.label);
        report.warn_all(all_tiles.and_then(|all| left_out::warning(all, labels)));
        return Ok(Arranged { sheets, marks, tiles: Some(tiles) });
    }
    let inked = (1..).zip(&sheets).filter(|(_, sheet)| is_a_part && !sheet.layers.is_empty());
    // Blank sheets alone stay, since every later step needs a page.
    if let Some(warning) = left_out::warning(sheets.len(), inked.map(|it: (usize, _)| it.0)) {
        sheets.retain(|sheet| !sheet.layers.is_empty());
        report.warn(warning);
    }
    let marks = crosses.map(|crosses| vec![crosses; sheets.len()]).unwrap_or_default();
    Ok(Arranged { sheets, marks, tiles: None })
}
