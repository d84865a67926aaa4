//! The field as it is printed: its points and boxes, their letters, and the start.

use penwalk_core::geom::{self, Point, Rect, Transform, vector};
use penwalk_core::sheet::Stroke;

use super::lettering::{TEXT, write_at};
use crate::walker::Rules;
use crate::walker::lattice::{Lattice, Spot};

/// A smaller box has no room for four letters and their arrows.
const LEAST_POINTS_IN_A_BOX: i32 = 5;

/// The field of `rules` at one place and size.
pub(super) struct PrintedField<'a> {
    rules: &'a Rules,
    pub(super) placement: Transform,
}

/// Whether each box shows its own letters. If not, they go in tables.
pub(super) fn has_letters(rules: &Rules) -> bool {
    let is_plain = rules.lattice == Lattice::Square && !rules.round && rules.boxes > 1;
    is_plain && rules.box_side() >= LEAST_POINTS_IN_A_BOX
}

impl<'a> PrintedField<'a> {
    /// Fills `slot` with `spots`, and so many steps to spare round them.
    pub(super) fn new(
        rules: &'a Rules,
        spots: impl Iterator<Item = Spot>,
        spare: f64,
        slot: Rect,
    ) -> Self {
        let extent = geom::bounds(spots.map(|spot| rules.lattice.position(spot)));
        Self { rules, placement: geom::fit(extent.unwrap_or_default().inflate(spare, spare), slot) }
    }

    pub(super) fn place(&self, spot: Spot) -> Point {
        self.placement.transform_point(self.rules.lattice.position(spot))
    }

    /// Only the points that fall in `slot`.
    pub(super) fn dots(&self, slot: Rect) -> Vec<Stroke> {
        let places = self.rules.spots().map(|spot| self.place(spot));
        places.filter(|&at| slot.contains(at)).map(Stroke::dot).collect()
    }

    /// A mark for each point, the borders of the boxes, and coordinates beside the rim.
    pub(super) fn field(&self) -> Vec<Stroke> {
        let (rules, lattice) = (self.rules, self.rules.lattice);
        let half_border = if lattice == Lattice::Square { 0.5 } else { 0.5 / 3.0_f64.sqrt() };
        let mut strokes = Vec::new();
        for spot in rules.spots() {
            let at = self.place(spot);
            strokes.push(Stroke::outline(Rect::new(at, at).inflate(0.08, 0.08)));
            for heading in lattice.headings() {
                let next = spot.plus(lattice.step(heading), 1);
                let is_rim = !rules.is_on_field(next);
                let outward = self.place(next) - at;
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
                    let size = (0.42 * self.placement.m11).min(TEXT);
                    strokes.extend(write_at(&coordinate.to_string(), size, at + outward * 1.25));
                }
            }
        }
        if has_letters(rules) {
            strokes.extend(self.letters());
        }
        if rules.homing {
            strokes.extend(self.way_home());
        }
        strokes
    }

    /// In each box a letter and an arrow for each heading. They lie between the points, where no
    /// line can run.
    fn letters(&self) -> Vec<Stroke> {
        let (rules, side) = (self.rules, self.rules.box_side());
        let is_middle = |line: i32| (line + rules.radius) % side == side / 2;
        let mut strokes = Vec::new();
        for middle in rules.spots().filter(|spot| is_middle(spot.0) && is_middle(spot.1)) {
            for heading in rules.lattice.headings() {
                let at = self.place(middle);
                let ahead = self.place(middle.plus(rules.lattice.step(heading), 1)) - at;
                let aside = vector(ahead.y, -ahead.x);
                let center = at + ahead * (f64::from(side) / 2.0 - 2.0) + aside / 2.0;
                let letter = rules.letter(middle, heading).to_string();
                strokes.extend(write_at(&letter, 0.55 * ahead.length(), center));
                let tip = center + ahead * 1.15;
                let barb = |side: f64| tip - ahead * 0.22 + aside * (0.16 * side);
                strokes.push(Stroke::line(center + ahead * 0.55, tip));
                strokes.extend(Stroke::new(vec![barb(-1.0), tip, barb(1.0)]));
            }
        }
        strokes
    }

    /// Dashes along the straight way by which a doodle comes back to its start.
    fn way_home(&self) -> Vec<Stroke> {
        let rules = self.rules;
        let along = |steps| rules.start.plus(rules.lattice.step(rules.lane_heading()), steps);
        let steps = (1..).take_while(|&steps| rules.is_on_field(along(steps)));
        let dash = |steps: i32| {
            let (from, to) = (self.place(along(steps - 1)), self.place(along(steps)));
            Stroke::line(from.lerp(to, 0.3), from.lerp(to, 0.7))
        };
        steps.map(dash).collect()
    }

    /// A triangle at the start, and at each copy of it.
    pub(super) fn starts(&self) -> impl Iterator<Item = Stroke> {
        let (start, lattice) = (self.rules.start, self.rules.lattice);
        self.rules.rotations().filter_map(move |rotation| {
            let place = |spot| self.place(lattice.rotate(spot, rotation));
            let (at, ahead) =
                (place(start), (place(start.plus(Spot(0, 1), 1)) - place(start)) * 0.22);
            let (aside, tip) = (vector(ahead.y, -ahead.x), at + ahead * 1.5);
            Stroke::new(vec![tip, at - ahead + aside, at - ahead - aside, tip])
        })
    }
}
