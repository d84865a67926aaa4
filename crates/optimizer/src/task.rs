//! All that steers the work on one layer.

use penwalk_core::motion::Model;

use super::options::Options;
use super::tuning::Tuning;

/// Is told from any thread how far some work is, from 0 to 1.
pub(super) type Progress<'a> = &'a (dyn Fn(f64) + Sync);

#[derive(Clone)]
pub(super) struct Task {
    pub(super) options: Options,
    pub(super) model: Model,
    pub(super) tuning: Tuning,
    /// How far simplifying may take a line from the input.
    pub(super) tolerance_mm: f64,
}
