//! Cuts an HP-GL file into chunks that fit the smallest buffer.

use penwalk_core::interpret::hpgl::{EscapeFilter, Filtered, Lexer, Mnemonic, Token};
use penwalk_core::problem::{Result, Warning, WarningKind};
use penwalk_import::plot_file::{self, PieceKind, PlotLanguage, PlotOptions};
use penwalk_machine::encode::{Chunk, ChunkKind};

use super::script::Script;
use crate::pipeline::report::Reporter;

const LONGEST_CHUNK: usize = 44;
const MAX_PAIRS: usize = 4;
/// No plotter refuses a coordinate up to this.
const SAFE_COORDINATE: f64 = 32_767.0;

pub(super) fn write(
    bytes: &[u8],
    options: &PlotOptions,
    script: &mut Script,
    report: &Reporter,
) -> Result<()> {
    let left_out = plot_file::instructions(bytes).filter(|piece| is_left_out(piece.kind)).count();
    if left_out > 0 {
        let cause = format!(
            "left out {left_out} instruction{} for the serial line or with an answer, since penwalk runs the handshake itself",
            if left_out == 1 { "" } else { "s" }
        );
        report.warn(Warning::new(WarningKind::NotDrawn, cause));
    }

    // Reading the chunks again tells which of them moves the pen where.
    let sent: Vec<u8> = chunks(bytes).flat_map(|chunk| chunk.bytes).collect();
    let waypoints = plot_file::trace(&sent, PlotLanguage::Hpgl, options)?.waypoints;
    drop(sent);
    let (mut rest, mut end) = (&waypoints[..], 0);
    script.has_carousel = true;
    for chunk in chunks(bytes) {
        if chunk.bytes.get(..2).is_some_and(|name| name.eq_ignore_ascii_case(b"VS")) {
            script.speed = numbers(&chunk.bytes).first().map(|cm| (cm * 10.0).max(3.8));
        }
        end += chunk.bytes.len();
        let own;
        (own, rest) = rest.split_at(rest.iter().take_while(|point| point.offset < end).count());
        script.push(chunk, own)?;
    }
    Ok(())
}

fn is_left_out(kind: PieceKind) -> bool {
    matches!(kind, PieceKind::Escape(_) | PieceKind::Instruction([b'O', _]))
}

fn chunks(bytes: &[u8]) -> impl Iterator<Item = Chunk> {
    plot_file::instructions(bytes).flat_map(|piece| {
        let chunks = match piece.kind {
            PieceKind::Instruction(name) if name != *b"CO" && !is_left_out(piece.kind) => {
                cut(name, without_escapes(&bytes[piece.range]))
            }
            _ => Vec::new(),
        };
        chunks.into_iter().map(move |chunk| Chunk { line: Some(piece.line), ..chunk })
    })
}

fn without_escapes(bytes: &[u8]) -> Vec<u8> {
    let mut filter = EscapeFilter::default();
    let data = |&byte| if let Filtered::Data(byte) = filter.push(byte) { Some(byte) } else { None };
    bytes.iter().filter_map(data).collect()
}

fn numbers(instruction: &[u8]) -> Vec<f64> {
    let (mut lexer, mut numbers) = (Lexer::default(), Vec::new());
    for &byte in instruction.iter().chain(b";") {
        lexer.push(byte, &mut |token| {
            if let Token::Number(number) = token {
                numbers.push(number);
            }
        });
    }
    numbers
}

/// After all but plain moves the plotter is asked for errors, so that a refusal has a line.
fn cut(name: Mnemonic, mut text: Vec<u8>) -> Vec<Chunk> {
    match &name {
        b"PU" | b"PD" | b"PA" | b"PR" => return moves(name, &numbers(&text)),
        b"LB" | b"BL" | b"WD" => {}
        b"DT" | b"SM" | b"PE" => text.extend((!text.ends_with(b";")).then_some(b';')),
        _ => {
            text.retain(|&byte| byte != b';');
            let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
            text = words.collect::<Vec<_>>().join(&b' ');
            text.push(b';');
        }
    }
    let piece = |bytes: &[u8]| Chunk { bytes: bytes.into(), ..Chunk::default() };
    let mut pieces: Vec<_> = text.chunks(LONGEST_CHUNK).map(piece).collect();
    pieces.last_mut().into_iter().for_each(|last| last.kind = ChunkKind::Doubtful);
    pieces
}

/// Several short instructions do the same as one long one.
fn moves(name: Mnemonic, numbers: &[f64]) -> Vec<Chunk> {
    let start = || Chunk { bytes: name.into(), ..Chunk::default() };
    let (mut chunks, mut chunk, mut pairs) = (Vec::new(), start(), 0);
    for pair in numbers.chunks(2) {
        let text = pair.iter().map(f64::to_string).collect::<Vec<_>>().join(",");
        if pairs == MAX_PAIRS || (pairs > 0 && chunk.bytes.len() + text.len() + 2 > LONGEST_CHUNK) {
            chunks.push(std::mem::replace(&mut chunk, start()));
            pairs = 0;
        }
        chunk.bytes.extend((pairs > 0).then_some(b','));
        chunk.bytes.extend(text.bytes());
        pairs += 1;
        if pair.len() < 2 || pair.iter().any(|number| number.abs() > SAFE_COORDINATE) {
            chunk.kind = ChunkKind::Doubtful;
        }
    }
    chunks.push(chunk);
    chunks.iter_mut().for_each(|chunk| chunk.bytes.push(b';'));
    chunks
}
