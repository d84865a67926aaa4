//! What a machine has said of itself, worded for the user.

use penwalk_core::problem::{Error, Message, Warning, WarningKind};

use super::Fault;

/// What was learned by only asking.
#[derive(Default)]
pub(super) struct Inspection {
    pub(super) identity: String,
    /// Short phrases, such as "idle".
    pub(super) state: Vec<String>,
    pub(super) warnings: Vec<Warning>,
}

/// Something in the controller's settings or state that contradicts the profile.
pub fn warning(cause: impl Into<Message>, remedy: impl Into<Message>) -> Warning {
    Warning::new(WarningKind::Controller, cause).with_remedy(remedy)
}

/// What would stop a plot is only a finding here.
pub(super) fn finding(fault: Fault) -> Warning {
    let error = Error::from(fault);
    let warning = Warning::new(WarningKind::Controller, error.cause().clone());
    error.remedy().cloned().into_iter().fold(warning, Warning::with_remedy)
}

/// How a controller's own count is put to the user.
pub(super) fn counted_at([x, y]: [f64; 2]) -> String {
    format!("counts X {:.1}, Y {:.1}", x + 0.0, y + 0.0)
}

/// A firmware's own words, fit to be shown.
pub(super) fn printable(words: &str) -> String {
    words.trim().chars().filter(|c| !c.is_control()).take(200).collect()
}
