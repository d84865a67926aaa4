//! Paints a path with a color, a shading or a tiling pattern.

use hayro_interpret::kurbo::{Affine, BezPath, Rect, Size};
use hayro_interpret::pattern::{Pattern, ShadingPattern, TilingPattern};
use hayro_interpret::{BlendMode, CacheKey, Device, DrawMode, DrawProps, Paint};
use penwalk_core::geom::{self, FillRule, point};
use penwalk_core::limits::Limit;
use penwalk_core::problem::WarningKind::DrawnDifferently;
use penwalk_core::sheet::Color;

use super::canvas::{Canvas, fill_rule, or_stop};
use crate::losses::Loss;
use crate::scene::{Fill, Tint, mean_of_items};

const SHADING: Loss = (DrawnDifferently, "gradients are drawn in their average color", "");
const FINE_PATTERN: Loss = (
    DrawnDifferently,
    "patterns that are very fine, or on lines or text, are drawn in their average color",
    "",
);

/// In points. A pattern that repeats more closely is a tint.
const SMALLEST_TILE: f64 = 2.0;

/// A shading is sampled so many times across its shape.
const SAMPLES_ACROSS: f64 = 24.0;

impl Canvas<'_> {
    pub(super) fn paint(&mut self, path: &BezPath, props: &DrawProps, mode: &DrawMode) {
        let bounds = props.transform.transform_rect_bbox(path.control_box());
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = *mode {
            let rule = fill_rule(rule);
            if !self.is_tiled(path, rule, props, bounds)
                && let Some((color, opacity)) = self.color(&props.paint, bounds)
            {
                let is_blended = props.blend_mode != BlendMode::Normal;
                self.fill(path, props.transform, Fill { color, rule, opacity, is_blended });
            }
        }
        if let DrawMode::Stroke(style) | DrawMode::FillAndStroke(_, style) = mode
            && let Some(paint) = self.color(&props.paint, bounds.inflate(0.5, 0.5))
        {
            self.stroke(path, props.transform, paint, style);
        }
    }

    /// The one color that `paint` gives what lies in `bounds`, and its opacity.
    pub(super) fn color(&mut self, paint: &Paint, bounds: Rect) -> Option<(Color, f64)> {
        match paint {
            Paint::Color(color) => {
                let [red, green, blue, opacity] = color.to_rgba().to_rgba8();
                let own = match *color.components() {
                    // A printer's black is a dark brown on a screen, and would ask for a pen of its own.
                    [0.0, 0.0, 0.0, black] => Color([(255.0 * (1.0 - black)).round() as u8; 3]),
                    _ => Color([red, green, blue]),
                };
                (opacity > 0).then_some((own, f64::from(opacity) / 255.0))
            }
            Paint::Pattern(pattern) => match &**pattern {
                Pattern::Shading(shading) => self.mean_of_shading(shading, bounds).paint(),
                Pattern::Tiling(tiling) => {
                    self.shared.losses.add(FINE_PATTERN);
                    let (color, opacity) = self.look_of_tile(tiling).0.paint()?;
                    Some((color, opacity * f64::from(tiling.opacity)))
                }
            },
        }
    }

    fn mean_of_shading(&mut self, shading: &ShadingPattern, bounds: Rect) -> Tint {
        let (seen, mut tints) = (bounds.intersect(self.clips.reach()), Vec::new());
        if seen.area().is_normal() {
            self.spend(50);
            self.shared.losses.add(SHADING);
            shading.encode().sample_texture(
                seen,
                (SAMPLES_ACROSS / seen.size().max_side()) as f32,
                |[red, green, blue, opacity]| {
                    tints.push(Tint::new(
                        Color([red, green, blue].map(|it| (255.0 * it).round() as u8)),
                        opacity.into(),
                    ));
                },
            );
        }
        Tint::mean(tints.into_iter())
    }

    /// Its mean color, and a fill that lies under all of it and meets that of the next tile.
    fn look_of_tile(&mut self, tiling: &TilingPattern) -> (Tint, Option<Fill>) {
        let key = tiling.cache_key();
        if let Some(&known) = self.shared.tiles.get(&key) {
            return known;
        }
        // A pattern that holds itself finds this.
        self.shared.tiles.insert(key, Default::default());
        let mut canvas = Canvas::new(tiling.bbox, self.shared);
        tiling.interpret(&mut canvas, Affine::IDENTITY);
        let covered = canvas.ground.map(|(rect, fill)| (rect.intersect(tiling.bbox).size(), fill));
        let (scene, corner) = (canvas.finish(), point(tiling.bbox.x0, tiling.bbox.y0));
        let step = geom::vector(tiling.x_step.abs().into(), tiling.y_step.abs().into());
        let (tint, work) =
            mean_of_items(&scene.figures, &scene.items, geom::Rect::new(corner, corner + step));
        self.spend(work / 100);
        let meets = |size: Size| size.width > 0.999 * step.x && size.height > 0.999 * step.y;
        let look = (tint, covered.filter(|it| meets(it.0)).map(|it| it.1));
        self.shared.tiles.insert(key, look);
        look
    }

    /// Draws each tile of a pattern inside `path`, unless the paint is no pattern or too fine a one.
    fn is_tiled(
        &mut self,
        path: &BezPath,
        rule: FillRule,
        props: &DrawProps,
        bounds: Rect,
    ) -> bool {
        let Paint::Pattern(pattern) = &props.paint else { return false };
        let Pattern::Tiling(tiling) = &**pattern else { return false };
        let seen = bounds.intersect(self.clips.reach());
        let (seen, cell) = (tiling.matrix.inverse().transform_rect_bbox(seen), tiling.bbox);
        let [across, down] = [tiling.x_step, tiling.y_step].map(|step| f64::from(step.abs()));
        let numbers =
            |from: f64, to: f64, step: f64| [(from / step).floor() + 1.0, (to / step).ceil()];
        let columns = numbers(seen.x0 - cell.x1, seen.x1 - cell.x0, across);
        let rows = numbers(seen.y0 - cell.y1, seen.y1 - cell.y0, down);
        let count = (columns[1] - columns[0]).max(1.0) * (rows[1] - rows[0]).max(1.0);
        // Each tile may take a clip, and some are kept for the rest of the page.
        let room = (Limit::Clips.most() * 3 / 4).saturating_sub(self.scene.clip_count());
        let size = across.max(down) * tiling.matrix.determinant().abs().sqrt();
        if !(count <= room as f64 && size >= SMALLEST_TILE) {
            return false;
        }
        self.open_group(tiling.opacity.into(), props.blend_mode != BlendMode::Normal);
        // The ground is painted in one piece, or the tiles' seams would be drawn.
        let ground = self.look_of_tile(tiling).1;
        ground.into_iter().for_each(|fill| self.fill(path, props.transform, Fill { rule, ..fill }));
        or_stop(self.clips.push(props.transform * path, rule));
        for row in rows[0] as i64..rows[1] as i64 {
            for column in columns[0] as i64..columns[1] as i64 {
                self.spend(10);
                let place = Affine::translate((column as f64 * across, row as f64 * down));
                self.skips_next_fill = ground.is_some();
                tiling.interpret(self, tiling.matrix * place);
            }
        }
        self.skips_next_fill = false;
        self.pop_transparency_group();
        self.clips.pop();
        true
    }
}
