//! Says what becomes of the codes in a file's layer names.

use std::cell::LazyCell;

use penwalk_core::problem::{Message, Warning, WarningKind, message};
use penwalk_core::sheet::pens::{self, SourceLayer};
use penwalk_core::sheet::{Layer, LayerName};
use penwalk_machine::device::Profile;

use crate::pipeline::report::Reporter;

/// Leaves out notes, unless layers are picked, and warns where a picked number may be mistaken.
pub(super) fn skipped_notes(
    layers: &[SourceLayer],
    picked: &[String],
    report: &Reporter,
) -> Vec<usize> {
    for wanted in picked {
        warn_of_mistaken_number(wanted, layers, report);
    }
    let notes = (0..layers.len()).filter(|&index| picked.is_empty() && layers[index].is_notes);
    let keys = LazyCell::new(|| pens::keys(layers));
    let warn = |&index: &usize| {
        let name = &layers[index].layer.name;
        let cause = format!("the layer {name:?} is left out, since its name starts with %");
        let remedy = message!("to draw it, ask for it with [layer {}]", keys[index]);
        report.warn(Warning::new(WarningKind::NotDrawn, cause).with_remedy(remedy));
    };
    notes.inspect(warn).collect()
}

/// To an AxiDraw's own software, a number means the layers whose names begin with it.
fn warn_of_mistaken_number(wanted: &str, layers: &[SourceLayer], report: &Reporter) {
    let names = || layers.iter().map(|source| source.layer.name.as_str());
    let Ok(number @ 1..) = wanted.trim().parse::<u32>() else { return };
    let by_place =
        names().nth(number as usize - 1).filter(|_| names().all(|name| name != wanted.trim()));
    let by_name = names()
        .find(|&name| LayerName::parse(name).number == Some(number) && Some(name) != by_place);
    if let Some((taken, other)) = by_place.zip(by_name) {
        let cause = message!(
            "[layer {}] means a layer's place in the file, so it takes \"{}\" and not \"{}\"",
            number,
            taken,
            other
        );
        let remedy = message!("to take that one, give [layer {}]", other);
        report.warn(Warning::new(WarningKind::LayerControl, cause).with_remedy(remedy));
    }
}

/// Takes away what the plotter cannot do, with a warning.
pub(super) fn suit_to_plotter(layer: &mut Layer, profile: Option<&Profile>, report: &Reporter) {
    let name = layer.name.clone();
    let warn = |what: Message| {
        report.warn(
            Warning::new(WarningKind::LayerControl, what).within(format!("the layer {name:?}")),
        );
    };
    if LayerName::parse(&name).has_bad_code {
        warn(
            "a code in its name is ignored; +S takes 1 to 110, +H 0 to 100, and +D milliseconds"
                .into(),
        );
    }
    let Some(profile) = profile else { return };
    if layer.control.wait_seconds > 0.0 && !profile.abilities().can_wait {
        layer.control.wait_seconds = 0.0;
        warn(format!("the {} cannot wait, so +D is ignored", profile.name).into());
    }
    if let Some(percent) = layer.control.pen_down {
        let refusal = match profile.abilities().has_heights_in_percent {
            true => profile.clone().set_pen_heights(None, Some(percent)).err(),
            false => Some(format!("the {} has no pen height in percent", profile.name)),
        };
        if let Some(reason) = refusal {
            layer.control.pen_down = None;
            warn(format!("{reason}, so +H is ignored").into());
        }
    }
    let taken = profile.model().at_speed(layer.speed).draw_speed;
    if layer.speed.is_some_and(|asked| asked > taken) {
        warn(format!("the {} draws no faster than {taken:.0} mm/s", profile.name).into());
    }
}
