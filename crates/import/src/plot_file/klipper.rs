//! Klipper's commands with names, and the comments in which penwalk explains its own files for it.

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
        let is = |way: usize, usual: [&str; 2]| match &self.0[way] {
            Some(own) => *own == command.to_string(),
            None => usual.iter().any(|name| command.is(name)),
        };
        Some(if is(0, ["PEN_DOWN", "PENDOWN"]) {
            GcodeEvent::Set(Signal::Macro, 1.0)
        } else if is(1, ["PEN_UP", "PENUP"]) {
            GcodeEvent::Set(Signal::Macro, 0.0)
        } else if command.is("PAUSE") {
            GcodeEvent::Stop(b"")
        } else {
            GcodeEvent::Set(Signal::Servo, command.servo_position()?)
        })
    }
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
