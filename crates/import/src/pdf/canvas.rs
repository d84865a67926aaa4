//! Takes down what a page paints, as a scene in points from its top left corner.

use std::collections::HashMap;

use hayro_interpret::font::GlyphRun;
use hayro_interpret::hayro_syntax::object::Dict;
use hayro_interpret::kurbo::{Affine, BezPath, Cap, Line, Rect, Shape};
use hayro_interpret::{
    BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask, StrokeProps,
};
use penwalk_core::geom::{FillRule, Transform};
use penwalk_core::limits::Limit;
use penwalk_core::problem::{Error, Warning, WarningKind};
use penwalk_core::sheet::Color;

use super::clips::{self, Clips};
use super::layers;
use crate::ReadOptions;
use crate::fonts::Fonts;
use crate::losses::{Loss, Losses};
use crate::scene::{Fill, Group, Item, LineStyle, SceneBuilder, Tint, Traits, is_white};

const IMAGE: Loss = (
    WarningKind::NotDrawn,
    "images are not drawn",
    "for a scan, export it as PNG and give that to <trace>",
);
const MASK: Loss =
    (WarningKind::DrawnDifferently, "masks are ignored, so what they hide is drawn", "");

/// Office programs draw a rule as a filled bar. One that is no thicker than this many points,
/// and so many times as long, is taken as a line.
const THICKEST_RULE: f64 = 1.6;
const SLIMMEST_BAR: f64 = 4.0;

/// The interpreter puts this in place of a dash or a gap of no length.
const FOR_NO_LENGTH: f32 = 0.01;

/// What all the pages of a file add to.
pub(super) struct Shared {
    pub(super) fonts: Fonts,
    pub(super) outlines_text: bool,
    pub(super) losses: Losses,
    /// The mean color of each tiling pattern, and any fill that is its ground.
    pub(super) tiles: HashMap<u128, (Tint, Option<Fill>)>,
    parts: usize,
}

pub(super) struct Canvas<'s> {
    pub(super) scene: SceneBuilder,
    pub(super) shared: &'s mut Shared,
    pub(super) clips: Clips,
    /// For each open group, the scene's own that its content is in, and whether that can be seen.
    groups: Vec<(Option<usize>, bool)>,
    /// For each open mark, the layer that its content is in.
    marks: Vec<Option<usize>>,
    /// A fill waits, since the same path may now be stroked.
    waiting: Option<(BezPath, Item)>,
    /// The first thing that was painted, if that is a filled rectangle.
    pub(super) ground: Option<(Rect, Fill)>,
    pub(super) skips_next_fill: bool,
    /// Where the last run of glyphs began.
    pub(super) last_run: Option<Affine>,
}

impl Shared {
    pub(super) fn new(options: &ReadOptions) -> Self {
        let (fonts, outlines_text) = (options.fonts(), options.outlines_text);
        Self { fonts, outlines_text, losses: Losses::default(), tiles: HashMap::new(), parts: 0 }
    }

    pub(super) fn warnings(self) -> Vec<Warning> {
        self.losses.warnings().chain(self.fonts.warnings()).collect()
    }
}

/// The interpreter takes no errors and cannot be asked to stop, so a limit unwinds through it.
pub(super) fn or_stop<T>(outcome: Result<T, Limit>) -> T {
    outcome.unwrap_or_else(|limit| crate::stack::give_up(Error::from(limit)))
}

impl<'s> Canvas<'s> {
    pub(super) fn new(window: Rect, shared: &'s mut Shared) -> Self {
        let (scene, clips) = (SceneBuilder::new(), Clips::new(window));
        Self {
            scene,
            shared,
            clips,
            groups: Vec::new(),
            marks: Vec::new(),
            waiting: None,
            ground: None,
            skips_next_fill: false,
            last_run: None,
        }
    }

    pub(super) fn finish(mut self) -> SceneBuilder {
        self.flush();
        self.scene
    }

    pub(super) fn spend(&mut self, parts: usize) {
        self.shared.parts += parts;
        or_stop(Limit::Copies.check(self.shared.parts));
    }

    /// An item with no paint, for what lies in `bounds`. `None` if that cannot be seen.
    pub(super) fn item(&mut self, transform: Affine, bounds: Rect) -> Option<Item> {
        self.flush();
        let (group, is_seen) = self.groups.last().copied().unwrap_or((None, true));
        if !is_seen || !bounds.is_finite() || self.clips.hide(bounds) {
            return None;
        }
        let (clip, layer) = (or_stop(self.clips.cutting(bounds, &mut self.scene)), self.layer());
        Some(Item {
            clip,
            layer,
            group,
            ..Item::placed(Transform::from_array(transform.as_coeffs()))
        })
    }

    fn layer(&self) -> Option<usize> {
        self.marks.last().copied().flatten()
    }

