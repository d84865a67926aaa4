//! Pin B1: the home switch of a NextDraw, or the servo's output on an AxiDraw.

use crate::world::World;

const PIN_BIT: u8 = 1 << 1;

#[derive(Default)]
pub(super) struct HomeSwitch {
    pub(super) is_fitted: bool,
    /// The board starts with the pin as an output, for the servo.
    pub(super) is_input: bool,
    /// `CU,51` and `CU,52`: the pins of port B to watch, and the levels that stop the motors.
    pub(super) mask: u8,
    pub(super) target: u8,
    /// Moves are ignored until this is cleared.
    pub(super) has_stopped: bool,
    /// For `QG`, which clears it.
    pub(super) has_tripped: bool,
}

impl HomeSwitch {
    pub(super) fn new(is_fitted: bool) -> Self {
        Self { is_fitted, ..Self::default() }
    }

    /// An input is pulled up. The switch grounds it, except while the carriage presses it at X = 0.
    pub(super) fn is_high(&self, world: &World) -> bool {
        self.is_input && (!self.is_fitted || world.table.position().x <= 1e-6)
    }

    pub(super) fn is_armed(&self) -> bool {
        self.mask & PIN_BIT != 0
    }

    pub(super) fn trips(&mut self, world: &World) -> bool {
        let trips = self.is_armed()
            && !self.has_stopped
            && self.is_high(world) == (self.target & PIN_BIT != 0);
        self.has_stopped |= trips;
        self.has_tripped |= trips;
        trips
    }
}
