//! The board's count of steps, and whether it still says where the carriage is.
//!
//! Other software may leave the motors off, or in coarser steps. The variables of firmware 3 are
//! used as the NextDraw's own software uses them, so that each finds what the other has left.

use penwalk_core::geom::point;

use super::board::{Count, EbbDriver};
use super::talk::{command, commands};
use crate::driver::Result;
use crate::driver::axes::Axes;
use crate::driver::link::Wire;
use crate::encode::{motor_position, motor_steps};

/// 1 once the counters run from the home corner.
pub(super) const HOMED: u8 = 12;
/// penwalk's own: 1 while they run from a place that was chosen by hand.
const SET_BY_HAND: u8 = 23;
/// The origin, from home: for each motor four bytes, the highest first, of thousandths of a step.
const ORIGIN: [u8; 2] = [24, 28];
/// Put in the board's node counter, which nothing else uses any more, and a restart clears.
const MARK: i64 = 1_984_072;
/// Slow enough to need no ramp.
pub(super) const STEADY_MM_PER_SECOND: f64 = 50.0;

impl EbbDriver {
    /// Reads how the motors were left. A count that is void is marked so, since a flag is read once.
    pub(super) fn survey(&mut self, wire: &mut Wire) -> Result<()> {
        let step = self.sixteenths_to_a_step(wire)?;
        let lost_power = self.lost_power(wire)?;
        self.step = step.unwrap_or(1);
        self.count = match step {
            None => Count::Void,
            _ if lost_power => return self.void_count(wire),
            _ if !self.homes() => Count::FromAnywhere,
            _ if self.variable(wire, HOMED)? != 0 => Count::FromHome,
            _ if self.variable(wire, SET_BY_HAND)? != 0 => Count::FromAnywhere,
            _ => Count::Void,
        };
        Ok(())
    }

    /// `None` if a motor is off.
    pub(super) fn sixteenths_to_a_step(&self, wire: &mut Wire) -> Result<Option<i64>> {
        if self.dialect.version >= [2, 8] {
            let [first, second] = self.dialect.numbers(wire, "QE")?;
            return Ok(((1..=16).contains(&first) && second == first).then(|| 16 / first));
        }
        // Older firmware shows only the pins that lead to the motors' drivers.
        let mut pins = [0; 5];
        for (level, pin) in pins.iter_mut().zip(["E,0", "C,1", "E,2", "E,1", "A,6"]) {
            *level = self.dialect.number(wire, &format!("PI,{pin}"))?;
        }
        Ok(match pins {
            [0, 0, 1, 1, 1] => Some(1),
            [0, 0, 1, 1, _] => Some(2),
            [0, 0, _, 1, _] => Some(4),
            [0, 0, 1, ..] => Some(8),
            [0, 0, ..] => Some(16),
            _ => None,
        })
    }

    pub(super) fn variable(&self, wire: &mut Wire, index: u8) -> Result<u8> {
        Ok(self.dialect.number(wire, &format!("QL,{index}"))? as u8)
    }

    fn set_variable(wire: &mut Wire, index: u8, value: u8) -> Result<()> {
        command(wire, &format!("SL,{value},{index}")).map(drop)
    }

    pub(super) fn set_count(&mut self, wire: &mut Wire, count: Count) -> Result<()> {
        self.count = count;
        if self.dialect.is_third_generation() {
            Self::set_variable(wire, HOMED, (count == Count::FromHome).into())?;
            Self::set_variable(wire, SET_BY_HAND, (count == Count::FromAnywhere).into())?;
        }
        Ok(())
    }

    pub(super) fn void_count(&mut self, wire: &mut Wire) -> Result<()> {
        self.set_count(wire, Count::Void)?;
        Self::mark_count(wire, false)?;
        command(wire, "CS").map(drop)
    }

    pub(super) fn mark_count(wire: &mut Wire, is_good: bool) -> Result<()> {
        command(wire, &format!("SN,{}", if is_good { MARK } else { 0 })).map(drop)
    }

    /// Whether the board has run on since an origin was last set, even if it counts zero now.
    pub(super) fn count_is_unbroken(&self, wire: &mut Wire) -> Result<bool> {
        Ok(self.count != Count::Void && self.dialect.answer(wire, "QN")?.parse() == Ok(MARK))
    }

