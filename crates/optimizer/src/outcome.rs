//! What optimizing did to the ink, and what more it could do.

/// The gap for which `Outcome::bridging_would_save` is worked out.
pub const SUGGESTED_BRIDGE_MM: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    /// Lines that are left out because others cover them.
    pub removed_mm: f64,
    /// Lines that are drawn more often than in the input.
    pub retraced_mm: f64,
    /// Gaps that are drawn across.
    pub bridged_mm: f64,
    /// An estimate in seconds, and zero if retracing is on.
    pub retracing_would_save: f64,
    /// The same for bridging gaps of `SUGGESTED_BRIDGE_MM`.
    pub bridging_would_save: f64,
}

impl std::ops::AddAssign for Outcome {
    fn add_assign(&mut self, other: Self) {
        self.removed_mm += other.removed_mm;
        self.retraced_mm += other.retraced_mm;
        self.bridged_mm += other.bridged_mm;
        self.retracing_would_save += other.retracing_would_save;
        self.bridging_would_save += other.bridging_would_save;
    }
}
