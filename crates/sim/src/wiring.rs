//! How a G-code machine's outputs are joined to its pen.

use penwalk_core::interpret::gcode::{Block, Cleaner, Extended};

use super::table::touching;

/// Where the macros `PEN_DOWN` and `PEN_UP` send the servo.
pub(super) const MACRO_ANGLES: [f64; 2] = [30.0, 90.0];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PenWiring {
    /// Down while the spindle runs, while the servo is below 60°, or once Z is driven to 0 or less.
    #[default]
    Usual,
    /// A servo takes the pen to any height between the two values. Spindle off counts as 0.
    Spindle {
        down: f64,
        up: f64,
    },
    Servo {
        down: f64,
        up: f64,
    },
    /// The pen touches the paper at this distance from its place at power-on.
    Z {
        paper: f64,
        /// 1 if Z grows upward, or else -1.
        upward: f64,
    },
}

impl PenWiring {
    /// The wiring of a machine whose pen these lines of G-code lower and lift. They say how a
    /// servo is mounted and which way Z runs. An axis meets the paper at Z0 whatever they say.
    pub fn from_commands(down: &str, up: &str) -> Self {
        let position =
            |lines: &str| lines.lines().find_map(|it| Extended::parse(it)?.servo_position());
        if let Some((down, up)) = position(down).zip(position(up)) {
            return Self::Servo { down, up };
        } else if down.lines().any(|line| Extended::parse(line).is_some_and(|it| it.is("PEN_DOWN")))
        {
            return Self::Servo { down: MACRO_ANGLES[0], up: MACRO_ANGLES[1] };
        }
        let (down, up) = (words(down), words(up));
        let both = |letter| Option::zip(down.get(letter), up.get(letter));
        let power = |block: &Block| match block.has(b'M', 5.0) {
            true => 0.0,
            false => block.get(b'S').unwrap_or(1.0),
        };
        let is_servo = down.has(b'M', 280.0) || down.has(b'M', 300.0);
        match (both(b'Z'), both(b'S')) {
            (Some((down, up)), _) => Self::Z { paper: 0.0, upward: (up - down).signum() },
            (_, Some((down, up))) if is_servo => Self::Servo { down, up },
            _ if power(&down) != power(&up) => Self::Spindle { down: power(&down), up: power(&up) },
            _ => Self::Usual,
        }
    }

    /// The same for a lift that was built to work between two values of its Z or S.
    pub fn built_for(self, down: f64, up: f64) -> Self {
        match self {
            Self::Usual => self,
            Self::Spindle { .. } => Self::Spindle { down, up },
            Self::Servo { .. } => Self::Servo { down, up },
            Self::Z { .. } => Self::Z { paper: touching(down, up), upward: (up - down).signum() },
        }
    }

    /// The value at which a lift's pen meets the paper, and 1 or -1 for the way that is up.
    pub(super) fn paper(self) -> Option<(f64, f64)> {
        match self {
            Self::Usual => None,
            Self::Spindle { down, up } | Self::Servo { down, up } => {
                Some((touching(down, up), (up - down).signum()))
            }
            Self::Z { paper, upward } => Some((paper, upward)),
        }
    }
}

fn words(lines: &str) -> Block {
    let mut all = Block::default();
    for line in lines.lines() {
        let (mut cleaner, mut block) = (Cleaner::default(), Block::default());
        let code: Vec<u8> = line.bytes().filter_map(|byte| cleaner.keep(byte)).collect();
        if block.read(&code).is_ok() && !block.has(b'G', 4.0) {
            all.words.extend(block.words);
        }
    }
    all
}

/// The name that these lines give Klipper's servo, which its owner has given it too.
pub fn servo_name(lines: &str) -> Option<&str> {
    lines.lines().find_map(|line| Extended::parse(line)?.get("SERVO"))
}
