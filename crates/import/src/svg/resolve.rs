//! Has usvg resolve a skeleton, and makes a scene of the result.

use std::collections::HashMap;

use penwalk_core::geom::{self, FillRule, Rect, Transform, vector};
use penwalk_core::limits::Limit;
use penwalk_core::problem::Result;
use penwalk_core::sheet::Color;

use super::effort::StepCount;
use super::length::FONT_SIZE;
use super::servers::Server;
use super::skeleton::{
    Skeleton, figures_of, is_box_clip, is_faded_run, layer_of, pattern_of, server_of,
};
use super::viewport;
use crate::refusal::{SAVE_PLAIN, bad_drawing};
use crate::scene::{
    Clip, Figures, Fill, Group, Item, LineStyle, Scene, Tint, mean_of_gradient, mean_of_items,
};

/// What a group hands down.
#[derive(Clone, Copy)]
struct Inherited {
    transform: Transform,
    clip: Option<usize>,
    layer: Option<usize>,
    group: Option<usize>,
}

impl Inherited {
    fn outermost(transform: Transform) -> Self {
        Self { transform, clip: None, layer: None, group: None }
    }
}

struct Resolver<'a> {
    figures: &'a Figures,
    clips: Vec<Clip>,
    /// Charts clip thousands of elements to one frame, which should be worked out once.
    known_clips: HashMap<(*const usvg::ClipPath, [u64; 6], Option<usize>), usize>,
    clip_parts: usize,
    groups: Vec<Group>,
    servers: &'a [Option<Server>],
    /// The look of each pattern, by its number and the size of its tile.
    known_tiles: HashMap<(usize, [u64; 2]), Tint>,
    effort: StepCount,
}

