//! Writes the skeleton's SVG text, and reads back the numbers that it carries through usvg.
//!
//! usvg hands on nothing of ours, so figures, dashes, gradients and layers go through it disguised as
//! coordinates, dash lengths and ids. That is why its version is pinned.

use std::fmt::{Display, Write};
use std::ops::Range;

use penwalk_core::geom::{PathCommand, Transform};

/// usvg parses a value again for each element that inherits or copies it, so none may be long.
const LONGEST_VALUE: usize = 400;

/// Starts the id of a clip path in `objectBoundingBox` units.
const BOX_CLIP_PREFIX: &str = "box";

/// The id of a run whose shapes each have an opacity or a blend mode.
const FADED_RUN: &str = "each";

/// Attributes in the order given. Setting one again replaces it.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Attributes(Vec<(&'static str, String)>);

impl Attributes {
    pub(super) fn set(&mut self, name: &'static str, value: impl Display) {
        self.0.retain(|known| known.0 != name);
        self.0.push((name, value.to_string()));
    }

    pub(super) fn with(mut self, name: &'static str, value: impl Display) -> Self {
        self.set(name, value);
        self
    }

    /// For [`layer_of`] to find.
    pub(super) fn mark_as_layer(&mut self, layer: usize) {
        self.set("id", layer);
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|known| known.0 == name).map(|known| &*known.1)
    }

    pub(super) fn overridden_by(mut self, inner: Self) -> Self {
        inner.0.into_iter().for_each(|(name, value)| self.set(name, value));
        self
    }
}

/// SVG text in which a stand-in takes the place of a run of figures.
#[derive(Default)]
pub(super) struct Markup {
    text: String,
    /// The latest run, which the next figure may still join.
    run: Option<(Range<usize>, Attributes)>,
}

impl Markup {
    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    pub(super) fn open(&mut self, tag: &str, attributes: &Attributes) {
        self.end_run();
        self.text.extend(["<", tag]);
        for (name, value) in &attributes.0 {
            self.text.extend([" ", name, "=\""]);
            // No valid value has these, and they must not become markup.
            let value = value.chars().take(if *name == "d" { usize::MAX } else { LONGEST_VALUE });
            self.text.extend(value.map(|c| if "<&\"".contains(c) { '?' } else { c }));
            self.text.push('"');
        }
        self.text.push('>');
    }

    pub(super) fn close(&mut self, tag: &str) {
        self.end_run();
        self.text.extend(["</", tag, ">"]);
    }

    pub(super) fn leaf(&mut self, tag: &str, attributes: &Attributes) {
        self.open(tag, attributes);
        self.text.insert(self.text.len() - 1, '/');
    }

    /// Returns whether this took a new element, rather than joining the run before it.
    pub(super) fn figure(&mut self, figure: usize, attributes: Attributes) -> bool {
        // A clip may be measured against its own element's box.
        if let Some((run, shared)) = &mut self.run
            && run.end == figure
            && *shared == attributes
            && attributes.get("clip-path").is_none()
        {
            run.end += 1;
            return false;
        }
        self.end_run();
        self.run = Some((figure..figure + 1, attributes));
        true
    }

    pub(super) fn finish(mut self) -> String {
        self.end_run();
        self.text
    }

    fn end_run(&mut self) {
        if let Some((run, mut attributes)) = self.run.take() {
            if run.len() > 1 && attributes.get("opacity").or(attributes.get("style")).is_some() {
                attributes.set("id", FADED_RUN);
            }
            self.leaf("path", &attributes.with("d", format_args!("M{} {}h1", run.start, run.end)));
        }
    }
}

/// The figures that a stand-in stands for. Single precision holds their numbers exactly.
pub(in crate::svg) fn figures_of(stand_in: &usvg::Path) -> Option<Range<usize>> {
    match stand_in.data().points() {
        [first, _] => Some(first.x as usize..first.y as usize),
        _ => None,
    }
}

