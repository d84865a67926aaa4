//! An element's properties, wherever they were declared.

use std::borrow::Cow;

use penwalk_core::geom::Transform;
use svgtypes::{Color, FontShorthand};
use usvg::roxmltree::Node;

use super::css::vocabulary::{self, Verdict};
use super::css::{Declaration, color, fraction, leading_call};
use super::effort::StepCount;
use super::length::{FONT_SIZE, Measures, PercentOf, font_size, in_pixels, parse_length};
use super::notes::{Losses, Passed};
use super::{transform, xml};

/// Variables may hold variables; this many replacements end any circle among them.
const MAX_VARIABLES: usize = 32;

/// An element in its place. Under `<use>`, the parent is not the one in the file.
pub(super) struct Styled<'a, 'p> {
    pub(super) node: Node<'a, 'a>,
    pub(super) parent: Option<&'p Styled<'a, 'p>>,
    pub(super) measures: Measures,
    /// The root's font size.
    rem: f64,
    declared: Vec<Declaration<'a>>,
    effort: &'a StepCount,
}

impl<'a, 'p> Styled<'a, 'p> {
    /// `measures` are those of the parent.
    pub(super) fn new(
        node: Node<'a, 'a>,
        declared: Vec<Declaration<'a>>,
        parent: Option<&'p Self>,
        measures: Measures,
        effort: &'a StepCount,
    ) -> Self {
        let rem = parent.map_or(FONT_SIZE, |parent| parent.rem);
        let mut style = Self { node, parent, measures, rem, declared, effort };
        if let Some(size) = style.get("font-size").and_then(|size| font_size(&size, measures)) {
            style.measures.font_size = size;
        }
        if parent.is_none() {
            style.rem = style.measures.font_size;
        }
        style
    }

    pub(super) fn lineage(&self) -> impl Iterator<Item = &Styled<'a, 'p>> {
        std::iter::successors(Some(self), |style| style.parent)
    }