    pub(super) fn fill(&mut self, path: &BezPath, transform: Affine, fill: Fill) {
        if std::mem::take(&mut self.skips_next_fill) {
            return;
        }
        let item = self.item(transform, transform.transform_rect_bbox(path.control_box()));
        if self.scene.is_empty() {
            self.ground =
                clips::as_rect(&(transform * path)).zip(Some(fill)).filter(|_| item.is_some());
        }
        self.waiting = item.map(|item| (path.clone(), Item { fill: Some(fill), ..item }));
    }

    pub(super) fn stroke(
        &mut self,
        path: &BezPath,
        transform: Affine,
        paint: (Color, f64),
        style: &StrokeProps,
    ) {
        let (bounds, makes_dots) = (path.control_box(), style.line_cap != Cap::Butt);
        if !makes_dots && bounds.size().max_side() < 2e-4 {
            return;
        }
        let lengths =
            style.dash_array.iter().map(|&it| if it == FOR_NO_LENGTH { 0.0 } else { it.into() });
        let line = Some(LineStyle {
            makes_dots,
            dashes: or_stop(self.scene.dashes(&Vec::from_iter(lengths))),
            dash_offset: style.dash_offset.into(),
            is_opaque: paint.1 == 1.0,
            ..LineStyle::solid(paint.0, style.line_width.abs().into())
        });
        let is_same = |(own, item): &mut (BezPath, Item)| {
            item.transform.to_array() == transform.as_coeffs() && own == path
        };
        let filled = self.waiting.take_if(is_same).map(|waiting| waiting.1);
        if let Some(item) =
            filled.or_else(|| self.item(transform, transform.transform_rect_bbox(bounds)))
        {
            self.add(path, Item { line, ..item });
        }
    }

    /// Adds the fill that was waiting, as it is.
    pub(super) fn settle(&mut self) {
        if let Some((path, item)) = self.waiting.take() {
            self.add(&path, item);
        }
    }

    /// The same, but a thin bar becomes a line.
    fn flush(&mut self) {
        if let Some((path, item)) = &mut self.waiting
            && let (Some(bar), Some(fill)) = (clips::as_rect(path), item.fill)
            && !is_white(fill.color)
        {
            let (size, scale) = (bar.size(), libm::hypot(item.transform.m11, item.transform.m12));
            let other_scale = libm::hypot(item.transform.m21, item.transform.m22);
            let (across, down) = (size.width * scale, size.height * other_scale);
            if across.min(down) <= THICKEST_RULE.min(across.max(down) / SLIMMEST_BAR) {
                let half =
                    if across > down { (size.width / 2.0, 0.0) } else { (0.0, size.height / 2.0) };
                *path = Line::new(bar.center() - half, bar.center() + half).to_path(1.0);
                let line =
                    LineStyle::solid(fill.color, across.min(down) / (scale * other_scale).sqrt());
                (item.line, item.fill) = (
                    Some(LineStyle { makes_dots: false, is_opaque: fill.opacity == 1.0, ..line }),
                    None,
                );
            }
        }
        self.settle();
    }

    fn add(&mut self, path: &BezPath, item: Item) {
        or_stop(
            clips::trace(path, &mut self.scene)
                .and_then(|()| self.scene.paint(item, Traits::default())),
        );
    }

    pub(super) fn open_group(&mut self, opacity: f64, is_blended: bool) {
        let (within, is_seen) = self.groups.last().copied().unwrap_or((None, true));
        let own = (opacity < 1.0 || is_blended)
            .then(|| or_stop(self.scene.group(Group { opacity, is_blended, within })));
        self.groups.push((own.or(within), is_seen && opacity > 0.0));
    }
}

pub(super) fn fill_rule(rule: hayro_interpret::FillRule) -> FillRule {
    match rule {
        hayro_interpret::FillRule::NonZero => FillRule::NonZero,
        hayro_interpret::FillRule::EvenOdd => FillRule::EvenOdd,
    }
}

impl<'a> Device<'a> for Canvas<'_> {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        self.spend(1);
        props.soft_mask.iter().for_each(|_| self.shared.losses.add(MASK));
        self.paint(path, &props, mode);
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        self.spend(run.glyphs().len());
        if !matches!(mode, DrawMode::Invisible) {
            self.write(run, &props, mode);
        }
    }

    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {
        self.spend(1);
        self.shared.losses.add(IMAGE);
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.spend(1 + clip.path.elements().len() / 8);
        or_stop(self.clips.push(clip.path.clone(), fill_rule(clip.fill)));
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn push_transparency_group(
        &mut self,
        opacity: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        mask.iter().for_each(|_| self.shared.losses.add(MASK));
        self.open_group(opacity.into(), blend != BlendMode::Normal);
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }

    fn begin_marked_content(&mut self, tag: &[u8], properties: Option<&Dict<'_>>) {
        self.spend(1);
        let name = properties.and_then(|it| layers::name(tag, it));
        let layer = self.layer().or_else(|| name.map(|name| or_stop(self.scene.layer(&name))));
        self.marks.push(layer);
    }

    fn end_marked_content(&mut self) {
        self.marks.pop();
    }
}
