//! Which elements a style rule is for.

use std::cell::Cell;

use usvg::roxmltree::{Node, NodeId};

use super::find_outside_brackets;
use crate::svg::effort::StepCount;
use crate::svg::xml;

/// No real selector is longer, and the bound keeps matching from recursing deeply.
const LONGEST: usize = 1000;

/// Tests and moves through the tree, from right to left.
pub(super) struct Selector<'a>(Vec<Test<'a>>);

/// Something that an element has by name. Rules are filed under one, so that few are tried.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Key<'a> {
    Any,
    Tag(&'a str),
    Class(&'a str),
    Id(&'a str),
}

enum Test<'a> {
    Has(Key<'a>),
    Attribute {
        name: &'a str,
        operator: Option<char>,
        value: &'a str,
    },
    Root,
    Last {
        of_type: bool,
    },
    /// The positions `step × n + first`. `counted` saves counting the same siblings again.
    Nth {
        of_type: bool,
        step: i64,
        first: i64,
        counted: Cell<Option<(NodeId, i64)>>,
    },
    Not(Selector<'a>),
    /// A state that a picture at rest is never in, such as `:hover`.
    Never,
    Combinator(char),
}

impl<'a> Key<'a> {
    pub(super) fn all_of(node: Node<'a, 'a>) -> impl Iterator<Item = Self> {
        let classes = xml::attribute(node, "class").unwrap_or_default().split_ascii_whitespace();
        [Self::Any, Self::Tag(node.tag_name().name())]
            .into_iter()
            .chain(xml::attribute(node, "id").map(Self::Id))
            .chain(classes.map(Self::Class))
    }
}

impl<'a> Selector<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let mut rest = Some(text.trim()).filter(|text| (1..=LONGEST).contains(&text.len()))?;
        let mut parts = Vec::new();
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            let part;
            (part, rest) = match first {
                '*' => (Test::Has(Key::Any), after),
                '.' => name(after).map(|(name, rest)| (Test::Has(Key::Class(name)), rest))?,
                '#' => name(after).map(|(name, rest)| (Test::Has(Key::Id(name)), rest))?,
                '[' => enclosed(after, b"]").map(|(test, rest)| (attribute_test(test), rest))?,
                ':' => pseudo_class(after)?,
                _ if first.is_whitespace() || ">+~".contains(first) => {
                    let next = rest.trim_start();
                    let sign = next.chars().next().filter(|sign| ">+~".contains(*sign));
                    let rest = next[usize::from(sign.is_some())..].trim_start();
                    (Test::Combinator(sign.unwrap_or(' ')), rest)
                }
                _ => name(rest).map(|(name, rest)| (Test::Has(Key::Tag(name)), rest))?,
            };
            parts.push(part);
        }
        parts.reverse();
        Some(Self(parts))
    }

    /// The rarest thing that a matching element must have.
    pub(super) fn key(&self) -> Key<'a> {
        let own = self.0.iter().take_while(|part| !matches!(part, Test::Combinator(_)));
        let keys = own.filter_map(|part| if let Test::Has(key) = part { Some(*key) } else { None });
        keys.max().unwrap_or(Key::Any)
    }

    pub(super) fn specificity(&self) -> u32 {
        let weight = |part: &Test| match part {
            Test::Has(Key::Any) | Test::Combinator(_) => 0,
            Test::Has(Key::Tag(_)) => 1,
            Test::Has(Key::Id(_)) => 1 << 20,
            Test::Not(inner) => inner.specificity(),
            _ => 1 << 10,
        };
        self.0.iter().map(weight).sum()
    }

    pub(super) fn matches(&self, node: Node<'a, 'a>, effort: &StepCount) -> bool {
        matches(&self.0, node, effort)
    }
}

