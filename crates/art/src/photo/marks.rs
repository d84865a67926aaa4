//! What the user has marked on a picture: the parts that matter most, and those to leave bare.

use penwalk_core::geom::{self, Point, Rect, point};

use crate::plane::Plane;
use crate::raster::{Raster, scaled};

/// Less of a mask than this share is only the soft edge between its other parts.
const EDGE_SHARE: f32 = 0.05;

/// What is to become of a part of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It gets time before all else.
    Focus,
    /// As if it had no mark.
    Usual,
    /// It stays bare paper.
    Bare,
}

/// One sweep of a round brush. Its figures are shares of the whole picture, so they outlast a trim.
#[derive(Clone, Debug, PartialEq)]
pub struct Brushstroke {
    pub mark: Mark,
    /// A share of the picture's longer side.
    pub radius: f64,
    /// Shares of its width and height.
    pub points: Vec<[f64; 2]>,
}

#[derive(Clone, Copy, Default)]
pub struct Marks<'a> {
    /// Black is bare, gray is usual and white is in focus. It is stretched over the whole picture.
    pub mask: Option<&'a Raster>,
    /// It goes over the mask, in this order.
    pub paint: &'a [Brushstroke],
}

impl Mark {
    /// The gray that a mask has for it.
    fn gray(self) -> f32 {
        match self {
            Self::Focus => 1.0,
            Self::Usual => 0.5,
            Self::Bare => 0.0,
        }
    }
}

impl Marks<'_> {
    /// The marks as one mask of `size`, for `part` of a picture of `whole` pixels. `None` if there are none.
    pub(super) fn grays(&self, whole: [usize; 2], part: Rect, size: [usize; 2]) -> Option<Plane> {
        let [width, height] = whole.map(|side| side as f64);
        let mut grays = match self.mask {
            Some(mask) => {
                let [across, down] = mask.size().map(|side| side as f64);
                read(mask, part.scale(across / width, down / height), size)
            }
            None if self.paint.is_empty() => return None,
            None => Plane::filled(size, Mark::Usual.gray()),
        };
        let scale = size[0] as f64 / part.width();
        for stroke in self.paint {
            let place = |&[x, y]: &[f64; 2]| {
                let offset = point(x * width, y * height) - part.min;
                point(offset.x * scale - 0.5, offset.y * size[1] as f64 / part.height() - 0.5)
            };
            let points = Vec::from_iter(stroke.points.iter().map(place));
            let radius = stroke.radius * width.max(height) * scale;
            for (index, &to) in points.iter().enumerate() {
                sweep(&mut grays, [points[index.saturating_sub(1)], to], radius, stroke.mark);
            }
        }
        Some(grays)
    }
}

fn read(mask: &Raster, part: Rect, size: [usize; 2]) -> Plane {
    let ([red, green, blue], opacity) = scaled(mask, part, size);
    let brightest = red.zip(&green, f32::max).zip(&blue, f32::max);
    let dullest = red.zip(&green, f32::min).zip(&blue, f32::min);
    // Whether the pixels that pass `test` are a fair share of all that are `present`.
    let has = |present: &Plane, test: &dyn Fn(usize) -> bool| {
        let seen = || (0..present.values.len()).filter(|&at| present.values[at] > 0.25);
        seen().filter(|&at| test(at)).count() as f32 > EDGE_SHARE * seen().count() as f32
    };
    // A background remover leaves the subject as it is, and its dark parts are not meant to be bare.
    let is_no_mark =
        |at: usize| brightest.values[at] < 0.25 || brightest.values[at] - dullest.values[at] > 0.1;
    if opacity.values.iter().any(|&it| it < 0.5) && has(&opacity, &is_no_mark) {
        return opacity.map(|opacity| opacity * Mark::Usual.gray());
    }
    let grays = brightest.zip(&opacity, |gray, opacity| gray * opacity);
    // White stands out only beside gray. Without any, it leaves room for paint to do so.
    match has(&grays, &|at| grays.values[at] < 0.75) {
        true => grays,
        false => grays.map(|gray| gray.min(Mark::Usual.gray())),
    }
}

fn sweep(grays: &mut Plane, [from, to]: [Point; 2], radius: f64, mark: Mark) {
    let near = Rect::from_points([from, to]).inflate(radius + 1.0, radius + 1.0);
    for row in near.min.y as usize..(near.max.y as usize).min(grays.height()) {
        for column in near.min.x as usize..(near.max.x as usize).min(grays.width) {
            let at = point(column as f64, row as f64);
            if geom::distance_to_segment(at, from, to) <= radius {
                grays.values[row * grays.width + column] = mark.gray();
            }
        }
    }
}
