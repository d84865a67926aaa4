//! A drawing from a file: read, put on the paper, and shared out among pens.

mod artwork;
mod by_layer;
mod control;
mod layers;
mod layout;
mod page;
mod read;
mod settings;
mod shrinking;

pub use artwork::FileDetails;
pub use by_layer::ByLayer;
pub use layers::{LayerInfo, PenShare};
pub use settings::{Layers, Reading};

use penwalk_core::problem::Error;

use super::work::{Draft, Work};
use super::{Details, Input};
use artwork::Artwork;

pub(super) fn draft(input: &Input, work: &Work) -> Result<Draft, Error> {
    let artwork = arranged(input, work)?;
    let details = Details::File(artwork.details.clone());
    let sheets = layers::choose(artwork, work)?;
    Ok(Draft { details, ..Draft::new(input.title(), sheets) })
}

pub(super) fn layers(input: &Input, work: &Work) -> Result<Vec<LayerInfo>, Error> {
    layers::list(arranged(input, work)?, work)
}

/// It is laid out before layers are picked, so that those plotted in separate runs line up.
fn arranged(input: &Input, work: &Work) -> Result<Artwork, Error> {
    let mut artwork = read::read(input, work)?;
    work.cancel.check()?;
    layout::arrange(&mut artwork, work)?;
    Ok(artwork)
}