    /// The value on this element itself, from CSS or else an attribute. What cannot be read is
    /// passed over.
    pub(super) fn get(&self, name: &str) -> Option<Cow<'a, str>> {
        // The attribute of this name turns letters, and the property is a transform.
        let declared = if name == "rotate" { None } else { self.declaration(name) };
        let is_readable = |value: &&str| {
            self.effort.spend(value.len() / 8);
            vocabulary::attribute_verdict(name, value) != Verdict::Unreadable
        };
        let attribute = || xml::attribute(self.node, name).map(str::trim).filter(is_readable);
        self.computed(name, declared.or_else(attribute)?)
    }

    /// The value that CSS gives this element, whatever its attributes say.
    fn declared(&self, name: &str) -> Option<Cow<'a, str>> {
        self.computed(name, self.declaration(name)?)
    }

    fn computed(&self, name: &str, value: &'a str) -> Option<Cow<'a, str>> {
        self.effort.spend(value.len() / 8);
        let is = |keyword: &str| value.eq_ignore_ascii_case(keyword);
        let value = match value {
            _ if is("inherit") => return self.parent?.get(name),
            _ if is("initial") => return vocabulary::initial(name).map(Cow::Borrowed),
            _ if is("unset") || is("revert") || is("revert-layer") => return None,
            _ if value.contains("var(") => {
                let is_readable =
                    |it: &String| vocabulary::verdict(name, it) != Verdict::Unreadable;
                Cow::Owned(self.substitute(value).filter(is_readable)?)
            }
            _ => Cow::Borrowed(value),
        };
        let has_lengths =
            !matches!(name, "d" | "points" | "font-family") && !value.contains("url(");
        Some(if has_lengths && value.contains("rem") {
            in_pixels(&value, self.rem).into()
        } else {
            value
        })
    }

    /// The color that `text` names on this element.
    pub(super) fn color(&self, text: &str) -> Option<Color> {
        let is_relative = |text: &str| text.to_ascii_lowercase().contains("currentcolor");
        let styles = self.lineage().take_while(|_| is_relative(text) && self.effort.spend(20));
        let current = styles.filter_map(|style| style.get("color")).find(|it| !is_relative(it));
        let current = current.and_then(|text| color::parse(&text, Color::black()));
        color::parse(text, current.unwrap_or(Color::black()))
    }

    /// Notes what the element is told and penwalk does not do.
    pub(super) fn note_passed(&self, notes: &mut Losses) {
        let attributes = self.node.attributes().filter(|it| it.namespace().is_none());
        let attributes = attributes.map(|it| {
            let (name, value) = (it.name(), it.value().trim());
            (name, value, vocabulary::attribute_verdict(name, value), &self.declared[..])
        });
        let declared = self.declared.iter().enumerate();
        let declared = declared
            .map(|(index, it)| (it.name, it.value, it.verdict, &self.declared[index + 1..]));
        for (name, value, verdict, stronger) in attributes.chain(declared) {
            let is_lost = value.contains("var(")
                && vocabulary::initial(name).is_some()
                && self.get(name).is_none();
            let why = match verdict {
                _ if value.is_empty() => continue,
                _ if is_lost => Passed::Unreadable,
                Verdict::Unreadable => Passed::Unreadable,
                // Most of what HTML is told only lays out its boxes.
                _ if xml::svg_name(self.node).is_none() => continue,
                Verdict::Unapplied | Verdict::Unknown => Passed::Unapplied,
                Verdict::UnappliedToText if self.has_text() => Passed::Unapplied,
                Verdict::UnappliedToText | Verdict::Settled => continue,
            };
            let overrules = |it: &Declaration| it.name == name && it.verdict != Verdict::Unreadable;
            if self.effort.spend(20 + stronger.len()) && !stronger.iter().any(overrules) {
                let value = &value[..value.floor_char_boundary(100)];
                match (why, name) {
                    (Passed::Unreadable, _) => {
                        notes.pass(why, &format!("{name}: {value}"), self.node)
                    }
                    (_, "animation" | "animation-name") => {
                        notes.pass(why, "animation with @keyframes", self.node)
                    }
                    _ => notes.pass(why, name, self.node),
                }
            }
        }
    }

    fn has_text(&self) -> bool {
        let mut inside = self.node.descendants().take_while(|_| self.effort.spend(1));
        inside.any(|node| matches!(node.tag_name().name(), "text" | "tspan" | "textPath"))
    }

    /// The value on this element or its nearest ancestor that has one.
    pub(super) fn inherited(&self, name: &str) -> Option<Cow<'a, str>> {
        self.lineage().take_while(|_| self.effort.spend(2)).find_map(|style| style.get(name))
    }

    pub(super) fn is(&self, name: &str, keyword: &str) -> bool {
        self.get(name).is_some_and(|value| value.eq_ignore_ascii_case(keyword))
    }

    pub(super) fn is_displayed(&self) -> bool {
        let opacity = self.get("opacity").and_then(|it| fraction(&it));
        !self.is("display", "none") && opacity.is_none_or(|opacity| opacity > 0.0)
    }

    pub(super) fn is_visible(&self) -> bool {
        self.inherited("visibility").is_none_or(|value| value.eq_ignore_ascii_case("visible"))
    }

    pub(super) fn length(&self, name: &str, axis: PercentOf) -> Option<f64> {
        Some(self.measures.resolve(parse_length(&self.get(name)?)?, axis))
    }

    /// All that the element's own properties do to it. Percentages are of the viewport in `measures`.
    pub(super) fn transform(&self, measures: Measures) -> Option<Transform> {
        let own = self.get("transform").and_then(|text| transform::parse(&text, measures));
        let single = ["scale", "rotate", "translate"]
            .map(|name| transform::property(name, &self.declared(name)?, measures));
        own.into_iter()
            .chain(single.into_iter().flatten())
            .reduce(|inner, outer| inner.then(&outer))
    }

    fn declaration(&self, name: &str) -> Option<&'a str> {
        self.effort.spend((self.declared.len() + self.node.attributes().len()) / 8);
        let readable = self.declared.iter().rev().filter(|it| it.verdict != Verdict::Unreadable);
        readable.copied().find_map(|Declaration { name: declared, value, .. }| {
            match (declared, name) {
                _ if declared.eq_ignore_ascii_case(name) => Some(value),
                ("marker", "marker-start" | "marker-mid" | "marker-end") => Some(value),
                ("font", "font-size") => Some(FontShorthand::from_str(value).ok()?.font_size),
                ("font", "font-family") => Some(FontShorthand::from_str(value).ok()?.font_family),
                ("font", "font-weight") => FontShorthand::from_str(value).ok()?.font_weight,
                ("font", "font-style") => FontShorthand::from_str(value).ok()?.font_style,
                _ => None,
            }
        })
    }

    /// Replaces each `var(--name, fallback)`.
    fn substitute(&self, value: &str) -> Option<String> {
        let mut value = value.to_owned();
        for _ in 0..MAX_VARIABLES {
            let Some(start) = value.find("var(") else { return Some(value) };
            let (_, arguments, after) = leading_call(&value[start..])?;
            let (name, fallback) = arguments.split_once(',').unzip();
            let name = name.unwrap_or(arguments).trim();
            let mut styles = self.lineage().take_while(|_| self.effort.spend(2));
            let replacement = styles.find_map(|style| style.declaration(name)).or(fallback)?;
            value = [&value[..start], replacement.trim(), after].concat();
            self.effort.spend(value.len()).then_some(())?;
        }
        None
    }
}
