//! Runs a G-code file, line by line, and reports what it does.

use penwalk_core::interpret::gcode::{
    Action, Block, Cleaner, Interpreter, Motion, Position, Rules, Word,
};
use penwalk_core::problem::Result;

use super::klipper::{Macros, origin_in};
use super::outputs::{self, FurtherAxes, PIN_CODES};
use super::pen_rule::{Channel, Signal};
use super::tally::Tally;
use super::text::numbered_lines;
use super::tracer::Tracer;
use super::variables::Variables;
use crate::refusal::bad_line;

/// Files round their numbers, so an arc may miss its end by more than a machine would allow.
const RULES: Rules = Rules { arc_tolerance_mm: 0.002, arc_slack_mm: 0.5, needs_feed: false };
const CORRECT_IT: &str = "correct it or export the file again";
const MAX_WORDS: usize = 32;
/// Without spaces and comments.
const LONGEST_LINE: usize = 1000;

/// M codes that change nothing in the picture: motors, messages, limits and waiting.
const HARMLESS: [f64; 18] = [
    17.0, 18.0, 82.0, 83.0, 84.0, 105.0, 110.0, 114.0, 115.0, 117.0, 118.0, 201.0, 203.0, 204.0,
    205.0, 211.0, 282.0, 400.0,
];

