//! How a G-code machine's outputs are joined to its pen.

use super::world::World;
use crate::interpret::gcode::{Block, Cleaner};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum PenWiring {
    /// Down while the spindle runs, while the servo is below 60°, or once Z is driven to 0 or less.
    #[default]
    Usual,
    /// The pen goes to whichever position has the nearer value. Spindle off counts as 0.
    Spindle {
        down: f64,
        up: f64,
    },
    Servo {
        down: f64,
        up: f64,
    },
    /// The pen touches in the lowest fifth of its stroke.
    Z {
        down: f64,
        up: f64,
    },
}

impl PenWiring {
    /// The wiring of a machine whose pen these lines of G-code lower and lift.
    pub(crate) fn from_commands(down: &str, up: &str) -> Self {
        let (down, up) = (words(down), words(up));
        let both = |letter| Option::zip(down.get(letter), up.get(letter));
        let power = |block: &Block| match block.has(b'M', 5.0) {
            true => 0.0,
            false => block.get(b'S').unwrap_or(1.0),
        };
        let is_servo = down.has(b'M', 280.0) || down.has(b'M', 300.0);
        match (both(b'Z'), both(b'S')) {
            (Some((down, up)), _) => Self::Z { down, up },
            (_, Some((down, up))) if is_servo => Self::Servo { down, up },
            _ if power(&down) != power(&up) => Self::Spindle { down: power(&down), up: power(&up) },
            _ => Self::Usual,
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

/// The mechanism that the outputs drive.
pub(super) struct PenLift {
    wiring: PenWiring,
    z: f64,
}

impl PenLift {
    pub(super) fn new(wiring: PenWiring) -> Self {
        Self { wiring, z: 0.0 }
    }

    pub(super) fn spindle(&self, before: f64, power: f64, world: &mut World) {
        match self.wiring {
            PenWiring::Usual if power != before => world.set_pen(power > 0.0),
            PenWiring::Spindle { down, up } => world.set_pen(is_nearer(power, down, up)),
            _ => {}
        }
    }

    pub(super) fn servo(&self, angle: f64, world: &mut World) {
        match self.wiring {
            PenWiring::Usual => world.set_pen(angle < 60.0),
            PenWiring::Servo { down, up } => world.set_pen(is_nearer(angle, down, up)),
            _ => {}
        }
    }

    pub(super) fn move_z(&mut self, z: f64, world: &mut World) {
        let before = std::mem::replace(&mut self.z, z);
        let (paper, upward) = match self.wiring {
            PenWiring::Usual => (0.0, 1.0),
            PenWiring::Z { down, up } => (down + (up - down) / 5.0, (up - down).signum()),
            _ => return,
        };
        let (height, rise) = ((z - paper) * upward, (z - before) * upward);
        if (rise < 0.0 && height <= 0.0) || (rise > 0.0 && height > 0.0) {
            world.set_pen(height <= 0.0);
        }
    }

    /// Without power, a spring returns the lift to where it rests at power-on, clear of the paper.
    pub(super) fn lose_power(&mut self, world: &mut World) {
        self.z = 0.0;
        world.set_pen(false);
    }
}

fn is_nearer(value: f64, to: f64, than: f64) -> bool {
    (value - to).abs() < (value - than).abs()
}
