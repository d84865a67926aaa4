//! The codes within DXF's texts.

use std::str::Chars;

use super::colors::Ink;

/// A character, and how the codes before it have left it.
#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub(super) character: char,
    /// Of capitals.
    pub(super) height: f64,
    pub(super) widening: f64,
    pub(super) ink: Ink,
    pub(super) is_underlined: bool,
}

/// Replaces each `\U+20AC`, with which older files spell what their code page lacks.
pub(super) fn without_escapes(text: &str) -> String {
    let mut pieces = text.split("\\U+");
    let mut plain = String::from_iter(pieces.next());
    for piece in pieces {
        let digits = piece.split_at_checked(4);
        match digits.and_then(|(digits, rest)| {
            Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
        }) {
            Some((character, rest)) => plain.extend([character].into_iter().chain(rest.chars())),
            None => plain.extend(["\\U+", piece]),
        }
    }
    plain
}

/// The letters of `text`, which begin like `style`. Only paragraphs have braces and backslash codes.
pub(super) fn letters(text: &str, mut style: Letter, is_paragraphs: bool) -> Vec<Letter> {
    let (mut letters, mut saved, mut rest, own) = (Vec::new(), Vec::new(), text.chars(), style);
    while let Some(first) = rest.next() {
        let mut written = String::new();
        match (first, rest.as_str().as_bytes()) {
            ('%', [b'%', _, ..]) => written.extend(special(&mut rest, &mut style)),
            ('^', [next @ (b' ' | b'I' | b'J' | b'M'), ..]) => {
                written.extend(
                    [(b' ', '^'), (b'I', '\t'), (b'J', '\n')]
                        .iter()
                        .find(|it| it.0 == *next)
                        .map(|it| it.1),
                );
                rest.next();
            }
            ('{', _) if is_paragraphs => saved.push(style),
            ('}', _) if is_paragraphs => style = saved.pop().unwrap_or(style),
            ('\\', [_, ..]) if is_paragraphs => written = code(&mut rest, &mut style, own),
            // The fonts have the diameter sign only as a letter.
            ('⌀' | '∅', _) => written.push('Ø'),
            _ => written.push(first),
        }
        letters.extend(written.chars().map(|character| Letter { character, ..style }));
    }
    letters
}

/// What follows `%`.
fn special(rest: &mut Chars, style: &mut Letter) -> Option<char> {
    rest.next();
    if let Some((digits, after)) = rest.as_str().split_at_checked(3)
        && let Ok(number) = digits.parse::<u8>()
    {
        *rest = after.chars();
        return Some(number.into());
    }
    match rest.next()?.to_ascii_lowercase() {
        'c' => return Some('Ø'),
        'd' => return Some('°'),
        'p' => return Some('±'),
        'u' => style.is_underlined ^= true,
        'o' | 'k' => {}
        other => return Some(other),
    }
    None
}

/// Carries out what follows a backslash, and gives what it writes.
fn code(rest: &mut Chars, style: &mut Letter, own: Letter) -> String {
    let name = rest.next().unwrap_or('\\');
    match name {
        'P' | 'N' | 'X' => return "\n".into(),
        '~' => return "\u{a0}".into(),
        'L' | 'l' => style.is_underlined = name == 'L',
        'O' | 'o' | 'K' | 'k' => {}
        'A' | 'C' | 'c' | 'F' | 'f' | 'H' | 'p' | 'Q' | 'S' | 'T' | 'W' => {
            let (argument, after) = rest.as_str().split_once(';').unwrap_or((rest.as_str(), ""));
            *rest = after.chars();
            let number = argument
                .trim_end_matches(['x', 'X'])
                .parse::<f64>()
                .ok()
                .filter(|it| it.is_normal());
            let size = |now: f64| {
                number.map_or(now, |it| {
                    it.abs() * if argument.ends_with(['x', 'X']) { now } else { 1.0 }
                })
            };
            match name {
                'H' => style.height = size(style.height),
                'W' => style.widening = size(style.widening),
                'C' => {
                    style.ink = number.and_then(|it| Ink::numbered(it as usize)).unwrap_or(own.ink)
                }
                'S' => return stacked(argument),
                _ => {}
            }
        }
        other => return other.into(),
    }
    String::new()
}

/// A fraction or a pair of tolerances, on one line. A space keeps it from the whole number before it.
fn stacked(argument: &str) -> String {
    match argument.split_once(['^', '/', '#']).map(|(upper, lower)| (upper.trim(), lower.trim())) {
        Some(("2", "")) => "²".into(),
        Some(("3", "")) => "³".into(),
        Some((only, "") | ("", only)) => only.into(),
        Some((upper, lower)) => format!("\u{a0}{upper}/{lower}"),
        None => argument.into(),
    }
}