pub(super) fn resolve(skeleton: Skeleton) -> Result<Scene> {
    let Skeleton {
        markup, figures, layer_names, dash_patterns, mut viewport, ground, servers, ..
    } = skeleton;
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
        groups: Vec::new(),
        servers: &servers,
        known_tiles: HashMap::new(),
        effort: StepCount::default(),
    };
    let mut items = Vec::new();
    walker.group(tree.root(), Inherited::outermost(transform), &mut items)?;
    if !viewport.is_sized {
        let reach = walker.extent(tree.root(), &transform).unwrap_or_default().max.to_vector();
        viewport.page =
            viewport::checked_page(reach.max(vector(viewport.page.width, viewport.page.height)))?;
    }
    let Resolver { clips, groups, .. } = walker;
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
        groups,
        has_pens_by_color: false,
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
            group: outer.group,
        };
        let opacity = f64::from(group.opacity().get());
        let is_blended = group.blend_mode() != usvg::BlendMode::Normal;
        let (first, is_run) = (items.len(), is_faded_run(group));
        if (opacity < 1.0 || is_blended) && !is_run {
            context.group = Some(self.groups.len());
            self.groups.push(Group { opacity, is_blended, within: outer.group });
        }
        if let Some(clip) = group.clip_path() {
            context.clip = Some(self.clip(clip, group, context)?);
        }
        for child in group.children() {
            match child {
                usvg::Node::Group(inner) if inner.opacity() == usvg::Opacity::ZERO => {}
                usvg::Node::Group(inner) => self.group(inner, context, items)?,
                usvg::Node::Path(path) if path.is_visible() => self.path(path, context, items)?,
                _ => {}
            }
        }
        if is_run {
            for Item { line, fill, .. } in &mut items[first..] {
                line.iter_mut().for_each(|line| line.is_opaque &= opacity == 1.0 && !is_blended);
                *fill = fill.map(|it| Fill { opacity: it.opacity * opacity, is_blended, ..it });
            }
        }
        Ok(())
    }

    fn path(
        &mut self,
        path: &usvg::Path,
        context: Inherited,
        items: &mut Vec<Item>,
    ) -> Result<(), Limit> {
        let Inherited { mut transform, clip, layer, group } = context;
        let figures = figures_of(path).unwrap_or_else(|| {
            // A rectangle of usvg's own making, which clips a viewport or a marker.
            transform = onto(path.data().bounds()).then(&transform);
            Figures::UNIT_SQUARE..Figures::UNIT_SQUARE + 1
        });
        if !transform.is_invertible() || figures.end > self.figures.count() {
            return Ok(());
        }
        // The mean of a gradient is another in each shape.
        let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
        let is_plain = paints.into_iter().flatten().all(|paint| server_of(paint).is_none());
        let step = if is_plain { figures.len().max(1) } else { 1 };
        for figure in figures.step_by(step) {
            let (line, fill) = (self.line(path, figure)?, self.fill(path, figure)?);
            if line.is_some() || fill.is_some() {
                let figures = figure..figure + step;
                items.push(Item { figures, transform, clip, layer, group, line, fill });
            }
        }
        Ok(())
    }

    fn line(&mut self, path: &usvg::Path, figure: usize) -> Result<Option<LineStyle>, Limit> {
        let Some(stroke) = path.stroke() else { return Ok(None) };
        let paint = self.paint(stroke.paint(), stroke.opacity(), figure, true)?;
        Ok(paint.map(|(color, opacity)| LineStyle {
            color,
            width: stroke.width().get().into(),
            makes_dots: stroke.linecap() != usvg::LineCap::Butt,
            dashes: pattern_of(stroke),
            dash_offset: stroke.dashoffset().into(),
            is_opaque: opacity == 1.0,
            is_behind: path.paint_order() == usvg::PaintOrder::StrokeAndFill,
        }))
    }

    fn fill(&mut self, path: &usvg::Path, figure: usize) -> Result<Option<Fill>, Limit> {
        let Some(fill) = path.fill() else { return Ok(None) };
        let rule = match fill.rule() {
            usvg::FillRule::NonZero => FillRule::NonZero,
            usvg::FillRule::EvenOdd => FillRule::EvenOdd,
        };
        let paint = self.paint(fill.paint(), fill.opacity(), figure, false)?;
        Ok(paint.map(|(color, opacity)| Fill { opacity, ..Fill::solid(color, rule) }))
    }

    /// The one color that a figure gets, and its opacity.
    fn paint(
        &mut self,
        paint: &usvg::Paint,
        opacity: usvg::Opacity,
        figure: usize,
        is_line: bool,
    ) -> Result<Option<(Color, f64)>, Limit> {
        let (figures, opacity) = (self.figures, f64::from(opacity.get()));
        let server = server_of(paint).and_then(|it| Some((it, self.servers.get(it)?.as_ref()?)));
        let tint = match (paint, server) {
            _ if opacity == 0.0 => return Ok(None),
            (usvg::Paint::Color(it), _) => {
                return Ok(Some((Color([it.red, it.green, it.blue]), opacity)));
            }
            (_, Some((_, Server::Gradient(gradient)))) => {
                self.effort.spend(500 + 20 * figures.step_count(figure));
                mean_of_gradient(figures, figure, is_line, |at, bounds| {
                    gradient.tint_at(at, bounds)
                })
            }
            (usvg::Paint::Pattern(content), Some((number, Server::Pattern(tile)))) => {
                let shape = figures.extent(figure, &Transform::identity()).unwrap_or_default();
                self.tile(content, number, tile.window(shape.size().to_vector()))?
            }
            _ => Tint::default(),
        };
        self.effort.check()?;
        Ok(tint.paint().map(|(color, own)| (color, own * opacity)))
    }

    fn tile(
        &mut self,
        content: &usvg::Pattern,
        number: usize,
        window: Rect,
    ) -> Result<Tint, Limit> {
        let key = (number, window.size().to_array().map(f64::to_bits));
        if let Some(&known) = self.known_tiles.get(&key) {
            return Ok(known);
        }
        let mut items = Vec::new();
        if window.area().is_normal() {
            self.group(content.root(), Inherited::outermost(Transform::identity()), &mut items)?;
        }
        for item in &mut items {
            let groups = std::iter::successors(item.group, |&group| self.groups[group].within);
            let opacity: f64 = groups.map(|group| self.groups[group].opacity).product();
            item.fill.iter_mut().for_each(|fill| fill.opacity *= opacity);
        }
        let (tint, work) = mean_of_items(self.figures, &items, window);
        self.effort.spend(work + 20 * items.len());
        self.known_tiles.insert(key, tint);
        Ok(tint)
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

fn widened(it: usvg::Transform) -> Transform {
    Transform::from_array([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty].map(f64::from))
}

/// Takes the unit square to `rect`.
fn onto(rect: usvg::Rect) -> Transform {
    Transform::from_array(
        [rect.width(), 0.0, 0.0, rect.height(), rect.x(), rect.y()].map(f64::from),
    )
}
