//! What penwalk draws by itself: doodles, photographs, fills and the sheets of Patterns.

pub mod fill;
pub mod patterns;
pub mod photo;
pub mod raster;
pub mod walker;
