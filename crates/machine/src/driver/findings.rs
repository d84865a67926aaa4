//! What a machine has said of itself, worded for the user.

use penwalk_core::problem::{Error, Message, Warning, WarningKind};

use super::Fault;

/// What was learned by only asking.
#[derive(Default)]
pub struct Inspection {
    pub identity: String,
    /// Short phrases, such as "idle".
    pub state: Vec<String>,
    /// Its own lines about its build and its settings.
    pub settings: Vec<String>,
    /// What stands in the way of a plot with the profile, or contradicts it.
    pub warnings: Vec<Warning>,
}

impl Inspection {
    pub(super) fn not_ready(fault: Fault) -> Self {
        Self { state: vec!["not ready".into()], warnings: vec![finding(fault)], ..Self::default() }
    }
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
