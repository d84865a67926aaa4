//! Reads a picture, and finds it a place on the page.

use penwalk_art::raster::Raster;
use penwalk_core::geom::{self, Rect};
use penwalk_core::problem::{Error, Result};
use penwalk_core::sheet::Page;

use super::Input;
use super::frame::Frame;

pub(super) const MARGIN_MM: f64 = 15.0;

pub(super) fn decode(file: &Input) -> Result<Raster> {
    Raster::decode(&file.read()?)
        .map_err(|error| error.within(format!("cannot use {}", file.name())))
}

/// The page, whichever way shows the picture larger, and the picture's place on it.
pub(super) fn place(part: Rect, keeps_page: bool, frame: &Frame) -> Result<(Page, Rect)> {
    let on = |page: Page| {
        let picture = geom::fit(part, frame.area(page, MARGIN_MM)?).outer_transformed_box(&part);
        Ok::<_, Error>((page, picture))
    };
    let given = on(frame.page())?;
    let may_turn = !keeps_page && !frame.layout.landscape;
    let turned = on(frame.page().turned()).ok().filter(|_| may_turn);
    Ok(turned.filter(|turned| turned.1.width() > 1.001 * given.1.width()).unwrap_or(given))
}
