//! Which elements a style rule is for. The crate `selectors` parses and matches them.

use std::fmt;

use cssparser::{ParseError, Parser, ToCss};
use precomputed_hash::PrecomputedHash;
use selectors::parser::{self, Component, ParseRelative, SelectorParseErrorKind};
use selectors::{SelectorImpl, SelectorList};
use usvg::roxmltree::Node;

use crate::svg::xml;

/// No real selector is longer, and the bound keeps matching from recursing deeply.
const LONGEST: usize = 1000;

/// States that a picture at rest is never in.
const STATES: [&str; 8] =
    ["hover", "active", "focus", "focus-within", "focus-visible", "visited", "target", "checked"];

pub(super) type Selector = parser::Selector<Svg>;
pub(super) type Selectors = SelectorList<Svg>;

/// Something that an element has by name. Rules are filed under one, so that few are tried.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Key<'a> {
    Any,
    Tag(&'a str),
    Class(&'a str),
    Id(&'a str),
}

impl<'a> Key<'a> {
    pub(super) fn all_of(node: Node<'a, 'a>) -> impl Iterator<Item = Self> {
        let classes = xml::attribute(node, "class").unwrap_or_default().split_ascii_whitespace();
        [Self::Any, Self::Tag(node.tag_name().name())]
            .into_iter()
            .chain(xml::attribute(node, "id").map(Self::Id))
            .chain(classes.map(Self::Class))
    }

    /// The rarest thing that a matching element must have.
    pub(super) fn needed_by(selector: &'a Selector) -> Self {
        let keys = selector.iter().map(|part| match part {
            Component::LocalName(tag) => Self::Tag(&tag.name.0),
            Component::Class(name) => Self::Class(&name.0),
            Component::ID(name) => Self::Id(&name.0),
            _ => Self::Any,
        });
        keys.max().unwrap_or(Self::Any)
    }
}

/// `parent` are those of the rule that it is nested in.
pub(super) fn parse(text: &str, parent: Option<&Selectors>) -> Option<Selector> {
    let text = Some(text).filter(|text| text.len() <= LONGEST)?;
    let relation = if parent.is_some() { ParseRelative::ForNesting } else { ParseRelative::No };
    let list = Parser::new(text).parse_entirely(|input| Selectors::parse(&Svg, input, relation));
    let own = list.ok()?.slice().first()?.clone();
    Some(parent.map_or(own.clone(), |parent| own.replace_parent_selector(parent)))
}

/// The kind of document that selectors are for.
#[derive(Clone, Debug)]
pub(super) struct Svg;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Name(pub(super) String);

/// A state or a pseudo-element, which no element of a picture has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Never;

impl SelectorImpl for Svg {
    type ExtraMatchingData<'a> = ();
    type AttrValue = Name;
    type Identifier = Name;
    type LocalName = Name;
    type NamespaceUrl = Name;
    type NamespacePrefix = Name;
    type BorrowedNamespaceUrl = Name;
    type BorrowedLocalName = Name;
    type NonTSPseudoClass = Never;
    type PseudoElement = Never;
}

impl parser::Parser<'_> for Svg {
    type Impl = Self;
    type Error = SelectorParseErrorKind;

    fn parse_nth_child_of(&self) -> bool {
        true
    }

    fn parse_is_and_where(&self) -> bool {
        true
    }

    fn parse_has(&self) -> bool {
        true
    }

    fn parse_parent_selector(&self) -> bool {
        true
    }

    fn parse_non_ts_pseudo_class(&self, name: &str) -> Result<Never, ParseError<Self::Error>> {
        let is_state = STATES.iter().any(|state| state.eq_ignore_ascii_case(name));
        is_state.then_some(Never).ok_or_else(ParseError::unexpected_token)
    }

    fn parse_pseudo_element(&self, _: &str) -> Result<Never, ParseError<Self::Error>> {
        Ok(Never)
    }
}

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl AsRef<str> for Name {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl ToCss for Name {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        cssparser::serialize_identifier(&self.0, out)
    }
}

/// Hashes only serve filters that are not in use.
impl PrecomputedHash for Name {
    fn precomputed_hash(&self) -> u32 {
        0
    }
}

impl ToCss for Never {
    fn to_css<W: fmt::Write>(&self, out: &mut W) -> fmt::Result {
        out.write_str(":hover")
    }
}

impl parser::PseudoElement for Never {}

impl parser::NonTSPseudoClass for Never {
    fn is_active_or_hover(&self) -> bool {
        false
    }

    fn is_user_action_state(&self) -> bool {
        false
    }
}
