//! An element as the crate `selectors` wants to see it.

use std::num::NonZeroUsize;
use std::ptr::NonNull;

use selectors::OpaqueElement;
use selectors::attr::{AttrSelectorOperation, CaseSensitivity, NamespaceConstraint};
use selectors::bloom::BloomFilter;
use selectors::context::{
    MatchingContext, MatchingForInvalidation, MatchingMode, NeedsSelectorFlags, QuirksMode,
    SelectorCaches,
};
use selectors::matching::{ElementSelectorFlags, matches_selector};
use usvg::roxmltree::Node;

use super::selector::{Key, Name, Never, Selector, Svg};
use crate::svg::effort::StepCount;
use crate::svg::xml;

/// Once the effort is spent, it has no relatives and no names.
#[derive(Clone, Copy, Debug)]
pub(super) struct Element<'a> {
    pub(super) node: Node<'a, 'a>,
    pub(super) effort: &'a StepCount,
}

impl<'a> Element<'a> {
    pub(super) fn matches(self, selector: &Selector, caches: &mut SelectorCaches) -> bool {
        let (flags, invalidation) = (NeedsSelectorFlags::No, MatchingForInvalidation::No);
        let mut context = MatchingContext::new(
            MatchingMode::Normal,
            None,
            caches,
            QuirksMode::NoQuirks,
            flags,
            invalidation,
        );
        self.effort.spend(4) && matches_selector(selector, 0, None, self, &mut context)
    }

    fn first_of(self, nodes: impl Iterator<Item = Node<'a, 'a>>) -> Option<Self> {
        let node = nodes.take_while(|_| self.effort.spend(2)).find(Node::is_element)?;
        Some(Self { node, ..self })
    }

    fn has(self, key: Key) -> bool {
        Key::all_of(self.node).take_while(|_| self.effort.spend(1)).any(|own| own == key)
    }
}

impl selectors::Element for Element<'_> {
    type Impl = Svg;

    /// It only has to differ from those of all others.
    fn opaque(&self) -> OpaqueElement {
        let number = NonZeroUsize::MIN.saturating_add(self.node.id().get_usize());
        OpaqueElement::from_ptr(NonNull::without_provenance(number))
    }

    fn parent_element(&self) -> Option<Self> {
        self.first_of(self.node.ancestors().skip(1))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.first_of(self.node.prev_siblings().skip(1))
    }

    fn next_sibling_element(&self) -> Option<Self> {
        self.first_of(self.node.next_siblings().skip(1))
    }

    fn first_element_child(&self) -> Option<Self> {
        self.first_of(self.node.children())
    }

    fn has_local_name(&self, name: &Name) -> bool {
        self.effort.spend(1) && self.node.tag_name().name() == name.0
    }

    fn has_namespace(&self, namespace: &Name) -> bool {
        self.node.tag_name().namespace().unwrap_or_default() == namespace.0
    }

    fn is_same_type(&self, other: &Self) -> bool {
        self.node.tag_name() == other.node.tag_name()
    }

    fn attr_matches(
        &self,
        namespace: &NamespaceConstraint<&Name>,
        name: &Name,
        test: &AttrSelectorOperation<&Name>,
    ) -> bool {
        let value = match namespace {
            NamespaceConstraint::Specific(_) => xml::attribute(self.node, &name.0),
            NamespaceConstraint::Any => {
                self.node.attributes().find(|it| it.name() == name.0).map(|it| it.value())
            }
        };
        value.is_some_and(|value| self.effort.spend(1 + value.len() / 8) && test.eval_str(value))
    }

    fn has_id(&self, id: &Name, _: CaseSensitivity) -> bool {
        self.has(Key::Id(&id.0))
    }

    fn has_class(&self, class: &Name, _: CaseSensitivity) -> bool {
        self.has(Key::Class(&class.0))
    }

    fn is_empty(&self) -> bool {
        !self.node.children().any(|child| child.is_element() || child.is_text())
    }

    fn is_root(&self) -> bool {
        self.node.parent_element().is_none()
    }

    // The rest concerns web pages.

    fn parent_node_is_shadow_root(&self) -> bool {
        false
    }

    fn containing_shadow_host(&self) -> Option<Self> {
        None
    }

    fn is_pseudo_element(&self) -> bool {
        false
    }

    fn is_html_element_in_html_document(&self) -> bool {
        false
    }

    fn match_non_ts_pseudo_class(&self, _: &Never, _: &mut MatchingContext<Svg>) -> bool {
        false
    }

    fn match_pseudo_element(&self, _: &Never, _: &mut MatchingContext<Svg>) -> bool {
        false
    }

    fn apply_selector_flags(&self, _: ElementSelectorFlags) {}

    fn is_link(&self) -> bool {
        false
    }

    fn is_html_slot_element(&self) -> bool {
        false
    }

    fn has_custom_state(&self, _: &Name) -> bool {
        false
    }

    fn imported_part(&self, _: &Name) -> Option<Name> {
        None
    }

    fn is_part(&self, _: &Name) -> bool {
        false
    }

    fn add_element_unique_hashes(&self, _: &mut BloomFilter) -> bool {
        false
    }
}
