//! Bounds the work that a file's styles and references may take.

use std::cell::Cell;

use penwalk_core::limits::Limit;

/// Counts small steps of work, since rules, references and nesting multiply each other.
#[derive(Debug, Default)]
pub(super) struct StepCount(Cell<usize>);

impl StepCount {
    /// False once the limit is passed. The caller may then stop with any answer.
    pub(super) fn spend(&self, steps: usize) -> bool {
        self.0.set(self.0.get().saturating_add(steps));
        self.check().is_ok()
    }

    pub(super) fn check(&self) -> Result<(), Limit> {
        Limit::StyleSteps.check(self.0.get())
    }
}
