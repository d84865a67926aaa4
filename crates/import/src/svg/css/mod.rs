//! Style sheets. usvg has its own, but it keeps the results to itself, tries every rule on every
//! element, and knows no variables.

mod cascade_layers;
pub(super) mod color;
mod condition;
mod selector;
mod syntax;
pub(super) mod vocabulary;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use penwalk_core::geom::Vector;
use penwalk_core::limits::Limit;
use usvg::roxmltree::{Document, Node};

use super::effort::StepCount;
use super::notes::{Loss, Losses, Passed};
use super::xml;
use cascade_layers::CascadeLayers;
use selector::{Key, Selector};
pub(super) use syntax::{find_outside_brackets, fraction, words};
use syntax::{split, without_comments};
use vocabulary::Verdict;

/// Each level of blocks is scanned again, and no real sheet has this many.
const DEEPEST: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
    pub(super) verdict: Verdict,
    important: bool,
    /// How many cascade layers overrule its own, or `None` in a `style` attribute.
    weakness: Option<usize>,
}

struct CssRule<'a> {
    selector: Selector<'a>,
    declarations: Range<usize>,
    layer: usize,
}

#[derive(Default)]
pub(super) struct StyleSheet<'a> {
    declarations: Vec<Declaration<'a>>,
    rules: Vec<CssRule<'a>>,
    rules_by_key: HashMap<Key<'a>, Vec<usize>>,
    /// Of each cascade layer.
    weakness: Vec<usize>,
}

struct CssReader<'a, 'n> {
    sheet: StyleSheet<'a>,
    layers: CascadeLayers<'a>,
    /// The picture's size in pixels.
    window: Vector,
    selectors_read: usize,
    notes: &'n mut Losses,
}

/// What a block is inside of.
#[derive(Clone, Copy)]
struct Scope<'a> {
    element: Node<'a, 'a>,
    layer: usize,
    selectors: Option<&'a str>,
    depth: usize,
}

/// Each `<style>` element, with its text, less comments.
pub(super) fn sources<'a>(document: &'a Document) -> Vec<(Node<'a, 'a>, String)> {
    let is_css = |kind: &str| kind.is_empty() || kind.trim().eq_ignore_ascii_case("text/css");
    let elements = document.descendants().filter(|&node| {
        node.tag_name().name() == "style" && xml::attribute(node, "type").is_none_or(is_css)
    });
    let text_of = |node: Node| {
        let text: String = node.children().filter(Node::is_text).filter_map(|t| t.text()).collect();
        let mut pieces = text.split("/*");
        let first = pieces.next();
        first
            .into_iter()
            .chain(pieces.filter_map(|piece| Some(piece.split_once("*/")?.1)))
            .collect()
    };
    elements.map(|node| (node, text_of(node))).collect()
}

impl<'a> CssReader<'a, '_> {
    fn block(&mut self, mut text: &'a str, scope: Scope<'a>) -> Result<(), Limit> {
        let mut first = self.sheet.declarations.len();
        while !text.is_empty() {
            let end = find_outside_brackets(text, b"{;}").unwrap_or(text.len());
            let head = text[..end].trim().trim_start_matches("<!--").trim_start();
            let (opens_block, rest) =
                (text[end..].starts_with('{'), text.get(end + 1..).unwrap_or(""));
            text = rest;
            let body = opens_block.then(|| {
                let body;
                (body, text) =
                    rest.split_at(find_outside_brackets(rest, b"}").unwrap_or(rest.len()));
                body
            });
            if let Some(rule) = head.strip_prefix('@') {
                self.end_rule(first, scope)?;
                self.at_rule(rule, body, Scope { depth: scope.depth + 1, ..scope })?;
                first = self.sheet.declarations.len();
                continue;
            }
            match (body, scope.selectors) {
                (Some(body), None) => {
                    self.block(body, Scope { selectors: Some(head), ..scope })?;
                    first = self.sheet.declarations.len();
                }
                (Some(_), Some(_)) => {
                    self.notes.pass(Passed::Unapplied, "nested rules", scope.element)
                }
                (None, Some(_)) => self.sheet.declarations.extend(declaration(head)),
                (None, None) => {}
            }
            Limit::Attributes.check(self.sheet.declarations.len())?;
        }
        self.end_rule(first, scope)
    }

    /// Files the declarations from `first` on under each of the scope's selectors.
    fn end_rule(&mut self, first: usize, scope: Scope<'a>) -> Result<(), Limit> {
        let Self { sheet, notes, selectors_read, .. } = self;
        let declarations = first..sheet.declarations.len();
        let Some(selectors) = scope.selectors.filter(|_| !declarations.is_empty()) else {
            return Ok(());
        };
        // Each at-rule inside a rule has its selectors read again, so long ones count for more.
        *selectors_read += selectors.len() / 100;
        for selector in split(selectors, b",").map(Selector::parse) {
            *selectors_read += 1;
            Limit::StyledElements.check(*selectors_read)?;
            let Some(selector) = selector else {
                notes.add_at(Loss::Selector, scope.element);
                continue;
            };
            sheet.rules_by_key.entry(selector.key()).or_default().push(sheet.rules.len());
            sheet.rules.push(CssRule {
                selector,
                declarations: declarations.clone(),
                layer: scope.layer,
            });
        }
        Ok(())
    }

    fn at_rule(
        &mut self,
        rule: &'a str,
        body: Option<&'a str>,
        mut scope: Scope<'a>,
    ) -> Result<(), Limit> {
        let end = rule.find(|it: char| !it.is_ascii_alphabetic() && it != '-');
        let (name, prelude) = rule.split_at(end.unwrap_or(rule.len()));
        let applies = match &*name.to_ascii_lowercase() {
            _ if scope.depth > DEEPEST => None,
            "media" => condition::media(prelude, self.window),
            "supports" => condition::supports(prelude),
            "layer" => {
                let parent = scope.layer;
                for name in prelude.split(',') {
                    scope.layer = self.layers.find(parent, name);
                    Limit::StyledElements.check(self.layers.count())?;
                }
                Some(true)
            }
            "import" => {
                self.notes.pass(Passed::Unapplied, "@import of another file", scope.element);
                Some(false)
            }
            // Key frames are reported where an element uses them.
            "charset" | "namespace" | "page" | "keyframes" | "-webkit-keyframes"
            | "-moz-keyframes" | "starting-style" => Some(false),
            _ => None,
        };
        match (applies, body) {
            (Some(true), Some(body)) => return self.block(body, scope),
            (None, _) => self.notes.pass(Passed::Unapplied, &format!("@{rule}"), scope.element),
            _ => {}
        }
        Ok(())
    }
}

