//! The steps for a drawing that was made elsewhere, by a file or a program: it is put on the paper,
//! and then shared out among pens, so that layers that are plotted in separate runs line up.

mod codes;
pub(super) mod painted;
pub(super) mod pens;
pub(super) mod placing;
mod shrinking;

pub use pens::{LayerInfo, PenShare};

use penwalk_core::sheet::Page;
use penwalk_core::sheet::pens::SourceLayer;

/// All the layers of all its pages.
pub(super) struct Layered {
    /// What a message calls it.
    pub(super) noun: &'static str,
    pub(super) page: Page,
    /// How many times larger the strokes already are than on that page.
    pub(super) scale: f64,
    pub(super) layers: Vec<SourceLayer>,
    /// Whether it says itself which pen draws each layer.
    pub(super) names_pens: bool,
}
