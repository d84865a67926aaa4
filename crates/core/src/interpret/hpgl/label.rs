//! Labels, symbols and tick marks.

use super::line_type::LineType;
use super::pen::HpglPen;
use super::{HpglError, Mnemonic, Spot, UNITS_PER_MM, Units};
use crate::files;
use crate::geom::{MM_PER_INCH, Vector, vector};

/// A character's cell is this many times as wide and as tall as a capital.
const CELL: [f64; 2] = [1.5, 2.0];
const USUAL_SIZE: Measure = Measure::Relative(vector(0.75, 1.5));
const BACKSPACE: char = '\x08';
const VERTICAL_TAB: char = '\x0b';

/// A pair of lengths along the two axes.
#[derive(Clone, Copy)]
enum Measure {
    Absolute(Vector<Units>),
    /// In percent of the way from P1 to P2.
    Relative(Vector<Units>),
}

/// What `SD` says of a font's size.
#[derive(Clone, Copy)]
struct Font {
    is_proportional: bool,
    characters_per_inch: f64,
    points: f64,
}

impl Font {
    const USUAL: Self = Self { is_proportional: false, characters_per_inch: 9.0, points: 11.5 };

    /// Takes pairs of a kind and its value.
    fn with(mut self, parameters: &[f64]) -> Self {
        for pair in parameters.chunks(2) {
            match *pair {
                [2.0, spacing] => self.is_proportional = spacing == 1.0,
                [3.0, pitch] if pitch > 0.0 => self.characters_per_inch = pitch,
                [4.0, points] if points > 0.0 => self.points = points,
                _ => {}
            }
        }
        self
    }

    /// The size of a capital. A proportional font's letters are half an em wide on average.
    fn capital(self) -> Measure {
        let inch = MM_PER_INCH * UNITS_PER_MM;
        let em = self.points / 72.0 * inch;
        let step = if self.is_proportional { em / 2.0 } else { inch / self.characters_per_inch };
        Measure::Absolute(vector(step / CELL[0], em * 2.0 / 3.0))
    }
}

#[derive(Clone, Copy)]
pub(super) struct LabelStyle {
    /// What `SI` or `SR` asks for, which overrules the size of the font that `SD` describes.
    size: Option<Measure>,
    font: Option<Font>,
    direction: Measure,
    slant: f64,
    /// Extra room between characters and lines, in cells.
    extra: Vector<Units>,
    /// `LO`: 1 to 9 count upward from the lower left, column by column; 11 to 19 leave a gap.
    origin: u8,
    /// In percent, on either side of the axis.
    ticks: [f64; 2],
    symbol: Option<u8>,
    /// A printable terminator is drawn as well, unless `DT` says not to.
    pub(super) draws_terminator: bool,
}

impl Default for LabelStyle {
    fn default() -> Self {
        Self {
            size: None,
            font: None,
            direction: Measure::Absolute(vector(1.0, 0.0)),
            slant: 0.0,
            extra: Vector::zero(),
            origin: 1,
            ticks: [0.5, 0.5],
            symbol: None,
            draws_terminator: true,
        }
    }
}

/// A capital's width and height, and the steps to the next character and to the line above.
struct CharacterCell {
    along: Vector<Units>,
    up: Vector<Units>,
    next: Vector<Units>,
    above: Vector<Units>,
}

/// Carries out the instructions for labels.
pub(super) struct Labels<'a> {
    pub(super) pen: &'a mut HpglPen,
    pub(super) style: &'a mut LabelStyle,
    /// The characters that came with the instruction.
    pub(super) text: &'a [u8],
}

