//! What penwalk draws by itself: doodles, photographs, fills and the sheets of Patterns.

pub mod fill;
pub mod patterns;
pub mod photo;
mod plane;
pub mod raster;
mod rng;
pub mod walker;
