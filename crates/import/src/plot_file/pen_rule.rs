//! How a G-code file lifts its pen: as the user says, or as the file's own habits show.

use std::{fmt, str::FromStr};

/// Something that a file can change to move its pen. Where several could be the pen, the one that
/// changes most wins, and then the later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Signal {
    /// An output that is switched, such as that for coolant.
    Pin,
    /// One beyond X, Y and Z.
    Axis,
    /// `M3 S`, and 0 after `M5`.
    Spindle,
    /// `M106 S`, and 0 after `M107`.
    Fan,
    Servo,
    Z,
    /// One of Klipper's macros is 1 and lowers the pen, and the other is 0.
    Macro,
}

/// Tells a machine's servos apart, and likewise its fans, pins and further axes.
pub(super) type Channel = u64;

impl Signal {
    /// Whether it more often serves something else, such as coolant or the turning of a blade.
    pub(super) fn is_unlikely(self) -> bool {
        matches!(self, Self::Pin | Self::Axis)
    }

    /// Whether it is off at 0.
    pub(super) fn is_output(self) -> bool {
        matches!(self, Self::Spindle | Self::Fan | Self::Pin)
    }

    pub(super) fn name(self) -> &'static str {
        ["pin", "axis", "spindle", "fan", "servo", "z", "macro"][self as usize]
    }

    /// How a file writes one of its values.
    pub(super) fn spelled(self, level: f64) -> String {
        match self {
            Self::Z => format!("Z{level}"),
            Self::Spindle if level == 0.0 => "M5".into(),
            Self::Spindle => format!("M3 S{level}"),
            Self::Fan if level == 0.0 => "M107".into(),
            Self::Fan => format!("M106 S{level}"),
            Self::Pin if level == 0.0 => "pin off".into(),
            Self::Pin if level == 1.0 => "pin on".into(),
            Self::Servo | Self::Axis | Self::Pin => format!("{} {level}", self.name()),
            Self::Macro if level == 0.0 => "another".into(),
            Self::Macro => "one macro".into(),
        }
    }
}

/// How the user says that the pen is lifted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PenRule {
    /// `None` if `G0` travels and the other moves draw.
    pub(super) signal: Option<Signal>,
    pub(super) down_and_up: Option<[f64; 2]>,
}

impl PenRule {
    /// `None` unless it gives a signal and both its values.
    pub(super) fn switch(self) -> Option<Threshold> {
        let [down, up] = self.down_and_up?;
        Some(Threshold::new(self.signal?, down, up))
    }
}

impl FromStr for PenRule {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const HELP: &str = "write fan, z, spindle, servo, pin, axis or moves; to all but the last you can add the \
            values for down and up, as in z:5,0";
        let text = text.trim().to_ascii_lowercase();
        let (name, values) =
            text.split_once([':', '=']).map_or((&*text, None), |(a, b)| (a, Some(b)));
        let signal = match name {
            "z" => Some(Signal::Z),
            "spindle" | "m3" => Some(Signal::Spindle),
            "fan" | "m106" => Some(Signal::Fan),
            "servo" | "m280" => Some(Signal::Servo),
            "pin" => Some(Signal::Pin),
            "axis" => Some(Signal::Axis),
            "moves" | "g0" if values.is_none() => None,
            _ => return Err(HELP.into()),
        };
        let pair = |values: &str| {
            let (down, up) = values.split_once(',')?;
            let pair: [f64; 2] = [down.trim().parse().ok()?, up.trim().parse().ok()?];
            (pair[0] - pair[1]).is_normal().then_some(pair)
        };
        let down_and_up = values.map(|values| pair(values).ok_or(HELP)).transpose()?;
        Ok(Self { signal, down_and_up })
    }
}

/// A settled rule: the pen is down while `signal` is on the same side of `threshold` as `down`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threshold {
    pub(super) signal: Signal,
    pub(super) channel: Channel,
    pub(super) threshold: f64,
    pub(super) down: f64,
    pub(super) up: f64,
}

impl Threshold {
    pub(super) fn new(signal: Signal, down: f64, up: f64) -> Self {
        // Z is zero on the paper, and any power at all is on.
        let starts_at_zero = match signal {
            Signal::Z => down <= 0.0 && up > 0.0,
            Signal::Spindle | Signal::Fan | Signal::Pin => up == 0.0,
            Signal::Servo | Signal::Axis | Signal::Macro => false,
        };
        let threshold = if starts_at_zero { 1e-9 } else { (down + up) / 2.0 };
        Self { signal, channel: 0, down, up, threshold }
    }

    pub(super) fn on(self, channel: Channel) -> Self {
        Self { channel, ..self }
    }

    /// The same values, with the lower Z down or the output off for up. Servos have no custom.
    pub(super) fn customary(&self) -> Option<Self> {
        let (low, high) = (self.down.min(self.up), self.down.max(self.up));
        match self.signal {
            Signal::Z => Some(Self::new(Signal::Z, low, high)),
            signal => (signal.is_output() && low == 0.0).then(|| Self::new(signal, high, low)),
        }
        .map(|customary| customary.on(self.channel))
    }

    /// Whether both lower the pen by moving one signal the same way.
    pub(super) fn works_like(&self, other: &Self) -> bool {
        self.signal == other.signal && (self.down > self.up) == (other.down > other.up)
    }

    pub(super) fn is_down(&self, level: f64) -> bool {
        // Switching a servo's signal off does not press the pen.
        let is_off = self.signal.is_output() && level == 0.0 && self.down != 0.0;
        !is_off && (level > self.threshold) == (self.down > self.up)
    }
}

impl fmt::Display for Threshold {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [down, up] = [self.down, self.up].map(|level| self.signal.spelled(level));
        write!(out, "down at {down}, up at {up}")
    }
}
