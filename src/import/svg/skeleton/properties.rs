//! The properties that usvg is to resolve, in the spellings that it knows.

use super::Builder;
use super::markup::Attributes;
use crate::geom::{Transform, Vector, vector};
use crate::import::limits::Limit;
use crate::import::svg::notes::Loss;
use crate::import::svg::style::{Axis, Measures, Style, parse_length};

/// Inherited keywords and numbers, which need only be in lower case.
const PLAIN: [&str; 7] = [
    "fill-opacity",
    "stroke-opacity",
    "fill-rule",
    "clip-rule",
    "stroke-linecap",
    "stroke-dasharray",
    "visibility",
];

impl<'a> Builder<'a> {
    pub(super) fn inheritable_properties(&mut self, style: &Style<'a, '_>) -> Attributes {
        let mut attributes = Attributes::default();
        for name in PLAIN {
            if let Some(value) = style.get(name) {
                attributes.set(name, value.to_ascii_lowercase());
            }
        }
        // For dashes in `em`.
        if attributes.get("stroke-dasharray").is_some() {
            attributes.set("font-size", style.measures.font_size);
        }
        for name in ["fill", "stroke", "color", "stroke-width", "stroke-dashoffset"] {
            let Some(value) = style.get(name) else { continue };
            let plain = match name {
                "fill" | "stroke" | "color" => self.paint(&value, style),
                _ => parse_length(&value)
                    .map(|it| style.measures.resolve(it, Axis::Diagonal).to_string()),
            };
            match plain {
                Some(plain) => attributes.set(name, plain),
                None => self.notes.add_at(Loss::BadValue, style.node),
            }
        }
        attributes
    }

    pub(super) fn properties(&mut self, style: &Style<'a, '_>) -> Result<Attributes, Limit> {
        let mut attributes = self.inheritable_properties(style);
        for name in ["opacity", "transform-origin"] {
            if let Some(value) = style.get(name) {
                attributes.set(name, value.to_ascii_lowercase());
            }
        }
        match style.get("transform").map(|value| transform(&value, style.measures)) {
            Some(Some(plain)) => attributes.set("transform", plain),
            Some(None) => self.notes.add_at(Loss::BadValue, style.node),
            None => {}
        }
        // A shape that is blended hides nothing. usvg takes this only as a style.
        if style.get("mix-blend-mode").is_some_and(|mode| mode != "normal") {
            attributes.set("style", "mix-blend-mode:multiply");
        }
        for (name, loss) in [("filter", Loss::Filter), ("mask", Loss::Mask)] {
            if style.get(name).is_some_and(|value| value != "none") {
                self.notes.add_at(loss, style.node);
            }
        }
        if let Some(id) = self.clip(style)? {
            attributes.set("clip-path", format_args!("url(#{id})"));
        }
        Ok(attributes)
    }

    /// Follows `transform-box: fill-box`, which usvg does not know.
    pub(super) fn turn_about_own_box(
        &self,
        style: &Style,
        figure: usize,
        attributes: &mut Attributes,
    ) {
        if !style.is("transform-box", "fill-box") {
            return;
        }
        self.effort.spend(20 * self.figures.step_count(figure));
        let Some(own) = self.figures.extent(figure, &Transform::identity()) else { return };
        let measures = Measures { viewport: own.size().to_vector(), ..style.measures };
        let origin = attributes.get("transform-origin").and_then(|it| it.parse().ok());
        let offset = origin.map_or(Vector::zero(), |it: svgtypes::TransformOrigin| {
            vector(
                measures.resolve(it.x_offset, Axis::Across),
                measures.resolve(it.y_offset, Axis::Down),
            )
        });
        let origin = own.min + offset;
        attributes.set("transform-origin", format_args!("{} {}", origin.x, origin.y));
    }
}

/// Takes CSS's spellings too: units, and functions such as `translateX`.
fn transform(text: &str, measures: Measures) -> Option<String> {
    if text.parse::<svgtypes::Transform>().is_ok() {
        return Some(text.to_owned());
    }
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
