//! Carries out HP-GL instructions.

use super::encoded::{Decoded, Decoder};
use super::frame::{UnitFrame, scaling};
use super::label::{LabelStyle, Labels};
use super::line_type::{LineType, OwnPatterns};
use super::pen::HpglPen;
use super::shapes::{ShapeStyle, Shapes};
use super::{Action, Dialect, HpglError, Mnemonic, PaperLimits, STRAY, Spot, Token};
use crate::geom::{Rect, point, vector};

/// The most parameters or characters that an instruction may have. Coordinates are not counted.
const MAX_KEPT: usize = 65_536;

/// Settings that mean nothing to a picture drawn with pens: force, media, notes and the like.
const WITHOUT_EFFECT: [&[u8; 2]; 24] = [
    b"AP", b"AS", b"BP", b"CO", b"CV", b"DC", b"EC", b"FS", b"GM", b"IM", b"LA", b"MC", b"MG",
    b"MT", b"NP", b"NR", b"PP", b"PW", b"QL", b"TR", b"VA", b"VN", b"WD", b"WU",
];

pub struct Interpreter {
    pen: HpglPen,
    is_relative: bool,
    /// The number of the last `LT` that had one, and whether it is still in force.
    last_line_type: Option<(f64, bool)>,
    own_patterns: OwnPatterns,
    shape_style: ShapeStyle,
    label_style: LabelStyle,
    mnemonic: Mnemonic,
    parameters: Vec<f64>,
    text: Vec<u8>,
    decoder: Decoder,
    /// Set by an error, after which the rest of the instruction is passed over.
    has_failed: bool,
}