/// A dash array that stands for a pattern. usvg would copy a long one to every path that inherits it.
pub(super) fn pattern_stand_in(pattern: usize) -> String {
    (pattern + 1).to_string()
}

/// Which of the skeleton's dash patterns a resolved stroke has.
pub(in crate::svg) fn pattern_of(stroke: &usvg::Stroke) -> Option<usize> {
    (*stroke.dasharray()?.first()? as usize).checked_sub(1)
}

/// The id of the stand-in for a gradient or a pattern.
pub(super) fn server_id(number: usize) -> String {
    format!("paint{number}")
}

pub(super) fn server_link(number: usize) -> String {
    format!("url(#{})", server_id(number))
}

pub(super) fn gradient_stand_in(number: usize) -> String {
    let id = server_id(number);
    format!(
        r#"<linearGradient id="{id}" gradientUnits="userSpaceOnUse" x1="{number}" x2="-1"><stop/><stop offset="1"/></linearGradient>"#
    )
}

/// Makes a pattern a stand-in, which holds the true one's content.
pub(super) fn mark_as_pattern(attributes: Attributes, number: usize) -> Attributes {
    let tile = attributes.with("patternUnits", "userSpaceOnUse").with("width", 1).with("height", 1);
    tile.with("id", server_id(number)).with("x", number)
}

/// Which of the skeleton's gradients and patterns a resolved paint is.
pub(in crate::svg) fn server_of(paint: &usvg::Paint) -> Option<usize> {
    match paint {
        usvg::Paint::LinearGradient(gradient) => Some(gradient.x1() as usize),
        usvg::Paint::Pattern(pattern) => Some(pattern.rect().x() as usize),
        _ => None,
    }
}

/// Which of the skeleton's layers a resolved group is. No other group's id is a number.
pub(in crate::svg) fn layer_of(group: &usvg::Group) -> Option<usize> {
    group.id().parse().ok()
}

/// The id of a shape that a `<use>` in a clip path copies.
pub(super) fn copy_id(number: usize) -> String {
    format!("copy{number}")
}

/// The id of a marker or a clip path.
pub(super) fn definition_id(number: usize, is_box_clip: bool) -> String {
    format!("{}{number}", if is_box_clip { BOX_CLIP_PREFIX } else { "def" })
}

/// Whether a resolved clip is in the units of its user's box. usvg sees only stand-ins, so the box
/// is measured afterward.
pub(in crate::svg) fn is_box_clip(clip: &usvg::ClipPath) -> bool {
    clip.id().starts_with(BOX_CLIP_PREFIX)
}

pub(super) fn matrix(transform: &Transform) -> String {
    let [a, b, c, d, e, f] = transform.to_array().map(|it| it as f32);
    format!("matrix({a:?} {b:?} {c:?} {d:?} {e:?} {f:?})")
}

/// Path data with the corners and directions of `steps`, which is all that markers go by.
pub(super) fn corners(steps: impl Iterator<Item = PathCommand>) -> String {
    let mut data = String::new();
    for step in steps {
        let (letter, points): (char, &[_]) = match step {
            PathCommand::Move(to) => ('M', &[to]),
            PathCommand::Line(to) => ('L', &[to]),
            PathCommand::Cubic(first, second, to) => ('C', &[first, second, to]),
            PathCommand::Arc(arc, to) => {
                let first = arc.at(arc.start) + arc.tangent(arc.start);
                ('C', &[first, to - arc.tangent(arc.start + arc.sweep), to])
            }
            PathCommand::Close => ('Z', &[]),
        };
        data.push(letter);
        for point in points {
            // Writing to a string cannot fail.
            let _ = write!(data, "{:?} {:?} ", point.x as f32, point.y as f32);
        }
    }
    data
}

/// Whether usvg has made this group only to hold a run's opacity, which is each shape's own.
pub(in crate::svg) fn is_faded_run(group: &usvg::Group) -> bool {
    matches!(group.children(), [usvg::Node::Path(only)] if only.id() == FADED_RUN)
}
