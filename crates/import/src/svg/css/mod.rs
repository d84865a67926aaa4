//! Style sheets. usvg has its own, but it keeps the results to itself, tries every rule on every
//! element, and knows no variables.

mod cascade_layers;
pub(super) mod color;
mod condition;
mod element;
mod selector;
mod syntax;
pub(super) mod vocabulary;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

use penwalk_core::geom::Vector;
use penwalk_core::limits::Limit;
use selectors::context::SelectorCaches;
use usvg::roxmltree::{Document, Node};

use super::effort::StepCount;
use super::notes::{Loss, Losses, Passed};
use super::xml;
use cascade_layers::CascadeLayers;
use element::Element;
use selector::{Key, Selector, Selectors};
use syntax::Statement;
pub(super) use syntax::{fraction, leading_call, words};
use vocabulary::Verdict;

/// Each level of blocks is scanned again, and no real sheet has this many.
const DEEPEST: usize = 16;

/// Nesting multiplies selectors, and no real ones come to this many characters.
const HEAVIEST: usize = 20_000;

#[derive(Clone, Copy)]
pub(super) struct Declaration<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a str,
    pub(super) verdict: Verdict,
    important: bool,
    /// How many cascade layers overrule its own, or `None` in a `style` attribute.
    weakness: Option<usize>,
}

struct CssRule {
    selector: Selector,
    declarations: Range<usize>,
    layer: usize,
}

#[derive(Default)]
pub(super) struct StyleSheet<'a> {
    declarations: Vec<Declaration<'a>>,
    rules: Vec<CssRule>,
    /// By the hash of their [`Key`].
    rules_by_key: HashMap<u64, Vec<usize>>,
    hasher: RandomState,
    /// They save counting the same siblings again.
    caches: RefCell<SelectorCaches>,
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
struct Scope<'a, 's> {
    element: Node<'a, 'a>,
    layer: usize,
    selectors: Option<&'s Selectors>,
    /// About how many characters they would take if all nesting were written out.
    weight: usize,
    depth: usize,
}

/// Each `<style>` element, with its text.
pub(super) fn sources<'a>(document: &'a Document) -> Vec<(Node<'a, 'a>, String)> {
    let is_css = |kind: &str| kind.is_empty() || kind.trim().eq_ignore_ascii_case("text/css");
    let elements = document.descendants().filter(|&node| {
        node.tag_name().name() == "style" && xml::attribute(node, "type").is_none_or(is_css)
    });
    let text_of =
        |node: Node| node.children().filter(Node::is_text).filter_map(|t| t.text()).collect();
    elements.map(|node| (node, text_of(node))).collect()
}

impl<'a> CssReader<'a, '_> {
    fn block(&mut self, text: &'a str, scope: Scope<'a, '_>) -> Result<(), Limit> {
        let (mut first, mut outcome) = (self.sheet.declarations.len(), Ok(()));
        syntax::statements(text, scope.selectors.is_some(), |statement| {
            outcome = self.statement(statement, &mut first, scope);
            outcome.is_ok()
        });
        outcome.and_then(|()| self.end_rule(first, scope))
    }

    /// `first` is the earliest declaration that has not been filed.
    fn statement(
        &mut self,
        statement: Statement<'a>,
        first: &mut usize,
        scope: Scope<'a, '_>,
    ) -> Result<(), Limit> {
        let inner = Scope { depth: scope.depth + 1, ..scope };
        match statement {
            Statement::Declaration { .. } => {
                self.sheet.declarations.extend(declaration(statement));
                return Limit::Attributes.check(self.sheet.declarations.len());
            }
            Statement::Rule { selectors, body } => {
                self.end_rule(*first, scope)?;
                self.rule(selectors, body, inner)?;
            }
            Statement::AtRule { name, prelude, body } => {
                self.end_rule(*first, scope)?;
                self.at_rule(&name, prelude, body, inner)?;
            }
        }
        *first = self.sheet.declarations.len();
        Ok(())
    }

    fn rule(&mut self, text: &str, body: &'a str, scope: Scope<'a, '_>) -> Result<(), Limit> {
        let parts = syntax::list(text);
        let weight = text.len() + scope.weight * (parts.len() + text.matches('&').count());
        let is_too_deep = scope.selectors.is_some() && (weight > HEAVIEST || scope.depth > DEEPEST);
        self.selectors_read += parts.len() + weight / 100;
        Limit::StyledElements.check(self.selectors_read)?;
        let parsed = parts.iter().filter_map(|part| selector::parse(part, scope.selectors));
        let parsed = Vec::from_iter(parsed.take_while(|_| !is_too_deep));
        (parsed.len()..parts.len()).for_each(|_| self.notes.add_at(Loss::Selector, scope.element));
        if parsed.is_empty() {
            return Ok(());
        }
        let selectors = Some(&Selectors::from_iter(parsed.into_iter()));
        self.block(body, Scope { selectors, weight, ..scope })
    }

    /// Files the declarations from `first` on under each of the scope's selectors.
    fn end_rule(&mut self, first: usize, scope: Scope) -> Result<(), Limit> {
        let (sheet, layer) = (&mut self.sheet, scope.layer);
        let declarations = first..sheet.declarations.len();
        let selectors = scope.selectors.filter(|_| !declarations.is_empty());
        for selector in selectors.map_or(&[][..], Selectors::slice) {
            let key = sheet.hasher.hash_one(Key::needed_by(selector));
            sheet.rules_by_key.entry(key).or_default().push(sheet.rules.len());
            sheet.rules.push(CssRule {
                selector: selector.clone(),
                declarations: declarations.clone(),
                layer,
            });
        }
        Limit::StyledElements.check(sheet.rules.len())
    }

    fn at_rule(
        &mut self,
        name: &str,
        prelude: &'a str,
        body: Option<&'a str>,
        mut scope: Scope<'a, '_>,
    ) -> Result<(), Limit> {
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
            (None, _) => self.notes.pass(
                Passed::Unapplied,
                format!("@{name} {prelude}").trim_end(),
                scope.element,
            ),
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
                Some(true) => reader.block(
                    text,
                    Scope { element, layer: 0, selectors: None, weight: 0, depth: 0 },
                )?,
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
            let candidates = Key::all_of(node)
                .filter_map(|key| self.rules_by_key.get(&self.hasher.hash_one(key)));
            let candidates = candidates.flatten().copied().take_while(|_| effort.spend(1));
            let (element, caches) = (Element { node, effort }, &mut *self.caches.borrow_mut());
            let mut matching: Vec<usize> = candidates
                .filter(|&rule| element.matches(&self.rules[rule].selector, caches))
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
            syntax::declarations(style, |statement| {
                declared.extend(declaration(statement));
                effort.spend(8)
            });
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

fn declaration(statement: Statement<'_>) -> Option<Declaration<'_>> {
    let Statement::Declaration { name, value, is_important } = statement else { return None };
    let name = match name {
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
        important: is_important,
        weakness: None,
    })
}
