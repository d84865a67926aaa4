//! Refuses a job that is too large, before any of its steps is made.

use penwalk_core::problem::{Result, message};
use penwalk_core::sheet::{Bulk, Sheet, Stroke};

use super::Reinking;
use super::stops::DOT_MM;

/// `sheets` are all that are plotted, with a sheet once more for each copy of it.
pub(super) fn check<'a>(
    sheets: impl Iterator<Item = &'a Sheet> + Clone,
    reinking: Option<Reinking>,
) -> Result<()> {
    let (mut bulk, mut is_copy) = (Bulk::default(), false);
    let first = sheets.clone().next();
    for (index, sheet) in sheets.clone().enumerate() {
        is_copy |= index > 0 && first.is_some_and(|first| std::ptr::eq(first, sheet));
        bulk = bulk + Bulk::of_sheet(sheet);
        match is_copy {
            true => bulk.check(message!("the [copies]"), message!("give fewer [copies]"))?,
            false => bulk.check_drawing()?,
        }
    }
    let Some(Reinking { load_mm, .. }) = reinking else { return Ok(()) };
    let ink_mm = |stroke: &Stroke| stroke.length().max(DOT_MM);
    let loads = sheets.flat_map(Sheet::strokes).map(ink_mm).sum::<f64>() / load_mm;
    // Each load cuts a stroke, and is a step itself.
    let refills = Bulk::of_cuts(loads as usize) + Bulk { points: 0, strokes: loads as usize };
    let remedy = match is_copy {
        true => message!("give a longer [reink], or fewer [copies]"),
        false => message!("give a longer [reink]"),
    };
    (bulk + refills).check(message!("cut up by [reink], the lines"), remedy)
}
