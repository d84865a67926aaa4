//! The pen lift. Positions are pulse widths, in the board's units of 83.3 ns.

use std::collections::VecDeque;
use std::time::Duration;

use crate::clock::seconds;
use crate::world::World;

pub(super) const BRUSHLESS_PIN: i64 = 2;
/// Where the pen meets the paper. Its makers lower it to 30 or 40 percent, and raise it to 60.
pub(crate) const PAPER_PERCENT: f64 = 42.0;

/// A kind of lift, by the figures in its maker's software.
struct Mechanism {
    /// The pulse widths at 0 and 100 percent.
    range: [f64; 2],
    /// Any move takes this long, and so much more for each percent.
    least_seconds: f64,
    seconds_a_percent: f64,
}

const STANDARD: Mechanism =
    Mechanism { range: [9855.0, 27_831.0], least_seconds: 0.045, seconds_a_percent: 0.00269 };
const BRUSHLESS: Mechanism =
    Mechanism { range: [5400.0, 12_600.0], least_seconds: 0.02, seconds_a_percent: 0.00128 };

impl Mechanism {
    fn units_a_percent(&self) -> f64 {
        (self.range[1] - self.range[0]) / 100.0
    }
}

/// What `SC` sets.
#[derive(Clone, Copy)]
pub(super) struct ServoSettings {
    pub(super) up: f64,
    pub(super) down: f64,
    /// Units for each pulse. 0 is at once.
    pub(super) up_rate: f64,
    pub(super) down_rate: f64,
    pub(super) channels: f64,
    pub(super) channel_ms: f64,
}

impl Default for ServoSettings {
    fn default() -> Self {
        let (up, down) = (22_565.0, 15_302.0);
        Self { up, down, up_rate: 400.0, down_rate: 400.0, channels: 8.0, channel_ms: 3.0 }
    }
}

impl ServoSettings {
    pub(super) fn order(&self, is_up: bool, pin: i64) -> ServoOrder {
        let (target, rate) =
            if is_up { (self.up, self.up_rate) } else { (self.down, self.down_rate) };
        ServoOrder { is_up: Some(target == self.up), ..self.order_to(target, rate, pin) }
    }

    /// An order to any position. The board's pen state stays as it is.
    pub(super) fn order_to(&self, target: f64, rate: f64, pin: i64) -> ServoOrder {
        ServoOrder {
            is_up: None,
            pin,
            target,
            rate,
            period: self.channels * self.channel_ms / 1000.0,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ServoOrder {
    is_up: Option<bool>,
    pub(super) pin: i64,
    target: f64,
    rate: f64,
    period: f64,
}

impl ServoOrder {
    /// How long the lift takes over `units`, from the order until it is there.
    fn seconds(&self, mechanism: &Mechanism, units: f64) -> f64 {
        let moving = mechanism.least_seconds
            + mechanism.seconds_a_percent * units / mechanism.units_a_percent();
        let pulses = if self.rate == 0.0 { 0.0 } else { units / self.rate };
        // The maker blends the two times so. And the board changes its signal only with a pulse,
        // of which one may just have gone.
        let blended = (moving.powi(4) + (pulses * self.period).powi(4)).sqrt().sqrt();
        blended.max(pulses.ceil() * self.period)
    }
}

/// A steady move of the lift, in percent.
#[derive(Clone, Copy)]
struct Journey {
    start: Duration,
    seconds: f64,
    from: f64,
    to: f64,
}

impl Journey {
    fn height(&self, time: Duration) -> f64 {
        let share = time.saturating_sub(self.start).as_secs_f64() / self.seconds.max(1e-9);
        self.from + (self.to - self.from) * share.min(1.0)
    }
}

#[derive(Default)]
pub(super) struct EbbServo {
    is_ordered_down: bool,
    journey: Option<Journey>,
    /// When the pen will touch or leave the paper, the earliest first.
    crossings: VecDeque<(Duration, bool)>,
}

impl EbbServo {
    /// What was last ordered, not where the pen is.
    pub(super) fn is_ordered_up(&self) -> bool {
        !self.is_ordered_down
    }

    /// `is_wired` is false if the order goes to a pin on which there is no lift.
    pub(super) fn obey(&mut self, order: ServoOrder, is_wired: bool, now: Duration) {
        self.is_ordered_down = order.is_up.map_or(self.is_ordered_down, |is_up| !is_up);
        if !is_wired {
            return;
        }
        let mechanism = if order.pin == BRUSHLESS_PIN { &BRUSHLESS } else { &STANDARD };
        // Until it heeds the new order, it goes on with the old one.
        let start = now + seconds(mechanism.least_seconds);
        let from = self.journey.map_or(60.0, |journey| journey.height(start));
        let to = (order.target - mechanism.range[0]) / mechanism.units_a_percent();
        let units = (to - from).abs() * mechanism.units_a_percent();
        let moving = order.seconds(mechanism, units) - mechanism.least_seconds;
        self.journey = Some(Journey { start, seconds: moving, from, to });
        self.crossings.retain(|&(time, _)| time <= start);
        let is_crossed = (from <= PAPER_PERCENT) != (to <= PAPER_PERCENT);
        let share = if is_crossed { (PAPER_PERCENT - from) / (to - from) } else { 0.0 };
        self.crossings.push_back((start + seconds(moving * share), to <= PAPER_PERCENT));
    }

    pub(super) fn next_event(&self) -> Option<Duration> {
        self.crossings.front().map(|&(time, _)| time)
    }

    pub(super) fn run(&mut self, world: &mut World) {
        while let Some((_, is_down)) = self.crossings.pop_front_if(|(time, _)| *time <= world.now) {
            world.set_pen(is_down);
        }
    }
}
