//! Writes out the clip paths, markers and patterns that are used, counting every copy against the limits.

use std::mem;

use penwalk_core::limits::Limit;
use usvg::roxmltree::Node;

use super::builder::{Builder, Definition, Load, Place};
use super::markup::{self, Attributes};
use crate::svg::notes::Loss;
use crate::svg::style::Styled;
use crate::svg::xml;

const MARKER_ATTRIBUTES: [&str; 8] = [
    "viewBox",
    "preserveAspectRatio",
    "refX",
    "refY",
    "markerWidth",
    "markerHeight",
    "markerUnits",
    "orient",
];

/// How the skeleton refers to a definition.
#[derive(Clone, Copy)]
enum Role<'a> {
    Named(&'a str),
    Pattern(usize),
}

/// Writes the children of a definition, which may be any elements.
type Content<'a> = fn(&mut Builder<'a>, &Styled<'a, '_>, Place) -> Result<(), Limit>;

impl<'a> Builder<'a> {
    pub(super) fn properties_with_clip(
        &mut self,
        style: &Styled<'a, '_>,
        content: Content<'a>,
    ) -> Result<Attributes, Limit> {
        let mut attributes = self.properties(style);
        if let Some(id) = self.clip(style, content)? {
            attributes.set("clip-path", format_args!("url(#{id})"));
        }
        Ok(attributes)
    }

    /// The id of the clip path that `style` asks for.
    fn clip(
        &mut self,
        style: &Styled<'a, '_>,
        content: Content<'a>,
    ) -> Result<Option<String>, Limit> {
        let Some(value) = style.get("clip-path").filter(|value| value != "none") else {
            return Ok(None);
        };
        if !value.starts_with("url(") {
            self.notes.add_at(Loss::ClipShape, style.node);
        }
        let Some(clip) = self.define(&value, "clipPath", style.node, content)? else {
            return Ok(None);
        };
        // usvg keeps one copy, but walks through it for each use.
        self.effort.spend(clip.load.elements.saturating_mul(4));
        if self.in_definition {
            self.bear(Load { elements: clip.load.elements, ..Load::default() }, 1)?;
        }
        Ok(Some(clip.id))
    }

    /// A shape, and then an invisible path through its corners for usvg to put any markers on.
    pub(super) fn marked_shape(
        &mut self,
        style: &Styled<'a, '_>,
        figure: usize,
        attributes: Attributes,
        content: Content<'a>,
    ) -> Result<(), Limit> {
        let corners = self.figures.step_count(figure);
        let mut carrier = None;
        for (name, copies) in [("marker-start", 1), ("marker-mid", corners), ("marker-end", 1)] {
            let Some(value) = style.inherited(name) else { continue };
            let Some(marker) = self.define(&value, "marker", style.node, content)? else {
                continue;
            };
            self.bear(marker.load, copies)?;
            self.bear(Load { elements: 1, points: corners, clips: 1 }, 1)?;
            let carrier = carrier.get_or_insert_with(|| attributes.clone());
            carrier.set(name, format_args!("url(#{})", marker.id));
        }
        self.stand_in(figure, attributes)?;
        if let Some(carrier) = carrier {
            Limit::StyleBytes.check(self.out.len() + 8 * corners)?;
            let carrier = carrier.with("fill-opacity", 0).with("stroke-opacity", 0);
            self.out.leaf("path", &carrier.with("d", markup::corners(self.figures.steps(figure))));
        }
        Ok(())
    }

    /// Writes out the `tag` element that a `url(…)` names, the first time that it is asked for.
    fn define(
        &mut self,
        value: &str,
        tag: &str,
        from: Node,
        content: Content<'a>,
    ) -> Result<Option<Definition>, Limit> {
        let link = value.strip_prefix("url(").map(|rest| rest.trim_matches([')', '"', '\'', ' ']));
        let Some(node) = link.and_then(|link| self.follow(link, from)) else { return Ok(None) };
        if xml::svg_name(node) != Some(tag) {
            self.notes.add_at(Loss::BrokenReference, from);
            return Ok(None);
        }
        if let Some(known) = self.defined.get(&node.id()) {
            return Ok(known.clone());
        }
        // Until it is complete, a reference to it from inside finds nothing.
        self.defined.insert(node.id(), None);
        let id = markup::definition_id(self.defined.len(), is_measured_by_box(node));
        let before = self.load;
        self.write_aside(node, Role::Named(&id), content)?;
        let load = Load {
            elements: self.load.elements - before.elements,
            points: self.load.points - before.points,
            clips: self.load.clips - before.clips,
        };
        self.bear(Load { clips: 1, ..Load::default() }, 1)?;
        let definition = Some(Definition { id, load });
        self.defined.insert(node.id(), definition.clone());
        Ok(definition)
    }

    /// Writes out the content of the patterns that have been used.
    pub(super) fn patterns(&mut self, content: Content<'a>) -> Result<(), Limit> {
        while let Some((number, node)) = self.unwritten_patterns.pop() {
            self.write_aside(node, Role::Pattern(number), content)?;
        }
        Ok(())
    }

    fn write_aside(
        &mut self,
        node: Node<'a, 'a>,
        role: Role,
        content: Content<'a>,
    ) -> Result<(), Limit> {
        let outer = (mem::take(&mut self.out), mem::replace(&mut self.in_definition, true));
        let ancestors: Vec<Node> = node.ancestors().skip(1).filter(Node::is_element).collect();
        self.definition(node, role, &ancestors, None, content)?;
        self.definitions += &mem::replace(&mut self.out, outer.0).finish();
        self.in_definition = outer.1;
        Ok(())
    }

    /// Steps down through `ancestors`, the outermost last, since it is from them that `node` inherits.
    fn definition(
        &mut self,
        node: Node<'a, 'a>,
        role: Role,
        ancestors: &[Node<'a, 'a>],
        parent: Option<&Styled<'a, '_>>,
        content: Content<'a>,
    ) -> Result<(), Limit> {
        if let Some((&outermost, rest)) = ancestors.split_last() {
            let style = self.style(outermost, parent);
            return self.deeper(|this| this.definition(node, role, rest, Some(&style), content));
        }
        let style = self.style(node, parent);
        let mut attributes = Attributes::default();
        for outer in style.lineage().skip(1).collect::<Vec<_>>().into_iter().rev() {
            attributes = attributes.overridden_by(self.inheritable_properties(outer));
        }
        let attributes = attributes.overridden_by(self.properties_with_clip(&style, content)?);
        let place =
            Place { in_clip: node.has_tag_name("clipPath"), in_layer: true, in_copy: false };
        let mut attributes = match role {
            Role::Named(id) => attributes.with("id", id),
            Role::Pattern(number) => {
                let attributes = markup::mark_as_pattern(attributes, number);
                return self.wrap("pattern", &attributes, |this| content(this, &style, place));
            }
        };
        for name in MARKER_ATTRIBUTES.into_iter().chain(["overflow"]) {
            if let Some(value) = style.get(name) {
                attributes.set(name, value);
            }
        }
        self.wrap(node.tag_name().name(), &attributes, |this| content(this, &style, place))
    }
}

pub(super) fn is_measured_by_box(node: Node) -> bool {
    node.tag_name().name() == "clipPath"
        && xml::attribute(node, "clipPathUnits") == Some("objectBoundingBox")
}
