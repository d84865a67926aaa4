//! G-code's modes and offsets.

use super::arc::{ArcMove, ArcPlane, Center};
use super::{Action, Block, GcodeError, Position, Word};
use crate::geom::{Flattener, MM_PER_INCH, PathCommand};

/// How strictly lines are taken.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub arc_tolerance_mm: f64,
    /// How far the end of an arc may miss its circle.
    pub arc_slack_mm: f64,
    pub needs_feed: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Motion {
    #[default]
    Rapid = 0,
    Line = 1,
    Clockwise = 2,
    Counterclockwise = 3,
    Canceled = 80,
}

/// G words that change nothing for a pen: exact stop, no compensation, feed by the minute.
const WITHOUT_EFFECT: [f64; 6] = [40.0, 49.0, 61.0, 61.1, 64.0, 94.0];

const MAX_SPLINE_POINTS: usize = 16_384;

#[derive(Clone, Copy, Debug, Default)]
pub struct Interpreter {
    /// The machine position after the last move.
    pub position: Position,
    pub motion: Motion,
    pub plane: ArcPlane,
    pub in_inches: bool,
    pub is_relative: bool,
    has_absolute_centers: bool,
    /// From the last spline's second control point to its end.
    spline_heading: Position,
    /// Millimeters a minute, or 0 before the first F.
    pub feed: f64,
    pub spindle_is_on: bool,
    pub spindle_speed: f64,
    pub tool: u32,
    /// 0 for `G54`, up to 5 for `G59`.
    pub system: usize,
    /// Set by `G92`.
    pub shift: Position,
    /// The origins of `G54` to `G59`, then the positions of `G28` and `G30`.
    pub stored: [Position; 8],
}

impl Interpreter {
    /// The state after a reset, which spares only the position and permanent memory.
    pub fn restarted(&self, position: Position) -> Self {
        Self { position, stored: self.stored, ..Self::default() }
    }

    /// The machine position of the program's zero.
    pub fn work_offset(&self) -> Position {
        self.stored[self.system] + self.shift
    }

    /// Appends a line's actions in the order of their execution. A faulty line changes nothing.
    pub fn run(
        &mut self,
        block: &Block,
        rules: &Rules,
        actions: &mut Vec<Action>,
    ) -> Result<(), GcodeError> {
        let (before, count) = (*self, actions.len());
        self.set_modes(block, actions);
        self.set_outputs(block, actions);
        if let Err(error) = self.use_axes(block, rules, actions) {
            *self = before;
            actions.truncate(count);
            return Err(error);
        }
        for code in block.all(b'M') {
            match code {
                0.0 | 1.0 => actions.push(Action::Pause),
                2.0 | 30.0 => self.end_program(actions),
                _ => {}
            }
        }
        Ok(())
    }

    /// Appends the moves of a cubic `G5` or a quadratic `G5.1`. Few machines know them, so
    /// [`Self::run`] leaves them to its caller.
    pub fn spline(
        &mut self,
        block: &Block,
        rules: &Rules,
        actions: &mut Vec<Action>,
    ) -> Result<(), GcodeError> {
        let (from, to) = (self.position, self.target(block));
        let offset = |letters: &[u8; 3]| {
            block.has_any(letters).then(|| self.read(block, letters, Position::zero()))
        };
        let (first, second) = match (block.has(b'G', 5.1), offset(b"IJK"), offset(b"PQ_")) {
            (true, Some(only), _) => {
                (from.lerp(from + only, 2.0 / 3.0), to.lerp(from + only, 2.0 / 3.0))
            }
            (true, None, _) | (false, None, None) => return Err(GcodeError::BadSpline),
            // Without I and J, it goes on as the last one ended.
            (false, first, second) => {
                (from + first.unwrap_or(self.spline_heading), to + second.unwrap_or_default())
            }
        };
        let [start, first_point, second_point, end] =
            [from, first, second, to].map(|at| at.xy().to_point().cast_unit());
        let steps = [PathCommand::Move(start), PathCommand::Cubic(first_point, second_point, end)];
        let mut flattener = Flattener {
            tolerance: rules.arc_tolerance_mm,
            window: None,
            points_left: MAX_SPLINE_POINTS,
        };
        let points = flattener.flatten(steps.into_iter()).ok_or(GcodeError::BadSpline)?.concat();
        for (index, at) in points.iter().enumerate().skip(1) {
            let z = to.z + (from.z - to.z) * (1.0 - index as f64 / (points.len() - 1) as f64);
            self.go(Position::new(at.x, at.y, z), Some(self.feed), actions);
        }
        self.spline_heading = to - second;
        Ok(())
    }

