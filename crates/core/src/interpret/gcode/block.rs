//! G-code's syntax: comments, and words made of a letter and a number.

use std::fmt;

use super::GcodeError;

/// Takes comments and spaces out of one line as it arrives.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Cleaner {
    #[default]
    Code,
    InParentheses,
    AfterSemicolon,
}

impl Cleaner {
    /// The byte in upper case, if it is code.
    pub fn keep(&mut self, byte: u8) -> Option<u8> {
        match (*self, byte) {
            (Self::Code, b'(') => *self = Self::InParentheses,
            (Self::Code, b';') => *self = Self::AfterSemicolon,
            (Self::InParentheses, b')') => *self = Self::Code,
            (Self::Code, b'!'..) if byte != b'/' => return Some(byte.to_ascii_uppercase()),
            _ => {}
        }
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Word {
    pub letter: u8,
    pub value: f64,
}

impl fmt::Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", char::from(self.letter), self.value)
    }
}

/// The words of one line.
#[derive(Clone, Debug, Default)]
pub struct Block {
    pub words: Vec<Word>,
}

impl Block {
    /// Replaces the words with those of a cleaned line. After an error, the earlier ones remain.
    pub fn read(&mut self, mut line: &[u8]) -> Result<(), GcodeError> {
        self.words.clear();
        while let [letter, rest @ ..] = line {
            if !letter.is_ascii_uppercase() {
                return Err(GcodeError::NoLetter);
            }
            let value;
            (value, line) = number(rest).ok_or(GcodeError::NoNumber)?;
            self.words.push(Word { letter: *letter, value });
        }
        Ok(())
    }

    pub fn get(&self, letter: u8) -> Option<f64> {
        self.all(letter).next()
    }

    pub fn all(&self, letter: u8) -> impl Iterator<Item = f64> {
        self.words.iter().filter(move |word| word.letter == letter).map(|word| word.value)
    }

    pub fn has(&self, letter: u8, value: f64) -> bool {
        self.words.contains(&Word { letter, value })
    }

    pub fn has_any(&self, letters: &[u8]) -> bool {
        self.words.iter().any(|word| letters.contains(&word.letter))
    }
}

/// Splits off a decimal number. G-code has no exponents: E is a word of its own.
fn number(text: &[u8]) -> Option<(f64, &[u8])> {
    let digits_end =
        |from: usize| from + text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = digits_end(usize::from(matches!(text.first(), Some(b'+' | b'-'))));
    if text.get(end) == Some(&b'.') {
        end = digits_end(end + 1);
    }
    let value: f64 = str::from_utf8(&text[..end]).ok()?.parse().ok()?;
    (value.abs() < 1e30).then_some((value, &text[end..]))
}
