//! HP-GL's coordinate systems: user units, scaling points and rotation.

use super::{HpglError, PaperLimits, Spot, Units};
use crate::geom::{Rect, Transform, Vector, point, vector};

/// What `SC` asked for.
#[derive(Clone, Copy)]
pub(super) enum Scaling {
    /// These user coordinates fall on P1 and P2.
    Stretched { low: Spot, high: Spot },
    /// The same with square units. `slack` is the share of the unused room left and below.
    Square { low: Spot, high: Spot, slack: Vector<Units> },
    /// `low` falls on P1, and a user unit is `factor` plotter units.
    Factor { low: Spot, factor: Vector<Units> },
}

pub(super) struct UnitFrame {
    sheet: PaperLimits,
    pub(super) p1: Spot,
    pub(super) p2: Spot,
    pub(super) scaling: Option<Scaling>,
    /// From the rotated system that instructions use to the machine's own.
    pub(super) rotation: Transform<Units, Units>,
    quarter_turns: u8,
}

impl UnitFrame {
    pub(super) fn new(sheet: PaperLimits) -> Self {
        let (p1, p2) = (sheet.scaling_points.min, sheet.scaling_points.max);
        Self { sheet, p1, p2, scaling: None, rotation: Transform::identity(), quarter_turns: 0 }
    }

    /// Keeps the rotation and the scaling, and moves P1 and P2 to where the new sheet has them.
    pub(super) fn change_sheet(&mut self, sheet: PaperLimits) {
        self.sheet = sheet;
        self.rotate(self.quarter_turns);
        self.restore_scaling_points();
    }

    /// Turns the axes counterclockwise, keeping the sheet's coordinates positive.
    pub(super) fn rotate(&mut self, quarter_turns: u8) {
        self.quarter_turns = quarter_turns;
        let far = self.sheet.limits.min + self.sheet.limits.max.to_vector();
        self.rotation = match quarter_turns {
            1 => Transform::new(0.0, 1.0, -1.0, 0.0, far.x, 0.0),
            2 => Transform::new(-1.0, 0.0, 0.0, -1.0, far.x, far.y),
            3 => Transform::new(0.0, -1.0, 1.0, 0.0, 0.0, far.y),
            _ => Transform::identity(),
        };
    }

    pub(super) fn restore_scaling_points(&mut self) {
        let corners = self.unrotated().outer_transformed_box(&self.sheet.scaling_points);
        (self.p1, self.p2) = (corners.min, corners.max);
    }

    /// From the machine's own system to the rotated one.
    pub(super) fn unrotated(&self) -> Transform<Units, Units> {
        self.rotation.inverse().unwrap_or_default()
    }

    pub(super) fn limits(&self) -> Rect<Units> {
        self.unrotated().outer_transformed_box(&self.sheet.limits)
    }

    /// `IW`'s corners are plotter units to the older plotters, and user units in HP-GL/2.
    /// In a file, they count as user units if that puts them near the scaled area.
    pub(super) fn window(&self, corners: [[f64; 2]; 2], is_machine: bool) -> Rect<Units> {
        let scaled = Rect::from_points(corners.map(|[x, y]| self.place(x, y)));
        let area = Rect::from_points([self.p1, self.p2]);
        let is_near = area.inflate(area.width() / 2.0, area.height() / 2.0).contains_box(&scaled);
        let window = if is_near && !is_machine {
            scaled
        } else {
            Rect::from_points(corners.map(Spot::from))
        };
        self.rotation.outer_transformed_box(&window)
    }

    pub(super) fn span(&self) -> Vector<Units> {
        self.p2 - self.p1
    }

    /// Plotter units to a user unit, along each axis.
    pub(super) fn unit(&self) -> Vector<Units> {
        match self.scaling {
            None => vector(1.0, 1.0),
            Some(Scaling::Factor { factor, .. }) => factor,
            Some(Scaling::Stretched { low, high }) => self.span().component_div(high - low),
            Some(Scaling::Square { low, high, .. }) => {
                let unit = self.span().component_div(high - low);
                let size = unit.x.abs().min(unit.y.abs());
                vector(size.copysign(unit.x), size.copysign(unit.y))
            }
        }
    }

    pub(super) fn offset(&self, x: f64, y: f64) -> Vector<Units> {
        vector(x, y).component_mul(self.unit())
    }

    pub(super) fn place(&self, x: f64, y: f64) -> Spot {
        match self.scaling {
            None => point(x, y),
            Some(Scaling::Stretched { low, .. } | Scaling::Factor { low, .. }) => {
                self.p1 + self.offset(x - low.x, y - low.y)
            }
            Some(Scaling::Square { low, high, slack }) => {
                let unused = self.span() - (high - low).component_mul(self.unit());
                self.p1 + unused.component_mul(slack) + self.offset(x - low.x, y - low.y)
            }
        }
    }
}

/// Reads the parameters of `SC`.
pub(super) fn scaling(parameters: &[f64]) -> Result<Option<Scaling>, HpglError> {
    let &[x1, x2, y1, y2, ref rest @ ..] = parameters else {
        return if parameters.is_empty() { Ok(None) } else { Err(HpglError::ParameterCount) };
    };
    let (low, high) = (point(x1, y1), point(x2, y2));
    Ok(Some(match *rest {
        [2.0, ..] if x2 != 0.0 && y2 != 0.0 => Scaling::Factor { low, factor: vector(x2, y2) },
        [2.0, ..] => return Err(HpglError::Range),
        _ if x1 == x2 || y1 == y2 => return Err(HpglError::Range),
        [1.0, left, below] => Scaling::Square { low, high, slack: vector(left, below) / 100.0 },
        [1.0, ..] => Scaling::Square { low, high, slack: vector(0.5, 0.5) },
        _ => Scaling::Stretched { low, high },
    }))
}
