//! All that it takes to walk a doodle with a pencil: the field, the tables, the rules and digits.

use crate::drawing::font::{self, Align};
use crate::drawing::{Color, Drawing, Layer, Page, Stroke};
use crate::geom::{self, Point, Rect, Transform, point, vector};
use crate::walker::lattice::{Heading, Lattice, Spot};
use crate::walker::{Figure, Rules};

/// The sheet is laid out in millimeters for A4, and then scaled to the page.
const WIDTH: f64 = 180.0;
const TEXT: f64 = 2.1;
const LINE: f64 = 3.7;
const CELL: f64 = 4.4;
/// Gray keeps the field from hiding a pencil's line in print.
const FIELD_COLOR: Color = Color([0x70, 0x70, 0x70]);

pub(crate) struct Worksheet<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) title: &'a str,
    pub(crate) digits: &'a [u8],
    /// The finished doodle, if it is to be shown on the field.
    pub(crate) answer: Option<&'a Figure>,
}

impl Worksheet<'_> {
    pub(crate) fn draw(&self, page: Page, area: Rect) -> Drawing {
        let slot = |left, top, right, bottom| Rect::new(point(left, top), point(right, bottom));
        let [field_slot, tables_slot, rules_slot, digits_slot] = if area.width() > area.height() {
            let beside = |top, bottom| slot(195.0, top, 195.0 + WIDTH, bottom);
            [
                slot(0.0, 9.0, 185.0, 194.0),
                beside(12.0, 50.0),
                beside(58.0, 110.0),
                beside(118.0, 194.0),
            ]
        } else {
            let below = |top, bottom| slot(0.0, top, WIDTH, bottom);
            [below(9.0, 166.0), below(171.0, 203.0), below(207.0, 243.0), below(246.0, 267.0)]
        };
        let mut text = write(self.title, 4.5, point(0.0, 4.5), Align::Left);
        let credit = "After G. P. Monro, \"Computer Art Without a Computer\"";
        text.extend(write(credit, TEXT, point(tables_slot.max.x, 4.5), Align::Right));
        text.extend(shrunk_into(self.tables(), tables_slot));
        text.extend(shrunk_into(self.instructions(), rules_slot));
        text.extend(shrunk_into(self.digit_rows(), digits_slot));

        let spots = self.rules.spots().map(|spot| self.rules.lattice.position(spot));
        let extent = geom::bounds(spots).unwrap_or_default().inflate(1.6, 1.6);
        let placement = geom::fit(extent, field_slot);
        text.extend(self.start_marks(&placement));
        let mut layers = vec![
            Layer::new("field", 1, FIELD_COLOR, self.field(&placement)),
            Layer::new("text", 1, Color::BLACK, text),
        ];
        layers.extend(
            self.answer.map(|answer| {
                Layer::new("doodle", 2, Color::of_pen(2), answer.strokes(&placement))
            }),
        );
        let mut drawing = Drawing { page, layers };
        drawing.fit_into(area);
        drawing
    }

    /// A mark for each point, the borders of the boxes, and coordinates beside the rim.
    fn field(&self, placement: &Transform) -> Vec<Stroke> {
        let (rules, lattice, step_mm) = (self.rules, self.rules.lattice, placement.m11);
        let place = |spot| placement.transform_point(lattice.position(spot));
        let half_border = if lattice == Lattice::Square { 0.5 } else { 0.5 / 3.0_f64.sqrt() };
        let mut strokes = Vec::new();
        for spot in rules.spots() {
            let at = place(spot);
            strokes.push(Stroke::outline(Rect::new(at, at).inflate(0.08, 0.08)));
            for heading in lattice.headings() {
                let next = spot.plus(lattice.step(heading), 1);
                let is_rim = !rules.is_on_field(next);
                let outward = place(next) - at;
                if is_rim || (spot < next && rules.box_of(spot) != rules.box_of(next)) {
                    let (middle, aside) =
                        (at + outward / 2.0, vector(outward.y, -outward.x) * half_border);
                    strokes.push(Stroke::line(middle - aside, middle + aside));
                }
                let coordinate = match lattice.step(heading) {
                    Spot(0, -1) if is_rim => spot.0,
                    Spot(1, 0) if is_rim => spot.1,
                    _ => continue,
                };
                if coordinate % 5 == 0 {
                    let size = (0.42 * step_mm).min(TEXT);
                    let baseline = at + outward * 1.25 + vector(0.0, size / 2.0);
                    strokes.extend(write(&coordinate.to_string(), size, baseline, Align::Center));
                }
            }
        }
        strokes
    }

    /// An arrowhead at the start, and at each copy of it.
    fn start_marks(&self, placement: &Transform) -> Vec<Stroke> {
        let (start, lattice) = (self.rules.start, self.rules.lattice);
        let arrow = |rotation| {
            let place =
                |spot| placement.transform_point(lattice.position(lattice.rotate(spot, rotation)));
            let (at, ahead) =
                (place(start), (place(start.plus(Spot(0, 1), 1)) - place(start)) * 0.22);
            let aside = vector(ahead.y, -ahead.x);
            Stroke::new(vec![
                at + ahead * 1.5,
                at - ahead + aside,
                at - ahead - aside,
                at + ahead * 1.5,
            ])
        };
        self.rules.rotations().filter_map(arrow).collect()
    }

    /// The letters for each heading, and then the lengths, side by side.
    fn tables(&self) -> Vec<Stroke> {
        let rules = self.rules;
        let (mut strokes, mut left) = (Vec::new(), 0.0);
        let mut add = |caption: &str, rows: Vec<Vec<String>>| {
            let width = (rows[0].len() as f64 * CELL).max(font::width(caption, TEXT));
            strokes.extend(write(caption, TEXT, point(left, TEXT), Align::Left));
            strokes.extend(table(&rows, point(left, LINE)));
            left += width + 2.0 * LINE;
        };
        let is_same_for_all = rules.letters.windows(2).all(|pair| pair[0] == pair[1]);
        for heading in rules.lattice.headings().take(if is_same_for_all { 1 } else { usize::MAX }) {
            let name =
                if is_same_for_all { "any way" } else { rules.lattice.heading_name(heading) };
            let rows = rules.letters[heading.0].chunks(rules.boxes);
            add(
                &format!("Going {name}"),
                rows.map(|row| row.iter().map(char::to_string).collect()).collect(),
            );
        }
        let row = |name: String, numbers: [i32; 10]| {
            [name].into_iter().chain(numbers.map(|number| number.to_string())).collect()
        };
        let digits = row(String::new(), std::array::from_fn(|digit| digit as i32));
        let lengths =
            rules.lengths.iter().map(|(letter, &lengths)| row(letter.to_string(), lengths));
        add("Length, by letter and digit", [digits].into_iter().chain(lengths).collect());
        strokes
    }

    fn instructions(&self) -> Vec<Stroke> {
        let (mut strokes, mut baseline) = (Vec::new(), TEXT);
        for (number, step) in (1..).zip(steps(self.rules)) {
            strokes.extend(write(&format!("{number}."), TEXT, point(0.0, baseline), Align::Left));
            for line in font::wrap(&step, TEXT, WIDTH - 5.0) {
                strokes.extend(write(&line, TEXT, point(5.0, baseline), Align::Left));
                baseline += LINE;
            }
        }
        strokes
    }

    /// Groups of five, each row led by the number of its first move.
    fn digit_rows(&self) -> Vec<Stroke> {
        // Many digits go in longer rows, so that the block keeps its shape as it shrinks.
        let per_row = 10 * ((self.digits.len() as f64 * 14.0).sqrt() as usize).div_ceil(10).max(5);
        let mut strokes = Vec::new();
        for (row, digits) in self.digits.chunks(per_row).enumerate() {
            let baseline = 2.6 + row as f64 * 4.8;
            let label = format!("Move {}", row * per_row + 1);
            strokes.extend(write(&label, TEXT, point(0.0, baseline), Align::Left));
            for (index, digit) in digits.iter().enumerate() {
                let x = 22.0 + 2.7 * (index + index / 5) as f64;
                strokes.extend(write(&digit.to_string(), 2.6, point(x, baseline), Align::Center));
            }
        }
        strokes
    }
}

