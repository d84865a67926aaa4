//! Has usvg resolve a skeleton, and makes a scene of the result.

use std::collections::HashMap;

use penwalk_core::geom::{self, FillRule, Rect, Transform, vector};
use penwalk_core::limits::Limit;
use penwalk_core::problem::Result;
use penwalk_core::sheet::Color;

use super::length::FONT_SIZE;
use super::skeleton::{Skeleton, figures_of, is_box_clip, layer_of, pattern_of};
use super::viewport;
use crate::refusal::{SAVE_PLAIN, bad_drawing};
use crate::scene::{Clip, Figures, Fill, Item, LineStyle, Scene};

/// What a group hands down.
#[derive(Clone, Copy)]
struct Inherited {
    transform: Transform,
    clip: Option<usize>,
    layer: Option<usize>,
    opacity: f64,
    is_blended: bool,
}

impl Inherited {
    fn outermost(transform: Transform) -> Self {
        Self { transform, clip: None, layer: None, opacity: 1.0, is_blended: false }
    }
}

struct Resolver<'a> {
    figures: &'a Figures,
    clips: Vec<Clip>,
    /// Charts clip thousands of elements to one frame, which should be worked out once.
    known_clips: HashMap<(*const usvg::ClipPath, [u64; 6], Option<usize>), usize>,
    clip_parts: usize,
}

pub(super) fn resolve(skeleton: Skeleton) -> Result<Scene> {
    let Skeleton { markup, figures, layer_names, dash_patterns, mut viewport, ground, .. } =
        skeleton;
    let options = usvg::Options {
        dpi: viewport.measures.inch as f32,
        font_size: FONT_SIZE as f32,
        max_depth: 4 * Limit::Nesting.most() as u32,
        ..usvg::Options::default()
    };
    // The skeleton has no images, but usvg's own resolver would open files.
    let image_href = usvg::ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = usvg::Tree::from_str(&markup, &options, &usvg::Resolvers { image_href });
    let tree = tree.map_err(|error| match error {
        usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => {
            Limit::StyledElements.into()
        }
        _ => bad_drawing(error.to_string(), SAVE_PLAIN),
    })?;
    drop(markup);

    let transform = viewport.transform;
    let mut walker = Resolver {
        figures: &figures,
        clips: Vec::new(),
        known_clips: HashMap::new(),
        clip_parts: 0,
    };
    let mut items = Vec::new();
    walker.group(tree.root(), Inherited::outermost(transform), &mut items)?;
    if !viewport.is_sized {
        let reach = walker.extent(tree.root(), &transform).unwrap_or_default().max.to_vector();
        viewport.page =
            viewport::checked_page(reach.max(vector(viewport.page.width, viewport.page.height)))?;
    }
    let clips = walker.clips;
    Ok(Scene {
        page: viewport.page,
        ground,
        has_neighbors: false,
        view_area: viewport.view_area,
        mm_per_pixel: viewport.mm_per_pixel,
        figures: figures.into(),
        layer_names,
        dash_patterns,
        items,
        clips,
    })
}

