//! HP-GL: bytes pass an [`EscapeFilter`], a [`Lexer`] and an [`Interpreter`], and become actions.

mod carriage;
mod encoded;
mod escape;
mod frame;
mod interpreter;
mod label;
mod lexer;
mod line_type;
mod pen;
mod polygon;
mod shapes;

pub use escape::{ESC, Escape, EscapeFilter, Filtered};
pub use interpreter::Interpreter;
pub use lexer::{Lexer, Mnemonic, Token};

use crate::geom::{Point, Rect, point};

/// Plotter units, about 40 to the millimeter.
pub enum Units {}

pub type Spot = Point<Units>;

/// Stands for the instruction in an error about bytes that belong to none.
pub const STRAY: Mnemonic = *b"??";

/// For the few instructions that give a size in millimeters or centimeters.
const UNITS_PER_MM: f64 = 40.0;

/// The lines of a character, in a box from 0,0 to 1,1 that a capital fills.
pub type Font = fn(char) -> Vec<Vec<[f64; 2]>>;

/// What a plotter knows about its paper.
#[derive(Clone, Copy, Debug)]
pub struct PaperLimits {
    pub limits: Rect<Units>,
    /// Where P1 and P2 are until `IP` moves them.
    pub scaling_points: Rect<Units>,
}

/// How instructions are taken.
#[derive(Clone, Copy, Debug)]
pub struct Dialect {
    pub sheet: PaperLimits,
    /// Whether to act as a real plotter, which clips at the sheet's limits and cuts off fractions.
    pub is_machine: bool,
    pub largest_number: f64,
    pub font: Font,
}

impl Dialect {
    fn widest_window(&self) -> Rect<Units> {
        let everything = Rect::new(point(-1e30, -1e30), point(1e30, 1e30));
        if self.is_machine { self.sheet.limits } else { everything }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Lower,
    Lift,
    Move(Spot),
    /// Take a pen, or with 0 put it away.
    Select(u32),
    /// Centimeters a second with the pen down, or the default.
    Speed(Option<f64>),
    /// `IN`, for what the interpreter does not hold itself.
    Initialize,
    /// `PS` with this parameter.
    PaperSize(f64),
    NextPage,
    /// `PC`: a pen, and its red, green and blue unless it is to have its usual color.
    PenColor(u32, Option<[u8; 3]>),
    Query(Mnemonic),
    Error(Mnemonic, HpglError),
}

/// Each has the number that `OE` reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HpglError {
    Unknown = 1,
    ParameterCount = 2,
    Range = 3,
    /// One instruction asks for more lines than any plot has.
    TooMuch = 7,
}
