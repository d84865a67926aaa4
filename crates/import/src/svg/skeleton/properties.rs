//! The properties that usvg is to resolve, in the spellings that it knows.

use penwalk_core::geom::{Dashes, Transform, Vector, vector};

use super::builder::Builder;
use super::geometry::SHAPES;
use super::markup::{self, Attributes};
use crate::svg::css::words;
use crate::svg::length::{Measures, PercentOf, parse_length};
use crate::svg::notes::{Loss, Passed};
use crate::svg::style::Styled;

/// Inherited keywords and numbers, which need only be in lower case.
const PLAIN: [&str; 7] = [
    "paint-order",
    "fill-opacity",
    "stroke-opacity",
    "fill-rule",
    "clip-rule",
    "stroke-linecap",
    "visibility",
];

impl<'a> Builder<'a> {
    pub(super) fn inheritable_properties(&mut self, style: &Styled<'a, '_>) -> Attributes {
        style.note_passed(&mut self.notes);
        let mut attributes = Attributes::default();
        for name in PLAIN {
            if let Some(value) = style.get(name) {
                attributes.set(name, value.to_ascii_lowercase());
            }
        }
        for name in
            ["fill", "stroke", "color", "stroke-width", "stroke-dashoffset", "stroke-dasharray"]
        {
            let Some(value) = style.get(name) else { continue };
            let plain = match name {
                "fill" | "stroke" | "color" => self.paint(&value, style),
                "stroke-dasharray" => self.dash_pattern(&value, style.measures),
                _ => parse_length(&value)
                    .map(|it| style.measures.resolve(it, PercentOf::Diagonal).to_string()),
            };
            match plain {
                Some(plain) => attributes.set(name, plain),
                None => self.notes.add_at(Loss::BadValue, style.node),
            }
        }
        attributes
    }

    /// All but its clip.
    pub(super) fn properties(&mut self, style: &Styled<'a, '_>) -> Attributes {
        let mut attributes = self.inheritable_properties(style);
        for name in ["opacity", "transform-origin"] {
            if let Some(value) = style.get(name) {
                attributes.set(name, value.to_ascii_lowercase());
            }
        }
        if let Some(own) = style.transform(style.measures) {
            attributes.set("transform", markup::matrix(&own));
            // Only a shape's box is known before usvg has placed everything.
            if turns_about_own_box(style) && !SHAPES.contains(&style.node.tag_name().name()) {
                self.notes.pass(Passed::Unapplied, "transform-box on a group or text", style.node);
            }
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
        attributes
    }

    /// Keeps a pattern, and gives usvg a stand-in for it.
    fn dash_pattern(&mut self, text: &str, measures: Measures) -> Option<String> {
        if text.eq_ignore_ascii_case("none") || !self.effort.spend(16 * text.len()) {
            return Some("none".into());
        }
        let lengths = words(text)
            .map(|word| Some(measures.resolve(parse_length(word)?, PercentOf::Diagonal)));
        let Some(pattern) = Dashes::new(&lengths.collect::<Option<Vec<_>>>()?) else {
            return Some("none".into());
        };
        if self.dash_patterns.last() != Some(&pattern) {
            self.dash_patterns.push(pattern);
        }
        Some(markup::pattern_stand_in(self.dash_patterns.len() - 1))
    }

    /// Follows `transform-box: fill-box`, which usvg does not know.
    pub(super) fn turn_about_own_box(
        &self,
        style: &Styled,
        figure: usize,
        attributes: &mut Attributes,
    ) {
        if !turns_about_own_box(style) {
            return;
        }
        self.effort.spend(20 * self.figures.step_count(figure));
        let Some(own) = self.figures.extent(figure, &Transform::identity()) else { return };
        let measures = Measures { viewport: own.size().to_vector(), ..style.measures };
        let origin = attributes.get("transform-origin").and_then(|it| it.parse().ok());
        let offset = origin.map_or(Vector::zero(), |it: svgtypes::TransformOrigin| {
            vector(
                measures.resolve(it.x_offset, PercentOf::Across),
                measures.resolve(it.y_offset, PercentOf::Down),
            )
        });
        if let Some(own) = style.transform(measures) {
            attributes.set("transform", markup::matrix(&own));
        }
        let origin = own.min + offset;
        attributes.set("transform-origin", format_args!("{} {}", origin.x, origin.y));
    }
}

fn turns_about_own_box(style: &Styled) -> bool {
    style.get("transform-box").is_some_and(|it| !it.eq_ignore_ascii_case("view-box"))
}
