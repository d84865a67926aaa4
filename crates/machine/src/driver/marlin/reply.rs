//! The lines that Marlin and Klipper send. Each function takes one in lower case.

use penwalk_core::problem::{Error, ErrorKind, Message, message};

use crate::device::{Firmware, Gcode};
use crate::driver::Fault;
use crate::driver::axes::Axes;

pub(super) fn is_ok(lower: &str) -> bool {
    lower == "ok" || lower.starts_with("ok ")
}

/// Noise from the restart may stand before it. Klipper's "ready" also answers anyone's `STATUS`.
pub(super) fn is_boot_message(lower: &str) -> bool {
    lower.ends_with("start") && !lower.starts_with(['e', '/', '!']) && !lower.contains("file")
        || lower.ends_with("// klipper state: disconnect")
}

/// Whether Marlin has stopped for good, or lost steps at a switch.
pub(super) fn is_alarm(lower: &str) -> bool {
    let signs = ["halted", "kill()", "printer stopped", "endstops hit"];
    let is_quoted = ["unknown command", "file", "//"].iter().any(|sign| lower.contains(sign));
    !is_quoted && signs.iter().any(|sign| lower.contains(sign))
}

/// Klipper says this with each command that it refuses after a shutdown, or before it has started.
pub(super) fn is_not_ready(lower: &str) -> bool {
    let state = lower.strip_prefix("// printer is ").unwrap_or_default();
    ["shutdown", "halted", "not ready"].iter().any(|it| state.starts_with(it))
}

pub(super) fn klipper_is_down(words: &str) -> Fault {
    Fault::Displaced(
        Error::new(ErrorKind::Halted, format!("Klipper is not ready: it says \"{words}\""))
            .with_remedy("see to the cause that its web page shows, and give it FIRMWARE_RESTART"),
    )
}

/// Klipper is reached through no cable, and says nothing while it works.
pub(super) fn silent_klipper() -> Fault {
    let cause = "Klipper does not answer, as happens while it is busy with another client's wait or long command";
    Fault::Other(Error::new(ErrorKind::NoAnswer, cause).with_remedy(message!(
        "let that end; [port] must be klippy's own, often ~/printer_data/comms/klippy.serial, and not the printer's USB port"
    )))
}

/// Whether it is a report of the heaters that answers no command of ours.
pub(in crate::driver) fn is_heat_report(lower: &str) -> bool {
    heaters(lower).next().is_some() && !is_ok(lower)
}

/// The letter and the target of each heater, as in `t0:25.0 /200.0`.
fn heaters(lower: &str) -> impl Iterator<Item = (char, Option<f64>)> {
    let is_report = !lower.starts_with(['/', '!', 'e']) && position_in(lower).is_none();
    let words = Vec::from_iter(lower.split_whitespace().filter(|_| is_report));
    (0..words.len()).filter_map(move |index| {
        let (name, value) = words[index].split_once(':')?;
        let letter = name.trim_end_matches(|c: char| c.is_ascii_digit()).parse().ok()?;
        let is_heater = "tb".contains(letter) && value.starts_with(|c: char| c.is_ascii_digit());
        let next = || words.get(index + 1)?.strip_prefix('/');
        let target = value.split_once('/').map(|it| it.1).or_else(next);
        is_heater.then(|| (letter, target.and_then(|it| it.parse().ok())))
    })
}

/// The greatest temperature to which a nozzle is being heated.
pub(super) fn nozzle_target(lower: &str) -> Option<f64> {
    heaters(lower).filter(|it| it.0 == 't').filter_map(|it| it.1).reduce(f64::max)
}

/// Whether Marlin waits for a heater, and takes no command until then.
pub(super) fn awaits_heat(lower: &str) -> bool {
    is_heat_report(lower) && lower.contains(" w:")
}

/// Marlin can be told to send these by the clock, so they are no sign that a line has reached it.
pub(super) fn is_routine(lower: &str) -> bool {
    is_heat_report(lower) && !awaits_heat(lower)
        || position_in(lower).is_some()
        || lower.contains("sd printing")
}

pub(super) fn shows_work(lower: &str) -> bool {
    is_heat_report(lower) || lower.contains("busy:")
}

/// Whether a file is open and not at its end, if this answers `M27` or `M27 C`.
pub(super) fn has_open_file(lower: &str) -> Option<bool> {
    if let Some(name) = lower.strip_prefix("current file:") {
        return Some(!["", "(no file)"].contains(&name.trim()));
    }
    let Some((_, bytes)) = lower.split_once(" printing byte ") else {
        return lower.contains("not sd printing").then_some(false);
    };
    let (done, size) = bytes.split_once('/')?;
    Some(done.trim().parse::<u64>().ok()? < size.trim().parse().ok()?)
}

/// Whether a command does no more when it is carried out twice, given absolute coordinates.
pub(super) fn is_repeatable(command: &str) -> bool {
    let name = command.split(' ').next().unwrap_or_default();
    ["G0", "G1", "G4", "G21", "G90", "M114", "M400", "SET_SERVO"].contains(&name)
}

/// Marlin also complains of what its menu, its files and its other ports ask for.
pub(super) fn may_be_about(lower: &str, command: &str) -> bool {
    let name = |text: &str| text.split([' ', '"', '*']).next().map(str::to_ascii_lowercase);
    match lower.split_once("unknown command:") {
        Some((_, quoted)) => {
            let quoted = quoted.trim_start_matches([' ', '"']);
            // Some versions quote the line's number too, and some quote nothing.
            quoted.starts_with('n') || quoted.is_empty() || name(quoted) == name(command)
        }
        None => !lower.starts_with("echo:home ") || !command.starts_with('M'),
    }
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
pub(super) fn remedy(lower: &str, gcode: &Gcode) -> Option<Message> {
    let has = |sign| lower.contains(sign);
    let wants_homing = has("echo:home ") || has("must home");
    let homes_z = lower.starts_with("echo:home ") && has("z");
    let is_klipper = lower.starts_with("//") || gcode.firmware == Firmware::Klipper;
    Some(if is_klipper && (has("unknown command") && has("m280") || has("servo")) {
        message!(
            "give printer.cfg a servo named pen and use [device klipper-servo], or put your servo's name in `gcode.pen_up` and `gcode.pen_down`"
        )
    } else if has("unknown command") && is_klipper && (has("_") || gcode.has_extended_pen()) {
        "define that macro in printer.cfg, or correct the profile's commands".into()
    } else if has("unknown command") && has("m280") {
        message!(
            "this firmware has no servo, so build it with NUM_SERVOS, or put the pen on Z and try [device ender3]"
        )
    } else if has("servo") {
        "give P the number of a servo that exists, in `gcode.pen_up` and `gcode.pen_down`".into()
    } else if homes_z || has("must home") && gcode.pen_is_on_an_axis() {
        "take the pen out, home the printer with its own controls, raise Z and put the pen back"
            .into()
    } else if wants_homing && gcode.homing {
        message!("try again, and penwalk homes X and Y unless [at_origin] is given")
    } else if wants_homing {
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