/// The rules in words.
fn steps(rules: &Rules) -> Vec<String> {
    let notches = rules.lattice.heading_count();
    let turn = |&turn: &usize| match turn * 360 / notches {
        degrees @ ..180 => format!("{degrees}° right"),
        degrees => format!("{}° left", 360 - degrees),
    };
    let turns = rules.turns.iter().map(turn).collect::<Vec<_>>().join(", then ");
    let again = if rules.turns.len() > 1 { ", and round again" } else { "" };
    let first = rules.lattice.heading_name(Heading(0));
    let corners = if rules.lattice == Lattice::Square { "" } else { ", pass through a corner" };
    let mut steps = vec![
        format!("Start at the arrow and go {first}. After each move, turn {turns}{again}."),
        "The box you are in and the way you are going give a letter. With the next digit, it gives a length.".into(),
        format!("A move may cross lines, but it must not run along one, end on one{corners} or leave the field. If your length is not allowed, take the next longer one that is. If there is none, take the next shorter one."),
    ];
    if rules.lookahead > 0 {
        steps.push(format!("Pass over a length unless {} more moves could follow it. If that leaves none, take the one that the most moves could follow.", rules.lookahead));
    }
    if rules.symmetry > 1 {
        steps.push(format!("Draw each move from all {} arrows, turned about the center. Keep off the center itself.", rules.symmetry));
    }
    steps.push(if rules.homing {
        "Keep the straight way that leads into the arrow free, crossing it only. When no move is left, rub out moves until you can get back to an arrow.".into()
    } else {
        "You may always end a move on the arrow. That closes the doodle. It also ends when no move is left.".into()
    });
    steps
}

fn write(text: &str, cap_height: f64, baseline: Point, align: Align) -> Vec<Stroke> {
    font::letter(text, cap_height).placed(baseline, align)
}

fn table(rows: &[Vec<String>], top_left: Point) -> Vec<Stroke> {
    let corner = |column: usize, row: usize| top_left + vector(column as f64, row as f64) * CELL;
    let (columns, height) = (rows[0].len(), rows.len());
    let mut strokes: Vec<Stroke> =
        (0..=height).map(|row| Stroke::line(corner(0, row), corner(columns, row))).collect();
    strokes.extend(
        (0..=columns).map(|column| Stroke::line(corner(column, 0), corner(column, height))),
    );
    for (row, cells) in rows.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            let baseline = corner(column, row) + vector(CELL, CELL + TEXT) / 2.0;
            strokes
                .extend(font::letter(cell, TEXT).shrunk_to(CELL).placed(baseline, Align::Center));
        }
    }
    strokes
}

/// Moves strokes that were laid out from the origin into `slot`, making them smaller if need be.
fn shrunk_into(mut strokes: Vec<Stroke>, slot: Rect) -> Vec<Stroke> {
    let points = strokes.iter().flat_map(|stroke| stroke.points().iter().copied());
    let far = geom::bounds(points).unwrap_or_default().max;
    let scale = (slot.width() / far.x).min(slot.height() / far.y).min(1.0);
    let transform = Transform::scale(scale, scale).then_translate(slot.min.to_vector());
    strokes.iter_mut().for_each(|stroke| stroke.transform(&transform));
    strokes
}
