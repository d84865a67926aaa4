//! Transforms, in the spellings of both SVG and CSS.

use super::style::{Axis, Measures, parse_length};
use crate::geom::Transform;

pub(super) fn parse(text: &str, measures: Measures) -> Option<Transform> {
    let parsed = text.parse().ok().or_else(|| from_css(text, measures)?.parse().ok());
    let svgtypes::Transform { a, b, c, d, e, f } = parsed?;
    Some(Transform::new(a, b, c, d, e, f))
}

/// Rewrites units, and functions such as `translateX`, as the attribute would have them.
fn from_css(text: &str, measures: Measures) -> Option<String> {
    let mut plain = String::new();
    for call in text.to_ascii_lowercase().trim_start_matches("none").split_terminator(')') {
        let (name, arguments) = call.trim_start_matches([',', ' ']).split_once('(')?;
        let name = name.trim();
        let arguments = arguments.split([',', ' ']).filter(|argument| !argument.is_empty());
        let numbers = arguments.enumerate().map(|(index, argument)| {
            let axis = if index == 1 || name.ends_with('y') { Axis::Down } else { Axis::Across };
            let length = || Some(measures.resolve(parse_length(argument)?, axis));
            length().or_else(|| Some(argument.parse::<svgtypes::Angle>().ok()?.to_degrees()))
        });
        plain += &match (name, &numbers.collect::<Option<Vec<f64>>>()?[..]) {
            ("translate" | "translatex", [x]) => format!("translate({x})"),
            ("translatey", [y]) => format!("translate(0 {y})"),
            ("translate" | "translate3d", [x, y, ..]) => format!("translate({x} {y})"),
            ("scale", [factor]) => format!("scale({factor})"),
            ("scale", [x, y]) => format!("scale({x} {y})"),
            ("scalex", [x]) => format!("scale({x} 1)"),
            ("scaley", [y]) => format!("scale(1 {y})"),
            ("rotate" | "rotatez", [angle]) => format!("rotate({angle})"),
            ("skew" | "skewx", [angle]) => format!("skewX({angle})"),
            ("skewy", [angle]) => format!("skewY({angle})"),
            ("matrix", [a, b, c, d, e, f]) => format!("matrix({a} {b} {c} {d} {e} {f})"),
            _ => return None,
        };
    }
    Some(plain)
}