    fn set_modes(&mut self, block: &Block, actions: &mut Vec<Action>) {
        for code in block.all(b'G') {
            match code {
                0.0 => self.motion = Motion::Rapid,
                1.0 => self.motion = Motion::Line,
                2.0 => self.motion = Motion::Clockwise,
                3.0 => self.motion = Motion::Counterclockwise,
                80.0 => self.motion = Motion::Canceled,
                17.0 => self.plane = ArcPlane::Xy,
                18.0 => self.plane = ArcPlane::Zx,
                19.0 => self.plane = ArcPlane::Yz,
                20.0 | 21.0 => self.in_inches = code == 20.0,
                90.0 | 91.0 => self.is_relative = code == 91.0,
                90.1 | 91.1 => self.has_absolute_centers = code == 90.1,
                54.0 | 55.0 | 56.0 | 57.0 | 58.0 | 59.0 => self.system = code as usize - 54,
                4.0 | 10.0 | 28.0 | 28.1 | 30.0 | 30.1 | 53.0 | 92.0 | 92.1 => {}
                _ if WITHOUT_EFFECT.contains(&code) => {}
                value => actions.push(Action::Other(Word { letter: b'G', value })),
            }
        }
        if let Some(feed) = block.get(b'F') {
            self.feed = feed * self.unit();
        }
        if let Some(tool) = block.get(b'T') {
            self.tool = tool as u32;
        }
    }

    fn set_outputs(&mut self, block: &Block, actions: &mut Vec<Action>) {
        let before = self.spindle();
        // A dwell or another M code has its own use for S.
        let mut speed = block.get(b'S').filter(|_| !block.has(b'G', 4.0));
        for code in block.all(b'M') {
            match code {
                3.0 | 4.0 | 5.0 => self.spindle_is_on = code != 5.0,
                6.0 => actions.push(Action::ChangeTool(self.tool)),
                280.0 | 300.0 => actions.extend(speed.take().map(Action::Servo)),
                0.0 | 1.0 | 2.0 | 30.0 | 7.0 | 8.0 | 9.0 => {}
                value => {
                    speed = None;
                    actions.push(Action::Other(Word { letter: b'M', value }));
                }
            }
        }
        self.spindle_speed = speed.unwrap_or(self.spindle_speed);
        if self.spindle() != before {
            actions.push(Action::Spindle(self.spindle()));
        }
        if block.has(b'G', 4.0) {
            actions.push(Action::Dwell { p: block.get(b'P'), s: block.get(b'S') });
        }
    }

    fn use_axes(
        &mut self,
        block: &Block,
        rules: &Rules,
        actions: &mut Vec<Action>,
    ) -> Result<(), GcodeError> {
        let has_axes = block.has_any(b"XYZ");
        let special = |code: &f64| matches!(*code, 10.0 | 28.0 | 28.1 | 30.0 | 30.1 | 92.0 | 92.1);
        match block.all(b'G').find(special) {
            Some(10.0 | 92.0) if !has_axes => return Err(GcodeError::NoAxes),
            Some(10.0) => {
                self.store_origin(block)?;
                actions.push(Action::Store);
            }
            Some(92.0) => {
                let work = self.read(block, b"XYZ", self.position - self.work_offset());
                self.shift = self.position - self.stored[self.system] - work;
            }
            Some(92.1) => self.shift = Position::zero(),
            Some(code @ (28.0 | 30.0)) => {
                let mut home = self.stored[if code == 28.0 { 6 } else { 7 }];
                if has_axes {
                    self.go(self.target(block), None, actions);
                    home = pick(block, b"XYZ", home, self.position);
                }
                self.go(home, None, actions);
            }
            Some(code) => {
                self.stored[if code == 28.1 { 6 } else { 7 }] = self.position;
                actions.push(Action::Store);
            }
            None if self.is_move(block, actions) => self.travel(block, rules, actions)?,
            None => {}
        }
        Ok(())
    }