impl Resolver<'_> {
    fn group(
        &mut self,
        group: &usvg::Group,
        outer: Inherited,
        items: &mut Vec<Item>,
    ) -> Result<(), Limit> {
        let mut context = Inherited {
            transform: widened(group.transform()).then(&outer.transform),
            clip: outer.clip,
            layer: outer.layer.or_else(|| layer_of(group)),
            opacity: outer.opacity * f64::from(group.opacity().get()),
            is_blended: outer.is_blended || group.blend_mode() != usvg::BlendMode::Normal,
        };
        if let Some(clip) = group.clip_path() {
            context.clip = Some(self.clip(clip, group, context)?);
        }
        for child in group.children() {
            match child {
                usvg::Node::Group(inner) if inner.opacity() == usvg::Opacity::ZERO => {}
                usvg::Node::Group(inner) => self.group(inner, context, items)?,
                usvg::Node::Path(path) if path.is_visible() => {
                    items.extend(self.item(path, context))
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn item(&self, path: &usvg::Path, context: Inherited) -> Option<Item> {
        let line = path.stroke().and_then(|stroke| {
            Some(LineStyle {
                color: color(stroke.paint(), stroke.opacity())?,
                width: stroke.width().get().into(),
                makes_dots: stroke.linecap() != usvg::LineCap::Butt,
                dashes: pattern_of(stroke),
                dash_offset: stroke.dashoffset().into(),
            })
        });
        let fill = path.fill().and_then(|fill| {
            Some(Fill {
                color: color(fill.paint(), fill.opacity())?,
                rule: match fill.rule() {
                    usvg::FillRule::NonZero => FillRule::NonZero,
                    usvg::FillRule::EvenOdd => FillRule::EvenOdd,
                },
                opacity: context.opacity * f64::from(fill.opacity().get()),
                is_blended: context.is_blended,
            })
        });
        let Inherited { mut transform, clip, layer, .. } = context;
        let figures = figures_of(path).unwrap_or_else(|| {
            // A rectangle of usvg's own making, which clips a viewport or a marker.
            transform = onto(path.data().bounds()).then(&transform);
            Figures::UNIT_SQUARE..Figures::UNIT_SQUARE + 1
        });
        let shows = (line.is_some() || fill.is_some()) && transform.is_invertible();
        (shows && figures.end <= self.figures.count()).then_some(Item {
            figures,
            transform,
            clip,
            layer,
            line,
            fill,
        })
    }

    /// `context` is that inside `user`, but for this clip.
    fn clip(
        &mut self,
        clip: &usvg::ClipPath,
        user: &usvg::Group,
        context: Inherited,
    ) -> Result<usize, Limit> {
        let mut transform = widened(clip.transform()).then(&context.transform);
        if is_box_clip(clip) {
            let own = self.extent(user, &Transform::identity()).unwrap_or_default();
            transform = Transform::new(own.width(), 0.0, 0.0, own.height(), own.min.x, own.min.y)
                .then(&transform);
        }
        let outer = match clip.clip_path() {
            Some(further) => Some(self.clip(further, user, context)?),
            None => context.clip,
        };
        let key = (std::ptr::from_ref(clip), transform.to_array().map(f64::to_bits), outer);
        if let Some(&known) = self.known_clips.get(&key) {
            return Ok(known);
        }
        let mut parts = Vec::new();
        self.group(clip.root(), Inherited::outermost(transform), &mut parts)?;
        self.clip_parts += parts.len();
        Limit::StyledElements.check(self.clip_parts)?;
        self.clips.push(Clip { parts, within: outer });
        self.known_clips.insert(key, self.clips.len() - 1);
        Ok(self.clips.len() - 1)
    }

    /// The box round a group's geometry, after `transform` in place of the group's own.
    fn extent(&self, group: &usvg::Group, transform: &Transform) -> Option<Rect> {
        let boxes = group.children().iter().flat_map(|child| match child {
            usvg::Node::Group(inner) => {
                Vec::from_iter(self.extent(inner, &widened(inner.transform()).then(transform)))
            }
            usvg::Node::Path(path) => {
                let figures = figures_of(path).filter(|it| it.end <= self.figures.count());
                figures
                    .into_iter()
                    .flatten()
                    .filter_map(|it| self.figures.extent(it, transform))
                    .collect()
            }
            _ => Vec::new(),
        });
        geom::bounds(boxes.flat_map(|rect| [rect.min, rect.max]))
    }
}

fn color(paint: &usvg::Paint, opacity: usvg::Opacity) -> Option<Color> {
    match paint {
        usvg::Paint::Color(it) if opacity.get() > 0.0 => Some(Color([it.red, it.green, it.blue])),
        _ => None,
    }
}

fn widened(it: usvg::Transform) -> Transform {
    Transform::from_array([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}

/// Takes the unit square to `rect`.
fn onto(rect: usvg::Rect) -> Transform {
    Transform::from_array(
        [rect.width(), 0.0, 0.0, rect.height(), rect.x(), rect.y()].map(f64::from),
    )
}
