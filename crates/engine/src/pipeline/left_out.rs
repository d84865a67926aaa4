//! Whoever loads the same sheets again, for another pen or layer, must be told which are wanted.

use penwalk_core::problem::{Warning, WarningKind};

/// `kept` are the numbers or labels of those that still have ink, out of `all`.
pub(super) fn warning(all: usize, kept: impl Iterator<Item = impl ToString>) -> Option<Warning> {
    let kept = Vec::from_iter(kept.map(|label| label.to_string()));
    let cause = format!("of the {all} pages, those with nothing to draw are left out");
    let remedy = format!("load only {}", kept.join(", "));
    let warning = Warning::new(WarningKind::NotDrawn, cause).with_remedy(remedy);
    (1..all).contains(&kept.len()).then_some(warning)
}