pub(super) enum GcodeEvent<'a> {
    /// `z_is_known` is false until the file has named a height.
    Move {
        from: Position,
        to: Position,
        is_rapid: bool,
        z_is_known: bool,
    },
    Set(Signal, Channel, f64),
    /// A tool's number, and the name that penwalk's own comment gives it.
    Pen(u32, Option<&'a [u8]>),
    /// The machine waits for a person, with this message.
    Stop(&'a [u8]),
}

/// What is known once a file has been run.
#[derive(Default)]
pub(super) struct ProgramRun {
    pub(super) unknown: Tally,
    pub(super) understood: usize,
    /// Whether it came to `M2` or `M30`.
    pub(super) has_ended: bool,
    pub(super) percent_signs: usize,
    /// The last line, if it has no line ending, and whether it is broken.
    pub(super) open_line: Option<(usize, bool)>,
    /// The line of the first move, if that only takes the carriage to a stated point.
    pub(super) lead_in: Option<usize>,
    pub(super) sets_power_in_moves: bool,
    has_named_a_place: bool,
    /// Whether a `T` has come since the last `M6`.
    has_named_a_tool: bool,
    variables: Variables,
    further_axes: FurtherAxes,
    modes: Interpreter,
    block: Block,
    code: Vec<u8>,
    actions: Vec<Action>,
    moves: u64,
    is_literal: bool,
    has_moved: bool,
    z_is_known: bool,
    spindle_is_used: bool,
    took_bare_m3: bool,
    /// Whether the file has an S for its spindle. In one that has none, `M3` is full on.
    speed_is_given: bool,
    /// Whether that was learned only after an `M3`, so that the run must be repeated.
    pub(super) speed_came_late: bool,
}

impl ProgramRun {
    /// `is_literal` takes an opening `G92` as a machine would, and not as the picture's zero.
    pub(super) fn new(speed_is_given: bool, is_literal: bool) -> Self {
        Self { speed_is_given, is_literal, ..Self::default() }
    }

    pub(super) fn run(
        mut self,
        bytes: &[u8],
        emit: &mut dyn FnMut(GcodeEvent, usize) -> Result<()>,
    ) -> Result<Self> {
        self.modes.stored[0] = -Position::from(origin_in(bytes));
        let mut macros = Macros::default();
        for (number, line) in numbered_lines(bytes) {
            if line.starts_with(b";") {
                macros.learn(line);
            } else if let Some(event) = macros.event(line) {
                self.understood += 1;
                emit(event, number)?;
                continue;
            }
            let outcome = self.read(line);
            if let [.., last] = *line
                && !b"\r\n".contains(&last)
                && !self.code.is_empty()
            {
                self.open_line = Some((number, outcome.is_err()));
            }
            match outcome {
                Ok(true) => self.execute(number, line, emit)?,
                Ok(false) if self.code.is_empty() => {}
                Ok(false) => self.unknown.add(&quote(line), number),
                Err(_) if self.open_line.is_some() => {}
                Err(cause) => {
                    return Err(bad_line(
                        number,
                        format!("{cause} in {}", quote(line)),
                        CORRECT_IT,
                    ));
                }
            }
            if let Some((pen, name)) = pen_comment(line) {
                emit(GcodeEvent::Pen(pen, Some(name)), number)?;
            }
        }
        Ok(self)
    }

    /// Whether the line is G-code. It is an error if it looks like a move and cannot be read.
    fn read(&mut self, line: &[u8]) -> Result<bool, String> {
        self.clean(line)?;
        let syntax = self.block.read(&self.code);
        let words = &self.block.words;
        let command = words.iter().find(|word| word.letter != b'N');
        let is_move = match command {
            // A stop with a time is a dwell to Marlin.
            Some(Word { letter: b'M', value: 0.0 | 1.0 })
                if matches!(words[..], [.., Word { letter: b'P' | b'S', .. }])
                    && syntax.is_ok()
                    && !self.block.has_any(b"XYZ") =>
            {
                self.code.clear();
                return Ok(false);
            }
            // These take text, or letters without numbers.
            Some(Word { letter: b'M', value })
                if *value < 2.0 && syntax.is_ok() && !self.block.has_any(b"ABCDEHOQUVW") =>
            {
                false
            }
            Some(Word { letter: b'M', value: 3.0 | 4.0 | 5.0 }) if self.code.ends_with(b"I") => {
                return Ok(true);
            }
            Some(Word { letter: b'M', value }) if HARMLESS.contains(value) || *value < 2.0 => {
                return Ok(self.keep_command());
            }
            Some(Word { letter: b'G', value: 28.0 }) if syntax.is_err() => {
                return Ok(self.keep_command());
            }
            Some(word) => b"GXYZ".contains(&word.letter),
            None => matches!(
                self.code[..],
                [b'G'] | [b'M'] | [b'X' | b'Y' | b'Z', b'#' | b'[' | b'-', ..]
            ),
        };
        let repeated = b"XYZ".iter().find(|&&axis| self.block.all(axis).nth(1).is_some());
        let fault = match (syntax, repeated) {
            _ if self.code.len() > LONGEST_LINE || words.len() > MAX_WORDS => {
                "there are too many words or digits".into()
            }
            (Err(_), _) if self.code.iter().any(|byte| b"#[".contains(byte)) => match self
                .is_literal
            {
                true => {
                    "variables and expressions are not sent, since the machine may not know them,"
                }
                false => "a variable is not set, or there is more than plain arithmetic,",
            }
            .into(),
            (Err(_), _) if self.code.contains(&b',') => {
                "a comma stands where G-code needs a point or a space".into()
            }
            (Err(error), _) => error.to_string(),
            _ if self.block.has_any(b"E") && has_exponent(line) => "G-code has no exponents".into(),
            (_, Some(&axis)) => format!("{} is given twice", char::from(axis)),
            _ => return Ok(!words.is_empty()),
        };
        if is_move { Err(fault) } else { Ok(false) }
    }

    /// Leaves the line's code without spaces, comments, checksum and variables.
    fn clean(&mut self, line: &[u8]) -> Result<(), &'static str> {
        let (mut cleaner, mut depth) = (Cleaner::default(), 0_i32);
        self.code.clear();
        for (index, &byte) in line.iter().enumerate() {
            // The digits that start a message, as in `M0 2nd pen`, are no part of the command.
            if matches!(line[index..], [b' ', b'0'..=b'9', ..])
                && matches!(&self.code[..], b"M0" | b"M00" | b"M1" | b"M01" | b"M117")
                && line[index..].iter().take(LONGEST_LINE).any(u8::is_ascii_alphabetic)
            {
                break;
            }
            let is_division = byte == b'/' && depth > 0 && cleaner == Cleaner::Code;
            match cleaner.keep(byte).or(is_division.then_some(byte)) {
                // The two bytes of a no-break space.
                None | Some(0xc2 | 0xa0) => {}
                // A star begins a checksum.
                Some(b'*') if depth == 0 => break,
                Some(_) if self.code.len() > LONGEST_LINE => break,
                Some(byte) => {
                    depth += i32::from(byte == b'[') - i32::from(byte == b']');
                    self.code.push(byte);
                }
            }
        }
        match self.code[..] {
            [b'O', b'0'..=b'9' | b'<', ..]
                if self.code.contains(&b'[') || self.code.ends_with(b"SUB") =>
            {
                return Err("loops and subroutines are not followed");
            }
            [b'%', ..] | [b'$', ..] | [b'O', b'0'..=b'9', ..] => {
                self.percent_signs += usize::from(self.code == b"%");
                self.code.clear();
            }
            _ if self.is_literal || !self.code.iter().any(|byte| b"#[".contains(byte)) => {}
            _ => match self.variables.resolve(&self.code) {
                Some(plain) => self.code = plain,
                // Going on would use the variable's old value.
                None if matches!(self.code[..], [b'#', b'0'..=b'9' | b'<', ..])
                    && self.code.contains(&b'=') =>
                {
                    return Err("a variable's value cannot be worked out");
                }
                None => {}
            },
        }
        Ok(())
    }

    /// Drops all but the command itself.
    fn keep_command(&mut self) -> bool {
        self.block.words.retain(|word| word.letter != b'N');
        self.block.words.truncate(1);
        true
    }

    fn execute(
        &mut self,
        line: usize,
        text: &[u8],
        emit: &mut dyn FnMut(GcodeEvent, usize) -> Result<()>,
    ) -> Result<()> {
        let mut from = self.modes.position;
        self.actions.clear();
        let is_spline = self.block.has(b'G', 5.0) || self.block.has(b'G', 5.1);
        let outcome = self.modes.run(&self.block, &RULES, &mut self.actions).and_then(|()| {
            if is_spline {
                self.modes.spline(&self.block, &RULES, &mut self.actions)
            } else {
                Ok(())
            }
        });
        match outcome {
            Ok(()) => self.understood += 1,
            Err(_) if self.block.has(b'G', 10.0) || self.block.has(b'G', 92.0) => {
                // A printer's retraction and its extruder's zero.
                self.unknown.add(&self.block.words[0].to_string(), line);
            }
            Err(error) => return Err(bad_line(line, error.to_string(), CORRECT_IT)),
        }
        if !self.is_literal && !self.has_moved && self.block.has(b'G', 92.0) {
            // Before the first move, this only says where the pen stands.
            self.modes.position -= std::mem::take(&mut self.modes.shift);
            let (to, z_is_known) = (self.modes.position.xy().extend(from.z), self.z_is_known);
            emit(GcodeEvent::Move { from, to, is_rapid: true, z_is_known }, line)?;
        }
        // Most lines are plain moves.
        if !self.block.words.iter().all(|it| matches!(it.letter, b'F' | b'G' | b'X'..=b'Z')) {
            let has_own_letters =
                is_spline || self.block.all(b'M').any(|code| PIN_CODES.contains(&code));
            let is_unknown =
                |word: &&Word| !has_own_letters && !b"FGIJKLMNPRSTXYZ".contains(&word.letter);
            for word in self.block.words.iter().filter(is_unknown) {
                self.unknown.add(&outputs::words_of(word.letter), line);
            }
            if let Some((channel, level)) = outputs::pin(&self.block) {
                emit(GcodeEvent::Set(Signal::Pin, channel, level), line)?;
            }
            for (channel, level) in self.further_axes.moves(&self.block, self.modes.is_relative) {
                emit(GcodeEvent::Set(Signal::Axis, channel, level), line)?;
            }
        }
        // To `M300`, P is a time.
        let channel =
            self.block.get(b'P').filter(|_| !self.block.has(b'M', 300.0)).unwrap_or(0.0) as Channel;
        let moves = self.actions.iter().any(|action| matches!(action, Action::Move { .. }));
        if moves {
            self.note_axes(line);
        }
        self.has_named_a_tool |=
            self.block.has_any(b"T") && self.block.all(b'M').all(|code| code == 6.0);
        if let Some(level) = self.spindle_level(moves) {
            emit(GcodeEvent::Set(Signal::Spindle, 0, level), line)?;
        }
        if let Some(tool) = self.block.get(b'T').filter(|_| !self.block.has_any(b"M")) {
            emit(GcodeEvent::Pen(tool as u32, None), line)?;
        }
        for &action in &self.actions {
            match action {
                Action::Move { to, feed } => {
                    self.has_moved |= to.xy() != from.xy();
                    let (from, z_is_known) = (std::mem::replace(&mut from, to), self.z_is_known);
                    emit(
                        GcodeEvent::Move { from, to, is_rapid: feed.is_none(), z_is_known },
                        line,
                    )?;
                }
                Action::Servo(angle) => emit(GcodeEvent::Set(Signal::Servo, channel, angle), line)?,
                Action::ChangeTool(tool) if std::mem::take(&mut self.has_named_a_tool) => {
                    emit(GcodeEvent::Pen(tool, None), line)?;
                }
                Action::Pause
                | Action::ChangeTool(_)
                | Action::Other(Word { letter: b'M', value: 25.0 | 226.0 | 600.0 | 601.0 }) => {
                    emit(GcodeEvent::Stop(message(text)), line)?;
                }
                Action::Other(Word { letter: b'M', value: code @ (106.0 | 107.0) }) => {
                    let level =
                        if code == 107.0 { 0.0 } else { self.block.get(b'S').unwrap_or(255.0) };
                    emit(GcodeEvent::Set(Signal::Fan, channel, level), line)?;
                }
                Action::End => self.has_ended = true,
                Action::Other(word) if word.letter == b'M' && HARMLESS.contains(&word.value) => {}
                Action::Other(Word { letter: b'G', value: 5.0 | 5.1 }) => {}
                Action::Other(Word { letter: b'M', value }) if PIN_CODES.contains(&value) => {}
                Action::Other(word) => self.unknown.add(&word.to_string(), line),
                _ => {}
            }
        }
        self.moves += self.actions.len() as u64;
        Tracer::check_effort(self.moves)
    }

    /// Learns from a move which places the file is sure of.
    fn note_axes(&mut self, line: usize) {
        let block = &self.block;
        let homes = block.all(b'G').any(|code| matches!(code, 28.0 | 30.0));
        if homes || block.has(b'G', 53.0) {
            // The machine's own Z is clear of the paper, wherever the file's zero is.
            self.z_is_known &= !block.has_any(b"Z") && block.has_any(b"XY");
        } else {
            self.z_is_known |= block.has_any(b"Z");
        }
        if !homes && block.has_any(b"XY") && !std::mem::replace(&mut self.has_named_a_place, true) {
            let is_straight = matches!(self.modes.motion, Motion::Rapid | Motion::Line);
            let names_both = block.has_any(b"X") && block.has_any(b"Y");
            self.lead_in = (is_straight && names_both && !self.modes.is_relative).then_some(line);
        }
    }

    /// The spindle's output, if this line may have changed it.
    fn spindle_level(&mut self, moves: bool) -> Option<f64> {
        let switches = self.block.all(b'M').any(|code| matches!(code, 3.0 | 4.0 | 5.0));
        let sets_speed = self.block.get(b'S') == Some(self.modes.spindle_speed);
        if sets_speed && moves && self.block.has_any(b"XY") {
            self.sets_power_in_moves = true;
            // Some lasers have no switch, and go by each move's power alone.
            self.modes.spindle_is_on |=
                !switches && !std::mem::replace(&mut self.spindle_is_used, true);
        }
        self.speed_came_late |= sets_speed && !self.speed_is_given && self.took_bare_m3;
        self.spindle_is_used |= switches;
        self.speed_is_given |= sets_speed;
        self.took_bare_m3 |= self.modes.spindle_is_on && !self.speed_is_given;
        let speed = if self.speed_is_given { self.modes.spindle_speed } else { 1.0 };
        (self.spindle_is_used && (switches || sets_speed)).then_some(if self.modes.spindle_is_on {
            speed
        } else {
            0.0
        })
    }
}