    /// Coordinates after an unknown word are that word's parameters, as in `M203 X500`.
    fn is_move(&self, block: &Block, actions: &[Action]) -> bool {
        let is_arc = matches!(self.motion, Motion::Clockwise | Motion::Counterclockwise);
        let is_unknown = |word: &Word| actions.contains(&Action::Other(*word));
        block.has_any(if is_arc { b"XYZIJK" } else { b"XYZ" })
            && (block.all(b'G').any(|code| code <= 3.0) || !block.words.iter().any(is_unknown))
    }

    fn store_origin(&mut self, block: &Block) -> Result<(), GcodeError> {
        let system = match block.get(b'P') {
            Some(0.0) => self.system,
            Some(number @ 1.0..=6.0) => number as usize - 1,
            _ => return Err(GcodeError::BadOffset),
        };
        let here = self.position - self.shift;
        self.stored[system] = match block.get(b'L') {
            Some(2.0) => self.read(block, b"XYZ", self.stored[system]),
            Some(20.0) => here - self.read(block, b"XYZ", here - self.stored[system]),
            _ => return Err(GcodeError::BadOffset),
        };
        Ok(())
    }

    fn travel(
        &mut self,
        block: &Block,
        rules: &Rules,
        out: &mut Vec<Action>,
    ) -> Result<(), GcodeError> {
        let to = self.target(block);
        match self.motion {
            Motion::Canceled => {}
            Motion::Rapid => self.go(to, None, out),
            _ if rules.needs_feed && self.feed <= 0.0 => return Err(GcodeError::NoFeed),
            Motion::Line => self.go(to, Some(self.feed), out),
            Motion::Clockwise | Motion::Counterclockwise => {
                let arc = ArcMove {
                    plane: self.plane,
                    from: self.position,
                    to,
                    center: self.center(block)?,
                    clockwise: self.motion == Motion::Clockwise,
                };
                for end in arc.chords(rules.arc_tolerance_mm, rules.arc_slack_mm)? {
                    self.go(end, Some(self.feed), out);
                }
            }
        }
        Ok(())
    }

    fn center(&self, block: &Block) -> Result<Center, GcodeError> {
        let work = self.position - self.work_offset();
        Ok(match block.get(b'R') {
            Some(radius) => Center::Radius(radius * self.unit()),
            None if !block.has_any(b"IJK") => return Err(GcodeError::NoCenter),
            None if self.has_absolute_centers => {
                Center::Offset(self.read(block, b"IJK", work) - work)
            }
            None => Center::Offset(self.read(block, b"IJK", Position::zero())),
        })
    }

    fn target(&self, block: &Block) -> Position {
        let origin = if block.has(b'G', 53.0) {
            Position::zero()
        } else if self.is_relative {
            self.position
        } else {
            self.work_offset()
        };
        pick(block, b"XYZ", origin + self.read(block, b"XYZ", Position::zero()), self.position)
    }

    /// Three words in millimeters, with `otherwise` for those that are missing.
    fn read(&self, block: &Block, letters: &[u8; 3], otherwise: Position) -> Position {
        let given = letters.map(|letter| block.get(letter).unwrap_or(0.0) * self.unit());
        pick(block, letters, given.into(), otherwise)
    }

    fn go(&mut self, to: Position, feed: Option<f64>, actions: &mut Vec<Action>) {
        self.position = to;
        actions.push(Action::Move { to, feed });
    }

    fn end_program(&mut self, actions: &mut Vec<Action>) {
        if std::mem::take(&mut self.spindle_is_on) {
            actions.push(Action::Spindle(None));
        }
        (self.motion, self.plane) = (Motion::Line, ArcPlane::Xy);
        (self.is_relative, self.system) = (false, 0);
        actions.push(Action::End);
    }

    fn spindle(&self) -> Option<f64> {
        self.spindle_is_on.then_some(self.spindle_speed)
    }

    fn unit(&self) -> f64 {
        if self.in_inches { MM_PER_INCH } else { 1.0 }
    }
}

/// Takes each axis from `named` if the block has its letter.
fn pick(block: &Block, letters: &[u8; 3], named: Position, otherwise: Position) -> Position {
    let (named, otherwise) = (named.to_array(), otherwise.to_array());
    [0, 1, 2]
        .map(|axis| if block.get(letters[axis]).is_some() { named[axis] } else { otherwise[axis] })
        .into()
}
