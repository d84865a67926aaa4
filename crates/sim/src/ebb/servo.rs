//! The pen lift. Positions are pulse widths, in the board's units of 83.3 ns.

use std::time::Duration;

use crate::clock::seconds;
use crate::table::TOUCHING_SHARE;
use crate::world::World;

/// The fastest that the mechanisms follow their signal, in units a second.
const STANDARD_TOP_SPEED: f64 = 90_000.0;
const BRUSHLESS_TOP_SPEED: f64 = 56_250.0;
/// By its maker's formula, a brushless lift takes this long and 1.28 ms for each percent.
const BRUSHLESS_LAG_SECONDS: f64 = 0.02;
pub(super) const BRUSHLESS_PIN: i64 = 2;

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
        let paper = (!is_up && self.up != self.down).then(|| PaperLevel {
            level: self.down + (self.up - self.down) * TOUCHING_SHARE,
            upward: (self.up - self.down).signum(),
        });
        ServoOrder { is_up: Some(target == self.up), paper, ..self.order_to(target, rate, pin) }
    }

    /// An order to any position. The paper stays where it is, and so does the board's pen state.
    pub(super) fn order_to(&self, target: f64, rate: f64, pin: i64) -> ServoOrder {
        let top_speed = if pin == BRUSHLESS_PIN { BRUSHLESS_TOP_SPEED } else { STANDARD_TOP_SPEED };
        let signal_speed = rate * 1000.0 / (self.channels * self.channel_ms);
        let speed = if rate == 0.0 { top_speed } else { signal_speed.min(top_speed) };
        ServoOrder { is_up: None, pin, target, speed, top: self.up, paper: None }
    }
}

/// The user is taken to have set the pen so that it meets the paper near its down position.
#[derive(Clone, Copy, Debug)]
struct PaperLevel {
    level: f64,
    upward: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ServoOrder {
    is_up: Option<bool>,
    pub(super) pin: i64,
    target: f64,
    speed: f64,
    top: f64,
    paper: Option<PaperLevel>,
}

#[derive(Default)]
pub(super) struct EbbServo {
    is_ordered_down: bool,
    /// The last order, when it was given, and where the lift was then.
    motion: Option<(ServoOrder, Duration, f64)>,
    paper: Option<PaperLevel>,
    /// When the pen will touch or leave the paper.
    crossing: Option<(Duration, bool)>,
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
        let lag = if order.pin == BRUSHLESS_PIN { BRUSHLESS_LAG_SECONDS } else { 0.0 };
        let here = self.motion.map_or(order.top, |(last, since, from)| {
            let reach = last.speed * (now - since).as_secs_f64();
            from + (last.target - from).clamp(-reach, reach)
        });
        self.motion = Some((order, now, here));
        self.paper = order.paper.or(self.paper);
        self.crossing = self.paper.map(|PaperLevel { level, upward }| {
            let touches = |position: f64| (position - level) * upward <= 0.0;
            let crosses = touches(here) != touches(order.target);
            let distance = if crosses { (level - here).abs() } else { 0.0 };
            (now + seconds(lag + distance / order.speed), touches(order.target))
        });
    }

    pub(super) fn next_event(&self) -> Option<Duration> {
        self.crossing.map(|(time, _)| time)
    }

    pub(super) fn run(&mut self, world: &mut World) {
        if let Some((_, is_down)) = self.crossing.take_if(|(time, _)| *time <= world.now) {
            world.set_pen(is_down);
        }
    }
}