impl<'a> StyleSheet<'a> {
    /// `window` is the picture's size in pixels, which `@media` may ask about.
    pub(super) fn parse(
        sources: &'a [(Node<'a, 'a>, String)],
        window: Vector,
        notes: &mut Losses,
    ) -> Result<Self, Limit> {
        let mut reader = CssReader {
            sheet: Self::default(),
            layers: CascadeLayers::new(),
            window,
            selectors_read: 0,
            notes,
        };
        for &(element, ref text) in sources {
            let queries = xml::attribute(element, "media").unwrap_or_default();
            match condition::media(queries, window) {
                Some(true) => {
                    reader.block(text, Scope { element, layer: 0, selectors: None, depth: 0 })?
                }
                Some(false) => {}
                None => reader.notes.pass(Passed::Unapplied, &format!("@media {queries}"), element),
            }
        }
        Ok(Self { weakness: reader.layers.weakness(), ..reader.sheet })
    }

    /// What the rules and the `style` attribute declare for `node`, from weakest to strongest.
    pub(super) fn cascade(&self, node: Node<'a, 'a>, effort: &StepCount) -> Vec<Declaration<'a>> {
        let mut declared = Vec::new();
        if !self.rules.is_empty() {
            let candidates = Key::all_of(node).filter_map(|key| self.rules_by_key.get(&key));
            let candidates = candidates.flatten().copied().take_while(|_| effort.spend(1));
            let mut matching: Vec<usize> = candidates
                .filter(|&rule| self.rules[rule].selector.matches(node, effort))
                .collect();
            matching.sort_by_key(|&rule| (self.rules[rule].selector.specificity(), rule));
            let rules = matching.into_iter().map(|rule| &self.rules[rule]);
            for rule in rules.take_while(|rule| effort.spend(20 * rule.declarations.len())) {
                let weakness = Some(self.weakness[rule.layer]);
                let own = &self.declarations[rule.declarations.clone()];
                declared.extend(own.iter().map(|&own| Declaration { weakness, ..own }));
            }
        }
        if let Some(style) = xml::attribute(node, "style") {
            declared
                .extend(split(style, b";").take_while(|_| effort.spend(8)).filter_map(declaration));
            effort.spend(style.len() / 4);
        }
        // Among important declarations, the order of the layers is reversed.
        declared.sort_by_key(|it| match it.important {
            false => (false, Reverse(it.weakness), 0),
            true => (true, Reverse(None), it.weakness.unwrap_or(usize::MAX)),
        });
        declared
    }
}

fn declaration(text: &str) -> Option<Declaration<'_>> {
    let (name, value) = without_comments(text).split_once(':')?;
    let flagged = value.rsplit_once('!');
    let flagged = flagged.filter(|(_, flag)| flag.trim().eq_ignore_ascii_case("important"));
    let value = without_comments(flagged.map_or(value, |(value, _)| value));
    let name = match name.trim() {
        name @ ("-webkit-transform"
        | "-webkit-transform-origin"
        | "-webkit-clip-path"
        | "-webkit-filter"
        | "-webkit-mask"
        | "-webkit-mask-image"
        | "-webkit-animation") => &name["-webkit-".len()..],
        name => name,
    };
    (!value.is_empty()).then(|| Declaration {
        name,
        value,
        verdict: vocabulary::verdict(&name.to_ascii_lowercase(), value),
        important: flagged.is_some(),
        weakness: None,
    })
}
