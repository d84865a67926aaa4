//! HP-GL's syntax. Tokens come out as bytes go in, so an instruction may be of any length.

const ETX: u8 = 0x03;

/// An instruction's two letters, in upper case.
pub type Mnemonic = [u8; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Begin(Mnemonic),
    Number(f64),
    /// A byte of a label, of a symbol or of encoded coordinates.
    Character(u8),
    /// The byte that ends a label.
    Terminator(u8),
    End,
    /// A byte that belongs to no instruction.
    Stray,
}

#[derive(Clone, Copy, PartialEq)]
enum LexerState {
    Between,
    FirstLetter(u8),
    Parameters,
    Quoted,
    Label,
    Terminator,
    Symbol,
    Encoded,
}

#[derive(Clone, Copy, Default)]
struct Numeral {
    negative: bool,
    digits: Option<f64>,
    /// What the digits are divided by, once a point has been read.
    divisor: Option<f64>,
}

pub struct Lexer {
    state: LexerState,
    numeral: Numeral,
    label_terminator: u8,
    /// Only a few instructions take strings; elsewhere a quote must not swallow the plot.
    takes_strings: bool,
}

impl Default for Lexer {
    fn default() -> Self {
        Self {
            state: LexerState::Between,
            numeral: Numeral::default(),
            label_terminator: ETX,
            takes_strings: false,
        }
    }
}

impl Lexer {
    pub fn push(&mut self, byte: u8, emit: &mut impl FnMut(Token)) {
        match self.state {
            LexerState::Between => self.between(byte, emit),
            LexerState::FirstLetter(first) if byte.is_ascii_alphabetic() => {
                self.begin([first, byte.to_ascii_uppercase()], emit);
            }
            LexerState::FirstLetter(_) => {
                self.state = LexerState::Between;
                emit(Token::Stray);
            }
            LexerState::Parameters => self.parameter(byte, emit),
            LexerState::Quoted if byte == b'"' => self.state = LexerState::Parameters,
            LexerState::Quoted => {}
            LexerState::Label if byte == self.label_terminator => {
                emit(Token::Terminator(byte));
                self.end(emit);
            }
            LexerState::Encoded | LexerState::Symbol if byte == b';' => self.end(emit),
            LexerState::Label | LexerState::Encoded => emit(Token::Character(byte)),
            LexerState::Symbol => {
                emit(Token::Character(byte));
                self.state = LexerState::Parameters;
            }
            LexerState::Terminator if byte == b';' => {
                self.label_terminator = ETX;
                self.end(emit);
            }
            LexerState::Terminator => {
                self.label_terminator = byte;
                self.state = LexerState::Parameters;
            }
        }
    }

    /// Ends the last instruction of a file, which may lack its terminator.
    pub fn finish(&mut self, emit: &mut impl FnMut(Token)) {
        match self.state {
            LexerState::Between => {}
            LexerState::FirstLetter(_) => emit(Token::Stray),
            _ => self.end(emit),
        }
        self.abandon();
    }

    pub fn is_between_instructions(&self) -> bool {
        self.state == LexerState::Between
    }

    /// Whether the next byte is taken as it is, as part of a label or the like.
    pub fn is_in_text(&self) -> bool {
        !matches!(
            self.state,
            LexerState::Between | LexerState::FirstLetter(_) | LexerState::Parameters
        )
    }

    /// Forgets a half-read instruction.
    pub fn abandon(&mut self) {
        self.state = LexerState::Between;
        self.numeral = Numeral::default();
    }

    fn between(&mut self, byte: u8, emit: &mut impl FnMut(Token)) {
        if byte.is_ascii_alphabetic() {
            self.state = LexerState::FirstLetter(byte.to_ascii_uppercase());
        } else if !(byte.is_ascii_control() || b" ;,".contains(&byte)) {
            emit(Token::Stray);
        }
    }

    fn begin(&mut self, mnemonic: Mnemonic, emit: &mut impl FnMut(Token)) {
        self.state = match &mnemonic {
            b"LB" | b"BL" | b"WD" => LexerState::Label,
            b"DT" => LexerState::Terminator,
            b"SM" => LexerState::Symbol,
            b"PE" => LexerState::Encoded,
            _ => LexerState::Parameters,
        };
        self.takes_strings = matches!(&mnemonic, b"CO" | b"BP" | b"MG");
        if matches!(&mnemonic, b"IN" | b"DF") {
            self.label_terminator = ETX;
        }
        emit(Token::Begin(mnemonic));
    }

    fn parameter(&mut self, byte: u8, emit: &mut impl FnMut(Token)) {
        match byte {
            b'0'..=b'9' => self.numeral.push_digit(byte - b'0'),
            b'.' => {
                if self.numeral.divisor.is_some() {
                    self.end_number(emit);
                }
                self.numeral.divisor = Some(1.0);
            }
            b'+' | b'-' => {
                self.end_number(emit);
                self.numeral.negative = byte == b'-';
            }
            b'"' if self.takes_strings => self.state = LexerState::Quoted,
            b',' | 0..=b' ' => self.end_number(emit),
            _ => {
                self.end(emit);
                self.between(byte, emit);
            }
        }
    }

    fn end_number(&mut self, emit: &mut impl FnMut(Token)) {
        let Numeral { negative, digits, divisor } = std::mem::take(&mut self.numeral);
        if let Some(digits) = digits {
            let size = digits / divisor.unwrap_or(1.0);
            emit(Token::Number(if negative { -size } else { size }));
        }
    }

    fn end(&mut self, emit: &mut impl FnMut(Token)) {
        self.end_number(emit);
        self.state = LexerState::Between;
        emit(Token::End);
    }
}

impl Numeral {
    fn push_digit(&mut self, digit: u8) {
        // Further digits change nothing that matters, and would overflow at last.
        const ENOUGH: f64 = 1e15;
        let digits = self.digits.unwrap_or(0.0);
        if digits < ENOUGH && self.divisor.is_none_or(|divisor| divisor < ENOUGH) {
            self.digits = Some(digits * 10.0 + f64::from(digit));
            self.divisor = self.divisor.map(|divisor| divisor * 10.0);
        }
    }
}