impl Labels<'_> {
    /// `None` if the instruction is of another kind.
    pub(super) fn execute(
        &mut self,
        mnemonic: Mnemonic,
        parameters: &[f64],
    ) -> Option<Result<(), HpglError>> {
        let (style, usual) = (&mut *self.style, LabelStyle::default());
        let centimeters = |x, y| Measure::Absolute(vector(x, y) * 10.0 * UNITS_PER_MM);
        match (&mnemonic, parameters) {
            (b"SI", []) => style.size = style.font.is_none().then(|| centimeters(0.187, 0.269)),
            (b"SI", &[width, height]) => style.size = Some(centimeters(width, height)),
            (b"SR", []) => style.size = Some(USUAL_SIZE),
            (b"SR", &[width, height]) => {
                style.size = Some(Measure::Relative(vector(width, height)))
            }
            (b"SD" | b"AD", _) if self.pen.dialect.is_machine => return None,
            (b"SD", []) => style.font = Some(Font::USUAL),
            (b"SD", _) => style.font = Some(style.font.unwrap_or(Font::USUAL).with(parameters)),
            // The alternate font shows only after `SA`, which is reported.
            (b"AD", _) => {}
            (b"DI" | b"DR", []) => style.direction = usual.direction,
            (b"DI" | b"DR", [0.0, 0.0]) => return Some(Err(HpglError::Range)),
            (b"DI", &[run, rise]) => style.direction = Measure::Absolute(vector(run, rise)),
            (b"DR", &[run, rise]) => style.direction = Measure::Relative(vector(run, rise)),
            (b"SL", _) => style.slant = parameters.first().copied().unwrap_or(0.0),
            (b"LO", _) => style.origin = parameters.first().map_or(1, |&origin| origin as u8),
            (b"ES", _) => style.extra = pair(parameters).into(),
            (b"TL", []) => style.ticks = usual.ticks,
            (b"TL", _) => style.ticks = pair(parameters),
            (b"DT", _) => style.draws_terminator = parameters != [1.0],
            (b"SM", _) => style.symbol = self.text.first().copied().filter(u8::is_ascii_graphic),
            // Other character sets differ from ASCII in a few signs.
            (b"CS" | b"CA", [] | [0.0]) | (b"SS", _) => {}
            (b"LB", _) => self.letter(&files::decode(self.text).0),
            (b"CP", []) => self.letter("\r\n"),
            (b"CP", &[spaces, lines]) => {
                let cell = self.cell();
                self.pen.line_start += cell.above * lines;
                self.pen.at += cell.next * spaces + cell.above * lines;
                self.pen.come_back();
            }
            (b"UC", _) => self.own_character(parameters),
            (b"XT", _) => self.tick(vector(0.0, self.pen.frame.span().y)),
            (b"YT", _) => self.tick(vector(self.pen.frame.span().x, 0.0)),
            (b"SI" | b"SR" | b"DI" | b"DR" | b"CP", _) => {
                return Some(Err(HpglError::ParameterCount));
            }
            _ => return None,
        }
        if matches!(&mnemonic, b"DI" | b"DR" | b"LO") {
            self.pen.line_start = self.pen.at;
        }
        Some(Ok(()))
    }

    /// Draws the character that `SM` chose, centered on the pen.
    pub(super) fn mark_point(&mut self) {
        if let Some(symbol) = self.style.symbol {
            let cell = self.cell();
            self.glyph(char::from(symbol), self.pen.at - (cell.along + cell.up) / 2.0, &cell);
        }
    }

    fn cell(&self) -> CharacterCell {
        let style = &self.style;
        let size = style.size.or(style.font.map(Font::capital)).unwrap_or(USUAL_SIZE);
        let [size, direction] = [size, style.direction].map(|measure| match measure {
            Measure::Absolute(units) => units,
            Measure::Relative(percent) => percent.component_mul(self.pen.frame.span()) / 100.0,
        });
        let forward = direction.try_normalize().unwrap_or(vector(1.0, 0.0));
        let upward = vector(-forward.y, forward.x);
        CharacterCell {
            along: forward * size.x,
            up: (upward + forward * style.slant) * size.y,
            next: forward * size.x * CELL[0] * (1.0 + style.extra.x),
            above: upward * size.y * CELL[1] * (1.0 + style.extra.y),
        }
    }

    fn letter(&mut self, text: &str) {
        let (cell, column) = (self.cell(), self.pen.at - self.pen.line_start);
        for line in text.split_inclusive(['\r', '\n']) {
            let count = line.chars().filter(|character| !character.is_control()).count();
            let shift = self.justify(count as f64, &cell);
            for character in line.chars() {
                match character {
                    '\r' => self.pen.at = self.pen.line_start,
                    '\n' | VERTICAL_TAB => {
                        let step = if character == '\n' { -cell.above } else { cell.above };
                        (self.pen.at, self.pen.line_start) =
                            (self.pen.at + step, self.pen.line_start + step);
                    }
                    BACKSPACE => self.pen.at -= cell.next,
                    _ if character.is_control() => {}
                    _ => {
                        self.glyph(character, self.pen.at + shift, &cell);
                        self.pen.at += cell.next;
                    }
                }
            }
        }
        // Only a label that starts at the pen takes the pen along.
        if self.style.origin % 10 > 3 && !text.contains('\r') {
            self.pen.at = self.pen.line_start + column;
        }
        self.pen.come_back();
    }

    /// Where a line of `count` characters begins, from the pen.
    fn justify(&self, count: f64, cell: &CharacterCell) -> Vector<Units> {
        let place = (self.style.origin % 10).max(1) - 1;
        let [right, top] = [place / 3, place % 3].map(|third| f64::from(third) / 2.0);
        let gap = f64::from(u8::from(self.style.origin / 10 == 1));
        let width = cell.next * (count - 1.0) + cell.along;
        (cell.along * (0.5 - right) + cell.up * (0.5 - top)) * gap - width * right - cell.up * top
    }

    fn glyph(&mut self, character: char, corner: Spot, cell: &CharacterCell) {
        self.pen.carriage.effort += 1;
        if character == ' ' || self.pen.carriage.is_exhausted() {
            return;
        }
        for line in (self.pen.dialect.font)(character) {
            let place = |[x, y]: [f64; 2]| corner + cell.along * x + cell.up * y;
            self.pen.stroke(&line.into_iter().map(place).collect::<Vec<_>>(), LineType::Solid);
        }
    }

    /// `UC`: steps on a grid of 4 by 8 to the capital, with 99 or more to lower and -99 to lift.
    fn own_character(&mut self, mut parameters: &[f64]) {
        let (cell, mut at, mut is_down) = (self.cell(), self.pen.at, false);
        loop {
            parameters = match *parameters {
                [pen, ref rest @ ..] if pen.abs() >= 99.0 => {
                    is_down = pen > 0.0;
                    rest
                }
                [x, y, ref rest @ ..] => {
                    let to = at + cell.along * x / 4.0 + cell.up * y / 8.0;
                    if is_down {
                        self.pen.line(at, to, &mut LineType::Solid);
                    }
                    at = to;
                    rest
                }
                _ => break,
            };
        }
        self.pen.at += cell.next;
        self.pen.come_back();
    }

    fn tick(&mut self, full: Vector<Units>) {
        let [over, under] = self.style.ticks.map(|percent| full * percent / 100.0);
        self.pen.stroke(&[self.pen.at + over, self.pen.at - under], LineType::Solid);
        self.pen.come_back();
    }
}

fn pair(parameters: &[f64]) -> [f64; 2] {
    [0, 1].map(|index| parameters.get(index).copied().unwrap_or(0.0))
}
