//! What penwalk draws by itself: doodles, photographs, tracings, fills and the sheets of Patterns.

mod axis;
pub mod fill;
mod path;
pub mod patterns;
pub mod photo;
mod plane;
pub mod raster;
mod rng;
pub mod trace;
pub mod walker;
