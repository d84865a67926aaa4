//! What every part of penwalk shares: sheets, geometry, motion, files, errors, and plotters' languages.

pub mod cancel;
pub mod files;
pub mod geom;
pub mod interpret;
pub mod limits;
pub mod monitor;
pub mod motion;
pub mod parallel;
pub mod problem;
pub mod sets;
pub mod sheet;
