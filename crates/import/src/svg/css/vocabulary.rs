//! The properties that penwalk knows, and which of their values it can read.

use std::collections::HashSet;
use std::sync::LazyLock;

use svgtypes::{Color, TransformOrigin};

use super::color;
use super::syntax::{fraction, words};
use crate::svg::length::{Measures, font_size, parse_length};
use crate::svg::transform;

/// What becomes of a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::svg) enum Verdict {
    /// It is applied, or it means nothing to a pen.
    Settled,
    /// It gives way to the one before it, as in a browser.
    Unreadable,
    /// A browser would show it, and penwalk does not.
    Unapplied,
    /// The same, where there is text.
    UnappliedToText,
    Unknown,
}

/// Values with which a property changes nothing.
const IDLE: &str = "none normal auto initial unset inherit revert 0 0px 0s 0deg 100% mixed";

/// Whole families that are settled: they are applied to text, or are about a web page's boxes,
/// the pointer, or how pixels are colored.
const SETTLED_FAMILIES: &str = "align background border box break caret color column contain \
    enable flex flood font gap glyph grid hyphens image inline inset justify lighting line list margin \
    max min object outline overflow overscroll padding place pointer print row scroll scrollbar \
    shape solid stop table text touch transition unicode user vertical viewport white will word \
    writing";

const SETTLED: &str = "alignment-baseline appearance aspect-ratio baseline-shift block-progression \
    bottom buffered-rendering clear clip-path content cursor d direction dominant-baseline filter \
    float forced-color-adjust isolation kerning layout left letter-spacing marker marker-end \
    marker-mid marker-start mask mask-type mix-blend-mode order paint-order position resize right \
    speak stroke-linejoin stroke-miterlimit tab-size top z-index";

/// `name` is in lower case.
pub(in crate::svg) fn verdict(name: &str, value: &str) -> Verdict {
    match is_readable(name, value) {
        Some(true) => Verdict::Settled,
        Some(false) => Verdict::Unreadable,
        None => match verdict_by_name(name) {
            Verdict::Unapplied | Verdict::UnappliedToText if is_one_of(value, IDLE) => {
                Verdict::Settled
            }
            verdict => verdict,
        },
    }
}

/// Most attributes are no properties, and those for geometry have nothing to give way to.
pub(in crate::svg) fn attribute_verdict(name: &str, value: &str) -> Verdict {
    match name {
        "fill" | "stroke" | "color" | "opacity" | "display" | "visibility" | "transform"
        | "clip" => verdict(name, value),
        _ if name.contains('-') && !name.starts_with("data-") => match verdict(name, value) {
            Verdict::Unknown => Verdict::Settled,
            verdict => verdict,
        },
        _ => Verdict::Settled,
    }
}

fn verdict_by_name(name: &str) -> Verdict {
    type Names = LazyLock<HashSet<&'static str>>;
    static FAMILIES: Names = LazyLock::new(|| SETTLED_FAMILIES.split(' ').collect());
    static NAMES: Names = LazyLock::new(|| SETTLED.split(' ').collect());
    let family = name.split('-').next().unwrap_or_default();
    match name {
        "font-variant"
        | "font-variant-caps"
        | "font-variant-position"
        | "font-stretch"
        | "font-size-adjust"
        | "text-shadow"
        | "text-emphasis"
        | "text-combine-upright" => Verdict::UnappliedToText,
        "all"
        | "animation"
        | "animation-name"
        | "backdrop-filter"
        | "backface-visibility"
        | "clip"
        | "content-visibility"
        | "mask-border"
        | "mask-image"
        | "offset"
        | "offset-path"
        | "perspective"
        | "zoom" => Verdict::Unapplied,
        // These only adjust something that is reported, and the last are variables and vendors' own.
        _ if is_one_of(family, "animation mask offset perspective") || family.is_empty() => {
            Verdict::Settled
        }
        _ if FAMILIES.contains(family) || NAMES.contains(name) => Verdict::Settled,
        _ => Verdict::Unknown,
    }
}

/// `None` if the property's values are not checked.
fn is_readable(name: &str, value: &str) -> Option<bool> {
    let is_color = |text: &str| color::parse(text, Color::black()).is_some();
    let is_length = |text: &str| parse_length(text).is_some();
    let is_size = |text: &str| parse_length(text).is_some_and(|length| length.number >= 0.0);
    let is_readable = match name {
        "fill" | "stroke" => match value.strip_prefix("url(") {
            Some(rest) => rest.contains(')'),
            None => is_one_of(value, "none context-fill context-stroke") || is_color(value),
        },
        "color" | "stop-color" => is_color(value),
        "opacity" | "fill-opacity" | "stroke-opacity" | "stop-opacity" => fraction(value).is_some(),
        "stroke-width" => is_size(value),
        "stroke-dashoffset" | "x" | "y" | "cx" | "cy" => is_length(value),
        "r" | "rx" | "ry" => is_one_of(value, "auto") || is_size(value),
        "width" | "height" => {
            is_size(value) || is_one_of(value, "auto fit-content min-content max-content")
        }
        "stroke-dasharray" => is_one_of(value, "none") || words(value).all(is_size),
        "font-size" => font_size(value, Measures::UNSIZED).is_some(),
        "fill-rule" | "clip-rule" => is_one_of(value, "nonzero evenodd"),
        "stroke-linecap" => is_one_of(value, "butt round square"),
        "visibility" => is_one_of(value, "visible hidden collapse"),
        "text-anchor" => is_one_of(value, "start middle end"),
        "vector-effect" => is_one_of(value, "none non-scaling-stroke"),
        "display" => value.split([' ', '-']).any(|word| {
            is_one_of(
                word,
                "none inline block flex grid table contents list flow box run ruby marker compact",
            )
        }),
        "transform" => transform::parse(value, Measures::UNSIZED).is_some(),
        "translate" | "rotate" | "scale" => {
            transform::property(name, value, Measures::UNSIZED).is_some()
        }
        "transform-origin" => {
            value.to_ascii_lowercase().parse::<TransformOrigin>().is_ok() || value.contains("rem")
        }
        "transform-box" => value.ends_with("-box"),
        "transform-style" => true,
        _ => return None,
    };
    Some(
        is_readable
            || value.contains("var(")
            || is_one_of(value, "inherit initial unset revert revert-layer"),
    )
}

/// What `initial` means, for the properties that would otherwise be inherited.
pub(in crate::svg) fn initial(name: &str) -> Option<&'static str> {
    Some(match name {
        "fill" | "color" => "black",
        "stroke" | "stroke-dasharray" | "marker-start" | "marker-mid" | "marker-end" => "none",
        "stroke-width" | "fill-opacity" | "stroke-opacity" => "1",
        "stroke-dashoffset" | "letter-spacing" | "word-spacing" => "0",
        "fill-rule" | "clip-rule" => "nonzero",
        "stroke-linecap" => "butt",
        "visibility" => "visible",
        "font-size" => "medium",
        "font-style" => "normal",
        "text-anchor" => "start",
        _ => return None,
    })
}

fn is_one_of(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed.eq_ignore_ascii_case(word))
}
