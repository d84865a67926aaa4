//! Reads HP-GL as a plotter with endless paper would.

use penwalk_core::files;
use penwalk_core::geom::{Rect, point};
use penwalk_core::interpret::hpgl::{
    Action, Dialect, ESC, EscapeFilter, Filtered, HpglError, Interpreter, Lexer, Mnemonic,
    PaperLimits, STRAY, Token,
};
use penwalk_core::problem::{Result, Warning, WarningKind};
use penwalk_core::sheet::{Color, font};

use super::printer::wrapping;
use super::tally::Tally;
use super::text::LineCounter;
use super::traced::{PlotFile, cut_short, ends_with_pen_down};
use super::tracer::Tracer;
use super::{PlotOptions, glyph};
use crate::refusal::{RIGHT_FILE, bad_drawing, too_large};

/// Files that scale or rotate without setting P1 and P2 are read as an HP 7475A would on A4.
const SHEET: PaperLimits = PaperLimits {
    limits: Rect::new(point(0.0, 0.0), point(11_040.0, 7721.0)),
    scaling_points: Rect::new(point(603.0, 521.0), point(10_603.0, 7721.0)),
};

/// And as it would on A3, once they have asked for its larger paper.
const LARGE_SHEET: PaperLimits = PaperLimits {
    limits: Rect::new(point(0.0, 0.0), point(16_158.0, 11_040.0)),
    scaling_points: Rect::new(point(170.0, 602.0), point(15_370.0, 10_602.0)),
};

/// A file that has this many more faults than good instructions is not read to its end.
const HOPELESS: usize = 100_000;

const NOT_HPGL: &str = "it is not HP-GL: little of it can be read as plotter instructions";

struct HpglReader {
    interpreter: Interpreter,
    tracer: Tracer,
    units_per_mm: f64,
    unknown: Tally,
    faulty: Tally,
    instructions: usize,
    /// The instruction that has not ended yet.
    open: Option<Mnemonic>,
    label: Vec<u8>,
    missing: Vec<char>,
    /// Whether any instruction had a number or a label, as words of prose do not.
    has_substance: bool,
    has_chosen_a_pen: bool,
    holder_is_empty: bool,
    /// The first line with text or a picture in PCL.
    printed_at: Option<usize>,
}

pub(super) fn trace(bytes: &[u8], options: &PlotOptions, tracer: Tracer) -> Result<PlotFile> {
    let dialect = Dialect { sheet: SHEET, is_machine: false, largest_number: 1e12, font: glyph };
    let mut reader = HpglReader {
        interpreter: Interpreter::new(dialect),
        tracer,
        units_per_mm: options.hpgl_units_per_mm,
        unknown: Tally::default(),
        faulty: Tally::default(),
        instructions: 0,
        open: None,
        label: Vec::new(),
        missing: Vec::new(),
        has_substance: false,
        has_chosen_a_pen: false,
        holder_is_empty: false,
        printed_at: None,
    };
    let (mut filter, mut lexer, mut lines) =
        (EscapeFilter::default(), Lexer::default(), LineCounter::default());
    let (mut tokens, mut skip_until) = (Vec::new(), 0);
    for (offset, &byte) in bytes.iter().enumerate() {
        let line = lines.push(byte);
        if offset < skip_until {
            continue;
        }
        let mut ends_page = false;
        if matches!(byte, ESC | b'@') && !lexer.is_in_text() {
            let skipped = wrapping(&bytes[offset..]);
            (skip_until, ends_page) = (offset + skipped.length, skipped.ends_page);
            reader.printed_at = reader.printed_at.or(skipped.prints.then_some(line));
        }
        // What is skipped still ends an instruction.
        if let Filtered::Data(byte) = filter.push(if offset < skip_until { b';' } else { byte }) {
            lexer.push(byte, &mut |token| tokens.push(token));
        }
        tokens.drain(..).try_for_each(|token| reader.take(token, line, offset))?;
        if ends_page {
            reader.tracer.next_page()?;
        }
    }
    let is_cut = match reader.open {
        Some(name) if lexer.is_in_text() => matches!(&name, b"LB" | b"PE"),
        Some(name) => ends_abruptly(name, bytes, reader.tracer.is_down()),
        None => false,
    };
    lexer.finish(&mut |token| tokens.push(token));
    let is_cut = is_cut || tokens == [Token::Stray];
    let line = lines.push(b';');
    tokens.into_iter().try_for_each(|token| reader.take(token, line, bytes.len()))?;
    reader.finish(is_cut.then_some(line))
}

