//! `@media` and `@supports`, as a light screen of the picture's own size answers them.

use penwalk_core::geom::Vector;

use super::selector;
use super::syntax::{call, list, terms};
use super::vocabulary::{Verdict, verdict};
use crate::svg::length::{Measures, PercentOf, parse_length};

/// No real condition is longer, and the bound keeps brackets from recursing deeply.
const LONGEST: usize = 1000;

/// `None` if penwalk cannot tell. `window` is in pixels.
pub(super) fn media(queries: &str, window: Vector) -> Option<bool> {
    let queries = Some(queries).filter(|it| it.len() <= LONGEST)?.to_ascii_lowercase();
    let test = |term: &str| match term {
        "all" | "screen" => Some(true),
        "print" | "speech" | "tv" | "projection" | "handheld" => Some(false),
        _ => feature(term, window),
    };
    any(list(&queries).into_iter().map(|query| match query {
        "" => Some(true),
        query => condition(query.trim_start_matches("only "), &test),
    }))
}

pub(super) fn supports(text: &str) -> Option<bool> {
    let text = Some(text).filter(|it| it.len() <= LONGEST)?.to_ascii_lowercase();
    condition(&text, &|term| match call(term) {
        Some(("selector", text)) => selector::parse(text, None).map(|_| true),
        _ => {
            let (name, value) = term.split_once(':')?;
            let verdict = verdict(name.trim(), value.trim());
            Some(!matches!(verdict, Verdict::Unreadable | Verdict::Unknown))
        }
    })
}

/// Terms with `not`, `and`, `or` and brackets.
fn condition(text: &str, test: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    let words = terms(text);
    let term = |word: &&str| match call(word) {
        Some(("", inside)) if inside.starts_with('(') || inside.starts_with("not ") => {
            condition(inside, test)
        }
        Some(("", inside)) => test(inside),
        _ => test(word),
    };
    let (is_negated, words) = match &words[..] {
        ["not", rest @ ..] => (true, rest),
        all => (false, all),
    };
    let terms = words.iter().step_by(2).map(term);
    let answer = match words.get(1) {
        None | Some(&"or") => any(terms)?,
        Some(&"and") => !any(terms.map(|answer| Some(!answer?)))?,
        Some(_) => return None,
    };
    Some(answer != is_negated)
}

/// True if one is, whatever cannot be told of the others.
fn any(mut answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut otherwise = Some(false);
    let found = answers.any(|answer| {
        otherwise = otherwise.and(answer);
        answer == Some(true)
    });
    if found { Some(true) } else { otherwise }
}

fn feature(text: &str, window: Vector) -> Option<bool> {
    if text.contains(['<', '>', '=']) {
        return range(text, window);
    }
    let (name, value) =
        text.split_once(':').map_or((text, None), |it| (it.0.trim(), Some(it.1.trim())));
    let actual = match name.trim_start_matches("any-") {
        "prefers-color-scheme" => "light",
        "prefers-reduced-motion" | "prefers-reduced-transparency" | "prefers-contrast" => {
            "no-preference"
        }
        "forced-colors" | "inverted-colors" | "scripting" => "none",
        "hover" => "hover",
        "pointer" => "fine",
        "color-gamut" => "srgb",
        "orientation" if window.x > window.y => "landscape",
        "orientation" => "portrait",
        _ => {
            let Some(value) = value else { return Some(quantity(name, window)? != 0.0) };
            let (sign, name) = match name.split_once('-') {
                Some(("min", name)) => (">=", name),
                Some(("max", name)) => ("<=", name),
                _ => ("=", name),
            };
            return range(&format!("{name}{sign}{value}"), window);
        }
    };
    Some(value.map_or(!["none", "no-preference"].contains(&actual), |value| value == actual))
}

/// Such as `400px <= width < 60em`.
fn range(text: &str, window: Vector) -> Option<bool> {
    let is_sign = |character: char| "<>=".contains(character);
    let sides = text.split(is_sign).filter(|side| !side.is_empty());
    let sides = sides.map(|side| quantity(side.trim(), window)).collect::<Option<Vec<_>>>()?;
    let signs = text.split(|character| !is_sign(character)).filter(|sign| !sign.is_empty());
    Some(sides.windows(2).zip(signs).all(|(pair, sign)| match pair[0] - pair[1] {
        excess if excess.abs() < 1e-6 => sign.contains('='),
        excess => sign.contains(if excess > 0.0 { '>' } else { '<' }),
    }))
}

fn quantity(text: &str, window: Vector) -> Option<f64> {
    let number = |text: &str| text.trim().parse::<f64>().ok();
    Some(match text {
        "width" => window.x,
        "height" => window.y,
        "aspect-ratio" => window.x / window.y,
        "color" => 8.0,
        "monochrome" => 0.0,
        _ => match text.split_once('/') {
            Some((across, down)) => number(across)? / number(down)?,
            None => Measures::UNSIZED.resolve(parse_length(text)?, PercentOf::Across),
        },
    })
}
