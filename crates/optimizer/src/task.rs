//! All that steers the work on one layer.

use penwalk_core::motion::Model;
use penwalk_core::sheet::Bulk;

use super::options::Options;
use super::tuning::Tuning;

/// Is told from any thread how far some work is, from 0 to 1.
pub(super) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

#[derive(Clone)]
pub(super) struct Task {
    pub(super) options: Options,
    pub(super) model: Model,
    pub(super) tuning: Tuning,
    /// That of all layers, which stay in memory meanwhile.
    pub(super) drawing: Bulk,
    /// How far simplifying may take a line from the input.
    pub(super) tolerance_mm: f64,
}
