//! A picture as a flat list of painted figures, back to front, and the strokes that stand for it.
//!
//! A reader builds the [`Scene`]. Clipping, hiding and filling are done here, for any format.

mod choice;
mod faces;
mod figures;
mod layers;
mod notes;
mod picture;
mod pile;
mod placer;
mod shade;
mod silhouette;
mod stack;
mod stencil;
mod tone;
mod trace;

pub use choice::Filling;
pub use choice::USUAL_DEGREES;
pub use figures::{Figures, Traits};
pub use picture::{Clip, Fill, Item, Line, Scene};
pub use silhouette::silhouette;
pub use trace::{Traced, Tracing, trace};
