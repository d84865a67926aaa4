//! What is done to the sheets of any source, once they are laid out: they are mirrored, moved,
//! cut down to a pen and a patch, spread over tiles and marked, in that order.
//!
//! No step looks at the ink to decide where something goes, so separate runs line up.

mod marks;
mod on_paper;
mod only_pen;
mod tiles;

pub(super) use marks::Marks;
pub use tiles::{Tile, Tiles};

use penwalk_core::geom::Transform;
use penwalk_core::problem::{Error, ErrorKind, Result, Warning, WarningKind, message};
use penwalk_core::sheet::Sheet;

use super::bounds::ink_bounds;
use super::frame::Frame;
use super::report::Reporter;
use super::{Area, Layout};
use tiles::TileGrid;

/// Sheets as they will lie on the machine.
pub(super) struct Arranged {
    pub(super) sheets: Vec<Sheet>,
    /// One for each sheet, if marks are wanted.
    pub(super) marks: Vec<Marks>,
    pub(super) tiles: Option<Tiles>,
}

/// `foreign_name` is that of a drawing that was not made for the frame.
pub(super) fn apply(
    mut sheets: Vec<Sheet>,
    title: &str,
    foreign_name: Option<&str>,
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
        .then(|| Marks::crosses(&sheets, page, layout.offset.unwrap_or_default(), profile, report))
        .transpose()?;
    let only_pen = layers.only_pen.as_ref();
    only_pen.map_or(Ok(()), |pen| pen.keep_in(&mut sheets, &layers.pens))?;
    if let Some(crop) = layout.crop {
        sheets = cropped(&sheets, crop)?;
    }
    let is_moved = layout.offset.is_some() || layout.tile.is_some() || layout.area.is_some();
    if let Some(name) = foreign_name.or(is_moved.then_some(title)) {
        let checked = on_paper::check(&sheets, name, layout).map_err(|it| blame_offset(it, layout));
        report.warn_all(report.allow_misplaced(checked)?.flatten());
    }
    if let Some(paper) = layout.tile {
        let grid = TileGrid::new(page, sheets.len(), paper, layout, profile)?;
        report.warn_all(tiles::idle_warning(page, paper));
        let (sheets, marks, tiles) = grid.spread(&sheets, title, layout.marks, report.cancel)?;
        return Ok(Arranged { sheets, marks, tiles: Some(tiles) });
    }
    if only_pen.is_some() || layout.crop.is_some() {
        report.warn_all(leave_out_blanks(&mut sheets));
    }
    let marks = crosses.map(|crosses| vec![crosses; sheets.len()]).unwrap_or_default();
    Ok(Arranged { sheets, marks, tiles: None })
}

fn cropped(sheets: &[Sheet], crop: Area) -> Result<Vec<Sheet>> {
    let patches = Vec::from_iter(sheets.iter().map(|sheet| sheet.cropped(crop.rect())));
    match ink_bounds(sheets) {
        Some(ink) if patches.iter().all(|patch| patch.layers.is_empty()) => {
            let remedy = format!(
                "the ink lies from {:.1} to {:.1} mm from the left edge, and from {:.1} to {:.1} mm from the top",
                ink.min.x, ink.max.x, ink.min.y, ink.max.y
            );
            let cause = message!("there is no ink inside [crop]");
            Err(Error::new(ErrorKind::NothingToDraw, cause).with_remedy(remedy))
        }
        _ => Ok(patches),
    }
}

/// Whoever loads the sheets again must be told which ones are wanted.
fn leave_out_blanks(sheets: &mut Vec<Sheet>) -> Option<Warning> {
    let inked = (1..).zip(&*sheets).filter(|(_, sheet)| !sheet.layers.is_empty());
    let inked = Vec::from_iter(inked.map(|(number, _): (usize, _)| number.to_string()));
    let cause = format!("of the {} pages, those with nothing to draw are left out", sheets.len());
    let remedy = format!("load only {}", inked.join(", "));
    // Blank sheets alone stay, since every later step needs a page.
    (1..sheets.len()).contains(&inked.len()).then(|| {
        sheets.retain(|sheet| !sheet.layers.is_empty());
        Warning::new(WarningKind::NotDrawn, cause).with_remedy(remedy)
    })
}

/// The usual remedy for ink beyond the reach is to fit it, which an offset undoes.
pub(super) fn blame_offset(error: Error, layout: &Layout) -> Error {
    match (error.kind(), layout.offset) {
        (ErrorKind::OutOfReach | ErrorKind::OffPaper, Some(_)) => error.with_remedy(message!(
            "give another [offset], or make room for it with [fit] and a wider [margin]"
        )),
        _ => error,
    }
}