impl Interpreter {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            pen: HpglPen::new(dialect),
            is_relative: false,
            last_line_type: None,
            own_patterns: OwnPatterns::default(),
            shape_style: ShapeStyle::default(),
            label_style: LabelStyle::default(),
            mnemonic: *b"IN",
            parameters: Vec::new(),
            text: Vec::new(),
            decoder: Decoder::default(),
            has_failed: false,
        }
    }

    pub fn take(&mut self, token: Token) {
        self.pen.carriage.renew();
        let outcome = match token {
            Token::Begin(mnemonic) => return self.begin(mnemonic),
            Token::Stray => return self.act(Action::Error(STRAY, HpglError::Unknown)),
            _ if self.has_failed => Ok(()),
            Token::Number(number) => self.number(number),
            Token::Terminator(_) if !self.label_style.draws_terminator => Ok(()),
            Token::Character(byte) | Token::Terminator(byte) => self.character(byte),
            Token::End => {
                let parameters = std::mem::take(&mut self.parameters);
                let outcome = self.execute(&parameters);
                self.parameters = parameters;
                outcome
            }
        };
        if let Some(error) =
            outcome.err().or(self.pen.carriage.is_exhausted().then_some(HpglError::TooMuch))
        {
            self.has_failed = true;
            self.act(Action::Error(self.mnemonic, error));
        }
    }

    /// How many lines have been worked out so far, those that left no ink included.
    pub fn effort(&self) -> u64 {
        self.pen.carriage.effort
    }

    /// Hands over what the tokens so far have asked for.
    pub fn actions(&mut self) -> impl Iterator<Item = Action> {
        self.pen.carriage.actions.drain(..)
    }

    /// Loads another size of paper.
    pub fn change_sheet(&mut self, sheet: PaperLimits) {
        self.pen.dialect.sheet = sheet;
        match self.pen.dialect.is_machine {
            true => self.pen.frame = UnitFrame::new(sheet),
            false => self.pen.frame.change_sheet(sheet),
        }
        self.pen.carriage.window = self.pen.dialect.widest_window();
    }

    /// The numbers that answer a query about coordinates.
    pub fn answer(&self, query: Mnemonic) -> Option<Vec<f64>> {
        let corners = |low: Spot, high: Spot| vec![low.x, low.y, high.x, high.y];
        let pen = |at: Spot| vec![at.x, at.y, f64::from(u8::from(self.pen.is_down))];
        let unrotated = self.pen.frame.unrotated();
        let window = unrotated.outer_transformed_box(&self.pen.carriage.window);
        Some(match &query {
            b"OA" => pen(unrotated.transform_point(self.pen.carriage.at)),
            b"OC" => {
                let offset = self.pen.at - self.pen.frame.place(0.0, 0.0);
                pen(offset.component_div(self.pen.frame.unit()).to_point())
            }
            b"OH" => corners(self.pen.frame.limits().min, self.pen.frame.limits().max),
            b"OP" => corners(self.pen.frame.p1, self.pen.frame.p2),
            b"OW" => corners(window.min, window.max),
            _ => return None,
        })
    }

    fn labels(&mut self) -> Labels<'_> {
        Labels { pen: &mut self.pen, style: &mut self.label_style, text: &self.text }
    }

    fn act(&mut self, action: Action) {
        self.pen.carriage.actions.push(action);
    }

    fn begin(&mut self, mnemonic: Mnemonic) {
        self.mnemonic = mnemonic;
        self.has_failed = false;
        self.parameters.clear();
        self.text.clear();
        match &mnemonic {
            b"PE" => self.decoder = Decoder::default(),
            b"PU" => self.pen.set_down(false),
            b"PD" => self.pen.set_down(true),
            b"PA" => self.is_relative = false,
            b"PR" => self.is_relative = true,
            _ => {}
        }
    }

    fn number(&mut self, number: f64) -> Result<(), HpglError> {
        if number.abs() > self.pen.dialect.largest_number {
            return Err(HpglError::Range);
        }
        if self.parameters.len() == MAX_KEPT {
            return Err(HpglError::TooMuch);
        }
        self.parameters.push(number);
        if let (b"PU" | b"PD" | b"PA" | b"PR", &[x, y]) = (&self.mnemonic, &self.parameters[..]) {
            self.parameters.clear();
            self.pen.plot(self.pen.target(x, y, self.is_relative));
            self.labels().mark_point();
        }
        Ok(())
    }

    fn character(&mut self, byte: u8) -> Result<(), HpglError> {
        if &self.mnemonic != b"PE" {
            self.text.push(byte);
            return if self.text.len() > MAX_KEPT { Err(HpglError::TooMuch) } else { Ok(()) };
        }
        match self.decoder.push(byte) {
            Some(Decoded::Pen(pen)) => self.select(pen)?,
            Some(Decoded::Move { x, y, is_down, is_relative }) => {
                self.pen.set_down(is_down);
                self.pen.plot(self.pen.target(x, y, is_relative));
            }
            None => {}
        }
        Ok(())
    }

    fn execute(&mut self, parameters: &[f64]) -> Result<(), HpglError> {
        match (&self.mnemonic, parameters) {
            (b"PU" | b"PD" | b"PA" | b"PR" | b"PE", []) => {}
            (b"LT", []) => {
                self.pen.line_type = LineType::Solid;
                self.last_line_type = self.last_line_type.map(|(number, _)| (number, false));
            }
            (b"LT", [99.0, ..]) => {
                if let Some((number, false)) = self.last_line_type {
                    self.set_line_type(number)?;
                }
            }
            (b"UL", _) if !self.pen.dialect.is_machine => {
                self.own_patterns.define(parameters)?;
                if let Some((number, true)) = self.last_line_type {
                    self.set_line_type(number)?;
                }
            }
            (b"LT", &[number, ref rest @ ..]) => {
                self.set_line_type(number)?;
                if let &[length, ref mode @ ..] = rest
                    && length > 0.0
                {
                    self.pen.pattern = (length, mode == [1.0]);
                }
            }
            (b"PC", &[pen, ref levels @ ..]) => {
                let levels = <[f64; 3]>::try_from(levels).ok();
                // The next line starts a stroke of its own, in the new color.
                self.pen.carriage.lift();
                self.act(Action::PenColor(
                    pen as u32,
                    levels.map(|it| it.map(|level| level as u8)),
                ));
            }
            (b"IN", _) => {
                self.pen.set_down(false);
                self.rotate(0.0)?;
                self.pen.frame.restore_scaling_points();
                self.set_defaults();
                self.act(Action::Initialize);
            }
            (b"DF", _) => self.set_defaults(),
            (b"SP", []) => self.select(0.0)?,
            (b"SP", &[pen]) => self.select(pen)?,
            (b"VS", _) => self.act(Action::Speed(parameters.first().copied())),
            // To the older plotters, a number up to 127 only chooses the small or the large paper.
            (b"PS", &[length, ref width @ ..])
                if length > 127.0 && !self.pen.dialect.is_machine =>
            {
                let width =
                    width.first().copied().unwrap_or(self.pen.dialect.sheet.limits.height());
                self.set_plot_size(length, width)?;
            }
            (b"PS", &[size]) => self.act(Action::PaperSize(size)),
            (b"PG" | b"AF" | b"AH" | b"FR", _) => self.act(Action::NextPage),
            (b"IP" | b"IR", []) => self.pen.frame.restore_scaling_points(),
            (b"IP", &[x, y]) => {
                (self.pen.frame.p1, self.pen.frame.p2) =
                    (point(x, y), point(x, y) + self.pen.frame.span());
            }
            (b"IP", &[x1, y1, x2, y2]) => {
                (self.pen.frame.p1, self.pen.frame.p2) = (point(x1, y1), point(x2, y2));
            }
            (b"IR", &[x1, y1, ref second @ ..]) => {
                let limits = self.pen.frame.limits();
                let at =
                    |x, y| limits.min + vector(x * limits.width(), y * limits.height()) / 100.0;
                let p2 = match *second {
                    [] => at(x1, y1) + self.pen.frame.span(),
                    [x2, y2] => at(x2, y2),
                    _ => return Err(HpglError::ParameterCount),
                };
                (self.pen.frame.p1, self.pen.frame.p2) = (at(x1, y1), p2);
            }
            (b"SC", _) => self.pen.frame.scaling = scaling(parameters)?,
            (b"IW", []) => self.pen.carriage.window = self.pen.dialect.widest_window(),
            (b"IW", &[x1, y1, x2, y2]) => {
                let window =
                    self.pen.frame.window([[x1, y1], [x2, y2]], self.pen.dialect.is_machine);
                self.pen.carriage.window =
                    window.intersection_unchecked(&self.pen.dialect.widest_window());
            }
            (b"RO", []) => self.rotate(0.0)?,
            (b"RO", &[degrees]) => self.rotate(degrees)?,
            (
                [b'O', b'A' | b'C' | b'D' | b'E' | b'F' | b'H' | b'I' | b'O' | b'P' | b'S' | b'W'],
                _,
            ) => {
                self.act(Action::Query(self.mnemonic));
            }
            (b"PU" | b"PD" | b"PA" | b"PR" | b"SP" | b"IP" | b"IW" | b"RO", _) => {
                return Err(HpglError::ParameterCount);
            }
            (b"PS" | b"PC", _) => {}
            (mnemonic, _) if WITHOUT_EFFECT.contains(&mnemonic) => {}
            _ => {
                let mnemonic = self.mnemonic;
                let mut shapes = Shapes { pen: &mut self.pen, style: &mut self.shape_style };
                let outcome = shapes.execute(mnemonic, parameters);
                let outcome = outcome.or_else(|| self.labels().execute(mnemonic, parameters));
                return outcome.unwrap_or(Err(HpglError::Unknown));
            }
        }
        Ok(())
    }

    fn set_line_type(&mut self, number: f64) -> Result<(), HpglError> {
        self.pen.line_type = LineType::numbered(number, &self.own_patterns)?;
        self.last_line_type = Some((number, true));
        Ok(())
    }

    /// HP-GL/2 lays X along the longer side, and puts P1 and P2 in the corners.
    fn set_plot_size(&mut self, length: f64, width: f64) -> Result<(), HpglError> {
        if width <= 0.0 {
            return Err(HpglError::Range);
        }
        let limits = Rect::new(Spot::zero(), point(length.max(width), length.min(width)));
        self.change_sheet(PaperLimits { limits, scaling_points: limits });
        Ok(())
    }

    fn set_defaults(&mut self) {
        (self.last_line_type, self.own_patterns) = Default::default();
        self.is_relative = false;
        (self.shape_style, self.label_style) = Default::default();
        self.pen.set_defaults();
        self.act(Action::Speed(None));
    }

    fn select(&mut self, pen: f64) -> Result<(), HpglError> {
        if pen < 0.0 {
            return Err(HpglError::Range);
        }
        self.pen.carriage.lift();
        self.act(Action::Select(pen as u32));
        Ok(())
    }

    fn rotate(&mut self, degrees: f64) -> Result<(), HpglError> {
        let turns = [0.0, 90.0, 180.0, 270.0].iter().position(|&angle| angle == degrees);
        let at = self.pen.frame.rotation.transform_point(self.pen.at);
        self.pen.frame.rotate(turns.ok_or(HpglError::Range)? as u8);
        self.pen.at = self.pen.frame.unrotated().transform_point(at);
        Ok(())
    }
}
