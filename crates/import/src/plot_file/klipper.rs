//! Klipper's commands with names, and the comments in which penwalk explains its own files for it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use penwalk_core::interpret::gcode::{Extended, in_capitals};

use super::pen_rule::Signal;
use super::program::GcodeEvent;
use super::text::numbered_lines;

const OWN_COMMENT: &[u8] = b"; penwalk ";
/// The header is shorter than this.
const HEADER_LINES: usize = 8;

/// The commands that a file has said to lower and to raise its pen.
#[derive(Default)]
pub(super) struct Macros([Option<String>; 2]);

impl Macros {
    pub(super) fn learn(&mut self, line: &[u8]) {
        for (way, command) in ["down", "up"].into_iter().zip(&mut self.0) {
            *command = own_comment(line, way).map(in_capitals).or(command.take());
        }
    }

    /// What `line` does, if it is a command with a name that means something for the pen.
    pub(super) fn event(&self, line: &[u8]) -> Option<GcodeEvent<'static>> {
        let command = extended_in(line)?;
        let is = |way: usize, verbs: &[&str]| match &self.0[way] {
            Some(own) => *own == command.to_string(),
            None => is_pen_macro(&command, verbs),
        };
        let set = |signal, part, level| {
            // The same on every run, and only ever compared.
            let channel = BuildHasherDefault::<DefaultHasher>::new().hash_one(command.get(part));
            Some(GcodeEvent::Set(signal, channel, level))
        };
        if is(0, &["DOWN", "LOWER", "DROP"]) {
            Some(GcodeEvent::Set(Signal::Macro, 0, 1.0))
        } else if is(1, &["UP", "RAISE", "LIFT"]) {
            Some(GcodeEvent::Set(Signal::Macro, 0, 0.0))
        } else if command.is("PAUSE") {
            Some(GcodeEvent::Stop(b""))
        } else if command.is("SET_PIN") {
            set(Signal::Pin, "PIN", command.number("VALUE")?)
        } else if command.is("SET_FAN_SPEED") {
            set(Signal::Pin, "FAN", command.number("SPEED")?)
        } else if command.is("MANUAL_STEPPER") {
            set(Signal::Axis, "STEPPER", command.number("MOVE")?)
        } else {
            set(Signal::Servo, "SERVO", command.servo_position()?)
        }
    }
}

/// Such as `PEN_UP`, `_PENUP` or `LIFT_PEN`.
fn is_pen_macro(command: &Extended, verbs: &[&str]) -> bool {
    let name = command.name().to_ascii_uppercase().replace('_', "");
    let verb =
        ["PEN", "TOOL"].iter().find_map(|it| name.strip_prefix(it).or(name.strip_suffix(it)));
    verb.is_some_and(|verb| verbs.contains(&verb))
}

/// The command with a name that a line of a file holds.
pub fn extended_in(line: &[u8]) -> Option<Extended<'_>> {
    // Most lines are told by their second byte.
    line.trim_ascii_start().get(1).filter(|byte| byte.is_ascii_alphabetic() || **byte == b'_')?;
    Extended::parse(str::from_utf8(line.split(|&byte| byte == b';').next()?).ok()?)
}

/// Where the drawing's zero lies in a file that penwalk wrote in a printer's own coordinates.
pub fn origin_in(bytes: &[u8]) -> [f64; 3] {
    let origin = numbered_lines(bytes).take(HEADER_LINES).find_map(|(_, line)| {
        let number = |word: &str| word.parse().ok().filter(|mm: &f64| mm.abs() < 1e5);
        let numbers = own_comment(line, "origin")?.split_whitespace().map(number);
        numbers.collect::<Option<Vec<f64>>>()?.try_into().ok()
    });
    origin.unwrap_or_default()
}

fn own_comment<'a>(line: &'a [u8], topic: &str) -> Option<&'a str> {
    let (start, rest) = line.trim_ascii().split_at_checked(OWN_COMMENT.len())?;
    let rest =
        str::from_utf8(Some(rest).filter(|_| start.eq_ignore_ascii_case(OWN_COMMENT))?).ok()?;
    let (word, rest) = rest.split_once(' ')?;
    word.eq_ignore_ascii_case(topic).then_some(rest)
}
