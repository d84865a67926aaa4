//! Transforms, in the spellings of both SVG and CSS.

use penwalk_core::geom::Transform;

use super::css::{fraction, words};
use super::length::{Measures, PercentOf, parse_length};

/// The value of the property `translate`, `rotate` or `scale`.
pub(super) fn property(name: &str, value: &str, measures: Measures) -> Option<Transform> {
    let value = value.to_ascii_lowercase();
    let is_axis = |word: &str| ["x", "y", "z"].contains(&word);
    let call = match Vec::from_iter(words(&value))[..] {
        ["none"] => return Some(Transform::identity()),
        [axis, angle] | [angle, axis] if is_axis(axis) => format!("{name}{axis}({angle})"),
        [_, _, _, ..] => format!("{name}3d({value})"),
        _ => format!("{name}({value})"),
    };
    parse(&from_css(&call, measures)?, measures)
}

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
        let arguments = words(arguments);
        let numbers = arguments.enumerate().map(|(index, argument)| {
            if name.starts_with("scale") {
                return fraction(argument);
            }
            let axis =
                if index == 1 || name.ends_with('y') { PercentOf::Down } else { PercentOf::Across };
            let length = || Some(measures.resolve(parse_length(argument)?, axis));
            length().or_else(|| Some(argument.parse::<svgtypes::Angle>().ok()?.to_degrees()))
        });
        plain += &match (name, &numbers.collect::<Option<Vec<f64>>>()?[..]) {
            ("translate" | "translatex", [x]) => format!("translate({x})"),
            ("translatey", [y]) => format!("translate(0 {y})"),
            ("translate" | "translate3d", [x, y, ..]) => format!("translate({x} {y})"),
            ("scale", [factor]) => format!("scale({factor})"),
            ("scale", [x, y]) | ("scale3d", [x, y, _]) => format!("scale({x} {y})"),
            ("scalex", [x]) => format!("scale({x} 1)"),
            ("scaley", [y]) => format!("scale(1 {y})"),
            ("rotate" | "rotatez", [angle]) => format!("rotate({angle})"),
            ("rotate3d", [0.0, 0.0, z, angle]) => format!("rotate({})", angle * z.signum()),
            // With no perspective, a turn about another axis only shortens.
            ("rotatex", [angle]) => format!("scale(1 {})", libm::cos(angle.to_radians())),
            ("rotatey", [angle]) => format!("scale({} 1)", libm::cos(angle.to_radians())),
            ("translatez" | "scalez", [_]) => String::new(),
            ("skew", [x, y]) => {
                let [x, y] = [x, y].map(|angle| libm::tan(angle.to_radians()));
                format!("matrix(1 {y} {x} 1 0 0)")
            }
            ("matrix3d", [a, b, _, 0.0, c, d, _, 0.0, _, _, _, _, e, f, _, 1.0]) => {
                format!("matrix({a} {b} {c} {d} {e} {f})")
            }
            ("skew" | "skewx", [angle]) => format!("skewX({angle})"),
            ("skewy", [angle]) => format!("skewY({angle})"),
            ("matrix", [a, b, c, d, e, f]) => format!("matrix({a} {b} {c} {d} {e} {f})"),
            _ => return None,
        };
    }
    Some(plain)
}
