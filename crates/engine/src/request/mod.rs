//! What is wanted, as plain data. Each setting is declared on its field.

mod by_layer;
mod chart;
mod device;
mod doodle;
mod input;
mod layers;
mod layout;
mod only_pen;
mod optimizing;
mod outputs;
mod patterns;
mod photo;
mod places;
mod reading;
mod refusals;
mod resume;
mod whole;

pub use by_layer::*;
pub use chart::*;
pub use device::*;
pub use doodle::*;
pub use input::*;
pub use layers::*;
pub use layout::*;
pub use only_pen::*;
pub use optimizing::*;
pub use outputs::*;
pub use patterns::*;
pub use photo::*;
pub use places::*;
pub use reading::*;
pub(crate) use refusals::*;
pub use resume::*;
pub use whole::*;
