//! A picture as a flat list of painted figures, back to front, and the strokes that stand for it.
//!
//! A reader builds a [`Scene`] for each page. Paging, clipping, hiding and filling are done here.

mod average;
mod builder;
mod choice;
mod clip_edges;
mod document;
mod faces;
mod figures;
mod layers;
mod light;
mod notes;
mod pages;
mod picture;
mod pile;
mod placer;
mod shade;
mod silhouette;
mod stack;
mod stencil;
mod texts;
mod tone;
mod trace;

pub(crate) use average::{Tint, mean_of_gradient, mean_of_items};
pub(crate) use builder::SceneBuilder;
pub use choice::{Filling, USUAL_DEGREES};
pub use document::Document;
pub(crate) use figures::{Figures, Traits};
pub use picture::Item;
pub(crate) use picture::{Clip, Fill, Group, LineStyle, Scene};
pub(crate) use tone::is_white;
pub use trace::{Traced, Tracing};
