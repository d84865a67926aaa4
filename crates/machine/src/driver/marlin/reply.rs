//! The lines that Marlin and Klipper send. Each function takes one in lower case.

use penwalk_core::problem::{Message, message};

use crate::driver::axes::Axes;

/// Noise from the restart may stand before it.
pub(super) fn is_boot_message(lower: &str) -> bool {
    lower.ends_with("start") && !lower.starts_with(['e', '/', '!'])
        || ["// klipper state: ready", "// klipper state: disconnect"]
            .iter()
            .any(|it| lower.ends_with(it))
}

/// Whether the firmware has stopped for good, or lost steps at a switch.
pub(super) fn is_alarm(lower: &str) -> bool {
    let signs = ["halted", "kill()", "printer stopped", "endstops hit", "shutdown"];
    !lower.contains("unknown command") && signs.iter().any(|sign| lower.contains(sign))
}

/// Whether the line says that a command was not carried out. An `ok` follows all the same.
pub(super) fn is_refusal(lower: &str) -> bool {
    // A damaged line is asked for again.
    let is_error = lower.starts_with("error:") && !lower.contains("last line");
    is_error
        || lower.starts_with("!!")
        || lower.contains("unknown command")
        || lower.starts_with("echo:home ") && lower.ends_with("first")
}

/// The line without the marks that only say what kind it is.
pub(super) fn own_words(line: &str) -> &str {
    let marks = ["echo:", "Error:", "!!", "//"];
    marks.iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line).trim()
}

/// `None` for a refusal that a damaged line could have caused.
pub(super) fn remedy(lower: &str) -> Option<Message> {
    let has = |sign| lower.contains(sign);
    let homes_z = lower.starts_with("echo:home ") && has("z");
    Some(if has("unknown command") && has("m280") {
        message!(
            "this firmware has no servo, so build it with NUM_SERVOS, or put the pen on Z and try [device ender3]"
        )
    } else if has("servo") {
        "give P the number of a servo that exists, in `gcode.pen_up` and `gcode.pen_down`".into()
    } else if homes_z || has("must home") {
        "take the pen out, home the printer with its own controls, raise Z and put the pen back"
            .into()
    } else if has("echo:home ") {
        "set `gcode.homing` to true in the profile, and penwalk homes X and Y".into()
    } else if has("out of range") {
        "correct the profile's `bed.reach`, or fit the pen so that Z need not go so low".into()
    } else if lower.starts_with("!!") && !has("malformed") && !has("unable to parse") {
        "see to that on the printer, and try again".into()
    } else {
        return None;
    })
}

/// The answer to `M114`.
pub(super) fn position_in(lower: &str) -> Option<Axes> {
    axes_in(
        Some(lower).filter(|line| !line.starts_with(['/', '!']) && !line.starts_with("echo"))?,
        ":",
    )
}

/// The first X, Y and Z, each written with `separator` before its number. Z may be missing.
pub(super) fn axes_in(lower: &str, separator: &str) -> Option<Axes> {
    let axis = |letter| value_in(lower, &format!("{letter}{separator}"));
    Some([axis('x')?, axis('y')?, axis('z').unwrap_or(0.0)])
}

pub(super) fn value_in(lower: &str, label: &str) -> Option<f64> {
    let number = |word: &str| word.strip_prefix(label)?.parse().ok();
    lower.split_whitespace().find_map(number).filter(|value: &f64| value.is_finite())
}
