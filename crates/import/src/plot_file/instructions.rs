//! Cuts HP-GL into whole instructions, which splitting at `;` would get wrong.

use std::ops::Range;

use penwalk_core::interpret::hpgl::{ESC, EscapeFilter, Filtered, Lexer, Mnemonic, Token};

use super::printer::wrapping;
use super::text::LineCounter;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceKind {
    Instruction(Mnemonic),
    /// `ESC .` and this letter.
    Escape(u8),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub kind: PieceKind,
    /// With its terminator, if it has one. Escapes inside an instruction are part of it.
    pub range: Range<usize>,
    /// Where it starts, counted from 1.
    pub line: usize,
}

/// The pieces of a file, in order. What lies between them means nothing to a plotter.
pub fn instructions(bytes: &[u8]) -> impl Iterator<Item = Piece> {
    let (mut filter, mut lexer) = (EscapeFilter::default(), Lexer::default());
    let (mut lines, mut skip_until) = (LineCounter::default(), 0);
    let mut open: Option<Piece> = None;
    // Where the last two bytes of HP-GL and the last escape began.
    let (mut before, mut escape_start) = (0, 0);
    (0..=bytes.len()).filter_map(move |at| {
        let Some(&byte) = bytes.get(at) else {
            return open.take().map(|piece| Piece { range: piece.range.start..at, ..piece });
        };
        let line = lines.push(byte);
        if at < skip_until {
            return None;
        }
        skip_until = at + if lexer.is_in_text() { 0 } else { wrapping(&bytes[at..]).length };
        if byte == ESC {
            escape_start = at;
        }
        let mut done = None;
        match filter.push(if at < skip_until { b';' } else { byte }) {
            Filtered::Escape(escape) if lexer.is_between_instructions() => {
                done = Some(Piece {
                    kind: PieceKind::Escape(escape.letter),
                    range: escape_start..at + 1,
                    line,
                });
            }
            Filtered::Data(byte) => {
                // A letter that ends one instruction begins the next.
                let end = at + usize::from(lexer.is_in_text() || !byte.is_ascii_alphabetic());
                lexer.push(byte, &mut |token| match token {
                    Token::Begin(name) => {
                        open = Some(Piece {
                            kind: PieceKind::Instruction(name),
                            range: before..at,
                            line,
                        });
                    }
                    Token::End => {
                        done = open
                            .take()
                            .map(|piece| Piece { range: piece.range.start..end, ..piece });
                    }
                    _ => {}
                });
                before = at;
            }
            _ => {}
        }
        done
    })
}
