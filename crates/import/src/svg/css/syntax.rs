//! Cuts CSS text apart, minding its brackets and quotes.

/// Trims the comments that a `style` attribute may have at either end of a name or value.
pub(super) fn without_comments(text: &str) -> &str {
    let mut text = text.trim();
    while let Some((_, rest)) = text.strip_prefix("/*").and_then(|rest| rest.split_once("*/")) {
        text = rest.trim_start();
    }
    text.strip_suffix("*/").and_then(|rest| rest.rsplit_once("/*")).map_or(text, |cut| cut.0.trim())
}

pub(super) fn split<'a>(text: &'a str, separators: &'static [u8]) -> impl Iterator<Item = &'a str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = find_outside_brackets(text, separators);
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// The first of `wanted` that is not within quotes or brackets.
pub(in crate::svg) fn find_outside_brackets(text: &str, wanted: &[u8]) -> Option<usize> {
    let (mut depth, mut quote) = (0_usize, None);
    text.bytes().position(|byte| {
        match (quote, byte) {
            (Some(open), _) if byte == open => quote = None,
            (Some(_), _) => {}
            _ if depth == 0 && wanted.contains(&byte) => return true,
            (_, b'"' | b'\'') => quote = Some(byte),
            (_, b'(' | b'[' | b'{') => depth += 1,
            (_, b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    })
}

/// The name and the arguments in `name(arguments)`.
pub(super) fn call(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once('(')?;
    let is_whole = find_outside_brackets(rest, b")")? + 1 == rest.len();
    (is_whole && !name.contains(':')).then(|| (name, rest[..rest.len() - 1].trim()))
}

/// A number or a percentage.
pub(in crate::svg) fn fraction(text: &str) -> Option<f64> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    number.parse::<f64>().ok().filter(|number| number.is_finite()).map(|number| number / whole)
}

/// The items of a list, between commas or spaces.
pub(in crate::svg) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| it == ',' || it.is_whitespace()).filter(|word| !word.is_empty())
}
