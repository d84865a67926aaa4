//! Many doodles on one page, each above its label.

use penwalk_core::geom::{Rect, point, vector};
use penwalk_core::problem::{Result, message};
use penwalk_core::sheet::font::{self, Align};
use penwalk_core::sheet::{Bulk, Layer};

use crate::walker::Figure;
use crate::walker::style::Style;

/// The height of a cell, and the side of the doodle in it, in cell widths.
const CELL_HEIGHT: f64 = 1.1;
const DOODLE_SIDE: f64 = 0.86;

pub fn contact_sheet(
    entries: &[(String, &Figure)],
    style: &Style,
    area: Rect,
) -> Result<Vec<Layer>> {
    let rows_for = |columns: usize| entries.len().div_ceil(columns);
    let width_for = |columns: usize| {
        (area.width() / columns as f64).min(area.height() / CELL_HEIGHT / rows_for(columns) as f64)
    };
    let widest = (1..=entries.len()).rev().max_by(|&a, &b| width_for(a).total_cmp(&width_for(b)));
    let columns = widest.unwrap_or(1);
    let (width, height) = (width_for(columns), width_for(columns) * CELL_HEIGHT);
    let top_left =
        area.center() - vector(columns as f64 * width, rows_for(columns) as f64 * height) / 2.0;
    let (side, cap_height) = (DOODLE_SIDE * width, (0.07 * width).min(3.5));

    let (mut layers, mut bulk) = (Vec::<Layer>::new(), Bulk::default());
    for (index, (label, figure)) in entries.iter().enumerate() {
        let (column, row) = ((index % columns) as f64, (index / columns) as f64);
        let corner = top_left + vector(column * width + (width - side) / 2.0, row * height);
        let frame = Rect::new(corner, corner + vector(side, side));
        let mut drawn = style.draw(figure, &figure.fit(frame, style.overhang()))?;
        let baseline = point(frame.center().x, frame.max.y + 1.8 * cap_height);
        let label = font::letter(label, cap_height).shrunk_to(side);
        drawn[0].strokes.extend(label.placed(baseline, Align::Center));
        bulk = bulk + Bulk::of(drawn.iter().flat_map(|layer| &layer.strokes));
        bulk.check("the doodles", message!("give a smaller [sheet], or a plainer [style]"))?;
        if layers.is_empty() {
            layers = drawn;
        } else {
            layers.iter_mut().zip(drawn).for_each(|(all, more)| all.strokes.extend(more.strokes));
        }
    }
    Ok(layers)
}