/// The words after a stop's command, as in `M0 Red pen` or `M0 (Red pen)`.
fn message(line: &[u8]) -> &[u8] {
    let is_code = |word: &[u8]| matches!(word, [] | [b'A'..=b'z', b'0'..=b'9' | b'-' | b'.', ..]);
    let pieces = line.split_inclusive(|byte| b" \t;(".contains(byte));
    let start: usize = pieces.take_while(|it| is_code(it) || it.len() == 1).map(<[u8]>::len).sum();
    let words = line[start..].trim_ascii();
    words.strip_suffix(b")").unwrap_or(words)
}

/// Reads penwalk's own `; pen 2: name`.
fn pen_comment(line: &[u8]) -> Option<(u32, &[u8])> {
    let (start, rest) = line.trim_ascii().split_at_checked(6)?;
    let colon = rest
        .iter()
        .position(|&byte| byte == b':')
        .filter(|_| start.eq_ignore_ascii_case(b"; pen "))?;
    Some((str::from_utf8(&rest[..colon]).ok()?.parse().ok()?, rest[colon + 1..].trim_ascii()))
}

/// Finds `1e-05`, which a machine would read as 1 and an E word.
fn has_exponent(line: &[u8]) -> bool {
    let code = line.split(|byte| b";(".contains(byte)).next().unwrap_or(line).trim_ascii();
    code.windows(3).any(|three| match three {
        [b'0'..=b'9', b'e', b'+' | b'-'] => true,
        [b'0'..=b'9', b'E' | b'e', _] => code.contains(&b' '),
        _ => false,
    })
}

fn quote(line: &[u8]) -> String {
    let line = line.trim_ascii();
    let more = if line.len() > 40 { "..." } else { "" };
    format!("\"{}{more}\"", String::from_utf8_lossy(&line[..line.len().min(40)]))
}