    /// Switches both motors on in sixteenth steps, and clears the counters.
    pub(super) fn count_from_here(&mut self, wire: &mut Wire) -> Result<()> {
        command(wire, "EM,1,1")?;
        self.dialect.wait_for_rest(wire, 0.0)?;
        self.step = 1;
        command(wire, "CS").map(drop)
    }

    pub(super) fn counted_position(&self, wire: &mut Wire) -> Result<Axes> {
        if self.count == Count::Void {
            return Ok(Axes::default());
        }
        let steps = self.dialect.numbers(wire, "QS")?;
        let at = motor_position(steps.map(|steps| steps * self.step), self.steps_per_mm());
        Ok([at.x, at.y, 0.0])
    }

    pub(super) fn stored_origin(&self, wire: &mut Wire) -> Result<Axes> {
        if self.count != Count::FromHome {
            return Ok(Axes::default());
        }
        let mut steps = [0; 2];
        for (steps, first) in steps.iter_mut().zip(ORIGIN) {
            let mut bytes = [0; 4];
            for (byte, index) in bytes.iter_mut().zip(first..) {
                *byte = self.variable(wire, index)?;
            }
            *steps = (f64::from(i32::from_be_bytes(bytes)) / 1000.0).round() as i64 * self.step;
        }
        let at = motor_position(steps, self.steps_per_mm());
        Ok([at.x, at.y, 0.0])
    }

    pub(super) fn store_origin(&self, wire: &mut Wire) -> Result<()> {
        let steps = motor_steps(point(self.zero[0], self.zero[1]), self.steps_per_mm());
        for (steps, first) in steps.into_iter().zip(ORIGIN) {
            let bytes = ((steps * 1000 / self.step) as i32).to_be_bytes();
            bytes
                .into_iter()
                .zip(first..)
                .try_for_each(|(byte, index)| Self::set_variable(wire, index, byte))?;
        }
        Ok(())
    }

    /// Changes to sixteenth steps, with the pen up. That clears the counters, so it is done at
    /// their zero, and they go on meaning to the next command what they meant before.
    pub(super) fn refine_steps(&mut self, wire: &mut Wire, queued_seconds: f64) -> Result<()> {
        self.dialect.wait_for_rest(wire, queued_seconds)?;
        let (coarse, step): ([i64; 2], _) = (self.dialect.numbers(wire, "QS")?, self.step);
        let fine = coarse.map(|steps| steps * step);
        let seconds = self.seconds_for(fine, STEADY_MM_PER_SECOND);
        self.run_motors(wire, coarse.map(|steps| -steps), seconds)?;
        self.count_from_here(wire)?;
        if self.count == Count::FromHome {
            self.store_origin(wire)?;
        }
        self.run_motors(wire, fine, seconds)
    }

    pub(super) fn seconds_for(&self, steps: [i64; 2], mm_per_second: f64) -> f64 {
        steps[0].abs().max(steps[1].abs()) as f64 / self.steps_per_mm() / mm_per_second
    }

    pub(super) fn start_motors(wire: &mut Wire, steps: [i64; 2], seconds: f64) -> Result<()> {
        let ms = (seconds * 1000.0).ceil().max(1.0);
        // Firmware 2 refuses a motor that is to make less than 1.31 steps a second.
        let is_slow = |steps: i64| steps != 0 && (steps.abs() as f64) < 2.0 * seconds;
        let [first, second] = steps.map(|steps| if is_slow(steps) { 0 } else { steps });
        let mut moves = vec![format!("SM,{ms},{first},{second}")];
        moves.extend(
            steps
                .into_iter()
                .any(is_slow)
                .then(|| format!("SM,50,{},{}", steps[0] - first, steps[1] - second)),
        );
        commands(wire, &Vec::from_iter(moves.iter().map(String::as_str)))
    }

    fn run_motors(&self, wire: &mut Wire, steps: [i64; 2], seconds: f64) -> Result<()> {
        Self::start_motors(wire, steps, seconds)?;
        self.dialect.wait_for_rest(wire, seconds)
    }
}
