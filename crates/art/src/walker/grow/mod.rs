//! Doodles that are grown, not walked: one closed, right-turning line that fills a shape or
//! follows a picture. No digits steer it, but it is as legal as any of Monro's.

mod anneal;
mod coverage;
mod fill;
mod grid;
mod grown;
mod halftone;
mod join;
mod loops;
mod mesh;
mod picture;
mod portrait;
pub mod shapes;
mod stencil;
mod tiles;
mod tone;
mod toning;

pub(crate) use fill::fill_quickly;
pub use fill::{corners_to_fill, fill};
pub(crate) use grid::BORDER;
pub use grown::Grown;
pub(crate) use halftone::Halftone;
pub use picture::Picture;
pub use portrait::portrait;
pub(crate) use tone::WIDE_REACH;
pub use toning::Toning;