/// Whether the last instruction, which has no terminator, may have had more to it.
fn ends_abruptly(name: Mnemonic, bytes: &[u8], is_down: bool) -> bool {
    match bytes.trim_ascii_end() {
        [.., b',' | b'-'] => true,
        _ if bytes.ends_with(b"\n") || bytes.ends_with(b"\r") => false,
        _ if is_down => true,
        // The usual ways to end a plot.
        [.., b'0', b',', b'0'] | [.., b'A'..=b'z'] => false,
        _ => !matches!(&name, b"SP" | b"PG"),
    }
}

impl HpglReader {
    fn take(&mut self, token: Token, line: usize, offset: usize) -> Result<()> {
        match token {
            Token::Begin(name) => {
                (self.open, self.tracer.line) = (Some(name), line);
                self.instructions += 1;
            }
            Token::Stray => self.tracer.line = line,
            Token::Character(byte) if self.open == Some(*b"LB") => self.label.push(byte),
            Token::End => {
                self.open = None;
                self.check_label();
            }
            Token::Character(_) => {}
            Token::Number(_) | Token::Terminator(_) => self.has_substance = true,
        }
        self.tracer.offset = offset;
        self.interpreter.take(token);
        let Self { interpreter, tracer, unknown, faulty, .. } = self;
        let mut sheet = None;
        for action in interpreter.actions() {
            match action {
                Action::Lower => tracer.set_down(!self.holder_is_empty)?,
                Action::Lift => tracer.set_down(false)?,
                Action::Move(to) => tracer.go(to.cast_unit() / self.units_per_mm)?,
                // Some files for cutters choose pen 0 and no other.
                Action::Select(0) => self.holder_is_empty = self.has_chosen_a_pen,
                Action::Select(pen) => {
                    (self.has_chosen_a_pen, self.holder_is_empty) = (true, false);
                    tracer.select(pen)?;
                }
                Action::Initialize => self.holder_is_empty = false,
                Action::PaperSize(size) => {
                    sheet = Some(if size < 4.0 { LARGE_SHEET } else { SHEET })
                }
                Action::NextPage => tracer.next_page()?,
                Action::PenColor(pen @ 0..256, color) => tracer.recolor(pen, color.map(Color))?,
                Action::Error(STRAY, _) => unknown.add("stray characters", tracer.line),
                Action::Error(name, error) => {
                    let name = String::from_utf8_lossy(&name);
                    match error {
                        HpglError::Unknown => unknown.add(&name, tracer.line),
                        HpglError::ParameterCount | HpglError::Range => {
                            faulty.add(&name, tracer.line)
                        }
                        HpglError::TooMuch => {
                            let cause = format!(
                                "line {}: one {name} instruction is over the limit of 65,536 parameters \
                             or characters, or of 2 million dashes or lines",
                                tracer.line
                            );
                            return Err(too_large(cause, 65_536, "check its sizes"));
                        }
                    }
                }
                _ => {}
            }
        }
        if let Some(sheet) = sheet {
            interpreter.change_sheet(sheet);
        }
        if self.unknown.total > self.instructions / 2 + HOPELESS {
            return Err(bad_drawing(NOT_HPGL, RIGHT_FILE));
        }
        Tracer::check_effort(self.interpreter.effort())
    }

    fn check_label(&mut self) {
        if !self.label.is_ascii() && self.missing.len() < 100 {
            let (text, _) = files::decode(&self.label);
            self.missing.extend(font::letter(&text.replace(char::is_control, ""), 1.0).missing);
        }
        self.label.clear();
    }

    fn finish(self, cut_at: Option<usize>) -> Result<PlotFile> {
        if self.unknown.total * 3 > self.instructions * 2 + 30
            || (self.unknown.total > 1 && !self.has_substance)
        {
            return Err(bad_drawing(NOT_HPGL, RIGHT_FILE));
        }
        let ends_down = self.tracer.is_down();
        let mut file = self.tracer.finish()?;
        file.cut_short = cut_at.map(|line| {
            let how = format!("it stops inside an instruction, on line {line}");
            cut_short(how, "copy it again or, if it is whole, end it with a semicolon")
        });
        file.has_unknown_instructions = self.unknown.total > 0;
        file.warnings.extend(self.unknown.warning("that penwalk does not understand"));
        file.warnings.extend(self.faulty.warning("with wrong parameters, wholly or in part"));
        file.warnings.extend(self.printed_at.map(|line| {
            let cause = format!("text and raster pictures in PCL are not drawn (line {line})");
            Warning::new(WarningKind::NotDrawn, cause).with_number("line", line as f64)
        }));
        file.warnings.extend(font::missing_warning(self.missing));
        file.warnings.extend(ends_down.then(ends_with_pen_down));
        Ok(file)
    }
}
