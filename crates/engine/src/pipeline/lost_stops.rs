//! An HP-GL file has no way to wait for a person.

use std::collections::BTreeSet;

use penwalk_core::problem::{Warning, WarningKind, message};
use penwalk_core::sheet::{Layer, Sheet};
use penwalk_machine::device::Profile;

use super::Plotting;

/// For a file that is written for `profile`.
pub(super) fn warning(profile: &Profile, sheets: &[Sheet], plotting: &Plotting) -> Option<Warning> {
    let count = profile.pen.count;
    let layers = || sheets.iter().flat_map(|it| &it.layers).filter(|it| !it.strokes.is_empty());
    let pens = BTreeSet::from_iter(layers().map(|layer| layer.pen));
    let stalls = BTreeSet::from_iter(pens.iter().map(|pen| pen.saturating_sub(1) % count));
    let needs_ink = plotting
        .reinking()
        .filter(|it| it.well.is_none())
        .is_some_and(|it| layers().map(Layer::length).sum::<f64>() > it.load_mm);
    let (cause, remedy) = if stalls.len() < pens.len() {
        let cause = format!("another pen, so pens past {count} reuse the first ones");
        (cause, message!("plot with [port], or map the colors with [pens]"))
    } else if needs_ink || layers().skip(1).any(|layer| layer.control.stops) {
        ("ink or for a layer".into(), message!("plot with [port]"))
    } else {
        return None;
    };
    let cause = format!("an HP-GL file cannot stop for {cause}");
    Some(Warning::new(WarningKind::Pens, cause).with_remedy(remedy))
}
