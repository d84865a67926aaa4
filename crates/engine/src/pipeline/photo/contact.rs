//! Every style side by side, each reduced from its own plot and labeled with that plot's time.

use penwalk_core::geom::{self, Rect, point, vector};
use penwalk_core::sheet::font::{self, Align};
use penwalk_core::sheet::{Layer, Sheet};

/// The room for a label, and between two pictures, as shares of the area's longer side.
const LABEL_SHARE: f64 = 0.036;
const GAP_SHARE: f64 = 0.014;
/// The height and the line of the lettering, as shares of the room for it.
const CAP_SHARE: f64 = 0.3;
const LINE_SHARE: f64 = 0.035;

/// `entries` are labels, and sheets with their ink inside `picture`. The labels are in `bold`'s color.
pub(super) fn layers(
    entries: Vec<(String, Sheet)>,
    picture: Rect,
    area: Rect,
    bold: Layer,
) -> Vec<Layer> {
    let [label, gap] =
        [LABEL_SHARE, GAP_SHARE].map(|share| share * area.width().max(area.height()));
    let count = entries.len();
    let scale_for = |columns: usize| {
        let [columns, rows] = [columns, count.div_ceil(columns)].map(|it| it as f64);
        let width = (area.width() - gap * (columns - 1.0)) / columns;
        (width / picture.width()).min((area.height() / rows - label) / picture.height())
    };
    let columns = (1..=count).max_by(|&a, &b| scale_for(a).total_cmp(&scale_for(b))).unwrap_or(1);
    let scale = scale_for(columns).max(1e-3);
    let size = picture.size().to_vector() * scale;
    let cell = size + vector(gap, label);
    let whole = vector(cell.x * columns as f64 - gap, cell.y * count.div_ceil(columns) as f64);

    let mut labels = Layer { name: "labels".into(), width_mm: LINE_SHARE * label, ..bold };
    let mut layers = Vec::<Layer>::new();
    for (index, (text, mut sheet)) in entries.into_iter().enumerate() {
        let place = vector((index % columns) as f64 * cell.x, (index / columns) as f64 * cell.y);
        let corner = area.center() - whole / 2.0 + place;
        sheet.transform(&geom::fit(picture, Rect::new(corner, corner + size)));
        for layer in sheet.layers {
            match layers.iter_mut().find(|known| known.pen == layer.pen) {
                Some(known) => known.strokes.extend(layer.strokes),
                None => layers.push(Layer { width_mm: layer.width_mm * scale, ..layer }),
            }
        }
        let baseline = point(corner.x + size.x / 2.0, corner.y + size.y + 0.6 * label);
        let lettering = font::letter(&text, CAP_SHARE * label).shrunk_to(size.x);
        labels.strokes.extend(lettering.placed(baseline, Align::Center));
    }
    layers.sort_by_key(|layer| std::cmp::Reverse((layer.color.lightness(), layer.color)));
    layers.push(labels);
    layers
}
