//! From a photograph to the colors that the paper should show.

use penwalk_core::geom::{Point, Rect, Region, point};

use super::inks::{Inks, Rgb, each, lightness};
use super::marks::Marks;
use crate::plane::{Plane, ramp};
use crate::raster::{Raster, scaled};

/// Levels are stretched until this share of the picture is black and as much is white, but by no
/// more than the second at either end: a night stays dark, and a fog pale.
const CLIPPED_SHARE: f32 = 0.01;
const MOST_STRETCH: [f32; 2] = [0.03, 0.06];
/// Detail of about this many pitches is stressed by this share, or the line's texture would drown it.
const DETAIL_PITCHES: f32 = 2.0;
const DETAIL_STRESS: f32 = 0.4;
/// Local contrast is that against surroundings of this share of the picture's longer side.
const SURROUNDINGS: f32 = 0.025;

/// The edge of what is in focus fades over this share of it.
const FOCUS_SOFTNESS: f32 = 0.015;

/// Changes to the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Adjustments {
    /// These four are factors, so 1 changes nothing.
    pub brightness: f32,
    pub contrast: f32,
    pub saturation: f32,
    pub local_contrast: f32,
    /// The share of the way from the rim to the middle over which the picture fades into the paper.
    pub vignette: f32,
}

/// A picture, and how it is to lie on the page.
pub struct PlacedPhoto<'a> {
    pub raster: &'a Raster,
    /// The pixels that are drawn, and where on the page.
    pub part: Rect,
    pub frame: Rect,
    /// If there is one, only what lies inside it on the page is drawn.
    pub shape: Option<Region>,
    pub marks: Marks<'a>,
    pub look: Adjustments,
}

/// The colors that the paper should show, about a pitch apart.
pub(super) struct Tones {
    pub(super) frame: Rect,
    colors: [Plane; 3],
    /// 1 where the picture is, and 0 where it is transparent or masked.
    pub(super) presence: Plane,
    /// 1 where the user wants the time spent, if that is not everywhere.
    pub(super) focus: Option<Plane>,
}

impl Tones {
    pub(super) fn new(photo: &PlacedPhoto, pitch: f64, inks: &Inks) -> Self {
        let &PlacedPhoto { raster, part, frame, look, .. } = photo;
        let size = frame.size().to_array().map(|side| (side / pitch).ceil() as usize);
        let (mut colors, mut presence) = scaled(raster, part, size);
        if let Some(shape) = &photo.shape {
            presence = presence.zip(&stencil(shape, frame, size), |a, b| a * b);
        }
        let marks = photo.marks.grays(raster.size(), part, size);
        if let Some(marks) = &marks {
            presence = presence.zip(marks, |presence, gray| presence * ramp(gray, 0.1, 0.4));
        }
        let focus = marks.and_then(|marks| focus(&marks, &presence));
        stretch_levels(&mut colors, &presence);
        adjust(&mut colors, &presence, look);
        let opacity = presence.zip(&vignette(size, look.vignette), |a, b| a * b);

        let [dark, light] = inks.range();
        let span = lightness(light) - lightness(dark);
        let colors = [0, 1, 2].map(|c| {
            Plane::from_fn(size[0], size[1], |column, row| {
                let at = row * size[0] + column;
                let color = each(|c| colors[c].values[at].clamp(0.0, 1.0));
                let gray = lightness(color);
                let inked = dark[c] + gray * (light[c] - dark[c]) + (color[c] - gray) * span;
                inks.paper[c] + opacity.values[at] * (inked - inks.paper[c])
            })
        });
        Self { frame, colors, presence, focus }
    }

    /// Brings each color nearer to the paper. `fade` gets how far its lightness is from that, and says how far it is to be.
    pub(super) fn fade(&mut self, paper: Rgb, fade: impl Fn(&Plane) -> Plane) {
        let depth = grays(&self.colors).map(|gray| (gray - lightness(paper)).abs());
        let kept = fade(&depth).zip(&depth, |faded, depth| (faded + 0.01) / (depth + 0.01));
        for (plane, paper) in self.colors.iter_mut().zip(paper) {
            *plane = plane.zip(&kept, |value, kept| paper + (value - paper) * kept);
        }
    }

    /// A value for each of its pixels, by its place on the page and its index.
    pub(super) fn plane(&self, value: impl Fn(Point, usize) -> f32 + Sync) -> Plane {
        let (width, height) = (self.presence.width, self.presence.height());
        Plane::from_fn(width, height, |column, row| {
            value(center(self.frame, [width, height], column, row), row * width + column)
        })
    }

