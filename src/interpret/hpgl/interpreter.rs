//! Carries out HP-GL instructions.

use super::carriage::Carriage;
use super::frame::{Frame, Scaling};
use super::{Action, Dialect, Error, Mnemonic, Sheet, Spot, Token, Units};
use crate::geom::{Rect, point, vector};

/// Parameters past this many are dropped. Coordinates are not kept, so they have no limit.
const MOST_PARAMETERS: usize = 1024;

pub(crate) struct Interpreter {
    dialect: Dialect,
    frame: Frame,
    carriage: Carriage,
    /// Where the pen was told to be, in rotated plotter units.
    at: Spot,
    is_down: bool,
    is_relative: bool,
    mnemonic: Mnemonic,
    parameters: Vec<f64>,
    /// Set by an error, after which the rest of the instruction is passed over.
    has_failed: bool,
}

impl Interpreter {
    pub(crate) fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            frame: Frame::new(dialect.sheet),
            carriage: Carriage::new(widest_window(&dialect)),
            at: Spot::zero(),
            is_down: false,
            is_relative: false,
            mnemonic: *b"IN",
            parameters: Vec::new(),
            has_failed: false,
        }
    }

    pub(crate) fn take(&mut self, token: Token) {
        let outcome = match token {
            Token::Begin(mnemonic) => {
                self.begin(mnemonic);
                Ok(())
            }
            Token::Stray => return self.act(Action::Error(*b"??", Error::Unknown)),
            _ if self.has_failed => Ok(()),
            Token::Number(number) => self.number(number),
            Token::Character(_) => Ok(()),
            Token::End => {
                let parameters = std::mem::take(&mut self.parameters);
                let outcome = self.execute(&parameters);
                self.parameters = parameters;
                outcome
            }
        };
        if let Err(error) = outcome {
            self.has_failed = true;
            self.act(Action::Error(self.mnemonic, error));
        }
    }

    /// Hands over what the tokens so far have asked for.
    pub(crate) fn actions(&mut self) -> impl Iterator<Item = Action> {
        self.carriage.actions.drain(..)
    }

    /// Loads another size of paper.
    pub(crate) fn change_sheet(&mut self, sheet: Sheet) {
        self.dialect.sheet = sheet;
        self.frame = Frame::new(sheet);
        self.carriage.window = widest_window(&self.dialect);
    }

    /// The numbers that answer a query about coordinates.
    pub(crate) fn answer(&self, query: Mnemonic) -> Option<Vec<f64>> {
        let corners = |low: Spot, high: Spot| vec![low.x, low.y, high.x, high.y];
        let pen = |at: Spot| vec![at.x, at.y, f64::from(u8::from(self.is_down))];
        let unrotated = self.frame.unrotated();
        let window = unrotated.outer_transformed_box(&self.carriage.window);
        Some(match &query {
            b"OA" => pen(unrotated.transform_point(self.carriage.at)),
            b"OC" => {
                let offset = self.at - self.frame.place(0.0, 0.0);
                pen(offset.component_div(self.frame.unit()).to_point())
            }
            b"OH" => corners(self.frame.limits().min, self.frame.limits().max),
            b"OP" => corners(self.frame.p1, self.frame.p2),
            b"OW" => corners(window.min, window.max),
            _ => return None,
        })
    }

    fn act(&mut self, action: Action) {
        self.carriage.actions.push(action);
    }

    fn begin(&mut self, mnemonic: Mnemonic) {
        self.mnemonic = mnemonic;
        self.has_failed = false;
        self.parameters.clear();
        match &mnemonic {
            b"PU" => self.set_pen(false),
            b"PD" => self.set_pen(true),
            b"PA" => self.is_relative = false,
            b"PR" => self.is_relative = true,
            _ => {}
        }
    }

    fn number(&mut self, number: f64) -> Result<(), Error> {
        if number.abs() > self.dialect.largest_number {
            return Err(Error::Range);
        }
        if self.parameters.len() < MOST_PARAMETERS {
            self.parameters.push(number);
        }
        if let (b"PU" | b"PD" | b"PA" | b"PR", &[x, y]) = (&self.mnemonic, &self.parameters[..]) {
            self.parameters.clear();
            self.plot(self.target(x, y, self.is_relative));
        }
        Ok(())
    }

    fn execute(&mut self, parameters: &[f64]) -> Result<(), Error> {
        match (&self.mnemonic, parameters) {
            (b"PU" | b"PD" | b"PA" | b"PR", []) => {}
            (b"IN", _) => {
                self.set_pen(false);
                self.rotate(0.0)?;
                self.frame.restore_scaling_points();
                self.set_defaults();
                self.act(Action::Initialize);
            }
            (b"DF", _) => self.set_defaults(),
            (b"SP", []) => self.select(0.0)?,
            (b"SP", &[pen]) => self.select(pen)?,
            (b"VS", _) => self.act(Action::Speed(parameters.first().copied())),
            (b"PS", &[size]) => self.act(Action::PaperSize(size)),
            (b"PG" | b"AF" | b"AH" | b"FR", _) => self.act(Action::NextPage),
            (b"IP", []) => self.frame.restore_scaling_points(),
            (b"IP", &[x, y]) => {
                (self.frame.p1, self.frame.p2) = (point(x, y), point(x, y) + self.frame.span());
            }
            (b"IP", &[x1, y1, x2, y2]) => {
                (self.frame.p1, self.frame.p2) = (point(x1, y1), point(x2, y2));
            }
            (b"SC", _) => self.frame.scaling = scaling(parameters)?,
            (b"IW", []) => self.carriage.window = widest_window(&self.dialect),
            (b"IW", &[x1, y1, x2, y2]) => {
                let window = Rect::from_points([point(x1, y1), point(x2, y2)]);
                let window = self.frame.rotation.outer_transformed_box(&window);
                self.carriage.window = window.intersection_unchecked(&widest_window(&self.dialect));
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
                return Err(Error::ParameterCount);
            }
            _ => return Err(Error::Unknown),
        }
        Ok(())
    }

    fn set_defaults(&mut self) {
        self.is_relative = false;
        self.frame.scaling = None;
        self.carriage.window = widest_window(&self.dialect);
        self.act(Action::Speed(None));
    }

    fn select(&mut self, pen: f64) -> Result<(), Error> {
        if pen < 0.0 {
            return Err(Error::Range);
        }
        self.carriage.lift();
        self.act(Action::Select(pen as u32));
        Ok(())
    }

    fn rotate(&mut self, degrees: f64) -> Result<(), Error> {
        let turns = [0.0, 90.0, 180.0, 270.0].iter().position(|&angle| angle == degrees);
        let at = self.frame.rotation.transform_point(self.at);
        self.frame.rotate(turns.ok_or(Error::Range)? as u8);
        self.at = self.frame.unrotated().transform_point(at);
        Ok(())
    }

    fn target(&self, x: f64, y: f64, is_relative: bool) -> Spot {
        let cuts = self.dialect.is_machine && self.frame.scaling.is_none();
        let (x, y) = if cuts { (x.floor(), y.floor()) } else { (x, y) };
        if is_relative { self.at + self.frame.offset(x, y) } else { self.frame.place(x, y) }
    }

    fn set_pen(&mut self, is_down: bool) {
        self.is_down = is_down;
        if is_down { self.plot(self.at) } else { self.carriage.lift() }
    }

    fn plot(&mut self, to: Spot) {
        let [from, end] = [self.at, to].map(|spot| self.frame.rotation.transform_point(spot));
        if self.is_down {
            self.carriage.draw(from, end)
        } else {
            self.carriage.travel(end)
        }
        self.at = to;
    }
}

fn widest_window(dialect: &Dialect) -> Rect<Units> {
    let everything = Rect::new(point(-1e30, -1e30), point(1e30, 1e30));
    if dialect.is_machine { dialect.sheet.limits } else { everything }
}

fn scaling(parameters: &[f64]) -> Result<Option<Scaling>, Error> {
    let &[x1, x2, y1, y2, ref rest @ ..] = parameters else {
        return if parameters.is_empty() { Ok(None) } else { Err(Error::ParameterCount) };
    };
    let (low, high) = (point(x1, y1), point(x2, y2));
    Ok(Some(match *rest {
        [2.0, ..] if x2 != 0.0 && y2 != 0.0 => Scaling::Factor { low, factor: vector(x2, y2) },
        [2.0, ..] => return Err(Error::Range),
        _ if x1 == x2 || y1 == y2 => return Err(Error::Range),
        [1.0, left, below] => Scaling::Square { low, high, slack: vector(left, below) / 100.0 },
        [1.0, ..] => Scaling::Square { low, high, slack: vector(0.5, 0.5) },
        _ => Scaling::Stretched { low, high },
    }))
}
