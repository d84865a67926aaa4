//! One motor's step generator: every 40 µs, a rate is added to an accumulator that overflows into steps.

/// One step, in the accumulator's units.
pub(super) const STEP: i64 = 1 << 31;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stepper {
    pub(super) accumulator: i64,
    pub(super) rate: i64,
    pub(super) acceleration: i64,
    pub(super) steps_left: i64,
    /// 1, or -1 where the direction is a pin of its own and the rate has no sign.
    pub(super) direction: i64,
    /// Whether a rate that falls below zero reverses the motor, or wraps round to full speed.
    pub(super) is_signed: bool,
    /// The step counter.
    pub(super) position: i64,
}

impl Stepper {
    pub(super) fn is_active(&self) -> bool {
        self.steps_left > 0
    }

    /// Whether it owes steps that it will never take.
    pub(super) fn is_stuck(&self) -> bool {
        self.is_active() && self.rate == 0 && self.acceleration == 0
    }

    /// Runs for at most `ticks`, and returns how many passed before the last step was taken.
    ///
    /// Stretches in which nothing special happens are summed at once, with the same result.
    pub(super) fn advance(&mut self, ticks: u32) -> u32 {
        if !self.is_active() || ticks == 0 {
            return 0;
        }
        if ticks == 1 {
            self.tick();
        } else if !self.leap(ticks) {
            return self.advance(ticks / 2) + self.advance(ticks - ticks / 2);
        }
        ticks
    }

    fn tick(&mut self) {
        self.rate = match self.is_signed {
            true => i64::from((self.rate + self.acceleration) as i32),
            false => (self.rate + self.acceleration).rem_euclid(STEP),
        };
        self.settle(self.accumulator + self.rate);
    }

    /// Refuses a stretch in which the rate wraps or changes sign, or in which the move ends.
    fn leap(&mut self, ticks: u32) -> bool {
        let count = i64::from(ticks);
        let (first, last) = (self.rate + self.acceleration, self.rate + self.acceleration * count);
        let range = if self.is_signed && first < 0 { -STEP..0 } else { 0..STEP };
        if !range.contains(&first) || !range.contains(&last) {
            return false;
        }
        let total = self.accumulator + (first + last) * count / 2;
        if total.div_euclid(STEP).abs() >= self.steps_left {
            return false;
        }
        self.rate = last;
        self.settle(total);
        true
    }

    fn settle(&mut self, total: i64) {
        let steps = total.div_euclid(STEP);
        self.accumulator = total.rem_euclid(STEP);
        self.position += steps * self.direction;
        self.steps_left -= steps.abs();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn leaping_equals_ticking(
            rate in 0..STEP / 4,
            acceleration in -300_000_i64..300_000,
            steps_left in 1_i64..500,
            accumulator in 0..STEP,
            is_signed: bool,
            ticks in 0_u32..5000,
        ) {
            let mut leaping =
                Stepper { accumulator, rate, acceleration, steps_left, direction: 1, is_signed, position: 0 };
            let mut ticking = leaping;
            let ticked: u32 = (0..ticks).map(|_| ticking.advance(1)).sum();
            prop_assert_eq!((leaping.advance(ticks), leaping), (ticked, ticking));
        }
    }
}