    /// Where a point of the page lies among the pixels.
    pub(super) fn place(&self, at: Point) -> [f32; 2] {
        let offset = at - self.frame.min;
        let x = offset.x / self.frame.width() * self.presence.width as f64;
        let y = offset.y / self.frame.height() * self.presence.height() as f64;
        [x as f32 - 0.5, y as f32 - 0.5]
    }

    pub(super) fn color(&self, at: Point) -> Rgb {
        let place = self.place(at);
        each(|c| self.colors[c].sample(place))
    }

    pub(super) fn pixel(&self, at: usize) -> Rgb {
        each(|c| self.colors[c].values[at])
    }

    pub(super) fn presence(&self, at: Point) -> f32 {
        self.presence.sample(self.place(at))
    }
}

fn center(frame: Rect, [width, height]: [usize; 2], column: usize, row: usize) -> Point {
    point(
        frame.min.x + (column as f64 + 0.5) / width as f64 * frame.width(),
        frame.min.y + (row as f64 + 0.5) / height as f64 * frame.height(),
    )
}

fn stencil(shape: &Region, frame: Rect, size: [usize; 2]) -> Plane {
    let inside = Plane::from_fn(size[0], size[1], |column, row| {
        f32::from(shape.contains(center(frame, size, column, row)))
    });
    // A line may run half a pixel beyond what is left, and has a width.
    inside.eroded(1)
}

/// A mask of only black and white cuts a subject out, and favors no part of it.
fn focus(marks: &Plane, presence: &Plane) -> Option<Plane> {
    let focus = marks.map(|gray| ramp(gray, 0.6, 0.9));
    let share = focus.zip(presence, |a, b| a * b).mean() / presence.mean().max(1e-6);
    let softness = FOCUS_SOFTNESS * marks.width.max(marks.height()) as f32;
    (share > 0.0 && share < 0.9).then(|| focus.softened(softness))
}

fn grays(colors: &[Plane; 3]) -> Plane {
    let gray = |at: usize| lightness(each(|c| colors[c].values[at]));
    Plane { width: colors[0].width, values: (0..colors[0].values.len()).map(gray).collect() }
}

fn stretch_levels(colors: &mut [Plane; 3], presence: &Plane) {
    let seen = grays(colors).values.into_iter().zip(&presence.values);
    let mut seen =
        Vec::from_iter(seen.filter(|&(_, &presence)| presence > 0.5).map(|(gray, _)| gray));
    let Some(last) = seen.len().checked_sub(1) else { return };
    let clipped = (last as f32 * CLIPPED_SHARE) as usize;
    let [black, white] =
        [clipped, last - clipped].map(|rank| *seen.select_nth_unstable_by(rank, f32::total_cmp).1);
    let (black, white) = (black.min(MOST_STRETCH[0]), white.max(1.0 - MOST_STRETCH[1]));
    *colors = colors.each_ref().map(|plane| plane.map(|value| (value - black) / (white - black)));
}

fn adjust(colors: &mut [Plane; 3], presence: &Plane, look: Adjustments) {
    let gray = grays(colors);
    let seen = gray.zip(presence, |gray, presence| gray * presence);
    let surroundings = |sigma: f32| {
        let sums = seen.softened(sigma);
        sums.zip(&presence.softened(sigma), |sum, weight| sum / weight.max(1e-6))
    };
    let (near, far) = (
        surroundings(DETAIL_PITCHES),
        surroundings(gray.width.max(gray.height()) as f32 * SURROUNDINGS),
    );
    let middle = seen.mean() / presence.mean().max(1e-6);
    let middle = brightened(middle, look.brightness).clamp(0.35, 0.65);
    for (at, &gray) in gray.values.iter().enumerate() {
        let lift = DETAIL_STRESS * (gray - near.values[at])
            + (look.local_contrast - 1.0) * (gray - far.values[at]);
        for plane in colors.iter_mut() {
            let value = gray + lift + (plane.values[at] - gray) * look.saturation;
            plane.values[at] =
                middle + (brightened(value, look.brightness) - middle) * look.contrast;
        }
    }
}

/// Black and white stay, and what is between them moves.
fn brightened(value: f32, factor: f32) -> f32 {
    let value = value.clamp(0.0, 1.0);
    let gain = factor * factor;
    gain * value / (1.0 - value + gain * value).max(1e-6)
}

/// 1 in the middle, falling to 0 at the oval that fits the frame.
fn vignette([width, height]: [usize; 2], share: f32) -> Plane {
    Plane::from_fn(width, height, |column, row| {
        let [x, y] = [(column, width), (row, height)]
            .map(|(at, count)| (2 * at + 1) as f32 / count as f32 - 1.0);
        let inward = if share > 0.0 {
            ((1.0 - (x * x + y * y).sqrt()) / share).clamp(0.0, 1.0)
        } else {
            1.0
        };
        inward * inward * (3.0 - 2.0 * inward)
    })
}
