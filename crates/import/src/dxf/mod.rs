//! Reads DXF, as text or binary: the model, seen from above.
//!
//! 1. `tags` cuts the file into records, and `index` finds its tables, blocks and entities.
//! 2. `drafter` walks the entities, with `shapes`, `hatch` and `lettering` for their lines.
//! 3. `sheet` finds the result a page.

mod colors;
mod curves;
mod drafter;
mod hatch;
mod index;
mod inserts;
mod lettering;
mod markup;
mod shapes;
mod sheet;
mod tags;

use encoding_rs::Encoding;
use penwalk_core::problem::{Error, ErrorKind, Result, message};

use crate::ReadOptions;
use crate::scene::Document;
use drafter::Drafter;
use index::Index;
pub use sheet::{Sizing, Units};

pub(super) fn is_dxf(bytes: &[u8]) -> bool {
    tags::start(&without_mark(&bytes[..bytes.len().min(1 << 17)])).is_some()
}

/// An editor may have saved it as UTF-16.
fn without_mark(bytes: &[u8]) -> std::borrow::Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding.decode(bytes).0.into_owned().into_bytes().into(),
        None => bytes.into(),
    }
}

pub(super) fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Document> {
    options.pages.check(1)?;
    let bytes = without_mark(&bytes);
    let index = Index::of(&bytes)?;
    let (own, given) = (index.unit_mm(), options.units.map(Units::mm));
    let unit =
        own.or(given).or(options.sizing.scale.is_none().then_some(1.0)).ok_or_else(|| {
            Error::new(ErrorKind::BadDrawing, "it does not say which unit it is drawn in")
                .with_remedy(message!("add [units mm], or cm, m, in or ft; or add [fit]"))
        })?;
    // How fine a pattern may be depends on the size on paper, which a fit leaves to a trial.
    let scale = match options.sizing.scale {
        Some(scale) => scale * unit,
        None => options.sizing.fitting(Drafter::draw(&index, options, unit, 0.0)?.bounds),
    };
    let Drafter { scene, bounds, losses, fonts, .. } = Drafter::draw(&index, options, unit, scale)?;
    let (page, to_page, too_large) = options.sizing.place(bounds, unit, scale)?;
    let doubt = own.and_then(|own| options.sizing.doubt_about(own, given, bounds));
    let warnings =
        doubt.into_iter().chain(too_large).chain(losses.warnings()).chain(fonts.warnings());
    Ok(Document::new(vec![(0, scene.finish(page, &to_page))], warnings.collect()))
}