fn matches<'a>(parts: &[Test<'a>], node: Node<'a, 'a>, effort: &StepCount) -> bool {
    let Some((part, rest)) = parts.split_first() else { return true };
    let is_peer = |other: &Node, of_type: bool| {
        effort.spend(1) && other.is_element() && (!of_type || other.tag_name() == node.tag_name())
    };
    let passes = effort.spend(4)
        && match part {
            Test::Combinator(sign) => {
                let next = if "+~".contains(*sign) {
                    Node::prev_sibling_element
                } else {
                    Node::parent_element
                };
                let reach = if ">+".contains(*sign) { 1 } else { usize::MAX };
                let others = std::iter::successors(next(&node), next).take(reach);
                return others
                    .take_while(|_| effort.spend(1))
                    .any(|other| matches(rest, other, effort));
            }
            Test::Has(key) => {
                Key::all_of(node).take_while(|_| effort.spend(1)).any(|has| has == *key)
            }
            &Test::Attribute { name, operator, value } => {
                xml::attribute(node, name).is_some_and(|actual| {
                    effort.spend(actual.len() / 8) && compare(actual, operator, value)
                })
            }
            Test::Root => node.parent_element().is_none(),
            Test::Last { of_type } => {
                !node.next_siblings().skip(1).any(|it| is_peer(&it, *of_type))
            }
            Test::Nth { of_type, step, first, counted } => {
                let mut position = 0;
                for peer in node.prev_siblings().filter(|it| is_peer(it, *of_type)) {
                    if let Some((_, known)) = counted.get().filter(|known| known.0 == peer.id()) {
                        position += known;
                        break;
                    }
                    position += 1;
                }
                counted.set(Some((node.id(), position)));
                let beyond = position - first;
                beyond == 0 || (*step != 0 && beyond % step == 0 && beyond / step > 0)
            }
            Test::Not(inner) => !inner.matches(node, effort),
            Test::Never => false,
        };
    passes && matches(rest, node, effort)
}

fn compare(actual: &str, operator: Option<char>, value: &str) -> bool {
    match operator {
        None => true,
        Some('~') => actual.split_ascii_whitespace().any(|word| word == value),
        Some('|') => actual.strip_prefix(value).is_some_and(|s| s.is_empty() || s.starts_with('-')),
        Some('^') => actual.starts_with(value),
        Some('$') => actual.ends_with(value),
        Some('*') => actual.contains(value),
        Some(_) => actual == value,
    }
}

fn name(text: &str) -> Option<(&str, &str)> {
    let in_name = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c) || !c.is_ascii();
    let end = text.find(|c| !in_name(c)).unwrap_or(text.len());
    (end > 0).then(|| text.split_at(end))
}

fn enclosed<'a>(text: &'a str, closer: &[u8]) -> Option<(&'a str, &'a str)> {
    find_outside_brackets(text, closer).map(|end| (text[..end].trim(), &text[end + 1..]))
}

fn attribute_test(test: &str) -> Test<'_> {
    let Some((left, value)) = test.split_once('=') else {
        return Test::Attribute { name: test, operator: None, value: "" };
    };
    let name = left.trim_end_matches(['~', '|', '^', '$', '*']);
    let operator = left[name.len()..].chars().next().or(Some('='));
    Test::Attribute { name: name.trim(), operator, value: value.trim().trim_matches(['"', '\'']) }
}

fn pseudo_class(text: &str) -> Option<(Test<'_>, &str)> {
    let (name, rest) = name(text.trim_start_matches(':'))?;
    let (argument, rest) =
        rest.strip_prefix('(').map_or(Some(("", rest)), |it| enclosed(it, b")"))?;
    let of_type = name.ends_with("-of-type");
    let nth = |(step, first)| Test::Nth { of_type, step, first, counted: Cell::new(None) };
    let part = match name {
        "root" => Test::Root,
        "first-child" | "first-of-type" => nth((0, 1)),
        "last-child" | "last-of-type" => Test::Last { of_type },
        "nth-child" | "nth-of-type" => nth(positions(argument)?),
        "not" => Test::Not(Selector::parse(argument)?),
        "hover" | "active" | "focus" | "visited" | "target" | "before" | "after" => Test::Never,
        _ => return None,
    };
    Some((part, rest))
}

/// Reads `odd`, `3` or `2n+1` as a step and a first position.
fn positions(formula: &str) -> Option<(i64, i64)> {
    let formula = formula.replace(' ', "").replace("odd", "2n+1").replace("even", "2n");
    let (step, first) = formula.split_once('n').unwrap_or(("0", &formula));
    let step: i32 = match step {
        "" | "+" => 1,
        "-" => -1,
        number => number.parse().ok()?,
    };
    let first: i32 = if first.is_empty() { 0 } else { first.parse().ok()? };
    Some((step.into(), first.into()))
}
