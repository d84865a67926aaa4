//! Remedies for misplaced ink that do not contradict the layout which was asked for.

use penwalk_core::problem::{Error, Message, message};

use crate::pipeline::Layout;

pub(super) fn fitting(layout: &Layout) -> Message {
    instead_of_scale(message!("[fit]"), layout)
}

pub(super) fn instead_of_scale(setting: Message, layout: &Layout) -> Message {
    match layout.scale {
        Some(_) => setting.then(message!(" in place of [scale]")),
        None => setting,
    }
}

/// The usual remedy for ink off the paper or beyond the reach is to fit it. An offset undoes that,
/// an area overrules it, and a scale excludes it.
pub(in crate::pipeline) fn blame_layout(error: Error, layout: &Layout) -> Error {
    let Some(usual) = error.remedy().filter(|remedy| remedy.mentions("fit")) else { return error };
    let remedy = match (layout.offset, layout.area, layout.scale) {
        (Some(_), Some(_), _) => message!("give another [offset] or [area]"),
        (Some(_), None, _) => message!("give another [offset], or make room for it with ")
            .then(fitting(layout))
            .then(message!(" and a wider [margin]")),
        (None, Some(_), _) => message!("give another [area], or leave it out"),
        (None, None, Some(_)) if usual.mentions("rotate") => {
            let degrees = (layout.rotate.unwrap_or(0.0) + 90.0).rem_euclid(360.0);
            message!("add [rotate {}] [center], or give a smaller [scale]", degrees)
        }
        (None, None, Some(_)) if usual.mentions("center") && !layout.center => {
            message!("add [center], or give a smaller [scale]")
        }
        (None, None, Some(_)) => message!("give a smaller [scale], or [fit] in its place"),
        (None, None, None) => return error,
    };
    error.with_remedy(remedy)
}
